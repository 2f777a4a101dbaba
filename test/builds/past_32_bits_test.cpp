// Lengths that 32 bits cannot hold, through iterators that take no memory.
#include <gtest/gtest.h>
#include <impel/impel.h>

#include <cstdint>
#include <cstdlib>
#include <vector>

namespace past_32_bits_test {

using wide = std::int64_t;
constexpr wide two_to_31 = wide{1} << 31;
const std::vector<wide> every_length{two_to_31 - 2048, two_to_31 - 1, two_to_31 + 5,
                                     2 * two_to_31 + 1};
const impel::counting_iterator<wide> zero(0);
const impel::constant_iterator<wide> ones(1);
const auto policy = impel::device;

/// Each pass over such a range takes seconds, so most wait for the property tests' long mode.
bool is_long_mode() { return std::getenv("IMPEL_PROPERTY_SECONDS") != nullptr; }

/// An output that keeps only the item at one position.
struct keep_one {
  wide position;
  wide* item;

  void operator()(wide i, wide value) const {
    if (i == position) *item = value;
  }
};

auto output_keeping(wide position, wide& item) {
  return impel::make_tabulate_output_iterator(keep_one{position, &item});
}

TEST(Past32Bits, BinarySearchesReachTheEnd) {
  for (const wide n : every_length) {
    EXPECT_EQ(impel::lower_bound(policy, zero, zero + n, n - 1) - zero, n - 1);
    std::vector<wide> found(3);
    impel::upper_bound(policy, zero, zero + n, zero + (n - 2), zero + (n + 1), found.begin());
    EXPECT_EQ(found, (std::vector<wide>{n - 1, n, n}));
  }
}

TEST(Past32Bits, ReductionsAndScansCarryTheirCounts) {
  for (const wide n : is_long_mode() ? every_length : std::vector{every_length.back()}) {
    EXPECT_EQ(impel::count_if(policy, zero, zero + n, [](wide i) { return i != 7; }), n - 1);
    wide last = 0;
    impel::inclusive_scan(policy, ones, ones + n, output_keeping(n - 1, last));
    EXPECT_EQ(last, n);
  }
}

TEST(Past32Bits, EveryOtherPassReachesTheEnd) {
  if (!is_long_mode()) GTEST_SKIP() << "set IMPEL_PROPERTY_SECONDS to run it";
  for (const wide n : every_length) {
    wide last = 0;
    const auto out = output_keeping(n - 1, last);
    impel::copy(policy, zero + 3, zero + (n + 3), out);
    EXPECT_EQ(last, n + 2);
    EXPECT_EQ(impel::find(policy, zero, zero + n, n - 1) - zero, n - 1);
    EXPECT_EQ(impel::copy_if(policy, zero, zero + n, out, [](wide i) { return i >= 0; }) - out, n);
    EXPECT_EQ(last, n - 1);
    impel::inclusive_scan_by_key(policy, ones, ones + n, ones, out);
    EXPECT_EQ(last, n);
    const auto ends =
        impel::reduce_by_key(policy, zero, zero + n, ones, out, impel::make_discard_iterator());
    EXPECT_EQ(ends.first - out, n);
    EXPECT_EQ(last, n - 1);
    EXPECT_EQ(impel::merge(policy, zero, zero + (n - 9), zero + 5, zero + 14, out) - out, n);
    EXPECT_EQ(last, n - 10);
    EXPECT_EQ(impel::set_union(policy, zero, zero + n, zero + 5, zero + 14, out) - out, n);
    EXPECT_EQ(last, n - 1);
  }
}

TEST(Past32Bits, SegmentsSelectionsAndExactSumsReachTheEnd) {
  if (!is_long_mode()) GTEST_SKIP() << "set IMPEL_PROPERTY_SECONDS to run it";
  const wide n = every_length.back() + 2;
  const wide offsets[] = {0, 2, n};
  std::vector<wide> found(2);
  impel::segmented_reduce(policy, ones, ones + n, offsets, offsets + 3, found.data());
  EXPECT_EQ(found, (std::vector<wide>{2, n - 2}));
  wide last = 0;
  impel::segmented_scan(policy, ones, ones + n, offsets, offsets + 3, output_keeping(n - 1, last));
  EXPECT_EQ(last, n - 2);
  impel::histogram(policy.with_threads(1), ones, ones + n, found.data(), found.data() + 2);
  EXPECT_EQ(found, (std::vector<wide>{0, n}));
  impel::top_k(policy, zero, zero + n, 2, found.data());
  EXPECT_EQ(found, (std::vector<wide>{n - 1, n - 2}));
  const impel::constant_iterator<double> halves(0.5);
  EXPECT_EQ(impel::sum(policy, halves, halves + n), static_cast<double>(n) / 2);
}

}  // namespace past_32_bits_test
