// Folds a range into one value, or each run of keys into one.
#pragma once

#include "../core/pair.h"
#include "../dispatch/predicates.h"
#include "detail/calls.h"
#include "detail/narrowing.h"

IMPEL_NAMESPACE_BEGIN
IMPEL_OVERLOADS_BEGIN

struct reduce_door;
struct reduce_by_key_door;

/// Folds [first, last) and `init` with `op`, in `init`'s type. `op` must be associative and
/// commutative.
IMPEL_ANY_SIDE
template <class Policy, class Input, class T, class Operator>
IMPEL_HOST_DEVICE returned<Policy, T> reduce(Policy& policy, Input first, Input last, T init,
                                             Operator op) {
  check_init<value_t<Input>, T, Operator>();
  const auto in = detail::input_for(policy, first, last);
  return detail::call_reduce(policy, in.view, in.size, static_cast<T&&>(init),
                             detail::functor_for(policy, op));
}

/// The sum of `init` and the elements.
IMPEL_ANY_SIDE
template <class Policy, class Input, class T = value_t<Input>>
IMPEL_HOST_DEVICE returned<Policy, T> reduce(Policy& policy, Input first, Input last,
                                             T init = T()) {
  return through<reduce_door>(policy, first, last, static_cast<T&&>(init), plus<fetched_t<T>>{});
}

/// Like reduce, but assigns the result to `*result`, so `par_nosync` need not wait.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Output, class T = value_t<Input>,
          class Operator = plus<fetched_t<T>>>
IMPEL_HOST_DEVICE void reduce_into(Policy& policy, Input first, Input last, Output result,
                                   T init = T(), Operator op = {}) {
  check_init<value_t<Input>, T, Operator>();
  const auto in = detail::input_for(policy, first, last);
  auto context = context_of(policy);
  run_reduce(context, in.view, in.size, static_cast<T&&>(init),
             detail::fold_operator_for<T>(policy, op),
             assign_sink<view_for_t<Policy, Output>>{detail::view_for(policy, result)});
  context.finish();
}

/// For each run of keys that are `same`, writes its first key and the left-to-right fold of its
/// values. Returns the ends of the outputs, which may be the inputs.
IMPEL_ANY_SIDE
template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Equal,
          class Operator>
IMPEL_HOST_DEVICE pair<KeysOut, ValuesOut> reduce_by_key(Policy& policy, Keys keys_first,
                                                         Keys keys_last, Values values_first,
                                                         KeysOut keys_result,
                                                         ValuesOut values_result, Equal same,
                                                         Operator op) {
  return detail::call_reduce_by_key<value_t<Values>>(policy, keys_first, keys_last,
                                                     detail::view_for(policy, values_first),
                                                     keys_result, values_result, same, op);
}

/// The sum of each run's values.
IMPEL_ANY_SIDE
template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut,
          class Equal = equal_for<Keys>>
IMPEL_HOST_DEVICE pair<KeysOut, ValuesOut> reduce_by_key(Policy& policy, Keys keys_first,
                                                         Keys keys_last, Values values_first,
                                                         KeysOut keys_result,
                                                         ValuesOut values_result, Equal same = {}) {
  return through<reduce_by_key_door>(policy, keys_first, keys_last, values_first, keys_result,
                                     values_result, same, plus<value_t<Values>>{});
}

IMPEL_OVERLOADS_END

IMPEL_ALGORITHM(reduce, "[]")
IMPEL_ALGORITHM(reduce_into, "[]1")
IMPEL_ALGORITHM(reduce_by_key, "[]iSS")

IMPEL_NAMESPACE_END
