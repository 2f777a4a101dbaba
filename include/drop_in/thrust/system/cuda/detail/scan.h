// <thrust/system/cuda/detail/scan.h>
#pragma once

#include "../execution_policy.h"
