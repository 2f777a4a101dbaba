// build: gpu
// The paths that a GPU takes by where a call's accesses fall: gathers and scatters that are binned
// by region, and searches whose answers move steadily.
#include <impel/binary_search.h>
#include <impel/gather.h>
#include <impel/iterator.h>
#include <impel/scatter.h>

#include <algorithm>
#include <numeric>

#include "support/order.h"
#include "support/support.h"

#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)
#include <emulator.h>
#endif

namespace gpu_locality_test {

/// A length at which 4-byte elements fill the L2 cache more than twice.
constexpr std::size_t long_map = test::is_emulated ? 600011 : 40000003;

template <class Index>
std::vector<Index> permutation(std::size_t n) {
  std::vector<Index> map(n);
  std::iota(map.begin(), map.end(), Index{0});
  test::random_bits bits(n);
  for (std::size_t i = n; i > 1; --i) std::swap(map[i - 1], map[bits.below(i)]);
  return map;
}

/// Runs `call`. In the emulator, which counts, it must take this many launches.
template <class Call>
void expect_launches([[maybe_unused]] std::size_t launches, Call call) {
#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)
  emulator::reset_counts();
  call();
  EXPECT_EQ(emulator::counts().launches, launches);
#else
  call();
#endif
}

constexpr std::size_t plain = 2;
constexpr std::size_t binned_scatter = 4;
constexpr std::size_t binned_gather = 5;

template <class T, class Index>
void check_gather(const std::vector<Index>& map, std::size_t elements, std::size_t launches) {
  const auto input = test::random_values<T>(elements);
  std::vector<T> expected(map.size());
  for (std::size_t i = 0; i < map.size(); ++i) expected[i] = input[std::size_t(map[i])];
  const auto in = test::to_device(input);
  const auto at = test::to_device(map);
  test::vector<T> out(map.size());
  expect_launches(launches, [&] { impel::gather(at.begin(), at.end(), in.begin(), out.begin()); });
  EXPECT_TRUE(test::same(out, expected));
}

template <class T, class Index>
void check_scatter(const std::vector<Index>& map, std::size_t launches) {
  const auto input = test::random_values<int>(map.size(), -100, 100);
  std::vector<T> expected(map.size());
  for (std::size_t i = 0; i < map.size(); ++i) expected[std::size_t(map[i])] = T(input[i]);
  const auto in = test::to_device(input);
  const auto at = test::to_device(map);
  test::vector<T> out(map.size());
  expect_launches(launches, [&] { impel::scatter(in.begin(), in.end(), at.begin(), out.begin()); });
  EXPECT_TRUE(test::same(out, expected));
}

TEST(BinnedCopy, RandomMapsAreBinned) {
  check_gather<float>(permutation<int>(long_map), long_map, binned_gather);
  check_gather<std::int64_t>(permutation<std::int64_t>(long_map / 2), long_map, binned_gather);
  check_scatter<int>(permutation<int>(long_map), binned_scatter);
  check_scatter<double>(permutation<std::uint64_t>(long_map / 2), binned_scatter);
  check_scatter<short>(permutation<int>(2 * long_map), binned_scatter);
}

TEST(BinnedCopy, MapsThatTheCacheServesAreNot) {
  std::vector<int> map(long_map);
  std::iota(map.begin(), map.end(), 0);
  check_scatter<int>(map, plain);
  // A transpose leaps at every step, and soon comes back to each line.
  for (std::size_t i = 0; i < long_map; ++i) map[i] = int(i % 512 * (long_map / 512) + i / 512);
  check_gather<float>(map, long_map + 512, plain);
  check_gather<float>(test::random_values<int>(long_map, 0, 9999), 10000, plain);
}

TEST(BinnedCopy, PositionsMayLieBeyondThoseOfTheSample) {
  auto map = test::random_values<int>(long_map, 100000, 100000 + long_map);
  for (std::size_t i = 0; i < 5; ++i) {
    map[long_map / 3 + 7 * i] = int(i);
    map[long_map / 5 + 7 * i] = int(long_map + 200000 - i);
  }
  check_gather<float>(map, long_map + 200001, binned_gather);
}

TEST(BinnedCopy, AGatherMayReplaceItsMap) {
  auto map = permutation<int>(long_map);
  const auto input = test::random_values<int>(long_map);
  const auto in = test::to_device(input);
  auto at = test::to_device(map);
  impel::gather(at.begin(), at.end(), in.begin(), at.begin());
  for (int& i : map) i = input[std::size_t(i)];
  EXPECT_TRUE(test::same(at, map));
}

TEST(BinnedCopy, ItemsThatAreLeftOutMayHaveAnyPosition) {
  auto map = permutation<int>(long_map);
  const auto input = test::random_values<int>(long_map);
  const auto stencil = test::random_values<int>(long_map, 0, 3);
  std::vector<int> gathered(long_map, -1);
  std::vector<int> scattered(long_map, -1);
  for (std::size_t i = 0; i < long_map; ++i) {
    if (stencil[i] == 0) {
      map[i] = -2000000000;
    } else {
      gathered[i] = input[std::size_t(map[i])];
      scattered[std::size_t(map[i])] = input[i];
    }
  }
  const auto in = test::to_device(input);
  const auto at = test::to_device(map);
  const auto flags = test::to_device(stencil);
  test::vector<int> out(long_map, -1);
  expect_launches(binned_gather, [&] {
    impel::gather_if(at.begin(), at.end(), flags.begin(), in.begin(), out.begin());
  });
  EXPECT_TRUE(test::same(out, gathered));
  out.assign(long_map, -1);
  expect_launches(binned_scatter, [&] {
    impel::scatter_if(in.begin(), in.end(), at.begin(), flags.begin(), out.begin());
  });
  EXPECT_TRUE(test::same(out, scattered));
}

TEST(BinnedCopy, ZipsCopyThroughAPermutationIteratorAndBack) {
  const auto map = permutation<int>(long_map);
  const auto xs = test::random_values<int>(long_map);
  const auto ys = test::random_values<short>(long_map, 2);
  auto x = test::to_device(xs);
  auto y = test::to_device(ys);
  const auto at = test::to_device(map);
  test::vector<int> x2(long_map);
  test::vector<short> y2(long_map);
  const auto rows =
      impel::make_permutation_iterator(impel::make_zip_iterator(x.begin(), y.begin()), at.begin());
  const auto copies = impel::make_zip_iterator(x2.begin(), y2.begin());
  expect_launches(binned_gather, [&] { impel::copy_n(rows, long_map, copies); });
  EXPECT_EQ(y2[long_map - 9], ys[std::size_t(map[long_map - 9])]);
  x.assign(long_map, 0);
  y.assign(long_map, 0);
  expect_launches(binned_scatter, [&] { impel::copy_n(copies, long_map, rows); });
  EXPECT_TRUE(test::same(x, xs));
  EXPECT_TRUE(test::same(y, ys));
}

#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)
#ifdef IMPEL_EMULATED_CUDA
namespace backend = impel::cuda;
#else
namespace backend = impel::hip;
#endif

TEST(BinnedCopy, ACallThatDoesNotWaitLeavesTheChoiceToTheDevice) {
  const auto input = test::random_values<int>(long_map);
  const auto in = test::to_device(input);
  auto map = permutation<int>(long_map);
  for (int round = 0; round < 2; ++round, std::sort(map.begin(), map.end())) {
    auto at = test::to_device(map);
    expect_launches(binned_gather, [&] {
      impel::gather(backend::par_nosync, at.begin(), at.end(), in.begin(), at.begin());
    });
    EXPECT_EQ(emulator::counts().waits, 0U);
    auto expected = test::gathered(input, map);
    EXPECT_TRUE(test::same(at, expected));
  }
}

TEST(BinnedCopy, APositionMayBeAnyDistanceFromTheOthers) {
  // The emulator's kernels reach the program's own data, which lies far from every allocation.
  static const int far_away = 77;
  const auto input = test::random_values<int>(long_map);
  const auto in = test::to_device(input);
  const auto near = permutation<int>(long_map);
  std::vector<std::int64_t> map(near.begin(), near.end());
  auto expected = test::gathered(input, near);
  map[long_map / 3] = (reinterpret_cast<std::intptr_t>(&far_away) -
                       reinterpret_cast<std::intptr_t>(in.data().get())) /
                      4;
  expected[long_map / 3] = far_away;
  const auto at = test::to_device(map);
  test::vector<int> out(long_map);
  expect_launches(binned_gather,
                  [&] { impel::gather(at.begin(), at.end(), in.begin(), out.begin()); });
  EXPECT_TRUE(test::same(out, expected));
}

TEST(BinnedCopy, LongRangesGoInBatches) {
  const emulator::saved_settings usual;
  emulator::settings().multiprocessors = 1;
  check_gather<double>(test::random_values<int>(1500000, 0, 299999), 300000, binned_gather + 3);
}

TEST(BinnedCopy, ThePlainKernelRunsIfMemoryIsShort) {
  const auto map = permutation<int>(long_map);
  const auto input = test::random_values<int>(long_map);
  auto expected = test::gathered(input, map);
  const auto in = test::to_device(input);
  for (const std::size_t first_failure : {1U, 2U, 3U}) {
    auto at = test::to_device(map);
    emulator::fail_allocations(first_failure);
    impel::gather(backend::par_nosync, at.begin(), at.end(), in.begin(), at.begin());
    emulator::fail_allocations(0);
    EXPECT_TRUE(test::same(at, expected));
  }
}
#endif

template <class Queries>
void check_searches(const std::vector<int>& keys, const std::vector<int>& queries, Queries first) {
  std::vector<int> lower;
  std::vector<int> upper;
  std::vector<int> found;
  for (const int query : queries) {
    const auto range = std::equal_range(keys.begin(), keys.end(), query);
    lower.push_back(int(range.first - keys.begin()));
    upper.push_back(int(range.second - keys.begin()));
    found.push_back(range.first != range.second ? 1 : 0);
  }
  const auto in = test::to_device(keys);
  const auto last = first + std::ptrdiff_t(queries.size());
  test::vector<int> out(queries.size());
  impel::lower_bound(in.begin(), in.end(), first, last, out.begin());
  EXPECT_TRUE(test::same(out, lower));
  impel::upper_bound(in.begin(), in.end(), first, last, out.begin());
  EXPECT_TRUE(test::same(out, upper));
  impel::binary_search(in.begin(), in.end(), first, last, out.begin());
  EXPECT_TRUE(test::same(out, found));
}

constexpr std::size_t many_queries = test::is_emulated ? 40003 : 3000017;

TEST(OrderlySearch, QueriesMayRiseFallOrStray) {
  for (const std::size_t n : {std::size_t{0}, std::size_t{700}, std::size_t{5000}, many_queries}) {
    const auto keys = test::random_runs<int>(n, n == 5000 ? 300 : 3);
    const int top = keys.empty() ? 9 : keys.back();
    auto queries = test::random_values<int>(many_queries, -top / 20 - 1, top + top / 20 + 1);
    const auto check = [&] {
      const auto on_device = test::to_device(queries);
      check_searches(keys, queries, on_device.begin());
    };
    std::sort(queries.begin(), queries.end());
    check();
    std::reverse(queries.begin() + many_queries / 2, queries.end());
    test::random_bits bits(n);
    for (std::size_t i = 0; i < many_queries / 100; ++i)
      std::swap(queries[bits.below(many_queries)], queries[bits.below(many_queries)]);
    check();
  }
}

TEST(OrderlySearch, CountedQueriesCrossGapsAndLongRuns) {
  std::vector<int> queries(many_queries);
  std::iota(queries.begin(), queries.end(), -50);
  auto keys = test::random_values<int>(many_queries, 0, many_queries - 500);
  std::fill_n(keys.begin(), 3000, 777);
  std::replace_if(
      keys.begin(), keys.end(), [](int key) { return key / 1000 % 5 == 3; }, 20000);
  std::sort(keys.begin(), keys.end());
  check_searches(keys, queries, impel::counting_iterator<int>(-50));
}

}  // namespace gpu_locality_test
