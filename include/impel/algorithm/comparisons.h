// Compares two ranges: includes and lexicographical_compare.
#pragma once

#include "../iterator/discard_iterator.h"
#include "set_operations.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Takes the position where two ranges first differ, and passes on whether the first is the lesser.
template <class A, class B, class Less, class Sink>
struct compare_at {
  A a;
  length a_size;
  B b;
  length b_size;
  Less less;
  Sink sink;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t i) const {
    sink(i < b_size.get() && (i == a_size.get() || detail::holds(less, a[i], b[i])));
  }
};

}  // namespace detail

/// Compares two sorted ranges as multisets.
/// \pre Both are sorted by `comp`.
/// \return Whether the first has every element of the second, as many times.
/// \like set_union
IMPEL_QUALIFIED_ALGORITHM(includes,
                          {role::sorted_start, role::end, role::sorted_start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input1, class Input2, class Less = less_for<Input1, Input2>>
  static IMPEL_HOST_DEVICE returned<Policy, bool> run(Policy& policy, Input1 first1, Input1 last1,
                                                      Input2 first2, Input2 last2, Less comp = {}) {
    return detail::combine_sets<set_operation::subtract>(policy, first2, last2, first1, last1,
                                                         detail::rows_of(discarded{}),
                                                         comp) == index_t{0};
  }
};

/// Compares two ranges in dictionary order.
/// \pre `comp` is a strict weak order.
/// \return Whether the first comes before the second.
/// \like find_if
IMPEL_QUALIFIED_ALGORITHM(lexicographical_compare,
                          {role::start, role::end, role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input1, class Input2, class Less = less_for<Input1, Input2>>
  static IMPEL_HOST_DEVICE returned<Policy, bool> run(Policy& policy, Input1 first1, Input1 last1,
                                                      Input2 first2, Input2 last2, Less comp = {}) {
    const auto a = detail::input_for(policy, first1, last1);
    const auto b = detail::input_for(policy, first2, last2);
    if (detail::bound_of(a.size) <= 0 || detail::bound_of(b.size) <= 0)
      return !(b.size == index_t{0});
    const auto before = detail::functor_for(policy, comp);
    using order = plain_t<decltype(before)>;
    const auto common = detail::shorter(a.size, b.size);
    auto context = context_of(policy);
    result_slot<bool, decltype(context)> is_less(context);
    run_find(context, detail::map_view(not_equivalent<order>{before}, a.view, b.view), common,
             compare_at<decltype(a.view), decltype(b.view), order, decltype(is_less.sink())>{
                 a.view, a.size, b.view, b.size, before, is_less.sink()});
    return is_less.take();
  }
};

IMPEL_NAMESPACE_END
