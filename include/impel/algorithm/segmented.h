// Algorithms on each of many segments at once, whatever the mix of their lengths.
#pragma once

#include "../backend/segmented.h"
#include "../dispatch/predicates.h"
#include "detail/narrowing.h"
#include "detail/positions.h"
#include "detail/ranking.h"
#include "detail/segment_forms.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Writes one of a segment's best elements, and its position, to that segment's row of `k`.
template <class Keys, class KeysOut, class PositionsOut>
struct copy_to_row {
  Keys keys;
  KeysOut keys_out;
  PositionsOut positions_out;
  index_t k;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(index_t segment, index_t place,
                                                 index_t position) const {
    detail::assign(keys_out[segment * k + place], keys[position]);
    detail::assign(positions_out[segment * k + place], position);
  }
};

/// The counts, and one more, which an exclusive scan adds to nothing.
template <class T, class Counts>
struct count_or_zero {
  Counts counts;
  length size;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE T operator()(index_t i) const {
    return i < size.get() ? static_cast<T>(counts[i]) : T{0};
  }
};

IMPEL_KERNELS_BEGIN

IMPEL_ANY_SIDE
template <class Policy, class Input, class Size, class Segments, class Output, class Seed,
          class Operator>
IMPEL_HOST_DEVICE Output scan_each_segment(Policy& policy, Input first, Size n, Segments segments,
                                           Output result, Seed seed, Operator op) {
  detail::require_random_access<Output>();
  if (detail::bound_of(n) > 0 && !segments.is_empty()) {
    auto context = context_of(policy);
    run_segmented_scan(context, detail::view_for(policy, first), n, segments.list,
                       detail::view_for(policy, result), seed,
                       detail::fold_operator_for<typename Seed::type>(policy, op));
    context.finish();
  }
  return detail::advanced(result, n);
}

/// `values` is a view, or no_view.
IMPEL_ANY_SIDE
template <class Policy, class Keys, class Values, class Segments, class Less>
IMPEL_HOST_DEVICE void sort_each_segment(Policy& policy, Keys first, length n, Values values,
                                         Segments segments, Less less) {
  detail::require_sortable<Policy, Keys>();
  using keys_view = view_for_t<Policy, Keys>;
  if (n.bound < 2 || segments.is_empty()) return;
  auto context = context_of(policy);
  as_array<Values, decltype(context)> payload(context, values, n);
  as_array<keys_view, decltype(context)> keys(context, detail::view_for(policy, first), n);
  run_segmented_sort(context, detail::rows_of(keys.take(), payload.take()), n, segments.list,
                     detail::functor_for(policy, less));
  keys.give_back();
  payload.give_back();
  context.finish();
}

/// `given` is the offsets' start and end, or one length.
IMPEL_ANY_SIDE
template <class Policy, class Keys, class Values, class Less, class... Given>
IMPEL_HOST_DEVICE void sort_each_segment_by_key(Policy& policy, Keys first, Keys last,
                                                Values values, Less less, Given... given) {
  detail::require_random_access<Values>();
  const auto n = detail::length_of(first, last);
  detail::sort_each_segment(policy, first, n, detail::view_for(policy, values),
                            detail::segments_for("segmented_sort_by_key", policy, n, given...),
                            less);
}

IMPEL_ANY_SIDE
template <class Policy, class Function, class Count, class... Given>
IMPEL_HOST_DEVICE void visit_each_segment(Policy& policy, Function f, Count n, Given... given) {
  const auto segments = detail::segments_for("for_each_segment_item", policy, n, given...);
  if (segments.is_empty()) return;
  auto context = context_of(policy);
  run_segmented_bulk(context, segments.list,
                     detail::functor_for(policy, static_cast<Function&&>(f)));
  context.finish();
}

IMPEL_KERNELS_END
}  // namespace detail

// All of these take `first, last` and then their segments, for which `run_on` has a start, a length
// and a list. No call needs a wait.
//
// `offsets_first, offsets_last` are m + 1 offsets, and give m segments: segment `s` is the elements
// from offset `s` up to offset `s + 1`. Offsets lie within [0, last - first] and never decrease.
// Elements before the first offset, and from the last on, belong to no segment.
//
// One positive integer in their place is the length of every segment, but for the last, which has
// what is left.

/// Writes, for each segment, the fold of `init` and its elements, in `init`'s type.
/// \pre Offsets lie within [0, last - first] and never decrease, and a length is positive. `op` is
/// associative.
/// \return The end of the output.
/// \waits Not under a `nosync` policy.
/// \cost Linear in the elements and the segments, whatever their lengths.
/// \scratch A partial result for each block of elements.
IMPEL_SEGMENTED_ALGORITHM(segmented_reduce, role::per_segment) {
  static constexpr bool takes_values_on_host = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Segments, class Output, class T = value_t<Input>,
            class Operator = plus<T>>
  static IMPEL_HOST_DEVICE Output run_on(Policy& policy, Input first, length n, Segments segments,
                                         Output result, T init = T(), Operator op = {}) {
    detail::check_init<value_t<Input>, T, Operator>();
    detail::require_random_access<Output>();
    if (segments.is_empty()) return result;
    auto context = context_of(policy);
    run_segmented_reduce(context, detail::view_for(policy, first), n, segments.list,
                         detail::view_for(policy, result), init,
                         detail::fold_operator_for<T>(policy, op));
    context.finish();
    return detail::advanced(result, segments.count);
  }
};

/// An inclusive scan of each segment, into the same positions of the output, which may be the
/// input.
/// \return `result + (last - first)`.
/// \scratch A few bits for each element at most.
/// \like segmented_reduce
IMPEL_SEGMENTED_ALGORITHM(segmented_scan, role::in_place) {
  static constexpr bool takes_values_on_host = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Size, class Segments, class Output,
            class Operator = plus<value_t<Input>>>
  static IMPEL_HOST_DEVICE Output run_on(Policy& policy, Input first, Size n, Segments segments,
                                         Output result, Operator op = {}) {
    return detail::scan_each_segment(policy, first, n, segments, result, unseeded<value_t<Input>>{},
                                     op);
  }
};

/// An exclusive scan of each segment, which starts from `init`.
/// \like segmented_scan
IMPEL_SEGMENTED_ALGORITHM(segmented_exclusive_scan, role::in_place) {
  static constexpr bool takes_values_on_host = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Size, class Segments, class Output,
            class T = value_t<Input>, class Operator = plus<T>>
  static IMPEL_HOST_DEVICE Output run_on(Policy& policy, Input first, Size n, Segments segments,
                                         Output result, T init = T(), Operator op = {}) {
    detail::check_init<value_t<Input>, T, Operator>();
    return detail::scan_each_segment(policy, first, n, segments, result, seeded<T, true>{init}, op);
  }
};

/// Sorts each segment as stable_sort does.
/// \pre Offsets lie within [0, last - first] and never decrease, and a length is positive. `comp`
/// is a strict weak order.
/// \cost O(log s) comparisons for each element of a segment of length s.
/// \scratch A copy of the rows, and up to 6 bytes for each.
/// \like segmented_reduce
IMPEL_SEGMENTED_ALGORITHM(segmented_sort, ) {
  static constexpr bool takes_values_on_host = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Keys, class Segments, class Less = less_for<Keys>>
  static IMPEL_HOST_DEVICE void run_on(Policy& policy, Keys first, length n, Segments segments,
                                       Less comp = {}) {
    detail::sort_each_segment(policy, first, n, no_view{}, segments, comp);
  }
};

/// Sorts each segment as stable_sort_by_key does.
/// \like segmented_sort
IMPEL_QUALIFIED_ALGORITHM(segmented_sort_by_key,
                          {role::start, role::end, role::rewritten, role::start, role::end},
                          {role::start, role::end, role::rewritten, role::segment_length}) {
  static constexpr bool takes_values_on_host = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Keys, class Values, class Offsets, class Less = less_for<Keys>>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Keys keys_first, Keys keys_last,
                                    Values values_first, Offsets offsets_first,
                                    Offsets offsets_last, Less comp = {}) {
    detail::sort_each_segment_by_key(policy, keys_first, keys_last, values_first, comp,
                                     offsets_first, offsets_last);
  }

  IMPEL_ANY_SIDE
  template <class Policy, class Keys, class Values, class Size, class Less = less_for<Keys>,
            if_segment_length<Size> = 0>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Keys keys_first, Keys keys_last,
                                    Values values_first, Size segment_length, Less comp = {}) {
    detail::sort_each_segment_by_key(policy, keys_first, keys_last, values_first, comp,
                                     segment_length);
  }
};

/// For each segment, copies the `k` elements that top_k would, and their positions from `first`.
/// Segment `s` has the `k` places of each output from `s * k` on; a shorter one leaves the last of
/// them as they are.
/// \return The ends of the outputs.
/// \cost About one pass over long segments, and at most a sort of short ones.
/// \scratch Far less than the range while `k` is small beside the segments; at most 48 bytes for
/// each element.
/// \like segmented_sort
IMPEL_SEGMENTED_ALGORITHM(segmented_top_k, role::how_many, role::best_of_each, role::best_of_each) {
  static constexpr bool takes_values_on_host = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Segments, class Size, class Output, class Positions,
            class Less = greater<value_t<Input>>>
  static IMPEL_HOST_DEVICE pair<Output, Positions> run_on(Policy& policy, Input first, length n,
                                                          Segments segments, Size k, Output result,
                                                          Positions positions, Less comp = {}) {
    detail::require_random_access<Output>();
    detail::require_random_access<Positions>();
    detail::require_room_for_positions<Positions>("segmented_top_k", n.bound);
    const index_t wanted = detail::as_many_as(k);
    if (wanted <= 0 || segments.is_empty()) return {result, positions};
    require_that(
        wanted <= (index_t{1} << 60) / segments.list.count.bound, "segmented_top_k",
        "no output has `k` places for each segment; pass the longest one's length at most.");
    if (n.bound > 0) {
      auto context = context_of(policy);
      const auto keys = detail::view_for(policy, first);
      const auto order = detail::ranking_of(policy, keys, comp);
      using deliver = copy_to_row<view_for_t<Policy, Input>, view_for_t<Policy, Output>,
                                  view_for_t<Policy, Positions>>;
      run_segmented_top_k(context, order.ranks, n, segments.list, wanted, order.less,
                          deliver{keys, detail::view_for(policy, result),
                                  detail::view_for(policy, positions), wanted});
      context.finish();
    }
    return detail::advanced(result, positions, segments.count * wanted);
  }
};

/// Calls `f(segment, rank, position)` for each position in each segment, in any order, where
/// `position` is the segment's offset plus `rank`. All three are std::int64_t. With a length,
/// [first, last) is only measured.
/// \pre Offsets never decrease, and a length is positive.
/// \scratch None.
/// \like segmented_reduce
IMPEL_QUALIFIED_ALGORITHM(for_each_segment_item, {role::start, role::end, role::segment_length},
                          {role::start, role::end}) {
  static constexpr bool takes_values_on_host = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Offsets, class Function>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Offsets offsets_first, Offsets offsets_last,
                                    Function f) {
    detail::visit_each_segment(policy, static_cast<Function&&>(f), index_t{INT64_MAX},
                               offsets_first, offsets_last);
  }

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Size, class Function, if_segment_length<Size> = 0>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Input first, Input last, Size segment_length,
                                    Function f) {
    detail::visit_each_segment(policy, static_cast<Function&&>(f), detail::length_of(first, last),
                               segment_length);
  }
};

/// Turns the sizes of m segments into their m + 1 offsets, which start at 0 and are summed in the
/// output's type.
/// \pre The sizes are integers. The output starts where the input does, or does not overlap it.
/// \like inclusive_scan
IMPEL_QUALIFIED_ALGORITHM(counts_to_offsets, {role::start, role::end, role::offsets}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Counts, class Output>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Counts first, Counts last, Output result) {
    detail::require_random_access<Counts>();
    static_assert(std::is_integral_v<value_t<Counts>>,
                  "impel: the sizes of segments must be integers; convert them first.");
    using offset =
        std::conditional_t<std::is_integral_v<value_t<Output>>, value_t<Output>, index_t>;
    const auto m = detail::length_of(first, last);
    const count_or_zero<offset, view_for_t<Policy, Counts>> counts{detail::view_for(policy, first),
                                                                   m};
    return detail::call_scan(policy, detail::map_view(counts, indices{}), m + 1, result,
                             seeded<offset, true>{0}, plus<offset>{});
  }
};

IMPEL_NAMESPACE_END
