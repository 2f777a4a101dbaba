// The iterator of Impel's vectors: a pointer under a type of its own.
#pragma once

#include "iterator_adaptor.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// std::span asks for this, which holds where the host can read the elements.
template <class Pointer>
struct contiguity {};
#if defined(__cpp_lib_ranges)
template <class T>
struct contiguity<T*> {
  using iterator_concept = std::contiguous_iterator_tag;
};
#endif

// NOLINTBEGIN(google-explicit-constructor): pointers and iterators convert, as in Thrust.
template <class Pointer>
class normal_iterator : public iterator_adaptor<normal_iterator<Pointer>, Pointer>,
                        public contiguity<Pointer> {
  using adaptor = iterator_adaptor<normal_iterator, Pointer>;

 public:
  using pointer = Pointer;

  normal_iterator() = default;
  IMPEL_HOST_DEVICE normal_iterator(Pointer position) : adaptor(position) {}

  template <class Other, if_converts<Other, Pointer> = 0>
  IMPEL_HOST_DEVICE normal_iterator(const normal_iterator<Other>& other) : adaptor(other.base()) {}

  IMPEL_HOST_DEVICE Pointer operator->() const { return this->base(); }
};
// NOLINTEND(google-explicit-constructor)

template <class Pointer>
IMPEL_HOST_DEVICE normal_iterator<Pointer> make_normal_iterator(Pointer position) {
  return normal_iterator<Pointer>(position);
}

}  // namespace detail
IMPEL_NAMESPACE_END
