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
  serial::split_scratch<typename Rows::key_type> memory(c, n);
  if (!memory) return serial::sort_by_comparing(c, data, spare, n, less);
  if (c.is_query()) return;
  const auto room = memory.get();

  IMPEL_NOTE_PATH("shared sample split");
  const serial::splitters tree(data.keys, n, levels, spare.keys, room.pointers, less);
  table.for_each_chunk([&](index_t chunk, index_t start, index_t size) {
    tree.classify(data.keys + start, size, room.buckets + start, table.row_of(chunk));
  });
  table.place(tree.buckets());
  // Rows that are not plain go by way of `spare`, to give it objects to assign to.
  const Rows other = Rows::plain ? data : spare;
  const Rows split = Rows::plain ? spare : data;
  if constexpr (!Rows::plain) {
    table.for_each_chunk([&](index_t chunk, index_t start, index_t size) {
      alive[chunk].set(other + start, data + start, size);
    });
  }
  table.for_each_chunk([&](index_t chunk, index_t start, index_t size) {
    serial::distribute(other + start, size, room.buckets + start, split, table.row_of(chunk));
  });

  bool is_sorted[2 << tuning::most_shared_levels] = {};
  // One bucket of ties may be most of the range, so threads take chunks rather than buckets.
  const auto bring_back_the_rest = [&] {
    table.for_each_chunk([&](index_t chunk, index_t first, index_t size) {
      if constexpr (Rows::plain) {
        for (index_t bucket = 0; bucket < tree.buckets(); ++bucket) {
          if (is_sorted[bucket]) continue;
          const index_t start = larger(first, table.start_of(bucket));
          serial::stream_rows(data + start, split + start,
                              lesser(first + size, table.start_of(bucket + 1)) - start, n);
        }
      } else {
        alive[chunk].reset();
      }
    });
  };
  IMPEL_TRY {
    team(c).run_any_order(tree.buckets(), [&](int /*worker*/, index_t bucket) {
      if (tree.holds_ties(bucket)) return;
      const index_t start = table.start_of(bucket);
      serial::sample_sort(split + start, other + start, table.start_of(bucket + 1) - start,
                          Rows::plain, room + start, less);
      is_sorted[bucket] = true;
    });
  }
  IMPEL_CATCH_ALL {
    bring_back_the_rest();
    IMPEL_RETHROW;
  }
  if (!Rows::plain || tree.holds_ties(1)) bring_back_the_rest();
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
    serial::merge_sort_by_position(c, keys, values, c.length_of(n), less);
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
