// Lets libcu++'s `get`, `tuple_size` and `tuple_element` take Impel's tuples and pairs, as they
// take Thrust's. Everything else works between the two libraries without this header.
#pragma once

#include <cuda/std/utility>

#include "tuple.h"

namespace cuda::std {

// The same functions and not wrappers, so that a call which finds both is not ambiguous.
using ::impel::detail::tuples::get;

template <class... Ts>
struct tuple_size<::impel::tuple<Ts...>> : integral_constant<size_t, sizeof...(Ts)> {};
template <class First, class Second>
struct tuple_size<::impel::pair<First, Second>> : integral_constant<size_t, 2> {};

template <size_t I, class... Ts>
struct tuple_element<I, ::impel::tuple<Ts...>> : ::std::tuple_element<I, ::impel::tuple<Ts...>> {};
template <size_t I, class First, class Second>
struct tuple_element<I, ::impel::pair<First, Second>>
    : ::std::tuple_element<I, ::impel::pair<First, Second>> {};

}  // namespace cuda::std
