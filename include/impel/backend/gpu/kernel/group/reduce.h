// group_reduce: two passes over hash tables in shared memory, or a sort if the bits must repeat.
#pragma once

#include "finish.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Calls `deliver(i, key, value)` for each group. Every size follows from the length, and the
/// device chooses the rest, so nothing waits.
template <class Format, class In, class Keep, class Deliver, class Sink>
void group_by_hashing(context& call, const Format& format, In in, Keep keep, length count,
                      Deliver deliver, Sink sink) {
  using row = typename Format::row;
  using table = group_table<Format>;
  using spill = spill_kernel<row_source<In, Keep>, Format>;
  using finish = finish_kernel<Format, Deliver, Sink>;
  constexpr int threads = tuning::group_threads;
  constexpr int step = spilled_rows<row>::tile_step;
  const index_t n = larger<index_t>(count.bound, 1);
  const index_t processors = call.multiprocessors();

  const int room = call.shared_bytes() - fixed_shared_bytes<spill>;
  const int most_rows = lesser(threads * Format::per_thread, room * tuning::group_tile_percent /
                                                                 100 / bytes_of<row> / step * step);
  const int tile_rows = even_tile_rows(call, n, most_rows);
  const index_t blocks = lesser(processors, divide_up(n, tile_rows));
  const auto block_rows = static_cast<int>(
      lesser<index_t>(most_rows, round_up(larger<index_t>(threads, divide_up(n, processors)), 64)));
  const int tile_bytes = block_rows * bytes_of<row>;
  const table_shape cache =
      table::shape_for(room - tile_bytes, block_rows,
                       table::hot_entries_in(lesser(tuning::group_hot_kib * 1024, room / 12)));
  const int bin_bits =
      bit_width(lesser(threads, larger(2, block_rows / tuning::group_bin_rows))) - 1;
  const int bins = 1 << bin_bits;
  const auto crowd =
      static_cast<unsigned>(8 * larger(tile_rows / bins, int{tuning::group_bin_rows}));

  const table_shape whole = table::shape_for(call.shared_bytes() - fixed_shared_bytes<finish>,
                                             larger<index_t>(n / 16, threads), 0);
  const index_t finishers = lesser<index_t>(processors, bins);
  const index_t bin_rows = divide_up(n, bins);
  const auto spare_rows = static_cast<int>(
      bin_rows < whole.entries / 2 ? 0 : lesser<index_t>(bin_rows + bin_rows / 2, 1 << 30));

  // Each tile of the input may be followed by one of the table.
  const index_t tiles = 2 * (n / most_rows + lesser(processors, divide_up(n, threads))) + blocks;
  const index_t spare_start = n + tiles * step;
  const index_t all_rows = spare_start + finishers * spare_rows;
  const scratch<row, context> rows(call, all_rows);
  const scratch<bool, context> is_folded(call, all_rows);
  const scratch<index_t, context> tile_starts(call, tiles);
  const scratch<std::uint16_t, context> piece_ends(call, tiles * bins);
  const zeroed_scratch counters(call, sizeof(spill_counters));
  // The sample has at most four keys for each bit.
  const int sample_bits =
      larger(bin_bits, bit_width((n - 1) >> (spill_counters::sample_bits_log + 2)));
  const spilled_rows<row> spilled{rows.data(),       tile_starts.data(),
                                  piece_ends.data(), counters.as<spill_counters>(),
                                  bin_bits,          sample_bits};
  gpu::launch(call, {blocks, threads, cache.bytes + tile_bytes},
              spill{{in, keep, count, tile_rows}, format, cache, spilled, crowd});
  gpu::launch(
      call, {finishers, threads, whole.bytes},
      finish{format, whole, spilled, spare_start, spare_rows, is_folded.data(), deliver, sink});
}

template <class Out>
struct write_group {
  Out out;

  template <class Key, class T>
  IMPEL_DEVICE IMPEL_INLINE void operator()(index_t i, Key& key, [[maybe_unused]] T& value) const {
    detail::assign(out.keys[i], key);
    if constexpr (is_view<T>) detail::assign(out.values[i], value);
  }
};

template <class Context, class In, class Keep, class Out, class T, class Rule, class Op, class Sink,
          if_derived<Context, context> = 0,
          std::enable_if_t<row_format<Rule, T, Op>::fits_tiles, int> = 0>
void run_group_reduce(Context& call, In in, Keep keep, length count, Out out, type_box<T> fold_type,
                      Rule rule, Op op, Sink sink) {
  if (call.is_deterministic())
    return detail::group_by_sorting(call, in, keep, count, out, fold_type, rule, op, sink);
  gpu::group_by_hashing(call, row_format<Rule, T, Op>{rule, op, fresh_seed()}, in, keep, count,
                        write_group<Out>{out}, sink);
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
