// Which digits a radix sort makes passes over. All of it is decided on the device.
//
// Digits on which all keys agree are skipped. If a few leading digits split the keys into groups
// that each fit a tile, the other digits are deferred to a sort in shared memory. Should a group
// turn out too long after all, a second round makes every pass.
#pragma once

#include "../../block/digit_rank.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Starts as zeros. A set of places has one bit for each, the least significant first.
struct radix_plan {
  /// One key, from which the digits that do not vary can be restored.
  std::uint64_t first_key_bits;
  /// The places at which some keys differ.
  unsigned varying;
  /// The low places that the first round leaves out.
  unsigned deferred;
  unsigned needs_second_round;
};

template <class Key>
struct digit_counts {
  static constexpr int places = bytes_of<Key>;

  radix_plan plan;
  unsigned long long counts[places][digit_values];
  /// For each pass of both rounds, the tiles that have been taken, and those that are written.
  unsigned tickets[2 * places];
  unsigned finished[2 * places];
};

/// What one pass of a round does.
struct radix_step {
  int slot;
  /// The passes of the first round, if this is the second.
  int earlier = 0;
  /// The low places that this round leaves out.
  unsigned deferred;
  int rankings;
  int place = 0;

  IMPEL_DEVICE radix_step(const radix_plan& plan, bool is_second_round, int pass)
      : slot(pass), deferred(plan.deferred) {
    unsigned places = plan.varying & ~deferred;
    if (is_second_round) {
      earlier = count_lanes(places);
      deferred = 0;
      places = plan.needs_second_round != 0 ? plan.varying : 0;
    }
    rankings = count_lanes(places);
    for (int before = 0; before < slot; ++before) places &= places - 1;
    if (places != 0) place = lowest_lane(places);
  }

  IMPEL_DEVICE bool ranks() const { return slot < rankings; }
  IMPEL_DEVICE bool has_next() const { return slot + 1 < rankings || ends_away(); }
  IMPEL_DEVICE bool copies_back() const { return slot == rankings && ends_away(); }

  /// After an odd number of passes the keys are in the wrong buffer, unless their groups' sort
  /// brings them home.
  IMPEL_DEVICE bool ends_away() const { return rankings % 2 != 0 && deferred == 0; }
};

/// How unevenly the keys spread over the digits of one place.
struct digit_spread {
  float commonest;
  /// What the commonest digit may have beyond the mean of those in use; 0 if chance explains it.
  float excess;

  /// For one whole wave.
  IMPEL_DEVICE static digit_spread of(const unsigned long long* counts, float n) {
    struct tally {
      float most;
      float used;
    };
    const auto join = [](tally a, tally b) {
      return tally{larger(a.most, b.most), a.used + b.used};
    };
    bare_optional<tally> seen;
    IMPEL_UNROLL
    for (int first = 0; first < digit_values; first += wave_size) {
      const auto count = static_cast<float>(counts[first + lane_index()]);
      seen.set(join(seen.value, {count, lesser(count, 1.0F)}));
    }
    scan_wave(seen, wave_size, join);
    const tally all = shuffle(seen, wave_size - 1).value;
    const float mean = n / all.used;
    const float chance = __builtin_sqrtf(mean);
    return {all.most, all.most > mean + 4 * chance ? all.most - mean + chance : 0};
  }
};

/// The places to defer, so that after at most `most_passes`, no group should have more than
/// `capacity` keys.
///
/// The estimate takes digits to be independent, but for a cluster, which shows as an excess at
/// each place that its keys share. Equal keys show at every place, and do no harm by themselves.
template <int Places>
IMPEL_DEVICE unsigned places_to_defer(const digit_spread (&spreads)[Places], unsigned varying,
                                      float n, float capacity, int most_passes) {
  float equal_keys = n;
  IMPEL_UNROLL_BY(1)
  for (int place = 0; place < Places; ++place) {
    if ((varying >> place & 1) != 0) equal_keys = detail::lesser(equal_keys, spreads[place].excess);
  }
  float group = n;
  float cluster = n;
  int passes = 0;
  IMPEL_UNROLL_BY(1)
  for (int place = Places - 1; passes < most_passes; --place) {
    const unsigned below = (1U << place) - 1;
    // The groups' sort costs about as much as a pass, or as the copy after an odd number of them.
    if (count_lanes(varying & below) < 2 - count_lanes(varying) % 2) break;
    if ((varying >> place & 1) == 0) continue;
    if (++passes == 1 && spreads[place].commonest <= capacity) return below;
    group *= spreads[place].commonest / n;
    cluster = detail::lesser(cluster, spreads[place].excess);
    const float harmless = group < 1 ? equal_keys : 0;
    if (passes > 1 && group + 5 * __builtin_sqrtf(group) + cluster - harmless <= capacity) {
      return below;
    }
  }
  return 0;
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
