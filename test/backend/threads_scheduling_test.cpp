// build: cpu
// When the threads backend asks for threads, and how many.
#include <chrono>
#include <cmath>
#include <mutex>
#include <numeric>
#include <set>
#include <stdexcept>
#include <thread>

#include "threaded.h"

namespace threads_test {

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

}  // namespace threads_test
