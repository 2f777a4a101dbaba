// Groups rows by key, in no order and with no sorted input.
#pragma once

#include "../backend/group.h"
#include "../core/pair.h"
#include "detail/hashing.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// input_for, for a range that is read in any order. `last` is an end or a length.
IMPEL_ANY_SIDE
template <class Policy, class Iterator, class End>
IMPEL_HOST_DEVICE auto random_access_input(const Policy& policy, Iterator first,
                                           [[maybe_unused]] End last) {
  if constexpr (!is_random_access<Iterator>) {
    return buffered_input<value_t<Iterator>>(first, last);
  } else if constexpr (std::is_same_v<End, Iterator>) {
    return detail::input_for(policy, first, last);
  } else {
    return sized_view<view_for_t<Policy, Iterator>>{detail::view_for(policy, first), last};
  }
}

IMPEL_KERNELS_BEGIN

/// Groups the rows `in` that have a `keep` flag, or all if that is no_view. Returns the number of
/// groups.
IMPEL_ANY_SIDE
template <class T, class Policy, class In, class Keep, class Out, class Rule, class Operator>
IMPEL_HOST_DEVICE count_for<Policy> call_group_reduce(Policy& policy, In in, Keep keep, length n,
                                                      Out out, Rule rule, Operator op) {
  if (n.bound <= 0) return 0;
  auto context = context_of(policy);
  result_slot<index_t, decltype(context)> groups(context);
  run_group_reduce(context, in, keep, n, out, type_box<T>{}, rule, op, groups.sink());
  return detail::take_count(groups, n);
}

IMPEL_ANY_SIDE
template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Keep,
          class Operator, class Hash, class Equal>
IMPEL_HOST_DEVICE pair<KeysOut, ValuesOut> group_rows(Policy& policy, Keys first, Keys last,
                                                      Values values, KeysOut keys_result,
                                                      ValuesOut values_result, Keep keep,
                                                      Operator op, Hash hasher, Equal same) {
  if constexpr (is_view<Keep>) {  // A buffer would read the rows that are dropped.
    detail::require_random_access<Keys>();
    detail::require_random_access<Values>();
  }
  const auto keys = detail::random_access_input(policy, first, last);
  const auto folded = detail::random_access_input(policy, values, detail::bound_of(keys.size));
  const auto groups = detail::call_group_reduce<value_t<Values>>(
      policy, detail::rows_of(keys.view, folded.view), keep, keys.size,
      detail::rows_of(detail::view_for(policy, keys_result),
                      detail::view_for(policy, values_result)),
      detail::key_rule_for<value_t<Keys>>(policy, hasher, same),
      detail::fold_operator_for<value_t<Values>>(policy, op));
  return detail::advanced(keys_result, values_result, groups);
}

IMPEL_ANY_SIDE
template <class Policy, class Input, class Output, class Keep, class Hash, class Equal>
IMPEL_HOST_DEVICE Output copy_distinct(Policy& policy, Input first, Input last, Output result,
                                       Keep keep, Hash hasher, Equal same) {
  if constexpr (is_view<Keep>) detail::require_random_access<Input>();
  const auto in = detail::random_access_input(policy, first, last);
  const auto groups = detail::call_group_reduce<no_view>(
      policy, detail::rows_of(in.view, no_view{}), keep, in.size,
      detail::rows_of(detail::view_for(policy, result), no_view{}),
      detail::key_rule_for<value_t<Input>>(policy, hasher, same), no_view{});
  return detail::advanced(result, groups);
}

IMPEL_KERNELS_END
}  // namespace detail

/// For each distinct key of [keys_first, keys_last), writes that key and the fold of its values by
/// `op`, in the values' type. The groups come in any order.
/// \pre `op` is associative and commutative, and equal keys hash alike. The outputs have room for
/// each group, and do not overlap the inputs.
/// \return The ends of the outputs.
/// \waits Always, for the outputs' length.
/// \cost One pass while the groups are few, and at worst about a sort.
/// \scratch Up to a few copies of the rows.
IMPEL_QUALIFIED_ALGORITHM(group_reduce,
                          {role::start, role::end, role::beside, role::kept, role::kept}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut,
            class Operator = plus<value_t<Values>>, class Hash = hash<value_t<Keys>>,
            class Equal = key_equal<value_t<Keys>>>
  static IMPEL_HOST_DEVICE pair<KeysOut, ValuesOut> run(
      Policy& policy, Keys keys_first, Keys keys_last, Values values_first, KeysOut keys_result,
      ValuesOut values_result, Operator op = {}, Hash hasher = {}, Equal same = {}) {
    return detail::group_rows(policy, keys_first, keys_last, values_first, keys_result,
                              values_result, no_view{}, op, hasher, same);
  }
};

/// Writes each distinct value of [first, last) once, in any order.
/// \pre Equal values hash alike. The output has room for them, and does not overlap the input.
/// \return The end of the output.
/// \like group_reduce
IMPEL_QUALIFIED_ALGORITHM(distinct, {role::start, role::end, role::kept}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class Hash = hash<value_t<Input>>,
            class Equal = key_equal<value_t<Input>>>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result,
                                      Hash hasher = {}, Equal same = {}) {
    return detail::copy_distinct(policy, first, last, result, no_view{}, hasher, same);
  }
};

/// Folds each element of [first, last) into `result[i]` by `op`, in the result's type, where `i` is
/// its counterpart in `map`. Positions may repeat.
/// \pre `op` is associative and commutative. `result` holds each position, and overlaps no input.
/// \waits Not under a `nosync` policy.
/// \cost One pass where the positions can be updated in place, and at worst about a sort.
/// \like group_reduce
IMPEL_QUALIFIED_ALGORITHM(scatter_reduce, {role::start, role::end, role::map, role::scattered}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Map, class Output,
            class Operator = plus<value_t<Output>>>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Input first, Input last, Map map, Output result,
                                    Operator op = {}) {
    detail::require_random_access<Output>();
    const auto in = detail::input_for(policy, first, last);
    if (detail::bound_of(in.size) <= 0) return;
    auto context = context_of(policy);
    run_scatter_reduce(context, in.view, detail::view_for(policy, map), in.size,
                       detail::view_for(policy, result),
                       detail::fold_operator_for<value_t<Output>>(policy, op));
    context.finish();
  }
};

IMPEL_NAMESPACE_END
