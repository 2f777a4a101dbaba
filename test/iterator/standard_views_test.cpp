// Iterators in the style of C++20, which say how they move in `iterator_concept`.
// build: sample
#include <impel/iterator/standard_views.h>

#include <impel/host_vector.h>
#include <impel/iterator.h>
#include <impel/ranges.h>

#include <numeric>

#include "support/support.h"

namespace standard_views_test {

namespace detail = impel::detail;

/// Yields squares. It names no `reference`, and its category is only that of an input.
struct squares {
  using iterator_concept = std::random_access_iterator_tag;
  using iterator_category = std::input_iterator_tag;
  using value_type = int;
  using difference_type = detail::int128;
  int at;

  IMPEL_HOST_DEVICE int operator*() const { return at * at; }
  IMPEL_HOST_DEVICE squares operator+(difference_type n) const {
    return {at + static_cast<int>(n)};
  }
  IMPEL_HOST_DEVICE difference_type operator-(squares other) const { return at - other.at; }
};

TEST(IteratorConcept, GivesRandomAccessAndCountsOf64Bits) {
  static_assert(detail::allows_parallel_access<squares>);
  static_assert(std::is_same_v<impel::iterator_reference_t<squares>, int>);
  static_assert(std::is_same_v<decltype(impel::distance(squares{0}, squares{1})), std::ptrdiff_t>);
  EXPECT_EQ(impel::reduce(test::policy(), squares{1}, squares{101}), 338350);
}

#if IMPEL_STANDARD_VIEWS
template <class Range>
constexpr bool is_counted =
    std::is_same_v<detail::view_t<detail::side::host, std::ranges::iterator_t<Range>>,
                   detail::counted<std::ranges::range_value_t<Range>>>;

TEST(StandardViews, IotaIsACountingIterator) {
  const auto numbers = std::views::iota(std::int64_t{1}, std::int64_t{100001});
  static_assert(is_counted<decltype(numbers)>);
  EXPECT_EQ(impel::reduce(test::policy(), numbers), 5000050000);
  EXPECT_EQ(impel::count(test::policy(), numbers, 7), 1);
}

TEST(StandardViews, ASizedSentinelEndsARange) {
  const auto numbers = std::views::iota(1, std::int64_t{101});
  static_assert(!std::ranges::common_range<decltype(numbers)>);
  EXPECT_EQ(impel::reduce(test::policy(), numbers), 5050);
}

TEST(StandardViews, AreCopiedFromTheHost) {
  const std::vector<int> items{1, 2, 3};
  auto doubled = items | std::views::transform([](int x) { return 2 * x; });
  impel::device_vector<int> out(3);
  impel::copy(test::policy(), doubled.begin(), doubled.end(), out.begin());
  EXPECT_TRUE(test::same(out, std::vector{2, 4, 6}));
}

#if !IMPEL_GPU_KERNELS
TEST(StandardViews, AreReadAndWrittenInParallel) {
  std::vector<std::pair<int, int>> rows(50000);
  auto falling = std::views::iota(0, 50000) | std::views::transform([](int i) { return -i; });
  auto keys = rows | std::views::keys;
  auto values = rows | std::views::values | std::views::reverse;
  static_assert(detail::allows_parallel_access<decltype(falling.begin())>);
  static_assert(detail::may_point_to_view<decltype(falling.begin())>);
  impel::copy(test::policy(), falling, keys);
  impel::copy(test::policy(), falling, values);
  impel::sort(test::policy(), keys);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const int expected = static_cast<int>(i) - 49999;
    ASSERT_EQ(rows[i], std::pair(expected, expected));
  }
}
#endif

using vector = impel::device_vector<int>;
using counting = impel::counting_iterator<int>;

template <class... Iterators>
constexpr bool have_random_access = (std::random_access_iterator<Iterators> && ...);

static_assert(std::ranges::random_access_range<vector> && std::ranges::sized_range<vector>);
static_assert(std::ranges::random_access_range<const impel::host_vector<int>>);
static_assert(std::output_iterator<vector::iterator, int>);
static_assert(!std::output_iterator<counting, int>);
static_assert(
    have_random_access<impel::device_ptr<int>, vector::const_iterator, vector::reverse_iterator,
                       counting, impel::constant_iterator<int>, impel::discard_iterator<>,
                       impel::permutation_iterator<vector::iterator, counting>,
                       impel::transform_iterator<impel::negate<int>, vector::iterator>,
                       impel::zip_iterator<impel::tuple<vector::iterator, int*, counting>>>);
static_assert(!std::input_iterator<impel::device_ptr<void>>);
#endif

}  // namespace standard_views_test
