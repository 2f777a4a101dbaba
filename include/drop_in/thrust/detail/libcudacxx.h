// Thrust 3 is built on libcu++, and its programs use `cuda::std` without including it. That takes
// seconds to compile, so only the headers whose names libcu++ took over bring all of it along.
#pragma once

#include "common.h"
#include "hide_macros.h"

#if !IMPEL_HAS_HIP && __has_include(<cuda/std/version>)
#include <cuda/functional>
#include <cuda/std/array>
#include <cuda/std/cmath>
#include <cuda/std/functional>
#include <cuda/std/iterator>
#include <cuda/std/limits>
#include <cuda/std/optional>
#include <cuda/std/span>
#include <cuda/std/tuple>
#if __has_include(<cuda/std/__memory/is_sufficiently_aligned.h>)
#include <cuda/std/__memory/is_sufficiently_aligned.h>
#endif

#include "../../../impel/cuda_std.h"
#endif

// CUB's transform may give copies of the elements to these, as to libcu++'s own.
#if IMPEL_CUDA_STD_VOCABULARY
#define IMPEL_TAKES_COPIES(name)                                          \
  template <class T>                                                      \
  struct cuda::proclaims_copyable_arguments<THRUST_NS_QUALIFIER::name<T>> \
      : ::cuda::proclaims_copyable_arguments<::cuda::std::plus<T>> {};
IMPEL_TAKES_COPIES(plus)
IMPEL_TAKES_COPIES(minus)
IMPEL_TAKES_COPIES(multiplies)
IMPEL_TAKES_COPIES(divides)
IMPEL_TAKES_COPIES(modulus)
IMPEL_TAKES_COPIES(negate)
IMPEL_TAKES_COPIES(square)
IMPEL_TAKES_COPIES(equal_to)
IMPEL_TAKES_COPIES(not_equal_to)
IMPEL_TAKES_COPIES(less)
IMPEL_TAKES_COPIES(less_equal)
IMPEL_TAKES_COPIES(greater)
IMPEL_TAKES_COPIES(greater_equal)
IMPEL_TAKES_COPIES(logical_and)
IMPEL_TAKES_COPIES(logical_or)
IMPEL_TAKES_COPIES(logical_not)
IMPEL_TAKES_COPIES(bit_and)
IMPEL_TAKES_COPIES(bit_or)
IMPEL_TAKES_COPIES(bit_xor)
IMPEL_TAKES_COPIES(bit_not)
IMPEL_TAKES_COPIES(minimum)
IMPEL_TAKES_COPIES(maximum)
#undef IMPEL_TAKES_COPIES
#endif

#include "restore_macros.h"
