// Prefix sums within each run of equal keys.
#pragma once

#include "context.h"
#include "run_heads.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// The sum of a run that so far holds only `element`.
IMPEL_ANY_SIDE
template <class Seed, class Operator, class Element>
IMPEL_HOST_DEVICE IMPEL_INLINE typename Seed::type open_run([[maybe_unused]] Seed& seed,
                                                            [[maybe_unused]] Operator& op,
                                                            Element&& element) {
  using T = typename Seed::type;
  if constexpr (Seed::has_value) {
    return serial::combine<T>(op, seed.value, element);
  } else {
    return static_cast<T>(element);
  }
}

IMPEL_ANY_SIDE
template <class Keys, class In, class Out, class Seed, class Equal, class Operator>
IMPEL_HOST_DEVICE void run_scan_by_key(context& /*c*/, Keys keys, In in, length n, Out out,
                                       Seed seed, Equal equal, Operator op) {
  using T = typename Seed::type;
  const index_t count = n.get();
  if (count <= 0) return;
  run_heads<Keys, Equal> heads(keys, count, equal, keys[0]);
  T sum = serial::open_run(seed, op, in[0]);
  if constexpr (Seed::exclusive) {
    detail::assign(out[0], seed.value);
    for (index_t i = 1; i < count; ++i) {
      if (heads.is_head(i, keys[i])) sum = seed.value;
      T next = serial::combine<T>(op, sum, in[i]);
      detail::assign(out[i], static_cast<T&&>(sum));
      sum = static_cast<T&&>(next);
    }
  } else {
    detail::assign(out[0], sum);
    for (index_t i = 1; i < count; ++i) {
      const bool head = heads.is_head(i, keys[i]);
      sum = head ? serial::open_run(seed, op, in[i]) : serial::combine<T>(op, sum, in[i]);
      detail::assign(out[i], sum);
    }
  }
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
