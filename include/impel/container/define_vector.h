// Gives vector_base another name, for host_vector and its kin.
#pragma once

#include "vector_base.h"

// Defines a class template, so that it deduces its element type and has its own default allocator.
// The special members are spelled out so that they carry IMPEL_LAUNCHES.
#define IMPEL_DEFINE_VECTOR(name, default_allocator)                                  \
  template <class T, class Allocator = default_allocator<T>>                          \
  class name : public detail::vector_base<T, Allocator> {                             \
    using base = detail::vector_base<T, Allocator>;                                   \
                                                                                      \
   public:                                                                            \
    using base::base;                                                                 \
    using base::operator=;                                                            \
    IMPEL_LAUNCHES name(std::initializer_list<T> values) : base(values) {}            \
    name() {}                                                                         \
    IMPEL_LAUNCHES name(const name& other) : base(other) {}                           \
    name(name&& other) noexcept : base(std::move(other)) {}                           \
    IMPEL_LAUNCHES name(const base& other) : base(other) {}                           \
    name(base&& other) noexcept : base(std::move(other)) {}                           \
    IMPEL_LAUNCHES ~name() {}                                                         \
    IMPEL_LAUNCHES name& operator=(const name& other) {                               \
      base::operator=(other);                                                         \
      return *this;                                                                   \
    }                                                                                 \
    IMPEL_LAUNCHES name& operator=(name&& other) noexcept(                            \
        std::is_nothrow_move_assignable_v<base>) {                                    \
      base::operator=(std::move(other));                                              \
      return *this;                                                                   \
    }                                                                                 \
  };                                                                                  \
  template <class T>                                                                  \
  name(std::initializer_list<T>) -> name<T>;                                          \
  template <class T>                                                                  \
  name(std::size_t, T) -> name<T>;                                                    \
  template <class Iterator, std::enable_if_t<detail::is_iterator<Iterator>, int> = 0> \
  name(Iterator, Iterator) -> name<iterator_value_t<Iterator>>;                       \
  template <class View>                                                               \
  name(const View&) -> name<detail::viewed_t<View>>;                                  \
  template <class T, class Allocator>                                                 \
  void swap(name<T, Allocator>& a, name<T, Allocator>& b) {                           \
    a.swap(b);                                                                        \
  }                                                                                   \
  static_assert(true)
