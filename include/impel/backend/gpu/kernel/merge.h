// merge, which is also one pass of merge_sort.
#pragma once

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

  IMPEL_DEVICE IMPEL_INLINE pair_span pair_of(int tile) const {
    const index_t n = a_count.get();
    if (tiles_per_run == 0) return {{0, 0}, {n, b_count.get()}, index_t{tile} * tile_items};
    const index_t run = index_t{tiles_per_run} * tile_items;
    const int within = tile & (2 * tiles_per_run - 1);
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

template <class A, class B, class Out, class Less>
struct merge_kernel {
  using key_t = view_value_t<decltype(A::keys)>;
  using cuts_t = tile_cuts<merge_cutter<decltype(A::keys), decltype(B::keys), Less>>;
  static constexpr int max_threads = larger(tuning::merge.threads, tuning::block_sort.threads);
  static constexpr int resident_blocks = sizeof(key_t) <= 8 ? tuning::merge.resident_blocks : 1;
  static constexpr int item_bytes = bytes_of<key_t, origin_t>;
  using shared = typename cuts_t::ends;
  static_assert(tuning::merge.shared_kib <= 64 && tuning::block_sort.shared_kib / 2 <= 64,
                "An origin has 16 bits.");

  A a;
  B b;
  Out out;
  cuts_t cuts;
  int per_thread;

  IMPEL_DEVICE void operator()(shared& shared_ends, tile_memory memory) const {
    const auto& cutter = cuts.cutter;
    const auto pair = cutter.pair_of(block_index());
    const index_t left = pair.size.a + pair.size.b - pair.diagonal;
    if (left <= 0) return;
    const auto size = static_cast<int>(lesser<index_t>(cutter.tile_items, left));
    const auto ends = cuts.around(block_index(), shared_ends);
    const split<index_t> start = ends.at[0];
    // Clamped, so that even a comparator that is no order stays within both ranges. This also
    // closes a pair's last tile, whose second cut belongs to the next pair.
    const index_t fewest = larger<index_t>(0, size - (pair.size.b - start.b));
    const index_t most = lesser<index_t>(size, pair.size.a - start.a);
    const auto from_a = static_cast<int>(lesser(most, larger(fewest, ends.at[1].a - start.a)));

    origin_t* origins = memory.take<origin_t>(size);
    const merge_tile<key_t> tile(a.keys, b.keys, {pair.start.a + start.a, pair.start.b + start.b},
                                 {from_a, size - from_a}, memory);
    cuts.prefetch_after(block_index());
    const auto mine = thread_span::of(size, per_thread);
    finish_staging();
    tile.merge(mine.begin, mine.end, cutter.less, [&](int k, key_t* source, const key_t& /*key*/) {
      origins[k] = tile.origin_of(source);
    });
    sync_block();
    write_tile(tile, origins, size, pair.start.a + pair.diagonal);
  }

  IMPEL_DEVICE IMPEL_INLINE void write_tile(const merge_tile<key_t>& tile, const origin_t* origins,
                                            int size, index_t place) const {
    using a_values = decltype(A::values);
    if constexpr (std::is_pointer_v<a_values> && std::is_same_v<a_values, decltype(B::values)> &&
                  is_light<view_value_t<a_values>>) {
      across_block<8>(
          size,
          [&](int i) {
            const auto from = tile.source_of(origins[i]);
            return (from.is_a ? +a.values : +b.values)[from.position];
          },
          [&](int i, auto& value) {
            detail::assign(out.keys[place + i], tile[origins[i]]);
            detail::assign(out.values[place + i], value);
          });
    } else {
      IMPEL_UNROLL_BY(4)
      for (int i = thread_index(); i < size; i += block_size()) {
        tile.write(origins[i], a, b, out, place + i);
      }
    }
  }
};

/// Keys of two types could not share a tile.
template <class AKeys, class BKeys>
inline constexpr bool is_light_pair =
    is_light<view_value_t<AKeys>>&& std::is_same_v<view_value_t<AKeys>, view_value_t<BKeys>>;

template <class A, class B, class Out, class Less,
          std::enable_if_t<is_light_pair<decltype(A::keys), decltype(B::keys)>, int> = 0>
void run_merge(context& call, A a, length a_count, B b, length b_count, Out out, Less less) {
  using kernel_t = merge_kernel<A, B, Out, Less>;
  const index_t count = a_count.bound + b_count.bound;
  if (count == 0) return;
  const tile_shape shape = shape_tiles<kernel_t>(call, tuning::merge, count, kernel_t::item_bytes);
  const index_t tiles = shape.tiles(count);
  const scratch<split<index_t>, context> list(call, kernel_t::cuts_t::list_size(call, tiles));
  kernel_t kernel{
      a, b, out, {{a.keys, a_count, b.keys, b_count, less, shape.items(), 0}}, shape.per_thread};
  kernel.cuts.make_list(call, tiles, list.data());
  launch(call, shape.over(count), kernel);
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
