// The generic forms of the primitives whose fill value or initial value is a future_value.
//
// A fold takes its initial value from the host. Since operators are associative, it can start from
// nothing instead, and the initial value joins each sum as that is written.
#pragma once

#include "../../core/optional_storage.h"
#include "primitives.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T>
struct repeated<future_value<T>> {
  using value_type = T;
  using reference = const T&;
  future_value<T> value;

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
  return {bare_optional<T>().value, false};
}

template <class T>
struct as_partial_fold {
  template <class Element>
  IMPEL_HOST_DEVICE partial_fold<T> operator()(Element& element) const {
    return {static_cast<T>(element), true};
  }
};

template <class T, class Operator>
struct join_partials {
  Operator op;

  IMPEL_DEVICE partial_fold<T> operator()(partial_fold<T> a, partial_fold<T> b) const {
    if (!a.exists || !b.exists) return a.exists ? a : b;
    return {static_cast<T>(op(a.value, b.value)), true};
  }
};

/// Gives a sink the fold of the initial value and a partial fold.
template <class T, class Operator, class Sink>
struct finishing_sink {
  future_value<T> init;
  join_partials<T, Operator> join;
  Sink sink;

  IMPEL_DEVICE void operator()(const partial_fold<T>& sum) const {
    sink(join({*init.place, true}, sum).value);
  }

  // NOLINTNEXTLINE(misc-unconventional-assign-operator): it is also an output's element.
  IMPEL_DEVICE void operator=(const partial_fold<T>& sum) const { (*this)(sum); }
};

template <class T, class Operator, class Out>
struct finishing_view {
  using value_type = partial_fold<T>;
  using reference = finishing_sink<T, Operator, assign_sink<Out>>;
  future_value<T> init;
  Operator op;
  Out out;

  IMPEL_HOST_DEVICE reference operator[](index_t i) const { return {init, {op}, {out + i}}; }
  IMPEL_HOST_DEVICE finishing_view operator+(index_t i) const { return {init, op, out + i}; }
};

template <class T, bool Exclusive>
auto empty_seed() {
  if constexpr (Exclusive) {
    return seeded<partial_fold<T>, true>{detail::empty_fold<T>()};
  } else {
    return unseeded<partial_fold<T>>{};
  }
}

IMPEL_KERNELS_BEGIN

// Only a context that derives from a backend's gives future values, so these are its best match.

template <class Context, class In, class T, class Operator, class Sink>
void run_reduce(Context& context, In in, length n, future_value<T> init, Operator op, Sink sink) {
  run_reduce(context, detail::map_view(as_partial_fold<T>{}, in), n, detail::empty_fold<T>(),
             join_partials<T, Operator>{op}, finishing_sink<T, Operator, Sink>{init, {op}, sink});
}

template <class Context, class In, class Out, class T, bool Exclusive, class Operator>
void run_scan(Context& context, In in, length n, Out out, seeded<future_value<T>, Exclusive> seed,
              Operator op) {
  run_scan(context, detail::map_view(as_partial_fold<T>{}, in), n,
           finishing_view<T, Operator, Out>{seed.value, op, out},
           detail::empty_seed<T, Exclusive>(), join_partials<T, Operator>{op});
}

template <class Context, class Keys, class In, class Out, class T, bool Exclusive, class Equal,
          class Operator>
void run_scan_by_key(Context& context, Keys keys, In in, length n, Out out,
                     seeded<future_value<T>, Exclusive> seed, Equal same, Operator op) {
  run_scan_by_key(context, keys, detail::map_view(as_partial_fold<T>{}, in), n,
                  finishing_view<T, Operator, Out>{seed.value, op, out},
                  detail::empty_seed<T, Exclusive>(), same, join_partials<T, Operator>{op});
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
