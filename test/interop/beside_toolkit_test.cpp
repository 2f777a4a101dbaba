// <impel/...> in one file with the toolkit's Thrust and libcu++, and under nvcc with CUB.
#include <gtest/gtest.h>
#include <impel/cuda_std.h>
#include <impel/impel.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>

#include <cuda/functional>
#include <cuda/std/functional>
#include <cuda/std/tuple>
#include <vector>

#ifdef __CUDACC__
#include <cub/device/device_reduce.cuh>
#endif

namespace beside_toolkit_test {

using impel::detail::operator_kind;
using impel::detail::operator_kind_of;
using ints = std::vector<int>;

static_assert(operator_kind_of<thrust::less<int>, int> == operator_kind::less);
static_assert(operator_kind_of<cuda::std::plus<>, int> == operator_kind::plus);
static_assert(operator_kind_of<cuda::maximum<>, int> == operator_kind::maximum);
static_assert(impel::is_contiguous_iterator_v<thrust::device_vector<int>::iterator>);
static_assert(cuda::std::tuple_size<impel::tuple<int, char>>::value == 2);

template <class Vector>
ints contents(const Vector& items) {
  ints result(items.size());
  impel::copy(items.begin(), items.end(), result.begin());
  return result;
}

TEST(BesideToolkit, SortsThrustsVectorsWithItsFunctors) {
  thrust::device_vector<int> items{2, 9, 4};
  impel::sort(items.begin(), items.end(), thrust::greater<int>());
  EXPECT_EQ(contents(items), (ints{9, 4, 2}));
  EXPECT_EQ(impel::reduce(items.begin(), items.end(), 0, cuda::maximum<>()), 9);
  EXPECT_EQ(thrust::reduce(items.begin(), items.end(), 0, impel::plus<>()), 15);
}

TEST(BesideToolkit, MakesVectorsFromThrustsRanges) {
  const thrust::host_vector<int> theirs{1, 2, 3};
  const impel::device_vector<int> ours(theirs.begin(), theirs.end());
  EXPECT_EQ(contents(ours), (ints{1, 2, 3}));
}

TEST(BesideToolkit, ReadsAndWritesThroughThrustsFancyIterators) {
  thrust::device_vector<int> counted(3);
  thrust::device_vector<int> negated(3);
  const thrust::counting_iterator<int> from_one(1);
  const auto in = thrust::make_zip_iterator(
      from_one, thrust::make_transform_iterator(from_one, cuda::std::negate<int>()));
  impel::copy_n(in, 3, impel::make_zip_iterator(counted.begin(), negated.begin()));
  impel::reverse(thrust::make_zip_iterator(counted.begin(), negated.begin()),
                 thrust::make_zip_iterator(counted.end(), negated.end()));
  EXPECT_EQ(contents(counted), (ints{3, 2, 1}));
  EXPECT_EQ(contents(negated), (ints{-3, -2, -1}));
}

struct difference {
  IMPEL_HOST_DEVICE int operator()(cuda::std::tuple<int, int> both) const {
    const impel::pair<int, int> ours = both;
    return impel::get<0>(both) - cuda::std::get<1>(ours);
  }
};

TEST(BesideToolkit, TuplesConvertBothWays) {
  const impel::device_vector<int> items{5, 3, 10};
  const auto pairs = impel::make_zip_iterator(items.begin() + 1, items.begin());
  EXPECT_EQ(impel::transform_reduce(pairs, pairs + 2, difference{}, 0, cuda::std::plus<>()), 5);
  EXPECT_TRUE(impel::make_tuple(1, 2) < cuda::std::make_tuple(1, 3));
}

#ifdef __CUDACC__
TEST(BesideToolkit, CubTakesImpelsIterators) {
  impel::device_vector<int> sum(1);
  const impel::counting_iterator<int> from_one(1);
  std::size_t bytes = 0;
  ASSERT_EQ(cub::DeviceReduce::Sum(nullptr, bytes, from_one, sum.begin(), 100), cudaSuccess);
  impel::device_vector<char> scratch(bytes);
  ASSERT_EQ(cub::DeviceReduce::Sum(scratch.data().get(), bytes, from_one, sum.begin(), 100),
            cudaSuccess);
  EXPECT_EQ(contents(sum), ints{5050});
}
#endif

}  // namespace beside_toolkit_test
