// The chained scan of a radix pass: one thread for each digit.
#pragma once

#include "digit_rank.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// A word for each tile and digit: a count under a two-bit status.
///
/// Every word ends a pass as complete, and the next pass reads that code as unknown, so the words
/// are cleared once for the whole sort.
template <class Word>
struct digit_states {
  static constexpr int count_bits = 8 * bytes_of<Word> - 2;
  static constexpr Word count_mask = (Word{1} << count_bits) - 1;
  enum status : unsigned { unknown, own_total, with_earlier };

  /// This thread's digit in the first tile.
  Word* words;
  /// The code for unknown: 0 and 2 in turn.
  unsigned base;

  IMPEL_DEVICE IMPEL_INLINE void publish(int tile, status state, index_t count) const {
    store_relaxed(words + index_t{tile} * digit_values,
                  static_cast<Word>(Word{base + state} << count_bits | static_cast<Word>(count)));
  }

  /// How many keys go before this tile's keys of this digit. The tile is not the first.
  IMPEL_DEVICE IMPEL_INLINE index_t sum_before(int tile) const {
    constexpr int batch = tuning::radix_look_back;
    const Word rebase = Word{base} << count_bits;
    Word sum = 0;
    IMPEL_UNROLL_BY(1)
    for (int nearest = tile - 1;;) {
      Word seen[batch];
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        seen[k] = load_relaxed(words + index_t{larger(0, nearest - k)} * digit_values);
      }
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        const Word state = (seen[k] ^ rebase) >> count_bits;
        if (state == unknown) {
          pause();
          break;
        }
        sum += seen[k] & count_mask;
        if (state == with_earlier) return static_cast<index_t>(sum);
        --nearest;
      }
    }
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
