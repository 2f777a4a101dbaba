// One level of sample_sort: a stable split of each segment by its own splitters.
#pragma once

#include "../../block/scan.h"
#include "../../block/seams.h"
#include "../../block/splitter_tree.h"
#include "buffers.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// A bucket's number within its segment.
using bucket_t = std::uint8_t;
inline constexpr int bucket_values = 256;

struct row_span {
  index_t start;
  index_t end;

  IMPEL_DEVICE IMPEL_INLINE index_t size() const { return end - start; }
};

/// One row from each of a segment's equal stretches.
struct segment_sample {
  index_t start;
  int size;
  /// A stretch's length, with 16 bits of fraction.
  index_t stretch;
  index_t seed;

  IMPEL_DEVICE segment_sample(row_span rows, int segment, int wanted)
      : start(rows.start),
        size(static_cast<int>(lesser<index_t>(wanted, rows.size()))),
        stretch((rows.size() << 16) / size),
        seed(index_t{segment} * wanted) {}

  IMPEL_DEVICE IMPEL_INLINE index_t position(int i) const {
    const index_t first = stretch * i >> 16;
    const index_t width = (stretch * (i + 1) >> 16) - first;
    return start + first + (width * sample_jitter(seed + i) >> 16);
  }

  IMPEL_DEVICE IMPEL_INLINE int rank_of(int splitter, int ways) const {
    return (splitter + 1) * size / ways;
  }

  template <class Key>
  IMPEL_DEVICE IMPEL_INLINE void stage(const Key* keys, Key* room) const {
    gpu::across_block<(sizeof(Key) <= 16 ? 4 : 1)>(
        size, [&](int i) { return keys[position(i)]; },
        [&](int i, const Key& key) { detail::construct(room + i, key); });
  }
};

/// The part of a segment that one block splits.
struct block_chunk {
  int segment;
  int chunk;
  row_span whole;
  row_span rows;
};

/// What a level's kernels tell each other. A block takes one chunk of a segment.
struct split_level {
  /// Chunks add their counts to their group's, so none has many to sum and no scan is needed.
  static constexpr int group_chunks = 32;

  length count;
  /// Where the segments start, and the last one ends; null if the range is one segment.
  const index_t* starts;
  /// Buckets to a segment; zero once the segments are short enough to sort.
  int ways;
  int chunks;
  /// For each segment, a row of `ways` counts for each group, then one for each chunk.
  unsigned long long* counts;
  /// For each segment, `ways` places: where its splitters stood, then whether many keys tie with
  /// one.
  index_t* splitter_positions;
  bucket_t* buckets;

  IMPEL_HOST_DEVICE int groups() const { return divide_up(chunks, group_chunks); }

  IMPEL_DEVICE IMPEL_INLINE row_span segment(int which) const {
    return starts ? row_span{starts[which], starts[which + 1]} : row_span{0, count.get()};
  }

  IMPEL_DEVICE IMPEL_INLINE block_chunk own_chunk() const {
    const int which = block_index() / chunks;
    const int chunk = block_index() % chunks;
    const row_span whole = segment(which);
    const index_t each = divide_up(whole.size(), chunks);
    return {which,
            chunk,
            whole,
            {lesser(whole.end, whole.start + chunk * each),
             lesser(whole.end, whole.start + (chunk + 1) * each)}};
  }

  IMPEL_DEVICE IMPEL_INLINE unsigned long long* counts_of(int segment, int row) const {
    return counts + (index_t{segment} * (groups() + chunks) + row) * ways;
  }

  IMPEL_DEVICE IMPEL_INLINE index_t* splitters_of(int segment) const {
    return splitter_positions + index_t{segment} * ways;
  }

  /// For one whole block, in the kernel that finds the segment's splitters.
  IMPEL_DEVICE IMPEL_INLINE void start_split(int segment, bool splits_ties) const {
    if (thread_index() == 0) splitters_of(segment)[ways - 1] = splits_ties ? 1 : 0;
    IMPEL_UNROLL_BY(1)
    for (int i = thread_index(); i < groups() * ways; i += block_size())
      counts_of(segment, 0)[i] = 0;
  }
};

/// Notes each key's bucket, since a comparator need not give the same answer twice.
template <class Key, class Less>
struct classify_kernel {
  using tree_t = splitter_tree<Key, index_t>;
  static constexpr int max_threads = tuning::classify.threads;
  static constexpr int resident_blocks = sizeof(Key) <= 16 ? tuning::classify.resident_blocks : 1;
  static constexpr int batch = sizeof(Key) <= 16 ? tuning::classify.batch : 1;
  static_assert(max_threads >= bucket_values);

  struct shared {
    unsigned counts[bucket_values];
  };

  split_level level;
  const Key* keys;
  Less less;

  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    const block_chunk own = level.own_chunk();
    if (own.whole.size() == 0) return;
    const index_t* positions = level.splitters_of(own.segment);
    const auto key_at = [&](index_t position) {
      return aligned_item<Key>{*reinterpret_cast<const bare_optional<Key>*>(keys + position)};
    };
    tree_t tree(memory, bucket_values);
    // A comparator that is no order may have left a splitter unset.
    const auto position_at = [&](int i) {
      return larger(own.whole.start, lesser(positions[i], own.whole.end - 1));
    };
    tree.fill(
        level.ways - 1, [&](int i) { return key_at(position_at(i)); }, position_at);
    if (thread_index() < bucket_values) block.counts[thread_index()] = 0;
    sync_block();

    const bool splits_ties = positions[level.ways - 1] != 0;
    IMPEL_UNROLL_BY(1)
    for (index_t first = own.rows.start + thread_index(); first < own.rows.end;
         first += batch * max_threads) {
      const auto position_of = [&](int k) { return first + k * max_threads; };
      aligned_item<Key> held[batch];
      int found[batch];
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k)
        held[k] = key_at(position_of(k) < own.rows.end ? position_of(k) : first);
      tree.find(held, position_of, less, splits_ties, found);
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        if (position_of(k) >= own.rows.end) continue;
        level.buckets[position_of(k)] = static_cast<bucket_t>(found[k]);
        atomicAdd(block.counts + found[k], 1U);
      }
    }
    sync_block();
    if (const int bucket = thread_index(); bucket < level.ways) {
      const unsigned long long count = block.counts[bucket];
      level.counts_of(own.segment, level.groups() + own.chunk)[bucket] = count;
      atomicAdd(level.counts_of(own.segment, own.chunk / level.group_chunks) + bucket, count);
    }
  }
};

/// Moves the rows to their buckets, tile by tile, and notes where the buckets start.
template <class Key, class Values>
struct distribute_kernel {
  using value_t = view_value_t<Values>;
  static constexpr int max_threads = tuning::distribute.threads;
  static constexpr int resident_blocks = tuning::distribute.resident_blocks;
  static constexpr int item_bytes = bytes_of<Key, bucket_t, unsigned> + carried_bytes<Values>;
  static_assert(max_threads >= bucket_values);

  struct shared {
    unsigned counters[max_threads / smallest_wave][bucket_values];
    /// From a row's rank in the tile to its place in the range.
    index_t shifts[bucket_values];
    block_scan<index_t, max_threads> scan;
    block_scan<unsigned, max_threads> tile_scan;
  };

  split_level level;
  keyed<Key*, Values> from;
  keyed<Key*, Values> to;
  index_t* bucket_starts;
  int tile_items;

  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    const block_chunk own = level.own_chunk();
    // Tiles of equal length, so that the last is no stub.
    const index_t tiles = larger<index_t>(1, divide_up(own.rows.size(), tile_items));
    const auto each = static_cast<int>(divide_up(own.rows.size(), tiles));
    const auto size_at = [&](index_t start) {
      return static_cast<int>(lesser<index_t>(each, own.rows.end - start));
    };
    prefetch_tile(own.rows.start, size_at(own.rows.start));
    index_t place = first_place(block, own.segment, own.chunk, own.whole);
    IMPEL_UNROLL_BY(1)
    for (index_t start = own.rows.start; start < own.rows.end; start += each)
      move_tile(block, memory, start, size_at(start), size_at(start + each), place);
  }

  IMPEL_DEVICE IMPEL_INLINE void prefetch_tile(index_t start, int size) const {
    if constexpr (tuning::prefetch_kib > 0) {
      gpu::prefetch_items(from.keys, start, size);
      gpu::prefetch_items(from.values, start, size);
      gpu::prefetch_items(level.buckets, start, size);
    }
  }

  /// Where the chunk's first row of this thread's bucket goes.
  IMPEL_DEVICE IMPEL_INLINE index_t first_place(shared& block, int segment, int chunk,
                                                row_span whole) const {
    const int bucket = thread_index();
    const int group = chunk / level.group_chunks;
    const auto sum = [&](int row, int end) {
      index_t total = 0;
      IMPEL_UNROLL_BY(8)
      for (; row < end; ++row) total += static_cast<index_t>(level.counts_of(segment, row)[bucket]);
      return total;
    };
    index_t before = 0;
    index_t total = 0;
    if (bucket < level.ways && whole.size() > 0) {
      before = sum(0, group);
      total = before + sum(group, level.groups());
      before += sum(level.groups() + group * level.group_chunks, level.groups() + chunk);
    }
    const index_t start = whole.start + block.scan.sum_before(total);
    if (chunk == 0 && bucket < level.ways) {
      const index_t which = index_t{segment} * level.ways + bucket;
      bucket_starts[which + 1] = start + total;
      if (which == 0) bucket_starts[0] = 0;
    }
    return start + before;
  }

  IMPEL_DEVICE IMPEL_INLINE void move_tile(shared& block, tile_memory memory, index_t start,
                                           int size, int next_size, index_t& place) const {
    const bucket_t* buckets =
        gpu::start_staging(level.buckets + start, size, memory.take<bucket_t>(size));
    const Key* keys = gpu::start_staging(from.keys + start, size, memory.take<Key>(size));
    [[maybe_unused]] const value_t* values = nullptr;
    if constexpr (is_view<Values>)
      values = gpu::start_staging(from.values + start, size, memory.take<value_t>(size));
    // By rank: a row's bucket, above its position in the tile.
    unsigned* order = memory.take<unsigned>(size);
    unsigned* counters = block.counters[wave_index()];
    IMPEL_UNROLL
    for (int i = 0; i < bucket_values; i += wave_size) counters[i + lane_index()] = 0;
    finish_staging();
    prefetch_tile(start + size, next_size);

    constexpr int waves = max_threads / wave_size;
    const int stretch = divide_up(size, max_threads) * wave_size;
    const int begin = lesser(size, wave_index() * stretch);
    const int end = lesser(size, begin + stretch);
    IMPEL_UNROLL_BY(4)
    for (int i = begin + lane_index(); i < end; i += wave_size)
      atomicAdd(counters + buckets[i], 1U);
    sync_block();
    const int bucket = thread_index();
    unsigned total = 0;
    if (bucket < level.ways) {
      IMPEL_UNROLL
      for (int wave = 0; wave < waves; ++wave) total += block.counters[wave][bucket];
    }
    unsigned rank = block.tile_scan.sum_before(total);
    if (bucket < level.ways) {
      block.shifts[bucket] = place - rank;
      place += total;
      IMPEL_UNROLL
      for (int wave = 0; wave < waves; ++wave) {
        const unsigned count = block.counters[wave][bucket];
        block.counters[wave][bucket] = rank;
        rank += count;
      }
    }
    sync_block();
    IMPEL_UNROLL_BY(2)
    for (int row = begin; row < end; row += wave_size) {
      if (const int i = row + lane_index(); i < end) {
        const unsigned own = buckets[i];
        order[atomicAdd(counters + own, 1U)] = own << 16 | static_cast<unsigned>(i);
      }
      sync_wave();
    }
    make_stable(order, size);

    const auto source = [&](int k) { return static_cast<origin_t>(order[k]); };
    const auto target = [&](int k) { return block.shifts[order[k] >> 16] + k; };
    gpu::move_items(size, keys, source, to.keys, target);
    if constexpr (is_view<Values>) gpu::move_items(size, values, source, to.values, target);
    sync_block();
  }

  /// Hardware serves the lanes that meet at a counter in order, but no manual promises it. If it
  /// has not, neighbours exchange places until they are.
  IMPEL_DEVICE IMPEL_INLINE static void make_stable(unsigned* order, int size) {
    IMPEL_UNROLL_BY(1)
    for (int parity = 0;; parity ^= 1) {
      sync_block();
      bool falls = false;
      IMPEL_UNROLL_BY(2)
      for (int k = thread_index() + 1; k < size; k += max_threads) falls |= order[k] < order[k - 1];
      if (!sync_block_any(falls)) return;
      IMPEL_UNROLL_BY(1)
      for (int k = 2 * thread_index() + parity; k + 1 < size; k += 2 * max_threads) {
        const unsigned first = order[k];
        order[k] = lesser(first, order[k + 1]);
        order[k + 1] = larger(first, order[k + 1]);
      }
    }
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
