// Every nth element of a range.
#pragma once

#include "counting_iterator.h"

IMPEL_NAMESPACE_BEGIN

/// Yields `base[0]`, `base[stride]`, ... `Stride` is a runtime_value or a compile_time_value. The
/// ends of a range must lie a whole number of strides apart.
template <class Iterator, class Stride>
class strided_iterator : public iterator_adaptor<strided_iterator<Iterator, Stride>, Iterator> {
  static_assert(detail::is_random_access<Iterator>,
                "impel: strided_iterator needs a random-access iterator.");
  using adaptor = typename strided_iterator::iterator_adaptor_;

 public:
  using difference_type = typename adaptor::difference_type;

  strided_iterator() = default;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE strided_iterator(Iterator base, Stride step = {})  // NOLINT(google-explicit-*)
      : adaptor(base), stride_(step) {}

  IMPEL_HOST_DEVICE difference_type stride() const {
    return static_cast<difference_type>(stride_.value);
  }

 private:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE detail::element_at_t<Iterator> element_after(detail::index_t n) const {
    return detail::element_at(this->base(), n * stride());
  }

  IMPEL_HOST_DEVICE void advance(difference_type n) {
    impel::advance(this->base_reference(), n * stride());
  }
  IMPEL_HOST_DEVICE void increment() { advance(1); }
  IMPEL_HOST_DEVICE void decrement() { advance(-1); }

  IMPEL_ANY_SIDE
  template <class Other>
  IMPEL_HOST_DEVICE difference_type distance_to(const Other& other) const {
    return (other.base() - this->base()) / stride();
  }

  Stride stride_{};

  friend class iterator_core_access;
  friend struct detail::view_maker<strided_iterator>;
};

IMPEL_ANY_SIDE
template <class Iterator, class Step>
IMPEL_HOST_DEVICE auto make_strided_iterator(Iterator base, Step stride) {
  return strided_iterator<Iterator, runtime_value<Step>>(base, {stride});
}

IMPEL_ANY_SIDE
template <auto Step, class Iterator>
IMPEL_HOST_DEVICE auto make_strided_iterator(Iterator base) {
  return strided_iterator<Iterator, compile_time_value<Step>>(base);
}

template <class Base, class Stride>
struct detail::view_maker<strided_iterator<Base, Stride>> {
  IMPEL_ANY_SIDE
  template <side Side>
  static IMPEL_HOST_DEVICE permuted<view_t<Side, Base>, counted<index_t, Stride>> make(
      const strided_iterator<Base, Stride>& iterator) {
    return {detail::to_view<Side>(iterator.base()), {0, iterator.stride_}};
  }
};

namespace detail {
template <class Base, class Stride>
inline constexpr bool packs_bits<strided_iterator<Base, Stride>> = packs_bits<Base>;
}  // namespace detail

IMPEL_NAMESPACE_END
