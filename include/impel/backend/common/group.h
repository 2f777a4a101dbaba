// The primitives that group rows, and their generic forms, which sort.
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

#include "buffers.h"
#include "construction.h"
#include "hash.h"
#include "key_packing.h"
#include "shuffle.h"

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

/// `all` where a place has an earlier leader than the place before it, and 0 elsewhere.
struct all_if_mingled {
  const index_t* leaders;
  length all;

  IMPEL_HOST_DEVICE index_t operator()(index_t i) const {
    return i > 0 && leaders[i] < leaders[i - 1] ? all.get() : 0;
  }
};

/// An output view that takes the words of tuples.
template <class Key, class Out>
struct unpacking {
  using value_type = typename key_packing<Key>::word;
  using reference = unpacking;
  Out out;

  IMPEL_ANY_SIDE
  // NOLINTNEXTLINE(misc-unconventional-assign-operator): a proxy for a place.
  IMPEL_HOST_DEVICE void operator=(value_type word) const {
    detail::assign(out[0], typename key_packing<Key>::unpack{}(word));
  }

  IMPEL_HOST_DEVICE unpacking operator[](index_t i) const { return *this + i; }
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE unpacking operator+(index_t i) const { return {out + i}; }
};

template <class Position, class T, class Out, class Operator>
struct fold_into {
  const Position* places;
  T* folds;
  Out out;
  Operator op;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t i) const {
    const auto place = static_cast<index_t>(places[i]);
    T before = out[place];
    detail::assign(out[place], op(before, folds[i]));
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

/// The type in which a map's positions are held: their own, if that is an integer.
template <class Map>
using position_in_t =
    std::conditional_t<std::is_integral_v<view_value_t<Map>> && sizeof(view_value_t<Map>) <= 8,
                       view_value_t<Map>, index_t>;

IMPEL_KERNELS_BEGIN

/// The positions of the rows that count, in scratch.
template <class Context>
class kept_rows {
 public:
  IMPEL_ANY_SIDE
  template <class Keep>
  IMPEL_HOST_DEVICE kept_rows(Context& c, [[maybe_unused]] Keep keep, length n)
      : positions_(c, n.bound), count_(c, 1), size_(n) {
    if constexpr (is_view<Keep>) {
      run_select(c, indices{}, n, keep_if<convert_to<bool>, Keep>{{}, keep}, data(), no_view{},
                 construct_sink<index_t>{count_.data()});
      size_.actual = count_.data();
    } else {
      run_copy(c, indices{}, n, data());
    }
  }

  IMPEL_HOST_DEVICE index_t* data() const { return positions_.data(); }
  IMPEL_HOST_DEVICE length size() const { return size_; }

 private:
  scratch<index_t, Context> positions_;
  scratch<index_t, Context> count_;
  length size_;
};

/// Folds each run of `same` keys or, if there are no values, keeps its first.
IMPEL_ANY_SIDE
template <class Context, class In, class Out, class T, class Equal, class Operator, class Sink>
IMPEL_HOST_DEVICE void group_runs(Context& c, In in, length n, Out out,
                                  [[maybe_unused]] type_box<T> fold_type, Equal same,
                                  [[maybe_unused]] Operator op, Sink sink) {
  if constexpr (is_view<T>) {
    run_reduce_by_key(c, in, n, out, fold_type, same, op, sink);
  } else {
    run_select(c, in.keys, n, keep_run_heads<Equal>{same}, out.keys, no_view{}, sink);
  }
}

/// For keys that sort by radix, and light values. The groups are in the order of their keys.
IMPEL_ANY_SIDE
template <class Key, class Context, class Keys, class Values, class Out, class T, class Operator,
          class Sink>
IMPEL_HOST_DEVICE void group_by_sorting_rows(Context& c, Keys keys, [[maybe_unused]] Values values,
                                             length n, Out out, type_box<T> fold_type, Operator op,
                                             Sink sink) {
  using rows_t = keyed<Key*, std::conditional_t<is_view<T>, T*, no_view>>;
  const spare_rows<rows_t, Context> memory(c, n.bound);
  const rows_t rows = memory.get();
  run_copy(c, keys, n, rows.keys);
  if constexpr (is_view<T>) run_copy(c, values, n, detail::output_view<true, T>(rows.values));
  run_radix_sort(c, rows.keys, rows.values, n, false);
  detail::group_runs(c, rows, n, out, fold_type, key_equal<Key>{}, op, sink);
}

/// For any keys and values. The groups are in the order of their hashes.
IMPEL_ANY_SIDE
template <class Context, class In, class Keep, class Out, class T, class Rule, class Operator,
          class Sink>
IMPEL_HOST_DEVICE void group_by_sorting_hashes(Context& c, In in, Keep keep, length all, Out out,
                                               type_box<T> fold_type, Rule rule, Operator op,
                                               Sink sink) {
  const kept_rows<Context> rows(c, keep, all);
  const length n = rows.size();
  const scratch<std::uint64_t, Context> hashes(c, n.bound);
  const scratch<index_t, Context> leaders(c, n.bound);
  const scratch<index_t, Context> mingled(c, 1);
  using keys_t = permuted<decltype(in.keys), index_t*>;
  const keys_t keys{in.keys, rows.data()};
  run_copy(c, detail::map_view(hash_by<Rule>{rule}, keys), n, hashes.data());
  run_radix_sort(c, hashes.data(), rows.data(), n, false);
  run_scan(c, detail::map_view(run_start_or_zero{hashes.data()}, indices{}), n, leaders.data(),
           unseeded<index_t>{}, maximum<index_t>{});
  if constexpr (!Rule::by_word) {
    run_bulk(c, indices{}, n, find_leader<keys_t, Rule>{keys, rule, leaders.data()});
    // The second sort is empty unless different keys have one hash.
    run_reduce(c, detail::map_view(all_if_mingled{leaders.data(), n}, indices{}), n, index_t{0},
               maximum<index_t>{}, construct_sink<index_t>{mingled.data()});
    run_radix_sort(c, leaders.data(), rows.data(), length(n.bound, mingled.data()), false);
  }
  using values_t = permuted<decltype(in.values), index_t*>;
  using keys_out_t = fetching<keys_t, decltype(out.keys)>;
  detail::group_runs(c, keyed<indices, values_t>{{}, {in.values, rows.data()}}, n,
                     keyed<keys_out_t, decltype(out.values)>{{keys, out.keys}, out.values},
                     fold_type, same_leader{leaders.data()}, op, sink);
}

/// run_group_reduce on any backend, with the same order and bits on every run.
IMPEL_ANY_SIDE
template <class Context, class In, class Keep, class Out, class T, class Rule, class Operator,
          class Sink>
IMPEL_HOST_DEVICE void group_by_sorting(Context& c, In in, [[maybe_unused]] Keep keep, length n,
                                        Out out, type_box<T> fold_type, [[maybe_unused]] Rule rule,
                                        Operator op, Sink sink) {
  using key = typename Rule::key;
  if constexpr (!Rule::by_word || !is_light<T> || !(is_radix_key<key> || is_packable<key>)) {
    detail::group_by_sorting_hashes(c, in, keep, n, out, fold_type, rule, op, sink);
  } else if constexpr (is_view<Keep>) {
    const kept_rows<Context> rows(c, keep, n);
    const keyed<permuted<decltype(in.keys), index_t*>, permuted<decltype(in.values), index_t*>>
        kept{{in.keys, rows.data()}, {in.values, rows.data()}};
    detail::group_by_sorting(c, kept, no_view{}, rows.size(), out, fold_type, rule, op, sink);
  } else if constexpr (is_radix_key<key>) {
    detail::group_by_sorting_rows<key>(c, in.keys, in.values, n, out, fold_type, op, sink);
  } else {
    using keys_out_t = unpacking<key, decltype(out.keys)>;
    detail::group_by_sorting_rows<typename key_packing<key>::word>(
        c, detail::map_view(typename key_packing<key>::pack{}, in.keys), in.values, n,
        keyed<keys_out_t, decltype(out.values)>{{out.keys}, out.values}, fold_type, op, sink);
  }
}

/// run_scatter_reduce on any backend, with the same bits on every run.
IMPEL_ANY_SIDE
template <class Context, class In, class Map, class Out, class Operator>
IMPEL_HOST_DEVICE void scatter_by_sorting(Context& c, In in, Map map, length n, Out out,
                                          Operator op) {
  using position = position_in_t<Map>;
  using value = view_value_t<Out>;
  const scratch<position, Context> places(c, n.bound);
  const scratch<index_t, Context> count(c, 1);
  const length used(n.bound, count.data());
  live_array<value, Context> folds(c, used);
  using positions_t = mapped<convert_to<position>, Map>;
  using values_t = mapped<convert_to<value>, In>;
  detail::group_by_sorting(
      c, keyed<positions_t, values_t>{{{}, map}, {{}, in}}, no_view{}, n,
      keyed<position*, decltype(folds.places())>{places.data(), folds.places()}, type_box<value>{},
      plain_key_rule<position>{}, op, construct_sink<index_t>{count.data()});
  run_bulk(c, indices{}, used,
           fold_into<position, value, Out, Operator>{places.data(), folds.adopt(), out, op});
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
