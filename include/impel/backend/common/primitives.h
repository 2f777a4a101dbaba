// The primitives' contracts, each beside the types that it takes.
//
// A primitive takes the context first, and is found by it. Ranges are views, `n` is a length, and a
// result goes to a sink. It never waits, accepts length 0, and never fails for lack of scratch once
// it has written. Outputs are assigned once and never read, and user code sees only values from the
// input. These four evaluate a view where it lies, while the others' functors may see copies:
//
// run_bulk(c, in, n, f)                 f(in[i]), with the element as an lvalue.
// run_copy(c, in, n, out)               out[i] = in[i]. Between pointers to one type of plain
//                                       bytes, either may be the host's.
// run_reduce(c, in, n, init, op, sink)  Folds in init's type; `op` associates and commutes.
// run_find(c, flags, n, sink)           The first i for which flags[i] is true, else n.
#pragma once

#include "../../execution/systems.h"
#include "../../iterator/view.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// A range's length. Grids and scratch follow `bound`. When `actual` is set, the true length is
/// read there once the primitive runs, so it can be an earlier primitive's result.
struct length {
  index_t bound;
  const index_t* actual;

  // NOLINTNEXTLINE(google-explicit-constructor): a count is the usual length.
  IMPEL_HOST_DEVICE length(index_t at_most, const index_t* exactly = nullptr)
      : bound(at_most), actual(exactly) {}

  /// Call this only on the side where the primitive runs.
  IMPEL_HOST_DEVICE index_t get() const { return actual ? lesser(*actual, bound) : bound; }
};

/// An argument whose value an earlier call leaves in device memory.
template <class T>
struct future_value {
  const T* place;
};

template <class T>
struct fetched_type {
  using type = T;
};
template <class T>
struct fetched_type<future_value<T>> {
  using type = T;
};

template <class T>
using fetched_t = typename fetched_type<T>::type;

/// An argument's value. Call this only on the side where primitives run.
template <class T>
IMPEL_HOST_DEVICE IMPEL_INLINE const T& value_now(const T& value) {
  return value;
}
template <class T>
IMPEL_HOST_DEVICE IMPEL_INLINE const T& value_now(const future_value<T>& value) {
  return *value.place;
}

/// A sink takes a primitive's result, once, on the side where the primitive runs.
template <class T>
struct construct_sink {
  T* place;

  IMPEL_ANY_SIDE
  template <class Value>
  IMPEL_HOST_DEVICE void operator()(Value&& value) const {
    detail::construct(place, static_cast<Value&&>(value));
  }
};

template <class View>
struct assign_sink {
  View place;

  IMPEL_ANY_SIDE
  template <class Value>
  IMPEL_HOST_DEVICE void operator()(Value&& value) const {
    place[0] = static_cast<Value&&>(value);
  }
};

/// The sink of a result that nobody needs.
struct drop_result {
  template <class Value>
  IMPEL_HOST_DEVICE void operator()(Value&& /*value*/) const {}
};

// run_scan(c, in, n, out, seed, op)
// run_scan_by_key(c, keys, in, n, out, seed, equal, op)
//   Accumulates in the seed's type, over the range or over each run of keys. `op` need not commute,
//   and `out` may be `in` or `keys`.

/// The seed of a scan that has no initial value. It names the type that accumulates.
template <class T>
struct unseeded {
  using type = T;
  static constexpr bool has_value = false;
  static constexpr bool exclusive = false;
};

template <class T, bool Exclusive>
struct seeded {
  using type = T;
  static constexpr bool has_value = true;
  static constexpr bool exclusive = Exclusive;
  T value;
};

// run_select(c, in, n, keep, kept, rejected, sink)
//   Stable on both sides. `kept` may be `in`, and either output no_view.
// run_partition(c, data, n, keep_if, sink)
//   Stable and in place. Both give the sink the number kept.

/// Selects the elements for which `predicate(stencil[i])` holds, or `predicate(input[i])` when the
/// stencil is no_view.
template <class Predicate, class Stencil = no_view>
struct keep_if {
  Predicate predicate;
  Stencil stencil{};
};

/// Selects the first element, and each one for which `equal(key[i - 1], key[i])` is false. The keys
/// are the input itself when `Keys` is no_view.
template <class Equal, class Keys = no_view>
struct keep_run_heads {
  Equal equal;
  Keys keys{};
};

// run_reduce_by_key(c, keyed in, n, keyed out, type_box<T>, equal, op, sink)
//   Each run's first key, and its fold in T; `op` need not commute, and `out` may be `in`. The sink
//   gets the number of runs.
// run_merge(c, keyed a, na, keyed b, nb, keyed out, less)
//   Stable, with `a` first among equals. It gives each row once under any comparator.

/// Keys and the values that move with them; `Values` is no_view when there are none.
template <class Keys, class Values = no_view>
struct keyed {
  Keys keys;
  Values values{};
};

/// The result of a search for two places at once.
struct position_pair {
  index_t first;
  index_t second;
};

// run_set_operation(c, choice<set_operation>, keyed a, na, keyed b, nb, keyed out, less, sink)
//   The standard's multiset rules; `b.values` is no_view for an intersection. The sink gets the
//   output's length.

enum class set_operation { unite, intersect, subtract, symmetric_difference };

/// Which elements an operation outputs: those of `a` alone, of `b` alone, or of both.
template <set_operation Operation>
struct set_rule {
  static constexpr bool only_a = Operation != set_operation::intersect;
  static constexpr bool only_b = only_a && Operation != set_operation::subtract;
  static constexpr bool both = !only_a || Operation == set_operation::unite;
};

// run_search(c, choice<search_result>, sorted, n, queries, m, out, less)
//   One binary search for each query.

enum class search_result { lower_bound, upper_bound, contains };

/// Where a range's elements lie, as far as its type can tell.
enum class location { host, device, unknown };

template <auto Value>
using choice = std::integral_constant<decltype(Value), Value>;

/// Memory from a context, and what the context needs to take it back.
struct scratch_block {
  void* data = nullptr;
  void* origin = nullptr;
  std::size_t bytes = 0;
  std::size_t alignment = 0;
};

/// Uninitialised temporary memory for `count` elements, where the context's primitives run.
template <class T, class Context>
class scratch {
 public:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE scratch(Context& context, index_t count) : context_(context) {
    if (count > 0)
      block_ = context.allocate(static_cast<std::size_t>(count) * sizeof(T), alignof(T));
  }

  scratch(const scratch&) = delete;
  scratch& operator=(const scratch&) = delete;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE ~scratch() {
    if (block_.data) context_.deallocate(block_);
  }

  IMPEL_HOST_DEVICE T* data() const { return static_cast<T*>(block_.data); }

 private:
  Context& context_;
  scratch_block block_;
};

/// Beside its primitives, a context tells algorithms these facts:
///   shares_callers_memory  its primitives reach whatever the calling thread does
///   one_thread_is_fast     one thread gets through a long range at a useful speed
///   outlives_failure       it can still run primitives once one has thrown
///   functors_throw         an exception from a user's code can end a primitive midway
///   cheap_sort_length()    up to this, sorting a whole range is quicker than narrowing it first
template <class Policy>
using context_for = decltype(context_of(std::declval<Policy&>()));

/// A generic form takes any context, so an overload that is to beat it must match a derived context
/// as exactly. Where their other parameters are alike too, the generic form ends in an empty pack.
template <class Context, class Base>
using if_derived = std::enable_if_t<std::is_base_of_v<Base, Context>, int>;

/// A place for one result: pass `sink()` to a primitive, then `take()` waits and returns the value.
template <class T, class Context>
using result_slot = typename Context::template result_slot<T>;

}  // namespace detail
IMPEL_NAMESPACE_END
