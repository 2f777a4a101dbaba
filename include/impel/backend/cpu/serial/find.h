// Finds the first true flag, and reads none after it unless that cannot be seen.
#pragma once

#include "../../common/predicates.h"
#include "../memory/context.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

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
