// What only sort_by uses of the backends in this build.
#pragma once

#include "segmented.h"

#if IMPEL_GPU_KERNELS
#include "gpu/block/tag_sort.h"
#endif
