// Folds the products of two ranges' elements.
#pragma once

#include "detail/calls.h"
#include "detail/narrowing.h"

IMPEL_NAMESPACE_BEGIN
IMPEL_OVERLOADS_BEGIN

/// Folds `init` and `multiply(x, y)` for the elements of two ranges with `add`, in `init`'s type.
IMPEL_ANY_SIDE
template <class Policy, class Input1, class Input2, class T, class Add = plus<fetched_t<T>>,
          class Multiply = multiplies<fetched_t<T>>>
IMPEL_HOST_DEVICE returned<Policy, T> inner_product(Policy& policy, Input1 first1, Input1 last1,
                                                    Input2 first2, T init, Add add = {},
                                                    Multiply multiply = {}) {
  check_init<value_t<Input1>, T, Multiply>();
  const auto in = detail::input_for(policy, first1, last1);
  const auto products = detail::map_view(detail::functor_for(policy, multiply), in.view,
                                         detail::view_for(policy, first2));
  return detail::call_reduce(policy, products, in.size, static_cast<T&&>(init),
                             detail::functor_for(policy, add));
}

IMPEL_OVERLOADS_END

IMPEL_ALGORITHM(inner_product, "[]i")

IMPEL_NAMESPACE_END
