// A block for each segment of sample_sort: it sorts a sample to find the segment's splitters or,
// after the last split, the segment itself. One kernel does both, so the sort is compiled once.
#pragma once

#include "../../../common/search_steps.h"
#include "../../block/tile_order.h"
#include "split.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class Key, class Values, class Less>
struct bucket_sort_kernel {
  using range = keyed<Key*, Values>;
  using value_t = view_value_t<Values>;
  static constexpr int max_threads = tuning::bucket_sort.threads;
  static constexpr int resident_blocks = tuning::bucket_sort.resident_blocks;
  using order_t = tile_order<Key>;
  using shared = no_shared;
  /// The values take the keys' room once those are written.
  static constexpr int item_bytes = larger(bytes_of<Key>, carried_bytes<Values>);

  split_level level;
  range original;
  range spare;
  int first_segment;
  /// Splits so far, each of which moved the rows to the other buffer.
  int splits;
  /// The rows of a tile, or of a sample.
  int capacity;
  int tile_buckets;
  Less less;

  static constexpr int bytes(int capacity, int tile_buckets) {
    return order_t::bytes(capacity, tile_buckets) + capacity * item_bytes +
           tile_memory::slack_bytes;
  }

  IMPEL_DEVICE IMPEL_INLINE int segment() const { return first_segment + block_index(); }

  IMPEL_DEVICE void operator()(shared& /*unused*/, tile_memory memory) const {
    const row_span rows = level.segment(segment());
    const range from = gpu::buffer_after(original, spare, splits);
    const bool is_sample = level.ways > 0;
    index_t* cuts = tile_memory(memory).take<index_t>(0);
    order_t order(memory, capacity, tile_buckets);
    Key* room = memory.take<Key>(0);
    // A bucket seldom exceeds a tile. If it does, its tiles are merged, and end in the original.
    const int merges =
        is_sample || rows.size() <= capacity ? 0 : significant_bits((rows.size() - 1) / capacity);
    const range to = gpu::buffer_after(original, spare, merges);

    IMPEL_UNROLL_BY(1)
    for (index_t start = rows.start; start < rows.end; start += capacity) {
      const auto size = static_cast<int>(lesser<index_t>(capacity, rows.end - start));
      Key* keys = room;
      if (is_sample) {
        segment_sample(rows, segment(), capacity).stage(from.keys, room);
      } else {
        keys = gpu::start_aligned_staging(from.keys + start, size, room);
        if constexpr (tuning::prefetch_kib > 0) gpu::prefetch_items(from.values, start, size);
      }
      finish_staging();
      order.sort(keys, size, less);
      if (is_sample) return write_splitters(rows, keys, order);

      gpu::move_items(size, keys, order, to.keys + start, same_position{});
      if constexpr (is_view<Values>) {
        sync_block();
        const value_t* values =
            gpu::start_staging(from.values + start, size, reinterpret_cast<value_t*>(room));
        finish_staging();
        gpu::move_items(size, values, order, to.values + start, same_position{});
      }
      if (merges > 0) sync_block();
    }
    IMPEL_UNROLL_BY(1)
    for (int made = 0; made < merges; ++made) {
      const index_t run = index_t{capacity} << made;
      IMPEL_UNROLL_BY(1)
      for (index_t start = rows.start; start < rows.end; start += 2 * run) {
        merge(gpu::buffer_after(original, spare, merges - made),
              gpu::buffer_after(original, spare, merges - made - 1), start,
              lesser(rows.end, start + run), lesser(rows.end, start + 2 * run), cuts);
      }
    }
  }

  IMPEL_DEVICE IMPEL_INLINE void write_splitters(row_span rows, const Key* sample,
                                                 const order_t& order) const {
    const auto key_at = [&](int rank) {
      return reinterpret_cast<const aligned_item<Key>*>(sample)[order(rank)];
    };
    const segment_sample taken(rows, segment(), capacity);
    bool has_ties = false;
    IMPEL_UNROLL_BY(1)
    for (int i = thread_index(); i < level.ways - 1; i += block_size()) {
      const int rank = taken.rank_of(i, level.ways);
      level.splitters_of(segment())[i] = taken.position(order(rank));
      has_ties |= gpu::do_tie(key_at(larger(0, rank - 3)), key_at(rank), less);
    }
    level.start_split(segment(), sync_block_any(has_ties));
  }

  /// Merges two neighbouring runs where they lie. If a comparator that is no order makes the
  /// threads' cuts cross, they cut by position instead.
  IMPEL_DEVICE IMPEL_INLINE void merge(range from, range to, index_t start, index_t middle,
                                       index_t end, index_t* cuts) const {
    const index_t each = divide_up(end - start, block_size());
    const index_t first = lesser(end - start, thread_index() * each);
    const index_t last = lesser(end - start, first + each);
    const index_t a_size = middle - start;
    index_t a = detail::merge_path(from.keys + start, a_size, from.keys + middle, end - middle,
                                   first, less);
    cuts[thread_index()] = a;
    sync_block();
    index_t a_end = thread_index() + 1 < block_size() ? cuts[thread_index() + 1] : a_size;
    if (sync_block_any(a_end < a || a_end - a > last - first)) {
      a = lesser(first, a_size);
      a_end = lesser(last, a_size);
    }
    IMPEL_UNROLL_BY(1)
    for (index_t k = first; k < last; ++k) {
      const index_t b = k - a;
      const bool takes_b =
          a == a_end ||
          (b < last - a_end && detail::holds(less, from.keys[middle + b], from.keys[start + a]));
      gpu::copy_row(from, takes_b ? middle + b : start + a, to, start + k);
      a += takes_b ? 0 : 1;
    }
    sync_block();
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
