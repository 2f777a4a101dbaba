// Whether a range may read the memory that a vector is about to overwrite.
#pragma once

#include "../../iterator/constant_iterator.h"
#include "../../iterator/reverse_iterator.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Iterator>
inline constexpr bool reads_no_memory = false;
template <class T, class... Rest>
inline constexpr bool reads_no_memory<counting_iterator<T, Rest...>> = std::is_arithmetic_v<T>;
template <class... Arguments>
inline constexpr bool reads_no_memory<constant_iterator<Arguments...>> = true;

template <class Iterator>
inline constexpr bool reads_only_base = false;
template <class Base>
inline constexpr bool reads_only_base<reverse_iterator<Base>> = true;
template <class Base>
inline constexpr bool reads_only_base<std::reverse_iterator<Base>> = true;
template <class Base>
inline constexpr bool reads_only_base<std::move_iterator<Base>> = true;

/// True unless the range at `first` is known to lie outside the `bytes` at `memory`. A functor, or
/// an iterator of the program's own, may read anything.
template <class Iterator>
bool may_read([[maybe_unused]] const Iterator& first, [[maybe_unused]] const void* memory,
              [[maybe_unused]] std::size_t bytes) {
  if constexpr (is_contiguous_iterator_v<Iterator>) {
    const auto offset = reinterpret_cast<std::uintptr_t>(detail::to_raw_pointer(first)) -
                        reinterpret_cast<std::uintptr_t>(memory);
    return offset < bytes;
  } else if constexpr (reads_only_base<Iterator>) {
    return detail::may_read(first.base(), memory, bytes + 1);  // The base may be an end.
  } else {
    return !reads_no_memory<Iterator>;
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
