// Prefix sums within each run of equal keys, in one pass.
#pragma once

#include "../serial/scan_by_key.h"
#include "block_heads.h"
#include "scan.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// Stages a block's inclusive sums, and returns how many items continue the run of the block
/// before. For an exclusive scan, the seed replaces the sum before each head.
template <class Keys, class In, class T, class Seed, class Equal, class Operator>
index_t stage_run_sums(Keys keys, In in, index_t n, bool first_is_head, serial::pile<T>& sums,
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
void scan_blocks_by_key(context& c, const Keys& keys, const In& in, index_t n, const Out& out,
                        const Seed& seed, Equal& equal, Operator& op) {
  using T = typename Seed::type;
  const blocks range = cut_for_cache(c, 0, n, sizeof(T));
  const block_heads heads(c, range, keys, equal, true);
  const stages<T> staged(c, range.size);
  serial::maybe<T> carry;
  team crew(c);
  crew.run_in_order(range.count(), [&](int worker, index_t block) {
    const index_t start = range.start_of(block);
    const index_t size = range.size_of(block);
    serial::pile<T> sums(staged.of(worker));
    const index_t open = threads::stage_run_sums(keys + start, in + start, size, heads[block], sums,
                                                 seed, equal, op);
    serial::maybe<T> before;
    const bool proceeds = crew.in_turn(block, [&] {
      T& last = sums.data()[size - 1];
      if (open > 0) before.set(std::move(*carry));
      carry.set(open == size ? serial::combine<T>(op, *before, last) : last);
    });
    if (!proceeds) return;
    if constexpr (Seed::exclusive) {
      if (!before) before.set(seed.value);
    }
    if (!before) return serial::move_out(sums.data(), size, out, start);
    threads::write_sums<Seed::exclusive>(sums.data(), size, open, *before, out + start, op);
  });
}

template <class Keys, class In, class Out, class Seed, class Equal, class Operator>
void run_scan_by_key(context& c, Keys keys, In in, length n, Out out, Seed seed, Equal equal,
                     Operator op) {
  if constexpr (can_regroup<typename Seed::type, In, Operator>) {
    if (!c.folds_serially(n.get(), worth_two_passes)) {
      return threads::scan_blocks_by_key(c, keys, in, n.get(), out, seed, equal, op);
    }
  }
  serial::context alone = c.alone();
  serial::run_scan_by_key(alone, keys, in, n, out, std::move(seed), std::move(equal),
                          std::move(op));
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
