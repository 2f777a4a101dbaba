// Grouping's second pass. A block gathers some bins' pieces from every spilled tile, folds them in
// its table, and delivers the groups.
#pragma once

#include <cmath>

#include "spill.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Neighbouring spilled rows.
struct row_piece {
  index_t start;
  int size;
};

/// A wave's notes while its lanes share out the rows of their pieces. It is in shared memory.
template <class Row, int MostRows>
struct piece_reader {
  static constexpr int words = MostRows * tuning::group_threads / smallest_wave;

  /// For each piece that has rows, the position of the wave's first row if all lay as its own do.
  index_t origins[tuning::group_threads];
  /// A bit for each row of a batch that starts a piece.
  alignas(vector_bytes) unsigned starts[words];

  /// For a whole wave: calls `visit(rows, wanted, position_of)` until each row of the lanes' pieces
  /// has gone to one lane. `wanted` has a bit for each of a lane's rows, and `position_of(k)` is a
  /// position.
  template <int Rows, class Visit>
  IMPEL_DEVICE IMPEL_INLINE void read(const Row* all, row_piece mine, Visit& visit) {
    constexpr int batch_rows = Rows * wave_size;
    const int before = gpu::sum_up_to_lane(mine.size) - mine.size;
    const int total = gpu::shuffle(before + mine.size, wave_size - 1);
    index_t* const my_origins = origins + wave_index() * wave_size;
    unsigned* const my_starts = starts + wave_index() * (batch_rows / 32);
    const int piece = count_lanes(ballot(mine.size != 0) & lanes_below());
    if (mine.size != 0) my_origins[piece] = mine.start - before;
    IMPEL_UNROLL_BY(1)
    for (int first = 0; first < total; first += batch_rows) {
      if (lane_index() < batch_rows / 32) my_starts[lane_index()] = 0;
      sync_wave();
      if (const auto at = static_cast<unsigned>(before - first); mine.size != 0 && at < batch_rows)
        atomicOr(my_starts + at / 32, 1U << at % 32);
      const int earlier = count_lanes(ballot(mine.size != 0 && before < first));
      sync_wave();
      const auto position_of = [&](int k) {
        int owner =
            earlier - 1 + count_lanes(heads_at(my_starts, k) << (wave_size - 1 - lane_index()));
        for (int j = 0; j < k; ++j) owner += count_lanes(heads_at(my_starts, j));
        return my_origins[owner] + (first + lane_index()) + k * wave_size;
      };
      Row rows[Rows];
      unsigned wanted = 0;
      IMPEL_UNROLL
      for (int k = 0; k < Rows; ++k) {
        const bool has_row = k * wave_size < total - first - lane_index();
        const Row* const place = all + position_of(k);
        rows[k] = has_row ? *place : Row{};
        wanted |= has_row ? 1U << k : 0;
      }
      visit(rows, wanted, position_of);
      sync_wave();
    }
  }

  IMPEL_DEVICE IMPEL_INLINE static lane_mask heads_at(const unsigned* bits, int k) {
    if constexpr (wave_size == 32) {
      return bits[k];
    } else {
      return static_cast<lane_mask>(std::uint64_t{bits[2 * k + 1]} << 32 | bits[2 * k]);
    }
  }
};

/// `deliver(i, key, value)` takes group `i`, and `sink` the number of groups.
template <class Format, class Deliver, class Sink>
struct finish_kernel {
  using row = typename Format::row;
  using table_t = group_table<Format>;
  static constexpr int max_threads = tuning::group_threads;
  static constexpr int batch = lesser(divide_up(2 * Format::per_thread, 3), 8);
  /// Where rows are stored rather than folded, fuller batches gain more than longer ones.
  static constexpr int short_batch = lesser(int{batch}, 4);
  static constexpr int most_parts = 1024;

  struct shared {
    unsigned part_sizes[most_parts];
    piece_reader<row, batch> reader;
    block_fold<int, max_threads> fold;
    index_t first_group;
    int entries;
  };

  /// Some neighbouring bins. One that has too many groups for the table is taken in parts.
  struct share {
    int first_bin;
    int end_bin;
    unsigned parts;
    bool has_many_new_keys;
  };

  Format format;
  table_shape shape;
  spilled_rows<row> spilled;
  /// Each block has `spare_rows` from here on, among the spilled rows, to split a bin in.
  index_t spare_start;
  int spare_rows;
  /// For each row, whether it has been folded. Only a table that overflows uses them.
  bool* is_folded;
  Deliver deliver;
  Sink sink;

  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    table_t table(format, shape, memory, &block.entries);
    const int bins = 1 << spilled.bin_bits;
    const int per_bin = estimate_groups_per_bin(block) + 1;
    const int room = shape.entries - shape.entries / 8;
    const int turns = divide_up(divide_up(bins, block_count()), larger(1, room / per_bin));
    const int width = divide_up(bins, block_count() * turns);
    const auto parts = static_cast<unsigned>(lesser(divide_up(per_bin, room), int{most_parts}));
    if (per_bin <= room / (4 * width))
      table.heat(table_t::hot_entries_in(shape.entries * table_t::cell_bytes / 2));
    const bool has_many_new_keys =
        index_t{per_bin} * bins * 8 > static_cast<index_t>(spilled.counters->rows);
    table.clear_index();
    IMPEL_UNROLL_BY(1)
    for (int bin = block_index() * width; bin < bins; bin += block_count() * width) {
      const share mine{bin, lesser(bin + width, bins), parts, has_many_new_keys};
      if (parts > 1) split(block, mine);
      IMPEL_UNROLL_BY(1)
      for (unsigned part = 0; part < parts; ++part) finish_part(block, table, mine, part);
    }
    if (thread_index() != 0) return;
    __threadfence();
    if (atomicAdd(&spilled.counters->finished_blocks, 1U) + 1 == gridDim.x)
      sink(static_cast<index_t>(atomicAdd(&spilled.counters->groups, 0ULL)));
  }

  /// Linear counting: the share of the sample's bits that stay clear falls by e with each
  /// bitmap's worth of keys.
  IMPEL_DEVICE IMPEL_INLINE int estimate_groups_per_bin(shared& block) const {
    int clear = 0;
    for (int i = thread_index(); i < spill_counters::sample_words; i += max_threads)
      clear += count_lanes(~spilled.counters->sample[i]);
    constexpr float all = 1 << spill_counters::sample_bits_log;
    const float keys = all * logf(all / static_cast<float>(larger(1, block.fold(clear, add{}))));
    const auto scale = static_cast<float>(1U << (spilled.sample_bits - spilled.bin_bits));
    return static_cast<int>(lesser(keys * scale, 1e9F));
  }

  IMPEL_DEVICE IMPEL_INLINE unsigned part_of(const row& one, unsigned parts) const {
    return static_cast<unsigned>(std::uint64_t{format.hash(one) << spilled.bin_bits} * parts >> 32);
  }

  IMPEL_DEVICE IMPEL_INLINE unsigned part_room(const share& mine) const {
    return static_cast<unsigned>(spare_rows) / mine.parts;
  }

  IMPEL_DEVICE IMPEL_INLINE index_t part_start(const share& mine, unsigned part) const {
    return spare_start + index_t{block_index()} * spare_rows + part * part_room(mine);
  }

  /// The waves share out the rows of `copied`, or if its size is negative those of the bins.
  template <int Rows, class Visit>
  IMPEL_DEVICE IMPEL_INLINE void for_each_batch(shared& block, const share& mine, row_piece copied,
                                                Visit visit) const {
    constexpr int waves = max_threads / wave_size;
    const bool is_copied = copied.size >= 0;
    const int count = is_copied ? copied.size : static_cast<int>(spilled.counters->tiles);
    const int per_wave =
        is_copied ? round_up(divide_up(count, waves), wave_size) : divide_up(count, waves);
    int first = lesser(count, wave_index() * per_wave);
    const int end = lesser(count, first + per_wave);
    row_piece next = is_copied
                         ? row_piece{copied.start + first, lane_index() == 0 ? end - first : 0}
                         : piece_of(mine, first + lane_index(), end);
    IMPEL_UNROLL_BY(1)
    while (first < end) {
      const row_piece piece = next;
      first = is_copied ? end : first + wave_size;
      next = piece_of(mine, first + lane_index(), end);
      block.reader.template read<Rows>(spilled.rows, piece, visit);
    }
  }

  IMPEL_DEVICE IMPEL_INLINE row_piece piece_of(const share& mine, int tile, int end_tile) const {
    if (tile >= end_tile) return {0, 0};
    const std::uint16_t* const ends = spilled.piece_ends + (index_t{tile} << spilled.bin_bits);
    const int start = mine.first_bin == 0 ? 0 : ends[mine.first_bin - 1];
    return {spilled.tile_starts[tile] + start, ends[mine.end_bin - 1] - start};
  }

  /// Copies each row to its part of the spare rows, while that has room.
  IMPEL_DEVICE IMPEL_INLINE void split(shared& block, const share& mine) const {
    if (thread_index() < most_parts) block.part_sizes[thread_index()] = 0;
    sync_block();
    const unsigned room = part_room(mine);
    row* const spare = spilled.rows + part_start(mine, 0);
    for_each_batch<short_batch>(
        block, mine, {0, -1}, [&](const row* rows, unsigned wanted, auto& /*position_of*/) {
          IMPEL_UNROLL
          for (int k = 0; k < short_batch; ++k) {
            const unsigned part = part_of(rows[k], mine.parts);
            const unsigned has_row = wanted >> k & 1U;
            const unsigned rank = atomicAdd(block.part_sizes + part, has_row);
            if (has_row != 0 && rank < room) spare[part * room + rank] = rows[k];
          }
        });
    sync_block();
  }

  /// If the table overflows, the part starts again, and each further round delivers a full table.
  IMPEL_DEVICE IMPEL_INLINE void finish_part(shared& block, table_t& table, const share& mine,
                                             unsigned part) const {
    const bool is_copied = mine.parts > 1 && block.part_sizes[part] <= part_room(mine);
    const row_piece copied{part_start(mine, part),
                           is_copied ? static_cast<int>(block.part_sizes[part]) : -1};
    const bool picks_rows = mine.parts > 1 && !is_copied;
    IMPEL_UNROLL_BY(1)
    for (int round = 0;; ++round) {
      table.clear_entries();
      sync_block();
      unsigned any_left = 0;
      if (round == 0 && mine.has_many_new_keys && !picks_rows) {
        for_each_batch<short_batch>(
            block, mine, copied, [&](const row* rows, unsigned wanted, auto& /*position_of*/) {
              any_left |= table.template absorb<short_batch, true>(rows, wanted, admission::open);
            });
      } else {
        for_each_batch<batch>(
            block, mine, copied, [&](const row* rows, unsigned wanted, auto& position_of) {
              if (picks_rows) wanted &= rows_in_part(rows, part, mine.parts);
              any_left |= absorb_in_round(table, round, rows, wanted, position_of);
            });
      }
      const bool overflows = sync_block_any(any_left != 0);
      deliver_groups(block, table, round > 0 || !overflows ? table.size() : 0);
      if (!overflows) return;
    }
  }

  IMPEL_DEVICE IMPEL_INLINE unsigned rows_in_part(const row* rows, unsigned part,
                                                  unsigned parts) const {
    unsigned inside = 0;
    IMPEL_UNROLL
    for (int k = 0; k < batch; ++k) inside |= part_of(rows[k], parts) == part ? 1U << k : 0;
    return inside;
  }

  /// Rounds after the first note which rows they have folded, and pass over those of earlier ones.
  template <class PositionOf>
  IMPEL_DEVICE IMPEL_INLINE unsigned absorb_in_round(table_t& table, int round, const row* rows,
                                                     unsigned wanted,
                                                     PositionOf& position_of) const {
    IMPEL_UNROLL_BY(1)
    for (int k = 0; round > 1 && k < batch; ++k) {
      if ((wanted >> k & 1U) != 0 && is_folded[position_of(k)]) wanted &= ~(1U << k);
    }
    const unsigned left =
        table.template absorb<batch>(rows, wanted, round > 0 ? admission::exact : admission::open);
    IMPEL_UNROLL_BY(1)
    for (int k = 0; round > 0 && k < batch; ++k) {
      if ((wanted >> k & 1U) != 0) is_folded[position_of(k)] = (left >> k & 1U) == 0;
    }
    return left;
  }

  /// Delivers the first `size` entries, and clears the index while their places are claimed.
  IMPEL_DEVICE IMPEL_INLINE void deliver_groups(shared& block, table_t& table, int size) const {
    unsigned long long start = 0;
    if (thread_index() == 0)
      start = atomicAdd(&spilled.counters->groups, static_cast<unsigned long long>(size));
    table.clear_index();
    if (thread_index() == 0) block.first_group = static_cast<index_t>(start);
    sync_block();
    const index_t first = block.first_group;
    IMPEL_UNROLL_BY(1)
    for (int entry = thread_index(); entry < size; entry += max_threads) {
      const row group = table.group(entry);
      auto key = Format::key_in(group);
      auto value = Format::value_in(group);
      deliver(first + entry, key.value, value.value);
    }
    sync_block();
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
