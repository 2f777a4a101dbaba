// build: cpu
// What is particular to the threads backend: block boundaries, scheduling and exceptions.
#include <impel/algorithm.h>
#include <impel/random.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <functional>
#include <numeric>
#include <set>
#include <stdexcept>
#include <thread>

#include "../../examples/thread_pool_policy.h"
#include "support/support.h"

namespace threads_test {

using ints = std::vector<int>;

/// OpenMP or TBB where the build has one, and otherwise the example's pool.
auto threaded(int threads = 4, std::int64_t grain = 0) {
#if IMPEL_DEVICE_SYSTEM == IMPEL_DEVICE_SYSTEM_CPP
  static example::thread_pool pool(4);
  return example::thread_pool_policy(pool).with_threads(threads).with_grain(grain);
#else
  return impel::device.with_threads(threads).with_grain(grain);
#endif
}

// Type-erased functors keep the number of instantiations small.
using predicate = std::function<bool(int)>;
using relation = std::function<bool(int, int)>;
using operation = std::function<int(int, int)>;
using action = std::function<void(int)>;

const predicate is_odd = [](int x) { return x % 2 != 0; };
const relation by_tens = [](int a, int b) { return a / 10 < b / 10; };
const relation same_number = std::equal_to<>();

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

ints sorted(ints items) {
  std::stable_sort(items.begin(), items.end(), by_tens);
  return items;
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

TEST(ThreadsScheduling, AFloatSumHasTheSameBitsOnAnyNumberOfThreads) {
  for (const std::size_t n : {1000U, 300000U}) {
    const std::vector<float> items = test::random_values<float>(n);
    const float alone = impel::reduce(threaded(1), items.begin(), items.end());
    for (const int threads : {2, 3, 4}) {
      EXPECT_EQ(impel::reduce(threaded(threads), items.begin(), items.end()), alone);
    }
  }
}

/// The threads that run a functor which takes a while, over `n` items.
template <class Policy>
std::set<std::thread::id> threads_used(const Policy& policy, std::size_t n) {
  std::mutex mutex;
  std::set<std::thread::id> seen;
  const ints items(n);
  impel::for_each(policy, items.begin(), items.end(), action([&](int /*item*/) {
                    std::this_thread::sleep_for(std::chrono::milliseconds(1));
                    const std::lock_guard lock(mutex);
                    seen.insert(std::this_thread::get_id());
                  }));
  return seen;
}

/// Runs only the last of the tasks that it is asked for, and counts the requests.
struct stingy_policy : impel::threads_execution_policy<stingy_policy> {
  int* forks = nullptr;

  static int thread_count() { return 8; }
  void fork_join(int count, impel::thread_task task) const {
    ++*forks;
    task(count - 1);
  }
};

TEST(ThreadsScheduling, AShortCostlyRangeAsksForThreads) {
  int forks = 0;
  stingy_policy policy;
  policy.forks = &forks;
  threads_used(policy, 8);
  EXPECT_EQ(forks, 1);
}

TEST(ThreadsScheduling, AShortRangeWithACostlyComparatorOrInputAsksForThreads) {
  int forks = 0;
  stingy_policy policy;
  policy.forks = &forks;
  const auto slowly = [](int x) {
    std::this_thread::sleep_for(std::chrono::microseconds(20));
    return x;
  };
  const relation less = [&](int a, int b) { return by_tens(slowly(a), b); };
  ints items = test::random_values<int>(40, 0, 99);
  const ints expected = sorted(items);
  impel::stable_sort(policy, items.begin(), items.end(), less);
  EXPECT_TRUE(test::same(items, expected));
  EXPECT_GT(std::exchange(forks, 0), 0);

  ints out(80);
  ints merged(80);
  impel::merge(policy, items.cbegin(), items.cend(), items.cbegin(), items.cend(), out.begin(),
               less);
  std::merge(items.begin(), items.end(), items.begin(), items.end(), merged.begin(), by_tens);
  EXPECT_TRUE(test::same(out, merged));
  EXPECT_GT(std::exchange(forks, 0), 0);

  out.erase(impel::set_intersection(policy, items.cbegin(), items.cend(), items.cbegin(),
                                    items.cend(), out.begin(), less),
            out.end());
  EXPECT_TRUE(test::same(out, items));
  EXPECT_GT(std::exchange(forks, 0), 0);

  const auto root = [&](int x) { return std::sqrt(static_cast<float>(slowly(x))); };
  std::vector<float> sums(40);
  std::vector<float> from_the_left(40);
  impel::transform_inclusive_scan(policy, items.begin(), items.end(), sums.begin(), root,
                                  std::plus<>());
  std::transform(items.begin(), items.end(), from_the_left.begin(), root);
  std::partial_sum(from_the_left.begin(), from_the_left.end(), from_the_left.begin());
  EXPECT_TRUE(test::same(sums, from_the_left));
  EXPECT_GT(forks, 0);
}

TEST(ThreadsScheduling, AShortKeyedFoldWithACostlyOperatorAsksForThreadsAndRoundsAsOneDoes) {
  int forks = 0;
  stingy_policy policy;
  policy.forks = &forks;
  const auto add_slowly = [](float a, float b) {
    std::this_thread::sleep_for(std::chrono::microseconds(20));
    return a + b;
  };
  ints keys;
  std::vector<float> terms;
  std::vector<float> from_the_left;
  std::vector<float> totals;
  for (const int length : {21, 1, 2, 30, 9, 1}) {
    totals.push_back(0);
    for (int k = 0; k < length; ++k) {
      keys.push_back(length);
      terms.push_back(std::sqrt(static_cast<float>(keys.size())));
      from_the_left.push_back(totals.back() += terms.back());
    }
  }
  std::vector<float> sums(terms.size());
  impel::inclusive_scan_by_key(policy, keys.begin(), keys.end(), terms.begin(), sums.begin(),
                               same_number, add_slowly);
  EXPECT_TRUE(test::same(sums, from_the_left));
  EXPECT_GT(std::exchange(forks, 0), 0);

  const auto ends = impel::reduce_by_key(policy, keys.begin(), keys.end(), terms.begin(),
                                         keys.begin(), terms.begin(), same_number, add_slowly);
  EXPECT_TRUE(test::same(ints(keys.begin(), ends.first), ints{21, 1, 2, 30, 9, 1}));
  EXPECT_TRUE(test::same(std::vector<float>(terms.begin(), ends.second), totals));
  EXPECT_GT(forks, 0);
}

TEST(ThreadsScheduling, OneThreadGrantedDoesAllTheWork) {
  int forks = 0;
  stingy_policy policy;
  policy.forks = &forks;
  ints items = test::random_values<int>(1000, 0, 500);
  ints expected = sorted(items);
  impel::stable_sort(policy.with_grain(7), items.begin(), items.end(), by_tens);
  impel::stable_partition(policy.with_grain(7), items.begin(), items.end(), is_odd);
  std::stable_partition(expected.begin(), expected.end(), is_odd);
  EXPECT_TRUE(test::same(items, expected));
  EXPECT_GT(forks, 2);
}

TEST(ThreadsScheduling, ThreadCountAndGrainLimitTheThreads) {
  const std::set<std::thread::id> only_this{std::this_thread::get_id()};
  EXPECT_EQ(threads_used(threaded(1), 8), only_this);
  EXPECT_EQ(threads_used(threaded(4, 8), 8), only_this);
  EXPECT_LE(threads_used(threaded(2), 16).size(), 2U);
}

TEST(ThreadsScheduling, NegativeSettingsAreRefused) {
  EXPECT_THROW(threads_used(threaded(-1), 1), std::invalid_argument);
  EXPECT_THROW(threads_used(threaded(1, -1), 1), std::invalid_argument);
}

TEST(ThreadsScheduling, ACallInsideAFunctorStaysOnItsThread) {
  const ints items(6);
  impel::for_each(threaded(3, 1), items.begin(), items.end(), action([](int /*item*/) {
                    EXPECT_EQ(threads_used(threaded(4, 1), 4),
                              std::set<std::thread::id>{std::this_thread::get_id()});
                  }));
}

void sort_and_check(std::uint64_t seed) {
  ints items = test::random_values<int>(5000, 0, 9999, seed);
  const ints expected = sorted(items);
  impel::stable_sort(threaded(4, 100), items.begin(), items.end(), by_tens);
  EXPECT_TRUE(test::same(items, expected));
}

TEST(ThreadsScheduling, ManyThreadsCallAtOnce) {
  std::vector<std::thread> callers;
  for (std::uint64_t seed = 0; seed < 6; ++seed) callers.emplace_back(sort_and_check, seed);
  for (std::thread& caller : callers) caller.join();
}

#if defined(_OPENMP)
TEST(ThreadsScheduling, CallsWorkInsideAnOpenMPRegion) {
#pragma omp parallel for num_threads(3)
  for (int seed = 0; seed < 6; ++seed) sort_and_check(static_cast<std::uint64_t>(seed));
}
#endif

/// Grants a number of requests, and refuses the rest.
struct rationed_allocator {
  using value_type = char;
  int grants;

  char* allocate(std::size_t n) {
    if (grants-- <= 0) throw std::bad_alloc();
    return new char[n];
  }
  static void deallocate(const char* memory, std::size_t /*n*/) { delete[] memory; }
};

/// Has 8 threads, of which one turns up, and takes scratch from a rationed_allocator.
struct rationed_policy : impel::threads_execution_policy<rationed_policy> {
  rationed_allocator memory{};

  rationed_allocator& get_allocator() { return memory; }
  static int thread_count() { return 8; }
  static void fork_join(int /*count*/, impel::thread_task task) { task(0); }
};

/// Overwrites `items` by one of several algorithms. The functors start slowly, so that a call works
/// on the first items before it decides to take scratch for the rest.
template <class Policy>
void overwrite(int algorithm, const Policy& policy, ints& items) {
  int calls = 0;
  const auto slowly = [&](int x) {
    if (++calls < 4) std::this_thread::sleep_for(std::chrono::microseconds(10));
    return x;
  };
  const predicate odd = [&](int x) { return is_odd(slowly(x)); };
  const relation same = [&](int a, int b) { return slowly(a) == b; };
  const operation add = [&](int a, int b) { return slowly(a) + b; };
  const auto first = items.begin();
  const auto last = items.end();
  if (algorithm == 0) items.erase(impel::remove_if(policy, first, last, odd), last);
  if (algorithm == 1) items.erase(impel::unique(policy, first, last, same), last);
  if (algorithm == 2) impel::stable_partition(policy, first, last, odd);
  if (algorithm == 3) impel::exclusive_scan(policy, first, last, first, 7, add);
  if (algorithm == 4) {
    impel::transform_inclusive_scan(policy, first, last, first, impel::negate<int>(), add);
  }
}

TEST(ThreadsScratch, ACallThatFindsNoMemoryLeavesItsInputOrFinishes) {
  ints input = test::random_values<int>(256, 1, 3);
  input.insert(input.begin(), {1, 2, 2, 3});
  for (int algorithm = 0; algorithm < 5; ++algorithm) {
    ints expected = input;
    overwrite(algorithm, rationed_policy{{}, {99}}.with_threads(1), expected);
    for (const int grain : {0, 8}) {
      for (int grants = 0; grants < 5; ++grants) {
        SCOPED_TRACE(testing::Message() << algorithm << ", " << grain << ", " << grants);
        ints items = input;
        try {
          overwrite(algorithm, rationed_policy{{}, {grants}}.with_grain(grain), items);
          EXPECT_TRUE(test::same(items, expected));
          EXPECT_FALSE(grain > 0 && grants == 0);
        } catch (const std::bad_alloc&) {
          EXPECT_TRUE(test::same(items, input));
        }
      }
    }
  }
}

std::atomic<int> alive{0};
std::atomic<int> fuse{0};

/// Counts its objects, and loses its number when it is moved from.
struct counted {
  int number;

  explicit counted(int value) : number(value) { ++alive; }
  counted(const counted& other) : counted(other.number) {}
  counted(counted&& other) noexcept : counted(std::exchange(other.number, -1)) {}
  counted& operator=(const counted&) = default;
  counted& operator=(counted&& other) noexcept {
    number = other.number;
    other.number = -1;
    return *this;
  }
  ~counted() { --alive; }

  /// Throws once the fuse has burnt down.
  int read() const {
    if (--fuse == 0) throw std::range_error("from a functor");
    return number;
  }
};

/// Applies one of several algorithms, and returns the numbers that it leaves.
template <class Policy>
ints apply(int algorithm, const Policy& policy, const ints& numbers) {
  std::vector<counted> items(numbers.begin(), numbers.end());
  const auto less = [](const counted& a, const counted& b) { return a.read() < b.number; };
  const auto odd = [](const counted& a) { return a.read() % 2 != 0; };
  const auto add = [](const counted& a, const counted& b) { return counted(a.read() + b.number); };
  auto end = items.end();
  if (algorithm == 0) impel::stable_sort(policy, items.begin(), end, less);
  if (algorithm == 1) impel::stable_partition(policy, items.begin(), end, odd);
  if (algorithm == 2) end = impel::unique(policy, items.begin(), end, less);
  if (algorithm == 3) impel::inclusive_scan(policy, items.begin(), end, items.begin(), add);
  if (algorithm == 4) items[0] = impel::reduce(policy, items.begin(), end, counted(0), add);
  ints result;
  for (auto item = items.begin(); item != end; ++item) result.push_back(item->number);
  return result;
}

TEST(ThreadsObjects, ElementsAreMovedOnceAndNeverOntoThemselves) {
  const ints numbers = test::random_values<int>(500, 0, 99);
  std::vector<ints> expected(5, numbers);
  std::sort(expected[0].begin(), expected[0].end());
  std::stable_partition(expected[1].begin(), expected[1].end(), is_odd);
  expected[2].resize(1);
  for (std::size_t i = 1; i < numbers.size(); ++i) {
    if (numbers[i - 1] >= numbers[i]) expected[2].push_back(numbers[i]);
  }
  std::partial_sum(numbers.begin(), numbers.end(), expected[3].begin());
  expected[4][0] = expected[3].back();
  for (int algorithm = 0; algorithm < 5; ++algorithm) {
    for (const int grain : {0, 1, 37}) {
      fuse = -1;
      EXPECT_TRUE(test::same(apply(algorithm, threaded(3, grain), numbers),
                             expected[static_cast<std::size_t>(algorithm)]));
      EXPECT_EQ(alive, 0);
    }
  }
}

TEST(ThreadsObjects, HeavyKeysSortStablyFromAnyOrder) {
  const std::function<bool(const counted&, const counted&)> less =
      [](const counted& a, const counted& b) { return a.number / 10 < b.number / 10; };
  // Steps of 0 stand for no order. Steps of -3 fall with ties, which must not be turned round.
  for (const int step : {0, 3, -3, -10}) {
    ints numbers = test::random_values<int>(7001, 0, 999);
    for (std::size_t i = 0; step != 0 && i < numbers.size(); ++i) {
      numbers[i] = 99999 + step * static_cast<int>(i);
    }
    for (const int threads : {1, 3}) {
      std::vector<counted> keys(numbers.begin(), numbers.end());
      impel::stable_sort(threaded(threads), keys.begin(), keys.end(), less);
      EXPECT_TRUE(std::equal(keys.begin(), keys.end(), sorted(numbers).begin(),
                             [](const counted& key, int number) { return key.number == number; }));
      EXPECT_EQ(alive, 7001);
    }
  }
}

TEST(ThreadsObjects, HeavyValuesFollowTheirKeys) {
  const ints numbers = test::random_values<int>(20000, -999, 999);
  for (const int threads : {1, 3}) {
    ints keys = numbers;
    std::vector<counted> values(numbers.begin(), numbers.end());
    const auto agree = [&] {
      return std::equal(keys.begin(), keys.end(), values.begin(),
                        [](int key, const counted& value) { return key == value.number; });
    };
    impel::stable_sort_by_key(threaded(threads), keys.begin(), keys.end(), values.begin(), by_tens);
    EXPECT_TRUE(test::same(keys, sorted(numbers)));
    EXPECT_TRUE(agree());
    impel::stable_sort_by_key(threaded(threads), keys.begin(), keys.end(), values.begin());
    EXPECT_TRUE(std::is_sorted(keys.begin(), keys.end()));
    EXPECT_TRUE(agree());
    EXPECT_EQ(alive, 20000);
  }
}

TEST(ThreadsScratch, AShuffleThatFindsNoMemoryLeavesItsInput) {
  const ints numbers = test::random_values<int>(100, 0, 99);
  std::vector<counted> items(numbers.begin(), numbers.end());
  EXPECT_THROW(impel::shuffle(rationed_policy{{}, {1}}.with_grain(8), items.begin(), items.end(),
                              impel::default_random_engine()),
               std::bad_alloc);
  for (std::size_t i = 0; i < numbers.size(); ++i) EXPECT_EQ(items[i].number, numbers[i]);
}

TEST(ThreadsScratch, LackOfMemoryIsReportedWithItsSize) {
  try {
    impel::detail::serial::context().allocate(std::size_t{1} << 60, 8);
    ADD_FAILURE() << "nothing was thrown";
  } catch (const std::bad_alloc& error) {
    EXPECT_NE(std::string(error.what()).find("1152921504606846976 bytes"), std::string::npos);
  }
}

TEST(ThreadsScratch, IdleBlocksAreReusedAndBounded) {
  using impel::detail::serial::scratch_cache;
  scratch_cache cache;
  // The cache never touches a block, so these can claim more bytes than they have.
  const auto block_of = [](std::size_t bytes) {
    void* memory = std::malloc(1);
    return impel::detail::scratch_block{memory, memory, bytes, scratch_cache::alignment};
  };
  constexpr std::size_t third = IMPEL_CPU_SCRATCH_LIMIT / 3;
  for (int i = 0; i < 5; ++i) EXPECT_TRUE(cache.keep(block_of(third)));
  EXPECT_EQ(cache.idle_bytes(), 3 * third);
  EXPECT_EQ(cache.take(third + 1).data, nullptr);
  EXPECT_EQ(cache.take(third / 8).data, nullptr);
  const impel::detail::scratch_block reused = cache.take(third / 2);
  EXPECT_EQ(reused.bytes, third);
  std::free(reused.data);
  cache.free_all();
  EXPECT_EQ(cache.idle_bytes(), 0U);
}

TEST(ThreadsObjects, AnExceptionReachesTheCallerAndLeaksNothing) {
  const ints numbers = test::random_values<int>(500, 0, 99);
  for (int algorithm = 0; algorithm < 5; ++algorithm) {
    for (const int calls : {1, 20, 250, 499}) {
      for (const int threads : {1, 4}) {
        fuse = calls;
        EXPECT_THROW(apply(algorithm, threaded(threads, 37), numbers), std::range_error);
        EXPECT_EQ(alive, 0) << "algorithm " << algorithm << ", call " << calls;
      }
    }
  }
}

}  // namespace threads_test
