// <thrust/detail/execution_policy.h>
#pragma once

#include "common.h"

#include "../../../impel/execution_policy.h"
