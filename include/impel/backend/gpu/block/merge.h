// Merging two sorted stretches within a block.
#pragma once

#include "../../common/search_steps.h"
#include "seams.h"
#include "stage.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// For one whole wave: first_where, with every lane probing.
template <class Predicate>
IMPEL_DEVICE IMPEL_INLINE index_t first_where_by_wave(index_t low, index_t high, Predicate holds) {
  while (low < high) {
    const index_t step = divide_up(high - low, wave_size);
    const index_t probe = low + (lane_index() + 1) * step - 1;
    const lane_mask answers = gpu::ballot(probe >= high || holds(probe));
    if (answers == 0) return high;
    const int lane = lowest_lane(answers);
    high = lesser(high, low + (lane + 1) * step - 1);
    low = lesser(high, low + lane * step);
  }
  return low;
}

/// merge_path by a whole wave, which needs far fewer trips to memory in a row; or by one thread.
/// Threads whose diagonals are multiples of `stride` first probe the same keys, which stay cached.
template <bool ByWave, class A, class B, class Less>
IMPEL_DEVICE IMPEL_INLINE index_t find_merge_path(const A& a, index_t a_size, const B& b,
                                                  index_t b_size, index_t diagonal,
                                                  const Less& less,
                                                  [[maybe_unused]] index_t stride = 1) {
  const past_merge_path<A, B, index_t, Less> is_past{a, b, diagonal, less};
  const index_t low = larger<index_t>(0, diagonal - b_size);
  const index_t high = lesser(diagonal, a_size);
  if constexpr (ByWave) {
    return gpu::first_where_by_wave(low, high, is_past);
  } else {
    const index_t nearby =
        stride * detail::first_where(divide_up(low, stride), divide_up(high, stride),
                                     [&](index_t i) { return is_past(i * stride); });
    return detail::first_where(larger(low, nearby - stride + 1), lesser(high, nearby), is_past);
  }
}

/// Two sorted stretches in shared memory.
template <class Key>
struct staged_pair {
  Key* a;
  int a_size;
  Key* b;
  int b_size;

  /// Calls `put(k, source, key)` for items `begin` to `end` of the stable merge.
  ///
  /// The item after each stretch must be a real one. It gets compared, which spares every step a
  /// branch, and the answer is ignored.
  template <class Less, class Put>
  IMPEL_DEVICE IMPEL_INLINE merge_part merge(int begin, int end, const Less& less, Put put) const {
    if (a_size == 0 || b_size == 0) {
      Key* only = a_size == 0 ? b : a;
      IMPEL_UNROLL_BY(1)
      for (int k = begin; k < end; ++k) put(k, only + k, only[k]);
      return {};
    }
    if (begin >= end) return {};
    const int from_a = detail::merge_path(a, a_size, b, b_size, begin, less);
    // Offsets in bytes: nvcc would keep each pointer in two forms, and step both.
    constexpr int step = bytes_of<Key>;
    unsigned char* const base = dynamic_shared_memory();
    const auto at = [base](int offset) { return reinterpret_cast<Key*>(base + offset); };
    const auto a_start = static_cast<int>(reinterpret_cast<unsigned char*>(a) - base);
    const auto b_start = static_cast<int>(reinterpret_cast<unsigned char*>(b) - base);
    const int a_end = a_start + a_size * step;
    const int b_end = b_start + b_size * step;
    int next_a = a_start + from_a * step;
    int next_b = b_start + (begin - from_a) * step;
    bare_optional<Key> head_a = peek(at(next_a));
    bare_optional<Key> head_b = peek(at(next_b));
    IMPEL_UNROLL_BY(4)
    for (int k = begin; k < end; ++k) {
      const bool b_is_less = detail::holds(less, head_b.value, head_a.value);
      const bool has_b = next_b != b_end;
      const bool lacks_a = next_a == a_end;
      if (has_b && (lacks_a || b_is_less)) {
        put(k, at(next_b), head_b.value);
        head_b = peek(at(next_b += step));
      } else {
        put(k, at(next_a), head_a.value);
        head_a = peek(at(next_a += step));
      }
    }
    const auto stop = static_cast<int>(static_cast<unsigned>(next_a - a_start) / step);
    return {from_a, end < a_size + b_size ? stop : merge_part::no_seam};
  }

  IMPEL_DEVICE IMPEL_INLINE static bare_optional<Key> peek(const Key* item) {
    return *reinterpret_cast<const bare_optional<Key>*>(item);
  }
};

/// `out[place] = (is_a ? a : b)[position]`, where `b` or all three may be no_view.
template <class A, class B, class Out>
IMPEL_DEVICE IMPEL_INLINE void write_either(bool is_a, const A& a, const B& b, index_t position,
                                            const Out& out, index_t place) {
  if constexpr (is_view<Out>) {
    if (is_a) {
      detail::assign(out[place], a[position]);
    } else if constexpr (is_view<B>) {
      detail::assign(out[place], b[position]);
    }
  }
}

/// A tile's share of two keyed ranges, there after finish_staging.
/// An origin is a key's distance in bytes from the first.
template <class Key>
struct merge_tile : staged_pair<Key> {
  split<index_t> start;

  template <class A, class B>
  IMPEL_DEVICE IMPEL_INLINE merge_tile(const A& all_a, const B& all_b, split<index_t> from,
                                       split<int> sizes, tile_memory& memory)
      : staged_pair<Key>{stage(all_a + from.a, sizes.a, memory), sizes.a,
                         stage(all_b + from.b, sizes.b, memory), sizes.b},
        start(from) {}

  IMPEL_DEVICE IMPEL_INLINE origin_t origin_of(const Key* key) const {
    return static_cast<origin_t>(reinterpret_cast<const char*>(key) -
                                 reinterpret_cast<const char*>(this->a));
  }

  IMPEL_DEVICE IMPEL_INLINE Key& operator[](int origin) const {
    return *reinterpret_cast<Key*>(reinterpret_cast<char*>(this->a) + origin);
  }

  struct source {
    bool is_a;
    index_t position;
  };

  IMPEL_DEVICE IMPEL_INLINE source source_of(int origin) const {
    const int b_origin = origin_of(this->b);
    const bool is_a = origin < b_origin;
    const auto bytes = static_cast<unsigned>(is_a ? origin : origin - b_origin);
    return {is_a, (is_a ? start.a : start.b) + bytes / unsigned{sizeof(Key)}};
  }

  /// Writes the key that `origin` names, and its value, which never passes through the tile.
  template <class A, class B, class Out>
  IMPEL_DEVICE IMPEL_INLINE void write(int origin, const A& all_a, const B& all_b, const Out& out,
                                       index_t place) const {
    detail::assign(out.keys[place], (*this)[origin]);
    const source from = source_of(origin);
    gpu::write_either(from.is_a, all_a.values, all_b.values, from.position, out.values, place);
  }

 private:
  template <class View>
  IMPEL_DEVICE IMPEL_INLINE static Key* stage(const View& from, int size, tile_memory& memory) {
    Key* staged = gpu::start_staging(from, size, memory.take<Key>(size + 1));
    if (thread_index() == block_size() - 1 && size > 0) detail::construct(staged + size, from[0]);
    return staged;
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
