// build: costly
#include <impel/async.h>
#include <impel/ranges.h>

#include "segment_checks.h"
#include "support/misuse.h"

namespace segment_length_test {
using namespace segment_checks;

TEST(SegmentLength, FoldsAndScansRowsOfWhichTheLastIsShort) {
  const auto items = test::to_device({1, 2, 3, 4, 5, 6, 7});
  test::vector<int> out(7);
  EXPECT_TRUE(impel::segmented_reduce(items.begin(), items.end(), 3, out.begin(), 100) ==
              out.begin() + 3);
  EXPECT_TRUE(test::same(out, {106, 115, 107, 0, 0, 0, 0}));
  EXPECT_TRUE(impel::segmented_reduce(items.begin(), items.end(), SIZE_MAX, out.begin()) ==
              out.begin() + 1);
  EXPECT_EQ(out[0], 28);
  impel::segmented_scan(test::policy(), items, 3, out);
  EXPECT_TRUE(test::same(out, {1, 3, 6, 4, 9, 15, 7}));
  impel::segmented_exclusive_scan(test::policy(), items, 4, out, 10);
  EXPECT_TRUE(test::same(out, {10, 11, 13, 16, 10, 15, 21}));
}

TEST(SegmentLength, SortsAndVisitsRows) {
  auto keys = test::to_device({3, 1, 2, 9, 7});
  auto values = test::to_device({0, 1, 2, 3, 4});
  impel::segmented_sort_by_key(test::policy(), keys, values, 3);
  EXPECT_TRUE(test::same(values, {1, 2, 0, 4, 3}));
  impel::segmented_sort(test::policy(), keys, 2, impel::greater<int>());
  EXPECT_TRUE(test::same(keys, {2, 1, 7, 3, 9}));

  test::vector<std::int64_t> notes(3);
  impel::for_each_segment_item(test::policy(), notes, 2,
                               note_visit{impel::raw_pointer_cast(notes.data())});
  EXPECT_TRUE(test::same(notes, {1, 2, (std::int64_t{1} << 32) + 1}));
}

TEST(SegmentLength, RefusesALengthOrAnOutputThatCannotServe) {
  const auto items = test::to_device({1, 2, 3, 4, 5});
  const auto offsets = test::to_device({0, 4, 5});
  test::vector<int> out(3);
  test::vector<int> positions(6);
  EXPECT_TRUE(test::refuses([&] { impel::segmented_reduce(test::policy(), items, 0, out); },
                            {"impel::segmented_reduce:", "not positive"}));
  EXPECT_TRUE(test::refuses([&] { impel::segmented_reduce(test::policy(), items, 1, out); },
                            {"room for 3", "writes 5"}));
  EXPECT_TRUE(
      test::refuses([&] { impel::segmented_top_k(test::policy(), items, 2, 2, out, positions); },
                    {"room for 3", "writes 6"}));
  EXPECT_TRUE(test::refuses(
      [&] { impel::segmented_top_k(test::policy(), items, offsets, 2, out, positions); },
      {"room for 3", "writes 4"}));
  EXPECT_TRUE(test::refuses([&] { impel::counts_to_offsets(test::policy(), items, out); },
                            {"room for 3", "writes 6"}));
  EXPECT_TRUE(impel::segmented_reduce(items.begin(), items.begin(), 0, out.begin()) == out.begin());
}

TEST(SegmentLength, FollowsALengthThatIsAFuture) {
  auto items = test::to_device({4, -1, 2, 9, -1, 7, 1, -1});
  test::vector<int> best(8, -1);
  test::vector<int> positions(8, -1);
  const auto end = impel::async::remove(test::policy(), items.begin(), items.end(), -1);
  const auto ends = impel::async::segmented_top_k(test::policy(), items.begin(), end, 2, 2,
                                                  best.begin(), positions.begin());
  EXPECT_TRUE(ends.get().second == positions.begin() + 6);
  EXPECT_TRUE(test::same(best, {4, 2, 9, 7, 1, -1, -1, -1}));
  EXPECT_TRUE(
      impel::async::counts_to_offsets(test::policy(), items.begin(), end, best.begin()).get() ==
      best.begin() + 6);
  EXPECT_TRUE(test::same(best, {0, 4, 6, 15, 22, 23, -1, -1}));
}

TEST(CountsToOffsets, SumsInTheOutputsTypeAndInPlace) {
  const auto counts = test::to_device<unsigned char>({200, 0, 100});
  auto offsets = test::to_device({7, 7, 7, 7});
  EXPECT_TRUE(impel::counts_to_offsets(counts.begin(), counts.begin(), offsets.begin()) ==
              offsets.begin() + 1);
  EXPECT_TRUE(test::same(offsets, {0, 7, 7, 7}));
  EXPECT_TRUE(impel::counts_to_offsets(test::policy(), counts, offsets) == offsets.end());
  EXPECT_TRUE(test::same(offsets, {0, 200, 200, 300}));

  test::vector<int> ones(40001, 1);
  impel::counts_to_offsets(ones.begin(), ones.end() - 1, ones.begin());
  EXPECT_TRUE(test::same(ones, test::positions(40001)));
}

}  // namespace segment_length_test
