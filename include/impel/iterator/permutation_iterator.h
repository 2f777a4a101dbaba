// A range visited in the order that another range gives.
#pragma once

#include "iterator_adaptor.h"
#include "to_view.h"

IMPEL_NAMESPACE_BEGIN

/// Yields `elements[*index]`: a gather when read, and a scatter when written. `base()` is the index
/// iterator.
template <class ElementIterator, class IndexIterator>
class permutation_iterator
    : public iterator_adaptor<permutation_iterator<ElementIterator, IndexIterator>, IndexIterator,
                              detail::value_t<ElementIterator>,
                              detail::common_system_t<iterator_system_t<ElementIterator>,
                                                      iterator_system_t<IndexIterator>>,
                              use_default, detail::element_at_t<ElementIterator>> {
  using adaptor = typename permutation_iterator::iterator_adaptor_;

 public:
  permutation_iterator() = default;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE explicit permutation_iterator(ElementIterator elements, IndexIterator index)
      : adaptor(index), elements_(elements) {}

  IMPEL_ANY_SIDE
  template <class OtherElements, class OtherIndex,
            detail::if_converts<OtherElements, ElementIterator> = 0,
            detail::if_converts<OtherIndex, IndexIterator> = 0>
  IMPEL_HOST_DEVICE permutation_iterator(  // NOLINT(google-explicit-constructor)
      const permutation_iterator<OtherElements, OtherIndex>& other)
      : adaptor(other.base()), elements_(other.elements_.held) {}

 private:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE typename adaptor::reference dereference() const {
    const detail::value_t<IndexIterator> index = *this->base();
    return detail::element_at(elements_.held, static_cast<detail::index_t>(index));
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE typename adaptor::reference element_after(detail::index_t n) const {
    const detail::value_t<IndexIterator> index = detail::element_at(this->base(), n);
    return detail::element_at(elements_.held, static_cast<detail::index_t>(index));
  }

  detail::box<ElementIterator, true> elements_;

  friend class iterator_core_access;
  friend struct detail::view_maker<permutation_iterator>;
  template <class, class>
  friend class permutation_iterator;
};

IMPEL_ANY_SIDE
template <class ElementIterator, class IndexIterator>
IMPEL_HOST_DEVICE permutation_iterator<ElementIterator, IndexIterator> make_permutation_iterator(
    ElementIterator elements, IndexIterator index) {
  return permutation_iterator<ElementIterator, IndexIterator>(elements, index);
}

template <class Elements, class Index>
struct detail::view_maker<permutation_iterator<Elements, Index>> {
  static const Elements& elements_of(const permutation_iterator<Elements, Index>& iterator) {
    return iterator.elements_.held;
  }

  IMPEL_ANY_SIDE
  template <side Side>
  static IMPEL_HOST_DEVICE permuted<view_t<Side, Elements>, view_t<Side, Index>> make(
      const permutation_iterator<Elements, Index>& iterator) {
    return {detail::to_view<Side>(iterator.elements_.held), detail::to_view<Side>(iterator.base())};
  }
};

namespace detail {
template <class Elements, class Index>
inline constexpr bool packs_bits<permutation_iterator<Elements, Index>> = packs_bits<Elements>;
}  // namespace detail

IMPEL_NAMESPACE_END
