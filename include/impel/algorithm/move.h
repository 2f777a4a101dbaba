// Moves elements to another range, or along their own: move, the rotations and the shifts.
#pragma once

#include "../dispatch/predicates.h"
#include "detail/elementwise.h"
#include "reverse.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Selects the elements from position `start` on.
IMPEL_HOST_DEVICE inline keep_if<answers<false, is_before>, indices> keep_from_position(
    index_t start) {
  return {{{start}}, {}};
}

IMPEL_KERNELS_BEGIN

/// Moves `view[i + by]` to `view[i]` throughout `n` elements. `by` is above 0 and below `n`.
IMPEL_ANY_SIDE
template <class Policy, class View>
IMPEL_HOST_DEVICE void shift_to_front(Policy& policy, View view, index_t n, index_t by) {
  auto context = context_of(policy);
  if (by >= n - by) {
    run_copy(context, detail::moving_view(view + by), n - by, view);
  } else {
    // A selection is the one primitive that may write over what it has yet to read.
    run_select(context, view, n, keep_from_position(by), view, no_view{}, drop_result{});
  }
  context.finish();
}

IMPEL_KERNELS_END
}  // namespace detail

/// Move-assigns [first, last) to `result`.
/// \pre The ranges are of one system, and do not overlap.
/// \cost One move of each element.
/// \like transform
IMPEL_QUALIFIED_ALGORITHM(move, {role::start, role::end, role::output}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result) {
    const auto in = detail::input_for(policy, first, last);
    return detail::write_n(policy, detail::moving_view(in.view), in.size, result);
  }
};

/// Puts [middle, last) before [first, middle).
/// \pre `middle` lies in the range, or the call throws `std::invalid_argument`.
/// \return Where the first element has gone.
/// \waits Not under a `nosync` policy.
/// \cost At most two moves of each element.
/// \scratch A copy of the range.
IMPEL_QUALIFIED_ALGORITHM(rotate, {role::start, role::middle, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Iterator middle,
                                        Iterator last) {
    const divided_length n = detail::lengths_of("rotate", first, middle, last);
    if (n.front > 0 && n.front < n.whole) {
      auto context = context_of(policy);
      run_partition(context, detail::view_for(policy, first), n.whole, keep_from_position(n.front),
                    drop_result{});
      context.finish();
    }
    return detail::advanced(first, n.whole - n.front);
  }
};

/// Copies [middle, last) and then [first, middle).
/// \pre `middle` lies in the range, which the output does not overlap.
/// \cost One read and one write of each element.
/// \like transform
IMPEL_QUALIFIED_ALGORITHM(rotate_copy, {role::start, role::middle, role::end, role::output}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input middle, Input last,
                                      Output result) {
    const divided_length n = detail::lengths_of("rotate_copy", first, middle, last);
    if (n.whole == 0) return result;
    const index_t back = n.whole - n.front;
    const auto in = detail::view_for(policy, first);
    const auto out = detail::view_for(policy, result);
    auto context = context_of(policy);
    run_copy(context, in + n.front, back, out);
    run_copy(context, in, n.front, out + back);
    context.finish();
    return detail::advanced(result, n.whole);
  }
};

/// Moves the elements `n` places towards `first`, which drops the first `n`.
/// \pre The elements can be moved. An `n` of 0 or less does nothing.
/// \return The end of the others.
/// \waits Not under a `nosync` policy.
/// \like copy_if
IMPEL_QUALIFIED_ALGORITHM(shift_left, {role::start, role::end}) {
  static constexpr bool takes_values_on_host = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Size>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Iterator last, Size n) {
    const index_t size = detail::length_of(first, last);
    const index_t by = detail::as_many_as(n);
    if (by == 0) return last;
    if (by >= size) return first;
    detail::shift_to_front(policy, detail::view_for(policy, first), size, by);
    return detail::advanced(first, size - by);
  }
};

/// Moves the elements `n` places towards `last`, which drops the last `n`.
/// \pre The iterators can go backwards. An `n` of 0 or less does nothing.
/// \return The start of the others.
/// \like shift_left
IMPEL_QUALIFIED_ALGORITHM(shift_right, {role::start, role::end}) {
  static constexpr bool takes_values_on_host = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Size>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Iterator last, Size n) {
    const index_t size = detail::length_of(first, last);
    const index_t by = detail::as_many_as(n);
    if (by == 0) return first;
    if (by >= size) return last;
    detail::shift_to_front(policy, detail::view_for(policy, detail::backwards_from(last)), size,
                           by);
    return detail::advanced(first, by);
  }
};

IMPEL_NAMESPACE_END
