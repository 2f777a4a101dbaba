// Primitives whose fill value or initial value lies in device memory.
//
// A fold takes its initial value from the host. Since operators are associative, it can start from
// nothing instead, and the initial value joins each sum as that is written.
#pragma once

#include "../../dispatch/results.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T>
struct repeated<resident<T>> {
  using value_type = T;
  using reference = const T&;
  resident<T> value;

  IMPEL_HOST_DEVICE const T& operator[](index_t /*i*/) const { return *value.place; }
  IMPEL_HOST_DEVICE repeated operator+(index_t /*i*/) const { return *this; }
};

/// The fold of some elements, or of none.
template <class T>
struct partial_fold {
  T value;
  bool exists;
};

/// Its value is never used, so zero bytes spare `T` a default constructor.
template <class T>
partial_fold<T> empty_fold() {
  union zeroed {
    zeroed() : bytes{} {}

    unsigned char bytes[sizeof(T)];
    T value;
  } blank;
  return {blank.value, false};
}

template <class T>
struct as_partial_fold {
  template <class Element>
  IMPEL_HOST_DEVICE partial_fold<T> operator()(Element& element) const {
    return {static_cast<T>(element), true};
  }
};

template <class T, class Operator>
struct joining_sums {
  Operator op;

  IMPEL_DEVICE partial_fold<T> operator()(partial_fold<T> a, partial_fold<T> b) const {
    if (!a.exists || !b.exists) return a.exists ? a : b;
    return {static_cast<T>(op(a.value, b.value)), true};
  }
};

/// Gives a sink the fold of the initial value and a partial sum.
template <class T, class Operator, class Sink>
struct finishing_sum {
  resident<T> init;
  joining_sums<T, Operator> join;
  Sink sink;

  IMPEL_DEVICE void operator()(const partial_fold<T>& sum) const {
    sink(join({*init.place, true}, sum).value);
  }

  // NOLINTNEXTLINE(misc-unconventional-assign-operator): it is also an output's element.
  IMPEL_DEVICE void operator=(const partial_fold<T>& sum) const { (*this)(sum); }
};

template <class T, class Operator, class Out>
struct finished_sums {
  using value_type = partial_fold<T>;
  using reference = finishing_sum<T, Operator, assign_sink<Out>>;
  resident<T> init;
  Operator op;
  Out out;

  IMPEL_HOST_DEVICE reference operator[](index_t i) const { return {init, {op}, {out + i}}; }
  IMPEL_HOST_DEVICE finished_sums operator+(index_t i) const { return {init, op, out + i}; }
};

template <class T, bool Exclusive>
auto empty_seed() {
  if constexpr (Exclusive) {
    return seeded<partial_fold<T>, true>{empty_fold<T>()};
  } else {
    return unseeded<partial_fold<T>>{};
  }
}

IMPEL_KERNELS_BEGIN

template <class Base, class Policy>
class deferred_context;

template <class Base, class Policy, class In, class T, class Operator, class Sink>
void run_reduce(deferred_context<Base, Policy>& context, In in, length n, resident<T> init,
                Operator op, Sink sink) {
  run_reduce(static_cast<Base&>(context), detail::map_view(as_partial_fold<T>{}, in), n,
             empty_fold<T>(), joining_sums<T, Operator>{op},
             finishing_sum<T, Operator, Sink>{init, {op}, sink});
}

template <class Base, class Policy, class In, class Out, class T, bool Exclusive, class Operator>
void run_scan(deferred_context<Base, Policy>& context, In in, length n, Out out,
              seeded<resident<T>, Exclusive> seed, Operator op) {
  run_scan(static_cast<Base&>(context), detail::map_view(as_partial_fold<T>{}, in), n,
           finished_sums<T, Operator, Out>{seed.value, op, out}, empty_seed<T, Exclusive>(),
           joining_sums<T, Operator>{op});
}

template <class Base, class Policy, class Keys, class In, class Out, class T, bool Exclusive,
          class Equal, class Operator>
void run_scan_by_key(deferred_context<Base, Policy>& context, Keys keys, In in, length n, Out out,
                     seeded<resident<T>, Exclusive> seed, Equal same, Operator op) {
  run_scan_by_key(static_cast<Base&>(context), keys, detail::map_view(as_partial_fold<T>{}, in), n,
                  finished_sums<T, Operator, Out>{seed.value, op, out}, empty_seed<T, Exclusive>(),
                  same, joining_sums<T, Operator>{op});
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
