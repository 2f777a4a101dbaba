// build: nvcc
#include <impel/binary_search.h>
#include <impel/extrema.h>
#include <impel/find.h>
#include <impel/iterator/counting_iterator.h>
#include <impel/merge.h>
#include <impel/reduce.h>
#include <impel/scan.h>
#include <impel/sort.h>
#include <impel/transform.h>

#include "support/support.h"

namespace long_ranges_test {

struct scrambled_byte {
  IMPEL_HOST_DEVICE unsigned char operator()(std::uint64_t i) const {
    // An odd factor permutes each run of 256, so every value is equally common.
    return static_cast<unsigned char>(i * 77 + (i >> 8));
  }
};

struct is_nonzero {
  IMPEL_HOST_DEVICE bool operator()(unsigned char x) const { return x != 0; }
};

TEST(LongRanges, PastThirtyTwoBitsAreNotTruncated) {
  using byte = unsigned char;
  constexpr std::ptrdiff_t each = (std::ptrdiff_t{1} << 24) + (1 << 17);
  constexpr std::ptrdiff_t n = 256 * each;
  try {
    const test::vector<byte> room(3 * n + n / 4);
  } catch (const std::bad_alloc&) {
    GTEST_SKIP() << "needs a GPU with 14 GiB free";
  }
  test::vector<byte> in(n);
  test::vector<byte> out(n);
  const auto policy = test::policy();
  const impel::counting_iterator<std::uint64_t> zero(0);
  impel::transform(policy, zero, zero + n, in.begin(), scrambled_byte{});
  EXPECT_EQ(impel::reduce(policy, in.begin(), in.end(), std::int64_t{0}), each * 255 * 128);
  EXPECT_EQ(impel::copy_if(policy, in.begin(), in.end(), out.begin(), is_nonzero{}) - out.begin(),
            n - each);

  impel::sort(policy, in.begin(), in.end());
  EXPECT_EQ(impel::is_sorted_until(policy, in.begin(), in.end()) - in.begin(), n);
  EXPECT_EQ(impel::find(policy, in.begin(), in.end(), byte{255}) - in.begin(), n - each);
  EXPECT_EQ(impel::max_element(policy, in.begin(), in.end()) - in.begin(), n - each);
  EXPECT_EQ(impel::lower_bound(policy, in.begin(), in.end(), byte{255}) - in.begin(), n - each);

  const auto middle = in.begin() + 100 * each + 3;
  impel::merge(policy, middle, in.end(), in.begin(), middle, out.begin());
  EXPECT_TRUE(in == out);

  impel::inclusive_scan(policy, in.begin() + 1, in.end() - 1, out.begin());
  EXPECT_EQ(static_cast<byte>(out[n - 3]), static_cast<byte>(each * 255 * 128 - 255));

  test::vector<std::int64_t> sums(256);
  const auto ends =
      impel::reduce_by_key(policy, in.begin(), in.end(), zero, out.begin(), sums.begin());
  EXPECT_EQ(ends.second - sums.begin(), 256);
  EXPECT_EQ(static_cast<std::int64_t>(sums[255]), (2 * n - each - 1) * (each / 2));
}

}  // namespace long_ranges_test
