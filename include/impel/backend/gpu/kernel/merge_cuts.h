// Where the tiles of a merge of two runs start, and how they come to agree on that.
#pragma once

#include "../block/nested_cuts.h"
#include "tile_cuts.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Cuts either one pair of ranges, or the neighbouring runs of one range that `a` and `b` both
/// name.
template <class A, class B, class Less>
struct merge_cutter {
  A a;
  length a_count;
  B b;
  length b_count;
  Less less;
  int tile_items;
  /// A power of two, or zero for one pair of ranges.
  int tiles_per_run;

  /// The pair of sorted ranges that a tile belongs to.
  struct pair_span {
    split<index_t> start;
    split<index_t> size;
    /// The tile's first output, counted from the pair's.
    index_t diagonal;
  };

  /// How many of its pair's tiles come before `tile`.
  IMPEL_DEVICE IMPEL_INLINE int rank_of(int tile) const { return tile & (2 * tiles_per_run - 1); }

  IMPEL_DEVICE IMPEL_INLINE pair_span pair_of(int tile) const {
    const index_t n = a_count.get();
    if (tiles_per_run == 0) return {{0, 0}, {n, b_count.get()}, index_t{tile} * tile_items};
    const index_t run = index_t{tiles_per_run} * tile_items;
    const int within = rank_of(tile);
    const index_t a_start = lesser(n, index_t{tile - within} * tile_items);
    const index_t b_start = lesser(n, a_start + run);
    return {{a_start, b_start},
            {b_start - a_start, lesser(run, n - b_start)},
            index_t{within} * tile_items};
  }

  IMPEL_DEVICE split<index_t> base_of(int tile) const { return pair_of(tile).start; }

  template <bool ByWave>
  IMPEL_DEVICE IMPEL_INLINE split<index_t> cut(int tile) const {
    const pair_span pair = pair_of(tile);
    const index_t diagonal = lesser(pair.diagonal, pair.size.a + pair.size.b);
    const index_t from_a = find_merge_path<ByWave>(a + pair.start.a, pair.size.a, b + pair.start.b,
                                                   pair.size.b, diagonal, less, tile_items);
    return {from_a, diagonal - from_a};
  }
};

/// A comparator may answer differently each time, so tiles that search for their own cuts post
/// them, and the first to post a cut decides it for all.
template <class Cutter>
struct merge_cuts : tile_cuts<Cutter> {
  /// For each tile, zero, or one more than its start in `a`.
  unsigned* posted = nullptr;

  /// For the whole block, with what `around` gave.
  IMPEL_DEVICE IMPEL_INLINE void post_own(int tile, index_t start, index_t stop) const {
    if (posted && thread_index() < 2) post(tile + thread_index(), thread_index() ? stop : start);
  }

  /// For one whole wave, with the same: whether this lane finds that the cuts above `tile` cross,
  /// or are not the ones that it has. `size` is that of the tile's pair.
  IMPEL_DEVICE IMPEL_INLINE bool disagrees(int tile, index_t size, index_t start,
                                           index_t stop) const {
    const int rank = this->cutter.rank_of(tile);
    const index_t items = this->cutter.tile_items;
    cut_node node = cut_node::above(rank, lesser(lane_index(), cut_levels - 1));
    // A cut past the end stands in for none.
    if (node.middle * items >= size) node.middle = node.low;
    if (node.high * items >= size) node.high = node.middle;
    index_t low = 0;
    index_t middle = 0;
    index_t high = 0;
    IMPEL_UNROLL_BY(1)
    for (int polls = 0;; ++polls) {
      low = start_in_a(tile - rank, node.low);
      middle = start_in_a(tile - rank, node.middle);
      high = start_in_a(tile - rank, node.high);
      if (ballot((low | middle | high) < 0) == 0) break;
      await(polls, tile - rank + static_cast<int>(node.middle), middle < 0);
    }
    const auto crosses = [&](index_t taken, unsigned tiles) {
      return taken < 0 || taken > tiles * items;
    };
    const int after = static_cast<int>(node.middle) - rank;
    return crosses(middle - low, node.middle - node.low) ||
           crosses(high - middle, node.high - node.middle) || (after == 0 && middle != start) ||
           (after == 1 && middle != stop);
  }

  /// Of the pair whose first tile is `first`; negative until it is posted.
  IMPEL_DEVICE IMPEL_INLINE index_t start_in_a(int first, unsigned rank) const {
    if (rank == 0) return 0;
    const unsigned tile = static_cast<unsigned>(first) + rank;
    return this->listed ? this->listed[tile].a : index_t{load_relaxed(posted + tile)} - 1;
  }

 private:
  IMPEL_DEVICE IMPEL_INLINE void post(int tile, index_t from_a) const {
    atomicCAS(posted + tile, 0U, static_cast<unsigned>(from_a) + 1);
  }

  /// A tile that is late may be waiting for this one's place, so the wave soon searches for it.
  IMPEL_DEVICE IMPEL_INLINE void await(int polls, int tile, bool is_missing) const {
    constexpr int patience = 32;
    const lane_mask missing = polls < patience ? 0 : ballot(is_missing);
    if (missing == 0) return pause();
    const int late = shuffle(tile, lowest_lane(missing));
    const index_t from_a = this->cutter.template cut<true>(late).a;
    if (lane_index() == 0) post(late, from_a);
    sync_wave();
  }
};

/// The scratch behind the cuts of some passes of `Kernel`, which have the same tiles.
template <class Kernel>
class cut_scratch {
  using cuts_t = typename Kernel::cuts_t;

 public:
  cut_scratch(context& call, grid shape, int passes)
      : tiles_(shape.blocks),
        list_(call, is_listed(call, shape) ? tiles_ + 1 : 0),
        posts_(call, post_bytes(call, passes)) {}

  void prepare(context& call, cuts_t& cuts, int pass) const {
    if constexpr (Kernel::checks) {
      if (posts_.as<unsigned>()) cuts.posted = posts_.as<unsigned>() + pass * (tiles_ + 1);
      if (list_.data() && cuts_t::list_size(call, tiles_) == 0) {
        cuts.listed = list_.data();
        return list_cuts<true>(call, cuts.cutter, tiles_ + 1, list_.data());
      }
    }
    cuts.make_list(call, tiles_, list_.data());
  }

 private:
  /// Tiles that post their cuts wait for each other, so all should be on the device at once.
  static bool is_listed(context& call, grid shape) {
    if (!Kernel::checks || shape.blocks == 1) return cuts_t::list_size(call, shape.blocks) > 0;
    const int together =
        lesser(int{resident_blocks<Kernel>}, call.shared_bytes() / shape.tile_bytes);
    return shape.blocks > index_t{together} * call.multiprocessors();
  }

  /// The answer to a size query must cover shorter ranges, which may have more tiles.
  std::size_t post_bytes(context& call, int passes) const {
    if (!Kernel::checks || tiles_ == 1) return 0;
    const index_t most = index_t{resident_blocks<Kernel>} * call.multiprocessors() + 1;
    const index_t words = call.is_size_query() ? most * larger(passes, bit_width(most))
                          : list_.data()       ? 0
                                               : (tiles_ + 1) * passes;
    return static_cast<std::size_t>(words) * sizeof(unsigned);
  }

  index_t tiles_;
  scratch<split<index_t>, context> list_;
  zeroed_scratch posts_;
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
