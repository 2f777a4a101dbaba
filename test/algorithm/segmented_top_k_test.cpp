// build: costly
#include <impel/iterator/discard_iterator.h>
#include <impel/workspace.h>

#include <cmath>

#include "segment_checks.h"

namespace segmented_top_k_test {
using namespace segment_checks;

template <class Key, class Less>
void check_top_k(const shape& list, const std::vector<Key>& keys, std::size_t k, Less less) {
  SCOPED_TRACE(list.name + ", k " + std::to_string(k));
  const std::vector<int> order = stable_order(list, keys, less);
  std::vector<int> positions(list.segments() * k + 1, -1);
  std::vector<Key> best(positions.size());
  auto keys_out = test::to_device(best);
  auto positions_out = test::to_device(positions);
  for (std::size_t s = 0; s < list.segments(); ++s) {
    for (std::size_t i = 0; i < std::min(k, list.start(s + 1) - list.start(s)); ++i) {
      positions[s * k + i] = order[list.start(s) + i];
      best[s * k + i] = keys[static_cast<std::size_t>(positions[s * k + i])];
    }
  }
  const auto in = test::to_device(keys);
  const auto offsets = test::to_device(list.offsets);
  const auto ends =
      impel::segmented_top_k(test::policy(), in.begin(), in.end(), offsets.begin(), offsets.end(),
                             k, keys_out.begin(), positions_out.begin(), less);
  EXPECT_TRUE(ends.first + 1 == keys_out.end() && ends.second + 1 == positions_out.end());
  EXPECT_TRUE(test::same(positions_out, positions));
  EXPECT_TRUE(test::same(keys_out, best));
}

TEST(SegmentedTopK, GivesTheFrontOfEachStableSort) {
  for (const shape& list : all_shapes()) {
    check_top_k(list, test::random_values<int>(list.items, -500, 500), 5, impel::greater<int>());
  }
}

TEST(SegmentedTopK, TakesAnyKAndAnyOrderOfKeys) {
  const shape list = of_sizes("ragged", {3, 0, 4801, 40, 299, 9001, 1025}, 2);
  for (const std::size_t k : {0U, 1U, 50U, 300U, 5000U}) {
    check_top_k(list, test::random_values<int>(list.items), k, impel::greater<int>());
  }
  const shape longer = of_sizes("long", {9210, 30000, 3, 7700, 9215}, 1);
  check_top_k(longer, test::positions(longer.items), 20, impel::greater<int>());
  check_top_k(longer, std::vector<int>(longer.items, INT32_MIN), 2000, impel::greater<int>());
}

TEST(SegmentedTopK, TakesWideKeys) {
  const shape list = of_sizes("ragged", {3, 20000, 40, 1500}, 2);
  check_top_k(list, test::random_values<double>(list.items), 50, impel::less<double>());
}

TEST(SegmentedTopK, OrdersFloatsAsTopKDoes) {
  const auto keys = test::to_device<float>({-0.0F, 2, NAN, 0.0F, -1, 5});
  test::vector<int> positions(8, -1);
  impel::segmented_top_k(keys.begin(), keys.end(), 5, 4, impel::discard_iterator<>(),
                         positions.begin());
  EXPECT_TRUE(test::same(positions, {2, 1, 0, 3, 5, -1, -1, -1}));
}

/// Too large for a tile.
struct heavy {
  unsigned words[20];

  bool operator==(const heavy& other) const { return words[0] == other.words[0]; }
};

struct by_low_bits {
  IMPEL_HOST_DEVICE bool operator()(const heavy& a, const heavy& b) const {
    return a.words[0] % 512 < b.words[0] % 512;
  }
};

TEST(SegmentedTopK, TakesHeavyElementsAndAComparator) {
  const shape list = of_sizes("ragged", {3, 0, 5001, 40, 9003, 300}, 5);
  check_top_k(list, draw(list.items, [](unsigned bits) { return heavy{{bits}}; }), 20,
              by_low_bits{});
}

struct no_order {
  IMPEL_HOST_DEVICE bool operator()(int a, int b) const { return (a * 7 + b * 3) % 5 < 2; }
};

TEST(SegmentedTopK, ABadComparatorGivesDistinctItemsOfEachSegment) {
  constexpr std::size_t k = 30;
  const shape list = of_sizes("mixed", {40, 9000, 700}, 9);
  const auto keys = test::to_device(test::positions(list.items));
  const auto offsets = test::to_device(list.offsets);
  test::vector<int> out(3 * k, -1);
  impel::segmented_top_k(keys.begin(), keys.end(), offsets.begin(), offsets.end(), k, out.begin(),
                         impel::discard_iterator<>(), no_order{});
  auto chosen = test::to_host(out);
  for (std::size_t i = 0; i < chosen.size(); ++i)
    ASSERT_TRUE(list.offsets[i / k] <= chosen[i] && chosen[i] < list.offsets[i / k + 1]) << i;
  std::sort(chosen.begin(), chosen.end());
  EXPECT_TRUE(std::adjacent_find(chosen.begin(), chosen.end()) == chosen.end());
}

struct select_in_one_thread {
  const int* keys;
  int* out;

  IMPEL_HOST_DEVICE void operator()(int /*thread*/) const {
    impel::segmented_top_k(impel::seq, keys, keys + 5, 3, 2, out, out + 4);
  }
};

TEST(SegmentedTopK, RunsInsideAKernel) {
  const auto keys = test::to_device({3, 8, 5, 1, 2});
  test::vector<int> out(8);
  impel::for_each_n(test::policy(), impel::counting_iterator<int>(0), 1,
                    select_in_one_thread{keys.data().get(), out.data().get()});
  EXPECT_TRUE(test::same(out, {8, 5, 2, 1, 1, 2, 4, 3}));
}

TEST(SegmentedTopK, RunsInTheWorkspaceThatItAsksFor) {
  const auto keys = test::to_device(test::positions(12000));
  const auto offsets = test::to_device({0, 10, 12000});
  test::vector<int> best(4, -1);
  test::vector<int> positions(4, -1);
  const auto job = [&](auto policy) {
    impel::segmented_top_k(policy, keys.begin(), keys.end(), offsets.begin(), offsets.end(), 2,
                           best.begin(), positions.begin());
  };
  impel::workspace space(impel::device, impel::workspace_size(impel::device, job));
  EXPECT_TRUE(test::same(best, {-1, -1, -1, -1}));
  job(impel::device(space));
  EXPECT_TRUE(test::same(best, {9, 8, 11999, 11998}));
}

}  // namespace segmented_top_k_test
