// Ranges that end at a future, and futures whose values go beside a range.
// build: costly
#include <impel/async.h>

#include <stdexcept>

#include "support/misuse.h"
#include "support/support.h"

namespace async_ranges_test {

namespace async = impel::async;
using impel::filter;
using impel::subrange;
using impel::take;
using impel::transform;
using impel::zip;
using test::is_odd;

struct first_of_two {
  IMPEL_HOST_DEVICE int operator()(int a, long /*b*/) const { return a; }
};

TEST(OpenRanges, EndWhereTheirFutureDoes) {
  const auto in = test::to_device({9, 4, 3, 7, 8, 1});
  test::vector<int> odd(6);
  const auto end = async::copy(test::policy(), in | filter(is_odd{}), odd);
  const subrange kept(odd.begin(), end);
  EXPECT_EQ(async::reduce(test::policy(), kept).get(), 20);
  EXPECT_EQ(async::reduce(test::policy(), kept | take(3)).get(), 19);
  EXPECT_EQ(async::reduce(test::policy(), kept | take(5)).get(), 20);
  EXPECT_EQ(async::reduce(test::policy(), subrange(odd.begin() + 1, end)).get(), 11);
  EXPECT_EQ(async::reduce(test::policy(), zip(in, kept) | transform(first_of_two{})).get(), 23);
  EXPECT_EQ(impel::reduce(test::policy(), kept), 20);
  EXPECT_EQ(kept.size(), 4U);
  const subrange by_pointer(in.begin(), async::at_most(impel::raw_pointer_cast(in.data()) + 2, 6));
  EXPECT_EQ(async::count(test::policy(), by_pointer | filter(is_odd{})).get(), 2);
  EXPECT_TRUE(test::same(test::vector<int>(kept), {9, 3, 7, 1}));
}

TEST(OpenRanges, NeedRoomBesideThem) {
  const auto in = test::to_device({9, 4, 3, 7, 8, 1});
  test::vector<int> out(6);
  const auto some = in | take(async::count_if(test::policy(), in, is_odd{}));
  const auto end = async::transform(test::policy(), some, in, out, impel::plus<>{});
  EXPECT_EQ(end.get() - out.begin(), 4);
  EXPECT_TRUE(test::same(out, {18, 8, 6, 14, 0, 0}));
  EXPECT_THROW(async::transform(test::policy(), some, in | take(3), out, impel::plus<>{}),
               std::invalid_argument);
  EXPECT_THROW(zip(some, in | take(3)), std::invalid_argument);
}

TEST(FutureValues, GoBesideARange) {
  const auto in = test::to_device({1, 2, 3, 14});
  test::vector<int> out(4);
  const auto total = async::reduce(test::policy(), in);
  async::transform(test::policy(), in, total, out, impel::minus<>{}).wait();
  EXPECT_TRUE(test::same(out, {-19, -18, -17, -6}));
  async::transform(test::policy(), in.begin(), in.end(), total, out.begin(), impel::plus<>{})
      .wait();
  EXPECT_TRUE(test::same(out, {21, 22, 23, 34}));
  const auto odd = async::count_if(test::policy(), in, is_odd{});
  const auto above =
      zip(in, impel::repeat(odd)) | filter(impel::greater<>{}) | transform(first_of_two{});
  EXPECT_EQ(async::reduce(test::policy(), above, total).get(), 37);
  EXPECT_EQ(impel::reduce(test::policy(), above), 17);
}

}  // namespace async_ranges_test
