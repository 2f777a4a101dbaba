// Folds each run of equal keys.
#pragma once

#include "context.h"
#include "run_heads.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Returns the number of runs. `n` is at least 1.
IMPEL_ANY_SIDE
template <class T, class In, class Out, class Equal, class Operator>
IMPEL_HOST_DEVICE index_t fold_runs(In in, index_t n, Out out, Equal& equal, Operator& op) {
  run_heads<decltype(in.keys), Equal> heads(in.keys, n, equal, in.keys[0]);
  T sum = static_cast<T>(in.values[0]);
  detail::assign(out.keys[0], in.keys[0]);
  index_t run = 0;
  for (index_t i = 1; i < n; ++i) {
    auto&& key = in.keys[i];
    if (heads.is_head(i, key)) {
      detail::assign(out.values[run], static_cast<T&&>(sum));
      sum = static_cast<T>(in.values[i]);
      detail::assign(out.keys[++run], key);
    } else {
      sum = serial::combine<T>(op, sum, in.values[i]);
    }
  }
  detail::assign(out.values[run], static_cast<T&&>(sum));
  return run + 1;
}

IMPEL_ANY_SIDE
template <class In, class Out, class T, class Equal, class Operator, class Sink>
IMPEL_HOST_DEVICE void run_reduce_by_key(context& /*c*/, In in, length n, Out out,
                                         type_box<T> /*sum*/, Equal equal, Operator op, Sink sink) {
  const index_t count = n.get();
  sink(count > 0 ? serial::fold_runs<T>(in, count, out, equal, op) : index_t{0});
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
