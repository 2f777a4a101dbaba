// <thrust/mr/disjoint_tls_pool.h>
#pragma once

#include "../../../impel/memory/mr/tls_pool.h"
#include "../detail/common.h"
