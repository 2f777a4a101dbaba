// <thrust/system/cuda/detail/async/for_each.h>
#pragma once

#include "../../../../async/for_each.h"
