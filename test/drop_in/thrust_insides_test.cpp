// build: drop_in
// Parts of thrust/detail that libraries built on Thrust reach for.
#include <gtest/gtest.h>
#include <thrust/detail/temporary_array.h>
#include <thrust/detail/type_traits/has_nested_type.h>
#include <thrust/detail/type_traits/is_call_possible.h>
#include <thrust/detail/type_traits/minimum_type.h>
#include <thrust/random/detail/urng_traits.h>
#include <thrust/system/cuda/detail/cross_system.h>
#include <thrust/system/detail/generic/reduce.h>
#include <thrust/system/tbb/detail/par.h>

#include <array>
#include <string_view>

namespace thrust_insides_test {

static_assert(THRUST_PP_ARITY() == 0 && THRUST_PP_ARITY(x) == 1 && THRUST_PP_ARITY((x, y)) == 1);
static_assert(THRUST_PP_ARITY(x, y, z) == 3 && THRUST_PP_ARITY(THRUST_PP_COMMA) == 1);
static_assert(THRUST_PP_IF(0, 4, 5) == 5 && THRUST_PP_IF(7, 4, 5) == 4);
static_assert(THRUST_PP_INC(THRUST_PP_INC(8)) == 10 && THRUST_PP_DEC(1) == 0);
static_assert(std::array{1 THRUST_PP_COMMA_IF(2) 3 THRUST_PP_COMMA_IF(0)}.size() == 2);

#define AREA_0() 0
#define AREA_1(side) ((side) * (side))
#define AREA_2(width, height) ((width) * (height))
#define AREA(...) THRUST_PP_DISPATCH(AREA_, __VA_ARGS__)
static_assert(AREA() == 0 && AREA(3) == 9 && AREA(3, 4) == 12);

#if defined(__CUDACC__) || defined(__HIP__)
__global__ THRUST_HIP_LAUNCH_BOUNDS_DEFAULT void bounded() {}
#endif

__THRUST_DEFINE_HAS_NESTED_TYPE(has_value_type, value_type)
__THRUST_DEFINE_IS_CALL_POSSIBLE(is_callable, operator())
static_assert(has_value_type<std::string_view>::value && !has_value_type<int>::value);
static_assert(is_callable<thrust::negate<int>, long(short)>::value);
static_assert(!is_callable<thrust::negate<int>, void(int, int)>::value);
static_assert(!is_callable<thrust::negate<int>, char*(int)>::value);
static_assert(std::is_same_v<thrust::detail::minimum_type<int*, void*, char*>::type, void*>);

static_assert(thrust::detail::is_numeric<double>::value &&
              !thrust::detail::is_numeric<int*>::value);
static_assert(thrust::detail::is_non_const_reference_v<int&> &&
              !thrust::detail::is_non_const_reference_v<int>);
static_assert(thrust::detail::is_pointer_system_convertible_v<thrust::omp::pointer<int>,
                                                              thrust::cpp::pointer<char>>);
static_assert(!thrust::detail::is_pointer_system_convertible_v<thrust::cuda::pointer<int>, int*>);

using minstd_range = thrust::random::detail::urng_traits<thrust::minstd_rand>;
static_assert(minstd_range::min() == 1 && minstd_range::max() == 2147483646);

static_assert(thrust::is_execution_policy_v<thrust::system::tbb::detail::par_t>);
#if !IMPEL_HAS_TBB && defined(TBB_VERSION_MAJOR)
#error "Naming TBB's policy must not need TBB."
#endif

struct stateless {};
static_assert(std::is_same_v<decltype(thrust::seq(stateless{}).get_allocator()), stateless&>);

struct anywhere : thrust::execution_policy<thrust::any_system_tag> {};
static_assert(std::is_same_v<thrust::detail::minimum_system_t<anywhere, anywhere>, anywhere>);
static_assert(std::is_same_v<thrust::detail::minimum_system_t<anywhere, thrust::device_system_tag>,
                             thrust::device_system_tag>);

template <class Vector>
struct unset : Vector {
  explicit unset(std::size_t n) {
    this->m_storage.allocate(n);
    this->m_size = n;
  }
  std::size_t spare() const { return this->m_storage.size() - this->m_size; }
};

TEST(ThrustInsides, ADerivedVectorMakesItsOwnRoom) {
  unset<thrust::device_vector<int>> items(5);
  thrust::sequence(items.begin(), items.end());
  items.pop_back();
  EXPECT_EQ(items.spare(), 1U);
  const auto moved = std::move(items);
  EXPECT_EQ(moved.spare(), 1U);
  EXPECT_TRUE(moved == (std::vector<int>{0, 1, 2, 3}));
}

TEST(ThrustInsides, VectorEqualComparesAcrossSystems) {
  const thrust::device_vector<int> items{1, 2, 3};
  const int same[] = {1, 2, 3};
  const int other[] = {1, 2, 4};
  EXPECT_TRUE(thrust::detail::vector_equal(items.begin(), items.end(), same));
  EXPECT_FALSE(thrust::detail::vector_equal(other, other + 3, items.begin()));
}

TEST(ThrustInsides, TheSystemOfHostAndDeviceCopiesBetweenThem) {
  using thrust::system::detail::generic::select_system;
  thrust::host_system_tag host;
  thrust::device_system_tag device;
  const std::vector<int> source{7, 8, 9};
  thrust::detail::temporary_array<int, thrust::device_system_tag> held(device, host, source.begin(),
                                                                       source.end());
  std::vector<int> back(3);
  thrust::copy(select_system(device, host), held.begin(), held.end(), back.begin());
  EXPECT_EQ(back, source);
}

#if IMPEL_HAS_CUDA
TEST(ThrustInsides, TrivialCopiesCrossInBothDirections) {
  const std::array source{7, 8, 9};
  std::array<int, 3> back{};
  thrust::device_vector<int> held(3);
  EXPECT_EQ(thrust::cuda_cub::trivial_copy_to_device(held.data().get(), source.data(), 3, nullptr),
            cudaSuccess);
  EXPECT_EQ(thrust::cuda_cub::trivial_copy_from_device(back.data(), held.data().get(), 3, nullptr),
            cudaSuccess);
  EXPECT_EQ(back, source);
}
#endif

TEST(ThrustInsides, ATemporaryArrayDestroysWhatItConstructed) {
  thrust::host_system_tag host;
  const std::vector<std::shared_ptr<int>> owners(3, std::make_shared<int>());
  {
    using array = thrust::detail::temporary_array<std::shared_ptr<int>, thrust::host_system_tag>;
    const array copies(host, owners.begin(), owners.size());
    EXPECT_EQ(owners[0].use_count(), 6);
  }
  EXPECT_EQ(owners[0].use_count(), 3);
}

struct logged : thrust::device_execution_policy<logged> {
  int calls = 0;
};

template <class Iterator>
int reduce(logged& policy, Iterator first, Iterator last, int init, thrust::plus<int> add) {
  ++policy.calls;
  return thrust::system::detail::generic::reduce(policy, first, last, init, add);
}

TEST(ThrustInsides, AnOverloadPassesItsCallOnToTheGenericForm) {
  logged policy;
  const thrust::device_vector<int> items{1, 2, 3};
  EXPECT_EQ(thrust::reduce(policy, items.begin(), items.end(), 4, thrust::plus<int>{}), 10);
  EXPECT_EQ(policy.calls, 1);
}

}  // namespace thrust_insides_test
