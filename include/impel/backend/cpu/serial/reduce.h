// reduce and find: a fold from the left, and the first true flag.
#pragma once

#include "../../common/elements.h"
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

IMPEL_ANY_SIDE
template <class Flags>
IMPEL_HOST_DEVICE index_t first_true(Flags flags, index_t n) {
  index_t i = 0;
  if constexpr (!IMPEL_DEVICE_PASS) {
    for (; i + 4 <= n; i += 4) {
      if (flags[i]) return i;
      if (flags[i + 1]) return i + 1;
      if (flags[i + 2]) return i + 2;
      if (flags[i + 3]) return i + 3;
    }
  }
  while (i < n && !static_cast<bool>(flags[i])) ++i;
  return i;
}

/// first_true for a caller that allows flags beyond the answer to be read. A batch has no
/// early exit, and so it vectorises.
IMPEL_ANY_SIDE
template <class Flags>
IMPEL_HOST_DEVICE index_t first_true_in_batches(Flags flags, index_t n) {
  constexpr index_t batch = tuning::find_batch;
  index_t start = 0;
  for (; start + batch <= n; start += batch) {
    unsigned found = 0;
    for (index_t i = 0; i < batch; ++i) found |= flags[start + i] ? ~0U : 0U;
    if (found != 0) break;
  }
  return start + serial::first_true(flags + start, n - start);
}

/// Whether reading a flag runs none of the user's code.
template <class Flags>
inline constexpr bool can_read_ahead = false;
template <side Side, class Equal, class T, class Stored>
inline constexpr bool
    can_read_ahead<mapped<answers<true, sided_function<Side, equals_value<Equal, T>>>, Stored*>> =
        std::is_arithmetic_v<Stored>&& std::is_arithmetic_v<T> && !std::is_volatile_v<Stored>;

/// Reads no flag after the answer, unless that cannot be seen.
IMPEL_ANY_SIDE
template <class Flags, class Sink>
IMPEL_HOST_DEVICE void run_find(context& c, Flags flags, length n, Sink sink) {
  if (c.is_query()) return;
  if constexpr (!IMPEL_DEVICE_PASS && can_read_ahead<Flags>) {
    sink(serial::first_true_in_batches(flags, n.get()));
  } else {
    sink(serial::first_true(flags, n.get()));
  }
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
