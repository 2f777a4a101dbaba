// Looks up the keys of a join's probe side, several for each lane at once.
//
// A lookup that misses the L2 cache costs several times what it takes to read the key again. So a
// table of a few times the cache's size is probed in slices, and the keys are read once for each.
#pragma once

#include "../../../common/join.h"
#include "../../block/scan.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Where a join's work is cut. Tests make these small.
struct join_limits {
  index_t table_rows;
  /// Positions within a batch of the probe side have 32 bits, and its scratch is bounded.
  index_t probe_rows;
  index_t slice_bytes;
  int most_slices;

  static join_limits of(context& call) {
    return {most_table_rows, index_t{1} << 26,
            index_t{call.cache_bytes()} * tuning::join_slice_percent / 100,
            tuning::most_join_slices};
  }
};

/// One batch of the probe side, and the table that it meets.
template <class Table, class Keys>
struct table_probe {
  using plan_t = typename Table::plan;
  using code = typename Table::code;
  using bucket = typename Table::bucket;
  static constexpr int threads = tuning::join_probe.threads;
  static constexpr int resident_blocks = tuning::join_probe.resident_blocks;
  static constexpr int per_lane = tuning::join_probe.batch;
  static constexpr int tile = threads * per_lane;

  Table table;
  Keys keys;
  length size;
  index_t slice_bytes;
  int most_slices;

  /// What every thread reads first. A step is one tile's pass over one slice.
  struct layout {
    plan_t plan;
    int rows;
    int tiles;
    int steps;
    std::uint32_t slice_homes;
  };

  /// A wave's part in a step. Lane `l` has the rows `first + k * wave_size + l`.
  struct wave_rows {
    int slice;
    int first;
  };

  table_probe(const Table& built, const Keys& sought, length n, const join_limits& limits)
      : table(built),
        keys(sought),
        size(n),
        slice_bytes(larger<index_t>(1, limits.slice_bytes)),
        // Other keys may be costly to read and to hash.
        most_slices(Table::by_word ? limits.most_slices : 1) {}

  index_t most_tiles() const { return divide_up(size.bound, tile); }

  /// Blocks stay until the work is done, since only the device knows the number of slices.
  grid shape(context& call) const {
    return {lesser(most_tiles(), index_t{resident_blocks} * call.multiprocessors()), threads};
  }

  IMPEL_DEVICE IMPEL_INLINE layout lay_out() const {
    const plan_t plan = *table.shape;
    const auto rows = static_cast<int>(size.get());
    const index_t bytes =
        index_t{plan.homes} * (plan.is_direct ? bytes_of<join_entry> : bytes_of<bucket>);
    int slices = 1;
    while (slices <= most_slices && slices * slice_bytes < bytes) ++slices;
    // Few rows would meet each part of a slice only once.
    if (slices > most_slices || rows < bytes / 8) slices = 1;
    const int tiles = divide_up(rows, tile);
    return {plan, rows, tiles, tiles * slices, plan.homes / static_cast<unsigned>(slices) + 1};
  }

  IMPEL_DEVICE IMPEL_INLINE static wave_rows rows_at(const layout& known, int step) {
    return {step / known.tiles, step % known.tiles * tile + wave_index() * wave_size * per_lane};
  }

  /// A row past the end, or of another slice, has no_rows.
  IMPEL_DEVICE IMPEL_INLINE void look_up(const layout& known, wave_rows part,
                                         join_entry (&found)[per_lane]) const {
    const int first = part.first + lane_index();
    if constexpr (Table::by_word) {
      code codes[per_lane];
      IMPEL_UNROLL
      for (int k = 0; k < per_lane; ++k)
        codes[k] = Table::word_of(keys[lesser(first + k * wave_size, known.rows - 1)]);
      const std::uint32_t low = static_cast<unsigned>(part.slice) * known.slice_homes;
      const std::uint32_t width =
          lesser(known.slice_homes, known.plan.homes - lesser(low, known.plan.homes));
      unsigned pending = 0;
      IMPEL_UNROLL
      for (int k = 0; k < per_lane; ++k) {
        codes[k] = table.code_of_word(known.plan, codes[k]);
        const code home = known.plan.is_direct ? codes[k] : Table::home_of(known.plan, codes[k]);
        pending |= unsigned{first + k * wave_size < known.rows && home - low < width} << k;
        found[k] = no_rows;
      }
      if (known.plan.is_direct) {
        IMPEL_UNROLL
        for (int k = 0; k < per_lane; ++k) {
          if ((pending >> k & 1) != 0) found[k] = table.direct_entries()[codes[k]];
        }
      } else {
        search_buckets(known.plan, codes, pending, found);
      }
    } else {
      IMPEL_UNROLL_BY(1)
      for (int row = first; row < first + per_lane * wave_size; row += wave_size) {
        join_entry entry = no_rows;
        if (row < known.rows) entry = table.find(known.plan, keys[row]);
        push(found, entry);
      }
    }
  }

  /// Moves the entries one place down, and returns the first. A loop that is not unrolled would
  /// otherwise keep them out of registers.
  IMPEL_DEVICE IMPEL_INLINE static join_entry push(join_entry (&found)[per_lane], join_entry last) {
    const join_entry front = found[0];
    IMPEL_UNROLL
    for (int k = 1; k < per_lane; ++k) found[k - 1] = found[k];
    found[per_lane - 1] = last;
    return front;
  }

  IMPEL_DEVICE IMPEL_INLINE index_t count(const join_entry (&found)[per_lane]) const {
    index_t matches = 0;
    IMPEL_UNROLL
    for (int k = 0; k < per_lane; ++k) matches += table.rows_in(found[k]);
    return matches;
  }

 private:
  /// Each round reads one more bucket for every search that is still `pending`.
  IMPEL_DEVICE IMPEL_INLINE void search_buckets(const plan_t& plan, const code (&codes)[per_lane],
                                                unsigned pending,
                                                join_entry (&found)[per_lane]) const {
    constexpr int at_once = lesser(per_lane, tuning::join_bytes_in_flight / bytes_of<bucket>);
    IMPEL_UNROLL_BY(1)
    for (const bucket* buckets = table.buckets; pending != 0; ++buckets) {
      IMPEL_UNROLL
      for (int from = 0; from < per_lane; from += at_once) {
        bucket read[at_once];
        IMPEL_UNROLL
        for (int k = from; k < from + at_once; ++k) {
          if ((pending >> k & 1) != 0) read[k - from] = buckets[Table::home_of(plan, codes[k])];
        }
        IMPEL_UNROLL
        for (int k = from; k < from + at_once; ++k) {
          if ((pending >> k & 1) == 0) continue;
          const auto& slots = read[k - from].slots;
          // The first match stands, since an empty slot after it may have the same code.
          IMPEL_UNROLL
          for (int s = bucket::size - 1; s >= 0; --s)
            found[k] = slots[s].code == codes[k] ? slots[s].entry : found[k];
          if (slots[bucket::size - 1].code >= codes[k]) pending &= ~(1U << k);
        }
      }
    }
  }
};

/// Returns what was there.
IMPEL_DEVICE IMPEL_INLINE index_t add_atomically(index_t* sum, index_t more) {
  return static_cast<index_t>(
      atomicAdd(reinterpret_cast<unsigned long long*>(sum), static_cast<unsigned long long>(more)));
}

/// Calls `visit(probe, first, found)` in whole waves, and adds up what their lanes return.
template <class Probe, class Visit>
struct probe_kernel {
  static constexpr int max_threads = Probe::threads;
  static constexpr int resident_blocks = Probe::resident_blocks;
  using shared = block_fold<index_t, max_threads>;

  Probe probe;
  Visit visit;
  /// May be null.
  index_t* total;

  IMPEL_DEVICE void operator()(shared& fold, tile_memory /*unused*/) const {
    const auto known = probe.lay_out();
    index_t sum = 0;
    IMPEL_UNROLL_BY(1)
    for (int step = block_index(); step < known.steps; step += block_count()) {
      const auto part = Probe::rows_at(known, step);
      join_entry found[Probe::per_lane] = {};
      probe.look_up(known, part, found);
      sum += visit(probe, part.first, found);
    }
    if (!total) return;
    sum = fold(sum, add{});
    if (thread_index() == 0) gpu::add_atomically(total, sum);
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
