// The toolkit's CUB, with the drop-in folder supplying the Thrust headers that it includes.
#include <cub/cub.cuh>

#include <gtest/gtest.h>
#include <thrust/device_vector.h>
#include <thrust/tuple.h>

namespace cub_test {

using vector = thrust::device_vector<int>;

static_assert(IMPEL_DROP_IN);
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
  thrust::device_vector<char> scratch(bytes);
  ASSERT_EQ(call(scratch.data().get(), bytes), cudaSuccess);
}

TEST(CubBesideDropIn, SelectsFromFancyIterators) {
  vector out(3);
  vector count(1);
  with_scratch([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceSelect::If(scratch, bytes, thrust::make_counting_iterator(0), out.begin(),
                                 count.begin(), 9, thrust::placeholders::_1 % 3 == 0);
  });
  EXPECT_TRUE(out == (vector{0, 3, 6}) && count[0] == 3);
}

TEST(CubBesideDropIn, MergeSortsAVector) {
  vector items{2, 9, 4};
  with_scratch([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceMergeSort::SortKeys(scratch, bytes, items.begin(), 3, thrust::less<int>());
  });
  EXPECT_TRUE(items == (vector{2, 4, 9}));
}

TEST(CubBesideDropIn, TransformsAVector) {
  vector items{2, 9, 4};
  ASSERT_EQ(cub::DeviceTransform::Transform(items.begin(), items.begin(), 3, thrust::negate<int>()),
            cudaSuccess);
  EXPECT_TRUE(items == (vector{-2, -9, -4}));
}

}  // namespace cub_test
