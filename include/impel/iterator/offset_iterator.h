// An iterator shifted by an offset that is applied only when an element is reached.
#pragma once

#include "iterator_adaptor.h"
#include "to_view.h"

IMPEL_NAMESPACE_BEGIN

/// Yields `*(base + offset)`. `Offset` may be an iterator, which is then read at each access, so
/// that earlier work on the device can set where a range starts.
template <class Iterator, class Offset = detail::difference_t<Iterator>>
class offset_iterator
    : public iterator_adaptor<offset_iterator<Iterator, Offset>, Iterator, use_default, use_default,
                              use_default, detail::element_at_t<Iterator>> {
  using adaptor = typename offset_iterator::iterator_adaptor_;

 public:
  using difference_type = typename adaptor::difference_type;
  using pointer = std::conditional_t<std::is_pointer_v<iterator_pointer_t<Iterator>>,
                                     iterator_pointer_t<Iterator>, typename adaptor::pointer>;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE offset_iterator(Iterator base = {}, Offset shift = {})  // NOLINT(google-expl*)
      : adaptor(base), offset_(shift) {}

  IMPEL_HOST_DEVICE const Offset& offset() const { return offset_; }
  IMPEL_HOST_DEVICE Offset& offset() { return offset_; }

 private:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE difference_type offset_value() const {
    if constexpr (detail::is_iterator<Offset>) {
      const detail::value_t<Offset> value = *offset_;
      return static_cast<difference_type>(value);
    } else {
      return static_cast<difference_type>(offset_);
    }
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE typename adaptor::reference dereference() const { return element_after(0); }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE typename adaptor::reference element_after(detail::index_t n) const {
    return detail::element_at(this->base(), offset_value() + n);
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void advance(difference_type n) {
    if constexpr (detail::is_iterator<Offset>) {
      this->base_reference() += n;
    } else {
      const auto moved = static_cast<difference_type>(offset_value() + n);
      if (static_cast<difference_type>(static_cast<Offset>(moved)) == moved) {
        offset_ = static_cast<Offset>(moved);
      } else {
        impel::advance(this->base_reference(), n);  // `Offset` cannot hold the sum.
      }
    }
  }
  IMPEL_HOST_DEVICE void increment() { advance(1); }
  IMPEL_HOST_DEVICE void decrement() { advance(-1); }

  IMPEL_HOST_DEVICE bool equal(const offset_iterator& other) const {
    return distance_to(other) == 0;
  }

  // One offset cancels out, which spares reading it before the work that sets it has run.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE difference_type distance_to(const offset_iterator& other) const {
    const difference_type bases = other.base() - this->base();
    return offset_ == other.offset_ ? bases : bases + other.offset_value() - offset_value();
  }

  Offset offset_;

  friend class iterator_core_access;
};

template <class Iterator>
offset_iterator(Iterator) -> offset_iterator<Iterator>;

namespace detail {

/// `first[0]`, `first[0] + 1`, ..., with `first[0]` read where the primitive runs.
template <class First>
struct indices_from {
  First first;
  index_t start = 0;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE index_t operator[](index_t i) const {
    return static_cast<index_t>(first[0]) + start + i;
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE indices_from operator+(index_t i) const { return {first, start + i}; }
};

template <class Base, class Offset>
struct view_maker<offset_iterator<Base, Offset>> {
  IMPEL_ANY_SIDE
  template <side Side>
  static IMPEL_HOST_DEVICE auto make(const offset_iterator<Base, Offset>& iterator) {
    auto base = detail::to_view<Side>(iterator.base());
    if constexpr (is_iterator<Offset>) {
      return permuted<decltype(base), indices_from<view_t<Side, Offset>>>{
          base, {detail::to_view<Side>(iterator.offset())}};
    } else {
      return base + static_cast<index_t>(iterator.offset());
    }
  }
};

template <class Base, class Offset>
inline constexpr bool packs_bits<offset_iterator<Base, Offset>> = packs_bits<Base>;

}  // namespace detail
IMPEL_NAMESPACE_END
