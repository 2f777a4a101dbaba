// Folds each run of equal keys, in one pass.
#pragma once

#include "../schedule/blocks.h"
#include "../serial/reduce_by_key.h"
#include "scan.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// A block writes the keys of the runs that start in it, and the sums of those that end in it.
template <class T, class In, class Out, class Equal, class Operator>
index_t fold_runs_in_blocks(context& c, const In& in, index_t n, const Out& out, Equal& equal,
                            Operator& op) {
  using Key = view_value_t<decltype(in.keys)>;
  const per_thread<const decltype(in.keys)> all_keys(c, in.keys);
  const per_thread<const In> ins(c, in);
  const per_thread<const Out> outs(c, out);
  const blocks range = cut_for_cache(c, 0, n, larger(sizeof(Key), sizeof(T)));
  const block_heads heads(c, range, all_keys, equal);
  const stages<Key> staged_keys(c, range.size);
  const stages<T> staged_sums(c, range.size);
  if (c.is_query()) return 0;
  optional_storage<T> carry;
  index_t total = 0;
  team crew(c);
  crew.run_in_order(range, [&](int worker, index_t block) {
    raw_buffer<Key> keys(staged_keys.of(worker));
    raw_buffer<T> sums(staged_sums.of(worker));
    const index_t runs = serial::fold_runs<T>(
        ins + range.start_of(block), range.size_of(block),
        keyed<decltype(keys.end()), decltype(sums.end())>{keys.end(), sums.end()}, equal, op);
    const index_t continued = heads[block] ? 0 : 1;
    const index_t unfinished = heads[block + 1] ? 0 : 1;
    index_t place = 0;
    const bool proceeds = crew.in_turn(block, [&] {
      if (continued > 0) sums.data()[0] = serial::combine<T>(op, *carry, sums.data()[0]);
      if (unfinished > 0) carry.set(std::move(sums.data()[runs - 1]));
      place = std::exchange(total, total + runs - continued);
    });
    if (!proceeds) return;
    const auto own = outs + 0;
    serial::move_out(keys.data() + continued, runs - continued, own.keys, place);
    serial::move_out(sums.data(), runs - unfinished, own.values, place - continued);
  });
  return total;
}

template <class In, class Out, class T, class Equal, class Operator, class Sink>
void run_reduce_by_key(context& c, In in, length n, Out out, type_box<T> /*sum*/, Equal equal,
                       Operator op, Sink sink) {
  const index_t count = c.length_of(n);
  if constexpr (can_regroup<T, decltype(in.values), Operator> &&
                std::is_copy_constructible_v<view_value_t<decltype(in.keys)>>) {
    if (!c.folds_serially(count, tuning::worth_two_passes)) {
      const index_t runs = threads::fold_runs_in_blocks<T>(c, in, count, out, equal, op);
      if (!c.is_query()) sink(runs);
      return;
    }
  }
  if (!c.is_query()) sink(count > 0 ? serial::fold_runs<T>(in, count, out, equal, op) : index_t{0});
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
