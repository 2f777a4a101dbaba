// Computes one value in one thread, where a policy's primitives run.
#pragma once

#include "calls.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Function, class Sink>
struct computing {
  Function function;
  Sink sink;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t /*i*/) const { sink(function()); }
};

IMPEL_KERNELS_BEGIN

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
