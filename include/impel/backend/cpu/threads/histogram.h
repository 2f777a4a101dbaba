// Each part of the range is counted apart, and the parts' counts are then added.
#pragma once

#include "../schedule/blocks.h"
#include "../serial/histogram.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class In, class BinOf, class Out>
void run_histogram(context& c, In in, length n, BinOf bin_of, unsigned bins, Out out) {
  constexpr index_t worthwhile = index_t{1} << 15;
  const index_t count = n.get();
  const serial::bin_counters table{bins};
  // A part must have more samples to count than counters to clear and add.
  const index_t parts = lesser<index_t>(c.width(), count / table.size());
  if (parts < 2 || c.stays_serial(count, worthwhile)) {
    serial::context alone = c.alone();
    return serial::run_histogram(alone, in, count, bin_of, bins, out);
  }
  const stages<std::uint64_t> counters(c, table.size());
  const blocks range{0, count, divide_up(count, parts)};
  const auto used = static_cast<int>(range.count());
  team(c).run_any_order(used, [&](int /*worker*/, index_t part) {
    table.count(in + range.start_of(part), range.size_of(part), bin_of,
                counters.of(static_cast<int>(part)));
  });
  threads::spread(c, bins, [&](index_t first, index_t size) {
    for (index_t bin = first; bin < first + size; ++bin) {
      std::uint64_t total = 0;
      for (int part = 0; part < used; ++part) total += counters.of(part)[bin];
      detail::assign(out[bin], total);
    }
  });
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
