#define IMPEL_CHECKED
#include <impel/segmented.h>

#include "support/misuse.h"
#include "support/support.h"

namespace checked_segments_test {

struct ignore {
  IMPEL_HOST_DEVICE void operator()(std::int64_t, std::int64_t, std::int64_t) const {}
};

TEST(CheckedSegments, ReportsOffsetsThatDecreaseOrOverrunAndWritesNothing) {
  test::vector<int> items{1, 2, 3, 4};
  test::vector<int> offsets;
  const auto scan = [&] {
    impel::segmented_scan(items.begin(), items.end(), offsets.begin(), offsets.end(),
                          items.begin());
  };
  const auto visit = [&] {
    impel::for_each_segment_item(offsets.begin(), offsets.end(), ignore{});
  };

  offsets = {0, 3, 2, 4};
  EXPECT_TRUE(test::refuses(scan, {"impel::segmented_scan: offset 2 is 2, below 3"}));
  EXPECT_TRUE(test::refuses(visit, {"impel::for_each_segment_item: offset 2 is 2, below 3"}));
  offsets = {-1, 2};
  EXPECT_TRUE(test::refuses(scan, {"offset 0 is -1, below 0"}));
  offsets = {0, 2, 5};
  EXPECT_TRUE(test::refuses(scan, {"offset 2 is 5, past the end of the 4 elements"}));
  visit();

  offsets = {0, 2, 2, 4};
  scan();
  EXPECT_TRUE(test::same(items, {1, 3, 3, 7}));
}

}  // namespace checked_segments_test
