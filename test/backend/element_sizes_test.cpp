#include "primitive_checks.h"

namespace element_sizes_test {

using elements::blob;
using elements::check_every_primitive;

TEST(ElementSizes, ThreeBytesWorkInEveryPrimitive) {
  check_every_primitive<blob<3>>({{5, 1, 9, 2}, {70001, 5, 256, 9}});
}

TEST(ElementSizes, TheLargestStagedElementWorksInEveryPrimitive) {
  check_every_primitive<blob<64, 8>>({{5, 1, 9, 2}, {9001, 1, 256, 9}});
}

TEST(ElementSizes, LargeOverAlignedElementsWorkInEveryPrimitive) {
  check_every_primitive<blob<384, 128>>({{1, 0, 9, 1}, {2305, 1, 256, 9}});
}

}  // namespace element_sizes_test
