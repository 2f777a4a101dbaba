// build: gpu
// The paths of the grouping kernels. An emulated device gets tables that short ranges overflow.
#include <impel/sequence.h>

#include "../algorithm/group_checks.h"

#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)
#include <emulator.h>
#endif

namespace gpu_group_test {

using namespace group_checks;

template <std::size_t SharedKib>
class emulated_shape : public testing::Test {
#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)
 protected:
  void SetUp() override {
    emulator::settings().shared_memory_per_block = SharedKib << 10;
    emulator::settings().multiprocessors = 2;
  }

 private:
  emulator::saved_settings usual_;
#endif
};

using GpuGroup = emulated_shape<21>;
using GpuGroupWithRoom = emulated_shape<64>;

/// A length that is as long beside a card's tables as `n` is beside the emulated ones.
constexpr std::size_t scaled(std::size_t n) { return test::is_card ? 40 * n : n; }

std::vector<int> small_values(std::size_t n) { return test::random_values<int>(n, -9, 9, 7); }

TEST_F(GpuGroup, FewKeysStayInTheFirstTableAndManyAreSpilled) {
  const std::size_t n = scaled(6001);
  for (const std::int64_t groups : {1, 40, 700, 1 << 30}) {
    SCOPED_TRACE(groups);
    const auto keys = test::random_values<int>(n, 1 - groups, 0);
    check_groups(test::policy(), keys, small_values(n));
    check_distinct(test::policy(), keys);
  }
}

/// Some keys share one hash, so that their part of a bin outgrows its room.
struct lumpy_hash {
  IMPEL_HOST_DEVICE int operator()(int key) const {
    return key % (test::is_card ? 450 : 50) == 0 ? 0 : key;
  }
};

TEST_F(GpuGroup, ABinWithTooManyGroupsIsSplit) {
  const std::size_t n = test::is_card ? std::size_t{1} << 24 : 40000;
  test::vector<int> keys(n);
  impel::sequence(keys.begin(), keys.end());
  test::vector<int> keys_out(n);
  test::vector<int> values_out(n);
  const auto ends =
      impel::group_reduce(keys.begin(), keys.end(), keys.begin(), keys_out.begin(),
                          values_out.begin(), impel::plus<int>{}, lumpy_hash{}, own_equal{});
  ASSERT_TRUE(ends.first == keys_out.end());
  auto found = test::to_host(keys_out);
  EXPECT_TRUE(test::same(values_out, found));
  std::vector<char> is_found(n);
  for (const int key : found) is_found.at(std::size_t(key)) = 1;
  EXPECT_TRUE(test::same(is_found, std::vector<char>(n, 1)));
}

TEST_F(GpuGroup, ACommonKeyThatComesAfterTheTableIsFullStillEntersIt) {
  const std::size_t n = test::is_card ? 2000000 : 5000;
  auto keys = test::random_values<int>(n);
  for (std::size_t i = n / 2; i < n; ++i) keys[i] = i % 3 == 0 ? keys[i] : int(i % 2);
  check_groups(test::policy(), keys, small_values(n));
}

TEST_F(GpuGroup, MoreKeysWithOneHashThanATableHoldsTakeSeveralRounds) {
  const std::size_t n = test::is_card ? 30000 : 2500;
  const auto keys = test::random_values<int>(n, 0, std::int64_t(n));
  check_groups(test::policy(), keys, small_values(n), impel::plus<int>{}, weak_hash<0>{},
               own_equal{});
}

TEST_F(GpuGroup, EachKindOfCellFoldsCommonAndRareKeys) {
  const std::size_t n = scaled(3001);
  const auto keys = skewed_keys(n, 12);
  const auto wide = test::random_values<std::int64_t>(n, -(1LL << 40), 1LL << 40);
  check_groups(test::policy(), keys, wide);
  check_groups(test::policy(), keys, wide, impel::minimum<std::int64_t>{});
  check_groups(test::policy(), keys, wide, own_sum{});
  check_groups(test::policy(), keys, test::random_values<float>(n, -9, 9));
  check_groups(test::policy(), keys, test::random_values<int>(n, -1, 0), own_sum{});
  const auto reals = test::random_values<double>(n);
  check_groups(test::policy(), keys, reals, impel::maximum<double>{});
  std::vector<impel::tuple<int, float>> pairs;
  pairs.reserve(n);
  for (const double real : reals) pairs.emplace_back(1, float(real));
  check_groups(test::policy(), keys, pairs, impel::memberwise(impel::plus<>{}, impel::minimum<>{}));
}

TEST_F(GpuGroup, AScatterFoldsCommonPositionsInItsCacheAndOthersInMemory) {
  const std::size_t n = scaled(60001);
  const auto map = skewed_keys(n, 13);
  check_scatter(test::policy(), small_values(n), map, test::random_values<float>(1 << 13, 0, 5));
  check_scatter(test::policy(), test::random_values<double>(n), map,
                std::vector<double>(1 << 13, -1), impel::maximum<double>{});
  check_scatter(test::policy(), small_values(n), test::random_runs<int>(n, 5000),
                std::vector<float>(n));
}

TEST_F(GpuGroupWithRoom, ACommonKeyThatComesLateGetsACellForEachLane) {
  const std::size_t n = test::is_card ? 4000000 : 60000;
  auto keys = test::random_values<int>(n, 0, 300);
  for (std::size_t i = n / 4; i < n; i += 2) keys[i] = -1;
  check_groups(test::policy(), keys, test::random_values<float>(n, -2, 2));
}

TEST_F(GpuGroupWithRoom, AScatterOverMoreThanTheCacheGoesInSlicesOrIsSorted) {
  const std::size_t n = test::is_card ? 26000000 : 400000;
  const auto values = small_values(n);
  for (const std::size_t places : {test::is_card ? n / 2 : n, 2 * n}) {
    check_scatter(test::policy(), values, test::random_values<int>(n, 0, std::int64_t(places) - 1),
                  std::vector<float>(places, 1));
  }
}

}  // namespace gpu_group_test
