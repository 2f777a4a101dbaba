// What a sample says of the groups that some passes of a radix sort would make.
#pragma once

#include "../../block/key_scale.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// One way to make groups: passes over all but the low places of the keys, or of their positions on
/// a curve. The first leaves out no place, so its groups are of equal keys.
template <class Key>
struct grouping {
  static constexpr int plain = bytes_of<Key>;
  static constexpr int per_curve = key_scale<Key>::places - 1;
  static constexpr int scaled = key_scale<Key>::curves * per_curve;
  static constexpr int most = plain + scaled;

  int index;

  IMPEL_DEVICE bool is_scaled() const { return index >= plain; }
  IMPEL_DEVICE int curve() const { return (index - plain) / per_curve; }
  IMPEL_DEVICE int low_places() const {
    return is_scaled() ? 1 + (index - plain) % per_curve : index;
  }
};

/// A group is mixed if the sample has different keys in it.
struct group_survey {
  /// Ordered pairs of samples that share a mixed group.
  unsigned mixed_pairs;
  unsigned largest_mixed;
  /// Groups that are not mixed, and likely too long for one block.
  unsigned heavy;
  /// Samples that are alone in their groups.
  unsigned lone;
};

/// The sizes that a plan is made for.
struct group_limits {
  /// The longest group that fits a tile, and the longest that one block may split.
  int capacity;
  index_t reach;
  /// What the sort of groups takes, in passes.
  float group_cost;
  /// A power of two.
  int samples;
};

/// One block draws a sample, and gathers it by group in a hash table.
template <class Key>
struct surveyor {
  static constexpr int threads = tuning::reduce_threads;
  static constexpr bool has_scales = can_scale<Key, true>;
  static constexpr int sample_bytes = bytes_of<Key> + 4 * bytes_of<unsigned>;
  using number = typename key_scale<Key>::number;

  struct bounds {
    number lowest;
    number highest;
  };

  struct shared {
    block_fold<bounds, threads> widest;
    block_fold<group_survey, threads> total;
  };

  shared& block;
  int size;
  Key* sample;

  IMPEL_DEVICE IMPEL_INLINE static std::uint64_t scramble(std::uint64_t word) {
    word *= 0x9e3779b97f4a7c15U;
    return (word ^ word >> 32) * 0xd6e8feb86659fd93U;
  }

  /// The places are independent, since evenly spaced ones would miss groups that lie together.
  IMPEL_DEVICE IMPEL_INLINE void draw(const Key* keys, index_t n) const {
    constexpr int batch = 4;
    const auto all = static_cast<std::uint64_t>(n);
    IMPEL_UNROLL_BY(1)
    for (int first = thread_index(); first < size; first += batch * threads) {
      // No load has a guard, so all are in flight together. A short sample draws some twice.
      const auto which = [&](int k) { return (first + k * threads) & (size - 1); };
      bare_optional<Key> held[batch];
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        const std::uint64_t fraction = scramble(static_cast<std::uint64_t>(which(k)) + 1) >> 16;
        held[k].set(keys[(all * (fraction >> 24) + (all * (fraction & 0xffffff) >> 24)) >> 24]);
      }
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) detail::construct(sample + which(k), held[k].value);
    }
  }

  IMPEL_DEVICE IMPEL_INLINE key_scale<Key> fit_scale(int curve, bool descending) const {
    const auto widen = [](const bounds& a, const bounds& b) {
      return bounds{detail::lesser(a.lowest, b.lowest), detail::larger(a.highest, b.highest)};
    };
    bounds own{};
    if constexpr (key_scale<Key>::is_real) {
      own = {1e37F, -1e37F};
    } else {
      own.lowest = ~number{0};
    }
    IMPEL_UNROLL_BY(1)
    for (int i = thread_index(); i < size; i += threads) {
      const number value = key_scale<Key>::number_of(sample[i]);
      if constexpr (key_scale<Key>::is_real) {
        if (!(value > -1e37F && value < 1e37F)) continue;
      }
      own = widen(own, {value, value});
    }
    own = block.widest(own, widen);
    return key_scale<Key>::between(own.lowest, own.highest, curve, descending);
  }

  /// Groups with `heavy` samples or more are heavy.
  IMPEL_DEVICE IMPEL_INLINE group_survey tally(const key_groups<Key, has_scales>& group_of,
                                               unsigned heavy, tile_memory memory) const {
    // A slot names the first sample of a group, from 1 on. That sample keeps the group's facts.
    unsigned* slot_table = memory.take<unsigned>(4 * size);
    unsigned* members = slot_table + 2 * size;
    unsigned* is_mixed = members + size;
    IMPEL_UNROLL_BY(1)
    for (int i = thread_index(); i < size; i += threads)
      reinterpret_cast<vector_word*>(slot_table)[i] = {};
    sync_block();
    IMPEL_UNROLL_BY(1)
    for (int i = thread_index(); i < size; i += threads) {
      const auto group = group_of(sample[i]);
      auto folded = static_cast<std::uint64_t>(group);
      if constexpr (sizeof group > 8) folded ^= scramble(static_cast<std::uint64_t>(group >> 64));
      int first = i;
      IMPEL_UNROLL_BY(1)
      for (auto probe = static_cast<unsigned>(scramble(folded) >> 40), step = 1U;;
           probe += step++) {
        unsigned* slot = slot_table + (probe & static_cast<unsigned>(2 * size - 1));
        unsigned owner = gpu::load_relaxed(slot);
        if (owner == 0) owner = atomicCAS(slot, 0U, static_cast<unsigned>(i + 1));
        first = owner == 0 ? i : static_cast<int>(owner) - 1;
        if (group_of(sample[first]) == group) break;
      }
      atomicAdd(members + first, 1U);
      if (group_of.order.bits(sample[first]) != group_of.order.bits(sample[i]))
        gpu::store_relaxed(is_mixed + first, 1U);
    }
    sync_block();
    const auto join = [](const group_survey& a, const group_survey& b) {
      return group_survey{a.mixed_pairs + b.mixed_pairs, larger(a.largest_mixed, b.largest_mixed),
                          a.heavy + b.heavy, a.lone + b.lone};
    };
    group_survey own{};
    IMPEL_UNROLL_BY(1)
    for (int i = thread_index(); i < size; i += threads) {
      const unsigned all = members[i];
      const unsigned mixed = is_mixed[i] * all;
      own = join(own, {mixed * (mixed - 1), mixed, all - mixed >= heavy, all == 1});
    }
    return block.total(own, join);
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
