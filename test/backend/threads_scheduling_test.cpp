// build: cpu
// When the threads backend asks for threads, and how many.
#include <cfenv>
#include <chrono>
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

TEST(ThreadsScheduling, AShortRangeWithACostlyComparatorAsksForThreads) {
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
}

TEST(ThreadsScheduling, AShortCostlyFoldThatRoundsIsSharedOnlyByAGrain) {
  int forks = 0;
  stingy_policy policy;
  policy.forks = &forks;
  int calls = 0;
  const auto add_slowly = [&](float a, float b) {
    std::this_thread::sleep_for(std::chrono::microseconds(20));
    ++calls;
    return a + b;
  };
  const ints keys(40);
  const std::vector<float> terms(40, 0.1F);
  std::vector<float> from_the_left(40);
  std::partial_sum(terms.begin(), terms.end(), from_the_left.begin());
  std::vector<float> sums(40);
  ints heads(40);
  impel::inclusive_scan(policy, terms.begin(), terms.end(), sums.begin(), add_slowly);
  EXPECT_TRUE(test::same(sums, from_the_left));
  impel::inclusive_scan_by_key(policy, keys.begin(), keys.end(), terms.begin(), sums.begin(),
                               same_number, add_slowly);
  EXPECT_TRUE(test::same(sums, from_the_left));
  impel::reduce_by_key(policy, keys.begin(), keys.end(), terms.begin(), heads.begin(), sums.begin(),
                       same_number, add_slowly);
  EXPECT_EQ(sums[0], from_the_left.back());
  EXPECT_EQ(calls, 3 * 39);
  EXPECT_EQ(forks, 0);
  impel::inclusive_scan(policy.with_grain(4), terms.begin(), terms.end(), sums.begin(), add_slowly);
  EXPECT_EQ(forks, 1);
}

TEST(ThreadsScheduling, NoComparisonIsMadeOnlyToBeTimed) {
  const ints a = sorted(test::random_values<int>(30, 0, 999));
  const ints unsorted = test::random_values<int>(20, 0, 999);
  const auto comparisons = [&](int threads) {
    int forks = 0;
    stingy_policy policy;
    policy.forks = &forks;
    int calls = 0;
    const auto less = [&](long x, long y) { return ++calls > 0 && x < y; };
    ints items = unsorted;
    impel::stable_sort(policy.with_threads(threads), items.begin(), items.end(), less);
    std::vector<long> out(60);
    impel::merge(policy.with_threads(threads), a.begin(), a.end(), a.begin(), a.end(), out.begin(),
                 less);
    impel::set_union(policy.with_threads(threads), a.begin(), a.end(), a.begin(), a.end(),
                     out.begin(), less);
    return forks == 0 ? calls : -1;
  };
  int timed = -1;
  for (int tries = 0; tries < 1000 && timed < 0; ++tries) timed = comparisons(2);
  EXPECT_EQ(timed, comparisons(1));
}

/// Each block has its own copy, so the answers show where blocks begin.
struct place_in_block {
  bool starts_slowly;
  int calls = 0;

  int operator()(int position) {
    if (starts_slowly && position == 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return calls++;
  }
};

TEST(ThreadsScheduling, TheClockMovesNoBlockBoundary) {
  for (const int n : {20, 301, 5003}) {
    const auto results = [&](bool starts_slowly) {
      const auto first = impel::make_transform_iterator(impel::make_counting_iterator(0),
                                                        place_in_block{starts_slowly});
      ints out(3 * static_cast<std::size_t>(n) + 1);
      auto end = impel::copy(threaded(), first, first + n, out.begin());
      end = impel::inclusive_scan(threaded(), first, first + n, end);
      end = impel::copy_if(threaded(), first, first + n, end, is_odd);
      *end = impel::reduce(threaded(), first, first + n);
      return out;
    };
    EXPECT_TRUE(test::same(results(false), results(true))) << n << " items";
  }
}

TEST(ThreadsScheduling, ThreadsRoundInTheCallersDirection) {
  const std::vector<float> ones(70000, 1);
  std::vector<float> sums(ones.size());
  const auto add_a_little = [&] {
    impel::transform(threaded(), ones.begin(), ones.end(), sums.begin(),
                     [](float x) { return x + 1e-20F; });
  };
  add_a_little();
  std::fesetround(FE_UPWARD);
  add_a_little();
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(std::count(sums.begin(), sums.end(), 1.0F), 0);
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
