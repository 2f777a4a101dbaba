// <thrust/system/omp/execution_policy.h>
#pragma once

#include "../../detail/common.h"

#include "../../detail/hide_macros.h"

#include "../../../../impel/omp.h"

#include "../../detail/restore_macros.h"
