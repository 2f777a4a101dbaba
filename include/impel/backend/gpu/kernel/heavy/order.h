// Sorts, merges, set operations and selections for heavy types: indices are ordered or selected,
// and the items follow.
#pragma once

#include "../select.h"
#include "../set_operation.h"
#include "../sort/comparator_sort.h"
#include "../sort/radix_sort.h"
#include "steps.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// `sort(keys, values, less)` is the same sort for light types. It gets indices in place of the
/// values, or of the keys if those are heavy.
template <class Index = index_t, class Key, class Values, class Less, class Sort>
void sort_through_indices(context& call, Key* keys, Values values, length count, Less less,
                          Sort sort) {
  const scratch<Index, context> order(call, count.bound);
  permuter<Values> moved_values(call, count.bound);
  run_copy(call, detail::map_view(as_position<Index>{}, indices{}), count, order.data());
  if constexpr (is_light<Key>) {
    sort(keys, order.data(), less);
  } else {
    permuter<Key*> moved_keys(call, count.bound);
    sort(order.data(), no_view{}, by_key_at<Key*, Less>{keys, less});
    moved_keys.apply(keys, order.data(), count, keys);
  }
  moved_values.apply(values, order.data(), count, values);
}

template <class Key, class Values, std::enable_if_t<!is_carried<Values>, int> = 0>
void run_radix_sort(context& call, Key* keys, Values values, length count, bool descending) {
  const auto sort = [&](Key* sorted, auto* order, bool falls) {
    run_radix_sort(call, sorted, order, count, falls);
  };
  // Narrow indices make every pass quicker.
  if (count.bound <= index_t{1} << 32) {
    gpu::sort_through_indices<unsigned>(call, keys, values, count, descending, sort);
  } else {
    gpu::sort_through_indices(call, keys, values, count, descending, sort);
  }
}

template <class Key, class Values, class Less,
          std::enable_if_t<!(is_light<Key> && is_carried<Values>), int> = 0>
void run_merge_sort(context& call, Key* keys, Values values, length count, Less less) {
  gpu::sort_through_indices(call, keys, values, count, less,
                            [&](auto* sorted, auto carried, const auto& by) {
                              run_merge_sort(call, sorted, carried, count, by);
                            });
}

/// Compares by indices that count through `a`, then from `b_start` through `b`. A merge only ever
/// asks whether an item of `b` is before one of `a`, and its comparator need take nothing else.
template <bool AnyPair, class A, class B, class Less>
struct less_across {
  A a;
  B b;
  index_t b_start;
  Less less;

  IMPEL_DEVICE bool operator()(index_t x, index_t y) const {
    if constexpr (AnyPair) {
      if (x < b_start)
        return y < b_start ? detail::holds(less, a[x], a[y])
                           : detail::holds(less, a[x], b[y - b_start]);
      if (y >= b_start) return detail::holds(less, b[x - b_start], b[y - b_start]);
    }
    return detail::holds(less, b[x - b_start], a[y]);
  }
};

/// An output of such indices: assigning one writes the key and the value that it names.
template <class A, class B, class Out>
struct output_across {
  A a;
  B b;
  index_t b_start;
  Out out;

  struct place {
    const output_across& output;
    index_t position;

    IMPEL_DEVICE const place& operator=(index_t from) const {
      const bool is_a = from < output.b_start;
      const index_t source = is_a ? from : from - output.b_start;
      gpu::write_either(is_a, output.a.keys, output.b.keys, source, output.out.keys, position);
      gpu::write_either(is_a, output.a.values, output.b.values, source, output.out.values,
                        position);
      return *this;
    }
  };

  IMPEL_DEVICE place operator[](index_t position) const { return {*this, position}; }
};

/// Places past the end of the results hold no index.
template <class Output>
struct write_found {
  const index_t* found;
  Output output;

  IMPEL_DEVICE void operator()(index_t i) const {
    if (found[i] >= 0) output[i] = found[i];
  }
};

/// `order(a, b, out, less)` is the same primitive for light types, and gets indices.
template <bool AnyPair, class A, class B, class Out, class Less, class Order>
void order_through_indices(context& call, A a, length a_count, B b, length b_count, Out out,
                           Less less, Order order) {
  using a_keys = decltype(A::keys);
  using b_keys = decltype(B::keys);
  const index_t b_start = a_count.bound;
  const output_across<A, B, Out> named{a, b, b_start, out};
  const auto order_into = [&](auto indices_out) {
    order(keyed<indices>{{0}}, keyed<indices>{{b_start}}, keyed<decltype(indices_out)>{indices_out},
          less_across<AnyPair, a_keys, b_keys, Less>{a.keys, b.keys, b_start, less});
  };
  if constexpr (is_moved_from<view_element_t<a_keys>> || is_moved_from<view_element_t<b_keys>>) {
    // One tile would move from a key that another has yet to compare.
    const index_t most = b_start + b_count.bound;
    const scratch<index_t, context> found(call, most);
    if (most > 0) call.clear(found.data(), static_cast<std::size_t>(most) * sizeof(index_t), 0xff);
    order_into(found.data());
    gpu::run_each_index(call, most, write_found<output_across<A, B, Out>>{found.data(), named});
  } else {
    order_into(named);
  }
}

template <class A, class B, class Out, class Less,
          std::enable_if_t<!is_light_pair<decltype(A::keys), decltype(B::keys)>, int> = 0>
void run_merge(context& call, A a, length a_count, B b, length b_count, Out out, Less less) {
  gpu::order_through_indices<false>(call, a, a_count, b, b_count, out, less,
                                    [&](auto first, auto second, auto merged, const auto& by) {
                                      run_merge(call, first, a_count, second, b_count, merged, by);
                                    });
}

template <set_operation Operation, class A, class B, class Out, class Less, class Sink,
          std::enable_if_t<!is_light_pair<decltype(A::keys), decltype(B::keys)>, int> = 0>
void run_set_operation(context& call, std::integral_constant<set_operation, Operation> which, A a,
                       length a_count, B b, length b_count, Out out, Less less, Sink sink) {
  gpu::order_through_indices<true>(call, a, a_count, b, b_count, out, less,
                                   [&](auto first, auto second, auto kept, const auto& by) {
                                     run_set_operation(call, which, first, a_count, second, b_count,
                                                       kept, by, sink);
                                   });
}

/// The same choice, made from `in` wherever it relied on the selected range itself.
template <class Keep, class In>
auto with_own_range(const Keep& keep, const In& in) {
  if constexpr (has_own_range<Keep>) {
    return keep;
  } else if constexpr (compares_with_previous<Keep>) {
    return keep_run_heads<decltype(Keep::equal), In>{keep.equal, in};
  } else {
    return keep_if<decltype(Keep::predicate), In>{keep.predicate, in};
  }
}

template <class In, class Keep, class Kept, class Rejected, class Sink,
          std::enable_if_t<!is_light<view_value_t<In>>, int> = 0>
void run_select(context& call, In in, length count, Keep keep, Kept kept, Rejected rejected,
                Sink sink) {
  const scratch<selection_counts, context> counts(call, 1);
  const scratch<index_t, context> order(call, 2 * count.bound);
  index_t* rejected_order = order.data() + count.bound;
  permuter<In> kept_items(call, is_view<Kept> ? count.bound : 0);
  run_select(call, indices{}, count, gpu::with_own_range(keep, in), order.data(), rejected_order,
             counting_sink<Sink>{sink, count, counts.data()});
  if constexpr (is_view<Rejected>) {
    run_copy(call, detail::permute_view(in, rejected_order),
             length(count.bound, &counts.data()->rejected), rejected);
  }
  kept_items.apply(in, order.data(), length(count.bound, &counts.data()->kept), kept);
}

template <class Data, class Keep, class Sink,
          std::enable_if_t<!is_light<view_value_t<Data>>, int> = 0>
void run_partition(context& call, Data data, length count, Keep keep, Sink sink) {
  const scratch<index_t, context> order(call, count.bound);
  permuter<Data> items(call, count.bound);
  run_copy(call, indices{}, count, order.data());
  run_partition(call, order.data(), count, gpu::with_own_range(keep, data), sink);
  items.apply(data, order.data(), count, data);
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
