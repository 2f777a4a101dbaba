// The first step of radix_sort: one read that counts every digit of every key, and a few surveys.
#pragma once

#include "../../block/sweep.h"
#include "buffers.h"
#include "radix_plan.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Adds a block's counters, each in `copies`, to the totals. `one_key` is any of those counted.
template <class Key>
IMPEL_DEVICE IMPEL_INLINE void add_digit_counts(const unsigned* counters, int copies,
                                                radix_bits_t<Key> one_key,
                                                digit_counts<Key>& totals) {
  unsigned varying = 0;
  IMPEL_UNROLL_BY(1)
  for (int bin = thread_index(); bin < bytes_of<Key> * digit_values; bin += block_size()) {
    const unsigned sum = sum_of_copies(counters, bin, copies);
    if (sum == 0) continue;
    const int place = bin / digit_values;
    const int digit = bin % digit_values;
    atomicAdd(&totals.of[place][digit], static_cast<unsigned long long>(sum));
    if (digit != static_cast<int>(one_key >> (place * digit_bits) & (digit_values - 1)))
      varying |= 1U << place;
  }
  IMPEL_UNROLL_BY(1)
  for (int place = 0; place < bytes_of<Key>; ++place) {
    if (ballot((varying >> place & 1) != 0) != 0) varying |= 1U << place;
  }
  if (lane_index() == 0 && varying != 0) atomicOr(&totals.varying, varying);
}

template <class Key>
struct count_digits_kernel {
  static constexpr int max_threads = tuning::reduce_threads;
  static constexpr int resident_blocks = 2;
  static constexpr int places = bytes_of<Key>;
  static constexpr int bins = places * digit_values;
  static constexpr int batch = lesser(16, 64 / bytes_of<Key>);
  static constexpr int tile = batch * max_threads;
  /// No plain digits of real keys beat two passes on a scale, so counting them stops if those will
  /// do.
  static constexpr bool may_stop = key_scale<Key>::is_real;
  using shared = typename surveyor<Key>::shared;

  const Key* keys;
  length count;
  key_order<Key> order;
  radix_state<Key>* state;
  /// Each bin has 2^copies_log counters, so that lanes seldom meet in a bank.
  int copies_log;
  /// The last blocks, which have the fewest keys to count, each survey one grouping.
  int groupings;
  group_limits limits;

  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    const index_t n = count.get();
    if (n == 0) return;
    if constexpr (places > 2) {
      const grouping<Key> way{block_count() - 1 - block_index()};
      if (way.index < groupings) survey(block, memory, way, n);
    }
    // The blocks that survey sit out the first turns.
    constexpr int head_start = 3;
    const int early_blocks = block_count() - groupings;
    int turn = block_index() < early_blocks ? 0 : head_start;
    index_t at = (index_t{turn} * early_blocks + block_index()) * tile;
    if (at >= n) return;
    const int copies = 1 << copies_log;
    unsigned* counters = memory.take<unsigned>(bins * copies);
    for (int i = thread_index(); i < bins * copies; i += max_threads) counters[i] = 0;
    sync_block();

    unsigned* mine = counters + (lane_index() & (copies - 1));
    IMPEL_UNROLL_BY(1)
    for (; at < n; at += index_t{turn++ < head_start ? early_blocks : block_count()} * tile) {
      const auto size = static_cast<int>(lesser<index_t>(tile, n - at));
      const auto add = [&](const Key& key, unsigned times) {
        IMPEL_UNROLL
        for (int place = 0; place < places; ++place)
          atomicAdd(mine + ((place * digit_values + order.digit(key, place)) << copies_log), times);
      };
      // Every wave reads the one word, so they do not look in every turn.
      const bool looks = may_stop && turn >= head_start && turn % (turn < 16 ? 2 : 4) == 1;
      const bool stops = looks && gpu::load_relaxed(&state->scale_will_do) != 0;
      bare_optional<Key> held[batch];
      gpu::load_batch<max_threads>(keys + at, thread_index(), size, held);
      IMPEL_UNROLL
      for (const bare_optional<Key>& key : held) add(key.value, 1);
      // The last key has stood in for those that are missing.
      if (size < tile && thread_index() == max_threads - 1)
        add(held[batch - 1].value, static_cast<unsigned>(size - tile));
      if (stops) {
        gpu::store_relaxed(&state->counts_are_partial, 1U);
        break;
      }
    }
    sync_block();

    if (block_index() == 0 && thread_index() == 0)
      detail::copy_bytes(state->first_key_bits, keys[0]);
    gpu::add_digit_counts(counters, copies, order.bits(keys[0]), state->counts);
  }

  IMPEL_DEVICE IMPEL_INLINE void survey(shared& block, tile_memory memory, grouping<Key> way,
                                        index_t n) const {
    const surveyor<Key> sampled{block, limits.samples, memory.take<Key>(limits.samples)};
    sampled.draw(keys, n);
    key_scale<Key> scale{};
    if constexpr (surveyor<Key>::has_scales) {
      if (way.is_scaled()) {
        scale = sampled.fit_scale(way.curve(), order.flip != 0);
        if (thread_index() == 0 && way.low_places() == 1) state->scales[way.curve()] = scale;
      }
    }
    // So many samples are more than a group within reach would have by chance.
    const float usual = static_cast<float>(limits.reach < n ? limits.reach : 2 * limits.capacity) *
                        static_cast<float>(limits.samples) / static_cast<float>(n);
    const group_survey found = sampled.tally({order, scale, way.low_places() * digit_bits},
                                             static_cast<unsigned>(1.5F * usual) + 7, memory);
    if (thread_index() != 0) return;
    state->surveys[way.index] = found;
    if constexpr (may_stop) {
      const auto all = static_cast<float>(n);
      const radix_planner<Key> planner{nullptr, 0, all, limits, 1};
      if (scale.exists() && way.low_places() == 2 &&
          planner.least_cost_of(way, found, static_cast<unsigned>(limits.samples)) +
                  planner.cost_of_long_groups(found, {all, all}, 2) <
              3.9F &&
          2 * found.lone > static_cast<unsigned>(limits.samples)) {
        gpu::store_relaxed(&state->scale_will_do, 1U);
      }
    }
  }
};

/// Returns the limits, with the size of the sample.
template <class Key>
group_limits count_digits(context& call, const Key* keys, length count, key_order<Key> order,
                          radix_state<Key>* state, int groupings, group_limits limits) {
  using kernel = count_digits_kernel<Key>;
  constexpr int slack = 2 * tile_memory::slack_bytes;
  const index_t resident = index_t{kernel::resident_blocks} * call.multiprocessors();
  const index_t tiles = detail::divide_up(count.bound, kernel::tile);
  const int room = lesser(tuning::digit_counts_kib * 1024, call.shared_bytes()) - slack -
                   fixed_shared_bytes<kernel>;
  // Copies pay only while clearing and summing them is small beside the counting.
  const index_t worthwhile = count.bound / lesser(tiles, resident) / (index_t{8} * digit_values);
  int copies_log = 0;
  const auto bytes = [](int log) { return (kernel::bins * bytes_of<unsigned>) << log; };
  while (1 << copies_log < smallest_wave && bytes(copies_log + 1) <= room &&
         2 << copies_log <= worthwhile) {
    ++copies_log;
  }
  limits.samples = tuning::radix_least_samples;
  while (limits.samples < tuning::radix_most_samples && limits.samples < count.bound / 2048 &&
         2 * limits.samples * surveyor<Key>::sample_bytes <= room) {
    limits.samples *= 2;
  }
  const index_t blocks = lesser(tiles + groupings, larger<index_t>(resident, groupings));
  gpu::launch(call,
              {blocks, kernel::max_threads,
               larger(bytes(copies_log), limits.samples * surveyor<Key>::sample_bytes) + slack},
              kernel{keys, count, order, state, copies_log, groupings, limits});
  return limits;
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
