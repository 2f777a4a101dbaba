// The algorithms that read through a filter, where none of the public ones will do. Each takes the
// range under the filter.
#pragma once

#include "../algorithm/copy.h"
#include "../algorithm/group.h"
#include "../algorithm/reduce.h"
#include "../backend/common/memberwise.h"
#include "../core/optional.h"
#include "../iterator/transform_output_iterator.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::ranges {

/// From the parts `keep` and `project`: the projection of an element that is kept, as a `T`, and
/// `otherwise` for any other.
template <class T, class Result = T>
struct kept_or {
  template <class...>
  using result = Result;

  Result otherwise;

  IMPEL_ANY_SIDE
  template <class Parts, class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE Result apply(Parts& parts, Element&& x) const {
    if (!detail::part_at<0>(parts)(x)) return otherwise;
    auto&& projected = detail::part_at<1, true>(parts)(x);
    return Result(static_cast<T>(projected));
  }
};

/// The same, with a third part that is called for each element that is kept.
struct if_kept {
  template <class...>
  using result = void;

  IMPEL_ANY_SIDE
  template <class Parts, class Element>
  static IMPEL_HOST_DEVICE IMPEL_INLINE void apply(Parts& parts, Element&& x) {
    if (!detail::part_at<0>(parts)(x)) return;
    auto&& projected = detail::part_at<1, true>(parts)(x);
    (void)detail::part_at<2>(parts)(projected);
  }
};

/// A value that changes nothing in a fold by `Operator` that starts from `init`, if one is known.
template <class T, class Operator, bool = is_memberwise<Operator, T>>
struct neutral {
  static constexpr operator_kind kind = operator_kind_of<Operator, T>;
  static constexpr bool is_zero = kind == operator_kind::plus || kind == operator_kind::bit_xor;
  static constexpr bool is_one = kind == operator_kind::multiplies;
  static constexpr bool is_idempotent =
      kind == operator_kind::minimum || kind == operator_kind::maximum ||
      kind == operator_kind::bit_and || kind == operator_kind::bit_or;
  static constexpr bool exists = std::is_arithmetic_v<T> && (is_zero || is_one || is_idempotent);

  static T beside(const T& init) {
    if (is_idempotent) return init;
    // Only a negative zero leaves every sum as it is.
    return is_one ? T{1} : static_cast<T>(-0.0);
  }
};

template <class T, class Operator, class Positions>
struct neutral_members;
template <class T, class Operator, std::size_t... Index>
struct neutral_members<T, Operator, std::index_sequence<Index...>> {
  template <std::size_t At>
  using member = neutral<tuple_element_t<At, T>, member_operator_t<Operator, T, At>>;

  static constexpr bool exists = (member<Index>::exists && ...);

  static T beside(const T& init) { return T(member<Index>::beside(impel::get<Index>(init))...); }
};

template <class T, class Operator>
struct neutral<T, Operator, true> : neutral_members<T, Operator, tuples::positions_of<T>> {};

/// Joins folds that may be of no elements.
template <class T, class Operator>
struct join_present {
  Operator op;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE optional<T> operator()(optional<T> a, optional<T> b) const {
    if (!a) return b;
    if (!b) return a;
    return optional<T>(static_cast<T>(op(*a, *b)));
  }
};

/// The view of `in` whose elements are empty where they are not kept.
IMPEL_ANY_SIDE
template <class T, class Policy, class In, class Keep, class Project>
IMPEL_HOST_DEVICE auto present_if_kept(const Policy& policy, In in, Keep keep, Project project) {
  return detail::map_view(
      detail::functor_for(policy, detail::compose(kept_or<T, optional<T>>{}, keep, project)), in);
}

IMPEL_ANY_SIDE
template <class T, class Policy, class Operator>
IMPEL_HOST_DEVICE auto joining_present(const Policy& policy, Operator op) {
  return join_present<T, decltype(detail::fold_operator_for<T>(policy, op))>{
      detail::fold_operator_for<T>(policy, op)};
}

/// Gives a sink the fold of the initial value and such a fold.
template <class Init, class Join, class Sink>
struct sink_after {
  Init init;
  Join join;
  Sink sink;

  IMPEL_ANY_SIDE
  template <class T>
  IMPEL_HOST_DEVICE void operator()(const optional<T>& sum) const {
    sink(*join(optional<T>(detail::value_now(init)), sum));
  }
};

}  // namespace detail::ranges

/// reduce, for an operator with no neutral value.
IMPEL_ALGORITHM_STRUCT(reduce_kept, {role::start, role::end}) {
  static constexpr const char* name = "reduce";
  using stands_in = void;

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Keep, class Project, class Init, class Operator>
  static IMPEL_HOST_DEVICE returned<Policy, Init> run(Policy & policy, Input first, Input last,
                                                      Keep keep, Project project, Init init,
                                                      Operator op) {
    using sum = fetched_t<Init>;
    const auto in = detail::input_for(policy, first, last);
    auto both = ranges::joining_present<sum>(policy, op);
    auto context = context_of(policy);
    result_slot<sum, decltype(context)> slot(context);
    run_reduce(
        context, ranges::present_if_kept<sum>(policy, in.view, keep, project), in.size,
        optional<sum>(), both,
        ranges::sink_after<Init, decltype(both), decltype(slot.sink())>{init, both, slot.sink()});
    return slot.take();
  }
};

/// copy, which projects each element on its way out.
IMPEL_ALGORITHM_STRUCT(copy_kept, {role::start, role::end, role::kept}) {
  static constexpr const char* name = "copy";
  using stands_in = void;

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class Keep, class Project>
  static IMPEL_HOST_DEVICE Output run(Policy & policy, Input first, Input last, Output result,
                                      Keep keep, [[maybe_unused]] Project project) {
    if constexpr (std::is_same_v<Project, identity<>>) {
      return call<copy_if_algorithm, Policy>::run(policy, first, last, result, keep);
    } else {
      const auto in = detail::input_for(policy, first, last);
      const auto out =
          detail::view_for(policy, impel::make_transform_output_iterator(result, project));
      return detail::advanced(result,
                              detail::call_select(policy, in.view, in.size,
                                                  detail::keep_where<true>(policy, keep), out));
    }
  }
};

/// group_reduce of the rows whose flag is set.
IMPEL_ALGORITHM_STRUCT(group_kept, {role::start, role::end, role::beside, role::kept, role::kept,
                                    role::beside}) {
  static constexpr const char* name = "group_reduce";
  using stands_in = void;

  IMPEL_ANY_SIDE
  template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Flags,
            class Operator = plus<value_t<Values>>, class Hash = hash<value_t<Keys>>,
            class Equal = key_equal<value_t<Keys>>>
  static IMPEL_HOST_DEVICE pair<KeysOut, ValuesOut> run(
      Policy & policy, Keys keys_first, Keys keys_last, Values values_first, KeysOut keys_result,
      ValuesOut values_result, Flags flags, Operator op = {}, Hash hasher = {}, Equal same = {}) {
    return detail::group_rows(policy, keys_first, keys_last, values_first, keys_result,
                              values_result, detail::view_for(policy, flags), op, hasher, same);
  }
};

/// distinct of the elements whose flag is set.
IMPEL_ALGORITHM_STRUCT(distinct_kept, {role::start, role::end, role::kept, role::beside}) {
  static constexpr const char* name = "distinct";
  using stands_in = void;

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class Flags, class Hash = hash<value_t<Input>>,
            class Equal = key_equal<value_t<Input>>>
  static IMPEL_HOST_DEVICE Output run(Policy & policy, Input first, Input last, Output result,
                                      Flags flags, Hash hasher = {}, Equal same = {}) {
    return detail::copy_distinct(policy, first, last, result, detail::view_for(policy, flags),
                                 hasher, same);
  }
};

IMPEL_NAMESPACE_END
