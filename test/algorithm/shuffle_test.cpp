// shuffle gives its bijection's order on every backend, and fast_shuffle an even one of its own.
// build: sample
#include <impel/async.h>
#include <impel/fast_shuffle.h>
#include <impel/random.h>
#include <impel/ranges.h>
#include <impel/shuffle.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <string>

#include "support/support.h"

namespace shuffle_test {

using ints = std::vector<int>;
using impel::detail::feistel_bijection;

ints rising(std::size_t n) {
  ints items(n);
  std::iota(items.begin(), items.end(), 0);
  return items;
}

ints in_order(ints items) {
  std::sort(items.begin(), items.end());
  return items;
}

TEST(Shuffle, TakesTheImagesOfItsBijectionThatAreInRange) {
  for (const std::size_t n : {2U, 16U, 17U, 255U, 1025U, 8192U, 9001U}) {
    const feistel_bijection bijection(n, impel::default_random_engine(5));
    ints expected;
    for (std::uint64_t i = 0; i < bijection.size(); ++i) {
      if (bijection(i) < n) expected.push_back(static_cast<int>(bijection(i)));
    }
    auto items = test::to_device(rising(n));
    impel::shuffle(test::policy(), items.begin(), items.end(), impel::default_random_engine(5));
    EXPECT_TRUE(test::same(items, expected)) << n;
  }
}

TEST(Shuffle, ABatchOfImagesIsTheSameAsEachAloneAtEveryWidth) {
  constexpr int batch = 64;
  for (int bits = 6; bits < 36; ++bits) {
    const feistel_bijection bijection(std::uint64_t{1} << bits, test::random_bits(7));
    for (const std::uint64_t first : {std::uint64_t{0}, bijection.size() - batch}) {
      impel::detail::index_t images[batch];
      bijection.images_from<batch>(first, images);
      for (unsigned k = 0; k < batch; ++k) {
        ASSERT_EQ(static_cast<std::uint64_t>(images[k]), bijection(first + k)) << bits;
      }
    }
  }
}

template <class Policy>
ints fast_order(const Policy& policy, std::size_t n, std::uint64_t seed) {
  auto items = test::to_device(rising(n));
  impel::fast_shuffle(policy, items.begin(), items.end(), seed);
  return test::to_host(items);
}

TEST(FastShuffle, PermutesAndRepeatsItsOrderForASeed) {
  for (const std::size_t n : {0U, 1U, 2U, 3U, 100U, test::is_emulated ? 5001U : 300001U}) {
    const ints order = fast_order(test::policy(), n, 1);
    EXPECT_TRUE(test::same(in_order(order), rising(n)));
    EXPECT_TRUE(test::same(fast_order(test::policy(), n, 1), order));
    EXPECT_TRUE(n < 100 || fast_order(test::policy(), n, 2) != order);
  }
}

TEST(FastShuffle, HasRangeAndAsynchronousFormsAndTakesAnyRandomAccess) {
  const ints expected = fast_order(test::policy(), 100, 3);
  auto items = test::to_device(rising(100));
  impel::fast_shuffle(test::policy(), items, 3);
  EXPECT_TRUE(test::same(items, expected));
  items = rising(100);
  impel::async::fast_shuffle(test::policy(), items.begin(), items.end(), 3).wait();
  EXPECT_TRUE(test::same(items, expected));
  impel::fast_shuffle(items.rbegin(), items.rend(), 4);
  EXPECT_FALSE(test::same(items, expected));
  EXPECT_TRUE(test::same(in_order(test::to_host(items)), rising(100)));
}

TEST(FastShuffle, MovesElementsThatOwnMemory) {
  std::vector<std::string> words;
  for (const int number : rising(500))
    words.push_back(std::to_string(number) + std::string(20, ' '));
  impel::fast_shuffle(words.begin(), words.end(), 1);
  ints numbers;
  for (const std::string& word : words) numbers.push_back(std::stoi(word));
  EXPECT_NE(numbers, rising(500));
  EXPECT_TRUE(test::same(in_order(numbers), rising(500)));
}

#if IMPEL_DEVICE_SYSTEM != IMPEL_DEVICE_SYSTEM_CUDA && \
    IMPEL_DEVICE_SYSTEM != IMPEL_DEVICE_SYSTEM_HIP

/// Pearson's statistic, for counts that should each be `expected`.
template <class Cell>
double chi_squared(const std::map<Cell, int>& counts, double expected) {
  double sum = 0;
  for (const auto& [cell, count] : counts)
    sum += (count - expected) * (count - expected) / expected;
  return sum;
}

TEST(FastShuffle, GivesEachOrderOfAFewItemsEquallyOften) {
  for (const int threads : {1, 2}) {
    std::map<ints, int> counts;
    for (std::uint64_t seed = 0; seed < 480; ++seed) {
      ++counts[fast_order(test::policy().with_threads(threads).with_grain(2), 4, seed)];
    }
    EXPECT_EQ(counts.size(), 24U);
    EXPECT_LT(chi_squared(counts, 20), 60);
  }
}

TEST(FastShuffle, SendsEachPartOfALongRangeToEveryPart) {
  constexpr int part = 1 << 16;
  for (const int threads : {1, 3}) {
    const ints order = fast_order(test::policy().with_threads(threads), 8 * part, 9);
    std::map<int, int> counts;
    int place = 0;
    for (const int origin : order) ++counts[place++ / part * 8 + origin / part];
    EXPECT_EQ(counts.size(), 64U);
    EXPECT_LT(chi_squared(counts, part / 8.0), 100);
    EXPECT_TRUE(test::same(in_order(order), rising(order.size())));
  }
}

#endif

}  // namespace shuffle_test
