// Holds an iterator's functor, so that the iterator stays assignable when the functor is a lambda.
#pragma once

#include "../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The member is mutable because users' call operators need not be const.
template <class Function, bool = std::is_copy_assignable_v<Function>>
struct functor_box {
  mutable Function function;
};

template <class Function>
struct functor_box<Function, false> {
  mutable Function function;

  functor_box() = default;
  functor_box(const functor_box&) = default;
  ~functor_box() = default;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE explicit functor_box(const Function& held) : function(held) {}

  IMPEL_HOST_DEVICE functor_box& operator=(const functor_box& other) {
    if (this != &other) {
      detail::destroy(__builtin_addressof(function));
      detail::construct(__builtin_addressof(function), other.function);
    }
    return *this;
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
