// Chooses between the two sorting primitives.
//
// run_radix_sort(c, Key* keys, values, n, descending), in the order of radix_key.h
// run_merge_sort(c, Key* keys, values, n, less)
//   Both are stable, and leave each row in the range once: under any comparator and, in a context
//   that outlives failure, after an exception.
#pragma once

#include "float_order.h"
#include "primitives.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {
IMPEL_KERNELS_BEGIN

/// `values` is a pointer, or no_view.
IMPEL_ANY_SIDE
template <class Context, class Key, class Values, class Less>
IMPEL_HOST_DEVICE void sort_array(Context& context, Key* keys, Values values, length n,
                                  [[maybe_unused]] Less less) {
  constexpr operator_kind kind = operator_kind_of<Less, Key>;
  if constexpr (is_plain_order(kind) && is_radix_key<Key>) {
    run_radix_sort(context, keys, values, n, kind == operator_kind::greater);
  } else {
    run_merge_sort(context, keys, values, n, detail::with_nan_in_order<Key>(less));
  }
}

/// `sort(c, rows, n, less)`, which sorts views stably, as the first step of a call. A backend that
/// finds too little memory for that may give `sort` pieces of the rows.
IMPEL_ANY_SIDE
template <class Context, class Keys, class Values, class Less, class Sort, class... Generic>
IMPEL_HOST_DEVICE void run_fitted_sort(Context& context, keyed<Keys, Values> rows, length n,
                                       const Less& less, Sort sort, Generic... /*yields*/) {
  sort(context, rows, n, less);
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
