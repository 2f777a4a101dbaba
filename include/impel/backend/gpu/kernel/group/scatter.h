// scatter_reduce: atomic operations behind a cache of the common positions, or else a grouping.
#pragma once

#include "../../../../core/functional.h"
#include "../permuted/sample.h"
#include "reduce.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// A plain operator on a number in global memory.
template <class T, class Op>
IMPEL_DEVICE IMPEL_INLINE void fold_in_memory(T* place, T value, [[maybe_unused]] const Op& op) {
  constexpr operator_kind kind = operator_kind_of<Op, T>;
  if constexpr (std::is_integral_v<T> && (atomics_reach_host || kind == operator_kind::plus)) {
    gpu::fold_integer_atomically<kind>(place, value);
  } else {
    if constexpr (kind == operator_kind::plus) {
      // NVIDIA's atomic sum of floats flushes subnormals, which only so small a term can show.
      const bool is_tiny = sizeof(T) == 4 && value < T(0x1p-100) && value > T(-0x1p-100);
      if (!is_tiny) return void(atomicAdd(place, value));
    }
    auto* const bits = reinterpret_cast<atomic_word_t<T>*>(place);
    IMPEL_UNROLL_BY(1)
    for (auto seen = gpu::load_relaxed(bits), before = ~seen; seen != before;) {
      before = seen;
      const auto after = gpu::fold_into_word(before, value, op);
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
  static constexpr int copies = cell_copies;
  /// The position with these bits is never cached.
  static constexpr owner_t vacant = ~owner_t{0};

  /// Places that would not fit the L2 cache together take turns, and the rows are read for each.
  struct slice {
    unsigned number;
    unsigned count;

    IMPEL_DEVICE IMPEL_INLINE bool has(owner_t position) const {
      return std::uint64_t{static_cast<unsigned>(position >> 8) * 0x9e3779b1U} * count >> 32 ==
             number;
    }
  };

  Source source;
  Format format;
  int plain_bits;
  value_t* out;
  /// What a sample has shown of the map, or null.
  const region_plan* plan;
  int slice_bytes;
  /// Unless this is null, the kernel leaves a map of too many slices alone, and says so here.
  bool* declines;

  static int bytes_for(int bits) {
    return 2 * tile_memory::slack_bytes + (hot_slots + (1 << bits)) * bytes_of<owner_t> +
           (hot_slots * copies + (1 << bits)) * bytes_of<cell>;
  }

  IMPEL_DEVICE void operator()(shared& /*none*/, tile_memory memory) const {
    const int slot_count = hot_slots + (1 << plain_bits);
    owner_t* const owners = memory.take<owner_t>(slot_count);
    cell* const cells = memory.take<cell>(0);
    const index_t n = source.count.get();
    const index_t slices =
        plan && plan->regions != 0 ? divide_up(plan->extent * bytes_of<value_t>, slice_bytes) : 1;
    const bool is_too_wide = slices > tuning::most_scatter_slices;
    if (declines != nullptr && block_index() == 0 && thread_index() == 0) *declines = is_too_wide;
    if (declines != nullptr && is_too_wide) return;
    slice now{0, is_too_wide ? 1 : static_cast<unsigned>(slices)};
    IMPEL_UNROLL_BY(1)
    for (index_t start = source.first_start(); start < n;) {
      IMPEL_UNROLL_BY(1)
      for (int i = thread_index(); i < slot_count + hot_slots * (copies - 1); i += max_threads) {
        if (i < slot_count) owners[i] = vacant;
        cells[i].clear();
      }
      sync_block();
      IMPEL_UNROLL_BY(1)
      for (int tile = 0; tile < tuning::scatter_cache_tiles && start < n; ++tile) {
        fold_tile(owners, cells, now, start, n);
        start += source.stride();
      }
      sync_block();
      IMPEL_UNROLL_BY(1)
      for (int slot = thread_index(); slot < slot_count; slot += max_threads) {
        if (owners[slot] != vacant) deliver(owners[slot], total_of(cells, slot));
      }
      sync_block();
      if (start >= n && ++now.number < now.count) start = source.first_start();
    }
  }

  IMPEL_DEVICE IMPEL_INLINE void fold_tile(owner_t* owners, cell* cells, slice now, index_t start,
                                           index_t n) const {
    row rows[per_thread];
    unsigned present = source.template load<max_threads, per_thread>(format, start, n, rows);
    // The hardware itself joins short runs.
    present = gpu::fold_runs<per_thread>(format, rows, present, 7);
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      const auto mine = static_cast<owner_t>(Format::key_in(rows[k]).value);
      if ((present >> k & 1U) == 0 || (now.count > 1 && !now.has(mine))) continue;
      const bool is_repeated =
          mine == static_cast<owner_t>(Format::key_in(rows[(k + 1) % per_thread]).value);
      const int hot = slot_of(mine, hot_bits);
      const int plain = hot_slots + slot_of(mine, plain_bits);
      const auto value = Format::value_in(rows[k]);
      const bool is_hot = mine != vacant && owns(owners + hot, mine, is_repeated);
      if (is_hot || (mine != vacant && owns(owners + plain, mine, true))) {
        const int copy = (thread_index() + wave_index()) % copies;
        cells[is_hot ? hot * copies + copy : plain + hot_slots * (copies - 1)].try_to_fold(
            value, format.op);
      } else {
        deliver(mine, value.value);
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
    if (slot < hot_slots)
      return gpu::fold_of_cells<value_t>(cells + slot * copies, slot, format.op).value;
    bare_optional<value_t> total;
    cells[slot + hot_slots * (copies - 1)].read(total);
    return total.value;
  }

  IMPEL_DEVICE IMPEL_INLINE void deliver(owner_t position, value_t value) const {
    gpu::fold_in_memory(out + static_cast<typename Format::key_t>(position), value, format.op);
  }
};

/// A map of places for T, as map_sample_kernel takes it.
template <class Map, class T>
struct sampled_map {
  static constexpr bool gathers = false;
  static constexpr int element_bytes = bytes_of<T>;
  Map map;

  IMPEL_DEVICE IMPEL_INLINE static bool is_set(index_t /*i*/) { return true; }
  IMPEL_DEVICE IMPEL_INLINE index_t position(index_t i) const {
    return static_cast<index_t>(map[i]);
  }

  /// No rows are taken while the sample is.
  template <int Threads, int Items>
  IMPEL_DEVICE IMPEL_INLINE static void run(index_t /*start*/, index_t /*n*/) {}
};

/// Returns false, having written nothing, if it `may_decline` and a sort would be quicker. Only a
/// call that is to wait anyway learns that.
template <class Format, class In>
bool scatter_atomically(context& call, const Format& format, In in, length count,
                        typename Format::value_t* out, bool may_decline) {
  using kernel = scatter_atomically_kernel<row_source<In, no_view>, Format>;
  constexpr int tile_rows = kernel::max_threads * kernel::per_thread;
  const index_t blocks = lesser(index_t{kernel::resident_blocks} * call.multiprocessors(),
                                divide_up(count.bound, tile_rows));
  const int room = lesser(tuning::scatter_reduce.shared_kib * 1024, call.shared_bytes());
  // Slots pay only while filling and emptying them is small beside the rest.
  int bits = 8;
  while (index_t{16} << bits <= count.bound / blocks && kernel::bytes_for(bits + 1) <= room) ++bits;
  using sampler = map_sample_kernel<sampled_map<decltype(in.keys), typename Format::value_t>>;
  const bool samples =
      count.bound >= tuning::least_sliced_per_multiprocessor * call.multiprocessors() &&
      call.has_spare_scratch();
  const zeroed_scratch zeros(
      call,
      samples ? sizeof(region_plan) + tile_states<map_facts>::bytes_for(sampler::windows) : 0);
  auto* const plan = zeros.as<region_plan>();
  kernel work{{in, {}, count, tile_rows}, format, bits, out, plan, 0, nullptr};
  const grid shape{blocks, kernel::max_threads, kernel::bytes_for(bits)};
  if (samples) {
    work.slice_bytes = call.cache_bytes() / 100 * tuning::scatter_slice_percent;
    gpu::launch(call, {sampler::windows + 1, sampler::max_threads},
                sampler{{in.keys},
                        0,
                        count,
                        count.bound,
                        call.cache_bytes(),
                        plan,
                        nullptr,
                        {reinterpret_cast<std::uint64_t*>(plan + 1), false}});
    if (may_decline && call.waits()) {
      context::result_slot<bool> has_declined(call);
      work.declines = has_declined.place();
      gpu::launch(call, shape, work);
      return !has_declined.take();
    }
  }
  gpu::launch(call, shape, work);
  return true;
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
  if constexpr (std::is_same_v<Out, value*> && number_cell<value, Op>::exists) {
    if (gpu::scatter_atomically(call, format, rows, count, out, true)) return;
    try {
      detail::scatter_by_sorting(call, in, map, count, out, op);
    } catch (const std::bad_alloc&) {
      // The sort only saves time, and has written nothing.
      gpu::scatter_atomically(call, format, rows, count, out, false);
    }
  } else {
    gpu::group_by_hashing(call, format, rows, no_view{}, count, fold_group<Out, Op>{out, op},
                          drop_result{});
  }
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
