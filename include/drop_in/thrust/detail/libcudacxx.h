// Thrust 3 is built on libcu++, and its programs use `cuda::std` without including it. That takes
// seconds to compile, so only the headers whose names libcu++ took over bring all of it along.
#pragma once

#include "common.h"

#if !IMPEL_HAS_HIP && __has_include(<cuda/std/version>)
#include <cuda/functional>
#include <cuda/std/cmath>
#include <cuda/std/functional>
#include <cuda/std/iterator>
#include <cuda/std/limits>
#include <cuda/std/tuple>

#include "../../../impel/cuda_std.h"
#endif
