// Offsets a view without copying it, where it holds a functor or a value that is costly to copy.
#pragma once

#include "../../common/primitives.h"
#include "../tuning.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {
namespace serial {

template <class T>
inline constexpr bool is_costly_to_copy =
    !is_plain_bytes<T> || sizeof(T) > tuning::copied_view_bytes;

/// Must not outlive `*view`.
template <class View>
struct borrowed {
  const View* view;
  index_t start;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) operator[](index_t i) const {
    return (*view)[start + i];
  }

  IMPEL_HOST_DEVICE borrowed operator+(index_t i) const { return {view, start + i}; }
};

/// `view + start`, for use while `view` lives.
IMPEL_ANY_SIDE
template <class View>
IMPEL_HOST_DEVICE IMPEL_INLINE auto borrow(const View& view, index_t start) {
  if constexpr (is_costly_to_copy<View>) {
    return borrowed<View>{detail::address_of(view), start};
  } else {
    return view + start;
  }
}

template <class Keys, class Values>
auto borrow(const keyed<Keys, Values>& rows, index_t start) {
  const auto keys = serial::borrow(rows.keys, start);
  const auto values = serial::borrow(rows.values, start);
  return keyed<plain_t<decltype(keys)>, plain_t<decltype(values)>>{keys, values};
}

template <class Predicate, class Stencil>
auto borrow(keep_if<Predicate, Stencil>& keep, index_t start) {
  const auto stencil = serial::borrow(keep.stencil, start);
  return keep_if<Predicate&, plain_t<decltype(stencil)>>{keep.predicate, stencil};
}

template <class Equal, class Keys>
auto borrow(keep_run_heads<Equal, Keys>& keep, index_t start) {
  const auto keys = serial::borrow(keep.keys, start);
  return keep_run_heads<Equal&, plain_t<decltype(keys)>>{keep.equal, keys};
}

}  // namespace serial

template <class View>
struct view_traits<serial::borrowed<View>> : view_traits<View> {};

}  // namespace detail
IMPEL_NAMESPACE_END
