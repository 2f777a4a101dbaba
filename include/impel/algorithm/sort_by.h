// Sorts records by a key that is drawn from each.
#pragma once

#include "../dispatch/predicates.h"
#include "detail/projected_sort.h"

IMPEL_NAMESPACE_BEGIN

IMPEL_QUALIFIED_BEGIN

/// Makes sort_by order a key, or a member of one, from the greatest down. It holds a copy: give it
/// a std::string_view of a long string.
IMPEL_ANY_SIDE
template <class Key>
IMPEL_HOST_DEVICE IMPEL_INLINE constexpr descending_key<Key> descending(Key key) {
  return {static_cast<Key&&>(key)};
}

IMPEL_QUALIFIED_END

namespace detail {

/// The keys that `projection` gives under `policy`, or no_view after an error.
IMPEL_ANY_SIDE
template <class Row, class Policy, class Projection>
IMPEL_HOST_DEVICE auto keys_for(const Policy& policy, [[maybe_unused]] Projection projection) {
  [[maybe_unused]] constexpr bool is_remote = !context_for<Policy>::shares_callers_memory;
  if constexpr (std::is_member_pointer_v<Projection>) {
    static_assert(!is_remote || std::is_member_object_pointer_v<Projection>,
                  "impel: a kernel cannot call a pointer to a member function; give sort_by a "
                  "functor that calls it.");
    return detail::keys_for<Row>(policy, member_projection<Projection>{projection});
  } else if constexpr (!is_device_lambda<Projection> &&
                       !detail::takes_in_some_form<Projection>(argument_list<const Row&>{})) {
    static_assert(never<Row>,
                  "impel: sort_by's projection must take one constant element and return its key; "
                  "for a comparator, call stable_sort.");
    return no_view{};
  } else {
    using key = plain_t<result_t<Projection, const Row&>>;
    constexpr key_shape shape = detail::shape_of<key>();
    static_assert(shape.is_valid,
                  "impel: sort_by's key must be a number, a std::string or std::string_view, or a "
                  "tuple of those; return its members as a tuple, or call stable_sort.");
    static_assert(!shape.has_text || !is_remote,
                  "impel: a GPU cannot sort by strings; use a CPU policy, or a key of numbers.");
    if constexpr (shape.is_valid && !(shape.has_text && is_remote)) {
      using sided = decltype(detail::functor_for(policy, projection));
      return row_keys<key, sided>{detail::functor_for(policy, projection)};
    } else {
      return no_view{};
    }
  }
}

}  // namespace detail

/// Sorts [first, last) by each element's key, `projection(element)`, keeping the order of elements
/// whose keys are equal. A key is a number, a string on a CPU, or a tuple or pair of keys; any of
/// those may be `descending`. NaN is the greatest number. `projection` may be a pointer to a
/// member. It may see copies of the elements, and may be called more than once for each.
/// \pre The iterators have random access.
/// \cost A few passes for short keys of numbers, and at most a sort by comparisons.
/// \scratch At most two copies of the elements, and of their keys and positions. A GPU that lacks
/// the room goes on in pieces.
/// \like stable_sort
IMPEL_QUALIFIED_ALGORITHM(sort_by, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Projection>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Iterator first, Iterator last,
                                    Projection projection) {
    detail::require_sortable<Policy, Iterator>();
    [[maybe_unused]] const auto key_of =
        detail::keys_for<view_value_t<view_for_t<Policy, Iterator>>>(policy, projection);
    if constexpr (is_view<plain_t<decltype(key_of)>>) {
      const length n = detail::length_of(first, last);
      if (n.bound < 2) return;
      auto context = context_of(policy);
      run_fitted_sort(context, keyed<view_for_t<Policy, Iterator>>{detail::view_for(policy, first)},
                      n, key_less<plain_t<decltype(key_of)>>{{}, key_of}, sort_projected{});
      context.finish();
    }
  }
};

IMPEL_NAMESPACE_END
