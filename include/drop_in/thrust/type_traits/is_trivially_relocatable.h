// Whether moving an object's bytes moves the object.
#pragma once

#include "../../../impel/core/tuple.h"
#include "is_contiguous_iterator.h"

THRUST_NAMESPACE_BEGIN

/// Specialise this as true for a type of yours.
template <class T>
struct proclaim_trivially_relocatable : IMPEL_VOCABULARY::false_type {};

template <class T>
inline constexpr bool is_trivially_relocatable_v =
    std::is_trivially_copyable_v<T> ||
    proclaim_trivially_relocatable<std::remove_all_extents_t<T>>::value;
template <class... Ts>
inline constexpr bool is_trivially_relocatable_v<tuple<Ts...>> =
    proclaim_trivially_relocatable<tuple<Ts...>>::value || (is_trivially_relocatable_v<Ts> && ...);
template <class First, class Second>
inline constexpr bool is_trivially_relocatable_v<pair<First, Second>> =
    proclaim_trivially_relocatable<pair<First, Second>>::value ||
    is_trivially_relocatable_v<tuple<First, Second>>;
template <class From, class To>
inline constexpr bool is_trivially_relocatable_to_v =
    std::is_same_v<From, To>&& is_trivially_relocatable_v<To>;
template <class From, class To>
inline constexpr bool is_indirectly_trivially_relocate_to_v =
    is_contiguous_iterator_v<From>&& is_contiguous_iterator_v<To>&&
        is_trivially_relocatable_to_v<iterator_value_t<From>, iterator_value_t<To>>;

template <class T>
using is_trivially_relocatable = IMPEL_VOCABULARY::bool_constant<is_trivially_relocatable_v<T>>;
template <class From, class To>
using is_trivially_relocatable_to =
    IMPEL_VOCABULARY::bool_constant<is_trivially_relocatable_to_v<From, To>>;
template <class From, class To>
using is_indirectly_trivially_relocatable_to =
    IMPEL_VOCABULARY::bool_constant<is_indirectly_trivially_relocate_to_v<From, To>>;

THRUST_NAMESPACE_END

/// Proclaims one type. Use it outside every namespace.
#define THRUST_PROCLAIM_TRIVIALLY_RELOCATABLE(...)                                     \
  THRUST_NAMESPACE_BEGIN                                                               \
  template <>                                                                          \
  struct proclaim_trivially_relocatable<__VA_ARGS__> : IMPEL_VOCABULARY::true_type {}; \
  THRUST_NAMESPACE_END

#if IMPEL_HAS_CUDA
struct __half;   // NOLINT(bugprone-reserved-identifier)
struct __half2;  // NOLINT(bugprone-reserved-identifier)
THRUST_PROCLAIM_TRIVIALLY_RELOCATABLE(__half)
THRUST_PROCLAIM_TRIVIALLY_RELOCATABLE(__half2)
#endif
