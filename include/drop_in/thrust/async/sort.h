// <thrust/async/sort.h>
#pragma once

#include "../future.h"
