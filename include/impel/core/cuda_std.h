// Lets libcu++'s `get`, `apply`, `tuple_cat`, `tuple_size` and `tuple_element` take Impel's own
// tuples and pairs. Everything else works between the two without this header.
#pragma once

#include <cuda/std/utility>

#include "zip_function.h"

#if !IMPEL_CUDA_STD_VOCABULARY

namespace cuda::std {

// The same functions and not wrappers, so that a call which finds both is not ambiguous.
using ::impel::detail::tuples::get;

template <class... Tuples, enable_if_t<(::impel::detail::tuples::is_own<Tuples> || ...), int> = 0>
IMPEL_HOST_DEVICE constexpr auto tuple_cat(Tuples&&... parts) {
  return ::impel::tuple_cat(static_cast<Tuples&&>(parts)...);
}

// libcu++'s own takes anything, so each of these must be more specialised.
#define IMPEL_APPLY_TO(...)                                                            \
  template <class Function, class... Ts>                                               \
  IMPEL_HOST_DEVICE decltype(auto) apply(Function&& function, __VA_ARGS__ arguments) { \
    return ::impel::detail::spread(static_cast<Function&&>(function),                  \
                                   static_cast<__VA_ARGS__>(arguments),                \
                                   ::std::index_sequence_for<Ts...>{});                \
  }
IMPEL_APPLY_TO(::impel::tuple<Ts...>&)
IMPEL_APPLY_TO(::impel::tuple<Ts...>&&)
IMPEL_APPLY_TO(const ::impel::tuple<Ts...>&)
#undef IMPEL_APPLY_TO

template <class... Ts>
struct tuple_size<::impel::tuple<Ts...>> : integral_constant<size_t, sizeof...(Ts)> {};
template <class First, class Second>
struct tuple_size<::impel::pair<First, Second>> : integral_constant<size_t, 2> {};

template <size_t Index, class... Ts>
struct tuple_element<Index, ::impel::tuple<Ts...>>
    : ::std::tuple_element<Index, ::impel::tuple<Ts...>> {};
template <size_t Index, class First, class Second>
struct tuple_element<Index, ::impel::pair<First, Second>>
    : ::std::tuple_element<Index, ::impel::pair<First, Second>> {};

}  // namespace cuda::std

#endif
