// The stable passes of a radix sort, each over one digit.
#pragma once

#include "../../block/radix_tile.h"
#include "buffers.h"
#include "digit_counts.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// One round of passes. Resident blocks take tile after tile, and step after step: step 0 counts
/// digits, if the round needs counts of its own, and each later one is a pass.
template <class Key, class Values>
struct radix_pass_kernel {
  using range = keyed<Key*, Values>;
  using value_t = view_value_t<Values>;
  static constexpr bool has_values = is_view<Values>;
  static constexpr tuning::tile_limits tiles = !has_values       ? tuning::radix_keys
                                               : sizeof(Key) < 8 ? tuning::radix_pairs
                                                                 : tuning::radix_wide_pairs;
  static constexpr int max_threads = tiles.threads;
  static constexpr int resident_blocks = tiles.resident_blocks;
  static constexpr int item_bytes =
      bytes_of<Key, ordered_t<Key, has_values>> + carried_bytes<Values>;
  /// 64-bit integers whose upper halves all agree travel as their lower halves.
  static constexpr bool can_halve = !has_values && std::is_integral_v<Key> && sizeof(Key) == 8;
  static constexpr int places = bytes_of<Key>;
  static constexpr bool has_scales = can_scale<Key, has_values>;
  static constexpr int groupings = places <= 2  ? 0
                                   : has_scales ? grouping<Key>::most
                                                : grouping<Key>::plain;
  static constexpr int ahead_kib = has_values ? 0 : tuning::radix_keys_prefetch_kib;
  /// For the gaps of two spaced tiles.
  static constexpr int extra_item_bits = orders_keys<Key, has_values> ? 0 : 1;
  /// The least room for tiles, which holds the counters of step 0.
  static constexpr int least_bytes =
      places * digit_values * bytes_of<unsigned> + tile_memory::slack_bytes;
  using reader = digit_reader<Key, has_scales>;

  struct shared : radix_shared<max_threads> {
    float commonest[places];
    radix_plan<Key> plan;
    /// The stretch that this round sorts, and the counts of its digits.
    index_t start;
    index_t size;
    digit_counts<Key>* counts;
    int earlier_passes;
    int tile;
    unsigned done;
  };

  range original;
  range spare;
  length count;
  key_order<Key> order;
  radix_state<Key>* state;
  unsigned* chain_states;
  int per_thread;
  group_limits limits;
  int round;

  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    if (round == 0) {
      plan_first_round(block);
    } else {
      if (state->unsorted_end == 0) return;
      if (thread_index() == 0) plan_second_round(block);
    }
    sync_block();
    if constexpr (groupings > 0) {
      if (block.counts != &state->counts) recount(block, memory);
    }
    const int passes = block.plan.passes();
    if constexpr (can_halve) {
      if (state->counts.varying < 16 && block.plan.low_bits == 0 && passes > 1) {
        IMPEL_UNROLL_BY(1)
        for (int step = 1; step <= passes; ++step) rank_halves(block, memory, step);
        return;
      }
    }
    IMPEL_UNROLL_BY(1)
    for (int step = 1; step <= passes; ++step) rank(block, memory, step);
    if (ends_away(block.plan)) copy_back(block, passes + 1);
  }

  /// After an odd number of passes the keys are in the wrong buffer, unless their groups' sort
  /// brings them home.
  IMPEL_DEVICE IMPEL_INLINE static bool ends_away(const radix_plan<Key>& plan) {
    return plan.passes() % 2 != 0 && plan.low_bits == 0;
  }

  IMPEL_DEVICE IMPEL_INLINE static int place_at(const shared& block, int step) {
    unsigned left = block.plan.places;
    IMPEL_UNROLL_BY(1)
    for (; step > 1; --step) left &= left - 1;
    return lowest_lane(left);
  }

  /// Every block makes the same plan, which is quicker than waiting for one to. Each lane of the
  /// first wave weighs one grouping.
  IMPEL_DEVICE IMPEL_INLINE void plan_first_round(shared& block) const {
    const index_t n = count.get();
    radix_plan<Key> plan{{}, state->counts.varying, 0, false};
    bool is_chosen = thread_index() == 0;
    if constexpr (groupings > 0) {
      static_assert(groupings <= smallest_wave);
      const grouping<Key> way{lesser(lane_index(), groupings - 1)};
      const group_survey survey = state->surveys[way.index];
      if (way.is_scaled()) plan.scale = state->scales[way.curve()];
      IMPEL_UNROLL_BY(1)
      for (int place = wave_index(); place < places; place += max_threads / wave_size) {
        const float commonest = gpu::commonest_digit(state->counts.of[place]);
        if (lane_index() == 0) block.commonest[place] = commonest;
      }
      sync_block();
      if (wave_index() != 0) return;
      const radix_planner<Key> planner{
          block.commonest, plan.places, static_cast<float>(n), limits,
          static_cast<float>(gpu::shuffle(survey.lone, 0)) / static_cast<float>(limits.samples)};
      // Passes over halves are too cheap to trade for two over whole keys.
      const bool is_halved = can_halve && plan.places < 16 && way.index > 0;
      plan = {plan.scale, planner.places_of(way), way.low_places() * digit_bits,
              survey.mixed_pairs < static_cast<unsigned>(limits.samples) / 8};
      const bool is_excluded =
          (way.is_scaled() ? !plan.scale.exists() : state->counts_are_partial != 0) ||
          (is_halved && plan.passes() > 1);
      const unsigned finer_lone =
          shuffle(survey.lone, way.is_scaled() ? 0 : larger(0, way.index - 2));
      float cost = is_excluded ? planner.never : planner.least_cost_of(way, survey, finer_lone);
      const auto lengths = planner.lengths_of(way);
      const bool is_sure = way.index == 0 || lengths.bound <= static_cast<float>(limits.capacity);
      // Nothing beats one pass that is sure to make short groups.
      if (ballot(is_sure && cost <= 1 + limits.group_cost) != 0) {
        if (!is_sure) cost = planner.never;
      } else if (!is_sure) {
        cost += planner.cost_of_long_groups(survey, lengths, plan.passes());
      }
      const float least = gpu::fold_wave(cost, [](float a, float b) { return lesser(a, b); });
      is_chosen = lane_index() == lowest_lane(ballot(cost == least));
    }
    if (!is_chosen) return;
    block.plan = plan;
    block.start = 0;
    block.size = n;
    block.counts = plan.scale.exists() ? &state->recounts[0] : &state->counts;
    block.earlier_passes = 0;
    if (block_index() == 0) state->plan = plan;
  }

  /// Its places are narrowed once it has counted.
  IMPEL_DEVICE IMPEL_INLINE void plan_second_round(shared& block) const {
    block.plan = {{}, (1U << places) - 1, 0, false};
    block.start = static_cast<index_t>(~state->unsorted_start);
    block.size = static_cast<index_t>(state->unsorted_end) - block.start;
    block.counts = &state->recounts[1];
    block.earlier_passes = state->plan.passes();
  }

  /// For one thread. Only blocks that have started hold tiles, so the wait is sure to end.
  IMPEL_DEVICE IMPEL_INLINE void await_step(const shared& block, int step) const {
    const unsigned* finished = &state->finished[round][step];
    while (index_t{load_relaxed(finished)} * (max_threads * per_thread) < block.size) pause();
    __threadfence();
  }

  /// Calls `use(index, span)` for each of this block's tiles. A tile is taken only when it can
  /// start, since later ones wait for its counts.
  template <class Use>
  IMPEL_DEVICE IMPEL_INLINE void for_each_tile(shared& block, int step, Use use) const {
    const auto take_tile = [&] {
      return static_cast<int>(atomicAdd(&state->tickets[round][step], 1U));
    };
    if (thread_index() == 0) {
      const int first = take_tile();
      if (step > 1) await_step(block, step - 1);
      block.tile = first;
      block.done = 0;
    }
    for (;;) {
      sync_block();
      const int index = block.tile;
      const auto span = tile_span::of(index, max_threads * per_thread, block.size);
      if (span.size == 0) break;
      use(index, span);
      if (thread_index() == 0) {
        block.tile = take_tile();
        ++block.done;
      }
    }
  }

  IMPEL_DEVICE IMPEL_INLINE void finish_step(const shared& block, int step) const {
    const bool has_next = step < block.plan.passes() || ends_away(block.plan);
    sync_block();
    gather_block_stores();
    if (thread_index() == 0 && block.done > 0 && has_next) {
      __threadfence();
      atomicAdd(&state->finished[round][step], block.done);
    }
  }

  IMPEL_DEVICE IMPEL_INLINE void recount(shared& block, tile_memory memory) const {
    constexpr int batch = 8;
    unsigned* counters = memory.take<unsigned>(places * digit_values);
    IMPEL_UNROLL_BY(1)
    for (int i = thread_index(); i < places * digit_values; i += max_threads) counters[i] = 0;
    const Key* keys = original.keys + block.start;
    const radix_plan<Key> plan = block.plan;
    for_each_tile(block, 0, [&](int /*index*/, tile_span span) {
      gpu::prefetch_items(keys, span.start, span.size);
      IMPEL_UNROLL_BY(1)
      for (int first = 0; first < span.size; first += batch * max_threads) {
        bare_optional<Key> held[batch];
        gpu::load_batch<max_threads>(keys + span.start, first + thread_index(), span.size, held);
        const int missing = first + batch * max_threads - span.size;
        IMPEL_UNROLL_BY(1)
        for (unsigned left = plan.places; left != 0; left &= left - 1) {
          const int place = lowest_lane(left);
          int digits[batch];
          reader{order, plan.scale, place * digit_bits}(held, digits);
          IMPEL_UNROLL
          for (const int digit : digits) atomicAdd(counters + place * digit_values + digit, 1U);
          // The last key has stood in for those that are missing.
          if (missing > 0 && thread_index() == max_threads - 1)
            atomicSub(counters + place * digit_values + digits[batch - 1],
                      static_cast<unsigned>(missing));
        }
      }
      sync_block();
    });
    if (block.done > 0) gpu::add_digit_counts(counters, 1, order.bits(keys[0]), *block.counts);
    finish_step(block, 0);
    if (thread_index() == 0) {
      await_step(block, 0);
      if (round > 0) block.plan.places = gpu::load_relaxed(&block.counts->varying);
    }
    sync_block();
  }

  IMPEL_DEVICE IMPEL_INLINE digit_chain chain_of(const shared& block, int step, int place) const {
    const unsigned base = (block.earlier_passes + step) % 2 == 0 ? 2 : 0;
    return {block.counts->of[place], {chain_states, digit_states::must_be_wide(count.bound), base}};
  }

  IMPEL_DEVICE IMPEL_INLINE static auto stage_keys(const Key* keys, tile_span span,
                                                   tile_memory& memory) {
    if constexpr (orders_keys<Key, has_values>) {
      return gpu::stage_tile<Key, ahead_kib>(keys, span, memory);
    } else {
      return spaced_tile<Key>::template stage<ahead_kib>(keys, span, memory);
    }
  }

  IMPEL_DEVICE IMPEL_INLINE void rank(shared& block, tile_memory all_memory, int step) const {
    const range home = gpu::rows_from(original, block.start);
    const range from = gpu::buffer_after(home, spare, step - 1);
    const range to = gpu::buffer_after(home, spare, step);
    const int place = place_at(block, step);
    const digit_chain chain = chain_of(block, step, place);
    for_each_tile(block, step, [&](int index, tile_span span) {
      tile_memory memory = all_memory;
      const radix_tile<Key, has_values, max_threads> tile{
          block,
          {order, block.plan.scale, place * digit_bits},
          block.plan.low_bits,
          index,
          span.size,
          stage_keys(from.keys, span, memory),
          memory.take<ordered_t<Key, has_values>>(span.size)};
      [[maybe_unused]] spaced_tile<value_t> values{};
      const auto fetch_values = [&]([[maybe_unused]] bool stages) {
        if constexpr (has_values) {
          if (stages) {
            values = spaced_tile<value_t>::template stage<0>(from.values, span, memory);
          } else {
            gpu::prefetch_items(from.values, span.start, span.size);
          }
        }
      };
      const auto write = [&](index_t position, const Key& key, [[maybe_unused]] int origin) {
        detail::construct(to.keys + position, key);
        if constexpr (has_values) detail::construct(to.values + position, values[origin]);
      };
      tile.run(chain, per_thread, write, fetch_values);
    });
    finish_step(block, step);
  }

  /// With a guard on each load, nvcc would wait for the first before it starts the others.
  IMPEL_DEVICE IMPEL_INLINE static unsigned* stage_halves(const Key* keys, tile_span span,
                                                          tile_memory& memory) {
    constexpr int batch = 8;
    unsigned* halves = memory.take<unsigned>(span.size);
    IMPEL_UNROLL_BY(1)
    for (int first = thread_index(); first < span.size; first += batch * max_threads) {
      bare_optional<Key> held[batch];
      gpu::load_batch<max_threads>(keys + span.start, first, span.size, held);
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        if (const int i = first + k * max_threads; i < span.size)
          halves[i] = static_cast<unsigned>(held[k].value);
      }
    }
    gpu::prefetch_ahead<ahead_kib>(keys, span);
    return halves;
  }

  /// The halves go back and forth within the spare buffer, so any number of passes ends at home.
  IMPEL_DEVICE IMPEL_INLINE void rank_halves(shared& block, tile_memory all_memory,
                                             int step) const {
    const auto halves_after = [&](int passes) {
      return reinterpret_cast<unsigned*>(spare.keys) + passes % 2 * round_up(count.bound, 4);
    };
    Key* const home = original.keys + block.start;
    const unsigned* const from = halves_after(step - 1);
    unsigned* const to = halves_after(step);
    const bool is_last = step == block.plan.passes();
    const std::uint64_t upper = state->first_key_bits >> 32 << 32;
    const int place = place_at(block, step);
    const digit_chain chain = chain_of(block, step, place);
    for_each_tile(block, step, [&](int index, tile_span span) {
      tile_memory memory = all_memory;
      const unsigned* keys = step == 1 ? stage_halves(home, span, memory)
                                       : gpu::stage_tile<unsigned, ahead_kib>(from, span, memory);
      const radix_tile<unsigned, false, max_threads> tile{
          block,
          {{static_cast<unsigned>(order.flip)}, {}, place * digit_bits},
          0,
          index,
          span.size,
          keys,
          memory.take<unsigned>(span.size)};
      const auto write = [&](index_t position, unsigned lower, int /*origin*/) {
        if (is_last) {
          home[position] = static_cast<Key>(upper | lower);
        } else {
          to[position] = lower;
        }
      };
      tile.run(chain, per_thread, write, [](bool /*stages*/) {});
    });
    finish_step(block, step);
  }

  IMPEL_DEVICE IMPEL_INLINE void copy_back(const shared& block, int step) const {
    if (thread_index() == 0) await_step(block, step - 1);
    sync_block();
    constexpr int stretch = 16 * max_threads;
    const range home = gpu::rows_from(original, block.start);
    const index_t n = block.size;
    IMPEL_UNROLL_BY(1)
    for (index_t at = index_t{block_index()} * stretch; at < n;
         at += index_t{block_count()} * stretch) {
      const auto size = static_cast<int>(lesser<index_t>(stretch, n - at));
      gpu::copy_items<16, max_threads>(spare.keys + at, size, home.keys + at);
      if constexpr (has_values)
        gpu::copy_items<16, max_threads>(spare.values + at, size, home.values + at);
    }
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
