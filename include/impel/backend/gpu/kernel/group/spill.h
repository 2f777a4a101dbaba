// Grouping's first pass. A block folds the rows whose keys its table holds, and spills the others,
// a tile at a time, in the order of their hashes' bins. At the end it spills the table.
#pragma once

#include "../../block/scan.h"
#include "table.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// It starts as zeros.
struct spill_counters {
  static constexpr int sample_bits_log = 15;
  static constexpr int sample_words = 1 << (sample_bits_log - 5);

  unsigned long long rows;
  unsigned long long groups;
  unsigned tiles;
  unsigned finished_blocks;
  /// Each key with one of the least hashes sets a bit, so no order of the rows misleads it.
  unsigned sample[sample_words];
};

template <class Row>
struct spilled_rows {
  /// A tile starts at a multiple of this many rows, and so at a sector.
  static constexpr int tile_step = 8;

  Row* rows;
  index_t* tile_starts;
  /// For each tile, where each bin's piece of it ends.
  std::uint16_t* piece_ends;
  spill_counters* counters;
  int bin_bits;
  /// The sample is of the keys whose hashes start with so many zeros, at least `bin_bits`.
  int sample_bits;

  IMPEL_DEVICE IMPEL_INLINE unsigned bin_of(unsigned hash) const { return hash >> (32 - bin_bits); }

  IMPEL_DEVICE IMPEL_INLINE void add_to_sample(unsigned hash) const {
    if (hash >> (32 - sample_bits) != 0) return;
    const auto bit =
        static_cast<unsigned>(mix_bits(hash) >> (64 - spill_counters::sample_bits_log));
    atomicOr(counters->sample + bit / 32, 1U << bit % 32);
  }
};

template <class Source, class Format>
struct spill_kernel {
  using row = typename Format::row;
  static constexpr int max_threads = tuning::group_threads;
  static constexpr int per_thread = Format::per_thread;

  struct shared {
    /// The last ones take the rows that a thread lacks, which costs less than a branch.
    unsigned bins[max_threads + smallest_wave];
    unsigned places[max_threads + smallest_wave];
    block_scan<unsigned, max_threads> scan;
    index_t tile_start;
    unsigned tile;
    int tile_size;
    int first_piece;
    int entries;
  };

  /// What a block does with its table.
  enum class state {
    open,       ///< It has room.
    closed,     ///< It is full.
    passed_by,  ///< It takes too few rows to be worth a look.
    crowded,    ///< The rows of this tile's crowded bins are offered again, and get its reserve.
    spent,      ///< It no longer suits the common keys, and starts anew after this tile.
    emptied,    ///< This tile is its groups.
  };

  Source source;
  Format format;
  table_shape shape;
  spilled_rows<row> spilled;
  /// A bin with more of a tile's rows than this has a common key, which the table must take, or the
  /// second pass would leave its rows to one block.
  unsigned crowd;

  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    group_table<Format> table(format, shape, memory, &block.entries);
    row* const tile = memory.take<row>(0);
    const index_t n = source.count.get();
    const int usual_limit = shape.entries - shape.entries / 16;
    block.bins[thread_index()] = 0;
    table.clear();
    table.set_limit(usual_limit);
    sync_block();
    // A lone tile gains nothing by a table, unless it is crowded.
    const state usual = n > source.stride() ? state::open : state::passed_by;
    state now = usual;
    bool is_empty = true;
    row rows[per_thread] = {};
    unsigned left = 0;
    unsigned offered = 0;
    IMPEL_UNROLL_BY(1)
    for (index_t start = source.first_start();;) {
      if (now == state::crowded) {
        now = state::spent;
      } else if (now == state::spent || start >= n) {
        if (is_empty) return;
        left = load_groups(table, rows);
        sync_block();
        if (start < n) table.clear();
        table.set_limit(usual_limit);
        is_empty = true;
        now = state::emptied;
      } else {
        left = source.template load<max_threads, per_thread>(format, start, n, rows);
        start += source.stride();
        source.prefetch_tile(start, n);
        offered = left = gpu::fold_runs<per_thread>(format, rows, left, 5);
      }
      bool is_stale = false;
      if (now != state::emptied && now != state::passed_by) {
        if (is_empty) table.template warm_up<per_thread>(rows, offered);
        is_empty = false;
        const admission mode = now == state::closed ? admission::closed : admission::open;
        left = (left & ~offered) | table.template absorb<per_thread>(rows, offered, mode);
        is_stale = table.is_contended();
      }
      for_each_row(rows, left, [&](int /*k*/, unsigned bin) { atomicAdd(block.bins + bin, 1U); });
      const bool has_work = sync_block_any(left != 0 || is_stale);
      if constexpr (group_table<Format>::fears_contention)
        is_stale = has_work && sync_block_any(is_stale);
      if (!has_work) {
        if (now == state::emptied) now = usual;
      } else if (now == state::emptied || now == state::spent ||
                 !sync_block_any(block.bins[thread_index()] > crowd)) {
        spill(block, tile, rows, left);
        const bool was_idle = block.tile_size > source.tile_rows - source.tile_rows / 8;
        if (now == state::emptied) {
          now = usual;
        } else if (now == state::open) {
          now = state::closed;
        } else if (now == state::closed && was_idle) {
          now = state::passed_by;
        }
      } else {
        offered = 0;
        for_each_row(rows, left, [&](int k, unsigned bin) {
          if (block.bins[bin] > crowd) offered |= left & 1U << k;
        });
        table.set_limit(shape.entries);
        sync_block();
        block.bins[thread_index()] = 0;
        sync_block();
        now = state::crowded;
      }
      if (is_stale && now != state::crowded) now = state::spent;
    }
  }

  IMPEL_DEVICE IMPEL_INLINE static unsigned load_groups(const group_table<Format>& table,
                                                        row* rows) {
    const int size = table.size();
    unsigned loaded = 0;
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      const int entry = k * max_threads + thread_index();
      rows[k] = {};
      if (entry >= size) continue;
      // Only the first stripe can have entries with several cells.
      rows[k] = k == 0 ? table.group(entry) : table.plain_group(entry);
      loaded |= 1U << k;
    }
    return loaded;
  }

  template <class Visit>
  IMPEL_DEVICE IMPEL_INLINE void for_each_row(const row* rows, unsigned wanted, Visit visit) const {
    if (wanted == 0) return;
    const unsigned no_bin = max_threads + threadIdx.x % smallest_wave;
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      const unsigned bin = spilled.bin_of(format.hash(rows[k]));
      visit(k, (wanted >> k & 1U) != 0 ? bin : no_bin);
    }
  }

  /// `block.bins` has the counts of the rows, and is left as zeros.
  IMPEL_DEVICE IMPEL_INLINE void spill(shared& block, row* tile, const row* rows,
                                       unsigned wanted) const {
    const unsigned count = block.bins[thread_index()];
    const unsigned end = block.scan.sum_before(count) + count;
    block.bins[thread_index()] = 0;
    block.places[thread_index()] = end - count;
    const bool has_total = thread_index() == max_threads - 1;
    const int size = round_up(static_cast<int>(end), spilled.tile_step);
    unsigned long long start = 0;
    unsigned number = 0;
    if (has_total) {
      start = atomicAdd(&spilled.counters->rows, static_cast<unsigned long long>(size));
      number = atomicAdd(&spilled.counters->tiles, 1U);
    }
    sync_block();
    for_each_row(rows, wanted, [&](int k, unsigned bin) {
      const unsigned place = atomicAdd(block.places + bin, 1U);
      if ((wanted >> k & 1U) != 0) tile[place] = rows[k];
    });
    if (thread_index() == 0) block.first_piece = static_cast<int>(end);
    if (has_total) {
      spilled.tile_starts[number] = block.tile_start = static_cast<index_t>(start);
      block.tile = number;
      block.tile_size = size;
    }
    sync_block();
    if (thread_index() < 1 << spilled.bin_bits) {
      spilled.piece_ends[(index_t{block.tile} << spilled.bin_bits) + thread_index()] =
          static_cast<std::uint16_t>(end);
    }
    const auto* const from = reinterpret_cast<const vector_word*>(tile);
    auto* const to = reinterpret_cast<vector_word*>(spilled.rows + block.tile_start);
    const int words = block.tile_size * bytes_of<row> / vector_bytes;
    IMPEL_UNROLL_BY(2)
    for (int i = thread_index(); i < words; i += max_threads) to[i] = from[i];
    IMPEL_UNROLL_BY(1)
    for (int i = thread_index(); i < block.first_piece; i += max_threads)
      spilled.add_to_sample(format.hash(tile[i]));
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
