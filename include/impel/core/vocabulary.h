// Whose tuples, pairs and constants the library speaks in. The drop-in folder's are libcu++'s where
// that is present, as Thrust's are, so that a program's templates match both spellings.
#pragma once

#include <type_traits>

#include "config.h"

#if IMPEL_DROP_IN && !IMPEL_HAS_HIP && __has_include(<cuda/std/__cccl/version.h>)
#include <cuda/std/__cccl/version.h>
#endif

#if IMPEL_DROP_IN && !IMPEL_HAS_HIP && defined(CCCL_VERSION) && CCCL_VERSION >= 2008000
#define IMPEL_CUDA_STD_VOCABULARY 1
#define IMPEL_VOCABULARY ::cuda::std
#include <cuda/std/type_traits>
#else
#define IMPEL_CUDA_STD_VOCABULARY 0
#define IMPEL_VOCABULARY ::std
#endif
