// Every primitive, by Impel's own kernels.
#pragma once

#include "call/context.h"

#if IMPEL_GPU_KERNELS
#include "kernel/heavy/fold.h"
#include "kernel/heavy/order.h"
#include "kernel/permuted/copy.h"
#include "kernel/search.h"
#include "kernel/sort/pieces.h"
#else
#include "without_kernels.h"
#endif
