// build: cpu
// The CPU's sorts, merges and set operations, in vector registers where the build has them.
#include <cmath>

#include "cpu_arrays.h"

namespace cpu_arrays_test {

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

TEST(CpuOrdering, SortsAndMergesAreStableForEveryKindOfNumber) {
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

TEST(CpuOrdering, SetOperationsPairTheCopiesOfAKey) {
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

TEST(CpuOrdering, PointersAreElementsLikeAnyOther) {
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

TEST(CpuOrdering, NaNsSortLastAndKeepTheirOrder) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  std::vector<double> keys{3, nan, 1, -nan, 0, 7, nan, -2};
  impel::stable_sort(test::policy().with_threads(1), keys.data(), keys.data() + keys.size(),
                     std::less<>());
  EXPECT_TRUE(same_bytes(keys, {-2, 0, 1, 3, 7, nan, -nan, nan}));
}

TEST(CpuOrdering, FallingKeysAreTurnedRoundOnlyIfThatIsStable) {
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

TEST(CpuOrdering, EvenlySpreadKeysAreSortedWithTheirClusters) {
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

TEST(CpuOrdering, IntegersThatCrowdTogetherAreSorted) {
  check_crowded_keys<std::int32_t>(std::less<>());
  check_crowded_keys<std::uint32_t>(std::greater<>());
  check_crowded_keys<std::int64_t>(std::greater<>());
  check_crowded_keys<std::uint64_t>(std::less<>());
}

template <class T>
void check_running_out_of_pivots() {
  namespace serial = impel::detail::serial;
  using rows = serial::rows<T, impel::detail::no_view>;
  if constexpr (serial::suits_quicksort<rows>) {
    for_each_register_size([] {
      std::vector<T> keys = crowded_keys<T>(3000, 2);
      std::vector<T> expected = keys;
      std::sort(expected.begin(), expected.end());
      std::vector<T> spare(keys.size());
      const auto code = impel::detail::simd::rank_keys<T>(false);
      serial::quicksorter<rows>(code, {spare.data(), {}}, 1).sort({keys.data(), {}}, 3000);
      EXPECT_TRUE(test::same(keys, expected));
    });
  } else {
    GTEST_SKIP() << "this build has no vector registers";
  }
}

TEST(CpuOrdering, ASortThatRunsOutOfPivotsFinishesByHalvingItsBounds) {
  check_running_out_of_pivots<std::int32_t>();
}

TEST(CpuOrdering, KeysThatCrowdIntoFewExponentsAreSorted) {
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

}  // namespace cpu_arrays_test
