// <thrust/mr/sync_pool.h>
#pragma once

#include "../../../impel/memory/mr/sync_pool.h"
#include "../detail/common.h"
