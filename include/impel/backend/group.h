// The grouping primitives of every backend in the build. They stay out of the backends' own
// headers, so that other programs do not compile them.
#pragma once

#include "common/group.h"
#include "cpu/threads/group.h"
#include "enabled.h"

#if IMPEL_GPU_KERNELS
#include "gpu/kernel/group/scatter.h"
#endif
