// Sorts one tile by the bits of its keys, in shared memory.
//
// One counting pass over the leading bits leaves about one item in each bin, and a few exchanges
// between neighbours settle those. Overfull bins take merges too, in which only they move.
#pragma once

#include "../../common/search_steps.h"
#include "scan.h"
#include "stage.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// `Bits` is unsigned. With `HasOrigins`, each item knows its first place, which breaks ties.
template <class Bits, bool HasOrigins>
struct bin_sorter {
  static constexpr int bins = 1 << tuning::bin_sort_bits;
  static constexpr int threads = bins / 8;
  /// Odd, to avoid bank conflicts.
  static constexpr int per_thread = tuning::bin_sort_items(sizeof(Bits));
  static_assert(tuning::bin_sort_phases % 2 == 0);
  static constexpr int item_bytes = bytes_of<Bits> + (HasOrigins ? bytes_of<std::uint16_t> : 0);

  struct shared {
    /// Eight for each thread, which are zeros between sorts; then one for each lane that has no
    /// item.
    vector_word counters[2 * threads + 16];
    block_scan<unsigned, threads> sums;
    int size;
  };

  struct item {
    Bits bits;
    unsigned origin;

    IMPEL_DEVICE IMPEL_INLINE bool operator<(const item& other) const {
      if constexpr (!HasOrigins) {
        return bits < other.bits;
      } else if constexpr (sizeof(Bits) == 4) {
        return (std::uint64_t{bits} << 32 | origin) <
               (std::uint64_t{other.bits} << 32 | other.origin);
      } else {
        return origin < other.origin ? bits <= other.bits : bits < other.bits;
      }
    }
  };

  /// A thread's items, a wave apart from `first_place()` on.
  using hand = Bits[per_thread];

  /// Where a tile's bits lie: from `lowest`, and less than 2^width above it.
  struct extent {
    Bits lowest;
    int width;

    IMPEL_DEVICE IMPEL_INLINE extent(Bits low, Bits high) : lowest(low), width(0) {
      Bits rest = high - low;
      if constexpr (sizeof(Bits) > 8) {
        if (rest >> 64 != 0) rest >>= (width = 64);
      }
      width += significant_bits(static_cast<long long>(rest));
    }
  };

  shared& block;
  /// Both have room for `per_thread` items after the tile.
  Bits* bits;
  std::uint16_t* origins;

  IMPEL_DEVICE IMPEL_INLINE bin_sorter(shared& room, tile_memory& memory, int capacity)
      : block(room),
        bits(memory.take<Bits>(capacity + per_thread)),
        origins(HasOrigins ? memory.take<std::uint16_t>(capacity + per_thread) : nullptr) {
    clear_counters();
    sync_block();
  }

  IMPEL_DEVICE IMPEL_INLINE static int first_place() {
    return wave_index() * per_thread * wave_size + lane_index();
  }

  IMPEL_DEVICE IMPEL_INLINE item operator[](int i) const {
    return {bits[i], HasOrigins ? origins[i] : 0U};
  }

  /// The first half of a sort, of those items for which `is_present(k)`. Returns their number.
  template <class IsPresent>
  IMPEL_DEVICE IMPEL_INLINE int distribute(const hand& mine, extent range,
                                           IsPresent is_present) const {
    const int shift = detail::larger(0, range.width - tuning::bin_sort_bits);
    // Each item's bin, and then its place.
    int to[per_thread];
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      to[k] = is_present(k) ? static_cast<int>((mine[k] - range.lowest) >> shift) : no_bin();
      atomicAdd(&counter(to[k]), 1U);
    }
    lay_out_bins();
    const int size = block.size;
    // Keys of so few bits repeat. If waves take turns, they mostly arrive in the order of origin.
    const int turns = HasOrigins && shift == 0 ? divide_up(size, per_thread * wave_size) : 1;
    IMPEL_UNROLL_BY(1)
    for (int turn = 0; turn < turns; ++turn) {
      if (turn > 0) sync_block();
      if (turn != lesser(wave_index(), turns - 1)) continue;
      IMPEL_UNROLL
      for (int& target : to) target = static_cast<int>(atomicAdd(&counter(target), 1U));
    }
    if (thread_index() < per_thread) put(size + thread_index(), {~Bits{0}, 0xffff});
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      if (to[k] < size) put(to[k], {mine[k], static_cast<unsigned>(first_place() + k * wave_size)});
    }
    sync_block();
    clear_counters();
    return size;
  }

  /// The second half. The items are then in order, for every thread to see.
  IMPEL_DEVICE IMPEL_INLINE void settle(int size) const {
    const auto steps_down_at = [this](int i) { return (*this)[i] < (*this)[i - 1]; };
    // Threads take their own items and those half a hand further on, in turn. The last phase
    // leaves each thread's own in order.
    IMPEL_UNROLL_BY(1)
    for (int phase = 0; phase <= tuning::bin_sort_phases; ++phase) {
      const int first = thread_index() * per_thread + (phase & 1) * (per_thread / 2);
      bool is_disordered = first < size;
      while (is_disordered) {
        is_disordered = exchange_neighbours(first);
        if (phase < tuning::bin_sort_phases) break;
      }
      sync_block();
      if (phase == 0) continue;
      if (first > 0 && first < size) is_disordered |= steps_down_at(first);
      if (thread_index() < per_thread / 2) is_disordered |= steps_down_at(thread_index() + 1);
      if (!sync_block_any(is_disordered)) return;
    }
    IMPEL_UNROLL_BY(1)
    for (int run = 1; run * per_thread < size; run *= 2)
      merge_runs(run, round_up(size, per_thread));
  }

 private:
  IMPEL_DEVICE IMPEL_INLINE void put(int i, const item& entry) const {
    bits[i] = entry.bits;
    if constexpr (HasOrigins) origins[i] = static_cast<std::uint16_t>(entry.origin);
  }

  /// Counting such an item too spares a branch for every other.
  IMPEL_DEVICE IMPEL_INLINE static int no_bin() { return bins + lane_index(); }

  IMPEL_DEVICE IMPEL_INLINE unsigned& counter(int bin) const {
    return reinterpret_cast<unsigned*>(block.counters)[bin];
  }

  IMPEL_DEVICE IMPEL_INLINE void clear_counters() const {
    block.counters[thread_index()] = {};
    block.counters[thread_index() + threads] = {};
    if (thread_index() < wave_size) counter(no_bin()) = threads * per_thread;
  }

  /// Leaves each bin's first place in its counter.
  IMPEL_DEVICE IMPEL_INLINE void lay_out_bins() const {
    sync_block();
    // Half the lanes take their later word first, so that neighbours use different banks.
    const int swaps = thread_index() >> 2 & 1;
    vector_word& one = block.counters[2 * thread_index() + swaps];
    vector_word& other = block.counters[2 * thread_index() + 1 - swaps];
    const auto sum_up = [](vector_word word) {
      for (int k = 1; k < 4; ++k) word.parts[k] += word.parts[k - 1];
      return word;
    };
    const auto starts = [](const vector_word& sums, unsigned base) {
      return vector_word{{base, base + sums.parts[0], base + sums.parts[1], base + sums.parts[2]}};
    };
    const vector_word in_one = sum_up(one);
    const vector_word in_other = sum_up(other);
    const unsigned total = in_one.parts[3] + in_other.parts[3];
    const unsigned before = block.sums.sum_before(total);
    one = starts(in_one, before + (swaps != 0 ? in_other.parts[3] : 0));
    other = starts(in_other, before + (swaps != 0 ? 0 : in_one.parts[3]));
    if (thread_index() == threads - 1) block.size = static_cast<int>(before + total);
    sync_block();
  }

  /// Odd-even transposition of a thread's items. Returns whether it left any out of order.
  IMPEL_DEVICE IMPEL_INLINE bool exchange_neighbours(int first) const {
    item items[per_thread];
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) items[k] = (*this)[first + k];
    IMPEL_UNROLL
    for (int round = 0; round < tuning::bin_sort_rounds; ++round) {
      IMPEL_UNROLL
      for (int k = round % 2; k + 1 < per_thread; k += 2) {
        const item a = items[k];
        const item b = items[k + 1];
        if constexpr (HasOrigins) {
          const bool swaps = b < a;
          items[k] = {swaps ? b.bits : a.bits, swaps ? b.origin : a.origin};
          items[k + 1] = {swaps ? a.bits : b.bits, swaps ? a.origin : b.origin};
        } else {
          items[k].bits = detail::lesser(a.bits, b.bits);
          items[k + 1].bits = detail::larger(a.bits, b.bits);
        }
      }
    }
    bool is_disordered = false;
    IMPEL_UNROLL
    for (int k = tuning::bin_sort_rounds % 2; k + 1 < per_thread; k += 2) {
      is_disordered |= items[k + 1] < items[k];
    }
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) put(first + k, items[k]);
    return is_disordered;
  }

  /// Merges neighbouring runs, each of `run` threads' items.
  IMPEL_DEVICE IMPEL_INLINE void merge_runs(int run, int size) const {
    const bin_sorter& at = *this;
    const int first = thread_index() * per_thread;
    const int start = (thread_index() & -(2 * run)) * per_thread;
    const int middle = start + run * per_thread;
    const int end = lesser(size, middle + run * per_thread);
    const bool moves =
        middle < end && first < end &&
        (first < middle ? at[middle] < at[first + per_thread - 1] : at[first] < at[middle - 1]);
    item merged[per_thread] = {};
    if (moves) {
      int a = detail::first_where(larger(start, first + middle - end), lesser(first, middle),
                                  [&](int i) { return at[middle + first - 1 - i] < at[i]; });
      int b = middle + first - a;
      IMPEL_UNROLL
      for (item& next : merged) {
        const item from_a = at[a];
        const item from_b = at[b];
        const bool takes_b = b < end && (a == middle || from_b < from_a);
        next = {takes_b ? from_b.bits : from_a.bits, takes_b ? from_b.origin : from_a.origin};
        a += takes_b ? 0 : 1;
        b += takes_b ? 1 : 0;
      }
    }
    if (!sync_block_any(moves)) return;
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      if (moves) put(first + k, merged[k]);
    }
    sync_block();
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
