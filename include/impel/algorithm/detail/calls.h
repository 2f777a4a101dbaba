// Calls that are one primitive and one wait. An empty range starts no work.
#pragma once

#include "../../backend/common/float_order.h"
#include "../../dispatch/entry.h"
#include "../../dispatch/ranges.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// `op` on the policy's side, as the operator of a fold in `T`.
IMPEL_ANY_SIDE
template <class T, class Policy, class Operator>
IMPEL_HOST_DEVICE auto fold_operator_for(const Policy& policy, Operator op) {
  return detail::with_nan_passed_over<fetched_t<T>>(detail::functor_for(policy, op));
}

template <class Function, class Sink>
struct computing {
  Function function;
  Sink sink;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t /*i*/) const { sink(function()); }
};

IMPEL_KERNELS_BEGIN

IMPEL_ANY_SIDE
template <class Policy, class In, class Function>
IMPEL_HOST_DEVICE void call_bulk(Policy& policy, In in, length n, Function function) {
  if (n.bound <= 0) return;
  auto context = context_of(policy);
  if constexpr (copies_elements<In>) {
    run_bulk(context, indices{}, n, visit_at<In, Function>{in, static_cast<Function&&>(function)});
  } else {
    run_bulk(context, in, n, static_cast<Function&&>(function));
  }
  context.finish();
}

IMPEL_ANY_SIDE
template <class Policy, class In, class Out>
IMPEL_HOST_DEVICE void call_copy(Policy& policy, In in, length n, Out out) {
  if (n.bound <= 0) return;
  auto context = context_of(policy);
  run_copy(context, in, n, out);
  context.finish();
}

IMPEL_ANY_SIDE
template <class Policy, class In, class T, class Operator>
IMPEL_HOST_DEVICE returned<Policy, T> call_reduce(Policy& policy, In in, length n, T init,
                                                  Operator op) {
  if constexpr (std::is_same_v<T, fetched_t<T>>) {
    if (n.bound <= 0) return init;
  }
  auto context = context_of(policy);
  result_slot<fetched_t<T>, decltype(context)> slot(context);
  run_reduce(context, in, n, static_cast<T&&>(init), detail::with_nan_passed_over<fetched_t<T>>(op),
             slot.sink());
  return slot.take();
}

IMPEL_ANY_SIDE
template <class Policy, class Flags>
IMPEL_HOST_DEVICE count_for<Policy> call_find(Policy& policy, Flags flags, length n) {
  if (n.bound <= 0) return 0;
  auto context = context_of(policy);
  result_slot<index_t, decltype(context)> slot(context);
  run_find(context, flags, n, slot.sink());
  return detail::take_count(slot, n);
}

IMPEL_ANY_SIDE
template <class Policy, class In, class Size, class Output, class Seed, class Operator>
IMPEL_HOST_DEVICE Output call_scan(Policy& policy, In in, Size n, Output result, Seed seed,
                                   Operator op) {
  if (detail::bound_of(n) <= 0) return result;
  auto context = context_of(policy);
  run_scan(context, in, n, detail::view_for(policy, result), seed,
           detail::fold_operator_for<typename Seed::type>(policy, op));
  context.finish();
  return detail::advanced(result, n);
}

IMPEL_ANY_SIDE
template <class Policy, class In, class Keep, class Kept, class Rejected = no_view>
IMPEL_HOST_DEVICE count_for<Policy> call_select(Policy& policy, In in, length n, Keep keep,
                                                Kept kept, Rejected rejected = {}) {
  if (n.bound <= 0) return 0;
  auto context = context_of(policy);
  result_slot<index_t, decltype(context)> slot(context);
  run_select(context, in, n, keep, kept, rejected, slot.sink());
  return detail::take_count(slot, n);
}

/// Folds each run's `values`, which are a view, in `T`. Returns the ends of the outputs.
IMPEL_ANY_SIDE
template <class T, class Policy, class Keys, class Values, class KeysOut, class ValuesOut,
          class Equal, class Operator>
IMPEL_HOST_DEVICE pair<KeysOut, ValuesOut> call_reduce_by_key(Policy& policy, Keys first, Keys last,
                                                              Values values, KeysOut keys_result,
                                                              ValuesOut values_result, Equal same,
                                                              Operator op) {
  const auto keys = detail::input_for(policy, first, last);
  if (detail::bound_of(keys.size) <= 0) return {keys_result, values_result};
  auto context = context_of(policy);
  result_slot<index_t, decltype(context)> runs(context);
  run_reduce_by_key(context, detail::rows_of(keys.view, values), keys.size,
                    detail::rows_of(detail::view_for(policy, keys_result),
                                    detail::view_for(policy, values_result)),
                    type_box<T>{}, detail::functor_for(policy, same),
                    detail::fold_operator_for<T>(policy, op), runs.sink());
  return detail::advanced(keys_result, values_result, detail::take_count(runs, keys.size));
}

IMPEL_ANY_SIDE
template <class Policy, class Iterator, class Keep>
IMPEL_HOST_DEVICE Iterator select_in_place(Policy& policy, Iterator first, Iterator last,
                                           Keep keep) {
  const auto view = detail::view_for(policy, first);
  const auto n = detail::length_of(first, last);
  return detail::advanced(first, detail::call_select(policy, view, n, keep, view));
}

/// Computes one value in one thread, where the policy's primitives run.
IMPEL_ANY_SIDE
template <class T, class Policy, class Function>
IMPEL_HOST_DEVICE returned<Policy, T> compute(Policy& policy, Function function) {
  auto context = context_of(policy);
  result_slot<T, decltype(context)> slot(context);
  run_bulk(context, indices{}, 1,
           computing<Function, decltype(slot.sink())>{function, slot.sink()});
  return slot.take();
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
