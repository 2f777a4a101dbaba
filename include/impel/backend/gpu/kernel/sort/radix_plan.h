// Which digits a radix sort makes passes over. All of it is decided on the device.
//
// Digits on which all keys agree are skipped. If a few leading digits, of the keys or of their
// positions on a scale, split the keys into short groups, the rest is left to a sort of each group.
// Should a group turn out too long for one block, a second round makes every pass over that
// stretch.
#pragma once

#include "radix_survey.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// A set of places has one bit for each, the least significant first.
template <class Key>
struct radix_plan {
  /// If it exists, the digits are those of the keys' positions on it.
  key_scale<Key> scale;
  unsigned places;
  /// What the passes leave to the sort of groups; 0 if there is none.
  int low_bits;
  /// Whether the sample leaves hope that most groups are in order already.
  bool may_be_ordered;

  IMPEL_DEVICE int passes() const { return count_lanes(places); }
};

/// The counts of every digit at every place.
template <class Key>
struct digit_counts {
  unsigned long long of[bytes_of<Key>][digit_values];
  /// The places at which some keys differ.
  unsigned varying;
};

/// What the kernels of one sort tell each other. It starts as zeros.
template <class Key>
struct radix_state {
  static constexpr int places = bytes_of<Key>;

  /// One key, from which the digits that do not vary can be restored.
  std::uint64_t first_key_bits;
  group_survey surveys[grouping<Key>::most];
  key_scale<Key> scales[key_scale<Key>::curves];
  /// A survey's call to stop counting plain digits, and whether any thread did.
  unsigned scale_will_do;
  unsigned counts_are_partial;
  radix_plan<Key> plan;
  /// The stretch for the second round. Its start is kept as a complement, so that both only grow.
  unsigned long long unsorted_start;
  unsigned long long unsorted_end;
  /// For each round's count and passes, the tiles that have been taken, and those that are done.
  unsigned tickets[2][places + 1];
  unsigned finished[2][places + 1];
  digit_counts<Key> counts;
  /// Each round's own, if those of the whole keys will not do.
  digit_counts<Key> recounts[2];
};

/// For one whole wave: the most keys that have one digit.
IMPEL_DEVICE IMPEL_INLINE float commonest_digit(const unsigned long long* counts) {
  float most = 0;
  IMPEL_UNROLL
  for (int first = 0; first < digit_values; first += wave_size)
    most = larger(most, static_cast<float>(counts[first + lane_index()]));
  return gpu::fold_wave(most, [](float a, float b) { return larger(a, b); });
}

/// Estimates the time of each way to sort, in passes.
template <class Key>
struct radix_planner {
  static constexpr float never = 1e9F;

  const float* commonest;
  unsigned varying;
  float n;
  group_limits limits;
  /// The share of samples whose keys the sample has only once.
  float rare;

  IMPEL_DEVICE IMPEL_INLINE unsigned places_of(grouping<Key> way) const {
    const unsigned all = way.is_scaled() ? (1U << key_scale<Key>::places) - 1 : varying;
    return all >> way.low_places() << way.low_places();
  }

  /// The passes, and the sort of short groups. `finer_lone` is from a survey of groups about as
  /// small as bins.
  IMPEL_DEVICE IMPEL_INLINE float least_cost_of(grouping<Key> way, const group_survey& survey,
                                                unsigned finer_lone) const {
    const unsigned places = places_of(way);
    const int passes = count_lanes(places);
    auto cost = static_cast<float>(passes);
    // After an odd number of passes the keys must be copied home.
    if (way.index == 0) return cost + (passes % 2 != 0 ? 0.7F : 0);
    if (!way.is_scaled() && ((varying >> way.low_places() & 1) == 0 || places == varying))
      return never;
    // A scale needs counts of its own, for which those of real keys stop early.
    if (way.is_scaled()) cost += key_scale<Key>::is_real ? 0.25F : 0.55F;
    // Groups of equal keys need only a look.
    const auto samples = static_cast<unsigned>(limits.samples);
    if (8 * survey.mixed_pairs + 8 < samples - survey.lone &&
        is_repetitive(samples - survey.lone) && !is_repetitive(survey.mixed_pairs))
      return cost + 1.05F;
    // Crowded bins take passes of their own. The digits of reals say nothing of their positions.
    if (!(way.is_scaled() && key_scale<Key>::is_real) && has_uneven_low_digits())
      cost += bytes_of<Key> / 2.0F;
    return cost + limits.group_cost + (is_repetitive(samples - finer_lone) ? 1.5F + delay() : 0);
  }

  /// Whether at half or more of the places below the leading two, one digit has many of the keys.
  IMPEL_DEVICE IMPEL_INLINE bool has_uneven_low_digits() const {
    int balance = 0;
    IMPEL_UNROLL_BY(1)
    for (unsigned left = varying; count_lanes(left) > 2; left &= left - 1)
      balance += commonest[lowest_lane(left)] > n / 32 ? 1 : -1;
    return count_lanes(varying) > 2 && balance >= 0;
  }

  /// Whether so many samples that are not alone mean enough keys together to crowd a bin.
  IMPEL_DEVICE IMPEL_INLINE bool is_repetitive(unsigned accompanied) const {
    const auto samples = static_cast<float>(limits.samples);
    return (static_cast<float>(accompanied) - 2.5F) * n > 10 * samples * samples;
  }

  /// What one block's extra work adds while all others wait, which a short sort feels most.
  IMPEL_DEVICE IMPEL_INLINE float delay() const {
    const float device = 200 * static_cast<float>(limits.capacity);
    return 3 * device / (device + n);
  }

  /// The longest group at worst, and if the digits are independent.
  struct group_lengths {
    float bound;
    float expected;
  };

  IMPEL_DEVICE IMPEL_INLINE group_lengths lengths_of(grouping<Key> way) const {
    group_lengths lengths{n, n};
    IMPEL_UNROLL_BY(1)
    for (unsigned left = way.is_scaled() ? 0 : places_of(way); left != 0; left &= left - 1) {
      lengths.bound = lesser(lengths.bound, commonest[lowest_lane(left)]);
      lengths.expected *= commonest[lowest_lane(left)] / n;
    }
    return lengths;
  }

  IMPEL_DEVICE IMPEL_INLINE float cost_of_long_groups(const group_survey& survey,
                                                      group_lengths lengths, int passes) const {
    const auto [bound, expected] = lengths;
    const auto capacity = static_cast<float>(limits.capacity);
    const auto reach = static_cast<float>(limits.reach);
    const auto samples = static_cast<float>(limits.samples);
    const float keys_per_sample = n / samples;

    // Splitting takes about two passes. The mean length of a key's group says how many need it,
    // unless the counts promise that none do, and the sample agrees.
    const float keys_per_pair = keys_per_sample / samples;
    const float typical = static_cast<float>(survey.mixed_pairs) * keys_per_pair;
    const bool fits = expected + 5 * __builtin_sqrtf(expected) <= capacity &&
                      typical <= expected + 6 * __builtin_sqrtf(expected * keys_per_pair);
    float cost = fits ? 0 : 2 * lesser(larger(2 * typical / capacity - 1, 0.0F), 1.0F);

    // All blocks wait for the one that splits the longest group. Few samples say little of it.
    const auto most = static_cast<float>(survey.largest_mixed);
    const float longest = lesser(bound, (most - __builtin_sqrtf(most) - 1) * keys_per_sample);
    if (longest > reach) return never;
    if (longest > 0.5F * capacity && !fits)
      cost += 2 * longest / reach + (most < 12 ? 1 : 2) * delay();

    // Many equal keys cost nothing, unless a rare key falls among them.
    if (survey.heavy == 0) return cost;
    if (reach >= n) return never;
    float risk = static_cast<float>(survey.heavy) * rare * rare * n;
    IMPEL_UNROLL_BY(1)
    for (int pass = 0; pass < passes; ++pass) risk /= digit_values;
    return cost + lesser(risk, 1.0F) * bytes_of<Key>;
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
