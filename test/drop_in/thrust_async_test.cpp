// thrust::async, as programs written for Thrust 1.9 to 2.x use it.
// build: drop_in costly
#include <gtest/gtest.h>
#include <thrust/async/copy.h>
#include <thrust/async/reduce.h>
#include <thrust/async/transform.h>
#include <thrust/future.h>

#if IMPEL_HAS_CUDA || IMPEL_HAS_HIP
#include "support/stream.h"
#endif

namespace thrust_async_test {

TEST(ThrustAsync, EventsChainAndFuturesGiveTheirValues) {
  const thrust::host_vector<int> host(100, 2);
  thrust::device_vector<int> items(100);
  auto copied =
      thrust::async::copy(thrust::host, thrust::device, host.begin(), host.end(), items.begin());
  auto negated = thrust::async::transform(thrust::device.after(copied), items.begin(), items.end(),
                                          items.begin(), thrust::negate<int>());
  const thrust::cuda::unique_eager_event both = thrust::when_all(copied, negated);
  copied = both;
  const auto with_allocator = thrust::device(thrust::device_allocator<void>());
  thrust::device_future<int> sum =
      thrust::async::reduce(with_allocator.after(copied), items.begin(), items.end(), 1);
  EXPECT_TRUE(sum.valid_stream() && sum.valid_content());
  EXPECT_EQ(sum.get(), -199);
  EXPECT_EQ(sum.extract(), -199);
  EXPECT_FALSE(sum.valid_content());
  EXPECT_EQ(thrust::async::reduce(items.begin(), items.end()).get(), -200);
}

TEST(ThrustAsync, AUsingDeclarationGivesTheAsynchronousCall) {
  const thrust::device_vector<int> items(100, 2);
  using thrust::async::reduce;
  thrust::device_future<int> sum = reduce(items.begin(), items.end());
  EXPECT_EQ(sum.extract(), 200);
  EXPECT_FALSE(sum.ready());
  EXPECT_THROW(sum.extract(), thrust::event_error);
}

TEST(ThrustAsync, AfterKeepsAnObjectUntilTheWorkIsOver) {
  auto items = std::make_shared<thrust::device_vector<int>>(100, 2);
  const std::weak_ptr<void> watch = items;
  const auto first = items->begin();
  {
    const auto sum =
        thrust::async::reduce(thrust::device.after(std::move(items)), first, first + 100);
    EXPECT_EQ(watch.expired(), !thrust::detail::is_gpu<thrust::device_system_tag>);
    EXPECT_EQ(sum.get(), 200);
  }
  EXPECT_TRUE(watch.expired());
}

#if IMPEL_HAS_CUDA || IMPEL_HAS_HIP
TEST(ThrustAsync, AFutureNamesItsStream) {
  const test::stream stream;
  const thrust::device_vector<int> items(100, 2);
  const auto sum =
      thrust::async::reduce(thrust::device.on(stream.get()), items.begin(), items.end());
  EXPECT_EQ(sum.stream().native_handle(), stream.get());
  EXPECT_THROW(thrust::device_event().stream(), thrust::event_error);
}
#endif

}  // namespace thrust_async_test
