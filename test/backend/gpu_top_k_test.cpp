// build: gpu
// top_k of numbers, which a GPU finds by filling and sorting buckets.
#include <impel/iterator.h>
#include <impel/selection.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "support/order.h"
#include "support/support.h"

namespace gpu_top_k_test {

template <class T, class Less = impel::greater<T>>
void check_top(const std::vector<T>& keys, std::initializer_list<std::size_t> counts,
               std::ptrdiff_t skipped = 0, Less less = {}) {
  std::vector<int> order(keys.size() - std::size_t(skipped));
  std::iota(order.begin(), order.end(), int(skipped));
  std::stable_sort(order.begin(), order.end(),
                   [&](int a, int b) { return less(keys[std::size_t(a)], keys[std::size_t(b)]); });
  const auto in = test::to_device(keys);
  for (const std::size_t k : counts) {
    SCOPED_TRACE(k);
    const std::vector<int> places(order.begin(), order.begin() + std::ptrdiff_t(k));
    const std::vector<T> expected = test::gathered(keys, places);
    test::vector<T> best(k);
    test::vector<int> where(k);
    impel::top_k_by_key(in.begin() + skipped, in.end(), impel::counting_iterator<int>(int(skipped)),
                        k, best.begin(), where.begin(), less);
    EXPECT_TRUE(test::same(best, expected));
    EXPECT_TRUE(test::same(where, places));
  }
}

TEST(GpuTopK, AnyPartOfAShortRange) {
  for (const std::size_t n : {1U, 70U, 2048U, 4608U, 4609U, 9001U}) {
    check_top(test::random_values<int>(n), {1, n / 2, n});
    check_top(test::random_values<double>(n), {1, n}, 0, impel::less<double>{});
  }
}

TEST(GpuTopK, TheEarliestWinAmongEqualKeys) {
  check_top(test::random_values<signed char>(40001), {100, 9000});
  check_top(test::random_values<float>(40001, -2, 0), {100, 15000}, 1);
  check_top(std::vector<std::int64_t>(20001, -7), {3000});
}

TEST(GpuTopK, ZerosAndNansKeepTheirBits) {
  const std::vector<std::uint32_t> bits{0x80000000, 0xffc00001, 0xbf800000, 0, 0x7fc00002, 1};
  std::vector<float> keys(bits.size());
  std::memcpy(keys.data(), bits.data(), 4 * bits.size());
  const auto in = test::to_device(keys);
  test::vector<float> best(bits.size());
  impel::top_k(in.begin(), in.end(), bits.size(), best.begin());
  std::vector<std::uint32_t> found(bits.size());
  std::memcpy(found.data(), test::to_host(best).data(), 4 * bits.size());
  EXPECT_TRUE(test::same(found, {0xffc00001, 0x7fc00002, 1, 0x80000000, 0, 0xbf800000}));
}

TEST(GpuTopK, ALongRangeSamplesItsSample) {
  auto keys = test::random_values<int>(1200007);
  check_top(keys, {7, 20000});
  std::iota(keys.begin(), keys.end(), -5);
  check_top(keys, {3000});
}

TEST(GpuTopK, AMisleadingSampleChangesNoAnswer) {
  using level = impel::detail::gpu::selection_level<unsigned*>;
  for (const int sampled : {-1000, 1000}) {
    // The sample has the worst keys, so that buckets overflow; or the best, so that they run dry.
    auto keys = test::random_values<int>(12000, -999, 999);
    for (int i = 0; i < 12000 >> level::rate_bits; ++i)
      keys[std::size_t(level::position_of(i, level::rate_bits))] = sampled;
    check_top(keys, {60, 5000});
  }
}

}  // namespace gpu_top_k_test
