// Applies one seeded run of edits to a vector under test and to a std::vector.
#pragma once

#include <impel/iterator/permutation_iterator.h>

#include <cstddef>
#include <vector>

#include "support/support.h"

namespace random_edits {

/// `make(number)` gives an element. Values and ranges often come from the vector itself.
template <class Vector, class Make>
void edit_both(Vector& actual, std::vector<typename Vector::value_type>& expected,
               test::random_bits& bits, Make make) {
  using T = typename Vector::value_type;
  const std::size_t size = expected.size();
  const std::size_t n = bits.below(20);
  const std::size_t own = size == 0 ? 0 : bits.below(size);
  const auto at = static_cast<std::ptrdiff_t>(bits.below(size + 1));
  const auto end =
      at + static_cast<std::ptrdiff_t>(bits.below(size + 1 - static_cast<std::size_t>(at)));
  const T value = make(static_cast<int>(bits.below(1000)));
  const T own_value = size == 0 ? value : expected[own];
  std::vector<T> values;
  while (values.size() < n) values.push_back(make(static_cast<int>(bits.below(1000))));

  switch (bits.below(size == 0 ? 6 : 12)) {
    case 0:
      actual.push_back(value);
      return expected.push_back(value);
    case 1: {
      const auto inserted = actual.insert(actual.begin() + at, value);
      EXPECT_EQ(inserted - actual.begin(), at);
      return void(expected.insert(expected.begin() + at, value));
    }
    case 2:
      actual.insert(actual.begin() + at, values.data(), values.data() + n);
      return void(expected.insert(expected.begin() + at, values.begin(), values.end()));
    case 3:
      actual.assign(values.data(), values.data() + n);
      return void(expected = values);
    case 4:
      return actual.reserve(size + 3 * n);
    case 5:
      return actual.shrink_to_fit();
    case 6:
      actual.insert(actual.begin() + at, n, actual[own]);
      return void(expected.insert(expected.begin() + at, n, own_value));
    case 7:
      actual.resize(2 * n, actual[own]);
      return expected.resize(2 * n, own_value);
    case 8:
      actual.assign(n, actual[own]);
      return expected.assign(n, own_value);
    case 9: {
      const auto next = actual.erase(actual.begin() + at, actual.begin() + end);
      EXPECT_EQ(next - actual.begin(), at);
      return void(expected.erase(expected.begin() + at, expected.begin() + end));
    }
    case 10: {
      const auto where = static_cast<std::ptrdiff_t>(own);
      actual.insert(actual.begin() + where, actual.begin() + at, actual.begin() + end);
      values.assign(expected.begin() + at, expected.begin() + end);
      return void(expected.insert(expected.begin() + where, values.begin(), values.end()));
    }
    default:
      actual[own] = value;
      expected[own] = value;
      actual.pop_back();
      return expected.pop_back();
  }
}

/// `items` is any vector of ints.
template <class Vector>
void expect_reads_itself_before_writing(Vector items) {
  const auto expect = [&](const std::vector<int>& expected) {
    ASSERT_EQ(items.size(), expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) EXPECT_EQ(int{items[i]}, expected[i]) << i;
  };
  items = {1, 2, 3, 4};
  items.reserve(16);
  items.assign(items.rbegin(), items.rend());
  expect({4, 3, 2, 1});
  items.insert(items.begin() + 1, items.rbegin(), items.rend() - 2);
  expect({4, 1, 2, 3, 2, 1});
  const auto permuted = impel::make_permutation_iterator(items.begin(), items.rbegin());
  items.assign(permuted, permuted + 6);
  expect({1, 2, 3, 2, 1, 2});
  items.assign(items.begin() + 1, items.end());
  expect({2, 3, 2, 1, 2});
  EXPECT_EQ(items.capacity(), 16U);
}

template <class Vector, class Make>
void expect_same_as_std_vector(int edits, Make make) {
  using T = typename Vector::value_type;
  Vector actual;
  std::vector<T> expected;
  test::random_bits bits(7);
  for (int edit = 0; edit < edits; ++edit) {
    edit_both(actual, expected, bits, make);
    ASSERT_EQ(actual.size(), expected.size()) << "after edit " << edit;
    ASSERT_GE(actual.capacity(), actual.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
      ASSERT_TRUE(static_cast<T>(actual[i]) == expected[i])
          << "item " << i << " after edit " << edit;
    }
  }
}

}  // namespace random_edits
