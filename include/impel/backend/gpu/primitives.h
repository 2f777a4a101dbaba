// Every primitive, by Impel's own kernels.
#pragma once

#include "context.h"

#if IMPEL_GPU_KERNELS
#include "heavy/fold.h"
#include "heavy/order.h"
#include "heavy/select.h"
#include "kernel/search.h"
#else
#include "without_kernels.h"
#endif
