// The oracle of every stable sort: where each key came from.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace test {

/// Orders positions by their keys. It hides their type, so std::stable_sort is compiled once.
struct position_order {
  const void* keys;
  const void* less;
  bool (*compare)(const position_order& self, int a, int b);

  bool operator()(int a, int b) const { return compare(*this, a, b); }
};

/// 0, 1, ... n - 1.
inline std::vector<int> positions(std::size_t n) {
  std::vector<int> all(n);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

/// Sorts the positions [first, last) stably by the keys that they name.
template <class Key, class Less>
void sort_positions(int* first, int* last, const std::vector<Key>& keys, const Less& less) {
  const auto compare = [](const position_order& self, int a, int b) -> bool {
    const Key* const key = static_cast<const Key*>(self.keys);
    return (*static_cast<const Less*>(self.less))(key[a], key[b]);
  };
  std::stable_sort(first, last, position_order{keys.data(), &less, compare});
}

/// The positions of the keys, in the order of a stable sort. Unlike std::stable_sort of the keys
/// themselves, it honours an extended alignment.
template <class Key, class Less>
std::vector<int> stable_order(const std::vector<Key>& keys, const Less& less) {
  std::vector<int> order = positions(keys.size());
  test::sort_positions(order.data(), order.data() + order.size(), keys, less);
  return order;
}

/// The items at those positions.
template <class T>
std::vector<T> gathered(const std::vector<T>& items, const std::vector<int>& order) {
  std::vector<T> result;
  result.reserve(order.size());
  for (const int from : order) result.push_back(items[static_cast<std::size_t>(from)]);
  return result;
}

}  // namespace test
