// <thrust/iterator/detail/host_system_tag.h>
#pragma once

#include "../../detail/common.h"

#include "../../../../impel/execution_policy.h"
