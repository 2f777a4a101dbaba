// A bitonic network over a block's words, which stay in registers.
#pragma once

#include "items.h"
#include "wave.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// The first waves hold `size` words in any order, and the last of them pads its threads with the
/// greatest word. Every step sorts upward, so padding that has reached the end never moves again.
template <class Word>
struct bitonic_sorter {
  static constexpr int per_thread = 8;

  int size;
  /// For the words of whole threads.
  vector_word* room;
  Word own[per_thread];

  IMPEL_DEVICE IMPEL_INLINE bool is_busy() const { return holds_words(wave_index() * wave_size); }
  IMPEL_DEVICE IMPEL_INLINE bool holds_words(int thread) const {
    return thread * per_thread < size;
  }

  /// For the whole block. Leaves the words in order, thread after thread.
  IMPEL_DEVICE IMPEL_INLINE void sort() {
    // A merge starts by meeting the mirror image.
    if (is_busy()) {
      sort_own();
      IMPEL_UNROLL_BY(1)
      for (int run = 1; run < wave_size; run *= 2) {
        meet_lane<true>(2 * run - 1);
        merge_lanes(run / 2);
      }
    }
    IMPEL_UNROLL_BY(1)
    for (int run = wave_size; holds_words(run); run *= 2) {
      meet_wave<true>(2 * run - 1);
      IMPEL_UNROLL_BY(1)
      for (int distance = run / 2; distance >= wave_size; distance /= 2) meet_wave<false>(distance);
      if (is_busy()) merge_lanes(wave_size / 2);
    }
  }

 private:
  IMPEL_DEVICE IMPEL_INLINE void merge_lanes(int distance) {
    IMPEL_UNROLL_BY(1)
    for (; distance > 0; distance >>= 1) meet_lane<false>(distance);
    merge_own<per_thread / 2>();
  }

  IMPEL_DEVICE IMPEL_INLINE void order_pair(int low, int high) {
    const Word first = own[low];
    const Word second = own[high];
    own[low] = second < first ? second : first;
    own[high] = second < first ? first : second;
  }

  /// The last steps of a merge, from `Distance` down.
  template <int Distance>
  IMPEL_DEVICE IMPEL_INLINE void merge_own() {
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      if ((k & Distance) == 0) order_pair(k, k | Distance);
    }
    if constexpr (Distance > 1) merge_own<Distance / 2>();
  }

  /// Batcher's odd-even merges of 1, 2 and 4 words.
  IMPEL_DEVICE IMPEL_INLINE void sort_own() {
    merge_own<1>();
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; k += 4) {
      order_pair(k, k + 2);
      order_pair(k + 1, k + 3);
      order_pair(k + 1, k + 2);
    }
    IMPEL_UNROLL
    for (int k = 0; k < 4; ++k) order_pair(k, k + 4);
    order_pair(2, 4);
    order_pair(3, 5);
    IMPEL_UNROLL
    for (int k = 1; k < 7; k += 2) order_pair(k, k + 1);
  }

  /// Meets the thread whose index differs in the bits of `mask`.
  template <bool Mirrors>
  IMPEL_DEVICE IMPEL_INLINE void meet_lane(int mask) {
    const int partner = thread_index() ^ mask;
    Word theirs[per_thread];
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) theirs[k] = gpu::shuffle(own[k], partner);
    keep<Mirrors>(theirs, partner);
  }

  template <bool Mirrors>
  IMPEL_DEVICE IMPEL_INLINE void meet_wave(int mask) {
    const int partner = thread_index() ^ mask;
    constexpr int parts = per_thread * bytes_of<Word> / vector_bytes;
    const int holders = divide_up(size, per_thread);
    const bool meets = holds_words(larger(thread_index(), partner));
    vector_word passed[parts];
    if (meets) {
      detail::copy_bytes(passed, own);
      IMPEL_UNROLL
      for (int k = 0; k < parts; ++k) room[k * holders + thread_index()] = passed[k];
    }
    sync_block();
    if (meets) {
      IMPEL_UNROLL
      for (int k = 0; k < parts; ++k) passed[k] = room[k * holders + partner];
      Word theirs[per_thread];
      detail::copy_bytes(theirs, passed);
      keep<Mirrors>(theirs, partner);
    }
    sync_block();
  }

  /// Of each word and its counterpart in `theirs`, the earlier thread keeps the lesser.
  template <bool Mirrors>
  IMPEL_DEVICE IMPEL_INLINE void keep(const Word (&theirs)[per_thread], int partner) {
    const bool is_first = thread_index() < partner;
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      const Word other = theirs[Mirrors ? per_thread - 1 - k : k];
      own[k] = (other < own[k]) == is_first ? other : own[k];
    }
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
