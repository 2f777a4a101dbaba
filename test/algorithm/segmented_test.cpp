// build: sample
#include "segment_checks.h"

namespace segmented_test {
using namespace segment_checks;

TEST(Segmented, ReduceFoldsEachSegmentInOrder) {
  for (const shape& list : all_shapes()) check_reduce(test::policy(), list, affine_from, compose{});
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
