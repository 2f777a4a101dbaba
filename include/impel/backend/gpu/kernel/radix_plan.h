// Which digits a radix sort sorts by. All of it is decided on the device.
//
// Digits on which all keys agree are skipped. Wide keys are first sorted by just enough leading
// digits to tell nearly all of them apart, and the few ties are settled where they lie; if the ties
// turn out long, a second round sorts by every digit.
#pragma once

#include "../block/digit_rank.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Starts as zeros. A set of places has one bit for each, the least significant first.
template <class Key>
struct digit_counts {
  static constexpr int places = bytes_of<Key>;
  /// An even number, so that the keys can end where they began.
  static constexpr int passes = round_up(places, 2);

  unsigned long long counts[places][digit_values];
  /// One key, from which the digits that do not vary can be restored.
  std::uint64_t first_key_bits;
  /// The places at which some keys differ.
  unsigned varying;
  /// The low places that the first round leaves out.
  unsigned deferred;
  /// The range's length, if any are.
  index_t items_to_settle;
  unsigned found_long_tie;
  unsigned tickets[2 * passes];
};

/// What the pass in one launch slot does.
struct radix_step {
  int slot;
  int rankings;
  int place = 0;

  template <class Key>
  IMPEL_DEVICE radix_step(const digit_counts<Key>& totals, int launch)
      : slot(launch % digit_counts<Key>::passes) {
    unsigned places = totals.varying;
    if (launch == slot) {
      places &= ~totals.deferred;
    } else if (totals.found_long_tie == 0) {
      places = 0;
    }
    rankings = count_lanes(places);
    for (int earlier = 0; earlier < slot; ++earlier) places &= places - 1;
    if (places != 0) place = lowest_lane(places);
  }

  IMPEL_DEVICE bool ranks() const { return slot < rankings; }
  /// After an odd number of passes the keys are on the wrong side.
  IMPEL_DEVICE bool copies_back() const { return slot == rankings && rankings % 2 != 0; }
};

/// The bits of a key above the deferred places, which are some but not all.
template <class Key>
struct leading_bits {
  key_order<Key> order;
  int shift;

  IMPEL_DEVICE leading_bits(key_order<Key> of, unsigned deferred)
      : order(of), shift(count_lanes(deferred) * digit_bits) {}

  IMPEL_DEVICE IMPEL_INLINE auto operator()(const Key& key) const {
    return order.bits(key) >> shift;
  }
};

/// One block chooses the deferred places.
template <class Key>
struct defer_digits_kernel {
  static constexpr int max_threads = 512;
  static constexpr int places = digit_counts<Key>::places;
  static constexpr int samples = 4096;
  static constexpr int table_bits = 13;

  struct shared {
    unsigned long long commonest[places];
    unsigned sample_at[1 << table_bits];
    unsigned ties;
  };

  const Key* keys;
  length count;
  key_order<Key> order;
  digit_counts<Key>* totals;

  IMPEL_DEVICE void operator()(shared& block, tile_memory /*unused*/) const {
    const index_t n = count.get();
    if (thread_index() < places) block.commonest[thread_index()] = 0;
    if (thread_index() == 0) block.ties = 0;
    for (int i = thread_index(); i < 1 << table_bits; i += max_threads) block.sample_at[i] = 0;
    sync_block();
    for (int bin = thread_index(); bin < places * digit_values; bin += max_threads) {
      atomicMax(&block.commonest[bin / digit_values],
                totals->counts[bin / digit_values][bin % digit_values]);
    }
    sync_block();
    const unsigned deferred = places_not_needed(block, n);
    if (deferred == 0 || n < samples) return;
    sample_ties(block, n, leading_bits<Key>(order, deferred));
    sync_block();
    if (thread_index() == 0 && block.ties < 2) {
      totals->deferred = deferred;
      totals->items_to_settle = n;
    }
  }

  /// Takes leading places, in pairs, until independent digits would leave no key a twin.
  IMPEL_DEVICE unsigned places_not_needed(const shared& block, index_t n) const {
    auto twins = static_cast<float>(n);
    int taken = 0;
    for (int place = places - 1; place > 0; --place) {
      if ((totals->varying >> place & 1) == 0) continue;
      twins *= static_cast<float>(block.commonest[place]) / static_cast<float>(n);
      if (++taken % 2 != 0 || twins > 1) continue;
      const unsigned below = (1U << place) - 1;
      return (totals->varying & below) != 0 ? below : 0;
    }
    return 0;
  }

  /// Digits may not be independent, so this counts unequal samples that share their leading bits.
  IMPEL_DEVICE void sample_ties(shared& block, index_t n, leading_bits<Key> leading) const {
    const auto sample = [&](unsigned which) {
      // Scattered, so that sorted input shows its ties as often as shuffled input does.
      return keys[scramble(which) % static_cast<std::uint64_t>(n)];
    };
    IMPEL_UNROLL_BY(2)
    for (unsigned which = threadIdx.x + 1; which <= samples; which += max_threads) {
      const Key key = sample(which);
      const auto bits = leading(key);
      const std::uint64_t hash = scramble(static_cast<std::uint64_t>(bits ^ (bits >> 32 >> 31)));
      const unsigned other = atomicExch(&block.sample_at[hash >> (64 - table_bits)], which);
      if (other == 0) continue;
      const Key twin = sample(other);
      if (leading(twin) == bits && order.bits(twin) != order.bits(key)) atomicAdd(&block.ties, 1U);
    }
  }

  IMPEL_DEVICE static std::uint64_t scramble(std::uint64_t bits) {
    constexpr std::uint64_t odd = 0x9e3779b97f4a7c15U;
    bits *= odd;
    return (bits ^ (bits >> 29)) * odd;
  }
};

/// Run for each index after the first round. A short tie is sorted by the thread at its start.
///
/// Other threads may read a tie while it changes, but rely only on its leading bits, which do not.
template <class Key, class Values>
struct settle_ties {
  static constexpr int longest = 16;
  keyed<Key*, Values> data;
  key_order<Key> order;
  digit_counts<Key>* totals;

  IMPEL_DEVICE void operator()(index_t i) const {
    const index_t n = totals->items_to_settle;
    if (i + 1 == n) return;
    const leading_bits<Key> leading(order, totals->deferred);
    const Key key = data.keys[i];
    const Key next = data.keys[i + 1];
    const auto bits = leading(key);
    if (leading(next) != bits) return;
    const bool starts = i == 0 || leading(data.keys[i - 1]) != bits;
    const bool is_inverted = order(next, key);
    if (!starts && !is_inverted) return;

    index_t begin = i;
    index_t end = i + 2;
    while (end - begin <= longest && begin > 0 && leading(data.keys[begin - 1]) == bits) --begin;
    while (end - begin <= longest && end < n && leading(data.keys[end]) == bits) ++end;
    if (end - begin > longest) {
      if (is_inverted) store_relaxed(&totals->found_long_tie, 1U);
    } else if (starts) {
      sort_by_insertion(begin, end);
    }
  }

  IMPEL_DEVICE void sort_by_insertion(index_t begin, index_t end) const {
    const auto swap_with_previous = [](auto* item) {
      const auto held = *item;
      detail::construct(item, item[-1]);
      detail::construct(item - 1, held);
    };
    for (index_t next = begin + 1; next < end; ++next) {
      for (index_t i = next; i > begin && order(data.keys[i], data.keys[i - 1]); --i) {
        swap_with_previous(data.keys + i);
        if constexpr (is_view<Values>) swap_with_previous(data.values + i);
      }
    }
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
