// Merging two sorted stretches within a block.
#pragma once

#include "../../search_steps.h"
#include "stage.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// A position in a tile.
using origin_t = std::uint16_t;

/// For one whole wave: first_where, with every lane probing.
template <class Predicate>
IMPEL_DEVICE IMPEL_INLINE index_t first_where_by_wave(index_t low, index_t high, Predicate holds) {
  while (low < high) {
    const index_t step = divide_up(high - low, wave_size);
    const index_t probe = low + (lane_index() + 1) * step - 1;
    const lane_mask answers = ballot(probe >= high || holds(probe));
    if (answers == 0) return high;
    const int lane = lowest_lane(answers);
    high = lesser(high, low + (lane + 1) * step - 1);
    low = lesser(high, low + lane * step);
  }
  return low;
}

/// merge_path by one thread, or by a whole wave, which needs far fewer trips to memory in a row.
template <bool ByWave, class A, class B, class Less>
IMPEL_DEVICE IMPEL_INLINE index_t find_merge_path(const A& a, index_t a_size, const B& b,
                                                  index_t b_size, index_t diagonal,
                                                  const Less& less) {
  if constexpr (ByWave) {
    return first_where_by_wave(larger<index_t>(0, diagonal - b_size), lesser(diagonal, a_size),
                               past_merge_path<A, B, index_t, Less>{a, b, diagonal, less});
  } else {
    return detail::merge_path(a, a_size, b, b_size, diagonal, less);
  }
}

/// Two sorted stretches in shared memory. The item after each may be read, but is never used.
template <class Key>
struct staged_pair {
  Key* a;
  int a_size;
  Key* b;
  int b_size;

  /// Origins count through `a`, then `b`.
  IMPEL_DEVICE IMPEL_INLINE Key& operator[](int origin) const {
    return (origin < a_size ? a : b - a_size)[origin];
  }

  /// Calls `emit(k, origin, key)` for items `begin` to `end` of the stable merge.
  template <class Less, class Emit>
  IMPEL_DEVICE IMPEL_INLINE void merge(int begin, int end, const Less& less, Emit emit) const {
    if (begin >= end) return;
    int i = detail::merge_path(a, a_size, b, b_size, begin, less);
    int j = begin - i;
    holder<Key> from_a = peek(a + i);
    holder<Key> from_b = peek(b + j);
    IMPEL_UNROLL_BY(4)
    for (int k = begin; k < end; ++k) {
      const bool takes_b = j < b_size && (i >= a_size || less(from_b.value, from_a.value));
      const holder<Key> taken = takes_b ? from_b : from_a;
      emit(k, takes_b ? a_size + j : i, taken.value);
      i += takes_b ? 0 : 1;
      j += takes_b ? 1 : 0;
      const holder<Key> next = peek(takes_b ? b + j : a + i);
      from_a = takes_b ? from_a : next;
      from_b = takes_b ? next : from_b;
    }
  }

  IMPEL_DEVICE IMPEL_INLINE static holder<Key> peek(const Key* item) {
    return *reinterpret_cast<const holder<Key>*>(item);
  }
};

/// `out[place] = is_a ? a[in_a] : b[in_b]`, where `b` or all three may be no_view.
template <class A, class B, class Out>
IMPEL_DEVICE IMPEL_INLINE void write_value(bool is_a, const A& a, index_t in_a, const B& b,
                                           index_t in_b, const Out& out, index_t place) {
  if constexpr (is_view<Out>) {
    if (is_a) {
      out[place] = a[in_a];
    } else if constexpr (is_view<B>) {
      out[place] = b[in_b];
    }
  }
}

/// A tile's share of two keyed ranges.
template <class Key>
struct merge_tile : staged_pair<Key> {
  split<index_t> start;

  template <class A, class B>
  IMPEL_DEVICE IMPEL_INLINE merge_tile(const A& all_a, const B& all_b, split<index_t> from,
                                       split<int> sizes, tile_memory& memory)
      : start(from) {
    this->a_size = sizes.a;
    this->b_size = sizes.b;
    this->a = start_staging(all_a + from.a, sizes.a, memory.take<Key>(sizes.a));
    this->b = start_staging(all_b + from.b, sizes.b, memory.take<Key>(sizes.b + 1));
    finish_staging();
  }

  /// Writes the key that `origin` names, and its value, which never passes through the tile.
  template <class A, class B, class Out>
  IMPEL_DEVICE IMPEL_INLINE void write(int origin, const A& all_a, const B& all_b, const Out& out,
                                       index_t place) const {
    out.keys[place] = (*this)[origin];
    write_value(origin < this->a_size, all_a.values, start.a + origin, all_b.values,
                start.b + (origin - this->a_size), out.values, place);
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
