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
    const index_t diagonal = detail::lesser(pair.diagonal, pair.size.a + pair.size.b);
    const index_t from_a = gpu::find_merge_path<ByWave>(
        a + pair.start.a, pair.size.a, b + pair.start.b, pair.size.b, diagonal, less, tile_items);
    return {from_a, diagonal - from_a};
  }
};

/// A comparator may answer differently each time, so tiles that search for their own cuts post
/// them, and the first to post a cut decides it for all.
template <class Cutter>
struct merge_cuts : tile_cuts<Cutter> {
  /// If there is no list: for each tile, zero, or one more than its start in `a`.
  index_t* posted = nullptr;

  /// For the whole block, with the starts in `a` that `around` gave.
  IMPEL_DEVICE IMPEL_INLINE void post_own(int tile, index_t start, index_t stop) const {
    if (posted && thread_index() < 2) post(tile + thread_index(), thread_index() ? stop : start);
  }

  /// What is known so far of where a tile starts in `a`. The load need not have ended on return.
  IMPEL_DEVICE IMPEL_INLINE index_t look_up(index_t tile) const {
    return gpu::load_relaxed(posted ? posted + tile : &this->listed[tile].a);
  }

  /// Negative until it is posted.
  IMPEL_DEVICE IMPEL_INLINE index_t start_in_a(index_t looked_up) const {
    return looked_up - (posted ? 1 : 0);
  }

  /// One wave's check of the cuts above a tile, a level to each lane. It asks for them before the
  /// tile is merged and looks at them afterwards, which hides the wait.
  class nesting {
   public:
    /// `size` is that of the tile's pair.
    IMPEL_DEVICE IMPEL_INLINE nesting(const merge_cuts& cuts, index_t size) : cuts_(cuts) {
      if (wave_index() == 0 && diagonal(node().middle) < size)
        looked_up_ = cuts.look_up(middle_tile());
    }

    /// Whether this thread finds that they cross, or are not the ones that the tile has.
    IMPEL_DEVICE IMPEL_INLINE bool disagrees(split<index_t> size, index_t start, index_t stop) {
      if (wave_index() != 0) return false;
      const cut_node above = node();
      const index_t total = size.a + size.b;
      const bool exists = diagonal(above.middle) < total;
      IMPEL_UNROLL_BY(1)
      for (int polls = 0;; ++polls) {
        const lane_mask missing = gpu::ballot(exists && cuts_.start_in_a(looked_up_) < 0);
        if (missing == 0) break;
        cuts_.await(polls, gpu::shuffle(middle_tile(), lowest_lane(missing)));
        if (exists) looked_up_ = cuts_.look_up(middle_tile());
      }
      const index_t middle = exists ? cuts_.start_in_a(looked_up_) : size.a;
      const index_t low = shuffle(middle, lowest_lane(above.low));
      const index_t high = shuffle(middle, lowest_lane(above.high));
      const index_t before = middle - (above.low == 0 ? 0 : low);
      const index_t after = high - middle;
      const index_t half = diagonal(above.middle - above.low);
      const int ahead = middle_tile() - block_index();
      return exists && (before < 0 || before > half || after < 0 ||
                        after > detail::lesser(half, total - diagonal(above.middle)) ||
                        (ahead == 0 && middle != start) || (ahead == 1 && middle != stop));
    }

   private:
    IMPEL_DEVICE IMPEL_INLINE int rank() const { return cuts_.cutter.rank_of(block_index()); }

    IMPEL_DEVICE IMPEL_INLINE cut_node node() const {
      return cut_node::above(rank(), lesser(lane_index(), cut_levels - 1));
    }

    IMPEL_DEVICE IMPEL_INLINE int middle_tile() const {
      return block_index() - rank() + static_cast<int>(node().middle);
    }

    IMPEL_DEVICE IMPEL_INLINE index_t diagonal(unsigned tiles) const {
      return index_t{tiles} * cuts_.cutter.tile_items;
    }

    const merge_cuts& cuts_;
    index_t looked_up_ = 0;
  };

 private:
  IMPEL_DEVICE IMPEL_INLINE void post(int tile, index_t from_a) const {
    atomicCAS(reinterpret_cast<unsigned long long*>(posted + tile), 0ULL,
              static_cast<unsigned long long>(from_a) + 1);
  }

  /// A tile that is late may be waiting for this one's place, so the wave soon searches for it.
  IMPEL_DEVICE IMPEL_INLINE void await(int polls, int late) const {
    if (polls < tuning::merge_cut_polls) return pause();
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
      if (posts_.as<index_t>()) cuts.posted = posts_.as<index_t>() + pass * (tiles_ + 1);
      if (list_.data() && cuts_t::list_size(call, tiles_) == 0) {
        cuts.listed = list_.data();
        return gpu::list_cuts<true>(call, cuts.cutter, tiles_ + 1, list_.data());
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
    return static_cast<std::size_t>(words) * sizeof(index_t);
  }

  index_t tiles_;
  scratch<split<index_t>, context> list_;
  zeroed_scratch posts_;
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
