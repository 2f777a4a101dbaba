// The join primitives of every backend in the build. They stay out of the backends' own headers,
// so that other programs do not compile them.
#pragma once

#include "common/join.h"
#include "cpu/threads/join.h"
#include "segmented.h"

#if IMPEL_GPU_KERNELS
#include "gpu/kernel/join/pairs.h"
#include "gpu/kernel/join/semi_join.h"
#endif
