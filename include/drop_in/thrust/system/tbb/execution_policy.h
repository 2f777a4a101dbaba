// <thrust/system/tbb/execution_policy.h>
#pragma once

#include "../../detail/common.h"

#include "../../detail/hide_macros.h"

#include "../../../../impel/tbb.h"

#include "../../detail/restore_macros.h"
