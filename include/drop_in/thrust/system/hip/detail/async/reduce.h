// <thrust/system/hip/detail/async/reduce.h>
#pragma once

#include "../../../../async/reduce.h"
