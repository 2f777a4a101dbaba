// Checks group_reduce, distinct and scatter_reduce against plain loops.
#pragma once

#include <impel/group.h>

#include <algorithm>
#include <utility>

#include "support/support.h"

namespace group_checks {

/// The rows of two vectors, in the order of their keys.
template <class Key, class T>
std::vector<std::pair<Key, T>> sorted_rows(const std::vector<Key>& keys,
                                           const std::vector<T>& values) {
  std::vector<std::pair<Key, T>> rows;
  for (std::size_t i = 0; i < keys.size(); ++i) rows.emplace_back(keys[i], values[i]);
  std::sort(rows.begin(), rows.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  return rows;
}

template <class Key, class T, class Op>
std::vector<std::pair<Key, T>> expected_groups(const std::vector<Key>& keys,
                                               const std::vector<T>& values, Op op) {
  std::vector<std::pair<Key, T>> groups;
  for (const auto& row : sorted_rows(keys, values)) {
    if (groups.empty() || groups.back().first < row.first) {
      groups.push_back(row);
    } else {
      groups.back().second = op(groups.back().second, row.second);
    }
  }
  return groups;
}

/// `more` are a hash and an equality, which must agree with the keys' own order. The outputs have
/// no room to spare.
template <class Policy, class Key, class T, class Op = impel::plus<T>, class... More>
void check_groups(const Policy& policy, const std::vector<Key>& keys, const std::vector<T>& values,
                  Op op = {}, More... more) {
  const auto expected = expected_groups(keys, values, op);
  const auto keys_in = test::to_device(keys);
  const auto values_in = test::to_device(values);
  test::vector<Key> keys_out(expected.size());
  test::vector<T> values_out(expected.size());
  const auto ends = impel::group_reduce(policy, keys_in.begin(), keys_in.end(), values_in.begin(),
                                        keys_out.begin(), values_out.begin(), op, more...);
  ASSERT_EQ(ends.first - keys_out.begin(), std::ptrdiff_t(expected.size()));
  ASSERT_TRUE(ends.second == values_out.end());
  EXPECT_TRUE(
      test::same(sorted_rows(test::to_host(keys_out), test::to_host(values_out)), expected));
}

template <class Policy, class Key, class... More>
void check_distinct(const Policy& policy, std::vector<Key> keys, More... more) {
  const auto in = test::to_device(keys);
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  test::vector<Key> out(keys.size());
  const auto end = impel::distinct(policy, in.begin(), in.end(), out.begin(), more...);
  ASSERT_EQ(end - out.begin(), std::ptrdiff_t(keys.size()));
  auto found = test::to_host(out);
  std::sort(found.begin(), found.end());
  EXPECT_TRUE(test::same(found, keys));
}

/// `places` is what the output holds before the call.
template <class Policy, class Value, class Position, class T, class Op = impel::plus<T>>
void check_scatter(const Policy& policy, const std::vector<Value>& values,
                   const std::vector<Position>& map, std::vector<T> places, Op op = {}) {
  const auto values_in = test::to_device(values);
  const auto map_in = test::to_device(map);
  auto out = test::to_device(places);
  impel::scatter_reduce(policy, values_in.begin(), values_in.end(), map_in.begin(), out.begin(),
                        op);
  for (std::size_t i = 0; i < map.size(); ++i) {
    T& place = places[std::size_t(map[i])];
    place = op(place, T(values[i]));
  }
  EXPECT_TRUE(test::same(out, places));
}

/// `n` numbers below 2^bits, of which each power of two's range has as many, as in Zipf's law.
inline std::vector<int> skewed_keys(std::size_t n, std::size_t bits) {
  test::random_bits random(3);
  std::vector<int> keys(n);
  for (int& key : keys) key = int(random.below(std::size_t{2} << random.below(bits)));
  return keys;
}

/// A user's sum, which has no atomic operation and no known identity.
struct own_sum {
  template <class T>
  IMPEL_HOST_DEVICE T operator()(const T& a, const T& b) const {
    return T(a + b);
  }
};

/// Gives `Mask + 1` different hashes at most.
template <int Mask>
struct weak_hash {
  IMPEL_HOST_DEVICE int operator()(int key) const { return key & Mask; }
};

/// A user's equality, with which the user's hash is called too.
struct own_equal {
  IMPEL_HOST_DEVICE bool operator()(int a, int b) const { return a == b; }
};

}  // namespace group_checks
