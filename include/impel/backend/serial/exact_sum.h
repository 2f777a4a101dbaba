// Adds floats or doubles with no rounding.
#pragma once

#include "../exact_total.h"
#include "context.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <class T>
struct adding_digits {
  std::int64_t* rows;

  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(int row, std::int64_t digits) const {
    if constexpr (sizeof(T) == 4) {
      rows[row] += digits;
    } else {
      rows[row] += digits & 0xffffffff;
      rows[row + 4] += digits >> 32;
    }
  }

  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(int row) const { ++rows[row]; }
};

IMPEL_ANY_SIDE
template <class T, class In>
IMPEL_HOST_DEVICE exact_total<T> add_exactly(In in, index_t n) {
  using term = exact_term<T>;
  constexpr index_t between_carries = index_t{1} << 20;
  exact_total<T> total{};
  for (index_t i = 0; i < n;) {
    // Neighbours tend to share a row, and each would wait for the other's store.
    exact_total<T> second{};
    const adding_digits<T> even{total.rows};
    const adding_digits<T> odd{second.rows};
    const index_t end = lesser(n, i + between_carries);
    for (; i + 1 < end; i += 2) {
      term::split(static_cast<T>(in[i]), even, even);
      term::split(static_cast<T>(in[i + 1]), odd, odd);
    }
    if (i < end) term::split(static_cast<T>(in[i++]), even, even);
    for (int k = 0; k < term::row_count; ++k) total.rows[k] += second.rows[k];
    total.carry();
  }
  return total;
}

IMPEL_ANY_SIDE
template <class In, class T, class Sink>
IMPEL_HOST_DEVICE void run_exact_sum(context& /*c*/, In in, length n, type_box<T> /*term*/,
                                     Sink sink) {
  sink(serial::add_exactly<T>(in, n.get()));
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
