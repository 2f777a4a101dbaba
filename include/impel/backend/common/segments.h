// Segments given by offsets, and how their work is shared out evenly. `n` bounds the items.
//
// run_segmented_bulk(c, segments, f)                        f(segment, rank, position), each item.
// run_segmented_reduce(c, in, n, segments, out, init, op)   out[s] is the fold of segment s.
// run_segmented_scan(c, in, n, segments, out, seed, op)     run_scan of each segment.
// run_segmented_sort(c, keyed<Key*> rows, n, segments, less)  sort_array of each segment.
#pragma once

#include "primitives.h"
#include "search_steps.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// A place in the work: the first segment that has not ended, and the first item not yet taken.
struct segment_cut {
  index_t segment;
  index_t item;
};

struct add_position_pairs {
  IMPEL_HOST_DEVICE position_pair operator()(position_pair a, position_pair b) const {
    return {a.first + b.first, a.second + b.second};
  }
};

/// The offsets of segments that each have `size` items, but for the last, which has what is left.
struct even_offsets {
  using value_type = index_t;
  using reference = index_t;
  index_t size;
  length items;
  index_t first = 0;

  IMPEL_HOST_DEVICE IMPEL_INLINE index_t operator[](index_t i) const {
    return lesser((first + i) * size, items.get());
  }
  IMPEL_HOST_DEVICE even_offsets operator+(index_t i) const { return {size, items, first + i}; }
};

/// `count` segments, of which segment `s` is [offsets[s], offsets[s + 1]).
///
/// Work is counted in steps: one for each item, and one for each segment's end. Equal numbers of
/// steps then cost about the same, whether they lie in one long segment or in many empty ones.
template <class Offsets>
struct segment_list {
  Offsets offsets;
  length count;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE index_t start_of(index_t segment) const {
    return static_cast<index_t>(offsets[segment]);
  }

  IMPEL_HOST_DEVICE IMPEL_INLINE index_t end_of(index_t segment) const {
    return start_of(segment + 1);
  }

  IMPEL_HOST_DEVICE IMPEL_INLINE index_t size_of(index_t segment) const {
    return end_of(segment) - start_of(segment);
  }

  /// What the host knows of the segments' sizes, given the bound `n` of the items.
  IMPEL_HOST_DEVICE index_t longest_within([[maybe_unused]] index_t n) const {
    if constexpr (std::is_same_v<Offsets, even_offsets>) {
      return offsets.size;
    } else {
      return n;
    }
  }

  /// Where the last segment ends.
  IMPEL_HOST_DEVICE IMPEL_INLINE index_t end() const { return start_of(count.get()); }

  IMPEL_HOST_DEVICE IMPEL_INLINE index_t steps() const { return end() - start_of(0) + count.get(); }

  /// Whether a segment has yet to end at the place whose item and segment add up to `sum`.
  struct is_open {
    const segment_list& list;
    index_t sum;

    IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(index_t segment) const {
      return list.end_of(segment) + segment >= sum;
    }
  };

  /// The place after `step` steps, of which there must be so many.
  IMPEL_HOST_DEVICE IMPEL_INLINE segment_cut cut(index_t step) const {
    const index_t sum = start_of(0) + step;
    const index_t segment = detail::first_where(index_t{0}, count.get(), is_open{*this, sum});
    return {segment, sum - segment};
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
