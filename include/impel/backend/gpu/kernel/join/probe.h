// Looks up the keys of a join's probe side, several for each lane at once.
#pragma once

#include "../../../common/join.h"
#include "../../block/scan.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// A batch of the probe side in the order of its codes. It is in use if `size` is set and not 0.
template <class Code>
struct sorted_rows {
  Code* codes = nullptr;
  std::uint32_t* positions = nullptr;
  index_t* size = nullptr;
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
  sorted_rows<code> sorted;

  /// What every thread reads first.
  struct extent {
    plan_t plan;
    int rows;
    int tiles;
    bool is_sorted;
  };

  index_t most_tiles() const { return divide_up(size.bound, tile); }

  grid shape(context& call) const {
    const index_t looping = tuning::looping_blocks_per_multiprocessor * call.multiprocessors();
    return {size.actual ? lesser(most_tiles(), looping) : most_tiles(), threads};
  }

  IMPEL_DEVICE IMPEL_INLINE extent measure() const {
    const auto rows = static_cast<int>(size.get());
    return {*table.shape, rows, divide_up(rows, tile),
            Table::by_word && sorted.size && *sorted.size > 0};
  }

  /// Where a row lies in the batch.
  IMPEL_DEVICE IMPEL_INLINE index_t position_of(const extent& known, int row) const {
    return known.is_sorted ? index_t{sorted.positions[row]} : row;
  }

  /// This wave's first row. Lane `l` has the rows `first + k * wave_size + l`.
  IMPEL_DEVICE IMPEL_INLINE static int first_row(int number) {
    return number * tile + wave_index() * wave_size * per_lane;
  }

  /// A row past the end has no_rows.
  IMPEL_DEVICE IMPEL_INLINE void look_up(const extent& known, int first,
                                         join_entry (&found)[per_lane]) const {
    first += lane_index();
    if constexpr (Table::by_word) {
      code codes[per_lane];
      const auto row = [&](int k) { return lesser(first + k * wave_size, known.rows - 1); };
      if (known.is_sorted) {
        IMPEL_UNROLL
        for (int k = 0; k < per_lane; ++k) codes[k] = sorted.codes[row(k)];
      } else {
        IMPEL_UNROLL
        for (int k = 0; k < per_lane; ++k) codes[k] = Table::word_of(keys[row(k)]);
        IMPEL_UNROLL
        for (code& each : codes) each = table.code_of_word(known.plan, each);
      }
      if (known.plan.layout == join_layout::hashed) {
        search_buckets(known.plan, codes, found);
      } else if (known.plan.layout == join_layout::sorted) {
        table.search_sorted(known.plan, codes, found);
      } else {
        IMPEL_UNROLL
        for (int k = 0; k < per_lane; ++k)
          found[k] = codes[k] < known.plan.homes ? table.direct_entries()[codes[k]] : no_rows;
      }
      IMPEL_UNROLL
      for (int k = 0; k < per_lane; ++k)
        found[k] = first + k * wave_size < known.rows ? found[k] : no_rows;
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
                                                join_entry (&found)[per_lane]) const {
    constexpr int at_once = lesser(per_lane, tuning::join_bytes_in_flight / bytes_of<bucket>);
    unsigned pending = (1U << per_lane) - 1;
    IMPEL_UNROLL
    for (join_entry& entry : found) entry = no_rows;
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
          const auto& members = read[k - from].members;
          // The first match stands, since an empty slot after it may have the same code.
          IMPEL_UNROLL
          for (int s = bucket::size - 1; s >= 0; --s)
            found[k] = members[s].code == codes[k] ? members[s].entry : found[k];
          if (members[bucket::size - 1].code >= codes[k]) pending &= ~(1U << k);
        }
      }
    }
  }
};

/// Takes the range of a batch's keys. They are sorted if they meet a table too large to be hashed.
template <class Code>
struct choose_probe_order {
  const join_plan<Code>* plan;
  index_t most_hashed;
  length table_rows;
  length rows;
  index_t* unsorted;

  IMPEL_DEVICE void operator()(word_range<Code> words) const {
    const bool is_searched = table_rows.get() > most_hashed && plan->layout == join_layout::sorted;
    *unsorted = is_searched && words.has_fall ? rows.get() : 0;
  }
};

/// Calls `use(probe, start)` for each batch of `keys[0..n)`.
template <class Table, class Keys, class Use>
void for_each_probe(context& call, const join_limits& limits, const Table& table, Keys keys,
                    length n, Use use) {
  using code = typename Table::code;
  const bool may_sort = Table::by_word && table.rows.bound > limits.most_hashed_rows;
  const index_t room = may_sort ? lesser(n.bound, limits.probe_rows) : 0;
  const scratch<code, context> codes(call, room);
  const scratch<std::uint32_t, context> positions(call, room);
  const scratch<index_t, context> unsorted(call, may_sort ? 1 : 0);
  for (batches<context> batch(call, n, limits.probe_rows); batch.next();) {
    const table_probe<Table, Keys> probe{table,
                                         keys + batch.start(),
                                         batch.size(),
                                         {codes.data(), positions.data(), unsorted.data()}};
    if constexpr (Table::by_word) {
      if (may_sort) {
        detail::measure_words<typename Table::key>(
            call, probe.keys, probe.size,
            choose_probe_order<code>{table.shape, limits.most_hashed_rows, table.rows, probe.size,
                                     unsorted.data()});
        const length rows(probe.size.bound, unsorted.data());
        run_bulk(call, indices{}, rows,
                 encode_row<Table, Keys>{table, probe.keys, codes.data(), positions.data()});
        run_radix_sort(call, codes.data(), positions.data(), rows, false);
      }
    }
    use(probe, batch.start());
  }
}

/// Returns what was there.
IMPEL_DEVICE IMPEL_INLINE index_t add_atomically(index_t* sum, index_t more) {
  return static_cast<index_t>(
      atomicAdd(reinterpret_cast<unsigned long long*>(sum), static_cast<unsigned long long>(more)));
}

/// Calls `visit(probe, known, first, found)` in whole waves, and adds up what their lanes return.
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
    const auto known = probe.measure();
    index_t sum = 0;
    IMPEL_UNROLL_BY(1)
    for (int tile = block_index(); tile < known.tiles; tile += block_count()) {
      const int first = Probe::first_row(tile);
      join_entry found[Probe::per_lane] = {};
      probe.look_up(known, first, found);
      sum += visit(probe, known, first, found);
    }
    if (!total) return;
    sum = fold(sum, add{});
    if (thread_index() == 0) gpu::add_atomically(total, sum);
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
