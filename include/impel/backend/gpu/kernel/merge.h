// merge, which is also one pass of merge_sort.
#pragma once

#include "merge_cuts.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class A, class B, class Out, class Less>
struct merge_kernel {
  using key_t = view_value_t<decltype(A::keys)>;
  using cuts_t = merge_cuts<merge_cutter<decltype(A::keys), decltype(B::keys), Less>>;
  static constexpr int max_threads = larger(tuning::merge.threads, tuning::block_sort.threads);
  static constexpr int resident_blocks = sizeof(key_t) <= 8 ? tuning::merge.resident_blocks : 1;
  static constexpr int item_bytes = bytes_of<key_t, origin_t>;
  static constexpr bool checks = !is_sure_order<key_t, Less>;
  using seams_t = seam_check<checks ? 1 : 0>;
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
    const auto size = static_cast<int>(detail::lesser<index_t>(cutter.tile_items, left));
    const auto ends = cuts.around(block_index(), shared_ends);
    const split<index_t> start = ends.at[0];
    if constexpr (checks) cuts.post_own(block_index(), start.a, ends.at[1].a);
    // Clamped, so that even cuts that cross stay within both ranges. This also closes a pair's last
    // tile, whose second cut belongs to the next pair.
    const index_t fewest = detail::larger<index_t>(0, size - (pair.size.b - start.b));
    const index_t most = detail::lesser<index_t>(size, pair.size.a - start.a);
    const auto from_a =
        static_cast<int>(detail::lesser(most, detail::larger(fewest, ends.at[1].a - start.a)));

    seams_t seams(memory);
    origin_t* origins = memory.take<origin_t>(size);
    const merge_tile<key_t> tile(a.keys, b.keys, {pair.start.a + start.a, pair.start.b + start.b},
                                 {from_a, size - from_a}, memory);
    cuts.prefetch_after(block_index());
    const auto mine = thread_span::of(size, per_thread);
    const auto merge = [&] {
      seams.note(tile.merge(mine.begin, mine.end, cutter.less,
                            [&](int k, key_t* source, const key_t& /*key*/) {
                              origins[k] = tile.origin_of(source);
                            }));
    };
    finish_staging();
    if constexpr (checks) {
      typename cuts_t::nesting nesting(cuts, pair.size.a + pair.size.b);
      merge();
      const bool disagrees = nesting.disagrees(pair.size, start.a, start.a + from_a);
      sync_block();
      if (__builtin_expect(gpu::sync_block_any(seams.look() || disagrees), false))
        return write_unmerged();
    } else {
      merge();
      sync_block();
    }
    write_tile(tile, origins, size, pair.start.a + pair.diagonal);
  }

  IMPEL_DEVICE IMPEL_INLINE void write_unmerged() const {
    const auto& cutter = cuts.cutter;
    const auto pair = cutter.pair_of(block_index());
    const int rank = cutter.rank_of(block_index());
    const auto cut_at = [&](unsigned tile) -> run_cut<2> {
      const index_t diagonal = index_t{tile} * cutter.tile_items;
      if (diagonal >= pair.size.a + pair.size.b) return {{pair.size.a, pair.size.b}};
      const index_t from_a =
          tile == 0 ? 0 : cuts.start_in_a(cuts.look_up(block_index() - rank + index_t{tile}));
      return {{from_a, diagonal - from_a}};
    };
    gpu::for_each_unmerged<2>(
        rank, cutter.tile_items, cut_at, [&](index_t k, int run, index_t position) {
          const index_t place = pair.start.a + pair.diagonal + k;
          position += run == 0 ? pair.start.a : pair.start.b;
          key_t key = run == 0 ? static_cast<key_t>(a.keys[position])
                               : static_cast<key_t>(b.keys[position]);
          detail::assign(out.keys[place], key);
          gpu::write_either(run == 0, a.values, b.values, position, out.values, place);
        });
  }

  IMPEL_DEVICE IMPEL_INLINE void write_tile(const merge_tile<key_t>& tile, const origin_t* origins,
                                            int size, index_t place) const {
    using a_values = decltype(A::values);
    if constexpr (std::is_pointer_v<a_values> && std::is_same_v<a_values, decltype(B::values)> &&
                  is_light<view_value_t<a_values>>) {
      gpu::across_block<8>(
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
  tile_shape shape = gpu::shape_tiles<kernel_t>(call, tuning::merge, count, kernel_t::item_bytes);
  shape.bytes += kernel_t::seams_t::bytes(shape.threads);
  const cut_scratch<kernel_t> cuts(call, shape.over(count), 1);
  kernel_t kernel{
      a, b, out, {{{a.keys, a_count, b.keys, b_count, less, shape.items(), 0}}}, shape.per_thread};
  cuts.prepare(call, kernel.cuts, 0);
  gpu::launch(call, shape.over(count), kernel);
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
