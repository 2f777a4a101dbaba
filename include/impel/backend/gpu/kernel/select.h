// select and partition.
#pragma once

#include "../../common/elements.h"
#include "../block/look_back.h"
#include "../block/stage.h"
#include "elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Whether each element is selected, for a keep_if or keep_run_heads that has its own range.
template <class Keep>
struct selection_flags;

template <class Predicate, class Stencil>
struct selection_flags<keep_if<Predicate, Stencil>> {
  keep_if<Predicate, Stencil> keep;
  index_t start = 0;

  IMPEL_DEVICE IMPEL_INLINE bool operator[](index_t i) const {
    return detail::holds(keep.predicate, keep.stencil[start + i]);
  }
};

template <class Equal, class Keys>
struct selection_flags<keep_run_heads<Equal, Keys>> {
  keep_run_heads<Equal, Keys> keep;
  index_t start = 0;

  IMPEL_DEVICE IMPEL_INLINE bool operator[](index_t i) const {
    return start + i == 0 ||
           !detail::holds(keep.equal, keep.keys[start + i - 1], keep.keys[start + i]);
  }
};

/// Whether `Keep` reads a stencil or keys, and not the selected range.
template <class Keep>
inline constexpr bool has_own_range = true;
template <class Predicate>
inline constexpr bool has_own_range<keep_if<Predicate>> = false;
template <class Equal>
inline constexpr bool has_own_range<keep_run_heads<Equal>> = false;

/// Whether `Keep` compares each of the selected range's own elements with the one before it.
template <class Keep>
inline constexpr bool compares_with_previous = false;
template <class Equal>
inline constexpr bool compares_with_previous<keep_run_heads<Equal>> = true;

/// Each wave takes a stretch of the tile, a row at a time. With one output it packs the kept items
/// while it counts them; with two it remembers each row's votes.
///
/// With `Appends`, a lone tile puts its rejected items after its kept ones, and none in `rejected`.
template <class In, class Keep, class Kept, class Rejected, class Sink, bool Appends = false>
struct select_kernel {
  using T = view_value_t<In>;
  static constexpr int max_threads = tuning::chained.threads;
  static constexpr bool packs = !is_view<Rejected>;
  static constexpr int item_bytes = bytes_of<T> + (has_own_range<Keep> ? 1 : 0);
  static constexpr int batch = sizeof(T) <= 16 ? 4 : 1;

  struct shared {
    chained_scan<index_t, max_threads> chain;
    /// One bit an item, for up to 64 items a thread.
    std::uint64_t votes[packs ? 1 : max_threads];
  };

  In in;
  length count;
  Keep keep;
  Kept kept;
  Rejected rejected;
  Sink sink;
  int per_thread = 0;
  tile_states<index_t> states{};

  struct staged_tile {
    T* items;
    const bool* flags;
    bool is_first;
    lane_mask* votes;
    /// This wave's stretch.
    int begin;
    int end;
  };

  static tile_shape shape_for(context& call, index_t items) {
    return gpu::shape_tiles<select_kernel>(call, tuning::chained, items, item_bytes);
  }

  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    const int tile = gpu::claim_tile(states.words, block.chain.tile);
    const auto span = tile_span::of(tile, max_threads * per_thread, count.get());
    if (span.size == 0 && !span.is_last) return;
    const staged_tile staged = stage(span, block, memory);

    const int wave_kept = vote(staged);
    bare_optional<index_t> mine;
    mine.set(lane_index() == wave_size - 1 ? wave_kept : 0);
    const carry<index_t> earlier = block.chain.carry_into(mine, max_threads, tile, states, add{});
    const index_t kept_before = earlier.exists ? earlier.fold.value : 0;

    if constexpr (!packs) {
      write_both(staged, span.start, kept_before, block.chain.total.value);
    } else if constexpr (is_view<Kept>) {
      write_packed(staged.items + staged.begin, wave_kept, kept_before);
    }
    if (span.is_last && thread_index() == 0) sink(block.chain.total.value);
  }

  IMPEL_DEVICE IMPEL_INLINE staged_tile stage(tile_span span, shared& block,
                                              tile_memory& memory) const {
    const int previous = compares_with_previous<Keep> && span.start > 0 ? 1 : 0;
    const tile_span read{span.start - previous, span.size + previous, span.is_last, span.left};
    T* items = gpu::stage_tile<T>(in, read, memory) + previous;
    const bool* flags = nullptr;
    if constexpr (has_own_range<Keep>) {
      flags = gpu::start_staging(selection_flags<Keep>{keep, span.start}, span.size,
                                 memory.take<bool>(span.size));
    }
    finish_staging();
    const int begin = wave_index() * wave_size * per_thread;
    return {items,           flags,
            span.start == 0, reinterpret_cast<lane_mask*>(block.votes),
            begin,           lesser(span.size, begin + wave_size * per_thread)};
  }

  IMPEL_DEVICE IMPEL_INLINE bool keeps(const staged_tile& staged, int i, T& item) const {
    if constexpr (has_own_range<Keep>) {
      return staged.flags[i];
    } else if constexpr (compares_with_previous<Keep>) {
      return (staged.is_first && i == 0) || !detail::holds(keep.equal, staged.items[i - 1], item);
    } else {
      return detail::holds(keep.predicate, item);
    }
  }

  /// Returns how many items this wave keeps.
  IMPEL_DEVICE IMPEL_INLINE int vote(const staged_tile& staged) const {
    int next = staged.begin;
    IMPEL_UNROLL_BY(1)
    for (int row = staged.begin; row < staged.end; row += batch * wave_size) {
      bare_optional<T> items[batch];
      bool is_kept[batch];
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        const int i = row + k * wave_size + lane_index();
        if (i < staged.end) items[k].set(staged.items[i]);
        is_kept[k] = i < staged.end && keeps(staged, i, items[k].value);
      }
      if constexpr (packs) sync_wave();
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        const int i = row + k * wave_size + lane_index();
        const lane_mask votes = gpu::ballot(is_kept[k]);
        if constexpr (packs) {
          // An item that stays in place is not rewritten, since the next wave may be reading it.
          const int place = next + count_lanes(votes & lanes_below());
          if (is_kept[k] && !(compares_with_previous<Keep> && place == i)) {
            detail::construct(staged.items + place, items[k].value);
          }
        } else if (lane_index() == 0 && i < staged.end) {
          staged.votes[i / wave_size] = votes;
        }
        next += count_lanes(votes);
      }
    }
    return next - staged.begin;
  }

  IMPEL_DEVICE IMPEL_INLINE void write_packed(T* items, int size, index_t start) const {
    // Rows start at multiples of the wave, so that each fills whole cache lines.
    int i = lane_index() - static_cast<int>(start & (wave_size - 1));
    if (i >= 0 && i < size) detail::assign(kept[start + i], items[i]);
    IMPEL_UNROLL_BY(4)
    for (i += wave_size; i < size; i += wave_size) detail::assign(kept[start + i], items[i]);
  }

  IMPEL_DEVICE IMPEL_INLINE void write_both(const staged_tile& staged, index_t tile_start,
                                            index_t kept_before,
                                            [[maybe_unused]] index_t all_kept) const {
    IMPEL_UNROLL_BY(4)
    for (int i = staged.begin + lane_index(); i < staged.end; i += wave_size) {
      const lane_mask votes = staged.votes[i / wave_size];
      const index_t place = kept_before + count_lanes(votes & lanes_below());
      const bool is_kept = (votes >> lane_index() & 1) != 0;
      if (!is_kept && !(Appends && block_count() == 1)) {
        detail::assign(rejected[tile_start + i - place], staged.items[i]);
      } else if constexpr (is_view<Kept>) {
        detail::assign(kept[is_kept ? place : all_kept + i - place], staged.items[i]);
      }
      kept_before += count_lanes(votes);
    }
  }
};

template <class In, class Keep, class Kept, class Rejected, class Sink,
          std::enable_if_t<is_light<view_value_t<In>>, int> = 0>
void run_select(context& call, In in, length count, Keep keep, Kept kept, Rejected rejected,
                Sink sink) {
  using kernel = select_kernel<In, Keep, Kept, Rejected, Sink>;
  gpu::launch_chained(call, kernel::shape_for(call, count.bound), count.bound,
                      kernel{in, count, keep, kept, rejected, sink});
}

struct selection_counts {
  index_t kept;
  index_t rejected;
};

/// Passes a selection's count on, and leaves both outputs' lengths for the kernels that follow.
template <class Sink>
struct counting_sink {
  Sink sink;
  length count;
  /// Null if none follow.
  selection_counts* counts;

  IMPEL_DEVICE void operator()(index_t kept) const {
    if (counts) *counts = {kept, count.get() - kept};
    sink(kept);
  }
};

/// Copies the rejected items to where the kept ones end.
template <class T, class Data>
struct append_step {
  static constexpr int width = 4;
  static constexpr bool has_groups = false;
  T* rejected;
  Data data;
  const selection_counts* counts;

  IMPEL_DEVICE void run_singly(index_t start, int size) const {
    const index_t place = counts->kept + start;
    gpu::across_block<4>(
        size, [&](int i) { return rejected[start + i]; },
        [&](int i, T& item) { detail::assign(data[place + i], item); });
  }
};

/// The kept items move once, and the rejected ones twice unless there is one tile.
template <class Data, class Keep, class Sink,
          std::enable_if_t<is_light<view_value_t<Data>>, int> = 0>
void run_partition(context& call, Data data, length count, Keep keep, Sink sink) {
  using T = view_value_t<Data>;
  using select =
      select_kernel<Data, Keep, Data, detail::constructing<T*>, counting_sink<Sink>, true>;
  const tile_shape shape = select::shape_for(call, count.bound);
  const bool is_one_tile = count.bound <= shape.items();
  const scratch<selection_counts, context> counts(call, is_one_tile ? 0 : 1);
  const scratch<T, context> rejected(call, is_one_tile ? 0 : count.bound);
  gpu::launch_chained(
      call, shape, count.bound,
      select{data, count, keep, data, {rejected.data()}, {sink, count, counts.data()}});
  if (is_one_tile) return;
  gpu::launch_elementwise(call, length(count.bound, &counts.data()->rejected),
                          append_step<T, Data>{rejected.data(), data, counts.data()});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
