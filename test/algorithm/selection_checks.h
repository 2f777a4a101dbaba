// What the tests of the selection algorithms share: inputs, and comparisons with a full sort.
#pragma once

#include <impel/iterator/counting_iterator.h>
#include <impel/selection.h>

#include <algorithm>

#include "../backend/elements.h"
#include "support/order.h"

#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)
#include <emulator.h>
#endif

namespace selection_checks {

/// Long enough for every algorithm to narrow its range down before it sorts.
inline constexpr std::size_t long_length = test::is_card ? 4400021 : 33013;

/// That length grows with the device, so the emulated one is made small.
class small_device : public testing::Test {
#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)
 protected:
  void SetUp() override { emulator::settings().multiprocessors = 1; }

 private:
  emulator::saved_settings usual_;
#endif
};

enum class shape { random, rising, falling, equal, two_values, skewed };

inline constexpr shape shapes[] = {shape::random, shape::rising,     shape::falling,
                                   shape::equal,  shape::two_values, shape::skewed};

/// Keys below 2^16.
inline std::vector<unsigned> make_keys(std::size_t n, shape kind) {
  test::random_bits bits(n);
  std::vector<unsigned> keys(n, 9);
  for (std::size_t i = 0; i < n; ++i) {
    const auto rise = static_cast<unsigned>(i * 65535 / n);
    const auto any = static_cast<unsigned>(bits.below(65536));
    if (kind == shape::random) keys[i] = any;
    if (kind == shape::rising) keys[i] = rise;
    if (kind == shape::falling) keys[i] = 65535 - rise;
    if (kind == shape::two_values) keys[i] = any % 2;
    if (kind == shape::skewed) keys[i] = any >> bits.below(17);
  }
  return keys;
}

/// Tagged with their positions, so that the order of ties shows.
template <class T>
std::vector<T> tagged(const std::vector<unsigned>& keys) {
  std::vector<T> items;
  items.reserve(keys.size());
  for (const unsigned key : keys) items.emplace_back(key, static_cast<unsigned>(items.size()));
  return items;
}

/// Whether `after` has the elements of `before`, with the keys of a sort at the places [from, to)
/// and none on the wrong side of those. Both are as elements::describe gives them.
inline testing::AssertionResult is_settled(std::vector<unsigned> before,
                                           std::vector<unsigned> after, std::size_t from,
                                           std::size_t to) {
  std::sort(before.begin(), before.end());
  for (std::size_t i = 0; i < after.size() && from < to; ++i) {
    const unsigned key = after[i] >> 16;
    const unsigned nearest = before[std::clamp(i, from, to - 1)] >> 16;
    if ((i < to && key > nearest) || (i >= from && key < nearest)) {
      return testing::AssertionFailure() << "key " << key << " is misplaced at " << i;
    }
  }
  std::sort(after.begin(), after.end());
  return test::same(after, before);
}

template <class T>
std::vector<unsigned> described(const test::vector<T>& items) {
  std::vector<T> host(items.size(), T(0, 0));
  impel::copy(items.begin(), items.end(), host.data());
  return elements::describe(host.begin(), host.end());
}

template <class T>
void check_nth_element(const std::vector<unsigned>& keys, std::size_t nth) {
  const auto host = tagged<T>(keys);
  auto items = test::to_device(host);
  impel::nth_element(test::policy(), items.begin(), items.begin() + nth, items.end(),
                     elements::by_key{});
  EXPECT_TRUE(is_settled(elements::describe(host.begin(), host.end()), described(items), nth,
                         std::min(nth + 1, keys.size())))
      << "nth_element " << nth << " of " << keys.size();
}

template <class T>
void check_partial_sort(const std::vector<unsigned>& keys, std::size_t k) {
  const auto host = tagged<T>(keys);
  auto items = test::to_device(host);
  impel::partial_sort(test::policy(), items.begin(), items.begin() + k, items.end(),
                      elements::by_key{});
  EXPECT_TRUE(is_settled(elements::describe(host.begin(), host.end()), described(items), 0, k))
      << "partial_sort " << k << " of " << keys.size();
}

template <class T>
void check_top_k(const std::vector<unsigned>& keys, std::size_t k, std::size_t offset = 0) {
  const auto host = tagged<T>(keys);
  auto order = test::stable_order(keys, impel::less<unsigned>{});
  order.resize(std::min(k, keys.size()));
  const std::vector<T> expected = test::gathered(host, order);
  elements::range<T> in(host, offset);
  elements::range<T> out(std::vector<T>(expected.size(), T(0, 0)), 1);
  const auto end =
      impel::top_k(test::policy(), in.begin(), in.end(), k, out.begin(), elements::by_key{});
  EXPECT_TRUE(out.holds(end, expected)) << "top " << k << " of " << keys.size();
  EXPECT_TRUE(in.holds(in.end(), host));
}

}  // namespace selection_checks
