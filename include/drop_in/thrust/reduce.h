// <thrust/reduce.h>
#pragma once

#include "detail/common.h"

#include "../../impel/reduce.h"

// Thrust's header brings CUB's reductions along. They are slow to compile, so here only a program
// that shows that it uses CUB gets them.
#if defined(THRUST_CUB_WRAPPED_NAMESPACE) && defined(__CUDACC__) && __has_include(<cub/version.cuh>)
#include <cub/block/block_reduce.cuh>
#endif
