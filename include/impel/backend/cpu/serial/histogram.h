// Counts the samples that fall into each bin.
#pragma once

#include "../memory/context.h"
#include "../memory/elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// One thread's counters. The one after the last bin takes the samples that are in none.
struct bin_counters {
  static constexpr int rows = 4;
  unsigned bins;

  /// Neighbouring samples use different rows, so that a run in one bin does not wait on itself.
  /// With many bins the rows are all one.
  IMPEL_HOST_DEVICE index_t row_stride() const { return bins <= tuning::few_bins ? bins + 1 : 0; }

  IMPEL_HOST_DEVICE index_t size() const { return (rows - 1) * row_stride() + bins + 1; }

  /// The largest size for this many bins or fewer.
  IMPEL_HOST_DEVICE index_t room() const {
    return larger(size(), bin_counters{lesser(bins, tuning::few_bins)}.size());
  }

  /// Leaves the counts at the start of `counters`, which has `size()` of them.
  IMPEL_ANY_SIDE
  template <class In, class BinOf>
  IMPEL_HOST_DEVICE void count(In in, index_t n, BinOf bin_of, std::uint64_t* counters) const {
    const index_t stride = row_stride();
    const unsigned outside = bins;
    for (index_t i = 0, end = size(); i < end; ++i) counters[i] = 0;
    index_t i = 0;
    for (; i + rows <= n; i += rows) {
      IMPEL_HOST_UNROLL
      for (int row = 0; row < rows; ++row) {
        ++counters[row * stride + detail::lesser(bin_of(in[i + row]), outside)];
      }
    }
    for (; i < n; ++i) ++counters[detail::lesser(bin_of(in[i]), outside)];
    for (int row = 1; row < rows; ++row) {
      for (index_t bin = 0; bin < stride; ++bin) counters[bin] += counters[row * stride + bin];
    }
  }
};

IMPEL_ANY_SIDE
template <class In, class BinOf, class Out>
IMPEL_HOST_DEVICE void run_histogram(context& c, In in, length n, BinOf bin_of, unsigned bins,
                                     Out out) {
  const bin_counters table{bins};
  const scratch<std::uint64_t, context> counters(c, table.room());
  if (c.is_query()) return;
  table.count(in, n.get(), bin_of, counters.data());
  for (index_t bin = 0; bin < bins; ++bin) detail::assign(out[bin], counters.data()[bin]);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
