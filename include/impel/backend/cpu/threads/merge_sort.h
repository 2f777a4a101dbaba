// Stable sort by a comparator: threads sort leaves, then share every round of merges.
#pragma once

#include "../schedule/splits.h"
#include "../sort/merge_sort.h"
#include "elementwise.h"
#include "reduce.h"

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

/// Calls `run` for each block. If one throws, calls `undo` for each that did not. `is_done` has
/// room for a flag for each.
inline void run_all_or_none(const context& c, index_t count, bool* is_done, callback<index_t> run,
                            callback<index_t> undo) {
  for (index_t block = 0; block < count; ++block) is_done[block] = false;
  IMPEL_TRY {
    team(c).run_any_order(count, [&](int /*worker*/, index_t block) {
      run(block);
      is_done[block] = true;
    });
  }
  IMPEL_CATCH_ALL {
    for (index_t block = 0; block < count; ++block) {
      if (is_done[block]) undo(block);
    }
    IMPEL_RETHROW;
  }
}

/// Merges neighbouring runs of `width` rows, which is a multiple of the pieces' size. `starts` and
/// `is_done` have room for an entry for each piece. After a throw, every row is in `from`.
template <class Rows, class Less>
void merge_round(context& c, const blocks& pieces, index_t width, Rows from, Rows to,
                 split<index_t>* starts, bool* is_done, Less& less) {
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
  struct inputs {
    Rows a;
    Rows b;
    split<index_t> size;
  };
  const auto inputs_of = [&](index_t piece) {
    const index_t place = pieces.start_of(piece);
    const run_pair runs(place, width, pieces.last);
    const bool is_last = place + pieces.size >= runs.start + runs.size.a + runs.size.b;
    const split<index_t> start = starts[piece];
    const split<index_t> end = is_last ? runs.size : starts[piece + 1];
    return inputs{from + (runs.start + start.a),
                  from + (runs.start + runs.size.a + start.b),
                  {end.a - start.a, end.b - start.b}};
  };
  const auto merge = [&](index_t piece) {
    const inputs in = inputs_of(piece);
    serial::merge_rows(in.a, in.size.a, in.b, in.size.b, to + pieces.start_of(piece), less);
  };
  const auto unmerge = [&](index_t piece) {
    const inputs in = inputs_of(piece);
    serial::unmerge(in.a, in.size.a, in.b, in.size.b, to + pieces.start_of(piece));
  };
  threads::run_all_or_none(c, pieces.count(), is_done, merge, unmerge);
}

template <class Rows, class Less>
void sort_in_rounds(context& c, Rows data, index_t count, index_t short_leaf, Less& less) {
  constexpr index_t pieces_per_leaf = 4;
  index_t leaf_count = 2;
  while (leaf_count < 2 * index_t{c.width()} && count / leaf_count > short_leaf) leaf_count *= 2;
  const blocks pieces{0, count, larger(c.grain(), divide_up(count, leaf_count * pieces_per_leaf))};
  const blocks leaves{0, count, pieces.size * (c.grain() == pieces.size ? 1 : pieces_per_leaf)};
  bool odd_rounds = false;
  for (index_t width = leaves.size; width < count; width *= 2) odd_rounds = !odd_rounds;

  const spare_rows<Rows, serial::cpu_context> spare(c, count);
  // Room for the pieces of any length, so that a shorter range never needs more.
  const index_t most_pieces = lesser(count, 4 * c.width() * pieces_per_leaf);
  const buffer<split<index_t>> starts(c, most_pieces);
  const block_results<serial::moved_rows<Rows>> alive(c, Rows::plain ? 0 : most_pieces);
  const buffer<bool> is_done(c, most_pieces);
  if (c.is_query()) return;

  const Rows other = spare.get();
  const auto sort_leaf = [&](index_t leaf) {
    const index_t start = leaves.start_of(leaf);
    if constexpr (Rows::plain) {
      serial::sort_rows(data + start, other + start, leaves.size_of(leaf), odd_rounds, less);
    } else {
      alive[leaf].set(other + start, data + start, leaves.size_of(leaf));
      serial::sort_moved_rows(data + start, other + start, leaves.size_of(leaf), odd_rounds, less);
    }
  };
  const auto bring_back = [&](index_t leaf) {
    const index_t start = leaves.start_of(leaf);
    if (odd_rounds) (data + start).take_all(other + start, leaves.size_of(leaf));
  };
  threads::run_all_or_none(c, leaves.count(), is_done.data(), sort_leaf, bring_back);
  bool in_other = odd_rounds;
  IMPEL_TRY {
    for (index_t width = leaves.size; width < count; width *= 2, in_other = !in_other) {
      threads::merge_round(c, pieces, width, in_other ? other : data, in_other ? data : other,
                           starts.data(), is_done.data(), less);
    }
  }
  IMPEL_CATCH_ALL {
    if (in_other) data.take_all(other, count);
    IMPEL_RETHROW;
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
    serial::merge_sort_by_position(c, keys, values, c.length_of(n), less);
  } else {
    const index_t count = c.length_of(n);
    const Rows data{keys, values};
    if (!c.stays_serial(count, tuning::worth_merge_sort)) {
      if (serial::finish_presorted(c, data, count, less)) return;
      return threads::sort_in_rounds(c, data, count, tuning::cheap_leaf, less);
    }
    if (count <= tuning::longest_insertion) {
      if (!c.is_query()) serial::insertion_sort(data, count, less);
      return;
    }
    timing_context alone{c.alone(), count * detail::bit_width(count),
                         c.width() > 1 && c.grain() == 0};
    if (serial::finish_presorted(alone, data, count, less)) return;
    if (alone.is_costly) return threads::sort_in_rounds(c, data, count, tuning::costly_leaf, less);
    serial::sort_by_merging(c, data, count, less);
  }
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
