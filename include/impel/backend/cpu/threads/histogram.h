// Each part of the range is counted apart, and the parts' counts are then added.
#pragma once

#include "../schedule/blocks.h"
#include "../serial/histogram.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class In, class BinOf, class Out>
void run_histogram(context& c, In in, length n, BinOf bin_of, unsigned bins, Out out) {
  const index_t count = c.length_of(n);
  const serial::bin_counters table{bins};
  // A part must have more samples to count than counters to clear and add.
  const index_t parts = lesser<index_t>(c.width(), count / table.size());
  if ((parts < 2 && !c.is_query()) || c.stays_serial(count, tuning::worth_histogram)) {
    serial::context alone = c.alone();
    return serial::run_histogram(alone, in, count, bin_of, bins, out);
  }
  constexpr index_t gap = tuning::apart_bytes / sizeof(std::uint64_t);
  const index_t most = larger(table.room(), lesser(c.width() * table.room(), count));
  const buffer<std::uint64_t> memory(c, most + c.width() * gap);
  if (c.is_query()) return;
  const auto counters_of = [&](index_t part) {
    return memory.data() + part * (table.size() + gap);
  };
  const blocks range{0, count, divide_up(count, parts)};
  const index_t used = range.count();
  team(c).run_any_order(used, [&](int /*worker*/, index_t part) {
    table.count(in + range.start_of(part), range.size_of(part), bin_of, counters_of(part));
  });
  threads::spread(c, bins, [&](index_t first, index_t size) {
    for (index_t bin = first; bin < first + size; ++bin) {
      std::uint64_t total = 0;
      for (index_t part = 0; part < used; ++part) total += counters_of(part)[bin];
      detail::assign(out[bin], total);
    }
  });
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
