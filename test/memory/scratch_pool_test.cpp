// build: costly
#include <impel/scratch_pool.h>
#include <impel/sort.h>

#include <algorithm>
#include <vector>

#include "support/support.h"
#include "support/thrown.h"

namespace scratch_pool_test {

class ScratchPool : public testing::Test {
 protected:
  ScratchPool() { pool.reset_peak(); }
  ~ScratchPool() override { pool.set_limit(pool.no_limit); }

  void sort() { impel::sort(impel::device, data.data().get(), data.data().get() + data.size()); }

  bool is_sorted() const {
    const std::vector<int> items = test::to_host(data);
    return std::is_sorted(items.begin(), items.end());
  }

  static constexpr std::size_t data_bytes = 40000 * sizeof(int);
  std::vector<int> input = test::random_values<int>(data_bytes / sizeof(int));
  test::vector<int> data = test::to_device(input);
  impel::scratch_pool<impel::system::IMPEL_DEVICE_NAMESPACE::par_t> pool{impel::device};
};

TEST_F(ScratchPool, ItCountsWhatACallTookAndKeepsItUntilTrimmed) {
  EXPECT_EQ(pool.peak(), 0U);
  sort();
  EXPECT_EQ(pool.in_use(), 0U);
  EXPECT_GE(pool.peak(), data_bytes);
  EXPECT_GE(pool.held(), data_bytes);
  pool.trim();
  EXPECT_EQ(pool.held(), 0U);
  pool.reset_peak();
  EXPECT_EQ(pool.peak(), 0U);
}

TEST_F(ScratchPool, ACallThatWouldPassTheLimitThrowsAndLeavesItsInput) {
  // A GPU would sort in pieces with half.
  const std::size_t limit = data_bytes / (test::is_gpu ? 100 : 2);
  pool.set_limit(limit);
  EXPECT_EQ(pool.limit(), limit);
  EXPECT_LE(pool.held(), limit);
  EXPECT_TRUE(
      test::throws_saying<std::bad_alloc>("limit is " + std::to_string(limit), [&] { sort(); }));
  EXPECT_EQ(pool.in_use(), 0U);
  EXPECT_TRUE(test::same(data, input));
}

TEST_F(ScratchPool, ACallWithinTheLimitWorksAndLeavesNoMoreHeld) {
  sort();
  data = input;
  // A GPU's peak includes a slab, which a call can do without.
  const std::size_t limit = test::is_gpu ? 2 * data_bytes : pool.peak();
  pool.set_limit(limit);
  pool.reset_peak();
  sort();
  EXPECT_TRUE(is_sorted());
  EXPECT_LE(pool.peak(), limit);
  // A card's pool gives memory back at the next wait.
  data = input;
  EXPECT_LE(pool.held(), limit);
}

}  // namespace scratch_pool_test
