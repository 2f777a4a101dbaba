// The primitives that only the selection algorithms use, for the backends of this build.
//
// run_histogram(c, in, n, bin_of, bins, out)
//   out[b] is the number of elements with bin_of(x) == b, for each b below `bins`.
// run_least_ranks(c, ranks, n, k, deliver)
//   deliver(i, position, rank) for the ith least of unsigned `ranks`, for each i below `k`; the
//   earlier position comes first among equals. It returns false, having done nothing, where it
//   would be no quicker than the sorts. Its generic form always does.
#pragma once

#include "common/chunk_minima.h"
#include "cpu/serial/histogram.h"
#include "cpu/threads/histogram.h"
#include "enabled.h"

#if IMPEL_GPU_KERNELS
#include "gpu/kernel/chunk_minima.h"
#include "gpu/kernel/histogram.h"
#include "gpu/kernel/top_k.h"
#endif

#if IMPEL_USES_ROCPRIM
#include "rocprim/histogram.h"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Context, class Ranks, class Deliver, class... Generic>
IMPEL_HOST_DEVICE bool run_least_ranks(Context& /*c*/, Ranks /*ranks*/, index_t /*n*/,
                                       index_t /*k*/, Deliver /*deliver*/, Generic... /*yields*/) {
  return false;
}

}  // namespace detail
IMPEL_NAMESPACE_END
