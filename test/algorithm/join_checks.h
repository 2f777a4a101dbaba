// Holds the four joins to what a map of positions gives.
#pragma once

#include <impel/join.h>

#include <algorithm>
#include <map>
#include <utility>

#include "support/support.h"

namespace join_checks {

using row_pairs = std::vector<std::pair<int, int>>;

/// Keys match where `ordered(key)` are equal.
template <class Left, class Right, class Ordered>
row_pairs expected_pairs(const std::vector<Left>& left, const std::vector<Right>& right,
                         Ordered ordered) {
  std::multimap<decltype(ordered(right[0])), int> rows;
  for (std::size_t j = 0; j < right.size(); ++j)
    rows.emplace(ordered(right[j]), static_cast<int>(j));
  row_pairs pairs;
  for (std::size_t i = 0; i < left.size(); ++i) {
    for (auto [row, end] = rows.equal_range(ordered(left[i])); row != end; ++row)
      pairs.emplace_back(static_cast<int>(i), row->second);
  }
  return pairs;
}

/// The left rows that are in some pair or, unless `matched`, in none.
inline std::vector<int> expected_rows(const row_pairs& pairs, std::size_t rows, bool matched) {
  std::vector<bool> is_paired(rows);
  for (const auto& pair : pairs) is_paired[static_cast<std::size_t>(pair.first)] = true;
  std::vector<int> kept;
  for (std::size_t i = 0; i < rows; ++i) {
    if (is_paired[i] == matched) kept.push_back(static_cast<int>(i));
  }
  return kept;
}

inline row_pairs first_pairs(const std::vector<int>& left, const std::vector<int>& right,
                             std::size_t size) {
  row_pairs pairs;
  for (std::size_t k = 0; k < size; ++k) pairs.emplace_back(left[k], right[k]);
  return pairs;
}

inline row_pairs sorted(row_pairs pairs) {
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

/// Room for `size` pairs, and one more place that must stay as it is.
struct pair_outputs {
  test::vector<int> left;
  test::vector<int> right;

  explicit pair_outputs(std::size_t size) : left(size + 1, -1), right(size + 1, -1) {}

  row_pairs written() const {
    const auto lefts = test::to_host(left);
    const auto rights = test::to_host(right);
    EXPECT_TRUE(lefts.back() == -1 && rights.back() == -1);
    return first_pairs(lefts, rights, lefts.size() - 1);
  }

  row_pairs sorted() const { return join_checks::sorted(written()); }
};

struct itself {
  template <class Key>
  Key operator()(const Key& key) const {
    return key;
  }
};

/// `rule` is what follows the outputs: nothing, a hash, or a hash and an equality.
template <class Left, class Right, class Ordered = itself, class... Rule>
void check_joins(const std::vector<Left>& left, const std::vector<Right>& right,
                 Ordered ordered = {}, Rule... rule) {
  SCOPED_TRACE(testing::Message() << left.size() << " rows by " << right.size());
  const row_pairs pairs = expected_pairs(left, right, ordered);
  const auto size = static_cast<std::int64_t>(pairs.size());
  const auto a = test::to_device(left);
  const auto b = test::to_device(right);
  const auto policy = test::policy();
  ASSERT_EQ(impel::join_count(policy, a.begin(), a.end(), b.begin(), b.end(), rule...), size);

  pair_outputs out(pairs.size());
  const auto ends = impel::join(policy, a.begin(), a.end(), b.begin(), b.end(), out.left.begin(),
                                out.right.begin(), rule...);
  EXPECT_TRUE(ends.first == out.left.begin() + size && ends.second == out.right.begin() + size);
  EXPECT_TRUE(test::same(out.sorted(), pairs));

  test::vector<int> rows(left.size());
  auto end =
      impel::semi_join(policy, a.begin(), a.end(), b.begin(), b.end(), rows.begin(), rule...);
  EXPECT_TRUE(
      test::same(test::to_host(rows.begin(), end), expected_rows(pairs, left.size(), true)));
  end = impel::anti_join(policy, a.begin(), a.end(), b.begin(), b.end(), rows.begin(), rule...);
  EXPECT_TRUE(
      test::same(test::to_host(rows.begin(), end), expected_rows(pairs, left.size(), false)));
}

template <class Key, class... Rest>
void check_both_ways(const std::vector<Key>& one, const std::vector<Key>& other, Rest... rest) {
  check_joins(one, other, rest...);
  check_joins(other, one, rest...);
}

/// `n` keys out of `choices`, which lie `step` apart and wrap around.
template <class Key>
std::vector<Key> spaced_keys(std::size_t n, int choices, std::uint64_t step, std::uint64_t seed) {
  std::vector<Key> keys;
  for (const auto k : test::random_values<std::uint64_t>(n, 0, choices - 1, seed))
    keys.push_back(static_cast<Key>(k * step));
  return keys;
}

inline constexpr std::uint64_t far_apart = 0x9e3779b97f4a7c15;

}  // namespace join_checks
