// build: cpu
// The threads backend gives the same answers wherever its blocks begin and end.
#include <numeric>

#include "threaded.h"

namespace threads_test {

/// Composes maps x -> mx + c modulo 251, which is associative and does not commute.
const operation compose = [](int f, int g) {
  return (f / 256 * (g / 256) % 251) * 256 + (f % 256 * (g / 256) + g % 256) % 251;
};

template <class Check>
void for_each_cut(Check check) {
  for (const std::size_t n : {0U, 1U, 2U, 7U, 64U, 65U, 1000U}) {
    for (const int grain : {1, 3, 32}) {
      SCOPED_TRACE(testing::Message() << n << " items, grain " << grain);
      check(threaded(3, grain), n);
    }
  }
  check(threaded(), 70001);
  check(threaded(128, 1), 100);
}

TEST(ThreadsBlocks, ScansKeepTheOrderOfOperandsInPlace) {
  for_each_cut([](auto policy, std::size_t n) {
    const ints maps = test::random_values<int>(n, 256, 250 * 256);
    ints actual = maps;
    ints expected = maps;
    impel::exclusive_scan(policy, actual.begin(), actual.end(), actual.begin(), 515, compose);
    std::exclusive_scan(maps.begin(), maps.end(), expected.begin(), 515, compose);
    EXPECT_TRUE(test::same(actual, expected));
  });
}

TEST(ThreadsBlocks, RunsOfKeysCrossBlocksInPlace) {
  for_each_cut([](auto policy, std::size_t n) {
    const ints keys = test::random_runs<int>(n, n < 2000 ? 12 : 30000);
    ints maps = test::random_values<int>(n, 256, 250 * 256);
    ints inclusive;
    ints exclusive;
    ints heads;
    ints sums;
    for (std::size_t i = 0; i < n; ++i) {
      const bool head = i == 0 || keys[i - 1] != keys[i];
      inclusive.push_back(head ? maps[i] : compose(inclusive.back(), maps[i]));
      exclusive.push_back(head ? 515 : compose(exclusive.back(), maps[i - 1]));
      if (head) heads.push_back(keys[i]);
      sums.resize(heads.size());
      sums.back() = inclusive.back();
    }
    ints x = keys;
    impel::inclusive_scan_by_key(policy, x.begin(), x.end(), maps.begin(), x.begin(), same_number,
                                 compose);
    EXPECT_TRUE(test::same(x, inclusive));
    x = keys;
    impel::exclusive_scan_by_key(policy, x.begin(), x.end(), maps.begin(), x.begin(), 515,
                                 same_number, compose);
    EXPECT_TRUE(test::same(x, exclusive));
    x = keys;
    x.erase(impel::unique(policy, x.begin(), x.end(), same_number), x.end());
    EXPECT_TRUE(test::same(x, heads));
    x = keys;
    const auto ends = impel::reduce_by_key(policy, x.begin(), x.end(), maps.begin(), x.begin(),
                                           maps.begin(), same_number, compose);
    EXPECT_TRUE(test::same(ints(x.begin(), ends.first), heads));
    EXPECT_TRUE(test::same(ints(maps.begin(), ends.second), sums));
  });
}

TEST(ThreadsBlocks, PartitionIsStableAndFindGivesTheFirstMatch) {
  for_each_cut([](auto policy, std::size_t n) {
    ints actual = test::random_values<int>(n);
    ints expected = actual;
    const auto middle = impel::stable_partition(policy, actual.begin(), actual.end(), is_odd);
    std::stable_partition(expected.begin(), expected.end(), is_odd);
    EXPECT_TRUE(test::same(actual, expected));
    EXPECT_EQ(impel::find_if_not(policy, actual.begin(), actual.end(), is_odd), middle);
  });
}

TEST(ThreadsBlocks, EqualKeysKeepTheirOrderAndTheirPartners) {
  for_each_cut([](auto policy, std::size_t n) {
    ints a = test::random_values<int>(n, 0, 200);
    const ints b = sorted(test::random_values<int>(n / 2, 50, 300, 2));
    ints expected = sorted(a);
    impel::stable_sort(policy, a.begin(), a.end(), by_tens);
    EXPECT_TRUE(test::same(a, expected));

    ints actual(a.size() + b.size());
    expected = actual;
    impel::merge(policy, a.cbegin(), a.cend(), b.begin(), b.end(), actual.begin(), by_tens);
    std::merge(a.begin(), a.end(), b.begin(), b.end(), expected.begin(), by_tens);
    EXPECT_TRUE(test::same(actual, expected));

    const auto end = impel::set_symmetric_difference(policy, a.cbegin(), a.cend(), b.begin(),
                                                     b.end(), actual.begin(), by_tens);
    expected.clear();
    std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(),
                                  std::back_inserter(expected), by_tens);
    EXPECT_TRUE(test::same(ints(actual.begin(), end), expected));
  });
}

TEST(ThreadsBlocks, SetsOfScalarsAgreeWithTheStandardOnOneThreadOrMore) {
  for (const int spread : {3, 3000, 300000}) {
    for (const int threads : {1, 3}) {
      const ints a = sorted(test::random_values<int>(9000, 0, spread));
      const ints b = sorted(test::random_values<int>(7000, spread / 3, 2 * spread, 2));
      ints out(a.size() + b.size());
      ints expected;
      std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(expected), by_tens);
      auto end = impel::set_union(threaded(threads), a.begin(), a.end(), b.begin(), b.end(),
                                  out.begin(), by_tens);
      EXPECT_TRUE(test::same(ints(out.begin(), end), expected));
      expected.clear();
      std::set_intersection(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(expected),
                            by_tens);
      end = impel::set_intersection(threaded(threads), a.begin(), a.end(), b.begin(), b.end(),
                                    out.begin(), by_tens);
      EXPECT_TRUE(test::same(ints(out.begin(), end), expected));
    }
  }
}

TEST(ThreadsBlocks, RadixSortIsStableWhateverBitsVary) {
  using shape = std::uint64_t (*)(std::uint64_t);
  const shape shapes[] = {
      [](std::uint64_t x) { return x; },
      [](std::uint64_t x) { return x >> (x % 64); },
      [](std::uint64_t x) { return x & 0xf0000000000ff000; },
      [](std::uint64_t x) { return x % 100 == 0 ? x : x % 3; },
      [](std::uint64_t /*x*/) { return std::uint64_t{5}; },
  };
  for (const std::size_t n : {300U, 20000U, 530000U}) {
    for (const shape make : shapes) {
      std::vector<std::uint64_t> original = test::random_values<std::uint64_t>(n);
      for (std::uint64_t& key : original) key = make(key);
      for (const int threads : {1, 3}) {
        if (n > 100000 && make != shapes[threads == 1 ? 0 : 1]) continue;
        std::vector<std::uint64_t> keys = original;
        std::vector<std::uint32_t> origins(n);
        std::iota(origins.begin(), origins.end(), 0U);
        impel::stable_sort_by_key(threaded(threads, 100), keys.begin(), keys.end(),
                                  origins.begin());
        std::size_t faults = 0;
        for (std::size_t i = 0; i < n; ++i) {
          const bool follows = i == 0 || keys[i - 1] < keys[i] ||
                               (keys[i - 1] == keys[i] && origins[i - 1] < origins[i]);
          if (!follows || keys[i] != original[origins[i]]) ++faults;
        }
        EXPECT_EQ(faults, 0U) << n << " keys on " << threads << " threads";
      }
    }
  }
}

TEST(ThreadsBlocks, AComparatorThatContradictsItselfLosesNothing) {
  const relation erratic = [](int a, int b) {
    return (test::random_bits(static_cast<std::uint64_t>(a) * 31 +
                              static_cast<std::uint64_t>(b))() &
            1) != 0;
  };
  for_each_cut([&](auto policy, std::size_t n) {
    ints items(n);
    std::iota(items.begin(), items.end(), 0);
    const ints expected = items;
    impel::stable_sort(policy, items.begin(), items.end(), erratic);
    ints out(n);
    const auto middle = items.cbegin() + static_cast<std::ptrdiff_t>(n / 3);
    EXPECT_LE(impel::set_symmetric_difference(policy, items.cbegin(), middle, middle, items.cend(),
                                              out.begin(), erratic),
              out.end());
    impel::merge(policy, items.cbegin(), middle, middle, items.cend(), out.begin(), erratic);
    std::sort(out.begin(), out.end());
    EXPECT_TRUE(test::same(out, expected));
  });
}

}  // namespace threads_test
