// <thrust/system/cuda/detail/async/reduce.h>
#pragma once

#include "../../../../async/reduce.h"
