// <thrust/detail/seq.h>
#pragma once

#include "../../../impel/execution_policy.h"
#include "common.h"
