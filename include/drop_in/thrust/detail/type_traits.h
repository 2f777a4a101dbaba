// The type traits that Thrust has had, most of which are now libcu++'s, or else the standard's.
#pragma once

#include "../../../impel/iterator/iterator_traits.h"
#include "config.h"

THRUST_NAMESPACE_BEGIN
namespace detail {

using IMPEL_VOCABULARY::add_const;
using IMPEL_VOCABULARY::add_cv;
using IMPEL_VOCABULARY::add_volatile;
using IMPEL_VOCABULARY::conditional;
using IMPEL_VOCABULARY::enable_if;
using IMPEL_VOCABULARY::false_type;
using IMPEL_VOCABULARY::integral_constant;
using IMPEL_VOCABULARY::is_arithmetic;
using IMPEL_VOCABULARY::is_assignable;
using IMPEL_VOCABULARY::is_base_of;
using IMPEL_VOCABULARY::is_const;
using IMPEL_VOCABULARY::is_convertible;
using IMPEL_VOCABULARY::is_copy_assignable;
using IMPEL_VOCABULARY::is_empty;
using IMPEL_VOCABULARY::is_floating_point;
using IMPEL_VOCABULARY::is_integral;
using IMPEL_VOCABULARY::is_pointer;
using IMPEL_VOCABULARY::is_reference;
using IMPEL_VOCABULARY::is_same;
using IMPEL_VOCABULARY::is_void;
using IMPEL_VOCABULARY::is_volatile;
using IMPEL_VOCABULARY::make_unsigned;
using IMPEL_VOCABULARY::remove_const;
using IMPEL_VOCABULARY::remove_cv;
using IMPEL_VOCABULARY::remove_reference;
using IMPEL_VOCABULARY::remove_volatile;
using IMPEL_VOCABULARY::true_type;
using std::invoke_result;
using std::invoke_result_t;

template <class T>
using add_reference = std::add_lvalue_reference<T>;
template <class T>
using is_pod = IMPEL_VOCABULARY::is_trivial<T>;
template <class A, class B>
using is_different = IMPEL_VOCABULARY::negation<IMPEL_VOCABULARY::is_same<A, B>>;
template <bool Condition, class T = void>
using disable_if = std::enable_if<!Condition, T>;
template <class From, class To, class T = void>
using enable_if_convertible = std::enable_if<std::is_convertible_v<From, To>, T>;
template <class From, class To, class T = void>
using enable_if_convertible_t = std::enable_if_t<std::is_convertible_v<From, To>, T>;
template <class From, class To, class T = void>
using disable_if_convertible = std::enable_if<!std::is_convertible_v<From, To>, T>;
template <bool Condition, class Then, class Else>
struct eval_if : std::conditional_t<Condition, Then, Else> {};

template <bool Condition, class Lazy>
struct lazy_enable_if : std::conditional_t<Condition, Lazy, std::enable_if<false>> {};
template <bool Condition, class Lazy>
using lazy_disable_if = lazy_enable_if<!Condition, Lazy>;
template <class A, class B>
using larger_type = std::conditional<(sizeof(A) < sizeof(B)), B, A>;

template <class T>
using has_trivial_assign = IMPEL_VOCABULARY::is_trivially_copy_assignable<T>;
template <class T>
using has_trivial_constructor = IMPEL_VOCABULARY::is_trivially_default_constructible<T>;
template <class T>
using has_trivial_copy_constructor = IMPEL_VOCABULARY::is_trivially_copy_constructible<T>;
template <class T>
using has_trivial_destructor = IMPEL_VOCABULARY::is_trivially_destructible<T>;

// Classes and not aliases, since programs specialise them.
template <class T>
struct is_non_bool_integral : IMPEL_VOCABULARY::conjunction<is_integral<T>, is_different<T, bool>> {
};
template <class T>
struct is_non_bool_arithmetic
    : IMPEL_VOCABULARY::conjunction<is_arithmetic<T>, is_different<T, bool>> {};
template <class T>
struct is_numeric : IMPEL_VOCABULARY::conjunction<is_convertible<int, T>, is_convertible<T, int>> {
};
template <class T>
struct is_non_const_reference
    : IMPEL_VOCABULARY::is_same<T, std::add_lvalue_reference_t<plain_t<T>>> {};
template <class T>
struct is_proxy_reference : IMPEL_VOCABULARY::false_type {};

template <class T>
inline constexpr bool is_non_const_reference_v = is_non_const_reference<T>::value;
template <class T>
inline constexpr bool is_proxy_reference_v = is_proxy_reference<T>::value;

template <class Iterator>
using it_value_t = iterator_value_t<Iterator>;
template <class Iterator>
using it_reference_t = iterator_reference_t<Iterator>;
template <class Iterator>
using it_difference_t = iterator_difference_t<Iterator>;
template <class Iterator>
using it_pointer_t = iterator_pointer_t<Iterator>;

template <class T>
using identity_ = type_box<T>;
template <class... Conditions>
using and_ = IMPEL_VOCABULARY::conjunction<Conditions...>;
template <class... Conditions>
using or_ = IMPEL_VOCABULARY::disjunction<Conditions...>;
template <class Condition>
using not_ = IMPEL_VOCABULARY::negation<Condition>;

template <class Function, operator_kind Kind>
inline constexpr bool is_functor_of = false;
template <template <class> class Functor, class T, operator_kind Kind>
inline constexpr bool is_functor_of<Functor<T>, Kind> = operator_kind_of<Functor<T>, T> == Kind;

template <class Function, operator_kind... Kinds>
inline constexpr bool is_one_on_numbers = false;
template <template <class> class Functor, class T, operator_kind... Kinds>
inline constexpr bool is_one_on_numbers<Functor<T>, Kinds...> = std::is_arithmetic_v<T> &&
                                                                (is_functor_of<Functor<T>, Kinds> ||
                                                                 ...);

template <class Function>
struct is_commutative
    : IMPEL_VOCABULARY::bool_constant<is_one_on_numbers<
          Function, operator_kind::plus, operator_kind::multiplies, operator_kind::minimum,
          operator_kind::maximum, operator_kind::logical_and, operator_kind::logical_or,
          operator_kind::bit_and, operator_kind::bit_or, operator_kind::bit_xor>> {};

}  // namespace detail

using IMPEL_VOCABULARY::conjunction;
using IMPEL_VOCABULARY::conjunction_v;
using IMPEL_VOCABULARY::disjunction;
using IMPEL_VOCABULARY::disjunction_v;
using IMPEL_VOCABULARY::false_type;
using IMPEL_VOCABULARY::integral_constant;
using IMPEL_VOCABULARY::negation;
using IMPEL_VOCABULARY::negation_v;
using IMPEL_VOCABULARY::true_type;
using IMPEL_VOCABULARY::void_t;

template <bool... Values>
using conjunction_value = IMPEL_VOCABULARY::bool_constant<(Values && ...)>;
template <bool... Values>
using disjunction_value = IMPEL_VOCABULARY::bool_constant<(Values || ...)>;
template <bool Value>
using negation_value = IMPEL_VOCABULARY::bool_constant<!Value>;

template <bool... Values>
inline constexpr bool conjunction_value_v = conjunction_value<Values...>::value;
template <bool... Values>
inline constexpr bool disjunction_value_v = disjunction_value<Values...>::value;
template <bool Value>
inline constexpr bool negation_value_v = !Value;

template <class Function>
struct unary_traits
    : unary_function<typename Function::argument_type, typename Function::result_type> {
  using function_type = Function;
};
template <class Function>
struct binary_traits
    : binary_function<typename Function::first_argument_type,
                      typename Function::second_argument_type, typename Function::result_type> {
  using function_type = Function;
};

template <class...>
using voider = detail::type_box<void>;
template <class T>
using remove_cvref = detail::type_box<detail::plain_t<T>>;
template <class T>
using remove_cvref_t = detail::plain_t<T>;

template <class T>
inline constexpr bool is_execution_policy_v = detail::is_policy<T>;
template <class T>
inline constexpr bool is_operator_plus_function_object_v =
    detail::is_functor_of<T, detail::operator_kind::plus>;
template <class T>
inline constexpr bool is_operator_less_function_object_v =
    detail::is_functor_of<T, detail::operator_kind::less>;
template <class T>
inline constexpr bool is_operator_greater_function_object_v =
    detail::is_functor_of<T, detail::operator_kind::greater>;
template <class T>
inline constexpr bool is_operator_less_or_greater_function_object_v =
    is_operator_less_function_object_v<T> || is_operator_greater_function_object_v<T>;

template <class T>
using is_execution_policy = IMPEL_VOCABULARY::bool_constant<is_execution_policy_v<T>>;
template <class T>
using is_operator_plus_function_object =
    IMPEL_VOCABULARY::bool_constant<is_operator_plus_function_object_v<T>>;
template <class T>
using is_operator_less_function_object =
    IMPEL_VOCABULARY::bool_constant<is_operator_less_function_object_v<T>>;
template <class T>
using is_operator_greater_function_object =
    IMPEL_VOCABULARY::bool_constant<is_operator_greater_function_object_v<T>>;
template <class T>
using is_operator_less_or_greater_function_object =
    IMPEL_VOCABULARY::bool_constant<is_operator_less_or_greater_function_object_v<T>>;

THRUST_NAMESPACE_END
