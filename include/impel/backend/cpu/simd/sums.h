// Prefix sums of integers, a register at a time. They wrap, so their grouping cannot be seen.
#pragma once

#include "../memory/streaming.h"
#include "lanes.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::simd {

/// Whether `Operator` adds the items of `In` as integers of type `T`.
template <class In, class T, class Operator>
inline constexpr bool adds_integers = is_enabled && sizeof(T) <= 8 && std::is_integral_v<T> &&
                                      !std::is_same_v<T, bool> && points_to<In, T> &&
                                      operator_kind_of<Operator, T> == operator_kind::plus;

/// The same in runs, whose marks are too wide to stand beside the narrowest integers.
template <class In, class T, class Operator>
inline constexpr bool adds_runs_of_integers = adds_integers<In, T, Operator>&& fits_lane<T>;

template <class T>
T total_of(const T* in, index_t n) {
  return simd::with_registers([=](auto bytes) IMPEL_FLATTENED {
    T total = 0;
    index_t i = 0;
    if constexpr (bytes != 0) {
      using L = lanes_for<T, bytes>;
      typename L::vector sums = 0;
      for (; i + 2 * L::count <= n; i += 2 * L::count) {
        serial::fetch_ahead(in, i, 1, n);
        sums = sums + L::load(in + i) + L::load(in + i + L::count);
      }
      for (int k = 0; k < L::count; ++k) total = simd::wrapping_sum(total, static_cast<T>(sums[k]));
    }
    for (; i < n; ++i) total = simd::wrapping_sum(total, in[i]);
    return total;
  });
}

/// Gives each lane the sum back to the nearest head, and marks the lanes that have one.
template <class L, int Distance = 1, class Vector>
IMPEL_FLATTENED inline void add_lanes(Vector& sums, Vector& heads) {
  sums = sums + (L::template shifted<Distance>(sums) & ~heads);
  heads = heads | L::template shifted<Distance>(heads);
  if constexpr (2 * Distance < L::count) simd::add_lanes<L, 2 * Distance>(sums, heads);
}

/// Writes `seed` plus the running sum, which starts from `start`, and returns where that ends. If
/// `heads` is not nullptr, the running sum starts again at each of its marks. `out` may be `in`.
/// If it `streams`, `out` starts a cache line.
template <bool Exclusive, class T, class Heads>
T add_up(const T* in, [[maybe_unused]] Heads heads, index_t n, T* out, T start, T seed,
         [[maybe_unused]] bool streams = false) {
  return simd::with_registers([=](auto bytes) IMPEL_FLATTENED {
    constexpr bool has_heads = std::is_pointer_v<Heads>;
    T sum = start;
    index_t i = 0;
    if constexpr (bytes != 0) {
      using L = lanes_for<T, bytes>;
      using word = std::make_signed_t<unsigned_of_size<sizeof(T)>>;
      IMPEL_NOTE_PATH("vector sums");
      typename L::vector carry = static_cast<word>(sum);
      for (; i + L::count <= n; i += L::count) {
        const auto items = L::load(in + i);
        auto sums = items;
        typename L::vector cut_off = 0;
        if constexpr (has_heads) cut_off = L::load_widened(heads + i);
        simd::add_lanes<L>(sums, cut_off);
        const auto results = sums + (carry & ~cut_off) + static_cast<word>(seed);
        const auto written = Exclusive ? results - items : results;
        if (streams) {
          IMPEL_NOTE_PATH("streamed sums");
          L::stream(out + i, written);
        } else {
          L::store(out + i, written);
        }
        // Taking the last of `results` would make each round wait for a shuffle.
        carry = L::last(sums) + (carry & ~L::last(cut_off));
      }
      sum = static_cast<T>(carry[0]);
    }
    for (; i < n; ++i) {
      if constexpr (has_heads) sum = heads[i] != 0 ? T{0} : sum;
      const T before = std::exchange(sum, simd::wrapping_sum(sum, in[i]));
      out[i] = simd::wrapping_sum(seed, Exclusive ? before : sum);
    }
    return sum;
  });
}

}  // namespace detail::simd
IMPEL_NAMESPACE_END
