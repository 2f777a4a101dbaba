// Assigns a function of each element's position.
#pragma once

#include "detail/elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T>
struct cast_to {
  IMPEL_HOST_DEVICE IMPEL_INLINE T operator()(index_t i) const { return static_cast<T>(i); }
};

}  // namespace detail

IMPEL_OVERLOADS_BEGIN

/// Assigns `op(i)` to the element at each position `i` of [first, last).
IMPEL_ANY_SIDE
template <class Policy, class Iterator, class Operator>
IMPEL_HOST_DEVICE void tabulate(Policy& policy, Iterator first, Iterator last, Operator op) {
  const auto positions = detail::map_view(cast_to<difference_t<Iterator>>{}, indices{});
  detail::assign_n(policy, detail::map_view(detail::functor_for(policy, op), positions),
                   detail::length_of(first, last), detail::view_for(policy, first));
}

IMPEL_OVERLOADS_END

IMPEL_ALGORITHM(tabulate, "[]")

IMPEL_NAMESPACE_END
