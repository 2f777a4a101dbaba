// build: cpu
// The CPU's passes over arrays, in vector registers where the build has them.
#include <impel/iterator.h>

#include "cpu_arrays.h"

namespace cpu_arrays_test {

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
void check_keyed_sums() {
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
  });
}

TEST(CpuArrays, SumsOfIntegersWrapAndStartAgainAtEachKey) {
  check_keyed_sums<std::uint16_t, std::uint64_t>();
  check_keyed_sums<std::uint64_t, std::uint32_t>();
}

template <class T>
void check_scans() {
  const auto add = [](T a, T b) { return static_cast<T>(a + b); };
  for_each_length([&](const auto& policy, std::size_t n) {
    const std::vector<T> terms = test::random_values<T>(n, n);
    std::vector<T> expected(n);
    std::vector<T> x = terms;
    impel::exclusive_scan(policy, x.begin(), x.end(), x.begin(), T{5});
    std::exclusive_scan(terms.begin(), terms.end(), expected.begin(), T{5}, add);
    EXPECT_TRUE(test::same(x, expected));
    impel::inclusive_scan(policy, terms.begin(), terms.end(), x.begin());
    std::partial_sum(terms.begin(), terms.end(), expected.begin(), add);
    EXPECT_TRUE(test::same(x, expected));
  });
}

TEST(CpuArrays, ScansOfIntegersWrapAtEveryWidth) {
  check_scans<std::int8_t>();
  check_scans<std::uint16_t>();
  check_scans<std::uint32_t>();
  check_scans<std::uint64_t>();
}

TEST(CpuArrays, AScanOfBoolsStaysTrue) {
  bool flags[70] = {false, true, true};
  impel::inclusive_scan(test::policy(), flags, flags + 70, flags, std::plus<>());
  unsigned char bytes[70];
  std::memcpy(bytes, flags, sizeof(flags));
  EXPECT_EQ(std::count(bytes, bytes + 70, 1), 69);
}

/// The map from x to `scale * x + shift`. The order in which two are joined matters.
struct line {
  std::uint64_t scale;
  std::uint64_t shift;

  line operator*(const line& next) const {
    return {scale * next.scale, shift * next.scale + next.shift};
  }
  line& operator=(std::uint64_t new_shift) {
    shift = new_shift;
    return *this;
  }
};

TEST(CpuArrays, StructsTooManyForAnyCacheAreJoinedInOrderAndKeepWhatIsNotAssigned) {
  constexpr std::size_t n = (std::size_t{1} << 22U) + 37;
  const auto policy = test::policy().with_threads(3);
  std::vector<line> memory(2 * n);
  line* const in = memory.data();
  line* const out = in + n;
  for (std::size_t i = 0; i < n; ++i) in[i] = {2 * i + 1, i};
  const line identity{1, 0};
  impel::exclusive_scan(policy, in, in + n, out, identity, std::multiplies<>());
  line expected = identity;
  std::size_t faults = 0;
  for (std::size_t i = 0; i < n; expected = expected * in[i++]) {
    faults += out[i].scale != expected.scale || out[i].shift != expected.shift ? 1 : 0;
  }
  EXPECT_EQ(faults, 0U);
  EXPECT_EQ(impel::reduce(policy, in, in + n, identity, std::multiplies<>()).shift, expected.shift);

  impel::transform(policy, in, in + n, out, [](const line& item) { return line{~item.scale, 0}; });
  impel::transform(policy, in, in + n, out, [](const line& item) { return item.shift; });
  for (std::size_t i = 0; i < n; ++i) {
    faults += out[i].scale != ~in[i].scale || out[i].shift != i ? 1 : 0;
  }
  EXPECT_EQ(faults, 0U);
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

TEST(CpuArrays, NarrowSumsTooManyForAnyCacheAreWrittenWhole) {
  constexpr std::size_t n = (std::size_t{1} << 25U) + 37;
  std::vector<std::uint16_t> memory(2 * n + 1, 3);
  const std::uint16_t* const threes = memory.data();
  std::uint16_t* const out = memory.data() + n;
  impel::inclusive_scan(test::policy().with_threads(3), threes, threes + n, out);
  std::size_t faults = 0;
  for (std::size_t i = 0; i < n; ++i) faults += out[i] != (3 * i + 3) % 65536 ? 1 : 0;
  EXPECT_EQ(faults, 0U);
  EXPECT_EQ(out[n], 3);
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

template <class T, class Less>
void check_both_extremes(T odd_one, Less less) {
  for_each_length([&](const auto& policy, std::size_t n) {
    for (const std::size_t odd_place : {std::size_t{0}, n / 2}) {
      std::vector<T> items = test::random_values<T>(n, -300, 300, n);
      if (n > 0) items[odd_place] = odd_one;
      const auto found = impel::minmax_element(policy, items.begin(), items.end(), less);
      EXPECT_EQ(found.first, std::min_element(items.begin(), items.end(), less));
      EXPECT_EQ(found.second, std::max_element(items.begin(), items.end(), less));
    }
  });
}

TEST(CpuArrays, BothExtremesAreTheFirstOfTheirValues) {
  check_both_extremes<std::int32_t>(0, std::less<>());
  check_both_extremes(std::numeric_limits<float>::quiet_NaN(), std::greater<>());
  check_both_extremes<std::int32_t>(0, [](int a, int b) { return a / 10 < b / 10; });
}

TEST(CpuArrays, QueriesThatLieCloseTogetherFindTheirBoundsWhereverTheyJump) {
  std::vector<int> sorted = test::random_values<int>(20000, 0, 9999);
  std::fill_n(sorted.begin(), 700, 5000);
  std::sort(sorted.begin(), sorted.end());
  const int* const first = sorted.data();
  const int* const last = first + sorted.size();
  const std::function<int(int)> shapes[] = {[](int i) { return i - 500; },
                                            [](int i) { return 10500 - i; },
                                            [](int i) { return i % 97 == 0 ? i * 31 % 10000 : i; },
                                            [](int i) { return i / 300 * 280 + i * 7 % 5; }};
  for (const auto& shape : shapes) {
    const auto computed = impel::make_transform_iterator(impel::make_counting_iterator(0), shape);
    const std::vector<int> queries(computed, computed + 11000);
    std::vector<std::ptrdiff_t> lower(queries.size());
    std::vector<std::ptrdiff_t> upper(queries.size());
    std::vector<char> found(queries.size());
    impel::lower_bound(test::policy(), first, last, queries.begin(), queries.end(), lower.begin());
    impel::upper_bound(test::policy(), first, last, computed, computed + 11000, upper.begin());
    impel::binary_search(test::policy(), first, last, computed, computed + 11000, found.begin());
    for (std::size_t i = 0; i < queries.size(); ++i) {
      const auto bounds = std::equal_range(first, last, queries[i]);
      ASSERT_EQ(lower[i], bounds.first - first) << i;
      ASSERT_EQ(upper[i], bounds.second - first) << i;
      ASSERT_EQ(found[i] != 0, bounds.first != bounds.second) << i;
    }
  }
}

TEST(CpuArrays, AScatterThatLooksAheadInItsMapWritesEveryItem) {
  for_each_length([](const auto& policy, std::size_t n) {
    const std::vector<int> items = test::random_values<int>(n);
    std::vector<std::size_t> map(n);
    std::iota(map.rbegin(), map.rend(), 0U);
    std::vector<int> out(n);
    impel::scatter(policy, items.begin(), items.end(), map.begin(), out.begin());
    EXPECT_TRUE(std::equal(items.begin(), items.end(), out.rbegin()));
  });
}

TEST(CpuArrays, AShuffleIsTheSameInRegistersOfEverySize) {
  constexpr int n = 1500;
  const impel::detail::feistel_bijection bijection(n, test::random_bits(1));
  std::vector<std::uint64_t> expected;
  for (std::uint64_t i = 0; i < bijection.size(); ++i) {
    if (bijection(i) < n) expected.push_back(bijection(i));
  }
  for_each_register_size([&] {
    std::vector<std::uint64_t> items(n);
    std::iota(items.begin(), items.end(), 0U);
    impel::shuffle(test::policy().with_grain(256), items.begin(), items.end(),
                   test::random_bits(1));
    EXPECT_TRUE(test::same(items, expected));
  });
}

}  // namespace cpu_arrays_test
