// set_operation.
#pragma once

#include "../block/look_back.h"
#include "merge.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class A, class B, class Less>
struct set_cutter {
  A a;
  length a_count;
  B b;
  length b_count;
  Less less;
  int tile_items;

  IMPEL_DEVICE split<index_t> base_of(int /*tile*/) const { return {0, 0}; }

  template <bool ByWave>
  IMPEL_DEVICE IMPEL_INLINE split<index_t> cut(int tile) const {
    const index_t a_size = a_count.get();
    const index_t b_size = b_count.get();
    const index_t diagonal = lesser(index_t{tile} * tile_items, a_size + b_size);
    const index_t from_a =
        gpu::find_merge_path<ByWave>(a, a_size, b, b_size, diagonal, less, tile_items);
    return detail::balance(a, b, b_size, split<index_t>{from_a, diagonal - from_a}, less);
  }
};

template <set_operation Operation, class A, class B, class Out, class Less, class Sink>
struct set_operation_kernel {
  using rule = set_rule<Operation>;
  using key_t = view_value_t<decltype(A::keys)>;
  using cuts_t = tile_cuts<set_cutter<decltype(A::keys), decltype(B::keys), Less>>;
  static constexpr int max_threads = tuning::merge.threads;
  /// A result of an intersection takes two items, so its origins need half the room.
  static constexpr int items_per_result = rule::only_a ? 1 : 2;
  static constexpr int item_bytes = bytes_of<key_t> + bytes_of<origin_t> / items_per_result;

  struct shared {
    chained_scan<index_t, max_threads> chain;
    typename cuts_t::ends ends;
  };

  A a;
  B b;
  Out out;
  cuts_t cuts;
  Sink sink;
  int per_thread = 0;
  tile_states<index_t> states{};

  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    const int index = gpu::claim_tile(states.words, block.chain.tile);
    const int capacity = cuts.cutter.tile_items;
    const auto span =
        tile_span::of(index, capacity, cuts.cutter.a_count.get() + cuts.cutter.b_count.get());
    if (span.size == 0 && !span.is_last) return;
    const auto ends = cuts.around(index, block.ends);
    // Clamped, so that even unsorted input stays within the tile.
    const index_t a_size =
        detail::lesser<index_t>(capacity, detail::larger<index_t>(0, ends.at[1].a - ends.at[0].a));
    const index_t b_size = detail::lesser(capacity + 1 - a_size,
                                          detail::larger<index_t>(0, ends.at[1].b - ends.at[0].b));

    const int slot_count = divide_up(per_thread, items_per_result);
    origin_t* origins = memory.take<origin_t>(slot_count * max_threads);
    const merge_tile<key_t> tile(a.keys, b.keys, ends.at[0],
                                 {static_cast<int>(a_size), static_cast<int>(b_size)}, memory);
    cuts.prefetch_after(index);
    finish_staging();
    const auto mine = thread_span::of(tile.a_size + tile.b_size, per_thread);
    const int kept = mine.has_items() ? walk(tile, mine, origins + slot_count * thread_index()) : 0;

    bare_optional<index_t> count;
    count.set(kept);
    const carry<index_t> earlier = block.chain.carry_into(count, max_threads, index, states, add{});
    const index_t wave_start = shuffle(earlier.exists ? earlier.fold.value : 0, 0);
    const index_t room = longest_output();
    gpu::for_each_result(kept, slot_count, [&](int item, int rank) {
      if (wave_start + rank < room) tile.write(origins[item], a, b, out, wave_start + rank);
    });
    if (span.is_last && thread_index() == 0) sink(detail::lesser(room, block.chain.total.value));
  }

  /// Threads whose cuts overlap, as under a comparator that is no order, can find more results.
  IMPEL_DEVICE IMPEL_INLINE index_t longest_output() const {
    const index_t a_size = cuts.cutter.a_count.get();
    const index_t b_size = cuts.cutter.b_count.get();
    return rule::only_b ? a_size + b_size : rule::only_a ? a_size : lesser(a_size, b_size);
  }

  /// Lists the origins of this thread's results, and returns how many there are.
  IMPEL_DEVICE IMPEL_INLINE int walk(const merge_tile<key_t>& tile, thread_span mine,
                                     origin_t* results) const {
    const Less& less = cuts.cutter.less;
    const auto at =
        detail::balanced_path(tile.a, tile.a_size, tile.b, tile.b_size, mine.begin, less);
    int kept = 0;
    constexpr int step = bytes_of<key_t>;
    const int a_end = tile.a_size * step;
    const int b_end = tile.origin_of(tile.b) + tile.b_size * step;
    const int stop = tile.origin_of(tile.b) + mine.end * step;
    int next_a = at.a * step;
    int next_b = tile.origin_of(tile.b) + at.b * step;
    bare_optional<key_t> x = tile.peek(detail::address_of(tile[next_a]));
    bare_optional<key_t> y = tile.peek(detail::address_of(tile[next_b]));
    IMPEL_UNROLL_BY(1)
    while (next_a < a_end && next_b < b_end && next_a + next_b < stop) {
      const bool lone_a = detail::holds(less, x.value, y.value);
      const bool lone_b = !lone_a && detail::holds(less, y.value, x.value);
      if (lone_a ? rule::only_a : lone_b ? rule::only_b : rule::both) {
        results[kept++] = static_cast<origin_t>(lone_b ? next_b : next_a);
      }
      if (!lone_b) x = tile.peek(detail::address_of(tile[next_a += step]));
      if (!lone_a) y = tile.peek(detail::address_of(tile[next_b += step]));
    }
    // One input has run out, and the rest of the other has no partners.
    if (next_a < a_end ? rule::only_a : rule::only_b) {
      int origin = next_a < a_end ? next_a : next_b;
      IMPEL_UNROLL_BY(1)
      for (int taken = next_a + next_b; taken < stop; taken += step, origin += step) {
        results[kept++] = static_cast<origin_t>(origin);
      }
    }
    return kept;
  }
};

template <set_operation Operation, class A, class B, class Out, class Less, class Sink,
          std::enable_if_t<is_light_pair<decltype(A::keys), decltype(B::keys)>, int> = 0>
void run_set_operation(context& call, std::integral_constant<set_operation, Operation> /*which*/,
                       A a, length a_count, B b, length b_count, Out out, Less less, Sink sink) {
  using kernel_t = set_operation_kernel<Operation, A, B, Out, Less, Sink>;
  const index_t count = a_count.bound + b_count.bound;
  // A thread has an odd number of items, so its half is rounded up.
  const int spare_bytes = (kernel_t::items_per_result - 1) * kernel_t::max_threads;
  const tile_shape shape =
      gpu::shape_tiles<kernel_t>(call, tuning::merge, count, kernel_t::item_bytes, 0, spare_bytes);
  const index_t tiles = shape.tiles(count);
  const scratch<split<index_t>, context> list(call, kernel_t::cuts_t::list_size(call, tiles));
  kernel_t kernel{a, b, out, {{a.keys, a_count, b.keys, b_count, less, shape.items()}}, sink};
  kernel.cuts.make_list(call, tiles, list.data());
  gpu::launch_chained(call, shape, count, kernel);
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
