// The primitives that join two ranges of keys, and their generic forms.
//
// `left` has `n` keys and `right` has `m`. Both convert to the key of `rule`, which is a key_rule,
// and may be evaluated several times. A key that does not equal itself matches nothing.
//
// run_join_count(c, left, n, right, m, rule, sink)
//   The sink gets the number of pairs (i, j) for which left[i] equals right[j].
// run_join(c, left, n, right, m, rule, left_out, right_out, sink)
//   The same, and each pair's i and j go to one place of the outputs. In a deterministic context
//   their order is the same on every run.
// run_semi_join(c, left, n, right, m, rule, matched, out, sink)
//   Writes, in rising order, each i that is in some pair or, unless `matched`, in none. The sink
//   gets their number.
#pragma once

#include "batches.h"
#include "join_build.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Writes the pairs that a table finds, whichever side it was built from.
template <class LeftOut, class RightOut>
struct pair_writer {
  LeftOut left;
  RightOut right;
  bool builds_left;
  /// Where the batches start.
  index_t build_start = 0;
  index_t probe_start = 0;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(index_t place, index_t built,
                                                 index_t probed) const {
    detail::assign(left[place], builds_left ? build_start + built : probe_start + probed);
    detail::assign(right[place], builds_left ? probe_start + probed : build_start + built);
  }
};

template <class Sink>
struct report_count {
  const index_t* count;
  Sink sink;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t /*i*/) const { sink(*count); }
};

struct add_to_count {
  index_t* count;

  IMPEL_HOST_DEVICE void operator()(index_t more) const { *count += more; }
};

template <class Table, class Probe>
struct count_matches {
  Table table;
  Probe probe;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE index_t operator()(index_t i) const {
    return table.rows_in(table.find(*table.shape, probe[i]));
  }
};

template <class Table, class Probe, class Writer>
struct write_match {
  Table table;
  Probe probe;
  Writer write;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t row, index_t rank, index_t place) const {
    write(place, table.position_in(table.find(*table.shape, probe[row]), rank), row);
  }
};

/// Lists each row's matches, for a scan that goes on from the count so far.
template <class Count>
struct list_matches {
  Count count;
  index_t* offsets;
  const index_t* so_far;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t i) const {
    offsets[i + 1] = count(i) + (i == 0 ? *so_far : 0);
  }
};

struct copy_last {
  const index_t* offsets;
  length rows;
  index_t* count;

  IMPEL_HOST_DEVICE void operator()(index_t /*i*/) const { *count = offsets[rows.get()]; }
};

template <class Table, class Probe>
struct flag_match {
  Table table;
  Probe probe;
  bool* is_wanted;
  bool matched;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t i) const {
    if (table.find(*table.shape, probe[i]) != no_rows) is_wanted[i] = matched;
  }
};

IMPEL_KERNELS_BEGIN

/// Probes with other primitives. `Writer` is no_view where the pairs are only counted.
template <class Context>
class generic_prober {
 public:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE generic_prober(Context& context, index_t written_rows)
      : context_(context), offsets_(context, written_rows + 1) {}

  /// Adds the pairs to `*count`, and writes them from there on.
  IMPEL_ANY_SIDE
  template <class Table, class Probe, class Writer>
  IMPEL_HOST_DEVICE void probe(const Table& table, Probe keys, length n,
                               [[maybe_unused]] Writer write, index_t* count) {
    using counter = count_matches<Table, Probe>;
    const counter matches{table, keys};
    if constexpr (is_view<Writer>) {
      index_t* const offsets = offsets_.data();
      run_copy(context_, count, 1, offsets);
      run_bulk(context_, indices{}, n, list_matches<counter>{matches, offsets, count});
      run_scan(context_, offsets + 1, n, offsets + 1, unseeded<index_t>{}, plus<index_t>{});
      run_segmented_bulk(context_, segment_list<const index_t*>{offsets, n},
                         write_match<Table, Probe, Writer>{table, keys, write});
      run_bulk(context_, indices{}, 1, copy_last{offsets, n, count});
    } else {
      run_reduce(context_, detail::map_view(matches, indices{}), n, index_t{0}, plus<index_t>{},
                 add_to_count{count});
    }
  }

 private:
  Context& context_;
  scratch<index_t, Context> offsets_;
};

IMPEL_ANY_SIDE
template <class Context, class Prober, class Build, class Probe, class Rule, class Writer>
IMPEL_HOST_DEVICE void build_and_probe(Context& c, Prober& prober, Build build, length n,
                                       Probe probe, length m, Rule rule, Writer write,
                                       index_t* count, const join_limits& limits) {
  join_builder<Build, Rule, Context> builder(c, n.bound, limits);
  for (batches<Context> batch(c, n, limits.table_rows); batch.next();) {
    if constexpr (is_view<Writer>) write.build_start = batch.start();
    prober.probe(builder.build(build + batch.start(), batch.size(), probe, m, rule), probe, m,
                 write, count);
  }
}

/// Builds tables from the shorter side, and has `prober` look up the other's keys.
IMPEL_ANY_SIDE
template <class Context, class Prober, class Left, class Right, class Rule, class Writer,
          class Sink>
IMPEL_HOST_DEVICE void join_by_tables(Context& c, Prober& prober, Left left, length n, Right right,
                                      length m, Rule rule, Writer write, Sink sink,
                                      const join_limits& limits = {}) {
  const scratch<index_t, Context> count(c, 1);
  run_copy(c, repeated<index_t>{0}, 1, count.data());
  if constexpr (is_view<Writer>) write.builds_left = n.bound < m.bound;
  if (n.bound < m.bound) {
    detail::build_and_probe(c, prober, left, n, right, m, rule, write, count.data(), limits);
  } else {
    detail::build_and_probe(c, prober, right, m, left, n, rule, write, count.data(), limits);
  }
  run_bulk(c, indices{}, 1, report_count<Sink>{count.data(), sink});
}

IMPEL_ANY_SIDE
template <class Context, class Left, class Right, class Rule, class Sink, class... Generic>
IMPEL_HOST_DEVICE void run_join_count(Context& c, Left left, length n, Right right, length m,
                                      Rule rule, Sink sink, Generic... /*yields*/) {
  generic_prober<Context> prober(c, 0);
  detail::join_by_tables(c, prober, left, n, right, m, rule, no_view{}, sink);
}

IMPEL_ANY_SIDE
template <class Context, class Left, class Right, class Rule, class LeftOut, class RightOut,
          class Sink, class... Generic>
IMPEL_HOST_DEVICE void run_join(Context& c, Left left, length n, Right right, length m, Rule rule,
                                LeftOut left_out, RightOut right_out, Sink sink,
                                Generic... /*yields*/) {
  generic_prober<Context> prober(c, larger(n.bound, m.bound));
  detail::join_by_tables(c, prober, left, n, right, m, rule,
                         pair_writer<LeftOut, RightOut>{left_out, right_out, false}, sink);
}

IMPEL_ANY_SIDE
template <class Context, class Left, class Right, class Rule, class Out, class Sink,
          class... Generic>
IMPEL_HOST_DEVICE void run_semi_join(Context& c, Left left, length n, Right right, length m,
                                     Rule rule, bool matched, Out out, Sink sink,
                                     Generic... /*yields*/) {
  const scratch<bool, Context> is_wanted(c, n.bound);
  run_copy(c, repeated<bool>{!matched}, n, is_wanted.data());
  const join_limits limits{};
  join_builder<Right, Rule, Context> builder(c, m.bound, limits);
  for (batches<Context> batch(c, m, limits.table_rows); batch.next();) {
    run_bulk(c, indices{}, n,
             flag_match<join_table<Right, Rule>, Left>{
                 builder.build(right + batch.start(), batch.size(), left, n, rule), left,
                 is_wanted.data(), matched});
  }
  run_select(c, indices{}, n, keep_if<identity<bool>, const bool*>{{}, is_wanted.data()}, out,
             no_view{}, sink);
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
