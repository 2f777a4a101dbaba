// Each of CUB's device algorithms on Impel's iterators, with the drop-in folder supplying the
// Thrust headers that it includes.
#include <cub/cub.cuh>

#include <gtest/gtest.h>
#include <thrust/device_vector.h>
#include <thrust/tuple.h>
#include <thrust/version.h>

#if CUB_VERSION >= 300400
#include <cub/device/device_segmented_scan.cuh>
#endif

namespace cub_test {

using vector = thrust::device_vector<int>;

static_assert(IMPEL_DROP_IN && THRUST_VERSION == CUB_VERSION);
static_assert(cuda::std::get<1>(thrust::make_tuple(1, 2)) == 2);

TEST(LibcudacxxBesideDropIn, TakesThrustsTuplesAndSwapsItsValues) {
  int a = 0;
  int b = 0;
  cuda::std::tie(a, b) = thrust::make_pair(1, 2);
  const auto four = cuda::std::tuple_cat(thrust::make_tuple(a, b), cuda::std::make_tuple(3, 4));
  EXPECT_EQ(cuda::std::apply([](auto... items) { return (items + ...); }, four), 10);
  thrust::counting_iterator<int> first(a);
  thrust::counting_iterator<int> second(b);
  using cuda::std::swap;
  swap(first, second);
  EXPECT_EQ(*first, 2);
}

/// Makes one of CUB's calls twice: to ask for scratch memory, and with it.
template <class Call>
void with_scratch(Call call) {
  std::size_t bytes = 0;
  ASSERT_EQ(call(nullptr, bytes), cudaSuccess);
  thrust::device_vector<char> scratch(bytes + 1);
  ASSERT_EQ(call(scratch.data().get(), bytes), cudaSuccess);
}

#define RUN_CUB(algorithm, ...)                         \
  with_scratch([&](void* scratch, std::size_t& bytes) { \
    return cub::algorithm(scratch, bytes, __VA_ARGS__); \
  })

struct store_square {
  int* out;
  __device__ void operator()(int i) const { out[i] = i * i; }
};

struct is_odd {
  __host__ __device__ bool operator()(int x) const { return x % 2 != 0; }
};

struct at_offset {
  int* start;
  __host__ __device__ int* operator()(int i) const { return start + i; }
};

struct Cub : testing::Test {
  vector items{4, 3, 3, 1};
  vector offsets{0, 2, 4};
  vector out = vector(4);
  vector other = vector(4);
  vector count = vector(1);
  thrust::counting_iterator<int> counting{0};
};

TEST_F(Cub, MapsElements) {
  ASSERT_EQ(cub::DeviceFor::ForEachN(counting, 4, store_square{out.data().get()}), cudaSuccess);
  EXPECT_TRUE(out == (vector{0, 1, 4, 9}));
  ASSERT_EQ(cub::DeviceTransform::Transform(items.begin(), out.begin(), 4, thrust::negate<int>()),
            cudaSuccess);
  EXPECT_TRUE(out == (vector{-4, -3, -3, -1}));
  RUN_CUB(DeviceAdjacentDifference::SubtractLeftCopy, items.begin(), out.begin(), 4);
  EXPECT_TRUE(out == (vector{4, -1, 0, -2}));
}

TEST_F(Cub, CopiesInBatches) {
  const auto from = thrust::make_transform_iterator(offsets.begin(), at_offset{items.data().get()});
  const auto to = thrust::make_transform_iterator(counting, at_offset{out.data().get()});
  RUN_CUB(DeviceCopy::Batched, from, to, thrust::make_constant_iterator(1), 2);
  RUN_CUB(DeviceMemcpy::Batched, from, to + 2, thrust::make_constant_iterator(4), 2);
  EXPECT_TRUE(out == (vector{4, 3, 4, 3}));
}

TEST_F(Cub, Folds) {
  RUN_CUB(DeviceReduce::Sum, items.begin(), count.begin(), 4);
  EXPECT_EQ(count[0], 11);
  RUN_CUB(DeviceReduce::ArgMin, items.begin(), out.begin(), count.begin(), 4);
  EXPECT_EQ(count[0], 3);
  RUN_CUB(DeviceSegmentedReduce::Sum, items.begin(), out.begin(), 2, offsets.begin(),
          offsets.begin() + 1);
  EXPECT_TRUE(out == (vector{7, 4, 0, 0}));
  RUN_CUB(DeviceScan::InclusiveSum, items.begin(), out.begin(), 4);
  EXPECT_TRUE(out == (vector{4, 7, 10, 11}));
  RUN_CUB(DeviceHistogram::HistogramEven, items.begin(), out.data().get(), 5, 1, 5, 4);
  EXPECT_TRUE(out == (vector{1, 0, 2, 1}));
}

TEST_F(Cub, FoldsRuns) {
  RUN_CUB(DeviceRunLengthEncode::Encode, items.begin(), thrust::make_discard_iterator(),
          out.begin(), count.begin(), 4);
  EXPECT_TRUE(out == (vector{1, 2, 1, 0}));
  RUN_CUB(DeviceReduce::ReduceByKey, items.begin(), other.begin(), counting, out.begin(),
          count.begin(), thrust::plus<int>(), 4);
  EXPECT_TRUE(out == (vector{0, 3, 3, 0}));
  RUN_CUB(DeviceScan::InclusiveSumByKey, items.begin(), counting, out.begin(), 4);
  EXPECT_TRUE(out == (vector{0, 1, 3, 3}));
}

TEST_F(Cub, Selects) {
  RUN_CUB(DeviceSelect::If, counting, out.begin(), count.begin(), 9,
          thrust::placeholders::_1 % 3 == 0);
  EXPECT_TRUE(out == (vector{0, 3, 6, 0}) && count[0] == 3);
  RUN_CUB(DevicePartition::If, items.begin(), out.begin(), count.begin(), 4, is_odd{});
  EXPECT_TRUE(out == (vector{3, 3, 1, 4}));
  RUN_CUB(DeviceSelect::UniqueByKey, items.begin(), counting, other.begin(), out.begin(),
          count.begin(), 4);
  EXPECT_TRUE(out == (vector{0, 1, 3, 4}));
}

TEST_F(Cub, SortsAndMerges) {
  const int* keys = items.data().get();
  RUN_CUB(DeviceRadixSort::SortKeys, keys, out.data().get(), 4);
  EXPECT_TRUE(out == (vector{1, 3, 3, 4}));
  RUN_CUB(DeviceSegmentedSort::SortKeys, keys, out.data().get(), 4, 2, offsets.begin(),
          offsets.begin() + 1);
  RUN_CUB(DeviceSegmentedRadixSort::SortKeys, keys, other.data().get(), 4, 2, offsets.begin(),
          offsets.begin() + 1);
  EXPECT_TRUE(out == (vector{3, 4, 1, 3}) && other == out);
  const auto rows = thrust::make_zip_iterator(items.begin(), out.begin());
  RUN_CUB(DeviceMergeSort::SortPairs, rows, other.begin(), 4, thrust::less<>());
  EXPECT_TRUE(items == (vector{1, 3, 3, 4}) && other == (vector{3, 1, 4, 3}));
  RUN_CUB(DeviceMerge::MergeKeys, items.begin(), 2, counting, 2, out.begin());
  EXPECT_TRUE(out == (vector{0, 1, 1, 3}));
}

#if CUB_VERSION >= 300400
TEST_F(Cub, FindsAndScansSegments) {
  RUN_CUB(DeviceFind::FindIf, items.begin(), count.begin(), is_odd{}, 4);
  EXPECT_EQ(count[0], 1);
  RUN_CUB(DeviceSegmentedScan::InclusiveSegmentedSum, items.begin(), out.begin(), offsets.begin(),
          offsets.begin() + 1, 2);
  EXPECT_TRUE(out == (vector{4, 7, 3, 4}));
}
#endif

#if CUB_VERSION >= 300200
TEST_F(Cub, TakesTheGreatest) {
  namespace execution = cuda::execution;
  const auto any_order = execution::require(execution::determinism::not_guaranteed,
                                            execution::output_ordering::unsorted);
  RUN_CUB(DeviceTopK::MaxKeys, items.begin(), count.begin(), 4, 1, any_order);
  EXPECT_EQ(count[0], 4);
}
#endif

}  // namespace cub_test
