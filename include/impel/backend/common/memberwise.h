// Several folds in one pass: an operator on tuples that has an operator for each member.
#pragma once

#include "composed.h"
#include "float_order.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class A, class B, class Positions = tuples::positions_of<A>>
struct common_member_types;
template <class A, class B, std::size_t... Index>
struct common_member_types<A, B, std::index_sequence<Index...>>
    : type_box<tuple<std::common_type_t<plain_t<tuples::element_t<Index, A>>,
                                        plain_t<tuples::element_t<Index, B>>>...>> {};

template <bool AreTuples, class A, class B>
struct joined_members {};
template <class A, class B>
struct joined_members<true, A, B> : common_member_types<A, B> {};

/// One operator serves every member.
template <std::size_t Index, std::size_t Operators>
inline constexpr std::size_t operator_of_member = Operators == 1 ? 0 : Index;

template <std::size_t Operators>
struct each_member {
  template <class A, class B>
  struct joining
      : joined_members<(tuples::arity<A> > 0) && tuples::arity<A> == tuples::arity<B> &&
                           (Operators == 1 || tuples::arity<A> == static_cast<int>(Operators)),
                       A, B> {};

  template <class... Args>
  struct result_of {};
  template <class A, class B>
  struct result_of<A, B> : joining<A, B> {};

  template <class... Args>
  using result = typename result_of<Args...>::type;

  IMPEL_ANY_SIDE
  template <class Parts, class A, class B>
  static IMPEL_HOST_DEVICE IMPEL_INLINE result<A, B> apply(Parts& parts, A&& a, B&& b) {
    return each<result<A, B>>(parts, a, b, tuples::positions_of<A>{});
  }

  IMPEL_ANY_SIDE
  template <class Result, class Parts, class A, class B, std::size_t... Index>
  static IMPEL_HOST_DEVICE IMPEL_INLINE Result each(Parts& parts, A& a, B& b,
                                                    std::index_sequence<Index...> /*all*/) {
    return Result(
        one<tuple_element_t<Index, Result>>(impel::get<operator_of_member<Index, Operators>>(parts),
                                            impel::get<Index>(a), impel::get<Index>(b))...);
  }

  IMPEL_ANY_SIDE
  template <class T, class Operator>
  static IMPEL_HOST_DEVICE IMPEL_INLINE T one(Operator& op, const typename type_box<T>::type& a,
                                              const typename type_box<T>::type& b) {
    constexpr operator_kind kind = operator_kind_of<Operator, T>;
    if constexpr (kind == operator_kind::minimum || kind == operator_kind::maximum) {
      return static_cast<T>(detail::with_nan_passed_over<T>(op)(a, b));
    } else {
      return static_cast<T>(op(a, b));
    }
  }
};

template <class T>
using own_sum = decltype(std::declval<const T&>() + std::declval<const T&>());

template <class Operator, class Tuple>
struct member_operators : std::false_type {};

template <std::size_t Count, class... Operators, class... Ts>
struct member_operators<composed<each_member<Count>, Operators...>, tuple<Ts...>>
    : std::bool_constant<Count == 1 || Count == sizeof...(Ts)> {
  template <std::size_t Index>
  using at = tuple_element_t<operator_of_member<Index, Count>, tuple<Operators...>>;
};

template <class... Ts>
struct member_operators<plus<tuple<Ts...>>, tuple<Ts...>>
    : std::bool_constant<!is_valid<own_sum, tuple<Ts...>>> {
  template <std::size_t Index>
  using at = plus<tuple_element_t<Index, tuple<Ts...>>>;
};

/// Whether `Operator` folds each member of `Tuple` apart from the others.
template <class Operator, class Tuple>
inline constexpr bool is_memberwise = member_operators<unsided_t<Operator>, Tuple>::value;

/// The operator with which it folds member `Index`, and which plain one that is.
template <class Operator, class Tuple, std::size_t Index>
using member_operator_t = typename member_operators<unsided_t<Operator>, Tuple>::template at<Index>;

template <class Operator, class Tuple, std::size_t Index>
inline constexpr operator_kind member_kind =
    operator_kind_of<member_operator_t<Operator, Tuple, Index>, tuple_element_t<Index, Tuple>>;

}  // namespace detail

/// The sum of tuples is that of each member, unless the program gives them an `operator+`.
template <class... Ts>
struct plus<tuple<Ts...>> {
  using first_argument_type = tuple<Ts...>;
  using second_argument_type = tuple<Ts...>;
  using result_type = tuple<Ts...>;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE constexpr result_type operator()(const result_type& a,
                                                     const result_type& b) const {
    return add(a, b, std::index_sequence_for<Ts...>{});
  }

 private:
  IMPEL_ANY_SIDE
  template <std::size_t... Index>
  static IMPEL_HOST_DEVICE constexpr result_type add(const result_type& a, const result_type& b,
                                                     std::index_sequence<Index...> /*all*/) {
    if constexpr (detail::is_valid<detail::own_sum, result_type>) {
      return static_cast<result_type>(a + b);
    } else {
      return result_type(
          plus<detail::plain_t<Ts>>{}(impel::get<Index>(a), impel::get<Index>(b))...);
    }
  }
};

IMPEL_QUALIFIED_BEGIN

/// An operator on two tuples that joins each pair of members by the operator in the same place, or
/// all of them by a lone one. `minimum` and `maximum` pass over NaNs, as they do in any fold.
IMPEL_ANY_SIDE
template <class First, class... Rest>
IMPEL_HOST_DEVICE auto memberwise(First first, Rest... rest) {
  return detail::compose(detail::each_member<1 + sizeof...(Rest)>{}, first, rest...);
}

IMPEL_QUALIFIED_END
IMPEL_NAMESPACE_END
