// A std::insert_iterator moves on as it is written to, which leaves its copies stale. So all the
// copies that an algorithm makes lead to one, which the call returns.
#pragma once

#include "arguments.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Inserter>
class shared_inserter {
 public:
  using iterator_category = std::output_iterator_tag;
  using value_type = void;
  using difference_type = std::ptrdiff_t;
  using pointer = void;
  using reference = void;

  explicit shared_inserter(Inserter& inserter) : inserter_(detail::address_of(inserter)) {}

  Inserter& operator*() const { return *inserter_; }
  shared_inserter& operator++() { return *this; }
  operator Inserter() const { return *inserter_; }

 private:
  Inserter* inserter_;
};

template <class T>
inline constexpr bool is_inserter = false;
template <class Container>
inline constexpr bool is_inserter<std::insert_iterator<Container>> = true;

template <class T>
using shared_t = std::conditional_t<is_inserter<T>, shared_inserter<T>, passed_t<T>>;

}  // namespace detail
IMPEL_NAMESPACE_END
