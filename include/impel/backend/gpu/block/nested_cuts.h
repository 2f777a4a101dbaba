// Makes the tiles of a merge take every item once, even where a comparator that is no strict weak
// order has made their cuts cross.
//
// The cuts form a binary tree over the tiles. Where a cut does not lie between the two above it,
// the tiles between those two share out their items in order of position. Each tile reads only the
// cuts above it, and all come to the same conclusion.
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

/// The 2^(level + 1) tiles around one, which count from their merge's first.
struct cut_node {
  unsigned low;
  unsigned middle;
  unsigned high;

  IMPEL_DEVICE IMPEL_INLINE static cut_node above(int tile, int level) {
    const unsigned half = 1U << level;
    const unsigned low = static_cast<unsigned>(tile) & ~(2 * half - 1);
    return {low, low + half, low + 2 * half};
  }
};

/// Levels that a tree can have.
inline constexpr int cut_levels = 31;

/// For the whole block, where the cuts above `tile` have crossed or its own merge has failed: calls
/// `visit(k, run, position)` for the kth item that it takes. `cut_at(t)` is where tile `t` starts,
/// or the merge's end if it has no such tile.
template <int Runs, class CutAt, class Visit>
IMPEL_DEVICE IMPEL_INLINE void for_each_unmerged(int tile, int tile_items, CutAt cut_at,
                                                 Visit visit) {
  run_cut<Runs> from{};
  run_cut<Runs> to{};
  unsigned first_tile = 0;
  // The first two steps find the merge's ends.
  IMPEL_UNROLL_BY(1)
  for (int level = cut_levels + 1; level >= 0; --level) {
    const bool is_end = level >= cut_levels;
    const unsigned middle = !is_end              ? cut_node::above(tile, level).middle
                            : level > cut_levels ? 0
                                                 : 1U << cut_levels;
    const run_cut<Runs> cut = cut_at(middle);
    bool nests = true;
    IMPEL_UNROLL
    for (int r = 0; r < Runs; ++r) nests &= from.at[r] <= cut.at[r] && cut.at[r] <= to.at[r];
    if (!is_end && !nests) break;
    if (middle > static_cast<unsigned>(tile)) {
      to = cut;
    } else {
      from = cut;
      first_tile = middle;
    }
  }
  // Where each run's part starts, counted from this tile's first item.
  index_t place = (first_tile - index_t{tile}) * tile_items;
  IMPEL_UNROLL
  for (int r = 0; r < Runs; ++r) {
    const index_t end = detail::lesser<index_t>(tile_items, place + to.at[r] - from.at[r]);
    IMPEL_UNROLL_BY(1)
    for (index_t k = larger<index_t>(0, place) + thread_index(); k < end; k += block_size()) {
      visit(k, r, from.at[r] + k - place);
    }
    place += to.at[r] - from.at[r];
  }
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
