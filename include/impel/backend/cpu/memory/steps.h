// A load may have to wait until each earlier store knows its place. A loop that stores where it has
// just looked then waits for each item before the next, unless it looks for several first.
#pragma once

#include "elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Calls each `use(i, find(i))` for each i below `n`, but takes each step for `Batch` at a time,
/// after `start(i)` for the first of them.
template <index_t Batch, class Start, class Find, class... Use>
IMPEL_INLINE void in_steps_after(index_t n, Start start, Find find, Use... use) {
  index_t i = 0;
  for (; Batch > 1 && i + Batch <= n; i += Batch) {
    start(i);
    decltype(find(i)) found[Batch];
    IMPEL_HOST_UNROLL_ALL
    for (index_t k = 0; k < Batch; ++k) found[k] = find(i + k);
    const auto use_all = [&](auto step) __attribute__((always_inline)) {
      IMPEL_HOST_UNROLL_ALL
      for (index_t k = 0; k < Batch; ++k) step(i + k, found[k]);
    };
    (use_all(use), ...);
  }
  for (; i < n; ++i) {
    auto found = find(i);
    (use(i, found), ...);
  }
}

template <index_t Batch = 8, class Find, class... Use>
IMPEL_INLINE void in_steps(index_t n, Find find, Use... use) {
  serial::in_steps_after<Batch>(
      n, [](index_t /*i*/) {}, find, use...);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
