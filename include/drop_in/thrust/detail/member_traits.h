// Thrust's macros that define traits about a type's members.
#pragma once

#include "type_traits.h"

THRUST_NAMESPACE_BEGIN
namespace detail {

/// Whether `Call<T, Args...>` is valid and converts to the signature's result, unless that is void.
template <template <class...> class Call, class T, class Signature, class = void>
struct fits_signature : false_type {};
template <template <class...> class Call, class T, class Result, class... Args>
struct fits_signature<Call, T, Result(Args...), std::void_t<Call<T, Args...>>>
    : integral_constant<bool, std::is_void_v<Result> ||
                                  std::is_convertible_v<Call<T, Args...>, Result>> {};

}  // namespace detail
THRUST_NAMESPACE_END

#define __THRUST_DEFINE_HAS_NESTED_TYPE(trait, name) \
  template <class T, class = void>                   \
  struct trait : THRUST_NS_QUALIFIER::false_type {}; \
  template <class T>                                 \
  struct trait<T, ::std::void_t<typename T::name>> : THRUST_NS_QUALIFIER::true_type {};

#define __THRUST_DEFINE_HAS_MEMBER_FUNCTION(trait, name)                               \
  template <class T, class... Args>                                                    \
  using trait##_call = decltype(::std::declval<T&>().name(::std::declval<Args>()...)); \
  template <class T, class Signature>                                                  \
  struct trait : THRUST_NS_QUALIFIER::detail::fits_signature<trait##_call, T, Signature> {};

#define __THRUST_DEFINE_IS_CALL_POSSIBLE __THRUST_DEFINE_HAS_MEMBER_FUNCTION
