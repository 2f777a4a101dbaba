// <thrust/system/cpp/detail/transform_scan.h>
#pragma once

#include "../execution_policy.h"
