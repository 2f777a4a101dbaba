// <thrust/execution_policy.h>
#pragma once

#include "../../impel/execution_policy.h"
#include "detail/common.h"
