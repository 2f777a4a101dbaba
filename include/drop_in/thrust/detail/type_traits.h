// The type traits that Thrust has had, most of which are now the standard's.
#pragma once

#include "../../../impel/iterator/iterator_traits.h"
#include "config.h"

THRUST_NAMESPACE_BEGIN
namespace detail {

using std::add_const;
using std::add_cv;
using std::add_volatile;
using std::conditional;
using std::enable_if;
using std::false_type;
using std::integral_constant;
using std::invoke_result;
using std::invoke_result_t;
using std::is_arithmetic;
using std::is_assignable;
using std::is_base_of;
using std::is_const;
using std::is_convertible;
using std::is_copy_assignable;
using std::is_empty;
using std::is_floating_point;
using std::is_integral;
using std::is_pointer;
using std::is_reference;
using std::is_same;
using std::is_void;
using std::is_volatile;
using std::make_unsigned;
using std::remove_const;
using std::remove_cv;
using std::remove_reference;
using std::remove_volatile;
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

template <bool Condition, class Lazy>
struct lazy_enable_if : std::conditional_t<Condition, Lazy, std::enable_if<false>> {};
template <bool Condition, class Lazy>
using lazy_disable_if = lazy_enable_if<!Condition, Lazy>;
template <class A, class B>
using larger_type = std::conditional<(sizeof(A) < sizeof(B)), B, A>;

template <class T>
using has_trivial_assign = std::is_trivially_copy_assignable<T>;
template <class T>
using has_trivial_constructor = std::is_trivially_default_constructible<T>;
template <class T>
using has_trivial_copy_constructor = std::is_trivially_copy_constructible<T>;
template <class T>
using has_trivial_destructor = std::is_trivially_destructible<T>;

// Classes and not aliases, since programs specialise them.
template <class T>
struct is_non_bool_integral : std::conjunction<is_integral<T>, is_different<T, bool>> {};
template <class T>
struct is_non_bool_arithmetic : std::conjunction<is_arithmetic<T>, is_different<T, bool>> {};
template <class T>
struct is_non_const_reference : std::is_same<T, std::add_lvalue_reference_t<plain_t<T>>> {};
template <class T>
struct is_proxy_reference : std::false_type {};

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
using std::false_type;
using std::integral_constant;
using std::negation;
using std::negation_v;
using std::true_type;
using std::void_t;

template <bool... Values>
using conjunction_value = std::bool_constant<(Values && ...)>;
template <bool... Values>
using disjunction_value = std::bool_constant<(Values || ...)>;
template <bool Value>
using negation_value = std::bool_constant<!Value>;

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
