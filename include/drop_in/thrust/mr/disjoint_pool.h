// <thrust/mr/disjoint_pool.h>
#pragma once

#include "../detail/common.h"

#include "../detail/hide_macros.h"

#include "../../../impel/memory/mr/pool.h"

#include "../detail/restore_macros.h"
