// Finds the first true flag, and reads none after it.
#pragma once

#include "context.h"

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
  while (i < n && !flags[i]) ++i;
  return i;
}

IMPEL_ANY_SIDE
template <class Flags, class Sink>
IMPEL_HOST_DEVICE void run_find(context& /*c*/, Flags flags, length n, Sink sink) {
  sink(serial::first_true(flags, n.get()));
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
