// Describes a range by its runs of equal neighbours.
#pragma once

#include "../dispatch/predicates.h"
#include "detail/calls.h"

IMPEL_NAMESPACE_BEGIN

/// For each run of neighbours that are `same`, writes its first element and its length.
/// \like unique_by_key_copy
IMPEL_QUALIFIED_ALGORITHM(run_length_encode, {role::start, role::end, role::kept, role::kept}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Values, class Counts, class Equal = equal_for<Input>>
  static IMPEL_HOST_DEVICE pair<Values, Counts> run(Policy& policy, Input first, Input last,
                                                    Values values_result, Counts counts_result,
                                                    Equal same = {}) {
    // An integer output's own type is as exact as that output can be, and often smaller.
    using count = std::conditional_t<std::is_integral_v<value_t<Counts>>, value_t<Counts>, index_t>;
    return detail::call_reduce_by_key<count>(policy, first, last, repeated<count>{1}, values_result,
                                             counts_result, same, plus<count>{});
  }
};

IMPEL_NAMESPACE_END
