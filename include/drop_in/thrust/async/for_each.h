// <thrust/async/for_each.h>
#pragma once

#include "../future.h"
