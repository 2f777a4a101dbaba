// build: sample
#include <impel/iterator.h>
#include <impel/workspace.h>

#include "segment_checks.h"

namespace segmented_test {
using namespace segment_checks;

TEST(Segmented, ReduceFoldsEachSegmentInOrder) {
  for (const shape& list : all_shapes()) check_reduce(test::policy(), list, affine_from, compose{});
}

TEST(Segmented, ReduceSumsNarrowItemsFromAnyAlignment) {
  for (const shape& list : all_shapes()) {
    SCOPED_TRACE(list.name);
    const auto items = test::random_values<signed char>(list.items + 1);
    const auto in = test::to_device(items);
    const auto offsets = test::to_device(list.offsets);
    for (const int skipped : {0, 1}) {
      const signed char* first = items.data() + skipped;
      std::vector<int> expected;
      for (std::size_t s = 0; s < list.segments(); ++s)
        expected.push_back(std::accumulate(first + list.start(s), first + list.start(s + 1), 5));
      test::vector<int> sums(list.segments());
      impel::segmented_reduce(test::policy(), in.begin() + skipped, in.end() - 1 + skipped,
                              offsets.begin(), offsets.end(), sums.begin(), 5);
      EXPECT_TRUE(test::same(sums, expected));
    }
  }
}

TEST(Segmented, AWorkspaceForReduceServesShorterSegments) {
  constexpr int count = test::is_card ? 5000 : 140;
  test::vector<int> items(std::size_t{count} * 9000, 1);
  test::vector<int> sums(count);
  const auto job = [&](auto policy, int size) {
    const auto offsets = impel::make_counting_iterator(0, size);
    impel::segmented_reduce(policy, items.begin(), items.begin() + count * size, offsets,
                            offsets + count + 1, sums.begin());
  };
  impel::workspace space(
      impel::device, impel::workspace_size(impel::device, [&](auto policy) { job(policy, 9000); }));
  for (const int size : {9000, 2000, 100}) {
    job(impel::device(space), size);
    EXPECT_TRUE(test::same(sums, std::vector<int>(count, size)));
  }
}

TEST(Segmented, ExclusiveScanStartsEachSegmentFromInit) {
  for (const shape& list : all_shapes()) {
    check_scan<true>(test::policy(), list, affine_from, compose{});
  }
}

TEST(Segmented, SortByKeyIsStableWithinEachSegment) {
  for (const shape& list : all_shapes()) {
    check_sort_by_key(test::policy(), list, tied_key, same_bits, impel::less<int>());
  }
}

TEST(Segmented, ForEachItemVisitsEachPositionOnce) {
  for (const shape& list : all_shapes()) check_visits(test::policy(), list);
}

}  // namespace segmented_test
