// reduce_by_key and scan_by_key: folds within each run of equal keys, in one pass.
#pragma once

#include "../schedule/blocks.h"
#include "../serial/reduce.h"
#include "../serial/reduce_by_key.h"
#include "../serial/scan.h"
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

/// Stages a block's inclusive sums, and returns how many items continue the run of the block
/// before. For an exclusive scan, the seed replaces the sum before each head.
template <class Keys, class In, class T, class Seed, class Equal, class Operator>
index_t stage_run_sums(Keys keys, In in, index_t n, bool first_is_head, raw_buffer<T>& sums,
                       Seed seed, Equal& equal, Operator& op) {
  serial::run_heads<Keys, Equal> heads(keys, n, equal, keys[0]);
  index_t open = first_is_head ? 0 : n;
  T sum = first_is_head ? serial::open_run(seed, op, in[0]) : static_cast<T>(in[0]);
  sums.push(sum);
  for (index_t i = 1; i < n; ++i) {
    if (heads.is_head(i, keys[i])) {
      open = lesser(open, i);
      if constexpr (Seed::exclusive) sums.data()[i - 1] = seed.value;
      sum = serial::open_run(seed, op, in[i]);
    } else {
      sum = serial::combine<T>(op, sum, in[i]);
    }
    sums.push(sum);
  }
  return open;
}

template <class Keys, class In, class Out, class Seed, class Equal, class Operator>
void scan_blocks_by_key(context& c, Keys& keys, In& in, index_t n, Out& out, const Seed& seed,
                        Equal& equal, Operator& op) {
  using T = typename Seed::type;
  const per_thread<Keys> all_keys(c, keys);
  const per_thread<In> ins(c, in);
  const per_thread<Out> outs(c, out);
  const blocks range = cut_for_cache(c, 0, n, sizeof(T));
  const block_heads heads(c, range, all_keys, equal);
  const stages<T> staged(c, range.size);
  if (c.is_query()) return;
  optional_storage<T> carry;
  team crew(c);
  crew.run_in_order(range, [&](int worker, index_t block) {
    const index_t start = range.start_of(block);
    const index_t size = range.size_of(block);
    raw_buffer<T> sums(staged.of(worker));
    const index_t open = threads::stage_run_sums(all_keys + start, ins + start, size, heads[block],
                                                 sums, seed, equal, op);
    optional_storage<T> before;
    const bool proceeds = crew.in_turn(block, [&] {
      T& last = sums.data()[size - 1];
      if (open > 0) before.set(std::move(*carry));
      carry.set(open == size ? serial::combine<T>(op, *before, last) : last);
    });
    if (!proceeds) return;
    if constexpr (Seed::exclusive) {
      if (!before) before.set(seed.value);
    }
    if (!before) return serial::move_out(sums.data(), size, outs + start, 0);
    threads::write_sums<Seed::exclusive>(sums.data(), size, open, *before, outs + start, op);
  });
}

/// Sums of integers need no stage: a block adds up its last run, waits its turn, and then scans.
template <class Key, class T, class Seed, class Equal>
void add_up_runs_in_blocks(context& c, Key* keys, const T* in, index_t n, T* out, const Seed& seed,
                           Equal& equal) {
  const blocks range = cut_for_cache(c, 0, n, sizeof(T));
  const block_heads heads(c, range, keys, equal);
  if (c.is_query()) return;
  const bool streams = serial::pays_to_stream(in, n, out) && serial::reads_elsewhere(keys, out);
  T carry = 0;
  team crew(c);
  crew.run_in_order(range, [&](int /*worker*/, index_t block) {
    const index_t start = range.start_of(block);
    const index_t size = range.size_of(block);
    const reversed<Key*> backwards{keys + start + size};
    const auto differ = [&](Key a, Key b) { return !equal(a, b); };
    const index_t last_run = 1 + serial::first_true_in_batches(
                                     detail::map_view(differ, backwards + 1, backwards), size - 1);
    const T sum = simd::total_of(in + (start + size - last_run), last_run);
    T before = 0;
    const bool proceeds = crew.in_turn(block, [&] {
      if (!heads[block]) before = carry;
      carry = last_run == size ? simd::wrapping_sum(before, sum) : sum;
    });
    if (!proceeds) return;
    const index_t head = streams ? serial::items_before_line(out + start, size) : 0;
    const index_t rest = start + head;
    before = serial::add_up_runs(keys + start, in + start, head, out + start, before, seed, equal);
    if (0 < head && head < size && differ(keys[rest - 1], keys[rest])) before = 0;
    serial::add_up_runs(keys + rest, in + rest, size - head, out + rest, before, seed, equal,
                        streams);
    if (streams) serial::end_streaming();
  });
}

template <class Keys, class In, class Out, class Seed, class Equal, class Operator>
void run_scan_by_key(context& c, Keys keys, In in, length n, Out out, Seed seed, Equal equal,
                     Operator op) {
  using T = typename Seed::type;
  const index_t count = c.length_of(n);
  if constexpr (serial::adds_runs_in_lanes<Keys, In, Out, T, Equal, Operator>) {
    if (!c.stays_serial(count, tuning::worth_two_passes)) {
      return threads::add_up_runs_in_blocks(c, keys, in, count, out, seed, equal);
    }
  } else if constexpr (can_regroup<T, In, Operator>) {
    if (!c.folds_serially(count, tuning::worth_two_passes)) {
      return threads::scan_blocks_by_key(c, keys, in, count, out, seed, equal, op);
    }
  }
  serial::context alone = c.alone();
  serial::run_scan_by_key(alone, keys, in, n, out, std::move(seed), std::move(equal),
                          std::move(op));
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
