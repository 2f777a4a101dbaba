// What any of Thrust's headers brings along. Programs lean on it without knowing.
//
// A header includes this before any of Impel's, which are thus read with the macros hidden.
#pragma once

#include "hide_macros.h"

#include <algorithm>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <functional>
#include <iostream>
#include <iterator>
#include <limits>
#include <memory>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

// C++20's calendar does not survive the min and max of windows.h.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
#include <chrono>
#pragma pop_macro("max")
#pragma pop_macro("min")

#include "../../../impel/algorithm.h"
#include "../../../impel/device_malloc.h"
#include "../../../impel/device_vector.h"
#include "../../../impel/functional.h"
#include "../../../impel/host_vector.h"
#include "../../../impel/iterator.h"
#include "../../../impel/memory.h"
#include "../../../impel/memory/mr/new.h"
#include "../../../impel/universal_vector.h"
#include "../../../impel/zip_function.h"
#include "../addressof.h"
#include "../type_traits/integer_sequence.h"
#include "../type_traits/is_trivially_relocatable.h"
#include "integer_math.h"
#include "memory_names.h"
#include "system_names.h"
#include "temporary_array.h"
#include "type_traits.h"

// The cheap part of what libcudacxx.h gives: the functors, the limits, the type traits, and
// small functions such as `min` and `distance`.
#if !IMPEL_HAS_HIP && __has_include(<cuda/__functional/maximum.h>) && \
    __has_include(<cuda/__type_traits/is_floating_point.h>)
#include <cuda/__cmath/ceil_div.h>
#include <cuda/__functional/maximum.h>
#include <cuda/__functional/minimum.h>
#include <cuda/__functional/proclaim_return_type.h>
#include <cuda/__type_traits/is_floating_point.h>
#include <cuda/std/__algorithm/max.h>
#include <cuda/std/__algorithm/min.h>
#include <cuda/std/__functional/identity.h>
#include <cuda/std/__functional/operations.h>
#include <cuda/std/__iterator/advance.h>
#include <cuda/std/__iterator/distance.h>
#include <cuda/std/limits>
#include <cuda/std/type_traits>
#endif

THRUST_NAMESPACE_BEGIN
// Declared here, so that a program's own overload in this namespace does not hide it.
using detail::tuples::any_library::get;

#if IMPEL_CUDA_STD_VOCABULARY && CCCL_VERSION >= 3000000
template <>
inline constexpr bool detail::reads_values<::cuda::std::identity> = true;
#endif
THRUST_NAMESPACE_END

#include "restore_macros.h"
