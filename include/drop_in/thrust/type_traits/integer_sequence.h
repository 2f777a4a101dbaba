// Lists of integers at compile time.
#pragma once

#include <utility>

#include "../detail/config.h"

THRUST_NAMESPACE_BEGIN

using std::index_sequence;
using std::integer_sequence;
using std::make_index_sequence;
using std::make_integer_sequence;

namespace detail {

template <class T, T... I>
integer_sequence<T, static_cast<T>(static_cast<T>(sizeof...(I)) - 1 - I)...> counted_down(
    integer_sequence<T, I...>);
template <class T, T Value, T... I>
integer_sequence<T, Value, I...> with_front(integer_sequence<T, I...>);
template <class T, T Value, T... I>
integer_sequence<T, I..., Value> with_back(integer_sequence<T, I...>);

}  // namespace detail

template <class T, std::size_t N>
using make_reversed_integer_sequence =
    decltype(detail::counted_down(make_integer_sequence<T, static_cast<T>(N)>{}));
template <std::size_t N>
using make_reversed_index_sequence = make_reversed_integer_sequence<std::size_t, N>;
template <class T, T Value, class Sequence>
using integer_sequence_push_front = decltype(detail::with_front<T, Value>(Sequence{}));
template <class T, T Value, class Sequence>
using integer_sequence_push_back = decltype(detail::with_back<T, Value>(Sequence{}));

THRUST_NAMESPACE_END
