// build: cpu
// The threads backend's scratch and temporary objects, also when something throws.
#include <impel/random.h>

#include <atomic>
#include <chrono>
#include <numeric>
#include <stdexcept>
#include <thread>

#include "threaded.h"

namespace threads_test {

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

/// Overwrites `items` by one of several algorithms. The functors start slowly, so that a call
/// decides to share its work.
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

TEST(ThreadsScratch, AMergeThatHasBegunFinishesWithoutMemory) {
  const ints items = sorted(test::random_values<int>(40, 0, 999));
  const relation less = [](int a, int b) {
    std::this_thread::sleep_for(std::chrono::microseconds(20));
    return by_tens(a, b);
  };
  const rationed_policy policy{{}, {0}};
  const auto first = items.begin();
  const auto last = items.end();
  ints out(80);
  ints merged(80);
  impel::merge(policy, first, last, first, last, out.begin(), less);
  std::merge(first, last, first, last, merged.begin(), by_tens);
  EXPECT_TRUE(test::same(out, merged));
  out.erase(impel::set_union(policy, first, last, first, last, out.begin(), less), out.end());
  EXPECT_TRUE(test::same(out, items));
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
