// Algorithms on each of many segments at once, whatever the mix of their lengths.
#pragma once

#include "../backend/segmented.h"
#include "../dispatch/predicates.h"
#include "detail/narrowing.h"
#include "detail/sorting.h"

#if IMPEL_CHECKS_CALLS
#include "../dispatch/checks/offsets.h"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail {
IMPEL_KERNELS_BEGIN

/// With no offsets at all there are no segments, as with one.
IMPEL_ANY_SIDE
template <class Offsets>
IMPEL_HOST_DEVICE auto segment_count(Offsets first, Offsets last) {
  const auto offsets = detail::length_of(first, last);
  return detail::bound_of(offsets) > 0 ? offsets - 1 : offsets;
}

/// `count` segments among `items` elements.
IMPEL_ANY_SIDE
template <class... Others, class Policy, class Offsets>
IMPEL_HOST_DEVICE auto segments_for([[maybe_unused]] const char* call, const Policy& policy,
                                    Offsets first, length count, [[maybe_unused]] length items) {
  detail::require_random_access<Offsets>();
  (detail::require_random_access<Others>(), ...);
  static_assert(std::is_integral_v<value_t<Offsets>>,
                "impel: the offsets of segments must be integers; check the arguments' order.");

  const segment_list<view_for_t<Policy, Offsets>> segments{detail::view_for(policy, first), count};
#if IMPEL_CHECKS_CALLS
  checks::check_offsets(call, policy, segments, items);
#endif
  return segments;
}

IMPEL_ANY_SIDE
template <class Policy, class Input, class Offsets, class Output, class Seed, class Operator>
IMPEL_HOST_DEVICE Output scan_each_segment(Policy& policy, Input first, Input last,
                                           Offsets offsets_first, Offsets offsets_last,
                                           Output result, Seed seed, Operator op) {
  const auto n = detail::length_of(first, last);
  const auto count = detail::segment_count(offsets_first, offsets_last);
  const auto segments = detail::segments_for<Input, Output>(
      Seed::exclusive ? "segmented_exclusive_scan" : "segmented_scan", policy, offsets_first, count,
      n);
  if (detail::bound_of(n) > 0 && detail::bound_of(count) > 0) {
    auto context = context_of(policy);
    run_segmented_scan(context, detail::view_for(policy, first), n, segments,
                       detail::view_for(policy, result), seed,
                       detail::fold_operator_for<typename Seed::type>(policy, op));
    context.finish();
  }
  return detail::advanced(result, n);
}

/// `values` is a view, or no_view.
IMPEL_ANY_SIDE
template <class Policy, class Keys, class Values, class Offsets, class Less>
IMPEL_HOST_DEVICE void sort_each_segment(Policy& policy, Keys first, Keys last, Values values,
                                         Offsets offsets_first, Offsets offsets_last, Less less) {
  detail::require_sortable<Policy, Keys>();
  using keys_view = view_for_t<Policy, Keys>;
  const auto n = detail::length_of(first, last);
  const auto count = detail::segment_count(offsets_first, offsets_last);
  const auto segments =
      detail::segments_for<Keys>(is_view<Values> ? "segmented_sort_by_key" : "segmented_sort",
                                 policy, offsets_first, count, n);
  if (detail::bound_of(n) < 2 || detail::bound_of(count) <= 0) return;
  auto context = context_of(policy);
  as_array<Values, decltype(context)> payload(context, values, n);
  as_array<keys_view, decltype(context)> keys(context, detail::view_for(policy, first), n);
  run_segmented_sort(context, detail::rows_of(keys.take(), payload.take()), n, segments,
                     detail::functor_for(policy, less));
  keys.give_back();
  payload.give_back();
  context.finish();
}

IMPEL_KERNELS_END
}  // namespace detail

// In all of these, m + 1 offsets give m segments: segment `s` is the elements from offset `s` up to
// offset `s + 1`. Offsets lie within [0, last - first] and never decrease. Elements before the
// first offset, and from the last on, belong to no segment. No call needs a wait.

/// Writes, for each segment, the fold of `init` and its elements, in `init`'s type.
/// `op` must be associative and need not commute. Returns the end of the output.
IMPEL_QUALIFIED_ALGORITHM(segmented_reduce,
                          {role::start, role::end, role::start, role::end, role::per_segment}) {
  static constexpr bool takes_values_on_host = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Offsets, class Output, class T = value_t<Input>,
            class Operator = plus<T>>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last,
                                      Offsets offsets_first, Offsets offsets_last, Output result,
                                      T init = T(), Operator op = {}) {
    detail::check_init<value_t<Input>, T, Operator>();
    const auto n = detail::length_of(first, last);
    const auto count = detail::segment_count(offsets_first, offsets_last);
    const auto segments =
        detail::segments_for<Input, Output>("segmented_reduce", policy, offsets_first, count, n);
    if (detail::bound_of(count) <= 0) return result;
    auto context = context_of(policy);
    run_segmented_reduce(context, detail::view_for(policy, first), n, segments,
                         detail::view_for(policy, result), init,
                         detail::fold_operator_for<T>(policy, op));
    context.finish();
    return detail::advanced(result, count);
  }
};

/// An inclusive scan of each segment, into the same positions of the output, which may be the
/// input. Returns `result + (last - first)`.
IMPEL_QUALIFIED_ALGORITHM(segmented_scan,
                          {role::start, role::end, role::start, role::end, role::in_place}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Offsets, class Output,
            class Operator = plus<value_t<Input>>>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last,
                                      Offsets offsets_first, Offsets offsets_last, Output result,
                                      Operator op = {}) {
    return detail::scan_each_segment(policy, first, last, offsets_first, offsets_last, result,
                                     unseeded<value_t<Input>>{}, op);
  }
};

/// The same for an exclusive scan, which starts each segment from `init`.
IMPEL_QUALIFIED_ALGORITHM(segmented_exclusive_scan,
                          {role::start, role::end, role::start, role::end, role::in_place}) {
  static constexpr bool takes_values_on_host = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Offsets, class Output, class T = value_t<Input>,
            class Operator = plus<T>>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last,
                                      Offsets offsets_first, Offsets offsets_last, Output result,
                                      T init = T(), Operator op = {}) {
    detail::check_init<value_t<Input>, T, Operator>();
    return detail::scan_each_segment(policy, first, last, offsets_first, offsets_last, result,
                                     seeded<T, true>{init}, op);
  }
};

/// Sorts each segment as stable_sort does.
IMPEL_QUALIFIED_ALGORITHM(segmented_sort, {role::start, role::end, role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Keys, class Offsets, class Less = less_for<Keys>>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Keys first, Keys last, Offsets offsets_first,
                                    Offsets offsets_last, Less comp = {}) {
    detail::sort_each_segment(policy, first, last, no_view{}, offsets_first, offsets_last, comp);
  }
};

/// Sorts each segment as stable_sort_by_key does.
IMPEL_QUALIFIED_ALGORITHM(segmented_sort_by_key,
                          {role::start, role::end, role::rewritten, role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Keys, class Values, class Offsets, class Less = less_for<Keys>>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Keys keys_first, Keys keys_last,
                                    Values values_first, Offsets offsets_first,
                                    Offsets offsets_last, Less comp = {}) {
    detail::require_random_access<Values>();
    detail::sort_each_segment(policy, keys_first, keys_last, detail::view_for(policy, values_first),
                              offsets_first, offsets_last, comp);
  }
};

/// Calls `f(segment, rank, position)` for each position in each segment, in any order, where
/// `position` is the segment's offset plus `rank`. All three are std::int64_t.
IMPEL_QUALIFIED_ALGORITHM(for_each_segment_item, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Offsets, class Function>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Offsets offsets_first, Offsets offsets_last,
                                    Function f) {
    const auto count = detail::segment_count(offsets_first, offsets_last);
    const auto segments =
        detail::segments_for("for_each_segment_item", policy, offsets_first, count, INT64_MAX);
    if (detail::bound_of(count) <= 0) return;
    auto context = context_of(policy);
    run_segmented_bulk(context, segments, detail::functor_for(policy, static_cast<Function&&>(f)));
    context.finish();
  }
};

IMPEL_NAMESPACE_END
