// build: drop_in
// Habits of programs written for Thrust that its documentation does not mention.
#include <gtest/gtest.h>
#include <thrust/detail/caching_allocator.h>
#include <thrust/detail/integer_traits.h>
#include <thrust/detail/temporary_array.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/system/detail/generic/select_system.h>

namespace thrust_habits_test {

using vector = thrust::device_vector<int>;

struct counting : thrust::device_execution_policy<counting> {
  int buffers = 0;
};

template <class T>
auto get_temporary_buffer(counting& policy, std::ptrdiff_t n) {
  ++policy.buffers;
  return thrust::get_temporary_buffer<T>(thrust::device, n);
}

template <class Pointer>
void return_temporary_buffer(counting& policy, Pointer buffer, std::ptrdiff_t n) {
  --policy.buffers;
  thrust::return_temporary_buffer(thrust::device, buffer, n);
}

static_assert(thrust::detail::integer_traits<short>::const_min == SHRT_MIN);
static_assert(!thrust::detail::integer_traits<float>::is_integral);
static_assert(!thrust::detail::is_non_bool_integral<bool>::value && thrust::true_type::value);
static_assert(thrust::detail::round_i(9, 4) == 12 && THRUST_PP_CAT3(1, 2, 3) == 123);

namespace both_directives {
using namespace std;     // NOLINT(google-build-using-namespace)
using namespace thrust;  // NOLINT(google-build-using-namespace)
static_assert(numeric_limits<unsigned char>::digits == 8);
}  // namespace both_directives

TEST(ThrustHabits, ATemporaryArrayTakesThePolicysBuffers) {
  counting policy;
  const vector items{4, 5, 6};
  {
    const thrust::detail::temporary_array<int, counting> copy(policy, items.begin(), items.end());
    EXPECT_EQ(policy.buffers, 1);
    EXPECT_EQ(thrust::reduce(copy.begin(), copy.end()), 15);
  }
  EXPECT_EQ(policy.buffers, 0);
}

TEST(ThrustHabits, ALiteralInitNarrowsTheSumWithNoWarning) {
  const float halves[] = {1.5F, 2.5F};
  EXPECT_EQ(thrust::reduce(halves, halves + 2, 0), 3);
  long long items[] = {(1LL << 32) + 1, 2, 3};
  thrust::exclusive_scan(items, items + 3, items, 0);
  EXPECT_EQ(items[2], 3);
}

TEST(ThrustHabits, SelectSystemGivesTheOneThatServesAll) {
  using thrust::system::detail::generic::select_system;
  counting mine;
  thrust::device_system_tag device;
  thrust::any_system_tag any;
  EXPECT_EQ(&select_system(any, mine), &mine);
  EXPECT_EQ(&select_system(mine, device, any), &device);
  static_assert(std::is_same_v<decltype(select_system(any)), thrust::device_system_tag>);
}

TEST(ThrustHabits, TheCachingAllocatorReusesItsMemory) {
  auto allocator = thrust::detail::single_device_tls_caching_allocator();
  const auto bytes = allocator.allocate(100);
  allocator.deallocate(bytes, 100);
  EXPECT_EQ(allocator.allocate(100), bytes);
  allocator.deallocate(bytes, 100);
}

TEST(ThrustHabits, FancyPointersAreCast) {
  vector items{0, -1};
  const thrust::device_ptr<void> untyped = items.data();
  EXPECT_EQ(thrust::static_pointer_cast<thrust::device_ptr<int>>(untyped), items.data());
  EXPECT_EQ(thrust::detail::contiguous_iterator_raw_pointer_cast(items.begin()), untyped.get());
  EXPECT_EQ(thrust::reinterpret_pointer_cast<thrust::device_ptr<unsigned>>(items.data())[1], ~0U);
}

TEST(ThrustHabits, APolicyTypeIsSpelledWithItsAllocatorAndStreamBase) {
  using spelled = thrust::detail::execute_with_allocator<std::allocator<char>,
                                                         thrust::cuda_cub::execute_on_stream_base>;
  int place = 0;
  auto* const stream = reinterpret_cast<CUstream_st*>(&place);
  const spelled policy = thrust::cuda::par(std::allocator<char>()).on(stream);
  EXPECT_EQ(thrust::cuda_cub::stream(policy), stream);
  EXPECT_EQ(thrust::cuda_cub::stream(thrust::cuda_cub::execute_on_stream(stream)), stream);
}

}  // namespace thrust_habits_test
