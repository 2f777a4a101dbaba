// Everything about one test case follows from its seed.
#pragma once

#include <gtest/gtest.h>

#include "subject.h"

namespace property {

struct random_case {
  /// Its ranges have from `longest / 4` to `longest` items, or now and then far fewer.
  random_case(const subject& chosen, std::uint64_t case_seed, std::size_t longest);

  std::unique_ptr<trial> load() const { return row.load(row, given, policy); }
  /// What a call that has ended well leaves, in the form that the oracle gives.
  outcome read(trial& data) const;
  outcome run() const;
  std::string describe() const;

  /// The number of items that a range has, or has room for.
  std::ptrdiff_t size_of(range_name range) const;

  const subject& row;
  std::uint64_t seed;
  std::string distribution;
  arguments given;
  policy_options policy;
};

testing::AssertionResult agrees(const outcome& actual, const outcome& expected);

/// Whether all is as it was, but for the outputs, and with `may_write_input` the keys and values.
testing::AssertionResult kept_to_its_ranges(const random_case& chosen, const outcome& actual,
                                            bool may_write_input);

/// As if no input had been moved from.
outcome with_inputs_refilled(const random_case& chosen, outcome actual);

// In these two, an item counts only with its own value and in its own segment.

/// Whether a call that `picks` gave items of its input, none twice, and all if it `permutes`.
testing::AssertionResult picked_from_its_input(const random_case& chosen, const outcome& actual);

/// Whether a call in place that was cut short left, in any order, all that it would have kept.
testing::AssertionResult lost_nothing(const random_case& chosen, const outcome& actual,
                                      const outcome& expected);

}  // namespace property
