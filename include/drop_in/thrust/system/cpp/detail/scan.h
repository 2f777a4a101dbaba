// <thrust/system/cpp/detail/scan.h>
#pragma once

#include "../execution_policy.h"
