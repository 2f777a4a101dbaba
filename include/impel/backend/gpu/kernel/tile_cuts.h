// Where the tiles of a merge or set operation start in each input.
#pragma once

#include "../block/merge.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// A thread finds each cut or, with `ByWave`, a block.
template <bool ByWave, class Cutter, class Cut>
struct list_cuts_kernel {
  static constexpr int max_threads = 64;
  using shared = no_shared;

  Cutter cutter;
  index_t count;
  Cut* cuts;

  IMPEL_DEVICE void operator()(shared& /*unused*/, tile_memory /*unused*/) const {
    const int tile = ByWave ? block_index() : block_index() * max_threads + thread_index();
    if (ByWave ? wave_index() > 0 : tile >= count) return;
    const Cut cut = cutter.template cut<ByWave>(tile);
    if (!ByWave || lane_index() == 0) cuts[tile] = cut;
  }
};

template <bool ByWave = false, class Cutter, class Cut>
void list_cuts(context& call, const Cutter& cutter, index_t count, Cut* cuts) {
  using lister = list_cuts_kernel<ByWave, Cutter, Cut>;
  gpu::launch(call,
              {ByWave ? count : detail::divide_up(count, lister::max_threads), lister::max_threads},
              lister{cutter, count, cuts});
}

/// A `Cutter` has `cut<ByWave>(tile)`. Few tiles search for their own two cuts, which saves a
/// launch; many read them from a list made beforehand, which saves memory traffic.
template <class Cutter>
struct tile_cuts {
  using cut_t = split<index_t>;
  struct ends {
    cut_t at[2];
  };

  Cutter cutter;
  cut_t* listed = nullptr;

  static index_t list_size(context& call, index_t tiles) {
    constexpr index_t few = tuning::searching_tiles_per_multiprocessor;
    return tiles > few && tiles > few * call.multiprocessors() ? tiles + 1 : 0;
  }

  void make_list(context& call, index_t tiles, cut_t* room) {
    listed = room;
    if (room) gpu::list_cuts(call, cutter, tiles + 1, room);
  }

  /// Prefetches the keys of a tile that is soon to start.
  IMPEL_DEVICE IMPEL_INLINE void prefetch_after(int tile) const {
    const int later = tile + tuning::merge_prefetch_tiles;
    if (tuning::merge_prefetch_tiles == 0 || !listed || later >= block_count()) return;
    const cut_t base = cutter.base_of(later);
    const cut_t from = listed[later];
    const cut_t to = listed[later + 1];
    const auto size = [&](index_t items) {
      return static_cast<int>(detail::lesser<index_t>(items, cutter.tile_items));
    };
    if (to.a + to.b <= from.a + from.b) return;
    gpu::prefetch_items(cutter.a, base.a + from.a, size(to.a - from.a));
    gpu::prefetch_items(cutter.b, base.b + from.b, size(to.b - from.b));
  }

  IMPEL_DEVICE IMPEL_INLINE ends around(int tile, ends& shared_ends) const {
    if (listed) return {{listed[tile], listed[tile + 1]}};
    IMPEL_UNROLL_BY(1)
    for (int end = wave_index(); end < 2; end += block_size() / wave_size) {
      const cut_t cut = cutter.template cut<true>(tile + end);
      if (lane_index() == 0) shared_ends.at[end] = cut;
    }
    sync_block();
    return shared_ends;
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
