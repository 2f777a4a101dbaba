// histogram: each block counts in shared memory, and adds its counts to the grid's.
#pragma once

#include "../block/sweep.h"
#include "elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class In, class BinOf>
struct histogram_job {
  In in;
  length count;
  BinOf bin_of;
  unsigned bins;
  unsigned long long* totals;

  template <class Visit>
  IMPEL_DEVICE IMPEL_INLINE void for_each_sample(Visit visit) const {
    sweep<In>::run(in, 0, count.get(), [&](auto&& sample, index_t /*i*/) { visit(sample); });
  }

  IMPEL_DEVICE IMPEL_INLINE void add_to_total(unsigned bin, unsigned samples) const {
    if (bin < bins) atomicAdd(totals + bin, static_cast<unsigned long long>(samples));
  }
};

/// Has a counter for every bin of a window, and reads the range once for each window. Bytes are
/// counted by value instead, and find their bins at the end.
template <class In, class BinOf>
struct count_in_table_kernel {
  using sample_t = view_value_t<In>;
  static constexpr bool by_value = std::is_integral_v<sample_t> && sizeof(sample_t) == 1;
  static constexpr int max_threads = tuning::reduce_threads;
  static constexpr int resident_blocks = 2;
  using shared = no_shared;

  histogram_job<In, BinOf> job;
  unsigned window;
  /// Counters for each slot: a power of two. With one in each bank, no input makes lanes collide.
  unsigned copies;

  IMPEL_DEVICE void operator()(shared& /*unused*/, tile_memory memory) const {
    const auto size = static_cast<int>((window + 1) * copies);
    unsigned* counters = memory.take<unsigned>(size);
    unsigned* mine = counters + (static_cast<unsigned>(lane_index()) & (copies - 1));
    IMPEL_UNROLL_BY(1)
    for (unsigned first = 0; first < (by_value ? 1 : job.bins); first += window) {
      for (int i = thread_index(); i < size; i += max_threads) counters[i] = 0;
      sync_block();
      job.for_each_sample(
          [&](auto& sample) { atomicAdd(mine + slot_of(sample, first) * copies, 1U); });
      sync_block();
      add_to_totals(counters, first);
      sync_block();
    }
  }

  /// The slot after the window takes all other samples, which costs less than a branch.
  template <class Sample>
  IMPEL_DEVICE IMPEL_INLINE unsigned slot_of(Sample& sample,
                                             [[maybe_unused]] unsigned first) const {
    if constexpr (by_value) {
      return static_cast<unsigned char>(sample);
    } else {
      return detail::lesser(job.bin_of(sample) - first, window);
    }
  }

  IMPEL_DEVICE IMPEL_INLINE void add_to_totals(const unsigned* counters,
                                               [[maybe_unused]] unsigned first) const {
    IMPEL_UNROLL_BY(1)
    for (auto slot = static_cast<unsigned>(thread_index()); slot < window; slot += max_threads) {
      const unsigned sum = sum_of_copies(counters, slot, copies);
      if (sum == 0) continue;
      if constexpr (by_value) {
        job.add_to_total(job.bin_of(static_cast<sample_t>(slot)), sum);
      } else {
        job.add_to_total(first + slot, sum);
      }
    }
  }
};

/// For more bins than shared memory holds. The first bin to reach a slot keeps it, which a common
/// bin nearly always does; the others are rare enough to count in global memory.
template <class In, class BinOf>
struct count_in_cache_kernel {
  static constexpr int max_threads = tuning::reduce_threads;
  static constexpr int resident_blocks = 2;
  static constexpr int slots_log = tuning::histogram_cache_bits;
  static constexpr int slot_count = 1 << slots_log;
  static constexpr unsigned vacant = ~0U;

  struct shared {
    unsigned owners[slot_count];
    unsigned counters[slot_count];
  };

  histogram_job<In, BinOf> job;

  IMPEL_DEVICE void operator()(shared& cache, tile_memory /*unused*/) const {
    for (int slot = thread_index(); slot < slot_count; slot += max_threads) {
      cache.owners[slot] = vacant;
      cache.counters[slot] = 0;
    }
    sync_block();
    // A sorted range brings new bins all the time, but in runs.
    unsigned run_bin = vacant;
    unsigned run_length = 0;
    job.for_each_sample([&](auto& sample) {
      const unsigned bin = job.bin_of(sample);
      if (bin != run_bin) {
        add(cache, run_bin, run_length);
        run_bin = bin;
        run_length = 0;
      }
      ++run_length;
    });
    add(cache, run_bin, run_length);
    sync_block();
    for (int slot = thread_index(); slot < slot_count; slot += max_threads) {
      job.add_to_total(cache.owners[slot], cache.counters[slot]);
    }
  }

  IMPEL_DEVICE IMPEL_INLINE void add(shared& cache, unsigned bin, unsigned samples) const {
    if (bin >= job.bins) return;
    const unsigned slot = bin * 0x9e3779b1U >> (32 - slots_log);
    unsigned owner = gpu::load_relaxed(cache.owners + slot);
    if (owner == vacant) owner = atomicCAS(cache.owners + slot, unsigned{vacant}, bin);
    if (owner == vacant || owner == bin) {
      atomicAdd(cache.counters + slot, samples);
    } else {
      job.add_to_total(bin, samples);
    }
  }
};

/// No block gets so many samples that a 32-bit counter could overflow.
template <class In>
index_t histogram_blocks(context& call, index_t count, int per_multiprocessor) {
  const index_t resident = index_t{per_multiprocessor} * call.multiprocessors();
  return detail::larger(detail::lesser(detail::divide_up(count, sweep<In>::tile), resident),
                        (count >> 31) + 1);
}

template <class In, class BinOf>
void count_samples(context& call, const histogram_job<In, BinOf>& job) {
  using table = count_in_table_kernel<In, BinOf>;
  const index_t count = job.count.bound;
  const index_t room = (call.shared_bytes() - tile_memory::slack_bytes) / bytes_of<unsigned>;
  const index_t slot_count = table::by_value ? 256 : job.bins;
  const index_t windows = divide_up(slot_count, room - 1);
  const index_t window = divide_up(slot_count, windows);
  const auto resident =
      static_cast<int>(detail::lesser<index_t>(table::resident_blocks, room / (window + 1)));
  const index_t blocks = gpu::histogram_blocks<In>(call, count, resident);
  // Counters pay only while clearing and adding them is small beside the counting.
  const index_t worthwhile = count / blocks;
  if constexpr (!table::by_value) {
    using cache = count_in_cache_kernel<In, BinOf>;
    if (windows > tuning::histogram_windows ||
        slot_count > detail::larger<index_t>(worthwhile, 2 * cache::slot_count)) {
      return gpu::launch(
          call,
          {gpu::histogram_blocks<In>(call, count, cache::resident_blocks), cache::max_threads},
          cache{job});
    }
  }
  index_t copies = smallest_wave;
  while (copies > 1 && (window + 1) * copies > lesser(room / resident, worthwhile / 8)) copies /= 2;
  const int bytes = static_cast<int>((window + 1) * copies) * bytes_of<unsigned>;
  gpu::launch(call, {blocks, table::max_threads, bytes + tile_memory::slack_bytes},
              table{job, static_cast<unsigned>(window), static_cast<unsigned>(copies)});
}

template <class In, class BinOf, class Out>
void run_histogram(context& call, In in, length count, BinOf bin_of, unsigned bins, Out out) {
  const zeroed_scratch zeros(call, bins * sizeof(unsigned long long));
  auto* totals = zeros.as<unsigned long long>();
  if (count.bound > 0)
    gpu::count_samples(call, histogram_job<In, BinOf>{in, count, bin_of, bins, totals});
  run_copy(call, totals, bins, out);
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
