// Folds a range from the left.
#pragma once

#include "context.h"
#include "elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

IMPEL_ANY_SIDE
template <class In, class T, class Operator>
IMPEL_HOST_DEVICE T fold(In in, index_t n, T sum, Operator& op) {
  for (index_t i = 0; i < n; ++i) sum = serial::combine<T>(op, sum, in[i]);
  return sum;
}

IMPEL_ANY_SIDE
template <class In, class T, class Operator, class Sink>
IMPEL_HOST_DEVICE void run_reduce(context& /*c*/, In in, length n, T init, Operator op, Sink sink) {
  sink(serial::fold(in, n.get(), static_cast<T&&>(init), op));
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
