// build: nvcc
// Thrust's primitives on real memory, at lengths around the limits of 32-bit integers.
#include <impel/binary_search.h>
#include <impel/equal.h>
#include <impel/extrema.h>
#include <impel/find.h>
#include <impel/for_each.h>
#include <impel/iterator/constant_iterator.h>
#include <impel/merge.h>
#include <impel/partition.h>
#include <impel/reduce.h>
#include <impel/scan.h>
#include <impel/set_operations.h>
#include <impel/sort.h>
#include <impel/transform.h>

#include "long_range.h"

namespace long_ranges_test {

using namespace long_ranges;

struct is_nonzero {
  IMPEL_HOST_DEVICE bool operator()(byte x) const { return x != 0; }
};

struct by_value {
  IMPEL_HOST_DEVICE bool operator()(byte a, byte b) const { return a < b; }
};

/// Its size makes a GPU sort by samples.
struct by_value_from {
  std::int64_t origin;

  IMPEL_HOST_DEVICE bool operator()(byte a, byte b) const { return a - origin < b - origin; }
};

struct invert {
  IMPEL_HOST_DEVICE void operator()(byte& x) const { x = static_cast<byte>(~x); }
};

struct checks : long_range {
  using long_range::long_range;

  void expect_sorted() {
    EXPECT_EQ(impel::is_sorted_until(test::policy(), in.begin(), in.end()) - in.begin(), n);
    test::vector<std::ptrdiff_t> found(starts.size());
    impel::lower_bound(test::policy(), in.begin(), in.end(), zero, zero + 257, found.begin());
    EXPECT_TRUE(test::same(found, starts));
  }

  void fold_scan_and_select();
  void sort_by_comparator_and_combine();
  void sort_by_digits_and_fold_by_key();
};

void checks::fold_scan_and_select() {
  const auto policy = test::policy();
  const auto total = [&] { return impel::reduce(policy, in.begin(), in.end(), std::int64_t{0}); };
  EXPECT_EQ(total(), sum);
  impel::inclusive_scan(policy, in.begin(), in.end(), out.begin());
  EXPECT_EQ(static_cast<byte>(out.back()), static_cast<byte>(sum));

  const std::ptrdiff_t kept = n - starts[1];
  EXPECT_EQ(impel::copy_if(policy, in.begin(), in.end(), out.begin(), is_nonzero{}) - out.begin(),
            kept);
  EXPECT_EQ(impel::stable_partition(policy, in.begin(), in.end(), is_nonzero{}) - in.begin(), kept);
  EXPECT_TRUE(impel::equal(policy, in.begin(), in.begin() + kept, out.begin()));
  EXPECT_EQ(impel::find(policy, in.begin(), in.end(), byte{0}) - in.begin(), kept);

  impel::for_each(policy, in.begin(), in.end(), invert{});
  EXPECT_EQ(total(), 255 * n - sum);
}

void checks::sort_by_comparator_and_combine() {
  const auto policy = test::policy();
  out = in;
  impel::stable_sort(policy, in.begin(), in.end(), by_value{});
  expect_sorted();
  if constexpr (test::is_gpu) {
    impel::stable_sort(policy, out.begin(), out.end(), by_value_from{7});
    EXPECT_TRUE(in == out);
  }

  const auto middle = in.begin() + starts[100] + 3;
  impel::merge(policy, middle, in.end(), in.begin(), middle, out.begin());
  EXPECT_TRUE(in == out);
  const auto end =
      impel::set_intersection(policy, in.begin() + 1, in.end(), in.begin(), in.end(), out.begin());
  EXPECT_EQ(end - out.begin(), n - 1);
  EXPECT_TRUE(impel::equal(policy, in.begin() + 1, in.end(), out.begin()));
}

void checks::sort_by_digits_and_fold_by_key() {
  const auto policy = test::policy();
  impel::sort(policy, in.begin(), in.end());
  expect_sorted();
  EXPECT_EQ(impel::max_element(policy, in.begin(), in.end()) - in.begin(), starts[255]);

  const std::ptrdiff_t last_run = n - starts[255];
  impel::inclusive_scan_by_key(policy, in.begin(), in.end(), impel::constant_iterator<byte>(1),
                               out.begin());
  EXPECT_EQ(static_cast<byte>(out.back()), static_cast<byte>(last_run));

  test::vector<std::int64_t> sums(256);
  const auto ends =
      impel::reduce_by_key(policy, in.begin(), in.end(), zero, out.begin(), sums.begin());
  EXPECT_EQ(ends.second - sums.begin(), 256);
  EXPECT_EQ(static_cast<std::int64_t>(sums[255]), (starts[255] + n - 1) * last_run / 2);
}

TEST(LongRanges, AreNotTruncatedByAnyPrimitive) {
  if (!has_room(7 * int_limit)) GTEST_SKIP() << "needs a GPU with 14 GiB free";
  for (const std::ptrdiff_t n : lengths) {
    SCOPED_TRACE(n);
    checks(n).fold_scan_and_select();
    checks(n).sort_by_comparator_and_combine();
    checks(n).sort_by_digits_and_fold_by_key();
  }
}

TEST(LongRanges, OfWideKeysAreSortedInGroups) {
  constexpr std::ptrdiff_t n = int_limit + 5;
  if (!has_room(17 * n)) GTEST_SKIP() << "needs a GPU with 35 GiB free";
  const auto policy = test::policy();
  const impel::counting_iterator<std::uint64_t> zero(0);
  test::vector<std::int64_t> keys(n);
  impel::transform(policy, zero, zero + n, keys.begin(), scrambled<std::int64_t>{});
  impel::sort(policy, keys.begin(), keys.end());
  // All keys differ, and their sum is that of the indices, scrambled.
  EXPECT_TRUE(impel::equal(policy, keys.begin(), keys.end() - 1, keys.begin() + 1,
                           impel::less<std::int64_t>{}));
  EXPECT_EQ(impel::reduce(policy, keys.begin(), keys.end(), std::uint64_t{0}),
            scrambled<std::uint64_t>{}(n * (n - 1) / 2));
}

}  // namespace long_ranges_test
