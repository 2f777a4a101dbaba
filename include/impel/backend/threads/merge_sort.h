// Stable sort by a comparator: threads sort leaves, then share every round of merges.
#pragma once

#include "../serial/merge_sort.h"
#include "bulk.h"
#include "find.h"
#include "splits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// The two neighbouring runs of `width` rows, or fewer, that hold a position.
struct run_pair {
  index_t start;
  split<index_t> size;

  run_pair(index_t position, index_t width, index_t n)
      : start(position - position % (2 * width)),
        size{lesser(width, n - start), larger<index_t>(0, lesser(width, n - start - width))} {}
};

/// Merges neighbouring runs of `width` rows, which is a multiple of the pieces' size. `starts` has
/// room for a split for each piece.
template <class Rows, class Less>
void merge_round(context& c, const blocks& pieces, index_t width, Rows from, Rows to,
                 split<index_t>* starts, Less& less) {
  threads::spread(c, pieces.count(), [&](index_t first, index_t count) {
    for (index_t piece = first; piece < first + count; ++piece) {
      const run_pair runs(pieces.start_of(piece), width, pieces.last);
      const index_t diagonal = pieces.start_of(piece) - runs.start;
      auto* const a = from.keys + runs.start;
      const index_t from_a = detail::merge_path(a, runs.size.a, a + runs.size.a, runs.size.b,
                                                diagonal, serial::by_lvalue(less));
      starts[piece] = {from_a, diagonal - from_a};
    }
  });
  for (index_t piece = 1; piece < pieces.count(); ++piece) {
    const bool shares_runs = starts[piece].a + starts[piece].b > 0;
    if (shares_runs) starts[piece] = not_behind(starts[piece], starts[piece - 1]);
  }
  team(c).run_any_order(pieces.count(), [&](int /*worker*/, index_t piece) {
    const index_t place = pieces.start_of(piece);
    const run_pair runs(place, width, pieces.last);
    const bool is_last = place + pieces.size >= runs.start + runs.size.a + runs.size.b;
    const split<index_t> start = starts[piece];
    const split<index_t> end = is_last ? runs.size : starts[piece + 1];
    serial::merge_rows(from + (runs.start + start.a), end.a - start.a,
                       from + (runs.start + runs.size.a + start.b), end.b - start.b, to + place,
                       less);
  });
}

template <class Rows, class Less>
void sort_in_rounds(context& c, Rows from, index_t count, index_t short_leaf, Less& less) {
  constexpr index_t pieces_per_leaf = 4;
  index_t leaf_count = 2;
  while (leaf_count < 2 * index_t{c.width()} && count / leaf_count > short_leaf) leaf_count *= 2;
  const blocks pieces{0, count, larger(c.grain(), divide_up(count, leaf_count * pieces_per_leaf))};
  const blocks leaves{0, count, pieces.size * (c.grain() == pieces.size ? 1 : pieces_per_leaf)};
  bool odd_rounds = false;
  for (index_t width = leaves.size; width < count; width *= 2) odd_rounds = !odd_rounds;

  const serial::spare_rows<Rows> spare(c, count);
  const buffer<split<index_t>> starts(c, pieces.count());
  const block_results<serial::moved_rows<Rows>> alive(c, Rows::plain ? 0 : leaves.count());

  Rows to = spare.get();
  team(c).run_any_order(leaves.count(), [&](int /*worker*/, index_t leaf) {
    const index_t start = leaves.start_of(leaf);
    if constexpr (Rows::plain) {
      serial::sort_rows(from + start, to + start, leaves.size_of(leaf), odd_rounds, less);
    } else {
      alive[leaf].set(to + start, from + start, leaves.size_of(leaf));
      serial::sort_rows(to + start, from + start, leaves.size_of(leaf), !odd_rounds, less);
    }
  });
  if (odd_rounds) std::swap(from, to);
  for (index_t width = leaves.size; width < count; width *= 2) {
    threads::merge_round(c, pieces, width, from, to, starts.data(), less);
    std::swap(from, to);
  }
}

template <class Key, class Values, class Less>
void run_merge_sort(context& c, Key* keys, Values values, length n, Less less) {
  using Rows = serial::rows<Key, Values>;
  if constexpr (serial::sorts_by_position<Rows>) {
    serial::merge_sort_by_position(c, keys, values, n.get(), less);
  } else {
    const index_t count = n.get();
    const bool is_costly =
        threads::compares_slowly(c, keys, keys + lesser<index_t>(count, 1), count - 1,
                                 count * detail::bit_width(count), less);
    if (!is_costly && c.stays_serial(count, worth_merging / 4)) {
      serial::context alone = c.alone();
      return serial::run_merge_sort(alone, keys, values, n, std::move(less));
    }
    if (serial::finish_presorted(c, Rows{keys, values}, count, less)) return;
    threads::sort_in_rounds(c, Rows{keys, values}, count, is_costly ? 16 : 1024, less);
  }
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
