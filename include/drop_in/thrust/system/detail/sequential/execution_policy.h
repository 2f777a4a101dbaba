// <thrust/system/detail/sequential/execution_policy.h>
#pragma once

#include "../../../detail/common.h"
