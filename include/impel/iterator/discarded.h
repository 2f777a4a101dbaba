// The view of an output that is thrown away.
#pragma once

#include "../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Takes any value and keeps none.
struct any_assign {
  any_assign() = default;

  template <class T>
  IMPEL_HOST_DEVICE any_assign(const T& /*value*/) {}  // NOLINT(google-explicit-constructor)

  // libcu++'s tuple can be made from its first element alone. That must not swallow a whole row.
  template <template <class...> class Tuple, class... Rest>
  any_assign(Tuple<any_assign, Rest...>& row) = delete;

  template <class T>
  IMPEL_HOST_DEVICE any_assign& operator=(const T& /*value*/) {
    return *this;
  }

  template <class T>
  IMPEL_HOST_DEVICE const any_assign& operator=(const T& /*value*/) const {  // NOLINT(*-assign*)
    return *this;
  }
};

/// The view of a discard_iterator.
struct discarded {
  using value_type = any_assign;
  using reference = any_assign;

  IMPEL_HOST_DEVICE any_assign operator[](index_t /*i*/) const { return {}; }
  IMPEL_HOST_DEVICE discarded operator+(index_t /*i*/) const { return {}; }
};

}  // namespace detail
IMPEL_NAMESPACE_END
