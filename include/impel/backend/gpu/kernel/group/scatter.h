// scatter_reduce: atomic operations behind a cache of the common positions, or else a grouping.
#pragma once

#include "../../../../core/functional.h"
#include "reduce.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class Out, class T, class Op>
inline constexpr bool is_atomic_scatter = std::is_same_v<Out, T*> &&
                                          (operator_kind_of<Op, T> == operator_kind::plus
                                               ? is_real<T> || is_atomic_integer_fold<T, Op>
                                               : atomics_reach_host &&
                                                     is_atomic_integer_fold<T, Op>);

template <class Op, class T>
IMPEL_DEVICE IMPEL_INLINE void fold_in_memory(T* place, T value) {
  if constexpr (std::is_integral_v<T>) {
    gpu::fold_integer_atomically<operator_kind_of<Op, T>>(place, value);
  } else if (std::is_same_v<T, double> || !(value < T(0x1p-100) && value > T(-0x1p-100))) {
    atomicAdd(place, value);
  } else if constexpr (std::is_same_v<T, float>) {
    // NVIDIA's atomic sum of floats flushes subnormals, which only so small a term can show.
    auto* const bits = reinterpret_cast<unsigned*>(place);
    IMPEL_UNROLL_BY(1)
    for (unsigned seen = gpu::load_relaxed(bits), before = ~seen; seen != before;) {
      before = seen;
      float sum = 0;
      detail::copy_bytes(sum, before);
      sum += value;
      unsigned after = 0;
      detail::copy_bytes(after, sum);
      if (after != before) seen = atomicCAS(bits, before, after);
    }
  }
}

/// A block folds in shared memory the positions that own a slot there. Any position may take a
/// vacant plain slot. A hot slot has a cell for each lane, and is for one that a thread meets twice
/// at once.
template <class Source, class Format>
struct scatter_atomically_kernel {
  using row = typename Format::row;
  using value_t = typename Format::value_t;
  using owner_t = atomic_word_t<typename Format::key_t>;
  using cell = number_cell<value_t, typename Format::op_t>;
  using shared = no_shared;
  static constexpr int max_threads = tuning::scatter_reduce.threads;
  static constexpr int resident_blocks = tuning::scatter_reduce.resident_blocks;
  static constexpr int per_thread =
      sizeof(row) <= 8 ? tuning::scatter_reduce.batch : tuning::scatter_reduce.batch / 2;
  static constexpr int hot_bits = 6;
  static constexpr int hot_slots = 1 << hot_bits;
  static constexpr int copies = smallest_wave;
  /// The position with these bits is never cached.
  static constexpr owner_t vacant = ~owner_t{0};

  Source source;
  Format format;
  int plain_bits;
  value_t* out;

  static int bytes_for(int bits) {
    return 2 * tile_memory::slack_bytes + (hot_slots + (1 << bits)) * bytes_of<owner_t> +
           (hot_slots * copies + (1 << bits)) * bytes_of<cell>;
  }

  IMPEL_DEVICE void operator()(shared& /*none*/, tile_memory memory) const {
    const int slots = hot_slots + (1 << plain_bits);
    owner_t* const owners = memory.take<owner_t>(slots);
    cell* const cells = memory.take<cell>(0);
    const index_t n = source.count.get();
    IMPEL_UNROLL_BY(1)
    for (index_t start = source.first_start(); start < n;) {
      IMPEL_UNROLL_BY(1)
      for (int i = thread_index(); i < slots + hot_slots * (copies - 1); i += max_threads) {
        if (i < slots) owners[i] = vacant;
        cells[i].clear();
      }
      sync_block();
      IMPEL_UNROLL_BY(1)
      for (int tile = 0; tile < tuning::scatter_cache_tiles && start < n; ++tile) {
        fold_tile(owners, cells, start, n);
        start += source.stride();
      }
      sync_block();
      IMPEL_UNROLL_BY(1)
      for (int slot = thread_index(); slot < slots; slot += max_threads) {
        if (owners[slot] != vacant) deliver(owners[slot], total_of(cells, slot));
      }
      sync_block();
    }
  }

  IMPEL_DEVICE IMPEL_INLINE void fold_tile(owner_t* owners, cell* cells, index_t start,
                                           index_t n) const {
    row rows[per_thread];
    unsigned present = source.template load<max_threads, per_thread>(format, start, n, rows);
    // The hardware itself joins short runs.
    present = gpu::fold_runs<per_thread>(format, rows, present, 7);
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      if ((present >> k & 1U) == 0) continue;
      const auto mine = static_cast<owner_t>(Format::key_in(rows[k]).value);
      const bool is_repeated =
          mine == static_cast<owner_t>(Format::key_in(rows[(k + 1) % per_thread]).value);
      const int hot = slot_of(mine, hot_bits);
      const int plain = hot_slots + slot_of(mine, plain_bits);
      int which = -1;
      if (mine == vacant) {
      } else if (owns(owners + hot, mine, is_repeated)) {
        which = hot * copies + (thread_index() + wave_index()) % copies;
      } else if (owns(owners + plain, mine, true)) {
        which = plain + hot_slots * (copies - 1);
      }
      if (which >= 0) {
        cells[which].try_to_fold(Format::value_in(rows[k]), format.op);
      } else {
        deliver(mine, Format::value_in(rows[k]).value);
      }
    }
  }

  /// Positions below 2^`bits` have slots of their own.
  IMPEL_DEVICE IMPEL_INLINE static int slot_of(owner_t position, int bits) {
    const unsigned stir = static_cast<unsigned>(position >> bits) * 0x9e3779b1U >> (32 - bits);
    return static_cast<int>((static_cast<unsigned>(position) ^ stir) & ((1U << bits) - 1));
  }

  IMPEL_DEVICE IMPEL_INLINE static bool owns(owner_t* owner, owner_t mine, bool may_take) {
    const owner_t seen = gpu::load_relaxed(owner);
    if (seen != vacant || !may_take) return seen == mine;
    const owner_t before = atomicCAS(owner, owner_t{vacant}, mine);
    return before == vacant || before == mine;
  }

  IMPEL_DEVICE IMPEL_INLINE value_t total_of(const cell* cells, int slot) const {
    bare_optional<value_t> total;
    cells[slot < hot_slots ? slot * copies + slot % copies : slot + hot_slots * (copies - 1)].read(
        total);
    IMPEL_UNROLL_BY(1)
    for (int copy = 1; slot < hot_slots && copy < copies; ++copy) {
      bare_optional<value_t> part;
      cells[slot * copies + (slot + copy) % copies].read(part);
      total.set(format.op(total.value, part.value));
    }
    return total.value;
  }

  IMPEL_DEVICE IMPEL_INLINE void deliver(owner_t position, value_t value) const {
    gpu::fold_in_memory<typename Format::op_t>(out + static_cast<typename Format::key_t>(position),
                                               value);
  }
};

template <class Format, class In>
void scatter_atomically(context& call, const Format& format, In in, length count,
                        typename Format::value_t* out) {
  using kernel = scatter_atomically_kernel<row_source<In, no_view>, Format>;
  constexpr int tile_rows = kernel::max_threads * kernel::per_thread;
  const index_t blocks = lesser(index_t{kernel::resident_blocks} * call.multiprocessors(),
                                divide_up(count.bound, tile_rows));
  const int room = lesser(tuning::scatter_reduce.shared_kib * 1024, call.shared_bytes());
  // Slots pay only while filling and emptying them is small beside the rest.
  int bits = 8;
  while (index_t{16} << bits <= count.bound / blocks && kernel::bytes_for(bits + 1) <= room) ++bits;
  gpu::launch(call, {blocks, kernel::max_threads, kernel::bytes_for(bits)},
              kernel{{in, {}, count, tile_rows}, format, bits, out});
}

/// Each position is one group, so no other thread touches its place.
template <class Out, class Op>
struct fold_group {
  Out out;
  Op op;

  template <class Position, class T>
  IMPEL_DEVICE IMPEL_INLINE void operator()(index_t /*i*/, Position position, T& value) const {
    T before = out[static_cast<index_t>(position)];
    detail::assign(out[static_cast<index_t>(position)], op(before, value));
  }
};

template <class Context, class In, class Map, class Out, class Op, if_derived<Context, context> = 0,
          class Format = row_format<plain_key_rule<position_in_t<Map>>, view_value_t<Out>, Op>,
          std::enable_if_t<Format::fits_tiles, int> = 0>
void run_scatter_reduce(Context& call, In in, Map map, length count, Out out, Op op) {
  using value = view_value_t<Out>;
  if (count.bound <= 0) return;
  // The order of an integer's terms cannot show.
  if constexpr (!is_atomic_integer_fold<value, Op>) {
    if (call.is_deterministic()) return detail::scatter_by_sorting(call, in, map, count, out, op);
  }
  const Format format{{}, op, fresh_seed()};
  const auto positions = detail::map_view(convert_to<typename Format::key_t>{}, map);
  const keyed<plain_t<decltype(positions)>, In> rows{positions, in};
  if constexpr (is_atomic_scatter<Out, value, Op>) {
    gpu::scatter_atomically(call, format, rows, count, out);
  } else {
    gpu::group_by_hashing(call, format, rows, no_view{}, count, fold_group<Out, Op>{out, op},
                          drop_result{});
  }
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
