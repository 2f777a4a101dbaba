// Threads fold the rows of each key: each thins out its stripes, and then finishes partitions.
#pragma once

#include "../sort/group.h"
#include "by_key.h"
#include "crew.h"
#include "radix_sort.h"
#include "reduce.h"
#include "select.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class Context, class In, class Keep, class Out, class T, class Rule, class Operator,
          class Sink, if_derived<Context, context> = 0>
void run_group_reduce(Context& c, In in, Keep keep, length n, Out out, type_box<T> fold_type,
                      Rule rule, Operator op, Sink sink) {
  const index_t count = c.length_of(n);
  serial::group_rows(c, crew(c, count, tuning::worth_hashing), in, keep, count, out, fold_type,
                     rule, op, sink);
}

/// The places are the keys. A partition has whole cache lines of `out`, which serve as its table.
template <class In, class Map, class Out, class Operator>
void scatter_by_hashing(context& c, const crew& all, const In& in, const Map& map, index_t n,
                        const Out& out, Operator& op) {
  using T = view_value_t<Out>;
  using place =
      std::conditional_t<std::is_integral_v<view_value_t<Map>>, view_value_t<Map>, index_t>;
  using row = serial::table_row<place, T>;
  const key_rule<place, hash<place>, key_equal<place>> rule{};
  const auto maps = all.copies_of(map);
  const auto ins = all.copies_of(in);
  const auto outs = all.copies_of(out);
  const auto keys_for = [&](std::uint64_t /*seed*/) { return serial::store_keys(rule, maps + 0); };
  auto by = serial::partition_rule::for_tables(n * index_t{sizeof(row)}, all);
  by.low_bits = 6;
  serial::hash_partitions<row> parts(c, n, all, by);
  serial::fill_partitions<T>(
      c, all, parts, keys_for, op, serial::early_folds::wherever_they_pay, [&] {
        return serial::row_reader<T, decltype(ins + 0), no_view>{ins + 0, {}};
      });
  if (c.is_query()) return;
  const index_t rows = parts.start_of(by.count());
  const index_t tasks = lesser(by.count(), divide_up(rows, tuning::least_task_rows));
  all.share(tasks, [&](int /*worker*/, index_t task) {
    const auto own = outs + 0;
    const auto keys = keys_for(0);
    parts.visit(by.count() * task / tasks, by.count() * (task + 1) / tasks, 0, rows,
                [&](row* batch, index_t count, index_t /*chunk_start*/) {
                  for (index_t i = 0; i < count; ++i) {
                    const auto at = static_cast<index_t>(keys.key_of(batch[i].key));
                    serial::fold_at(own, at, batch[i].value, op);
                  }
                });
  });
}

template <class Context, class In, class Map, class Out, class Operator,
          if_derived<Context, context> = 0>
void run_scatter_reduce(Context& c, In in, Map map, length n, Out out, Operator op) {
  if constexpr (can_regroup<view_value_t<Out>, In, Operator>) {
    const index_t count = c.length_of(n);
    const crew all(c, count, tuning::worth_shared_scatter);
    if (all.planned > 1) return threads::scatter_by_hashing(c, all, in, map, count, out, op);
  }
  serial::context alone = c.alone();
  serial::run_scatter_reduce(alone, in, map, n, out, op);
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
