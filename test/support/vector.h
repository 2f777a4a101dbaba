// Moves test data between std::vector and the memory of the policy under test.
#pragma once

#include <impel/copy.h>
#include <impel/device_vector.h>

#include <cstddef>
#include <initializer_list>
#include <vector>

namespace test {

template <class T>
using vector = impel::device_vector<T>;

template <class T>
vector<T> to_device(const std::vector<T>& items) {
  return vector<T>(items.data(), items.data() + items.size());
}

template <class T>
vector<T> to_device(std::initializer_list<T> items) {
  return vector<T>(items.begin(), items.end());
}

/// Reads [first, last) of any system. std::vector<bool> has no array to copy into: use char.
template <class Iterator>
auto to_host(Iterator first, Iterator last) {
  using value = typename impel::iterator_traits<Iterator>::value_type;
  std::vector<value> items(static_cast<std::size_t>(last - first));
  impel::copy(first, last, items.data());
  return items;
}

template <class Vector>
auto to_host(const Vector& items) {
  return test::to_host(items.data(), items.data() + items.size());
}

}  // namespace test
