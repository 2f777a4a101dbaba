// build: alone emulated cuda
// This file stands for a plain .cpp file that links the GPU runtime.
#undef IMPEL_EMULATED_CUDA
#undef IMPEL_DEVICE_SYSTEM
#define IMPEL_DEVICE_SYSTEM IMPEL_DEVICE_SYSTEM_CUDA

#include <impel/container/host_vector.h>

#include "random_edits.h"

namespace without_kernels_test {

static_assert(!IMPEL_GPU_KERNELS && test::is_gpu);

struct point {
  int x = 1;
  int y = 2;
  bool operator==(const point& other) const { return x == other.x && y == other.y; }
};

// Outlives main, and must not spoil the exit status.
const impel::device_vector<int> global(3, 7);

TEST(WithoutKernels, AVectorOfTrivialElementsEditsAsAStdVectorDoes) {
  random_edits::expect_same_as_std_vector<impel::device_vector<point>>(200, [](int number) {
    return point{number, -number};
  });
}

TEST(WithoutKernels, AVectorIsMadeAndConverted) {
  impel::device_vector<double> items = impel::host_vector<int>(global);
  items.resize(4);
  EXPECT_TRUE(test::same(items, {7.0, 7.0, 7.0, 0.0}));
  EXPECT_TRUE(test::same(impel::device_vector<point>(2), {point{}, point{}}));
}

}  // namespace without_kernels_test
