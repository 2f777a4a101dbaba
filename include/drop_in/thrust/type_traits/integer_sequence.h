// Lists of integers at compile time.
#pragma once

#include <utility>

#include "../../../impel/core/vocabulary.h"
#include "../detail/config.h"

#if IMPEL_CUDA_STD_VOCABULARY
#include <cuda/std/utility>
#endif

THRUST_NAMESPACE_BEGIN

using IMPEL_VOCABULARY::index_sequence;
using IMPEL_VOCABULARY::integer_sequence;
using IMPEL_VOCABULARY::make_index_sequence;
using IMPEL_VOCABULARY::make_integer_sequence;

namespace detail {

template <class T, T... Index>
integer_sequence<T, static_cast<T>(static_cast<T>(sizeof...(Index)) - 1 - Index)...> counted_down(
    integer_sequence<T, Index...>);
template <class T, T Value, template <class U, U...> class Sequence, T... Index>
Sequence<T, Value, Index...> with_front(Sequence<T, Index...>);
template <class T, T Value, template <class U, U...> class Sequence, T... Index>
Sequence<T, Index..., Value> with_back(Sequence<T, Index...>);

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
