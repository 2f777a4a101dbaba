// The type traits that Thrust has had, most of which are now the standard's.
#pragma once

#include "../../../impel/execution/policy.h"
#include "config.h"

THRUST_NAMESPACE_BEGIN
namespace detail {

using std::add_const;
using std::conditional;
using std::enable_if;
using std::false_type;
using std::integral_constant;
using std::is_arithmetic;
using std::is_assignable;
using std::is_base_of;
using std::is_const;
using std::is_convertible;
using std::is_empty;
using std::is_floating_point;
using std::is_integral;
using std::is_pointer;
using std::is_reference;
using std::is_same;
using std::is_void;
using std::make_unsigned;
using std::remove_const;
using std::remove_cv;
using std::remove_reference;
using std::true_type;

template <class T>
using add_reference = std::add_lvalue_reference<T>;
template <class T>
using is_pod = std::is_trivial<T>;
template <class A, class B>
using is_different = std::negation<std::is_same<A, B>>;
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

template <class T>
using identity_ = type_box<T>;
template <class... Conditions>
using and_ = std::conjunction<Conditions...>;
template <class... Conditions>
using or_ = std::disjunction<Conditions...>;
template <class Condition>
using not_ = std::negation<Condition>;

template <class Function, operator_kind Kind>
inline constexpr bool is_functor_of = false;
template <template <class> class Functor, class T, operator_kind Kind>
inline constexpr bool is_functor_of<Functor<T>, Kind> = operator_kind_of<Functor<T>, T> == Kind;

}  // namespace detail

using std::conjunction;
using std::conjunction_v;
using std::disjunction;
using std::disjunction_v;
using std::negation;
using std::negation_v;
using std::void_t;

template <bool... Values>
using conjunction_value = std::bool_constant<(Values && ...)>;
template <bool... Values>
using disjunction_value = std::bool_constant<(Values || ...)>;
template <bool Value>
using negation_value = std::bool_constant<!Value>;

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
using is_execution_policy = std::bool_constant<is_execution_policy_v<T>>;
template <class T>
using is_operator_plus_function_object = std::bool_constant<is_operator_plus_function_object_v<T>>;
template <class T>
using is_operator_less_function_object = std::bool_constant<is_operator_less_function_object_v<T>>;
template <class T>
using is_operator_greater_function_object =
    std::bool_constant<is_operator_greater_function_object_v<T>>;
template <class T>
using is_operator_less_or_greater_function_object =
    std::bool_constant<is_operator_less_or_greater_function_object_v<T>>;

THRUST_NAMESPACE_END
