// build: cpu
// The CPU's sort by a comparator, on each kind of row and each spread of keys.
#include <impel/workspace.h>

#include <array>
#include <atomic>
#include <memory>
#include <numeric>
#include <stdexcept>

#include "threaded.h"

namespace cpu_sample_sort_test {

using threads_test::ints;
using threads_test::relation;
using threads_test::threaded;

/// Each kind of row holds a key, and the position that it started at.
template <std::size_t Words>
struct record {
  std::array<int, Words> words;

  record(int key, int origin) : words{key, origin} {}
  int key() const { return words[0]; }
  int origin() const { return words[1]; }
};

struct boxed {
  std::unique_ptr<record<2>> box;

  boxed(int key, int origin) : box(std::make_unique<record<2>>(key, origin)) {}
  int key() const { return box->key(); }
  int origin() const { return box->origin(); }
};

/// Sorts rows of these keys, and returns their origins. It catches what `less` throws.
template <class Row, class Policy>
ints origins_after_sort(const Policy& policy, const ints& keys, const relation& less) {
  std::vector<Row> rows;
  for (const int key : keys) rows.emplace_back(key, static_cast<int>(rows.size()));
  try {
    impel::stable_sort(policy, rows.begin(), rows.end(),
                       [&](const Row& a, const Row& b) { return less(a.key(), b.key()); });
  } catch (const std::range_error&) {  // NOLINT(bugprone-empty-catch)
  }
  ints origins;
  for (const Row& row : rows) origins.push_back(row.origin());
  return origins;
}

ints positions(std::size_t n) {
  ints all(n);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

ints stable_order(const ints& keys) {
  ints order = positions(keys.size());
  std::stable_sort(order.begin(), order.end(),
                   [key = keys.data()](int a, int b) { return key[a] < key[b]; });
  return order;
}

/// Even, skewed, of few values, of one value but for a few, nearly in order, and in order at first.
std::vector<ints> spreads(std::size_t n) {
  std::vector<ints> all(6, test::random_values<int>(n, 0, 1 << 20, n));
  for (std::size_t i = 0; i < n; ++i) {
    const int draw = all[0][i];
    all[1][i] = draw >> draw % 21;
    all[2][i] = draw % 5;
    all[3][i] = draw % 16 == 0 ? draw : 1 << 19;
    all[4][i] = draw % 32 == 0 ? draw % static_cast<int>(n) : static_cast<int>(i);
    all[5][i] = i < n / 2 ? static_cast<int>(i / 3) : draw % static_cast<int>(n);
  }
  return all;
}

template <class Row>
class CpuSampleSort : public testing::Test {};
using row_types = testing::Types<record<2>, record<25>, boxed>;
TYPED_TEST_SUITE(CpuSampleSort, row_types, );

TYPED_TEST(CpuSampleSort, IsStableOnEverySpreadOfKeys) {
  for (const std::size_t n : {17U, 24U, 32U, 33U, 63U, 64U, 65U, 257U, 2047U, 9001U}) {
    for (const ints& keys : spreads(n)) {
      const ints expected = stable_order(keys);
      for (const auto& policy : {threaded(1), threaded(3), threaded(4, 1)}) {
        EXPECT_TRUE(
            test::same(origins_after_sort<TypeParam>(policy, keys, std::less<>()), expected))
            << n;
      }
    }
  }
}

TYPED_TEST(CpuSampleSort, KeepsEveryRowWhenTheComparatorLies) {
  const auto erratic = [](int a, int b) { return (a * 31 + b) % 7 < 3; };
  const auto always = [](int /*a*/, int /*b*/) { return true; };
  for (const relation& less : {relation(erratic), relation(always), relation(std::less_equal<>()),
                               relation(std::not_equal_to<>())}) {
    for (const ints& keys : spreads(1500)) {
      for (const auto& policy : {threaded(1), threaded(3, 100)}) {
        ints origins = origins_after_sort<TypeParam>(policy, keys, less);
        std::sort(origins.begin(), origins.end());
        EXPECT_TRUE(test::same(origins, positions(keys.size())));
      }
    }
  }
}

TYPED_TEST(CpuSampleSort, KeepsEveryRowWhenTheComparatorThrows) {
  const ints keys = spreads(2500)[1];
  std::atomic<int> left{0};
  const relation less = [&](int a, int b) {
    if (--left == 0) throw std::range_error("from a comparator");
    return a < b;
  };
  for (const auto& policy : {threaded(1), threaded(3)}) {
    left = 0;
    for (int calls = 1; left <= 0; calls += 1 + std::min(calls, 1000)) {
      left = calls;
      ints origins = origins_after_sort<TypeParam>(policy, keys, less);
      std::sort(origins.begin(), origins.end());
      ASSERT_TRUE(test::same(origins, positions(keys.size()))) << calls;
    }
  }
}

TYPED_TEST(CpuSampleSort, NeedsNoMoreMemoryThanASecondArray) {
  const ints keys = spreads(20000)[1];
  for (const int threads : {1, 2}) {
    const auto policy = impel::device.with_threads(threads);
    impel::workspace space(policy, keys.size() * sizeof(TypeParam) + 16384);
    EXPECT_TRUE(test::same(origins_after_sort<TypeParam>(policy(space), keys, std::less<>()),
                           stable_order(keys)));
  }
}

TEST(CpuSampleSortLengths, RowsTooManyForAnyCacheAreSortedOrKeptAfterAThrow) {
  using row = record<2048>;
  const ints keys = spreads(8200)[1];
  for (const int threads : {1, 3}) {
    EXPECT_TRUE(test::same(origins_after_sort<row>(threaded(threads), keys, std::less<>()),
                           stable_order(keys)));
    std::atomic<int> left{65000};
    ints origins = origins_after_sort<row>(threaded(threads), keys, [&](int a, int b) {
      return --left == 0 ? throw std::range_error("from a comparator") : a < b;
    });
    EXPECT_LE(left, 0);
    std::sort(origins.begin(), origins.end());
    EXPECT_TRUE(test::same(origins, positions(keys.size())));
  }
}

/// McIlroy's adversary gives keys their values as late as it can, so every sample is of the least.
TEST(CpuSampleSortSteps, NoOrderTakesMoreThanNLogNComparisons) {
  constexpr int n = 8192;
  ints values(n, n);
  // A sort looks first for keys that are in order.
  values[1] = 0;
  int* const value = values.data();
  int given = 1;
  int comparisons = 0;
  const relation less = [&](int a, int b) {
    ++comparisons;
    if (value[a] == n && value[b] == n) value[comparisons % 2 == 0 ? a : b] = given++;
    return value[a] < value[b];
  };
  const ints order = origins_after_sort<record<2>>(threaded(1), positions(n), less);
  EXPECT_TRUE(std::is_sorted(order.begin(), order.end(),
                             [&](int a, int b) { return value[a] < value[b]; }));
  EXPECT_LT(comparisons, 6 * n * 13);
}

}  // namespace cpu_sample_sort_test
