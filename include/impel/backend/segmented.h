// The segmented primitives of every backend in the build. They stay out of the backends' own
// headers, so that other programs do not compile them.
#pragma once

#include "common/segmented_top_k.h"
#include "cpu/threads.h"
#include "cpu/threads/segmented.h"
#include "enabled.h"

// Below -O3, Clang warns of each loop that it was asked to unroll and did not.
#if defined(__HIP__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wpass-failed"
#endif
#if IMPEL_GPU_KERNELS
#include "gpu/kernel/segmented/bulk.h"
#include "gpu/kernel/segmented/heavy.h"
#include "gpu/kernel/segmented/top_k.h"
#endif
#if defined(__HIP__)
#pragma clang diagnostic pop
#endif
