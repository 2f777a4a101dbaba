// Prefix sums, over a whole range or within each run of equal keys.
#pragma once

#include "../memory/context.h"
#include "../memory/elements.h"
#include "../memory/run_heads.h"
#include "../simd/marks.h"
#include "../simd/sums.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Scans `in[first, last)` on from `sum`, and returns the total.
IMPEL_ANY_SIDE
template <bool Exclusive, class In, class Out, class T, class Operator>
IMPEL_HOST_DEVICE IMPEL_INLINE T scan_from(const In& in, index_t first, index_t last,
                                           const Out& out, T sum, Operator& op) {
  if constexpr (simd::adds_integers<In, T, Operator> && std::is_same_v<Out, T*>) {
    return simd::add_up<Exclusive>(in + first, nullptr, last - first, out + first, sum, T{0});
  }
  IMPEL_HOST_UNROLL
  for (index_t i = first; i < last; ++i) {
    if constexpr (Exclusive) {
      T next = serial::combine<T>(op, sum, in[i]);
      detail::assign(out[i], static_cast<T&&>(sum));
      sum = static_cast<T&&>(next);
    } else {
      sum = serial::combine<T>(op, sum, in[i]);
      detail::assign(out[i], sum);
    }
  }
  return sum;
}

/// A whole scan of `in[first, last)`.
IMPEL_ANY_SIDE
template <class In, class Out, class Seed, class Operator>
IMPEL_HOST_DEVICE IMPEL_INLINE void scan_between(const In& in, index_t first, index_t last,
                                                 const Out& out, [[maybe_unused]] Seed seed,
                                                 Operator& op) {
  using T = typename Seed::type;
  if constexpr (Seed::has_value) {
    serial::scan_from<Seed::exclusive>(in, first, last, out, static_cast<T&&>(seed.value), op);
  } else if (first < last) {
    T sum = static_cast<T>(in[first]);
    detail::assign(out[first], sum);
    serial::scan_from<false>(in, first + 1, last, out, static_cast<T&&>(sum), op);
  }
}

IMPEL_ANY_SIDE
template <class In, class Out, class Seed, class Operator>
IMPEL_HOST_DEVICE void run_scan(context& c, In in, length n, Out out, Seed seed, Operator op) {
  if (c.is_query()) return;
  serial::scan_between(in, 0, n.get(), out, static_cast<Seed&&>(seed), op);
}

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

template <class Keys, class In, class Out, class T, class Equal, class Operator>
inline constexpr bool adds_runs_in_lanes =
    std::is_pointer_v<Keys>&& std::is_arithmetic_v<view_value_t<Keys>>&&
        operator_kind_of<Equal, view_value_t<Keys>> ==
    operator_kind::equal_to&& simd::adds_runs_of_integers<In, T, Operator>&&
        std::is_same_v<Out, T*>;

/// A keyed scan of integers. The first run goes on from `sum`, which does not include the seed.
/// Returns the sum of the last. `streams` is add_up's.
template <class Key, class T, class Seed, class Equal>
T add_up_runs(Key* keys, const T* in, index_t n, T* out, T sum, [[maybe_unused]] Seed seed,
              Equal& equal, bool streams = false) {
  T start = 0;
  if constexpr (Seed::has_value) start = seed.value;
  serial::mark_heads(keys, n, equal, false,
                     [&](index_t first, index_t count, const simd::mark* heads) {
                       serial::fetch_ahead(in, first, tuning::mark_batch, n);
                       sum = simd::add_up<Seed::exclusive>(in + first, heads, count, out + first,
                                                           sum, start, streams);
                     });
  return sum;
}

IMPEL_ANY_SIDE
template <class Keys, class In, class Out, class Seed, class Equal, class Operator>
IMPEL_HOST_DEVICE void run_scan_by_key(context& c, Keys keys, In in, length n, Out out, Seed seed,
                                       Equal equal, Operator op) {
  if (c.is_query()) return;
  using T = typename Seed::type;
  const index_t count = n.get();
  if (count <= 0) return;
  if constexpr (adds_runs_in_lanes<Keys, In, Out, T, Equal, Operator>) {
    serial::add_up_runs(keys, in, count, out, T{0}, seed, equal);
    return;
  }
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
