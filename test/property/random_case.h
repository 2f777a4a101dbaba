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

/// Whether all keys and values come from the input, and with `each_once` are a permutation of it.
testing::AssertionResult kept_its_items(const random_case& chosen, const outcome& actual,
                                        bool each_once);

}  // namespace property
