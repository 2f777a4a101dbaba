// <thrust/iterator/detail/host_system_tag.h>
#pragma once

#include "../../../../impel/execution_policy.h"
#include "../../detail/common.h"
