// Asks a predicate about a batch of items at a time, in a loop that a compiler can vectorise.
#pragma once

#include "../memory/elements.h"
#include "../memory/prefetch.h"
#include "lanes.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <class Test>
IMPEL_FLATTENED inline void mark_in_groups(simd::mark* __restrict marks, index_t n,
                                           const Test& test) {
  // At -O2, g++ vectorises only the loops whose count it knows.
  constexpr index_t group = 32;
  index_t i = 0;
  for (; i + group <= n; i += group) {
    for (index_t k = 0; k < group; ++k) marks[i + k] = test(i + k) ? -1 : 0;
  }
  for (; i < n; ++i) marks[i] = test(i) ? -1 : 0;
}

template <class Test>
void mark_each(simd::mark* marks, index_t n, const Test& test) {
  simd::vectorised([=]() IMPEL_FLATTENED { serial::mark_in_groups(marks, n, test); });
}

/// Calls `use(first, count, marks)` for each batch of `in[0, n)`, with the heads of runs marked.
/// `use` may overwrite its batch.
template <class T, class Equal, class Use>
void mark_heads(T* in, index_t n, Equal& equal, bool first_is_head, const Use& use) {
  simd::mark marks[tuning::mark_batch + 1];
  marks[tuning::mark_batch] = first_is_head ? -1 : 0;
  for (index_t first = 0; first < n; first += tuning::mark_batch) {
    serial::fetch_ahead(in, first, tuning::mark_batch, n);
    marks[0] = marks[tuning::mark_batch];
    serial::mark_each(marks + 1, lesser(tuning::mark_batch, n - first - 1),
                      [in, first, &equal](index_t k) IMPEL_FLATTENED {
                        return !detail::holds(equal, plain_t<T>(in[first + k]),
                                              plain_t<T>(in[first + k + 1]));
                      });
    use(first, lesser(tuning::mark_batch, n - first), marks);
  }
}

/// The same, with the items that a selection keeps marked.
template <class T, class Predicate, class Stencil, class Use>
void mark_kept(T* in, index_t n, keep_if<Predicate, Stencil>& keep, bool /*first_is_head*/,
               const Use& use) {
  simd::mark marks[tuning::mark_batch];
  for (index_t first = 0; first < n; first += tuning::mark_batch) {
    const index_t count = lesser(tuning::mark_batch, n - first);
    serial::fetch_ahead(in, first, tuning::mark_batch, n);
    serial::mark_each(marks, count, [=, &keep](index_t k) IMPEL_FLATTENED {
      if constexpr (is_view<Stencil>) {
        return detail::holds(keep.predicate, keep.stencil[first + k]);
      } else {
        return detail::holds(keep.predicate, in[first + k]);
      }
    });
    use(first, count, marks);
  }
}

template <class T, class Equal, class Use>
void mark_kept(T* in, index_t n, keep_run_heads<Equal>& keep, bool first_is_head, const Use& use) {
  serial::mark_heads(in, n, keep.equal, first_is_head, use);
}

template <class Keep>
inline constexpr bool can_mark = true;
template <class Equal, class Keys>
inline constexpr bool can_mark<keep_run_heads<Equal, Keys>> = !is_view<Keys>;

}  // namespace detail::serial
IMPEL_NAMESPACE_END
