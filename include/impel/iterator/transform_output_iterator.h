// An output that passes each value through a function on its way in.
#pragma once

#include "iterator_adaptor.h"
#include "proxy_view.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// `Function` is a box, or a reference to one.
template <class Function, class Place>
struct transform_output_proxy {
  Function function;
  mutable Place place;

  IMPEL_ANY_SIDE
  template <class T>
  IMPEL_HOST_DEVICE IMPEL_INLINE const transform_output_proxy& operator=(  // NOLINT(*-assign*)
      const T& value) const {
    *place = function.held(value);
    return *this;
  }

  IMPEL_ANY_SIDE
  template <class T, if_move_only<T> = 0>
  IMPEL_HOST_DEVICE IMPEL_INLINE const transform_output_proxy& operator=(  // NOLINT(*-assign*)
      T&& value) const {
    *place = function.held(static_cast<T&&>(value));
    return *this;
  }
};

template <class Function, class Place>
inline constexpr bool stands_alone<transform_output_proxy<Function, Place>> =
    !std::is_reference_v<Function>;

}  // namespace detail

/// Writing `value` through it does `*base = function(value)`. It cannot be read.
template <class Function, class Iterator>
class transform_output_iterator
    : public iterator_adaptor<
          transform_output_iterator<Function, Iterator>, Iterator, use_default, use_default,
          use_default,
          detail::transform_output_proxy<detail::proxy_function_t<Function, Iterator>, Iterator>> {
  using adaptor = typename transform_output_iterator::iterator_adaptor_;

 public:
  transform_output_iterator() = default;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE transform_output_iterator(const Iterator& base, Function function)
      : adaptor(base), function_(function) {}

 private:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE typename adaptor::reference dereference() const {
    return {function_, this->base()};
  }

  detail::box<Function> function_;

  friend class iterator_core_access;
  friend struct detail::view_maker<transform_output_iterator>;
};

IMPEL_ANY_SIDE
template <class Function, class Iterator>
IMPEL_HOST_DEVICE transform_output_iterator<Function, Iterator> make_transform_output_iterator(
    Iterator base, Function function) {
  return transform_output_iterator<Function, Iterator>(base, function);
}

template <class Function, class Base>
struct detail::view_maker<transform_output_iterator<Function, Base>> {
  IMPEL_ANY_SIDE
  template <side Side>
  static IMPEL_HOST_DEVICE auto make(const transform_output_iterator<Function, Base>& iterator) {
    return detail::proxy_view<transform_output_proxy, Side>(
        iterator, detail::on_side<Side>(iterator.function_.held));
  }
};

namespace detail {
template <class Function, class Base>
inline constexpr bool packs_bits<transform_output_iterator<Function, Base>> = packs_bits<Base>;
template <class Function, class Base>
inline constexpr bool steps_by_base<transform_output_iterator<Function, Base>> = true;
}  // namespace detail

IMPEL_NAMESPACE_END
