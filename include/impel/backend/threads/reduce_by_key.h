// Folds each run of equal keys, in one pass.
#pragma once

#include "../serial/reduce_by_key.h"
#include "run_blocks.h"
#include "scan.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// A block writes the keys of the runs that start in it, and the sums of those that end in it.
template <class T, class In, class Out, class Equal, class Operator>
index_t fold_runs_in_blocks(context& c, const In& in, index_t n, const Out& out, Equal& equal,
                            Operator& op, sharing how) {
  using Key = view_value_t<decltype(in.keys)>;
  const run_blocks range(c, in.keys, n, larger(sizeof(Key), sizeof(T)), equal, how);
  const stages<Key> staged_keys(c, range.stage_size(c));
  const stages<T> staged_sums(c, range.stage_size(c));
  serial::maybe<T> carry;
  index_t total = 0;
  team crew(c);
  crew.run_in_order(range.count(), [&](int worker, index_t block) {
    serial::pile<Key> keys(range.stage_of(staged_keys, worker, block));
    serial::pile<T> sums(range.stage_of(staged_sums, worker, block));
    const index_t runs = serial::fold_runs<T>(
        serial::rows_from(in, range.start_of(block)), range.size_of(block),
        keyed<decltype(keys.end()), decltype(sums.end())>{keys.end(), sums.end()}, equal, op);
    const index_t continued = range.starts_run(block) ? 0 : 1;
    const index_t unfinished = range.starts_run(block + 1) ? 0 : 1;
    index_t place = 0;
    const bool proceeds = crew.in_turn(block, [&] {
      if (continued > 0) sums.data()[0] = serial::combine<T>(op, *carry, sums.data()[0]);
      if (unfinished > 0) carry.set(std::move(sums.data()[runs - 1]));
      place = std::exchange(total, total + runs - continued);
    });
    if (!proceeds) return;
    serial::move_out(keys.data() + continued, runs - continued, out.keys, place);
    serial::move_out(sums.data(), runs - unfinished, out.values, place - continued);
  });
  return total;
}

template <class In, class Out, class T, class Equal, class Operator, class Sink>
void run_reduce_by_key(context& c, In rows, length n, Out out, type_box<T> /*sum*/, Equal equal,
                       Operator op, Sink sink) {
  const index_t count = n.get();
  using Values = decltype(threads::rounded_first<T>(rows.values));
  const keyed<decltype(rows.keys), Values> in{rows.keys, threads::rounded_first<T>(rows.values)};
  if constexpr (can_regroup<T, decltype(in.values), Operator> &&
                std::is_copy_constructible_v<view_value_t<decltype(in.keys)>>) {
    const sharing how = threads::how_to_share<T>(c, in.keys, in.values, count, equal, op);
    if (how != sharing::none) {
      return sink(threads::fold_runs_in_blocks<T>(c, in, count, out, equal, op, how));
    }
  }
  sink(count > 0 ? serial::fold_runs<T>(in, count, out, equal, op) : index_t{0});
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
