// Prefix sums.
#pragma once

#include "../memory/context.h"
#include "../memory/elements.h"
#include "../simd/sums.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Scans `in[first, last)` on from `sum`, and returns the total.
IMPEL_ANY_SIDE
template <bool Exclusive, class In, class Out, class T, class Operator>
IMPEL_HOST_DEVICE IMPEL_INLINE T scan_from(const In& in, index_t first, index_t last,
                                           const Out& out, T sum, Operator& op) {
  if constexpr (simd::adds_integers<In, T, Operator> && std::is_same_v<Out, T*>) {
    return simd::add_up<Exclusive>(in + first, nullptr, last - first, out + first, sum, T{0});
  }
  IMPEL_HOST_UNROLL
  for (index_t i = first; i < last; ++i) {
    if constexpr (Exclusive) {
      T next = serial::combine<T>(op, sum, in[i]);
      detail::assign(out[i], static_cast<T&&>(sum));
      sum = static_cast<T&&>(next);
    } else {
      sum = serial::combine<T>(op, sum, in[i]);
      detail::assign(out[i], sum);
    }
  }
  return sum;
}

/// A whole scan of `in[first, last)`.
IMPEL_ANY_SIDE
template <class In, class Out, class Seed, class Operator>
IMPEL_HOST_DEVICE IMPEL_INLINE void scan_between(const In& in, index_t first, index_t last,
                                                 const Out& out, [[maybe_unused]] Seed seed,
                                                 Operator& op) {
  using T = typename Seed::type;
  if constexpr (Seed::has_value) {
    serial::scan_from<Seed::exclusive>(in, first, last, out, static_cast<T&&>(seed.value), op);
  } else if (first < last) {
    T sum = static_cast<T>(in[first]);
    detail::assign(out[first], sum);
    serial::scan_from<false>(in, first + 1, last, out, static_cast<T&&>(sum), op);
  }
}

IMPEL_ANY_SIDE
template <class In, class Out, class Seed, class Operator>
IMPEL_HOST_DEVICE void run_scan(context& c, In in, length n, Out out, Seed seed, Operator op) {
  if (c.is_query()) return;
  serial::scan_between(in, 0, n.get(), out, static_cast<Seed&&>(seed), op);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
