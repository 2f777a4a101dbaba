// The view of the iterators whose reference is a proxy that calls a functor.
#pragma once

#include "to_view.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// How a proxy holds an iterator's functor. The proxy may outlive the iterator, as it does under
/// std::reverse_iterator, and so has a copy, unless the iterator can only go forwards.
template <class Function, class Iterator>
using proxy_function_t = std::conditional_t<has_traversal<Iterator, bidirectional_traversal_tag>,
                                            box<Function, true>, const box<Function, true>&>;

/// A temporary that cannot be copied, such as a zip's row on the move, is passed on as it came.
template <class T>
using if_move_only =
    std::enable_if_t<!std::is_reference_v<T> && !std::is_copy_constructible_v<T>, int>;

/// `Proxy{functions, place}` for each place of `base`. It refers to the view's functions.
template <template <class, class> class Proxy, class Value, class Functions, class Base>
struct proxied {
  using value_type = Value;
  using reference = Proxy<const box<Functions, true>&, view_place<Base>>;
  box<Functions, true> functions;
  Base base;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE reference operator[](index_t i) const {
    return {functions, {&base, i}};
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE proxied operator+(index_t i) const { return {functions, base + i}; }
};

/// `functions` must be tied to `Side` already.
IMPEL_ANY_SIDE
template <template <class, class> class Proxy, side Side, class Iterator, class Functions>
IMPEL_HOST_DEVICE auto proxy_view(const Iterator& iterator, Functions functions) {
  auto base = detail::to_view<Side>(iterator.base());
  return proxied<Proxy, value_t<Iterator>, Functions, decltype(base)>{functions, base};
}

}  // namespace detail
IMPEL_NAMESPACE_END
