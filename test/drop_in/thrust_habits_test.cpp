// build: drop_in
// Habits of programs written for Thrust that its documentation does not mention.
#include <gtest/gtest.h>
#include <thrust/detail/caching_allocator.h>
#include <thrust/detail/integer_traits.h>
#include <thrust/detail/temporary_array.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/system/detail/generic/select_system.h>
#include <thrust/rocthrust_version.hpp>

#include <string_view>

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

namespace traits {

namespace detail = thrust::detail;
using std::is_same_v;

template <class Trait, class Type>
constexpr bool gives = is_same_v<typename Trait::type, Type>;
template <class Trait>
using type_of = typename Trait::type;
template <class Trait>
constexpr bool is_disabled = !detail::is_valid<type_of, Trait>;
using an_int = detail::identity_<int>;
using yes = thrust::true_type;
using no = thrust::false_type;

static_assert(gives<detail::disable_if<false, int>, int> && is_disabled<detail::disable_if<true>>);
static_assert(gives<detail::enable_if_convertible<int*, void*, char>, char>);
static_assert(is_same_v<detail::enable_if_convertible_t<int*, void*>, void>);
static_assert(is_disabled<detail::disable_if_convertible<int*, void*>>);
static_assert(gives<detail::lazy_enable_if<true, an_int>, int>);
static_assert(is_disabled<detail::lazy_disable_if<true, an_int>>);
static_assert(gives<detail::eval_if<false, std::enable_if<false>, an_int>, int>);
static_assert(gives<detail::larger_type<char, long>, long> && gives<thrust::voider<int>, void>);
static_assert(gives<detail::add_reference<int>, int&> &&
              gives<thrust::remove_cvref<const int&>, int>);

static_assert(detail::is_pod<int>::value && !detail::is_pod<vector>::value);
static_assert(detail::has_trivial_assign<counting>::value &&
              !detail::has_trivial_constructor<counting>::value);
static_assert(detail::has_trivial_copy_constructor<counting>::value &&
              !detail::has_trivial_destructor<vector>::value);
static_assert(!detail::is_non_bool_integral<bool>::value &&
              detail::is_non_bool_arithmetic<float>::value);
static_assert(detail::is_non_const_reference<int&>::value &&
              !detail::is_non_const_reference<const int&>::value);
static_assert(!detail::and_<yes, no>::value && detail::or_<no, yes>::value &&
              detail::not_<no>::value);
static_assert(!thrust::conjunction_value_v<true, false> &&
              thrust::disjunction_value_v<false, true>);
static_assert(thrust::negation_value<false>::value && !thrust::negation_value_v<true>);

static_assert(is_same_v<thrust::unary_traits<thrust::logical_not<int>>::argument_type, int>);
static_assert(is_same_v<thrust::binary_traits<thrust::less<int>>::result_type, bool>);
static_assert(thrust::is_operator_less_function_object<thrust::less<>>::value);
static_assert(!thrust::is_operator_greater_function_object<thrust::less<>>::value);
static_assert(is_same_v<thrust::integer_sequence_push_front<int, 1, std::integer_sequence<int, 2>>,
                        thrust::integer_sequence_push_back<int, 2, std::integer_sequence<int, 1>>>);

static_assert(is_same_v<detail::it_value_t<vector::iterator>, int>);
static_assert(is_same_v<decltype(true ? std::declval<thrust::tuple<int>&>()
                                      : *std::declval<thrust::zip_iterator<thrust::tuple<int*>>>()),
                        thrust::tuple<int>>);
static_assert(is_same_v<detail::it_reference_t<vector::iterator>, thrust::device_reference<int>>);
static_assert(is_same_v<detail::it_pointer_t<vector::iterator>, thrust::device_ptr<int>>);
static_assert(is_same_v<detail::it_difference_t<int*>, std::ptrdiff_t>);
static_assert(is_same_v<detail::contiguous_iterator_raw_pointer_t<vector::iterator>, int*>);
static_assert(is_same_v<detail::try_unwrap_contiguous_iterator_return_t<vector::reverse_iterator>,
                        vector::reverse_iterator>);
static_assert(thrust::is_indirectly_trivially_relocatable_to<int*, vector::iterator>::value);
static_assert(
    !thrust::is_indirectly_trivially_relocatable_to<int*, vector::reverse_iterator>::value);
static_assert(!thrust::is_trivially_relocatable_to<int, long>::value);
static_assert(gives<detail::raw_reference<thrust::device_reference<int>>, int&>);
static_assert(gives<detail::pointer_element<thrust::device_ptr<int>>, int>);
static_assert(gives<detail::pointer_raw_pointer<thrust::device_ptr<int>>, int*>);
static_assert(gives<detail::allocator_system<vector::allocator_type>, thrust::device_system_tag>);
static_assert(gives<detail::minimum_system<thrust::any_system_tag, counting>, counting>);
static_assert(is_same_v<detail::iterator_facade_category_t<thrust::host_system_tag,
                                                           thrust::forward_traversal_tag>,
                        thrust::forward_host_iterator_tag>);

static_assert(detail::integer_traits<short>::const_min == SHRT_MIN);
static_assert(!detail::integer_traits<float>::is_integral);
static_assert(detail::round_i(9, 4) == 12 && detail::divide_ri(9, 4) == 3);
static_assert(detail::is_power_of_2(64) && !detail::is_power_of_2(96));
static_assert(alignof(detail::aligned_type<64>::type) == 64 &&
              detail::aligned_storage_size(9, 8) == 16);

}  // namespace traits

namespace macros {

THRUST_EXEC_CHECK_DISABLE
template <class T>
THRUST_NODISCARD THRUST_FUNCTION THRUST_CONSTEXPR auto doubled(T&& x)
    THRUST_DECLTYPE_RETURNS(2 * THRUST_FWD(x))

        THRUST_INLINE_CONSTANT int six = doubled(3);
THRUST_STATIC_ASSERT(six == 6 && noexcept(doubled(3)));
THRUST_STATIC_ASSERT_MSG(THRUST_PP_CAT5(1, 2, 3, 4, 5) == 12345, "pastes in order");
static_assert(std::string_view(THRUST_PP_STRINGIZE(THRUST_PP_CAT2(a, THRUST_TRUE))) == "a1");
static_assert(THRUST_VERSION / 100 == THRUST_MAJOR_VERSION * 1000 + THRUST_MINOR_VERSION &&
              ROCTHRUST_VERSION_MAJOR == 4);
static_assert(THRUST_CPP_DIALECT == 2000 + __cplusplus / 100 % 100);
static_assert(THRUST_IS_HOST_CODE != THRUST_IS_DEVICE_CODE);
static_assert(THRUST_MR_DEFAULT_ALIGNMENT == THRUST_ALIGNOF(std::max_align_t));
static_assert(std::is_same_v<THRUST_NS_QUALIFIER::__THRUST_DEVICE_SYSTEM_NAMESPACE::tag,
                             thrust::device_system_tag>);

constexpr int narrowed(long wide) {
  int narrow = 0;
  THRUST_DISABLE_MSVC_POSSIBLE_LOSS_OF_DATA_WARNING(narrow = static_cast<int>(wide))
  THRUST_DISABLE_CLANG_SELF_ASSIGNMENT_WARNING(narrow = narrow)
  return narrow;
}
static_assert(narrowed(5) == 5);

}  // namespace macros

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
