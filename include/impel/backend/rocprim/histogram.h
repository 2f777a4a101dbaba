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
  if constexpr (fit_a_launch<In, BinOf>) {
    if (bins <= longest_narrow && can_serve(call, count, longest_narrow)) {
      const scratch<unsigned, context> totals(call, bins);
      const auto tally = [&](void* room, std::size_t& bytes, hipStream_t stream) {
        return ::rocprim::histogram_even(room, bytes,
                                         amd::reader_as<unsigned>(detail::map_view(bin_of, in)),
                                         static_cast<unsigned>(size_of(count, longest_narrow)),
                                         totals.data(), bins + 1, 0U, bins, stream);
      };
      if (amd::call_rocprim(call, tally)) return run_copy(call, totals.data(), bins, out);
    }
  }
  gpu::run_histogram(call, in, count, bin_of, bins, out);
}

IMPEL_KERNELS_END
}  // namespace detail::amd
IMPEL_NAMESPACE_END
