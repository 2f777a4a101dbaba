// Folds each run of equal keys.
#pragma once

#include "../memory/context.h"
#include "../memory/run_heads.h"
#include "../simd/compact.h"
#include "../simd/marks.h"
#include "../simd/sums.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// fold_runs for integers: a run's sum is the difference of the prefix sums at its two ends.
template <class Key, class T, class Out, class Equal>
index_t add_runs(Key* keys, const T* values, index_t n, const Out& out, Equal& equal) {
  using word = std::make_unsigned_t<T>;
  index_t runs = 0;
  T total = 0;
  T run_start = 0;
  const auto close_run = [&](index_t run, T end) {
    const auto start = static_cast<word>(std::exchange(run_start, end));
    detail::assign(out.values[run], static_cast<T>(static_cast<word>(end) - start));
  };
  serial::mark_heads(
      keys, n, equal, true, [&](index_t first, index_t size, const simd::mark* heads) {
        serial::fetch_ahead(values, first, tuning::mark_batch, n);
        T starts[tuning::mark_batch];
        plain_t<Key> head_keys[tuning::mark_batch];
        total = simd::add_up<true>(values + first, nullptr, size, starts, total, T{0});
        simd::compact<true>(starts, heads, size, starts);
        const index_t count = simd::compact<true>(keys + first, heads, size, head_keys);
        for (index_t k = first == 0 ? 1 : 0; k < count; ++k) close_run(runs + k - 1, starts[k]);
        for (index_t k = 0; k < count; ++k) detail::assign(out.keys[runs + k], head_keys[k]);
        runs += count;
      });
  close_run(runs - 1, total);
  return runs;
}

/// Returns the number of runs. `n` is at least 1.
IMPEL_ANY_SIDE
template <class T, class In, class Out, class Equal, class Operator>
IMPEL_HOST_DEVICE index_t fold_runs(In in, index_t n, Out out, Equal& equal, Operator& op) {
  using Key = view_value_t<decltype(in.keys)>;
  if constexpr (simd::adds_runs_of_integers<decltype(in.values), T, Operator> &&
                std::is_scalar_v<Key> && simd::is_array_of<decltype(in.keys), Key>) {
    return serial::add_runs(in.keys, in.values, n, out, equal);
  }
  auto&& first_key = in.keys[0];
  run_heads<decltype(in.keys), Equal> heads(in.keys, n, equal, first_key);
  T sum = static_cast<T>(in.values[0]);
  // Threads drop this key where a run began in the block before, so it must not be moved from.
  detail::assign(out.keys[0], first_key);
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
IMPEL_HOST_DEVICE void run_reduce_by_key(context& c, In in, length n, Out out, type_box<T> /*sum*/,
                                         Equal equal, Operator op, Sink sink) {
  if (c.is_query()) return;
  const index_t count = n.get();
  sink(count > 0 ? serial::fold_runs<T>(in, count, out, equal, op) : index_t{0});
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
