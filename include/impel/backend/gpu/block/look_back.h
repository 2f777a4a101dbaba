// The chained scan: each tile learns the fold of all earlier tiles within one launch.
#pragma once

#include "scan.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// What tiles have published, in zeroed global memory.
///
/// Each 64-bit word holds 32 bits of the value and the status. A value counts as read when all its
/// words agree on the status, so no fence is needed, whatever its size.
template <class T>
struct tile_states {
  enum status : unsigned { unknown, own_total, with_earlier };
  static constexpr int width = words_in<T>;

  /// Null for a single tile. The first word is spare, for a counter.
  std::uint64_t* words;
  /// Whether tiles are folded in fixed groups, so that timing cannot change the rounding.
  bool is_deterministic;

  static std::size_t bytes_for(index_t tiles) {
    return tiles == 1 ? 0 : static_cast<std::size_t>(tiles + 1) * width * sizeof(std::uint64_t);
  }

  IMPEL_DEVICE IMPEL_INLINE void publish(int tile, status state, const T& value) const {
    unsigned parts[width] = {};
    detail::copy_bytes(parts, value);
    IMPEL_UNROLL
    for (int k = 0; k < width; ++k) {
      gpu::store_relaxed(words + (index_t{tile} + 1) * width + k,
                         std::uint64_t{state} << 32 | parts[k]);
    }
  }

  IMPEL_DEVICE IMPEL_INLINE status read(int tile, bare_optional<T>& value) const {
    std::uint64_t loaded[width];
    IMPEL_UNROLL
    for (int k = 0; k < width; ++k)
      loaded[k] = load_relaxed(words + (index_t{tile} + 1) * width + k);
    unsigned parts[width];
    auto state = static_cast<status>(loaded[0] >> 32);
    IMPEL_UNROLL
    for (int k = 0; k < width; ++k) {
      parts[k] = static_cast<unsigned>(loaded[k]);
      if (loaded[k] >> 32 != state) state = unknown;
    }
    detail::copy_bytes(value, parts);
    return state;
  }

  /// How many tiles' total `tile` publishes, counting back from itself.
  ///
  /// A deterministic scan groups tiles by a wave's worth, those groups likewise, and so on. Each
  /// tile publishes once, for the largest group that ends with it.
  IMPEL_DEVICE IMPEL_INLINE int group_ending_with(int tile) const {
    return is_deterministic ? 1 << largest_group_log(tile + 1) : 1;
  }

  /// For one whole wave: the fold of all tiles before `tile`, which is not the first. A lane that
  /// `owes` its group's total has the tile's in `own`, and publishes as soon as it can.
  template <class Op>
  IMPEL_DEVICE IMPEL_INLINE bare_optional<T> fold_before(int tile, const Op& op,
                                                         bare_optional<T>& own, bool owes) const {
    const int lane = lane_index();
    bare_optional<T> fold;
    // Where the group starts, while its total is still owed.
    int due = owes ? tile + 1 - group_ending_with(tile) : -1;
    IMPEL_UNROLL_BY(1)
    for (int end = tile;;) {
      const int step_log = is_deterministic ? largest_group_log(end) : 0;
      const int count = is_deterministic ? (end >> step_log) % wave_size : wave_size;
      bare_optional<T> seen;
      status state = lane >= count ? own_total : lane >= end ? with_earlier : unknown;
      lane_mask complete = 0;
      for (;; pause()) {
        if (state == unknown) state = read(end - 1 - (lane << step_log), seen);
        complete = gpu::ballot(state == with_earlier);
        // Tiles beyond the nearest complete one do not matter.
        if ((gpu::ballot(state == unknown) & (complete ^ (complete - 1))) == 0) break;
      }
      const int lanes = complete != 0 ? lowest_lane(complete) + 1 : count;
      gpu::scan_wave(seen, lanes, [&](T& later, T& earlier) { return op(earlier, later); });
      bare_optional<T> window = gpu::shuffle(seen, lanes - 1);
      if (end != tile) window.set(op(window.value, fold.value));
      fold.set(window.value);
      // Keeping the step across the wait would cost reduce_by_key a resident block in registers.
      end = is_deterministic ? end & -(wave_size << largest_group_log(end)) : end - wave_size;
      if (due >= 0 && (complete != 0 || end == due)) {
        window.set(op(window.value, own.value));
        publish(tile, complete != 0 ? with_earlier : own_total, window.value);
        due = -1;
      }
      if (complete != 0) return fold;
    }
  }

 private:
  /// The logarithm of the greatest power of the wave's size that divides `tiles`.
  IMPEL_DEVICE IMPEL_INLINE static int largest_group_log(int tiles) {
    constexpr int wave_log = wave_size == 64 ? 6 : 5;
    return lowest_lane(static_cast<lane_mask>(tiles)) / wave_log * wave_log;
  }
};

/// The tile that this block owns. A tile waits for earlier ones, so those must have started.
IMPEL_DEVICE IMPEL_INLINE int claim_tile(void* zeroed_counter, int& shared_tile) {
  if (blocks_start_in_order || block_count() == 1) return block_index();
  if (thread_index() == 0) {
    shared_tile = static_cast<int>(atomicAdd(static_cast<unsigned*>(zeroed_counter), 1U));
  }
  sync_block();
  return shared_tile;
}

template <class Op, class T>
using ignores_earlier_call = decltype(Op::ignores_earlier(std::declval<const T&>()));

/// The fold of everything before a thread's items. Only the range's first thread can lack one.
template <class T>
struct carry {
  bare_optional<T> fold;
  bool exists;
};

/// A block's part in a chained scan. A tile's input must be read before this starts, since later
/// tiles may overwrite it from then on.
template <class T, int MaxThreads>
struct chained_scan {
  block_scan<T, MaxThreads> waves;
  bare_optional<T> before_wave[MaxThreads / smallest_wave];
  /// The fold up to this tile's end, once carry_into has returned.
  bare_optional<T> total;
  int tile;

  /// `seed` comes before the first tile, and may be null.
  template <class Op>
  IMPEL_DEVICE IMPEL_INLINE carry<T> carry_into(bare_optional<T> mine, int busy_threads,
                                                int tile_index, tile_states<T> states, const Op& op,
                                                const bare_optional<T>* seed = nullptr) {
    const bool has_earlier = tile_index > 0 || seed != nullptr;
    waves.scan_waves(mine, busy_threads, op);
    if (wave_index() == 0) link(divide_up(busy_threads, wave_size), tile_index, states, op, seed);
    sync_block();
    carry<T> result{gpu::shuffle(mine, lane_index() - 1), has_earlier || thread_index() > 0};
    if (thread_index() < busy_threads && (has_earlier || wave_index() > 0)) {
      bare_optional<T> earlier = before_wave[wave_index()];
      if (lane_index() > 0) earlier.set(op(earlier.value, result.fold.value));
      result.fold.set(earlier.value);
    }
    return result;
  }

 private:
  template <class Op>
  IMPEL_DEVICE IMPEL_INLINE void link(int busy_waves, int tile_index, tile_states<T> states,
                                      const Op& op, const bare_optional<T>* seed) {
    const int lane = lane_index();
    const bool holds_total = lane == busy_waves - 1;
    bare_optional<T> up_to = waves.scan_totals(busy_waves, op);
    bare_optional<T> earlier;
    bool settled = false;
    if (tile_index > 0) {
      bool owes = false;
      if (holds_total) {
        if constexpr (is_valid<ignores_earlier_call, Op, T>) {
          settled = Op::ignores_earlier(up_to.value);
        }
        owes = !settled && states.group_ending_with(tile_index) > 1;
        if (!owes)
          states.publish(tile_index, settled ? states.with_earlier : states.own_total, up_to.value);
      }
      earlier.set(states.fold_before(tile_index, op, up_to, owes).value);
      settled = settled || states.is_deterministic;
    } else if (seed) {
      earlier.set(seed->value);
    }
    if ((tile_index > 0 || seed) && lane < busy_waves) {
      if (lane == 0) before_wave[0].set(earlier.value);
      up_to.set(op(earlier.value, up_to.value));
    }
    if (holds_total) {
      if (states.words && !settled) states.publish(tile_index, states.with_earlier, up_to.value);
      total.set(up_to.value);
    } else if (lane < busy_waves) {
      before_wave[lane + 1].set(up_to.value);
    }
  }
};

/// Launches a chained kernel, once it has set the kernel's `per_thread` and `states`.
template <class Kernel>
void launch_chained(context& call, tile_shape shape, index_t count, Kernel kernel) {
  const zeroed_scratch states(call, kernel.states.bytes_for(shape.tiles(count)));
  kernel.per_thread = shape.per_thread;
  kernel.states = {states.as<std::uint64_t>(), call.is_deterministic()};
  gpu::launch(call, shape.over(count), kernel);
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
