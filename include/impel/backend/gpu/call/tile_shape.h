// How a range is cut into tiles that fit a block's shared memory.
#pragma once

#include "../../common/construction.h"
#include "launch.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

struct tile_shape {
  int threads;
  int per_thread;
  int bytes;

  int items() const { return threads * per_thread; }
  index_t tiles(index_t count) const { return larger<index_t>(1, divide_up(count, items())); }
  grid over(index_t count) const { return {tiles(count), threads, bytes}; }
};

/// What a kernel's tile needs beyond `item_bytes` an item: a few arrays, with spare items.
inline int tile_overhead(int item_bytes) { return 4 * tile_memory::slack_bytes + 3 * item_bytes; }

/// One tile when that is quick, since it needs no scratch; else enough to fill the device, each as
/// large as the limits allow.
template <class Kernel>
tile_shape shape_tiles(context& call, tuning::tile_limits limits, index_t count, int item_bytes,
                       int extra_item_bits = 0, int extra_bytes = 0) {
  // Kernels keep a bit for each of a thread's items in one word.
  constexpr int most = 63;
  const int overhead = tile_overhead(item_bytes) + extra_bytes;
  const int room =
      lesser(limits.shared_kib * 1024, call.shared_bytes()) - fixed_shared_bytes<Kernel> - overhead;
  const int row_bytes = limits.threads * item_bytes + limits.threads / 8 * extra_item_bits;
  int fitting = larger(1, lesser(most, room / row_bytes));
  fitting = limits.batch > 1 && fitting > limits.batch ? fitting - fitting % limits.batch
                                                       : (fitting - 1) | 1;
  index_t wanted = divide_up(count, limits.threads);
  if (wanted > tuning::lone_tile_items) {
    wanted = larger(lesser<index_t>(tuning::short_tile_items / limits.threads,
                                    divide_up(wanted, smallest_wave)),
                    divide_up(wanted, call.multiprocessors()));
  }
  wanted = limits.batch > 1 ? round_up(wanted, limits.batch) : wanted | 1;
  const int per_thread = static_cast<int>(lesser<index_t>(wanted, fitting));
  return {limits.threads, per_thread, per_thread * row_bytes + overhead};
}

template <class... T>
inline constexpr int bytes_of = static_cast<int>((sizeof(T) + ...));

/// The part of a range that one block owns.
struct tile_span {
  index_t start;
  int size;
  bool is_last;
  /// Items from the tile's start to the range's end.
  index_t left;

  /// A tile past the end has no items and is not the last; an empty range's first tile is.
  IMPEL_DEVICE static tile_span of(int tile, int capacity, index_t count) {
    const index_t start = index_t{tile} * capacity;
    const auto size =
        static_cast<int>(larger<index_t>(0, lesser<index_t>(capacity, count - start)));
    return {start, size, start + size == count && (size > 0 || tile == 0), count - start};
  }
};

/// The part of a tile that one thread walks.
struct thread_span {
  int begin;
  int end;
  /// Threads that have items. They are the first ones.
  int busy_threads;

  IMPEL_DEVICE static thread_span of(int tile_size, int per_thread) {
    const int begin = lesser(tile_size, thread_index() * per_thread);
    return {begin, lesser(tile_size, begin + per_thread),
            static_cast<int>(
                divide_up(static_cast<unsigned>(tile_size), static_cast<unsigned>(per_thread)))};
  }

  IMPEL_DEVICE bool has_items() const { return begin < end; }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
