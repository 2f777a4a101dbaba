// <thrust/system/hip/execution_policy.h>
#pragma once

#include "../../detail/common.h"

#include "../../../../impel/execution_policy.h"
