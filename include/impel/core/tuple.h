// A tuple for the host and for kernels, and the tuple of references that a zip_iterator yields.
#pragma once

#include "cuda_std_tuple.h"

#if !IMPEL_CUDA_STD_VOCABULARY
#include "own_tuple.h"
#endif

IMPEL_NAMESPACE_BEGIN

/// Pads the element lists of old programs. `tuple_size` does not count it.
struct null_type {
  IMPEL_HOST_DEVICE friend constexpr bool operator==(null_type, null_type) { return true; }
  IMPEL_HOST_DEVICE friend constexpr bool operator!=(null_type, null_type) { return false; }
  IMPEL_HOST_DEVICE friend constexpr bool operator<(null_type, null_type) { return false; }
};

template <class... Ts>
struct tuple_size<tuple<Ts...>>
    : IMPEL_VOCABULARY::integral_constant<std::size_t,
                                          (0U + ... + (std::is_same_v<Ts, null_type> ? 0U : 1U))> {
};

/// Takes lvalues when the types are spelled out, as in `make_tuple<int, int>(i, j)`.
template <class First, class... Rest>
IMPEL_HOST_DEVICE constexpr tuple<First, Rest...> make_tuple(
    const typename detail::type_box<First>::type& first,
    const typename detail::type_box<Rest>::type&... rest) {
  return tuple<First, Rest...>(first, rest...);
}

namespace detail::tuples {

/// Whether `T` is a `tuple` or a zip's reference.
template <class T>
inline constexpr bool is_tuple = false;
template <template <class...> class Tuple, class... Ts>
inline constexpr bool is_tuple<Tuple<Ts...>> =
    std::is_same_v<Tuple<Ts...>, tuple<Ts...>> ||
    std::is_same_v<Tuple<Ts...>, tuple_of_iterator_references<Ts...>>;

template <class T>
using if_tuple = std::enable_if_t<is_tuple<T>>;

}  // namespace detail::tuples

IMPEL_NAMESPACE_END
