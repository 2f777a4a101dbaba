// Describes a range by its runs of equal neighbours.
#pragma once

#include "detail/calls.h"
#include "detail/predicates.h"

IMPEL_NAMESPACE_BEGIN
IMPEL_OVERLOADS_BEGIN

/// For each run of neighbours that are `same`, writes its first element and its length. Returns the
/// ends of the outputs.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Values, class Counts, class Equal = equal_for<Input>>
IMPEL_HOST_DEVICE pair<Values, Counts> run_length_encode(Policy& policy, Input first, Input last,
                                                         Values values_result, Counts counts_result,
                                                         Equal same = {}) {
  // An integer output's own type is as exact as that output can be, and often smaller.
  using count = std::conditional_t<std::is_integral_v<value_t<Counts>>, value_t<Counts>, index_t>;
  const auto in = detail::input_for(policy, first, last);
  if (bound_of(in.size) <= 0) return {values_result, counts_result};
  auto context = context_of(policy);
  result_slot<index_t, decltype(context)> runs(context);
  run_reduce_by_key(context, detail::rows_of(in.view, repeated<count>{1}), in.size,
                    detail::rows_of(detail::view_for(policy, values_result),
                                    detail::view_for(policy, counts_result)),
                    type_box<count>{}, detail::functor_for(policy, same),
                    detail::functor_for(policy, plus<count>{}), runs.sink());
  return detail::advanced(values_result, counts_result, detail::take_count(runs, in.size));
}

IMPEL_OVERLOADS_END

IMPEL_FURTHER_ALGORITHM(run_length_encode, "[]ss")

IMPEL_NAMESPACE_END
