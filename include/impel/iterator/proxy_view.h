// The view of the iterators whose reference is a proxy that calls a functor.
#pragma once

#include "to_view.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// One position of a view, reached with `*` as an iterator's is, so that a proxy can hold either.
template <class View>
struct view_place {
  View view;
  index_t i;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) operator*() const { return view[i]; }
};

/// `Proxy{functions, place}` for each place of `base`.
template <template <class, class> class Proxy, class Value, class Functions, class Base>
struct proxied {
  using value_type = Value;
  using reference = Proxy<Functions, view_place<Base>>;
  Functions functions;
  Base base;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE reference operator[](index_t i) const {
    return {functions, {base, i}};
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
