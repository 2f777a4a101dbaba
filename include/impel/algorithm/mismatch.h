// Finds whether two ranges differ, and where.
#pragma once

#include "../core/pair.h"
#include "../dispatch/predicates.h"
#include "detail/calls.h"

IMPEL_NAMESPACE_BEGIN

/// Finds the first pair of counterparts for which `same(a, b)` fails.
/// \pre Without `last2`, the second range is as long as the first.
/// \return Their positions, or where the shorter range ends.
/// \like find_if
IMPEL_ALGORITHM(mismatch, {role::start, role::end, role::start, role::end},
                {role::start, role::end, role::beside}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input1, class Input2, class Equal = equal_for<Input1, Input2>>
  static IMPEL_HOST_DEVICE pair<Input1, Input2> run(Policy& policy, Input1 first1, Input1 last1,
                                                    Input2 first2, Input2 last2, Equal same = {}) {
    const auto differs = detail::answers_for<false>(policy, same);
    if constexpr (is_single_pass<Input1> || is_single_pass<Input2>) {
      for (; first1 != last1 && first2 != last2 && !differs(*first1, *first2); ++first1) ++first2;
      return {first1, first2};
    } else {
      const auto flags = detail::map_view(differs, detail::view_for(policy, first1),
                                          detail::view_for(policy, first2));
      const auto n =
          detail::shorter(detail::length_of(first1, last1), detail::length_of(first2, last2));
      return detail::advanced(first1, first2, detail::call_find(policy, flags, n));
    }
  }

  IMPEL_ANY_SIDE
  template <class Policy, class Input1, class Input2, class Equal = equal_for<Input1, Input2>,
            std::enable_if_t<!std::is_same_v<Equal, Input2>, int> = 0>
  static IMPEL_HOST_DEVICE pair<Input1, Input2> run(Policy& policy, Input1 first1, Input1 last1,
                                                    Input2 first2, Equal same = {}) {
    const auto differs = detail::answers_for<false>(policy, same);
    if constexpr (is_single_pass<Input1> || is_single_pass<Input2>) {
      for (; first1 != last1 && !differs(*first1, *first2); ++first1) ++first2;
      return {first1, first2};
    } else {
      const auto flags = detail::map_view(differs, detail::view_for(policy, first1),
                                          detail::view_for(policy, first2));
      return detail::advanced(first1, first2,
                              detail::call_find(policy, flags, detail::length_of(first1, last1)));
    }
  }
};

/// Compares [first1, last1) with the range at `first2`.
/// \pre The second range is as long as the first.
/// \return Whether `same(a, b)` holds for each pair of counterparts.
/// \like find_if
IMPEL_ALGORITHM(equal, {role::start, role::end, role::beside}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input1, class Input2, class Equal = equal_for<Input1, Input2>>
  static IMPEL_HOST_DEVICE returned<Policy, bool> run(Policy& policy, Input1 first1, Input1 last1,
                                                      Input2 first2, Equal same = {}) {
    const auto in = detail::input_for(policy, first1, last1);
    const auto differs = detail::map_view(detail::answers_for<false>(policy, same), in.view,
                                          detail::view_for(policy, first2));
    return detail::call_find(policy, differs, in.size) == in.size;
  }
};

IMPEL_NAMESPACE_END
