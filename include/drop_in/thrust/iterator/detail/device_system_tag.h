// <thrust/iterator/detail/device_system_tag.h>
#pragma once

#include "../../detail/common.h"

#include "../../../../impel/execution_policy.h"
