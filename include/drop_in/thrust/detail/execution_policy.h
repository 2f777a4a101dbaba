// <thrust/detail/execution_policy.h>
#pragma once

#include "../../../impel/execution_policy.h"
#include "common.h"
