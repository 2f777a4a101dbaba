// An output that hands each value, with its position, to a function.
#pragma once

#include "counting_iterator.h"
#include "proxy_view.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// `Function` is a box, or a reference to one.
template <class Function, class Place>
struct tabulate_output_proxy {
  Function function;
  Place position;

  IMPEL_ANY_SIDE
  template <class T>
  IMPEL_HOST_DEVICE IMPEL_INLINE const tabulate_output_proxy& operator=(  // NOLINT(*-assign*)
      const T& value) const {
    (void)function.held(*position, value);
    return *this;
  }

  IMPEL_ANY_SIDE
  template <class T, if_move_only<T> = 0>
  IMPEL_HOST_DEVICE IMPEL_INLINE const tabulate_output_proxy& operator=(  // NOLINT(*-assign*)
      T&& value) const {
    (void)function.held(*position, static_cast<T&&>(value));
    return *this;
  }
};

template <class Function, class Place>
inline constexpr bool stands_alone<tabulate_output_proxy<Function, Place>> = true;

}  // namespace detail

/// Writing `value` at position `i` calls `function(i, value)`. It cannot be read.
template <class Function, class System = use_default, class Difference = std::ptrdiff_t>
class tabulate_output_iterator
    : public iterator_adaptor<tabulate_output_iterator<Function, System, Difference>,
                              counting_iterator<Difference>, void, System, use_default,
                              detail::tabulate_output_proxy<detail::box<Function, true>,
                                                            counting_iterator<Difference>>> {
  using adaptor = typename tabulate_output_iterator::iterator_adaptor_;

 public:
  tabulate_output_iterator() = default;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE tabulate_output_iterator(Function function)  // NOLINT(google-explicit-*)
      : adaptor(counting_iterator<Difference>()), function_(function) {}

 private:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE typename adaptor::reference dereference() const {
    return {function_, this->base()};
  }

  detail::box<Function> function_;

  friend class iterator_core_access;
  friend struct detail::view_maker<tabulate_output_iterator>;
};

IMPEL_ANY_SIDE
template <class Function>
IMPEL_HOST_DEVICE tabulate_output_iterator<Function> make_tabulate_output_iterator(
    Function function) {
  return tabulate_output_iterator<Function>(function);
}

template <class Function, class System, class Difference>
struct detail::view_maker<tabulate_output_iterator<Function, System, Difference>> {
  IMPEL_ANY_SIDE
  template <side Side, class Iterator>
  static IMPEL_HOST_DEVICE auto make(const Iterator& iterator) {
    return detail::proxy_view<tabulate_output_proxy, Side>(
        iterator, detail::on_side<Side>(iterator.function_.held));
  }
};

IMPEL_NAMESPACE_END
