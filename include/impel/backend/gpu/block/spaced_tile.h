// A staged tile with gaps, for kernels that gather from it.
//
// Keys that count upwards, as indices do, bring together items 256 apart in every radix pass, and
// without gaps those would all lie in one bank.
#pragma once

#include "stage.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class T>
struct spaced_tile {
  /// Only items that never straddle a 16-byte word can have gaps between them.
  static constexpr bool has_gaps = alignof(T) == sizeof(T);
  static constexpr int per_word = vector_bytes / bytes_of<T>;
  static constexpr int stretch_bits = 8;

  T* room;
  /// Unused items before the first, which give the tile its source's alignment.
  int lead;

  IMPEL_DEVICE IMPEL_INLINE T& operator[](int i) const {
    if constexpr (has_gaps) {
      return room[lead + i + ((lead + i) >> stretch_bits) * per_word];
    } else {
      return room[i];
    }
  }

  /// The items are there after finish_staging.
  template <int AheadKib>
  IMPEL_DEVICE IMPEL_INLINE static spaced_tile stage(const T* all, tile_span span,
                                                     tile_memory& memory) {
    if constexpr (has_gaps) {
      const T* from = all + span.start;
      const int lead = misalignment(from) / bytes_of<T>;
      const int gaps = (lead + span.size) >> stretch_bits;
      const spaced_tile tile{memory.take<T>(span.size + gaps * per_word), lead};
      const int head = lesser(span.size, (per_word - lead) % per_word);
      const int words = (span.size - head) / per_word;
      copy_words(words, reinterpret_cast<const vector_word*>(from + head), [&](int word) {
        return reinterpret_cast<vector_word*>(detail::address_of(tile[head + word * per_word]));
      });
      const int edge = thread_index() < head ? thread_index() : thread_index() + words * per_word;
      if (edge < span.size) detail::construct(detail::address_of(tile[edge]), from[edge]);
      prefetch_ahead<AheadKib>(all, span);
      return tile;
    } else {
      return {stage_tile<T, AheadKib>(all, span, memory), 0};
    }
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
