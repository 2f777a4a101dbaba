// Puts the least of a tile's distinct unsigned entries in order, in shared memory.
//
// A sample splits them into parts, whatever their distribution, and each part's span is cut into
// even bins. Each entry of a bin that is wanted then counts the lesser ones beside it.
#pragma once

#include "../../common/search_steps.h"
#include "scan.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Lies in shared memory.
template <class Entry>
struct least_entries {
  static constexpr int threads = 512;
  static constexpr int per_thread = 72 / bytes_of<Entry>;
  static constexpr int capacity = threads * per_thread;
  static constexpr int parts = 64;
  static constexpr int bin_bits = 5;
  static constexpr int bins = parts << bin_bits;

  Entry entries[capacity];
  Entry samples[parts];
  /// Each part's greatest entry. The last part is open.
  Entry splitters[parts];
  int starts[bins + 1];
  std::uint16_t bin_at[capacity];
  block_scan<int, threads> sums;

  /// For the whole block. Leaves the `wanted` least of the first `count` entries at the front, and
  /// the others unset. Ends with a barrier.
  IMPEL_DEVICE IMPEL_INLINE void sort(int count, int wanted) {
    choose_splitters(count);
    Entry mine[per_thread];
    // Each entry's bin, below its place in that; and then its place in the tile.
    int places[per_thread];
    each_place(count, [&](int k, int i) {
      mine[k] = entries[i];
      const int bin = bin_of(mine[k]);
      places[k] = atomicAdd(starts + bin, 1) * bins + bin;
    });
    sync_block();
    lay_out_bins();
    each_place(count, [&](int k, int /*i*/) {
      const auto both = static_cast<unsigned>(places[k]);
      const int place = starts[both % bins] + static_cast<int>(both / bins);
      entries[place] = mine[k];
      bin_at[place] = static_cast<std::uint16_t>(both % bins);
    });
    sync_block();
    const int needed = wanted < count ? starts[bin_at[wanted - 1] + 1] : count;
    each_place(needed, [&](int k, int i) {
      mine[k] = entries[i];
      const int first = starts[bin_at[i]];
      places[k] = first + count_lesser(entries + first, starts[bin_at[i] + 1] - first, mine[k]);
    });
    sync_block();
    each_place(needed, [&](int k, int /*i*/) { entries[places[k]] = mine[k]; });
    sync_block();
  }

 private:
  template <class Visit>
  IMPEL_DEVICE IMPEL_INLINE static void each_place(int count, Visit visit) {
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      const int i = k * threads + thread_index();
      if (i >= count) return;
      visit(k, i);
    }
  }

  IMPEL_DEVICE IMPEL_INLINE int bin_of(Entry entry) const {
    int part = 0;
    IMPEL_UNROLL
    for (int half = parts / 2; half > 0; half /= 2)
      part += splitters[part + half - 1] < entry ? half : 0;
    // The first part has no lower end. It counts down, and borrows the span of the next two.
    const Entry edge = splitters[larger(0, part - 1)];
    const Entry span = splitters[part > 0 ? part : 2] - edge;
    const int shift = larger(0, width_of_span(span) - bin_bits);
    constexpr int last = (1 << bin_bits) - 1;
    const auto bin =
        static_cast<int>(lesser<Entry>(last, (part > 0 ? entry - edge : edge - entry) >> shift));
    return part > 0 ? part << bin_bits | bin : last - bin;
  }

  IMPEL_DEVICE IMPEL_INLINE static int width_of_span(Entry span) {
    if constexpr (sizeof(Entry) > 8) {
      if (span >> 64 != 0) return 64 + gpu::significant_bits(static_cast<long long>(span >> 64));
    }
    return gpu::significant_bits(static_cast<long long>(span));
  }

  /// Turns the bins' counts into their first places.
  IMPEL_DEVICE IMPEL_INLINE void lay_out_bins() {
    constexpr int each = bins / threads;
    int* mine = starts + thread_index() * each;
    int counts[each];
    int total = 0;
    IMPEL_UNROLL
    for (int k = 0; k < each; ++k) total += counts[k] = mine[k];
    int start = sums.sum_before(total);
    IMPEL_UNROLL
    for (int k = 0; k < each; start += counts[k++]) mine[k] = start;
    if (thread_index() == threads - 1) starts[bins] = start;
    sync_block();
  }

  IMPEL_DEVICE IMPEL_INLINE static int count_lesser(const Entry* among, int size, Entry entry) {
    int fewer = 0;
    IMPEL_UNROLL_BY(2)
    for (int i = 0; i < size; ++i) fewer += among[i] < entry ? 1 : 0;
    return fewer;
  }

  IMPEL_DEVICE IMPEL_INLINE void choose_splitters(int count) {
    const int taken = lesser(int{parts}, count);
    if (const int i = thread_index(); i < parts) {
      // One from each stretch, at a place that no period in the entries can follow.
      const int from = count < parts ? i : i * count / parts;
      const auto stretch =
          static_cast<unsigned>(count < parts ? 1 : (i + 1) * count / parts - from);
      const unsigned draw = static_cast<unsigned>(i * i) * 0x9e3779b1U >> 16;
      samples[i] = i < taken ? entries[from + static_cast<int>(draw * stretch >> 16)] : ~Entry{0};
      splitters[i] = ~Entry{0};
    }
    for (int i = thread_index(); i < bins; i += threads) starts[i] = 0;
    sync_block();
    constexpr int sharers = threads / parts;
    const int which = thread_index() / sharers;
    const Entry sample = samples[which];
    int rank = 0;
    IMPEL_UNROLL_BY(8)
    for (int i = thread_index() % sharers; i < parts; i += sharers)
      rank += samples[i] < sample ? 1 : 0;
    IMPEL_UNROLL
    for (int distance = 1; distance < sharers; distance *= 2)
      rank += gpu::shuffle(rank, lane_index() ^ distance);
    if (thread_index() % sharers == 0 && which < taken) splitters[rank] = sample;
    sync_block();
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
