// The backends that this build always has.
#pragma once

#include "cpu/serial.h"

#if IMPEL_HAS_OMP || IMPEL_HAS_TBB
#include "cpu/threads.h"
#endif
#if IMPEL_HAS_OMP
#include "cpu/schedule/openmp.h"
#endif
#if IMPEL_HAS_TBB
#include "cpu/schedule/tbb.h"
#endif
#if IMPEL_HAS_CUDA
#include "cuda.h"
#endif
#if IMPEL_HAS_HIP
#include "hip.h"
#endif
