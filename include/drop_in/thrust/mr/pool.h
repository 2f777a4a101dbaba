// <thrust/mr/pool.h>
#pragma once

#include "../../../impel/memory/mr/pool.h"
#include "../detail/common.h"
