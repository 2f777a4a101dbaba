// A range walked backwards.
#pragma once

#include "iterator_adaptor.h"
#include "to_view.h"

IMPEL_NAMESPACE_BEGIN

/// Yields the elements before `base()`, last first.
template <class Iterator>
class reverse_iterator
    : public iterator_adaptor<reverse_iterator<Iterator>, Iterator, use_default, use_default,
                              use_default, detail::element_at_t<Iterator>> {
  using adaptor = typename reverse_iterator::iterator_adaptor_;

 public:
  using iterator_type = Iterator;
  using difference_type = typename adaptor::difference_type;

  reverse_iterator() = default;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE explicit reverse_iterator(Iterator end) : adaptor(end) {}

  IMPEL_ANY_SIDE
  template <class Other, detail::if_converts<Other, Iterator> = 0>
  IMPEL_HOST_DEVICE reverse_iterator(  // NOLINT(google-explicit-constructor)
      const reverse_iterator<Other>& other)
      : adaptor(other.base()) {}

 private:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE typename adaptor::reference dereference() const { return element_after(0); }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE typename adaptor::reference element_after(detail::index_t n) const {
    return detail::element_at(this->base(), -1 - n);
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void increment() { --this->base_reference(); }
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void decrement() { ++this->base_reference(); }
  IMPEL_HOST_DEVICE void advance(difference_type n) { impel::advance(this->base_reference(), -n); }

  IMPEL_ANY_SIDE
  template <class Other>
  IMPEL_HOST_DEVICE difference_type distance_to(const Other& other) const {
    return this->base() - other.base();
  }

  friend class iterator_core_access;
};

IMPEL_ANY_SIDE
template <class Iterator>
IMPEL_HOST_DEVICE reverse_iterator<Iterator> make_reverse_iterator(Iterator end) {
  return reverse_iterator<Iterator>(end);
}

template <class Base>
struct detail::view_maker<reverse_iterator<Base>> : detail::reversed_view_maker<Base> {};

namespace detail {
template <class Base>
inline constexpr bool packs_bits<reverse_iterator<Base>> = packs_bits<Base>;
}  // namespace detail

IMPEL_NAMESPACE_END
