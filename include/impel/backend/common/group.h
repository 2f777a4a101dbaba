// The primitives that group rows, and their generic forms, which sort positions.
//
// run_group_reduce(c, keyed in, keep, n, keyed out, type_box<T>, rule, op, sink)
//   One row for each distinct key of `in`, by `rule`, which is a key_rule: one of its keys, and the
//   fold in T of its values. `op` associates and commutes. Without values, `in.values` and
//   `out.values` are no_view, as are T and `op`. Unless `keep` is no_view, only the rows with
//   `keep[i]` count, and no other's key or value is evaluated. A row may be evaluated several
//   times. The sink gets the number of groups. A key that does not equal itself is a group of its
//   own.
// run_scatter_reduce(c, in, map, n, out, op)
//   out[map[i]] = op(out[map[i]], in[i]) for each i, in the type of `out`, which is also read. `op`
//   associates and commutes. The length of `out` is unknown, and only mapped places are touched.
//
// In a deterministic context the order and the bits of both are the same on every run.
#pragma once

#include "construction.h"
#include "hash.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Rule>
struct hash_by {
  Rule rule;

  IMPEL_ANY_SIDE
  template <class Key>
  IMPEL_HOST_DEVICE IMPEL_INLINE std::uint64_t operator()(const Key& key) const {
    return rule.hash(key);
  }
};

/// Replaces a place among rows that are sorted by hash with the first place that has its key.
template <class Keys, class Rule>
struct find_leader {
  Keys sorted_keys;
  Rule rule;
  index_t* run_starts;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t i) const {
    index_t leader = run_starts[i];
    while (leader < i && !rule.equal(sorted_keys[leader], sorted_keys[i])) {
      leader = rule.equal(sorted_keys[i], sorted_keys[i]) ? leader + 1 : i;
    }
    run_starts[i] = leader;
  }
};

/// `i` where a run of equal hashes starts, and 0 elsewhere.
struct run_start_or_zero {
  const std::uint64_t* hashes;

  IMPEL_HOST_DEVICE index_t operator()(index_t i) const {
    return i > 0 && hashes[i - 1] != hashes[i] ? i : 0;
  }
};

/// Whether two places have one leader.
struct same_leader {
  const index_t* leaders;

  IMPEL_HOST_DEVICE bool operator()(index_t a, index_t b) const { return leaders[a] == leaders[b]; }
};

/// An output view that takes positions, and writes the elements of `from` that lie there.
template <class From, class To>
struct copying_from {
  struct reference {
    const copying_from* view;
    index_t i;

    IMPEL_ANY_SIDE
    // NOLINTNEXTLINE(misc-unconventional-assign-operator): a proxy for a place.
    IMPEL_HOST_DEVICE IMPEL_INLINE void operator=(index_t position) const {
      detail::assign(view->to[i], view->from[position]);
    }
  };

  using value_type = index_t;
  From from;
  To to;

  IMPEL_HOST_DEVICE reference operator[](index_t i) const { return {this, i}; }
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE copying_from operator+(index_t i) const { return {from, to + i}; }
};

template <class T, class Out, class Operator>
struct fold_into {
  const index_t* places;
  T* folds;
  Out out;
  Operator op;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t i) const {
    T before = out[places[i]];
    detail::assign(out[places[i]], op(before, folds[i]));
  }
};

template <class T>
struct convert_to {
  IMPEL_ANY_SIDE
  template <class From>
  IMPEL_HOST_DEVICE IMPEL_INLINE T operator()(From&& from) const {
    return static_cast<T>(from);
  }
};

IMPEL_KERNELS_BEGIN

/// Any keys and values, on any backend. The groups are in the order of their hashes.
IMPEL_ANY_SIDE
template <class Context, class In, class Keep, class Out, class T, class Rule, class Operator,
          class Sink>
IMPEL_HOST_DEVICE void group_by_sorting(Context& c, In in, [[maybe_unused]] Keep keep, length n,
                                        Out out, [[maybe_unused]] type_box<T> fold_type, Rule rule,
                                        [[maybe_unused]] Operator op, Sink sink) {
  const scratch<index_t, Context> rows(c, n.bound);
  const scratch<std::uint64_t, Context> hashes(c, n.bound);
  const scratch<index_t, Context> leaders(c, n.bound);
  const scratch<index_t, Context> kept(c, 1);
  if constexpr (is_view<Keep>) {
    run_select(c, indices{}, n, keep_if<convert_to<bool>, Keep>{{}, keep}, rows.data(), no_view{},
               construct_sink<index_t>{kept.data()});
    n.actual = kept.data();
  } else {
    run_copy(c, indices{}, n, rows.data());
  }
  const auto keys = detail::permute_view(in.keys, rows.data());
  run_copy(c, detail::map_view(hash_by<Rule>{rule}, keys), n, hashes.data());
  run_radix_sort(c, hashes.data(), rows.data(), n, false);
  run_scan(c, detail::map_view(run_start_or_zero{hashes.data()}, indices{}), n, leaders.data(),
           unseeded<index_t>{}, maximum<index_t>{});
  if constexpr (!Rule::by_word) {
    run_bulk(c, indices{}, n,
             find_leader<plain_t<decltype(keys)>, Rule>{keys, rule, leaders.data()});
    run_radix_sort(c, leaders.data(), rows.data(), n, false);
  }
  const copying_from<plain_t<decltype(keys)>, decltype(out.keys)> keys_out{keys, out.keys};
  const same_leader same{leaders.data()};
  if constexpr (is_view<decltype(in.values)>) {
    const auto values = detail::permute_view(in.values, rows.data());
    run_reduce_by_key(
        c, keyed<indices, plain_t<decltype(values)>>{{}, values}, n,
        keyed<plain_t<decltype(keys_out)>, decltype(out.values)>{keys_out, out.values}, fold_type,
        same, op, sink);
  } else {
    run_select(c, indices{}, n, keep_run_heads<same_leader>{same}, keys_out, no_view{}, sink);
  }
}

/// Any values, on any backend. Each place's values are folded in their order.
IMPEL_ANY_SIDE
template <class Context, class In, class Map, class Out, class Operator>
IMPEL_HOST_DEVICE void scatter_by_sorting(Context& c, In in, Map map, length n, Out out,
                                          Operator op) {
  using value = view_value_t<Out>;
  const scratch<index_t, Context> rows(c, n.bound);
  const scratch<index_t, Context> places(c, n.bound);
  const scratch<index_t, Context> count(c, 1);
  const length used(n.bound, count.data());
  live_array<value, Context> folds(c, used);
  run_copy(c, indices{}, n, rows.data());
  run_copy(c, detail::map_view(convert_to<index_t>{}, map), n, places.data());
  run_radix_sort(c, places.data(), rows.data(), n, false);
  const auto values = detail::permute_view(in, rows.data());
  run_reduce_by_key(c, keyed<index_t*, plain_t<decltype(values)>>{places.data(), values}, n,
                    keyed<index_t*, decltype(folds.places())>{places.data(), folds.places()},
                    type_box<value>{}, equal_to<index_t>{}, op,
                    construct_sink<index_t>{count.data()});
  run_bulk(c, indices{}, used,
           fold_into<value, Out, Operator>{places.data(), folds.adopt(), out, op});
}

IMPEL_ANY_SIDE
template <class Context, class In, class Keep, class Out, class T, class Rule, class Operator,
          class Sink, class... Generic>
IMPEL_HOST_DEVICE void run_group_reduce(Context& c, In in, Keep keep, length n, Out out,
                                        type_box<T> fold_type, Rule rule, Operator op, Sink sink,
                                        Generic... /*yields*/) {
  detail::group_by_sorting(c, in, keep, n, out, fold_type, rule, op, sink);
}

IMPEL_ANY_SIDE
template <class Context, class In, class Map, class Out, class Operator, class... Generic>
IMPEL_HOST_DEVICE void run_scatter_reduce(Context& c, In in, Map map, length n, Out out,
                                          Operator op, Generic... /*yields*/) {
  detail::scatter_by_sorting(c, in, map, n, out, op);
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
