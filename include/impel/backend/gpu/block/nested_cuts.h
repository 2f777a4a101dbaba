// Makes the tiles of a merge take every item once, even where a comparator that is no strict weak
// order has made their cuts cross.
//
// The cuts form a binary tree over the tiles. Where a cut does not lie between the two above it,
// the tiles between those two share out their items in order of position. Each tile reads only the
// cuts above it, one for each lane of a wave, and all come to the same conclusion.
#pragma once

#include "wave.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// A position in each of the runs of a merge.
template <int Runs>
struct alignas(vector_bytes) run_cut {
  index_t at[Runs];
};

/// The items of each run between two cuts.
template <int Runs>
struct run_parts {
  run_cut<Runs> from;
  run_cut<Runs> to;

  IMPEL_DEVICE IMPEL_INLINE bool holds(const run_cut<Runs>& cut) const {
    bool is_within = true;
    IMPEL_UNROLL
    for (int r = 0; r < Runs; ++r) is_within &= from.at[r] <= cut.at[r] && cut.at[r] <= to.at[r];
    return is_within;
  }

  /// The cut after `count` items, taken run by run.
  IMPEL_DEVICE IMPEL_INLINE run_cut<Runs> after(index_t count) const {
    run_cut<Runs> cut = from;
    IMPEL_UNROLL
    for (int r = 0; r < Runs; ++r) {
      const index_t taken = lesser(count, to.at[r] - from.at[r]);
      cut.at[r] += taken;
      count -= taken;
    }
    return cut;
  }

  /// For the whole block: calls `visit(k, run, position)` for the kth item, run by run.
  template <class Visit>
  IMPEL_DEVICE IMPEL_INLINE void for_each_item(Visit visit) const {
    int earlier = 0;
    IMPEL_UNROLL_BY(1)
    for (int r = 0; r < Runs; ++r) {
      const auto size = static_cast<int>(to.at[r] - from.at[r]);
      IMPEL_UNROLL_BY(1)
      for (int i = thread_index(); i < size; i += block_size()) {
        visit(earlier + i, r, from.at[r] + i);
      }
      earlier += size;
    }
  }
};

inline constexpr int top_cut_level = 31;

/// The tile at whose start lies the cut that this lane reads. Tiles count from their merge's first.
IMPEL_DEVICE IMPEL_INLINE index_t tile_of_lane(int tile) {
  const int level = lesser(lane_index(), int{top_cut_level});
  return ((index_t{tile} >> level) | 1) << level;
}

/// For one whole wave: the items that `tile` takes of a merge from `start`. `mine` is the cut at
/// `tile_of_lane`, or the merge's end if it has no such tile.
template <int Runs>
IMPEL_DEVICE IMPEL_INLINE run_parts<Runs> nested_parts(int tile, int tile_items,
                                                       const run_cut<Runs>& start,
                                                       const run_cut<Runs>& mine) {
  // The parts of the 2^level tiles around this one.
  const auto span = [&](int level) {
    const unsigned above = ~0U << level;
    const unsigned earlier = static_cast<unsigned>(tile) & above;
    const unsigned later = ~static_cast<unsigned>(tile) & above;
    run_parts<Runs> parts{};
    IMPEL_UNROLL
    for (int r = 0; r < Runs; ++r) {
      parts.from.at[r] = shuffle(mine.at[r], lowest_lane(earlier));
      parts.to.at[r] = shuffle(mine.at[r], lowest_lane(later));
      if (earlier == 0) parts.from.at[r] = start.at[r];
    }
    return parts;
  };
  const lane_mask crossed = ballot(!span(lesser(lane_index() + 1, int{top_cut_level})).holds(mine));
  const int level = significant_bits(static_cast<long long>(crossed));
  const run_parts<Runs> sound = span(level);
  const index_t skipped = (tile & ((index_t{1} << level) - 1)) * tile_items;
  return {sound.after(skipped), sound.after(skipped + tile_items)};
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
