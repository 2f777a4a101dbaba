// Sorts one tile of 32-bit words in shared memory.
//
// One counting pass leaves about one word in each bin, and a few exchanges between neighbours
// settle those. Words that crowd the bins take stable passes over digits instead.
#pragma once

#include "digit_rank.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// The bits up to the highest that is set.
template <class Bits>
IMPEL_DEVICE IMPEL_INLINE int width_of(Bits bits) {
  int width = 0;
  if constexpr (sizeof(Bits) > 8) {
    if (bits >> 64 != 0) bits >>= (width = 64);
  }
  return width + significant_bits(static_cast<long long>(bits));
}

/// The counters of a counting pass: one for each bin, or one for each wave and digit.
struct bin_counters {
  static constexpr int bins = 1 << tuning::bin_sort_bits;
  static constexpr int threads = bins / 8;
  /// Puts the counters of neighbouring threads in different banks.
  static constexpr int skew = 16;
  static constexpr int most_lanes = 64;

  /// Zeros between passes; then one counter for each lane that has no word.
  vector_word words[(bins + skew + most_lanes) / 4];
  block_scan<unsigned, threads> sums;
  int size;
  /// The union of the bits of all counts, if some bin is crowded.
  unsigned crowding;

  IMPEL_DEVICE IMPEL_INLINE unsigned& operator[](unsigned i) {
    return reinterpret_cast<unsigned*>(words)[i];
  }

  /// Where the counters of a wave's digits start.
  IMPEL_DEVICE IMPEL_INLINE static unsigned of_wave(int wave) {
    return static_cast<unsigned>(wave * digit_values + wave / 8 * skew);
  }

  /// Counting an absent word too spares a branch for every other.
  IMPEL_DEVICE IMPEL_INLINE static unsigned of_no_word() {
    return static_cast<unsigned>(bins + skew + lane_index());
  }

  /// A barrier must follow.
  IMPEL_DEVICE IMPEL_INLINE void clear() {
    words[thread_index()] = {};
    words[thread_index() + threads] = {};
    if (thread_index() < skew / 4) words[2 * threads + thread_index()] = {};
  }

  /// Turns counts into first places.
  IMPEL_DEVICE IMPEL_INLINE void lay_out(bool has_digits) {
    constexpr int waves = bins / digit_values;
    sync_block();
    unsigned* column = &(*this)[of_wave(8 * thread_index() % waves)] + 8 * thread_index() / waves;
    // Half the lanes take their later word first, so that neighbours use different banks.
    const bool swaps = !has_digits && (thread_index() & 4) != 0;
    vector_word* rows[] = {words + 2 * thread_index() + (swaps ? 1 : 0),
                           words + 2 * thread_index() + (swaps ? 0 : 1)};
    vector_word counts[2];
    if (has_digits) {
      IMPEL_UNROLL
      for (int k = 0; k < 8; ++k) counts[k / 4].parts[k % 4] = column[k * digit_values];
    } else {
      counts[0] = *rows[0];
      counts[1] = *rows[1];
    }
    unsigned seen = 0;
    unsigned totals[2] = {};
    IMPEL_UNROLL
    for (int k = 0; k < 8; ++k) {
      seen |= counts[k / 4].parts[k % 4];
      totals[k / 4] += counts[k / 4].parts[k % 4];
    }
    if (thread_index() == 0) crowding = 0;
    const unsigned before = sums.sum_before(totals[0] + totals[1]);
    if (seen >= tuning::bin_sort_crowd) atomicOr(&crowding, seen);
    unsigned next[] = {before + (swaps ? totals[1] : 0), before + (swaps ? 0 : totals[0])};
    IMPEL_UNROLL
    for (int k = 0; k < 8; ++k) {
      const unsigned count = counts[k / 4].parts[k % 4];
      counts[k / 4].parts[k % 4] = next[k / 4];
      next[k / 4] += count;
    }
    if (has_digits) {
      IMPEL_UNROLL
      for (int k = 0; k < 8; ++k) column[k * digit_values] = counts[k / 4].parts[k % 4];
    } else {
      *rows[0] = counts[0];
      *rows[1] = counts[1];
    }
    if (thread_index() == threads - 1) size = static_cast<int>(before + totals[0] + totals[1]);
    sync_block();
  }
};

/// `PerThread` is odd, to avoid bank conflicts.
template <int PerThread>
struct bin_sorter {
  /// A thread's words, a wave apart from `first_place()` on, or a number for each.
  using hand = unsigned[PerThread];

  bin_counters& counters;
  /// Has room for `PerThread` words after the tile.
  unsigned* words;

  IMPEL_DEVICE IMPEL_INLINE static int first_place() {
    return wave_index() * PerThread * wave_size + lane_index();
  }

  /// Counts each word on the counter that `slot_of` names.
  IMPEL_DEVICE IMPEL_INLINE void count(const hand& slot_of) const {
    IMPEL_UNROLL
    for (const unsigned slot : slot_of) atomicAdd(&counters[slot], 1U);
  }

  /// Once the counters are laid out: puts the first `held` of this thread's words in their places.
  /// Those of a wave's counter keep their order if the hardware serves lanes in theirs, or if
  /// `is_certain`, which is only for digits.
  IMPEL_DEVICE IMPEL_INLINE void place(const hand& mine, int held, hand& slot_of,
                                       bool is_certain) const {
    if (is_certain) {
      // The hand turns, so that the loop need not be unrolled.
      IMPEL_UNROLL_BY(1)
      for (int row = 0; row < PerThread; ++row) {
        const unsigned place = claim_by_votes(slot_of[0]);
        IMPEL_UNROLL
        for (int k = 1; k < PerThread; ++k) slot_of[k - 1] = slot_of[k];
        slot_of[PerThread - 1] = place;
      }
    } else if (const lane_mask hot = hottest(slot_of[0]);
               count_lanes(hot) > tuning::radix_hot_lanes) {
      claim_with_hot_slot(slot_of, gpu::shuffle(slot_of[0], lowest_lane(hot)));
    } else {
      IMPEL_UNROLL
      for (unsigned& slot : slot_of) slot = atomicAdd(&counters[slot], 1U);
    }
    IMPEL_UNROLL
    for (int k = 0; k < PerThread; ++k) {
      if (k < held) words[slot_of[k]] = mine[k];
    }
  }

  /// Tries to finish the sort of words that are near their places. If it returns true, they are
  /// in order, for every thread to see.
  IMPEL_DEVICE IMPEL_INLINE bool settle(int size) const {
    // Threads take their own words and those half a hand further on, in turn.
    IMPEL_UNROLL_BY(1)
    for (int phase = 0; phase < tuning::bin_sort_phases; ++phase) {
      const int first = thread_index() * PerThread + (phase & 1) * (PerThread / 2);
      bool is_disordered = first < size && exchange_neighbours(words + first);
      sync_block();
      if (phase == 0) continue;
      if (first > 0 && first < size) is_disordered |= words[first] < words[first - 1];
      if (thread_index() < PerThread / 2)
        is_disordered |= words[thread_index() + 1] < words[thread_index()];
      if (!sync_block_any(is_disordered)) return true;
    }
    return false;
  }

 private:
  /// The lanes that have the first lane's slot, or the last lane's if they are more.
  IMPEL_DEVICE IMPEL_INLINE static lane_mask hottest(unsigned slot) {
    const lane_mask like_first = ballot(slot == gpu::shuffle(slot, 0));
    const lane_mask like_last = ballot(slot == gpu::shuffle(slot, wave_size - 1));
    return count_lanes(like_first) >= count_lanes(like_last) ? like_first : like_last;
  }

  /// The words that would queue at one counter take their places together.
  IMPEL_DEVICE IMPEL_INLINE void claim_with_hot_slot(hand& slot_of, unsigned hot) const {
    constexpr unsigned is_hot = 1U << 31;
    unsigned total = 0;
    IMPEL_UNROLL
    for (unsigned& slot : slot_of) {
      const lane_mask lanes = ballot(slot == hot);
      const unsigned rank = total + static_cast<unsigned>(count_lanes(lanes & lanes_below()));
      const unsigned place =
          atomicAdd(&counters[slot == hot ? bin_counters::of_no_word() : slot], 1U);
      slot = slot == hot ? rank | is_hot : place;
      total += static_cast<unsigned>(count_lanes(lanes));
    }
    const unsigned first =
        gpu::shuffle(lane_index() == 0 ? atomicAdd(&counters[hot], total) : 0U, 0);
    IMPEL_UNROLL
    for (unsigned& place : slot_of) place += place >= is_hot ? first - is_hot : 0;
  }

  IMPEL_DEVICE IMPEL_INLINE unsigned claim_by_votes(unsigned slot) const {
    lane_mask peers =
        lanes_with_digit(static_cast<int>(slot), ballot(slot != bin_counters::of_no_word()));
    if ((peers >> lane_index() & 1) == 0) peers = lane_mask{1} << lane_index();
    const auto rank = static_cast<unsigned>(count_lanes(peers & lanes_below()));
    unsigned first = 0;
    if (rank == 0) first = atomicAdd(&counters[slot], static_cast<unsigned>(count_lanes(peers)));
    return gpu::shuffle(first, lowest_lane(peers)) + rank;
  }

  /// Odd-even transposition of a thread's words. Returns whether it left any out of order.
  IMPEL_DEVICE IMPEL_INLINE static bool exchange_neighbours(unsigned* own) {
    hand held;
    IMPEL_UNROLL
    for (int k = 0; k < PerThread; ++k) held[k] = own[k];
    IMPEL_UNROLL
    for (int round = 0; round < tuning::bin_sort_rounds; ++round) {
      IMPEL_UNROLL
      for (int k = round % 2; k + 1 < PerThread; k += 2) {
        const unsigned low = lesser(held[k], held[k + 1]);
        held[k + 1] = larger(held[k], held[k + 1]);
        held[k] = low;
      }
    }
    bool is_disordered = false;
    IMPEL_UNROLL
    for (int k = tuning::bin_sort_rounds % 2; k + 1 < PerThread; k += 2)
      is_disordered |= held[k + 1] < held[k];
    IMPEL_UNROLL
    for (int k = 0; k < PerThread; ++k) own[k] = held[k];
    return is_disordered;
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
