// Separates the elements that satisfy a predicate from those that do not.
#pragma once

#include "../backend/common/search_steps.h"
#include "../core/pair.h"
#include "../dispatch/predicates.h"
#include "detail/calls.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Whether a rejected element comes just before an accepted one.
template <class Predicate>
struct out_of_place {
  Predicate predicate;

  IMPEL_ANY_SIDE
  template <class A, class B>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(A& before, B& element) const {
    return !detail::holds(predicate, before) && detail::holds(predicate, element);
  }
};

template <class Flags>
struct first_flag {
  Flags flags;
  length n;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE bool operator()(index_t i) const { return flags[i]; }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE index_t operator()() const {
    return detail::first_where(index_t{0}, n.get(), *this);
  }
};

IMPEL_KERNELS_BEGIN

IMPEL_ANY_SIDE
template <class Policy, class Iterator, class Keep>
IMPEL_HOST_DEVICE Iterator partition_in_place(Policy& policy, Iterator first, Iterator last,
                                              Keep keep) {
  const length n = detail::length_of(first, last);
  if (n.bound <= 0) return first;
  auto context = context_of(policy);
  result_slot<index_t, decltype(context)> kept(context);
  run_partition(context, detail::view_for(policy, first), n, keep, kept.sink());
  return detail::advanced(first, detail::take_count(kept, n));
}

IMPEL_ANY_SIDE
template <class Policy, class Input, class Accepted, class Rejected, class Keep>
IMPEL_HOST_DEVICE pair<Accepted, Rejected> partition_into(Policy& policy, Input first, Input last,
                                                          Accepted accepted, Rejected rejected,
                                                          Keep keep) {
  const auto in = detail::input_for(policy, first, last);
  const auto kept =
      detail::call_select(policy, in.view, in.size, keep, detail::view_for(policy, accepted),
                          detail::view_for(policy, rejected));
  return {detail::advanced(accepted, kept), detail::advanced(rejected, in.size - kept)};
}

IMPEL_KERNELS_END
}  // namespace detail

/// Puts the elements that satisfy `pred` before those that do not, keeping the order on both sides.
/// \pre The elements can be moved.
/// \return The start of the second side.
/// \cost At most two moves of each element.
/// \scratch A copy of the range.
/// \like copy_if
IMPEL_ALGORITHM(stable_partition, {role::start, role::end, role::beside},
                {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Predicate>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Iterator last,
                                        Predicate pred) {
    return detail::partition_in_place(policy, first, last, detail::keep_where<true>(policy, pred));
  }

  /// The same by the elements' counterparts in `stencil`.
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Stencil, class Predicate>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Iterator last,
                                        Stencil stencil, Predicate pred) {
    return detail::partition_in_place(
        policy, first, last,
        detail::keep_where<true>(policy, pred, detail::view_for(policy, stencil)));
  }
};

/// Copies, in order, the elements that satisfy `pred` to `out_true` and the others to `out_false`.
/// \pre The outputs have room, and overlap neither the inputs nor each other.
/// \return The ends of the outputs.
/// \like copy_if
IMPEL_ALGORITHM(stable_partition_copy,
                {role::start, role::end, role::beside, role::kept, role::kept},
                {role::start, role::end, role::kept, role::kept}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Accepted, class Rejected, class Predicate>
  static IMPEL_HOST_DEVICE pair<Accepted, Rejected> run(Policy& policy, Input first, Input last,
                                                        Accepted out_true, Rejected out_false,
                                                        Predicate pred) {
    return detail::partition_into(policy, first, last, out_true, out_false,
                                  detail::keep_where<true>(policy, pred));
  }

  /// The same by the elements' counterparts in `stencil`.
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Stencil, class Accepted, class Rejected,
            class Predicate>
  static IMPEL_HOST_DEVICE pair<Accepted, Rejected> run(Policy& policy, Input first, Input last,
                                                        Stencil stencil, Accepted out_true,
                                                        Rejected out_false, Predicate pred) {
    return detail::partition_into(
        policy, first, last, out_true, out_false,
        detail::keep_where<true>(policy, pred, detail::view_for(policy, stencil)));
  }
};

/// Thrust's other name for stable_partition.
/// \like stable_partition
IMPEL_ALGORITHM(partition, {role::start, role::end, role::beside}, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class... Rest>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Iterator last,
                                        Rest... rest) {
    return call<stable_partition_algorithm, Policy>::run(policy, first, last, rest...);
  }
};

/// Thrust's other name for stable_partition_copy.
/// \like stable_partition_copy
IMPEL_ALGORITHM(partition_copy, {role::start, role::end, role::beside, role::kept, role::kept},
                {role::start, role::end, role::kept, role::kept}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class... Rest>
  static IMPEL_HOST_DEVICE auto run(Policy& policy, Input first, Input last, Rest... rest) {
    return call<stable_partition_copy_algorithm, Policy>::run(policy, first, last, rest...);
  }
};

/// Tests whether [first, last) is partitioned by `pred`.
/// \return Whether no element that satisfies `pred` follows one that does not.
/// \like find_if
IMPEL_ALGORITHM(is_partitioned, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Predicate>
  static IMPEL_HOST_DEVICE returned<Policy, bool> run(Policy& policy, Input first, Input last,
                                                      Predicate pred) {
    const auto in = detail::input_for(policy, first, last);
    if (detail::bound_of(in.size) < 2) return true;
    const out_of_place<decltype(detail::functor_for(policy, pred))> test{
        detail::functor_for(policy, pred)};
    const auto pairs = in.size - 1;
    return detail::call_find(policy, detail::map_view(test, in.view, in.view + 1), pairs) == pairs;
  }
};

/// Finds the first element of [first, last) that fails `pred`.
/// \pre The range is partitioned by `pred`.
/// \cost About log2(n) calls.
/// \like find_if
IMPEL_ALGORITHM(partition_point, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Predicate>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Iterator last,
                                        Predicate pred) {
    const length n = detail::length_of(first, last);
    if (n.bound <= 0) return first;
    auto fails =
        detail::map_view(detail::answers_for<false>(policy, pred), detail::view_for(policy, first));
    const auto found = detail::compute<index_t>(policy, first_flag<decltype(fails)>{fails, n});
    return detail::advanced(first, detail::as_count(found, n));
  }
};

IMPEL_NAMESPACE_END
