// The predicates that algorithms build and that a backend may recognise, to give them a faster
// loop.
#pragma once

#include "primitives.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Whether `predicate`'s answer is `Wanted`.
template <bool Wanted, class Predicate>
struct answers {
  Predicate predicate;

  IMPEL_ANY_SIDE
  template <class... Args>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(Args&&... args) const {
    return static_cast<bool>(predicate(args...)) == Wanted;
  }
};

template <class Equal, class T>
struct equals_value {
  T value;

  IMPEL_ANY_SIDE
  template <class Argument>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(const Argument& element) const {
    return static_cast<bool>(Equal{}(element, detail::value_now(value)));
  }
};

template <class Count, class Predicate>
struct one_if {
  Predicate predicate;

  IMPEL_ANY_SIDE
  template <class... Args>
  IMPEL_HOST_DEVICE IMPEL_INLINE Count operator()(Args&&... args) const {
    return predicate(args...) ? Count{1} : Count{0};
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
