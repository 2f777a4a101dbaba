// <thrust/mr/pool_options.h>
#pragma once

#include "../../../impel/memory/mr/pool_options.h"
#include "../detail/common.h"
