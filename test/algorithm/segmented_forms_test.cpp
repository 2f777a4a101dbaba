// build: costly
#include <impel/iterator/counting_iterator.h>
#include <impel/iterator/reverse_iterator.h>
#include <impel/iterator/transform_iterator.h>

#include <cmath>

#include "segment_checks.h"

namespace segmented_forms_test {
using namespace segment_checks;

TEST(SegmentedForms, ScanIncludesEachItem) {
  for (const shape& list : all_shapes()) {
    check_scan<false>(test::policy(), list, affine_from, compose{});
  }
}

TEST(SegmentedForms, IntegerKeysSortInEitherDirection) {
  const auto extreme_key = [](unsigned bits) {
    return bits % 9 == 0 ? INT32_MIN : bits % 9 == 1 ? INT32_MAX : static_cast<int>(bits);
  };
  for (const shape& list : all_shapes()) {
    check_sort(test::policy(), list, extreme_key, impel::less<int>());
  }
  check_sort(test::policy(), few_shapes().back(), extreme_key, impel::greater<int>());
}

TEST(SegmentedForms, FloatKeysOrderAsInSort) {
  auto keys = test::to_device<float>({NAN, 2, 0.0F, -0.0F, -1, 5, NAN, -INFINITY});
  const auto offsets = test::to_device({0, 5, 8});
  impel::segmented_sort(keys.begin(), keys.end(), offsets.begin(), offsets.end());
  std::string text;
  for (const float key : test::to_host(keys)) text += testing::PrintToString(key) + ' ';
  EXPECT_EQ(text, "-1 0 -0 2 nan -inf 5 nan ");
}

/// Too large for a tile.
struct heavy {
  affine map;
  unsigned padding[16];

  bool operator==(const heavy& other) const { return map == other.map; }
};

heavy heavy_from(unsigned bits) { return {affine_from(bits), {}}; }

struct compose_heavy {
  IMPEL_HOST_DEVICE heavy operator()(const heavy& a, const heavy& b) const {
    return {compose{}(a.map, b.map), {}};
  }
};

struct by_low_bits {
  IMPEL_HOST_DEVICE bool operator()(const heavy& a, const heavy& b) const {
    return a.map.shift % 64 < b.map.shift % 64;
  }
};

TEST(SegmentedForms, HeavyElementsFoldAndSort) {
  for (const shape& list : few_shapes()) {
    check_reduce(test::policy(), list, heavy_from, compose_heavy{});
    check_scan<true>(test::policy(), list, heavy_from, compose_heavy{});
    check_sort_by_key(test::policy(), list, heavy_from, same_bits, by_low_bits{});
  }
}

struct times_three {
  IMPEL_HOST_DEVICE std::size_t operator()(std::size_t row) const { return 3 * row; }
};

TEST(SegmentedForms, FancyIteratorsServeAsItemsAndOffsets) {
  const auto rows =
      impel::make_transform_iterator(impel::counting_iterator<std::size_t>(0), times_three{});
  const impel::counting_iterator<int> items(1);
  test::vector<int> sums(3);
  impel::segmented_reduce(items, items + 9, rows, rows + 4, sums.begin());
  EXPECT_TRUE(test::same(sums, {6, 15, 24}));

  auto keys = test::to_device({1, 3, 2, 6, 4, 5});
  const auto offsets = test::to_device({0, 2, 6});
  impel::segmented_sort(keys.rbegin(), keys.rend(), offsets.begin(), offsets.end());
  EXPECT_TRUE(test::same(keys, {6, 3, 2, 1, 5, 4}));
}

}  // namespace segmented_forms_test
