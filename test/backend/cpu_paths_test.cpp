// build: cpu alone
// Each fast path of the CPU backends is taken by the inputs that it is for.
#include <pthread.h>

#include <mutex>
#include <set>
#include <string>
#include <string_view>

namespace cpu_paths_test {

using names = std::set<std::string_view>;

names taken;
std::mutex taken_mutex;

void note(const char* path) {
  const std::lock_guard lock(taken_mutex);
  taken.insert(path);
}

}  // namespace cpu_paths_test

#define IMPEL_NOTE_PATH(name) cpu_paths_test::note(name)

#include <impel/selection.h>

#include <numeric>

#include "threaded.h"

namespace cpu_paths_test {

using threads_test::threaded;
using words = std::vector<std::uint32_t>;

constexpr bool has_quicksort = impel::detail::simd::is_enabled;
const bool has_lanes = impel::detail::simd::register_bytes() != 0;

/// Whether the calls since the last question took a path.
bool took(std::string_view path) { return std::exchange(taken, {}).count(path) == 1; }

template <class Key>
bool sort_takes(std::string_view path, std::vector<Key> keys, int threads = 1) {
  taken.clear();
  impel::sort(threaded(threads), keys.begin(), keys.end());
  EXPECT_TRUE(std::is_sorted(keys.begin(), keys.end()));
  return took(path);
}

words uniform(std::size_t n) { return test::random_values<std::uint32_t>(n); }

/// Keys of every magnitude, most of them small.
template <class Key>
std::vector<Key> skewed(std::size_t n) {
  std::vector<Key> keys = test::random_values<Key>(n);
  for (Key& key : keys) key >>= key % (8 * sizeof(Key));
  return keys;
}

TEST(CpuPaths, SortsSeeKeysThatAreInOrderOrReversed) {
  words keys(20000);
  std::iota(keys.begin(), keys.end(), 0U);
  for (const int threads : {1, 3}) {
    EXPECT_TRUE(sort_takes("presorted", keys, threads));
    EXPECT_TRUE(sort_takes("reversed", words(keys.rbegin(), keys.rend()), threads));
  }
  EXPECT_FALSE(sort_takes("presorted", uniform(100)));
}

TEST(CpuPaths, SortsOfNumbersChooseByLengthAndWidth) {
  EXPECT_EQ(sort_takes("network", uniform(100)), has_lanes);
  EXPECT_EQ(sort_takes("pivots", skewed<std::uint32_t>(20000)), has_quicksort);
  EXPECT_TRUE(sort_takes("splitters", uniform(70000), 3));
  EXPECT_TRUE(sort_takes("low digits", test::random_values<int>(70000, -999, 999), 3));
  EXPECT_FALSE(sort_takes("long bucket", skewed<std::uint32_t>(70000), 3));
  EXPECT_TRUE(sort_takes("counting", test::random_values<double>(20000, -99, 99)));
  EXPECT_FALSE(sort_takes("counting", test::random_values<double>(20000, -999, 999)));
  const auto narrow = [](std::size_t n) { return test::random_values<std::uint16_t>(n); };
  EXPECT_TRUE(sort_takes("low digits", narrow(20000)));
  EXPECT_TRUE(sort_takes("top digit", narrow(70000), 3));
}

TEST(CpuPaths, ABucketThatItsSampleMissedIsSortedToo) {
  constexpr std::ptrdiff_t n = 500000;
  constexpr std::ptrdiff_t samples = 8 * 16;
  words keys = uniform(n);
  for (std::ptrdiff_t k = 0; k < samples; ++k)
    keys.begin()[impel::detail::serial::sample_place(k, samples, n)] %= 1000;
  EXPECT_EQ(sort_takes("long bucket", keys, 2), has_quicksort);
}

TEST(CpuPaths, SelectionsOfNumbersPartThemInPlace) {
  words keys = uniform(20000);
  impel::nth_element(threaded(3), keys.begin(), keys.begin() + 9000, keys.end());
  EXPECT_EQ(took("quickselect"), has_lanes);
}

TEST(CpuPaths, LongSortsSplitWideRowsForTheirDigitsAndHeavyValuesStayPut) {
  struct cargo {
    char bytes[28];
  };
  words keys = uniform(200000);
  std::vector<cargo> light(keys.size());
  impel::sort_by_key(threaded(1), keys.begin(), keys.end(), light.begin());
  EXPECT_EQ(taken.count("top digit"), 1U);
  EXPECT_TRUE(took("low digits"));
  std::vector<std::string> heavy(100);
  impel::sort_by_key(threaded(1), keys.begin(), keys.begin() + 100, heavy.begin());
  EXPECT_TRUE(took("sort by position"));
}

TEST(CpuPaths, BucketsOfRowsThatOutgrowTheCachesAreStreamedHome) {
  struct cargo {
    std::size_t origin;
    char padding[16];
  };
  const auto original = test::random_values<std::uint64_t>(std::size_t{1} << 21, 0, 99999);
  std::vector<std::uint64_t> keys = original;
  std::vector<cargo> values(keys.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i].origin = i;
  impel::sort_by_key(threaded(2), keys.begin(), keys.end(), values.begin());
  EXPECT_TRUE(took("streamed copy"));
  std::size_t wrong = keys[0] != original[values[0].origin] ? 1 : 0;
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const bool follows =
        keys[i - 1] != keys[i] ? keys[i - 1] < keys[i] : values[i - 1].origin < values[i].origin;
    wrong += follows && keys[i] == original[values[i].origin] ? 0 : 1;
  }
  EXPECT_EQ(wrong, 0U);
}

TEST(CpuPaths, SortsByAComparatorSplitBySamples) {
  for (const int threads : {1, 3}) {
    words keys = uniform(5000);
    impel::sort(threaded(threads), keys.begin(), keys.end(), [](auto a, auto b) { return a < b; });
    EXPECT_TRUE(took(threads == 1 ? "sample split" : "shared sample split"));
  }
}

TEST(CpuPaths, SortedQueriesAreSoughtNearEachOther) {
  words sorted = uniform(40000);
  std::sort(sorted.begin(), sorted.end());
  words out(sorted.size());
  impel::lower_bound(threaded(1), sorted.begin(), sorted.end(), sorted.begin(), sorted.end(),
                     out.begin());
  EXPECT_TRUE(took("nearby search"));
}

TEST(CpuPaths, ArraysOfIntegersWorkARegisterAtATime) {
  words a = uniform(40000);
  std::sort(a.begin(), a.end());
  words out(2 * a.size());
  words heads(a.size());
  const auto odd = [](std::uint32_t x) { return x % 2 != 0; };
  for (const auto& policy : {threaded(1), threaded(3, 5000)}) {
    impel::merge(policy, a.begin(), a.end(), a.begin(), a.end(), out.begin());
    EXPECT_EQ(took("vector merge"), has_lanes);
    impel::set_intersection(policy, a.begin(), a.end(), a.begin(), a.end(), out.begin());
    EXPECT_EQ(took("vector match"), has_lanes);
    impel::copy_if(policy, a.begin(), a.end(), out.begin(), odd);
    EXPECT_EQ(took("vector compaction"), has_lanes);
    impel::unique_copy(policy, a.begin(), a.end(), out.begin());
    EXPECT_EQ(took("vector compaction"), has_lanes);
    impel::stable_partition(policy, out.begin(), out.end(), odd);
    EXPECT_EQ(took("vector compaction"), has_lanes);
    impel::inclusive_scan(policy, a.begin(), a.end(), out.begin());
    EXPECT_EQ(took("vector sums"), has_lanes);
    impel::inclusive_scan_by_key(policy, a.begin(), a.end(), a.begin(), out.begin());
    EXPECT_EQ(took("vector sums"), has_lanes);
    impel::reduce_by_key(policy, a.begin(), a.end(), a.begin(), heads.begin(), out.begin());
    EXPECT_EQ(took("vector sums"), has_lanes);
  }
}

TEST(CpuPaths, OutputsThatOutgrowTheCachesAreStreamed) {
  struct line {
    std::uint64_t words[8];
  };
  const std::vector<line> in(std::size_t{1} << 20);
  std::vector<line> out(in.size());
  const auto same = [](const line& item) { return item; };
  impel::transform(threaded(), in.begin(), in.end(), out.begin(), same);
  EXPECT_TRUE(took("streamed items"));
  impel::transform(threaded(), in.begin(), in.begin() + 70000, out.begin(), same);
  EXPECT_FALSE(took("streamed items"));
  impel::copy_if(threaded(), in.begin(), in.end(), out.begin(), [](const line&) { return true; });
  EXPECT_TRUE(took("streamed copy"));
  if (has_lanes) {
    const std::vector<std::uint64_t> terms(8 * in.size() + 1);
    std::vector<std::uint64_t> sums(terms.size());
    impel::inclusive_scan(threaded(), terms.begin(), terms.end(), sums.begin());
    EXPECT_TRUE(took("streamed sums"));
  }
}

/// How much of its stack a thread touches to make a call.
std::ptrdiff_t stack_used_by(std::function<void()> call) {
  constexpr char paint = 0x5a;
  std::vector<char> stack(std::size_t{1} << 20, paint);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, stack.data(), stack.size());
  const auto run = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_t thread{};
  EXPECT_EQ(pthread_create(&thread, &attributes, run, &call), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return stack.end() - std::find_if(stack.begin(), stack.end(), [](char c) { return c != paint; });
}

TEST(CpuPaths, ASortOfSkewedKeysFitsASmallStack) {
  // Most keys share a bucket at each of several splits.
  std::vector<std::uint64_t> original = skewed<std::uint64_t>(300000);
  for (std::size_t i = 0; i < original.size(); ++i) original[i] >>= i % 8 == 0 ? 0 : 40;
  const std::ptrdiff_t idle = stack_used_by([] {});
  for (const int threads : {1, 3}) {
    std::vector<std::uint64_t> keys = original;
    std::vector<std::uint64_t> values = original;
    const std::ptrdiff_t used = stack_used_by(
        [&] { impel::sort_by_key(threaded(threads), keys.begin(), keys.end(), values.begin()); });
    EXPECT_LT(used - idle, 60 << 10) << threads << " threads";
    EXPECT_TRUE(std::is_sorted(keys.begin(), keys.end()));
    EXPECT_TRUE(test::same(keys, values));
  }
}

}  // namespace cpu_paths_test
