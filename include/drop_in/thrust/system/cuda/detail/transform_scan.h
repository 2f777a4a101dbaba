// <thrust/system/cuda/detail/transform_scan.h>
#pragma once

#include "../execution_policy.h"
