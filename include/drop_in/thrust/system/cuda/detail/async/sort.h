// <thrust/system/cuda/detail/async/sort.h>
#pragma once

#include "../../../../async/sort.h"
