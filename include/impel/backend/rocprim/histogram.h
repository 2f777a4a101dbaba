// histogram through rocPRIM. It rounds the width of its bins, so it is given bin numbers.
#pragma once

#include "../gpu/kernel/histogram.h"
#include "call.h"
#include "cursor.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::amd {
IMPEL_KERNELS_BEGIN

template <class In, class BinOf, class Out>
void run_histogram(context& call, In in, length count, BinOf bin_of, unsigned bins, Out out) {
  if (!can_serve(count) || bins > longest_range) {
    return gpu::run_histogram(call, in, count, bin_of, bins, out);
  }
  const scratch<unsigned, context> totals(call, bins);
  amd::call_rocprim(call, [&](void* room, std::size_t& bytes, hipStream_t stream) {
    return ::rocprim::histogram_even(
        room, bytes, amd::reader_as<unsigned>(detail::map_view(bin_of, in)),
        static_cast<unsigned>(count.bound), totals.data(), bins + 1, 0U, bins, stream);
  });
  run_copy(call, totals.data(), bins, out);
}

IMPEL_KERNELS_END
}  // namespace detail::amd
IMPEL_NAMESPACE_END
