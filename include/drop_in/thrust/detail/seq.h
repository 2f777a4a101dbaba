// <thrust/detail/seq.h>
#pragma once

#include "common.h"

#include "../../../impel/execution_policy.h"
