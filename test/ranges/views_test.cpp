// build: sample
// Views are lazy, compose, and reach the algorithm's own kernel.
#include <impel/host_vector.h>
#include <impel/ranges.h>

#include <algorithm>
#include <stdexcept>
#if IMPEL_STANDARD_VIEWS
#include <span>
#endif

#include "support/support.h"

namespace views_test {

struct weighted {
  IMPEL_HOST_DEVICE int operator()(int place, int item) const { return place * item; }
};

struct first_member {
  template <class Row>
  IMPEL_HOST_DEVICE int operator()(const Row& row) const {
    return impel::get<0>(row);
  }
};

TEST(Views, AReductionReadsThroughZipTransformAndIota) {
  const auto items = test::to_device({5, 6, 7, 8});
  const auto products = impel::zip(impel::iota(1, 5), items) | impel::transform(weighted{});
  EXPECT_EQ(products.size(), 4U);
  EXPECT_EQ(impel::reduce(test::policy(), products | impel::transform(impel::negate<int>{})), -70);
}

TEST(Views, AFunctionMayTakeTheWholeTuple) {
  const auto items = test::to_device({5, 6, 7});
  test::vector<int> out(3);
  impel::copy(test::policy(), impel::zip(items, impel::iota(3)) | impel::transform(first_member{}),
              out);
  EXPECT_TRUE(test::same(out, {5, 6, 7}));
}

TEST(Views, LengthsMustMakeSense) {
  const test::vector<int> three(3);
  EXPECT_THROW(impel::zip(three, three, impel::iota(4)), std::invalid_argument);
  EXPECT_THROW(impel::iota(-1), std::invalid_argument);
  EXPECT_THROW(impel::iota(0U, -1), std::invalid_argument);
  EXPECT_THROW(impel::take(-1), std::invalid_argument);
  EXPECT_TRUE(impel::iota(7, 7).empty());
}

TEST(Views, EnumerateTakeAndRepeatMakeAVector) {
  auto items = test::to_device({5, 6, 7, 8});
  const auto products = impel::enumerate(items) | impel::transform(impel::multiplies<long>{});
  const impel::host_vector on_host(products | impel::take(3));
  EXPECT_EQ(on_host, (std::vector<long>{0, 6, 14}));
  EXPECT_EQ(impel::take(items, 9).size(), 4U);
  items = impel::zip(impel::repeat(2), items) | impel::transform(weighted{});
  EXPECT_TRUE(test::same(items, {10, 12, 14, 16}));
  items = impel::repeat(3, 2);
  EXPECT_TRUE(test::same(items, {3, 3}));
}

TEST(Views, PickMembersAndPositions) {
  auto items = test::to_device({5, 6, 7, 8});
  const auto places = test::to_device({3, 0, 3});
  const impel::device_vector rows = impel::permute(impel::enumerate(items), places);
  EXPECT_TRUE(test::same(test::vector<int>(rows | impel::elements<1>), {8, 5, 8}));
  EXPECT_EQ((rows | impel::elements<1, 0>)[0], impel::make_tuple(8, 3));
  impel::fill(test::policy(), impel::enumerate(items) | impel::take(2) | impel::elements<1>, 0);
  EXPECT_TRUE(test::same(items, {0, 0, 7, 8}));
}

#if IMPEL_STANDARD_VIEWS
template <class View>
inline constexpr bool is_random_view = std::ranges::view<View>&&
    std::ranges::random_access_range<View>&& std::ranges::borrowed_range<View>;

TEST(Views, AreThoseOfTheStandard) {
  impel::host_vector<int> items{5, 6, 7};
  const test::vector<int> on_device(3);
  int added = 1;
  const auto plus_one = impel::transform([added](int x) { return x + added; });
  static_assert(is_random_view<decltype(items | plus_one)>);
  static_assert(is_random_view<decltype(impel::zip(on_device, impel::iota(3)))>);
  static_assert(is_random_view<decltype(items | impel::enumerate | impel::take(1))>);
  static_assert(is_random_view<decltype(impel::repeat(1))>);
  static_assert(!std::ranges::contiguous_range<decltype(on_device)> || !test::is_gpu);
  const auto odd = items | plus_one | impel::filter(test::is_odd{});
  static_assert(std::ranges::view<decltype(odd | impel::take(1))>);
  EXPECT_EQ(*(odd | std::views::take(1)).begin(), 7);
  EXPECT_EQ(std::ranges::max(items | plus_one | std::views::reverse), 8);
  EXPECT_EQ(std::span<const int>(items).data(), items.data());
  const std::span whole(items);
  whole[1] = 0;
  EXPECT_EQ(items[1], 0);
}
#endif

}  // namespace views_test
