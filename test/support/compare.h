// Compares sequences, and on failure prints the first difference instead of both sequences.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <vector>

#include "vector.h"

namespace test {

/// Use as `EXPECT_TRUE(test::same(actual, expected))` or `test::same(actual, {1, 2, 3})`.
template <class T>
testing::AssertionResult same(const std::vector<T>& actual, const std::vector<T>& expected) {
  if (actual.size() != expected.size()) {
    return testing::AssertionFailure()
           << "there are " << actual.size() << " items instead of " << expected.size();
  }
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (actual[i] == expected[i]) continue;
    return testing::AssertionFailure()
           << "item " << i << " of " << actual.size() << " is " << testing::PrintToString(actual[i])
           << " instead of " << testing::PrintToString(expected[i]);
  }
  return testing::AssertionSuccess();
}

/// The same for one of Impel's vectors.
template <class Vector>
testing::AssertionResult same(const Vector& actual,
                              const std::vector<typename Vector::value_type>& expected) {
  return test::same(test::to_host(actual), expected);
}

}  // namespace test
