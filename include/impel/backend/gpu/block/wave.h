// Values that pass between the lanes of a wave. Every lane must take part.
#pragma once

#include "../../../core/optional_storage.h"
#include "../../common/bytes.h"
#include "../../common/elements.h"
#include "../call/tile_shape.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class T>
inline constexpr int words_in = static_cast<int>((sizeof(T) + 3) / 4);

template <class T>
IMPEL_DEVICE IMPEL_INLINE T shuffle(const T& mine, int source_lane) {
  unsigned words[words_in<T>] = {};
  detail::copy_bytes(words, mine);
  IMPEL_UNROLL
  for (unsigned& word : words) word = shuffle_word(word, source_lane & (wave_size - 1));
  bare_optional<T> theirs;
  detail::copy_bytes(theirs, words);
  return theirs.value;
}

IMPEL_DEVICE IMPEL_INLINE lane_mask lanes_below() { return (lane_mask{1} << lane_index()) - 1; }

/// Inclusive scan over the first `lanes` lanes, of which there are at most `Most`.
template <int Most = 64, class T, class Op>
IMPEL_DEVICE IMPEL_INLINE void scan_wave(bare_optional<T>& mine, int lanes, const Op& op) {
  const int lane = lane_index();
  IMPEL_UNROLL
  for (int distance = 1; distance < lesser(Most, int{wave_size}); distance *= 2) {
    bare_optional<T> earlier = shuffle(mine, lane - distance);
    if (lane >= distance && lane < lanes) mine.set(op(earlier.value, mine.value));
  }
}

struct add {
  template <class T>
  IMPEL_DEVICE T operator()(T a, T b) const {
    return a + b;
  }
};

template <class T>
IMPEL_DEVICE IMPEL_INLINE T sum_up_to_lane(T mine) {
  bare_optional<T> sum;
  sum.set(mine);
  scan_wave(sum, wave_size, add{});
  return sum.value;
}

/// Relaxed accesses to a word that other blocks use at the same time.
template <class Word>
IMPEL_DEVICE IMPEL_INLINE Word load_relaxed(const Word* word) {
  return *static_cast<const volatile Word*>(word);
}

template <class Word>
IMPEL_DEVICE IMPEL_INLINE void store_relaxed(Word* word, Word value) {
  *static_cast<volatile Word*>(word) = value;
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
