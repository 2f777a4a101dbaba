// Folds a range into one value, or each run of keys into one.
#pragma once

#include "../core/pair.h"
#include "../dispatch/predicates.h"
#include "../iterator/transform_iterator.h"
#include "detail/calls.h"
#include "detail/narrowing.h"

IMPEL_NAMESPACE_BEGIN

/// Folds [first, last) and `init` with `op`, in `init`'s type.
/// \pre `op` is associative and commutative.
/// \return The fold, which is `init` for an empty range.
/// \waits Always, for the result.
/// \cost One pass, with about one call of `op` for each element.
/// \scratch A partial result for each block of elements.
IMPEL_ALGORITHM(reduce, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class T, class Operator>
  static IMPEL_HOST_DEVICE returned<Policy, T> run(Policy& policy, Input first, Input last, T init,
                                                   Operator op) {
    detail::check_init<value_t<Input>, T, Operator>();
    const auto in = detail::input_for(policy, first, last);
    return detail::call_reduce(policy, in.view, in.size, static_cast<T&&>(init),
                               detail::functor_for(policy, op));
  }

  /// The sum of `init` and the elements.
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class T = value_t<Input>>
  static IMPEL_HOST_DEVICE returned<Policy, T> run(Policy& policy, Input first, Input last,
                                                   T init = T()) {
    return call<reduce_algorithm, Policy>::run(policy, first, last, static_cast<T&&>(init),
                                               plus<fetched_t<T>>{});
  }
};

/// Folds as reduce does, and assigns the result to `*result`.
/// \waits Not under a `nosync` policy.
/// \like reduce
IMPEL_ALGORITHM(reduce_into, {role::start, role::end, role::single}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class T = value_t<Input>,
            class Operator = plus<fetched_t<T>>>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Input first, Input last, Output result,
                                    T init = T(), Operator op = {}) {
    detail::check_init<value_t<Input>, T, Operator>();
    const auto in = detail::input_for(policy, first, last);
    auto context = context_of(policy);
    run_reduce(context, in.view, in.size, static_cast<T&&>(init),
               detail::fold_operator_for<T>(policy, op),
               assign_sink<view_for_t<Policy, Output>>{detail::view_for(policy, result)});
    context.finish();
  }
};

/// For each run of keys that are `same`, writes its first key and the left-to-right fold of its
/// values.
/// \pre `op` is associative. The outputs have room for each run, and are the inputs or overlap
/// none.
/// \return The ends of the outputs.
/// \like copy_if
IMPEL_ALGORITHM(reduce_by_key,
                {role::start, role::end, role::beside, role::kept_in_place, role::kept_in_place}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Equal,
            class Operator>
  static IMPEL_HOST_DEVICE pair<KeysOut, ValuesOut> run(
      Policy& policy, Keys keys_first, Keys keys_last, Values values_first, KeysOut keys_result,
      ValuesOut values_result, Equal same, Operator op) {
    return detail::call_reduce_by_key<value_t<Values>>(policy, keys_first, keys_last,
                                                       detail::view_for(policy, values_first),
                                                       keys_result, values_result, same, op);
  }

  /// The sum of each run's values.
  IMPEL_ANY_SIDE
  template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut,
            class Equal = equal_for<Keys>>
  static IMPEL_HOST_DEVICE pair<KeysOut, ValuesOut> run(
      Policy& policy, Keys keys_first, Keys keys_last, Values values_first, KeysOut keys_result,
      ValuesOut values_result, Equal same = {}) {
    return call<reduce_by_key_algorithm, Policy>::run(policy, keys_first, keys_last, values_first,
                                                      keys_result, values_result, same,
                                                      plus<value_t<Values>>{});
  }
};

/// Folds `init` and `transform(x)` for each `x` of [first, last) with `op`, in `init`'s type.
/// \like reduce
IMPEL_ALGORITHM(transform_reduce, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Transform, class T, class Operator>
  static IMPEL_HOST_DEVICE returned<Policy, T> run(Policy& policy, Input first, Input last,
                                                   Transform transform, T init, Operator op) {
    using transformed = transform_iterator<decltype(detail::functor_for(policy, transform)), Input,
                                           fetched_t<T>, fetched_t<T>>;
    if constexpr (is_overloaded<reduce_algorithm, Policy, transformed, transformed, T, Operator>) {
      return call<reduce_algorithm, Policy>::run(
          policy, transformed(first, detail::functor_for(policy, transform)),
          transformed(last, detail::functor_for(policy, transform)), init, op);
    } else {
      const auto in = detail::input_for(policy, first, last);
      return detail::call_reduce(policy,
                                 detail::map_view(detail::functor_for(policy, transform), in.view),
                                 in.size, static_cast<T&&>(init), detail::functor_for(policy, op));
    }
  }
};

/// Folds `init` and `multiply(x, y)` for the elements of two ranges with `add`, in `init`'s type.
/// \pre `add` is associative and commutative. The second range is as long as the first.
/// \cost One pass.
/// \like reduce
IMPEL_ALGORITHM(inner_product, {role::start, role::end, role::beside}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input1, class Input2, class T, class Add = plus<fetched_t<T>>,
            class Multiply = multiplies<fetched_t<T>>>
  static IMPEL_HOST_DEVICE returned<Policy, T> run(Policy& policy, Input1 first1, Input1 last1,
                                                   Input2 first2, T init, Add add = {},
                                                   Multiply multiply = {}) {
    detail::check_init<value_t<Input1>, T, Multiply>();
    const auto in = detail::input_for(policy, first1, last1);
    const auto products = detail::map_view(detail::functor_for(policy, multiply), in.view,
                                           detail::view_for(policy, first2));
    return detail::call_reduce(policy, products, in.size, static_cast<T&&>(init),
                               detail::functor_for(policy, add));
  }
};

IMPEL_NAMESPACE_END
