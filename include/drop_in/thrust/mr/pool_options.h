// <thrust/mr/pool_options.h>
#pragma once

#include "../detail/common.h"

#include "../detail/hide_macros.h"

#include "../../../impel/memory/mr/pool_options.h"

#include "../detail/restore_macros.h"
