// build: sample
// Copies between the host and the device system.
#include <impel/copy.h>
#include <impel/iterator/counting_iterator.h>
#include <impel/iterator/transform_iterator.h>
#include <impel/iterator/zip_iterator.h>

#include <deque>
#include <iterator>
#include <list>
#include <sstream>
#include <vector>

#include "support/support.h"

namespace crossing_test {

using ints = std::vector<int>;

/// Not trivially copyable, so its bytes alone are no copy.
struct tally {
  int value = 0;
  int assignments = 0;

  tally() = default;
  IMPEL_HOST_DEVICE tally(const tally& other)
      : value(other.value), assignments(other.assignments) {}
  IMPEL_HOST_DEVICE tally& operator=(const tally& other) {
    value = other.value;
    ++assignments;
    return *this;
  }
};

TEST(Crossing, AnyHostIteratorUploads) {
  test::vector<int> values(11);
  const std::list<int> list = {1, 2};
  const std::deque<short> deque = {3, 4};
  const std::vector<bool> bits = {true, false};
  const ints backwards = {6, 5};
  std::istringstream text("7 8 9");
  auto end = impel::copy(test::policy(), list.begin(), list.end(), values.begin());
  end = impel::copy(test::policy(), deque.begin(), deque.end(), end);
  end = impel::copy_n(bits.begin(), 2, end);
  end = impel::copy(backwards.rbegin(), backwards.rend(), end);
  end = impel::copy(std::istream_iterator<int>(text), std::istream_iterator<int>(), end);
  EXPECT_EQ(end, values.end());
  EXPECT_TRUE(test::same(values, {1, 2, 3, 4, 1, 0, 5, 6, 7, 8, 9}));
}

TEST(Crossing, AnyDeviceIteratorDownloads) {
  const auto values = test::to_device({1, 2, 3});
  const auto negated = impel::make_transform_iterator(values.begin(), impel::negate<int>());
  std::list<long> list;
  impel::copy(values.begin(), values.end(), std::back_inserter(list));
  impel::copy(test::policy(), negated, negated + 2, std::back_inserter(list));
  impel::copy(values.rbegin(), values.rend(), std::back_inserter(list));
  EXPECT_EQ(list, (std::list<long>{1, 2, 3, -1, -2, 3, 2, 1}));

  std::ostringstream text;
  impel::copy_n(values.begin(), 2, std::ostream_iterator<int>(text, ","));
  EXPECT_EQ(text.str(), "1,2,");
}

TEST(Crossing, ZippedRangesCrossBothWays) {
  ints left = {1, 2};
  ints right = {3, 4};
  test::vector<int> values(4);
  const auto on_device = impel::make_zip_iterator(values.begin(), values.begin() + 2);
  impel::copy_n(test::policy(), impel::make_zip_iterator(left.begin(), right.begin()), 2,
                on_device);
  impel::copy_n(on_device, 2, impel::make_zip_iterator(right.begin(), left.begin()));
  EXPECT_EQ(left, (ints{3, 4}));
  EXPECT_EQ(right, (ints{1, 2}));
}

TEST(Crossing, RawPointersUnderAPolicyMayBeOnEitherSide) {
  const short narrow[] = {4, 5};
  int wide[2] = {};
  long widest[2] = {};
  test::vector<int> values(2);
  int* raw = impel::raw_pointer_cast(values.data());
  impel::copy(test::policy(), narrow, narrow + 2, raw);
  impel::copy(test::policy(), raw, raw + 2, widest);
  impel::copy_n(test::policy(), impel::counting_iterator<int>(8), 2, wide);
  EXPECT_EQ(widest[1], 5);
  EXPECT_EQ(wide[1], 9);
}

TEST(Crossing, ElementsAreAssignedByTheirOwnOperator) {
  std::vector<tally> tallies(2);
  tallies[1].value = 6;
  test::vector<tally> values(2);
  impel::copy(tallies.begin(), tallies.end(), values.begin());
  impel::copy(values.begin() + 1, values.end(), tallies.begin());
  EXPECT_EQ(tallies[0].value, 6);
  EXPECT_EQ(tallies[0].assignments, 1);
}

}  // namespace crossing_test
