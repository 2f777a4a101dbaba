// Prefix sums, over a whole range or over each run of keys.
#pragma once

#include "../dispatch/predicates.h"
#include "detail/calls.h"
#include "detail/narrowing.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {
IMPEL_KERNELS_BEGIN

IMPEL_ANY_SIDE
template <class Policy, class Keys, class Values, class Output, class Seed, class Equal,
          class Operator>
IMPEL_HOST_DEVICE Output scan_runs(Policy& policy, Keys keys_first, Keys keys_last, Values values,
                                   Output result, Seed seed, Equal same, Operator op) {
  const auto keys = detail::input_for(policy, keys_first, keys_last);
  if (detail::bound_of(keys.size) <= 0) return result;
  auto context = context_of(policy);
  run_scan_by_key(context, keys.view, detail::view_for(policy, values), keys.size,
                  detail::view_for(policy, result), seed, detail::functor_for(policy, same),
                  detail::fold_operator_for<typename Seed::type>(policy, op));
  context.finish();
  return detail::advanced(result, keys.size);
}

IMPEL_KERNELS_END
}  // namespace detail

// In every scan, `op` must be associative and need not commute, the output may be the input, and
// the end of the output is returned. The sums have the type of `init`, or else of the elements.

/// Writes, for each element, the fold of the elements up to and including it.
/// \pre `op` is associative. The output is an input itself, or overlaps none.
/// \return The end of the output.
/// \waits Not under a `nosync` policy.
/// \cost One pass, with about two calls of `op` for each element.
/// \scratch A partial result for each block of elements.
IMPEL_ALGORITHM(inclusive_scan, {role::start, role::end, role::in_place}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class Operator>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result,
                                      Operator op) {
    const auto in = detail::input_for(policy, first, last);
    return detail::call_scan(policy, in.view, in.size, result, unseeded<value_t<Input>>{}, op);
  }

  /// The running sums.
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result) {
    return call<inclusive_scan_algorithm, Policy>::run(policy, first, last, result,
                                                       plus<value_t<Input>>{});
  }

  /// The same, with each fold starting from `init`.
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class T, class Operator>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result,
                                      T init, Operator op) {
    detail::check_init<value_t<Input>, T, Operator>();
    const auto in = detail::input_for(policy, first, last);
    return detail::call_scan(policy, in.view, in.size, result, seeded<T, false>{init}, op);
  }
};

/// Writes, for each element, the fold of `init` and the elements before it.
/// \like inclusive_scan
IMPEL_ALGORITHM(exclusive_scan, {role::start, role::end, role::in_place}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class T, class Operator>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result,
                                      T init, Operator op) {
    detail::check_init<value_t<Input>, T, Operator>();
    const auto in = detail::input_for(policy, first, last);
    return detail::call_scan(policy, in.view, in.size, result, seeded<T, true>{init}, op);
  }

  /// The same for sums, by default from zero.
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class T = value_t<Input>>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result,
                                      T init = T()) {
    return call<exclusive_scan_algorithm, Policy>::run(policy, first, last, result, init,
                                                       plus<fetched_t<T>>{});
  }
};

/// An inclusive scan of the values of each run of keys that are `same`.
/// \like inclusive_scan
IMPEL_ALGORITHM(inclusive_scan_by_key, {role::start, role::end, role::beside, role::in_place}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Keys, class Values, class Output, class Equal = equal_for<Keys>,
            class Operator = plus<value_t<Values>>>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Keys keys_first, Keys keys_last,
                                      Values values_first, Output result, Equal same = {},
                                      Operator op = {}) {
    return detail::scan_runs(policy, keys_first, keys_last, values_first, result,
                             unseeded<value_t<Values>>{}, same, op);
  }
};

/// An exclusive scan of the values of each run, each starting from `init`.
/// \like inclusive_scan
IMPEL_ALGORITHM(exclusive_scan_by_key, {role::start, role::end, role::beside, role::in_place}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Keys, class Values, class Output, class T = value_t<Values>,
            class Equal = equal_for<Keys>, class Operator = plus<fetched_t<T>>>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Keys keys_first, Keys keys_last,
                                      Values values_first, Output result, T init = T(),
                                      Equal same = {}, Operator op = {}) {
    detail::check_init<value_t<Values>, T, Operator>();
    return detail::scan_runs(policy, keys_first, keys_last, values_first, result,
                             seeded<T, true>{init}, same, op);
  }
};

/// inclusive_scan of `transform(x)`, in the type that `transform` returns.
/// \like inclusive_scan
IMPEL_ALGORITHM(transform_inclusive_scan, {role::start, role::end, role::in_place}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class Transform, class Operator>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result,
                                      Transform transform, Operator op) {
    const auto in = detail::input_for(policy, first, last);
    auto values = detail::map_view(detail::functor_for(policy, transform), in.view);
    return detail::call_scan(policy, values, in.size, result,
                             unseeded<view_value_t<decltype(values)>>{}, op);
  }

  /// The same from `init`, in its type.
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class Transform, class T, class Operator>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result,
                                      Transform transform, T init, Operator op) {
    const auto in = detail::input_for(policy, first, last);
    return detail::call_scan(policy,
                             detail::map_view(detail::functor_for(policy, transform), in.view),
                             in.size, result, seeded<T, false>{init}, op);
  }
};

/// exclusive_scan of `transform(x)`, in `init`'s type.
/// \like inclusive_scan
IMPEL_ALGORITHM(transform_exclusive_scan, {role::start, role::end, role::in_place}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class Transform, class T, class Operator>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result,
                                      Transform transform, T init, Operator op) {
    const auto in = detail::input_for(policy, first, last);
    return detail::call_scan(policy,
                             detail::map_view(detail::functor_for(policy, transform), in.view),
                             in.size, result, seeded<T, true>{init}, op);
  }
};

IMPEL_NAMESPACE_END
