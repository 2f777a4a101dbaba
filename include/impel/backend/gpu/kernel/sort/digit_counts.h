// The first step of radix_sort: one read that counts every digit of every key.
#pragma once

#include "../../block/sweep.h"
#include "radix_plan.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class Key>
struct count_digits_kernel {
  static constexpr int max_threads = tuning::reduce_threads;
  static constexpr int resident_blocks = 2;
  static constexpr int places = digit_counts<Key>::places;
  static constexpr int bins = places * digit_values;
  using shared = no_shared;

  const Key* keys;
  length count;
  key_order<Key> order;
  digit_counts<Key>* totals;
  /// Each bin has 2^copies_log counters, so that lanes seldom meet in a bank.
  int copies_log;

  IMPEL_DEVICE void operator()(shared& /*unused*/, tile_memory memory) const {
    const index_t n = count.get();
    if (n == 0) return;
    const int copies = 1 << copies_log;
    unsigned* counters = memory.take<unsigned>(bins * copies);
    for (int i = thread_index(); i < bins * copies; i += max_threads) counters[i] = 0;
    sync_block();

    unsigned* mine = counters + (lane_index() & (copies - 1));
    sweep<const Key*>::run(keys, 0, n, [&](const Key& key, index_t /*i*/) {
      const Key held = key;
      IMPEL_UNROLL
      for (int place = 0; place < places; ++place) {
        atomicAdd(mine + ((place * digit_values + order.digit(held, place)) << copies_log), 1U);
      }
    });
    sync_block();

    if (block_index() == 0 && thread_index() == 0)
      detail::copy_bytes(totals->plan.first_key_bits, keys[0]);
    unsigned varying = 0;
    IMPEL_UNROLL_BY(1)
    for (int bin = thread_index(); bin < bins; bin += max_threads) {
      const unsigned sum = sum_of_copies(counters, bin, copies);
      if (sum == 0) continue;
      const int place = bin / digit_values;
      const int digit = bin % digit_values;
      atomicAdd(&totals->counts[place][digit], static_cast<unsigned long long>(sum));
      if (digit != order.digit(keys[0], place)) varying |= 1U << place;
    }
    IMPEL_UNROLL_BY(1)
    for (int place = 0; place < places; ++place) {
      if (ballot((varying >> place & 1) != 0) != 0) varying |= 1U << place;
    }
    if (lane_index() == 0 && varying != 0) atomicOr(&totals->plan.varying, varying);
  }
};

template <class Key>
void count_digits(context& call, const Key* keys, length count, key_order<Key> order,
                  digit_counts<Key>* totals) {
  using kernel = count_digits_kernel<Key>;
  const index_t blocks = detail::lesser(detail::divide_up(count.bound, sweep<const Key*>::tile),
                                        index_t{kernel::resident_blocks} * call.multiprocessors());
  const int room =
      lesser(tuning::digit_counts_kib * 1024, call.shared_bytes()) - tile_memory::slack_bytes;
  // Copies pay only while clearing and summing them is small beside the counting.
  const index_t worthwhile = count.bound / blocks / (index_t{8} * digit_values);
  int copies_log = 0;
  const auto bytes = [](int log) { return (kernel::bins * bytes_of<unsigned>) << log; };
  while (1 << copies_log < smallest_wave && bytes(copies_log + 1) <= room &&
         2 << copies_log <= worthwhile) {
    ++copies_log;
  }
  gpu::launch(call, {blocks, kernel::max_threads, bytes(copies_log) + tile_memory::slack_bytes},
              kernel{keys, count, order, totals, copies_log});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
