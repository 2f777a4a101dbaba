// <thrust/async/reduce.h>
#pragma once

#include "../future.h"
