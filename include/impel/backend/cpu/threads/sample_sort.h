// Stable sort by a comparator: all threads split the rows by a sample, then each takes buckets.
#pragma once

#include "../schedule/buckets.h"
#include "../sort/sample_sort.h"
#include "elementwise.h"
#include "reduce.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// `n` is at least 16.
template <class Rows, class Less>
void sample_sort(context& c, Rows data, Rows spare, index_t n, Less& less) {
  // Enough buckets to share out, and for each to fit a cache, if there are rows for so many.
  const index_t wanted =
      larger(4 * index_t{c.width()} - 1, n * Rows::row_bytes / tuning::shared_bucket_bytes);
  const int levels =
      larger(2, lesser(detail::bit_width(lesser(wanted, n / 16)), tuning::most_shared_levels));
  const bucket_table table(c, n, index_t{2} << levels);
  const block_results<serial::moved_rows<Rows>> alive(
      c, Rows::plain ? 0 : bucket_table::most_chunks(c));
  serial::split_scratch<typename Rows::key_type> memory(c, n, c.width());
  if (!memory) return serial::sort_by_comparing(c, data, spare, n, less);
  if (c.is_query()) return;
  const auto room = memory.get();

  IMPEL_NOTE_PATH("shared sample split");
  const serial::splitters tree(data.keys, n, levels, room.sample, room.sample_size, less);
  const bool streams = n * Rows::row_bytes >= tuning::uncached_bytes;
  // Rows go to `spare` as they are, and are split on their way back. Only plain ones can go while
  // the splitters are in use.
  table.for_each_chunk([&](index_t chunk, index_t start, index_t size) {
    tree.classify_and_copy(data + start, size, spare + start, streams, room.buckets + start,
                           table.cleared_row_of(chunk));
  });
  if constexpr (!Rows::plain) {
    table.for_each_chunk([&](index_t chunk, index_t start, index_t size) {
      alive[chunk].set(spare + start, data + start, size);
    });
  }
  table.place(tree.buckets());
  table.for_each_chunk([&](index_t chunk, index_t start, index_t size) {
    serial::distribute(spare + start, size, room.buckets + start, data, table.row_of(chunk));
  });

  // If all buckets fit, each thread keeps to one share of the scratch, which stays in its cache.
  const auto unsorted_in = [&](index_t bucket) {
    return tree.holds_ties(bucket) ? 0 : table.start_of(bucket + 1) - table.start_of(bucket);
  };
  const index_t share = n / c.width();
  bool fit_shares = true;
  for (index_t bucket = 0; bucket < tree.buckets(); ++bucket)
    fit_shares &= unsorted_in(bucket) <= share;
  team(c).run_any_order(tree.buckets(), [&](int worker, index_t bucket) {
    const index_t start = table.start_of(bucket);
    const index_t own = fit_shares ? share * worker : start;
    const index_t samples = room.sample_size / c.width();
    const decltype(room) own_room{room.buckets + own, room.sample + samples * worker, samples};
    serial::sample_sort(data + start, spare + own, unsorted_in(bucket), false, own_room, less);
  });
  if constexpr (!Rows::plain) {
    table.for_each_chunk(
        [&](index_t chunk, index_t /*start*/, index_t /*size*/) { alive[chunk].reset(); });
  }
}

/// Times the searches with which a short sort begins, for keys that are out of order. It takes all
/// of them to prove a comparator costly, since one may meet a cold cache or an interrupt.
struct timing_context : serial::context {
  index_t comparisons;
  bool is_costly;
};

template <class Flags, class Sink>
void run_find(timing_context& c, Flags flags, length n, Sink sink) {
  index_t found = 0;
  const auto search = [&] { return (found = serial::first_true(flags, n.get())) + 1; };
  if (c.is_costly) {
    c.is_costly = threads::compares_slowly(c.comparisons, search);
  } else {
    search();
  }
  sink(found);
}

template <class Key, class Values, class Less>
void run_merge_sort(context& c, Key* keys, Values values, length n, Less less) {
  using Rows = serial::rows<Key, Values>;
  if constexpr (serial::sorts_by_position<Rows>) {
    serial::sort_by_position(c, keys, values, c.length_of(n), less);
  } else {
    const index_t count = c.length_of(n);
    const Rows data{keys, values};
    if (count <= tuning::longest_insertion) {
      if (!c.is_query()) serial::insertion_sort(data, count, less);
      return;
    }
    const bool is_long = !c.stays_serial(count, tuning::worth_merge_sort);
    timing_context alone{c.alone(), count * detail::bit_width(count),
                         c.width() > 1 && c.grain() == 0};
    if (is_long ? serial::finish_presorted(c, data, count, less)
                : serial::finish_presorted(alone, data, count, less))
      return;
    const spare_rows<Rows, serial::cpu_context> spare(c, count);
    if (is_long || alone.is_costly) return threads::sample_sort(c, data, spare.get(), count, less);
    serial::sort_by_comparing(c, data, spare.get(), count, less);
  }
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
