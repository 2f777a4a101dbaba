// build: cpu
// The CPU's forms for arrays of numbers, which use vector registers where the build has them.
#include <impel/algorithm.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <limits>
#include <numeric>

#include "support/support.h"

namespace cpu_arrays_test {

/// Every length up to a few registers, those around a batch, and two that threads share.
template <class Check>
void for_each_length(Check check) {
  std::vector<std::size_t> lengths{127, 255, 256, 257, 511, 513, 1023, 1024, 1025, 2500, 40001};
  for (std::size_t n = 0; n < 68; ++n) lengths.push_back(n);
  for (const std::size_t n : lengths) {
    SCOPED_TRACE(testing::Message() << n << " items");
    check(test::policy().with_threads(1), n);
    if (n > 1000) check(test::policy().with_threads(3).with_grain(n > 9999 ? 0 : 300), n);
  }
}

/// Tells the two zeros apart, and one NaN from another.
template <class T>
bool same_bytes(const std::vector<T>& a, const std::vector<T>& b) {
  return a.size() == b.size() &&
         (a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0);
}

/// Keys over the type's whole range, with its two ends and, if `n` is odd, zeros of both signs.
template <class T>
std::vector<T> hard_keys(std::size_t n) {
  using limits = std::numeric_limits<T>;
  const T zero = 0;
  const T rare[] = {limits::lowest(), limits::max(), limits::infinity(), zero,
                    n % 2 == 0 ? zero : static_cast<T>(-zero)};
  std::vector<T> keys = test::random_values<T>(n, n);
  test::random_bits bits(n);
  for (T& key : keys) key = bits.below(4) == 0 ? rare[bits.below(5)] : key;
  return keys;
}

template <class T, class Less>
void check_sort_and_merge(Less less) {
  const std::function<bool(T, T)> order = less;
  for_each_length([&](const auto& policy, std::size_t n) {
    std::vector<T> keys = hard_keys<T>(n);
    std::vector<T> expected = keys;
    std::stable_sort(expected.begin(), expected.end(), order);
    T* const middle = keys.data() + n * 2 / 5;
    impel::stable_sort(policy, keys.data(), middle, less);
    impel::stable_sort(policy, middle, keys.data() + n, less);
    std::vector<T> merged(n);
    impel::merge(policy, keys.data(), middle, middle, keys.data() + n, merged.data(), less);
    EXPECT_TRUE(same_bytes(merged, expected));
  });
}

TEST(CpuArrays, SortsAndMergesAreStableForEveryKindOfNumber) {
  check_sort_and_merge<std::int8_t>(std::greater<>());
  check_sort_and_merge<std::uint16_t>(std::less<>());
  check_sort_and_merge<std::int32_t>(std::less<>());
  check_sort_and_merge<std::uint32_t>(std::greater<>());
  check_sort_and_merge<std::int64_t>(std::greater<>());
  check_sort_and_merge<std::uint64_t>(std::less<>());
  check_sort_and_merge<float>(std::greater<>());
  check_sort_and_merge<double>(std::less<>());
}

/// `ours` and `theirs` are one set operation.
template <class T, class Less, class Ours, class Theirs>
void check_sets(Less less, Ours ours, Theirs theirs) {
  for_each_length([&](const auto& policy, std::size_t n) {
    for (const std::size_t spread : {n / 20 + 1, n + 1, std::size_t{0}}) {
      std::vector<T> keys = hard_keys<T>(n);
      for (T& key : keys) key = spread > 0 ? key % static_cast<T>(spread) : key;
      T* const a = keys.data();
      T* const b = a + n * 2 / 5;
      T* const end = a + n;
      std::sort(a, b, less);
      std::sort(b, end, less);
      std::vector<T> expected;
      theirs(a, b, b, end, std::back_inserter(expected), less);
      std::vector<T> out(expected.size());
      EXPECT_EQ(ours(policy, a, b, b, end, out.data(), less), out.data() + out.size());
      EXPECT_TRUE(test::same(out, expected));
    }
  });
}

TEST(CpuArrays, SetOperationsPairTheCopiesOfAKey) {
  check_sets<std::int32_t>(
      std::less<>(), [](const auto&... x) { return impel::set_intersection(x...); },
      [](auto... x) { std::set_intersection(x...); });
  check_sets<std::int32_t>(
      std::less<>(), [](const auto&... x) { return impel::set_union(x...); },
      [](auto... x) { std::set_union(x...); });
  check_sets<std::uint32_t>(
      std::greater<>(), [](const auto&... x) { return impel::set_symmetric_difference(x...); },
      [](auto... x) { std::set_symmetric_difference(x...); });
}

TEST(CpuArrays, PointersAreElementsLikeAnyOther) {
  const char* const text = "the quick brown fox jumps over the lazy dog";
  std::vector<const char*> suffixes(std::strlen(text));
  std::iota(suffixes.begin(), suffixes.end(), text);
  std::vector<const char*> expected = suffixes;
  const auto by_text = [](const char* a, const char* b) { return std::strcmp(a, b) < 0; };
  std::sort(expected.begin(), expected.end(), by_text);
  impel::sort(test::policy(), suffixes.begin(), suffixes.end(), by_text);
  EXPECT_TRUE(test::same(suffixes, expected));
  EXPECT_EQ(impel::reduce(test::policy(), suffixes.begin(), suffixes.end(), text,
                          impel::maximum<const char*>()),
            text + suffixes.size() - 1);
}

TEST(CpuArrays, NaNsSortLastAndKeepTheirOrder) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  std::vector<double> keys{3, nan, 1, -nan, 0, 7, nan, -2};
  impel::stable_sort(test::policy().with_threads(1), keys.data(), keys.data() + keys.size(),
                     std::less<>());
  EXPECT_TRUE(same_bytes(keys, {-2, 0, 1, 3, 7, nan, -nan, nan}));
}

TEST(CpuArrays, FallingKeysAreTurnedRoundOnlyIfThatIsStable) {
  for_each_length([](const auto& policy, std::size_t n) {
    for (const std::size_t repeats : {1U, 2U, 301U}) {
      std::vector<std::uint64_t> keys(n);
      for (std::size_t i = 0; i < n; ++i) keys[i] = (n - i) / repeats;
      std::vector<std::uint32_t> origins(n);
      std::iota(origins.begin(), origins.end(), 0U);
      std::vector<std::uint32_t> expected = origins;
      std::stable_sort(expected.begin(), expected.end(),
                       [&](auto a, auto b) { return keys[a] < keys[b]; });
      std::vector<std::uint64_t> alone = keys;
      impel::sort(policy, alone.begin(), alone.end());
      impel::stable_sort_by_key(policy, keys.begin(), keys.end(), origins.begin());
      EXPECT_TRUE(test::same(origins, expected));
      EXPECT_TRUE(std::is_sorted(keys.begin(), keys.end()));
      EXPECT_TRUE(test::same(alone, keys));
    }
  });
}

/// Evenly spread keys, but for a cluster of each size up to `longest_cluster`.
template <class T, class Less>
void check_spread_keys(Less less) {
  for (const std::size_t longest_cluster : {0U, 16U, 40U}) {
    std::vector<T> keys = test::random_values<T>(3001, -900000, 900000, longest_cluster);
    for (std::size_t size = 1; size <= longest_cluster; ++size) {
      for (std::size_t k = 1; k < size; ++k) {
        keys[size * 70 + k] = keys[size * 70] + static_cast<T>(k * 7 % 5);
      }
    }
    std::vector<T> expected = keys;
    std::stable_sort(expected.begin(), expected.end(), std::function<bool(T, T)>(less));
    impel::stable_sort(test::policy().with_threads(1), keys.data(), keys.data() + keys.size(),
                       less);
    EXPECT_TRUE(same_bytes(keys, expected)) << longest_cluster;
  }
}

TEST(CpuArrays, EvenlySpreadKeysAreSortedWithTheirClusters) {
  check_spread_keys<std::int32_t>(std::less<>());
  check_spread_keys<float>(std::greater<>());
}

/// Keys with few bits set, or few clear, among which the type's two ends are common.
template <class T>
std::vector<T> crowded_keys(std::size_t n, int rounds) {
  std::vector<T> keys(n, static_cast<T>(-1));
  for (int round = 0; round < rounds; ++round) {
    const std::vector<T> bits = hard_keys<T>(n + static_cast<std::size_t>(round));
    for (std::size_t i = 0; i < n; ++i) keys[i] &= bits[i];
  }
  for (std::size_t i = 0; i < n; i += 3) keys[i] = ~keys[i];
  return keys;
}

template <class T, class Less>
void check_crowded_keys(Less less) {
  for (const std::size_t n : {300U, 1025U, 5003U, 120001U}) {
    for (const int rounds : {3, 9}) {
      const std::vector<T> original = crowded_keys<T>(n, rounds);
      std::vector<T> expected = original;
      std::sort(expected.begin(), expected.end(), less);
      for (const int threads : {1, 3}) {
        std::vector<T> keys = original;
        impel::stable_sort(test::policy().with_threads(threads), keys.data(), keys.data() + n,
                           less);
        EXPECT_TRUE(test::same(keys, expected)) << n << " keys of " << rounds << " rounds";
      }
    }
  }
}

TEST(CpuArrays, IntegersThatCrowdTogetherAreSorted) {
  check_crowded_keys<std::int32_t>(std::less<>());
  check_crowded_keys<std::uint32_t>(std::greater<>());
  check_crowded_keys<std::int64_t>(std::greater<>());
  check_crowded_keys<std::uint64_t>(std::less<>());
}

template <class T>
void check_running_out_of_pivots() {
  namespace serial = impel::detail::serial;
  using rows = serial::rows<T, impel::detail::no_view>;
  if constexpr (serial::suits_pivots<rows>) {
    std::vector<T> keys = crowded_keys<T>(3000, 2);
    std::vector<T> expected = keys;
    std::sort(expected.begin(), expected.end());
    std::vector<T> sorted(keys.size());
    serial::sort_by_pivots(rows{keys.data(), {}}, rows{sorted.data(), {}}, 3000, true,
                           serial::sort_bits<T>(false), 1);
    EXPECT_TRUE(test::same(sorted, expected));
  } else {
    GTEST_SKIP() << "this build has no vector registers";
  }
}

TEST(CpuArrays, ASortThatRunsOutOfPivotsFinishesByMerging) {
  check_running_out_of_pivots<std::int32_t>();
}

TEST(CpuArrays, KeysThatCrowdIntoFewExponentsAreSorted) {
  constexpr std::size_t n = 1U << 16U;
  for (const bool misleads_samples : {false, true}) {
    std::vector<double> original = test::random_values<double>(n);
    for (std::size_t i = 0; i < n; i += misleads_samples ? 2 : 999) {
      original[i] =
          misleads_samples ? 1.5 : std::ldexp(original[i], static_cast<int>(i % 1800) - 900);
    }
    std::vector<double> expected = original;
    std::sort(expected.begin(), expected.end());
    for (const int threads : {1, 3}) {
      std::vector<double> keys = original;
      impel::stable_sort(test::policy().with_threads(threads), keys.data(), keys.data() + n,
                         std::less<>());
      EXPECT_TRUE(test::same(keys, expected));
    }
  }
}

struct by_three {
  template <class T>
  bool operator()(T x) const {
    return x % 3 == 0;
  }
};

template <class T>
void check_selection() {
  const by_three is_kept;
  for_each_length([&](const auto& policy, std::size_t n) {
    std::vector<T> items = test::random_runs<T>(n, n % 7 + 1, n);
    std::vector<T> expected = items;
    const auto kept =
        std::stable_partition(expected.begin(), expected.end(), is_kept) - expected.begin();
    // Each output has just the room that it needs.
    std::vector<T> yes(static_cast<std::size_t>(kept));
    std::vector<T> no(n - yes.size());
    impel::stable_partition_copy(policy, items.begin(), items.end(), yes.begin(), no.begin(),
                                 is_kept);
    yes.insert(yes.end(), no.begin(), no.end());
    EXPECT_TRUE(test::same(yes, expected));
    EXPECT_EQ(impel::stable_partition(policy, items.begin(), items.end(), is_kept) - items.begin(),
              kept);
    EXPECT_TRUE(test::same(items, expected));
    expected.erase(std::unique(expected.begin(), expected.end()), expected.end());
    items.erase(impel::unique(policy, items.begin(), items.end()), items.end());
    EXPECT_TRUE(test::same(items, expected));
  });
}

TEST(CpuArrays, SelectionIsStableInPlaceAndWritesNothingPastItsEnd) {
  check_selection<std::int32_t>();
  check_selection<std::uint64_t>();
}

template <class Key, class T>
void check_sums() {
  for_each_length([](const auto& policy, std::size_t n) {
    const std::vector<Key> keys = test::random_runs<Key>(n, n > 9999 ? 20000 : n % 13 * 3 + 1, n);
    const std::vector<T> terms = test::random_values<T>(n, n);
    std::vector<T> inclusive;
    std::vector<T> exclusive;
    std::vector<Key> heads;
    std::vector<T> totals;
    for (std::size_t i = 0; i < n; ++i) {
      if (i == 0 || keys[i - 1] != keys[i]) heads.push_back(keys[i]);
      totals.resize(heads.size());
      exclusive.push_back(totals.back() + 5);
      inclusive.push_back(totals.back() += terms[i]);
    }
    std::vector<T> x = terms;
    impel::inclusive_scan_by_key(policy, keys.begin(), keys.end(), x.begin(), x.begin());
    EXPECT_TRUE(test::same(x, inclusive));
    x.assign(keys.begin(), keys.end());
    impel::exclusive_scan_by_key(policy, x.begin(), x.end(), terms.begin(), x.begin(), T{5});
    EXPECT_TRUE(test::same(x, exclusive));

    x = terms;
    std::vector<Key> y = keys;
    const auto ends =
        impel::reduce_by_key(policy, y.begin(), y.end(), x.begin(), y.begin(), x.begin());
    EXPECT_TRUE(test::same(std::vector<Key>(y.begin(), ends.first), heads));
    EXPECT_TRUE(test::same(std::vector<T>(x.begin(), ends.second), totals));

    x = terms;
    impel::exclusive_scan(policy, x.begin(), x.end(), x.begin(), T{5});
    std::exclusive_scan(terms.begin(), terms.end(), exclusive.begin(), T{5});
    EXPECT_TRUE(test::same(x, exclusive));
    impel::inclusive_scan(policy, terms.begin(), terms.end(), x.begin());
    std::partial_sum(terms.begin(), terms.end(), inclusive.begin());
    EXPECT_TRUE(test::same(x, inclusive));
  });
}

TEST(CpuArrays, SumsOfIntegersWrapAndStartAgainAtEachKey) {
  check_sums<std::uint16_t, std::uint64_t>();
  check_sums<std::uint64_t, std::uint32_t>();
}

TEST(CpuArrays, LongBlocksAreFoldedAndCountedWhole) {
  const std::vector<std::uint32_t> terms = test::random_values<std::uint32_t>(70001);
  for (const int grain : {20000, 20001, 20003}) {
    const auto policy = test::policy().with_threads(3).with_grain(grain);
    EXPECT_EQ(impel::reduce(policy, terms.begin(), terms.end(), 5U),
              std::accumulate(terms.begin(), terms.end(), 5U));
    EXPECT_EQ(impel::count_if(policy, terms.begin(), terms.end(), by_three{}),
              std::count_if(terms.begin(), terms.end(), by_three{}));
  }
}

TEST(CpuArrays, FloatScansCrossThePartsOfABlockInPlace) {
  for_each_length([](const auto& policy, std::size_t n) {
    // Whole numbers, whose sums are exact in any grouping.
    const std::vector<float> terms = test::random_values<float>(n, -99, 99, n);
    std::vector<float> expected(n);
    std::vector<float> x = terms;
    impel::inclusive_scan(policy, x.begin(), x.end(), x.begin());
    std::partial_sum(terms.begin(), terms.end(), expected.begin());
    EXPECT_TRUE(test::same(x, expected));
    x = terms;
    impel::exclusive_scan(policy, x.begin(), x.end(), x.begin(), 5.0F);
    std::exclusive_scan(terms.begin(), terms.end(), expected.begin(), 5.0F);
    EXPECT_TRUE(test::same(x, expected));
  });
}

TEST(CpuArrays, LongPassesGiveTheSameInBothDirections) {
  const auto policy = test::policy().with_threads(3);
  std::vector<std::uint8_t> items((std::size_t{1} << 22U) + 37);
  for (std::size_t pass = 1; pass <= 2; ++pass) {
    impel::for_each(policy, items.begin(), items.end(), [](std::uint8_t& item) { ++item; });
  }
  for (std::size_t pass = 1; pass <= 2; ++pass) {
    EXPECT_EQ(impel::count(policy, items.begin(), items.end(), 2), items.end() - items.begin());
  }
}

TEST(CpuArrays, OutputsTooLongForAnyCacheAreWrittenWhole) {
  constexpr std::size_t n = (std::size_t{1} << 23U) + 37;
  const std::vector<std::uint64_t> terms = test::random_values<std::uint64_t>(n);
  std::vector<std::uint64_t> out(n + 2, 9);
  std::vector<std::uint64_t> expected = out;
  const auto policy = test::policy().with_threads(3);
  impel::transform(policy, terms.begin(), terms.end(), out.begin() + 1, std::bit_not<>());
  std::transform(terms.begin(), terms.end(), expected.begin() + 1, std::bit_not<>());
  EXPECT_TRUE(same_bytes(out, expected));
  const auto increment = [](std::uint64_t& item) { ++item; };
  impel::for_each(policy, out.begin() + 1, out.end() - 1, increment);
  std::for_each(expected.begin() + 1, expected.end() - 1, increment);
  EXPECT_TRUE(same_bytes(out, expected));
  impel::exclusive_scan(policy, terms.begin(), terms.end(), out.begin() + 1, std::uint64_t{5});
  std::exclusive_scan(terms.begin(), terms.end(), expected.begin() + 1, std::uint64_t{5});
  EXPECT_TRUE(same_bytes(out, expected));
  impel::inclusive_scan(policy, terms.begin(), terms.end(), out.begin() + 1);
  std::partial_sum(terms.begin(), terms.end(), expected.begin() + 1);
  EXPECT_TRUE(same_bytes(out, expected));
}

TEST(CpuArrays, PartitionsAndKeyedScansTooLongForAnyCacheAreWrittenWhole) {
  constexpr std::size_t n = (std::size_t{1} << 23U) + 37;
  const auto policy = test::policy().with_threads(3);
  std::vector<std::uint64_t> memory(2 * n + 1, 1);
  std::uint64_t* const ones = memory.data();
  std::uint64_t* const out = ones + n + 1;
  std::vector<std::uint16_t> runs(n);
  std::uint16_t* const keys = runs.data();
  for (std::size_t i = 0; i < n; ++i) keys[i] = static_cast<std::uint16_t>(i / 3);
  impel::inclusive_scan_by_key(policy, keys, keys + n, ones, out);
  std::size_t faults = 0;
  for (std::size_t i = 0; i < n; ++i) {
    faults += out[i] != i % 3 + 1 ? 1 : 0;
    out[i] = i;
  }
  const std::uint64_t* const middle = impel::stable_partition(policy, out, out + n, by_three{});
  const auto kept = static_cast<std::size_t>(middle - out);
  ASSERT_EQ(kept, (n + 2) / 3);
  for (std::size_t i = 0; i < n; ++i) {
    faults += out[i] != (i < kept ? 3 * i : (i - kept) * 3 / 2 + 1) ? 1 : 0;
  }
  EXPECT_EQ(faults, 0U);
  EXPECT_EQ(ones[n], 1U);
}

template <class T>
void check_searches(T intruder) {
  for_each_length([&](const auto& policy, std::size_t n) {
    std::vector<T> items = test::random_values<T>(n, -300, 300, n);
    for (std::size_t i = n % 3 == 0 ? 0 : 512; i < n; i += 256) items[i] = intruder;
    const auto first = items.begin();
    const auto last = items.end();
    const std::function<bool(T, T)> less = std::less<>();
    EXPECT_EQ(impel::max_element(policy, first, last), std::max_element(first, last));
    EXPECT_EQ(impel::min_element(policy, first, last), std::min_element(first, last));
    EXPECT_EQ(impel::max_element(policy, first, last, std::greater<>()),
              std::min_element(first, last));
    EXPECT_EQ(impel::max_element(policy, first, last, less), std::max_element(first, last));
    EXPECT_EQ(impel::find(policy, first, last, 7), std::find(first, last, 7));
  });
}

TEST(CpuArrays, SearchesGiveTheFirstMatchAndPassOverNaNsAsALoopDoes) {
  check_searches<std::int32_t>(0);
  check_searches(std::numeric_limits<double>::quiet_NaN());
}

}  // namespace cpu_arrays_test
