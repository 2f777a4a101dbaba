// build: drop_in sample
// What programs written for Thrust rely on besides its algorithms. It includes few headers on
// purpose, since programs lean on what those bring along.
#include <gtest/gtest.h>
#include <thrust/for_each.h>
#include <thrust/system/cuda/experimental/pinned_allocator.h>
#include <thrust/system/hip/execution_policy.h>

namespace thrust_names_test {

struct money {
  int cents;
};

struct handle {
  ~handle() {}  // Not trivial, so relocatable only by proclamation.
};

struct twice : thrust::unary_function<int, int> {
  __host__ __device__ int operator()(int x) const { return 2 * x; }
};

}  // namespace thrust_names_test

namespace thrust {

template <>
struct less<thrust_names_test::money> {
  __host__ __device__ bool operator()(thrust_names_test::money a,
                                      thrust_names_test::money b) const {
    return a.cents < b.cents;
  }
};

namespace detail {
inline constexpr int reopened = sizeof(index_t);
}

}  // namespace thrust

THRUST_NAMESPACE_BEGIN
template <>
struct tuple_size<thrust_names_test::money> : detail::integral_constant<int, 1> {};
THRUST_NAMESPACE_END

THRUST_PROCLAIM_TRIVIALLY_RELOCATABLE(thrust_names_test::handle)

namespace thrust_names_test {

#if defined(__CUDACC__) && __CUDACC_VER_MAJOR__ == 12
static_assert(THRUST_MAJOR_VERSION == 2);
#else
static_assert(THRUST_MAJOR_VERSION == 3);
#endif
static_assert(THRUST_HOST_SYSTEM == THRUST_HOST_SYSTEM_CPP);
static_assert(std::is_same_v<thrust::pair<int, int>, impel::pair<int, int>>);
static_assert(thrust::tuple_size<money>::value == 1 && thrust::detail::reopened == 8);
static_assert(thrust::is_trivially_relocatable_v<handle>);
static_assert(!thrust::is_trivially_relocatable<std::string>::value);
static_assert(thrust::is_operator_less_or_greater_function_object_v<std::greater<int>>);
static_assert(!thrust::is_operator_plus_function_object<thrust::minus<int>>::value);
static_assert(thrust::is_execution_policy<thrust::system::cuda::detail::par_t>::value);
static_assert(
    std::is_same_v<thrust::make_reversed_index_sequence<3>, thrust::index_sequence<2, 1, 0>>);
static_assert(thrust::detail::log2_ri(8) == 3 && thrust::detail::log2_ri(9) == 4);
static_assert(std::is_base_of_v<std::bad_alloc, thrust::system::detail::bad_alloc>);

TEST(ThrustNames, OneHeaderBringsAlgorithmsIteratorsAndVectors) {
  thrust::device_vector<int> items(3);
  thrust::transform(thrust::counting_iterator<int>(1), thrust::counting_iterator<int>(4),
                    items.begin(), twice());
  EXPECT_EQ(items[2], 6);
}

TEST(ThrustNames, ASpecialisedFunctorIsUsed) {
  const money prices[] = {{5}, {2}, {7}};
  EXPECT_EQ(thrust::min_element(thrust::seq, prices, prices + 3, thrust::less<money>())->cents, 2);
}

TEST(ThrustNames, APolicyGivesItsStream) {
  int place = 0;
  auto* const stream = reinterpret_cast<ihipStream_t*>(&place);
  const thrust::hip_rocprim::execute_on_stream policy = thrust::hip::par_nosync.on(stream);
  EXPECT_EQ(thrust::hip_rocprim::stream(policy), stream);
#if IMPEL_HAS_CUDA
  EXPECT_EQ(thrust::cuda_cub::stream(thrust::cuda::par), cudaStreamLegacy);
#else
  EXPECT_EQ(thrust::cuda_cub::stream(thrust::cuda::par), nullptr);
#endif
}

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
TEST(ThrustNames, TheOldPinnedAllocatorServesAHostVector) {
  const thrust::host_vector<int, thrust::cuda::experimental::pinned_allocator<int>> pinned(3, 7);
  const thrust::device_vector<int> items = pinned;
  EXPECT_EQ(items[2], 7);
}

TEST(ThrustNames, TheRuntimesStatusIsWaitedForAndThrown) {
  EXPECT_NO_THROW(thrust::cuda_cub::throw_on_error(thrust::cuda_cub::synchronize(thrust::device)));
  EXPECT_THROW(thrust::cuda_cub::throw_on_error(cudaErrorInvalidValue, "a step"),
               thrust::system_error);
}
#endif

#if IMPEL_CUDA_KERNELS
int frees = 0;

cudaError_t counted_free(void* address) {
  ++frees;
  return cudaFree(address);
}

TEST(ThrustNames, AResourceIsMadeOfTwoFunctions) {
  using resource = thrust::system::cuda::detail::cuda_memory_resource<cudaMalloc, counted_free,
                                                                      thrust::cuda::pointer<void>>;
  using allocator =
      thrust::mr::stateless_resource_allocator<int, thrust::device_ptr_memory_resource<resource>>;
  EXPECT_EQ((thrust::device_vector<int, allocator>(3, 7)[2]), 7);
  EXPECT_EQ(frees, 1);
}
#endif

}  // namespace thrust_names_test
