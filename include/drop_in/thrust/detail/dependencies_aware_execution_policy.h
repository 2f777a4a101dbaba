// <thrust/detail/dependencies_aware_execution_policy.h>
#pragma once

#include "../future.h"
