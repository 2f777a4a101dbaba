// The backends that this build always has.
#pragma once

#include "serial/backend.h"

#if IMPEL_HAS_OMP
#include "threads/openmp.h"
#endif
#if IMPEL_HAS_TBB
#include "threads/tbb.h"
#endif
#if IMPEL_HAS_CUDA
#include "cuda/backend.h"
#endif
#if IMPEL_HAS_HIP
#include "hip/backend.h"
#endif
