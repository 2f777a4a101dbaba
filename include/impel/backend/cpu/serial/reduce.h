// Folds a range from the left.
#pragma once

#include "../../common/predicates.h"
#include "../memory/context.h"
#include "../memory/elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Whether every item of a view is 0 or 1, and is only ever added up.
template <class In>
inline constexpr bool is_tally = false;
template <side Side, class Count, class Predicate, class Base>
inline constexpr bool is_tally<mapped<sided_function<Side, one_if<Count, Predicate>>, Base>> = true;
template <class In>
inline constexpr bool is_tally<borrowed<In>> = is_tally<In>;

inline constexpr index_t longest_tally = index_t{1} << 30;

/// A register holds twice as many 32-bit counts as 64-bit ones.
template <class In>
index_t tally(const In& in, index_t n) {
  index_t total = 0;
  for (index_t first = 0; first < n; first += longest_tally) {
    std::uint32_t count = 0;
    for (index_t i = first, end = lesser(n, first + longest_tally); i < end; ++i) {
      count += static_cast<std::uint32_t>(in[i]);
    }
    total += count;
  }
  return total;
}

IMPEL_ANY_SIDE
template <class In, class T, class Operator>
IMPEL_HOST_DEVICE T fold(In in, index_t n, T sum, Operator& op) {
  if constexpr (on_host && is_tally<In> && std::is_integral_v<T>) {
    return static_cast<T>(sum + serial::tally(in, n));
  }
  IMPEL_HOST_UNROLL
  for (index_t i = 0; i < n; ++i) sum = serial::combine<T>(op, sum, in[i]);
  return sum;
}

IMPEL_ANY_SIDE
template <class In, class T, class Operator, class Sink>
IMPEL_HOST_DEVICE void run_reduce(context& c, In in, length n, T init, Operator op, Sink sink) {
  if (c.is_query()) return;
  sink(serial::fold(in, n.get(), static_cast<T&&>(init), op));
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
