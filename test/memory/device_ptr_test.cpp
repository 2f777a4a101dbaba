// build: sample
#include <impel/algorithm/for_each.h>
#include <impel/iterator/counting_iterator.h>
#include <impel/memory/system_memory.h>

#include <sstream>

#include "support/support.h"

namespace device_ptr_test {

using impel::device_ptr;

static_assert(std::is_trivially_copyable_v<device_ptr<int>>);
static_assert(impel::is_contiguous_iterator_v<device_ptr<int>>);
static_assert(std::is_convertible_v<device_ptr<int>, device_ptr<const int>>);
static_assert(std::is_convertible_v<device_ptr<int>, device_ptr<void>>);
static_assert(!std::is_constructible_v<device_ptr<int>, device_ptr<const int>>);
static_assert(!std::is_convertible_v<device_ptr<void>, device_ptr<int>>);
static_assert(std::is_constructible_v<device_ptr<int>, device_ptr<void>>);
static_assert(!std::is_convertible_v<int*, device_ptr<int>>);
static_assert(std::is_convertible_v<int*, impel::cpp::pointer<const int>>);
static_assert(std::is_convertible_v<int*, impel::pointer<int, impel::detail::seq_t>>);
static_assert(!std::is_convertible_v<void*, impel::cpp::pointer<int>>);
static_assert(!std::is_convertible_v<int*, impel::cuda::pointer<int>>);
static_assert(!std::is_constructible_v<impel::cpp::pointer<int>, impel::cuda::pointer<int>>);
static_assert(std::is_convertible_v<impel::omp::pointer<int>, impel::cpp::pointer<int>>);
static_assert(std::is_same_v<impel::detail::rebound_pointer_t<impel::cpp::pointer<void>, int>,
                             impel::cpp::pointer<int>>);
static_assert(std::is_same_v<std::iterator_traits<impel::universal_ptr<int>>::reference, int&>);

template <class A, class B>
using compared = decltype(std::declval<A>() == std::declval<B>());
template <class A, class B>
using ordered = decltype(std::declval<A>() < std::declval<B>());
template <class A, class B>
inline constexpr bool compares =
    impel::detail::is_valid<compared, A, B> || impel::detail::is_valid<ordered, A, B>;

static_assert(compares<device_ptr<int>, device_ptr<const void>>);
static_assert(compares<device_ptr<int>, impel::universal_host_pinned_ptr<int>>);
static_assert(compares<impel::omp::pointer<int>, impel::tbb::pointer<int>>);
static_assert(!compares<device_ptr<int>, device_ptr<float>>);
static_assert(!compares<impel::cpp::pointer<int>, impel::cuda::pointer<int>>);

struct node {
  device_ptr<node> next;  // The element may be incomplete.
};

TEST(DevicePtr, MovesAndComparesAsARawPointerDoes) {
  test::vector<int> items{10, 11, 12, 13};
  const device_ptr<int> first = items.data();
  device_ptr<const int> p = 2 + first;
  EXPECT_EQ(p.get(), first.get() + 2);
  EXPECT_EQ(p - first, 2);
  EXPECT_EQ(*p++, 12);
  EXPECT_EQ(*--p, 12);
  EXPECT_EQ((p -= 1)[2], 13);
  EXPECT_TRUE(first < p && p > first && first <= p - 1 && p != first && p - 1 == first);
  EXPECT_EQ(impel::device_pointer_cast(impel::raw_pointer_cast(first)), first);
  EXPECT_EQ(&items[1], p);
}

TEST(DevicePtr, IsNullUntilSet) {
  device_ptr<node> p;
  EXPECT_TRUE(!p && p == nullptr && nullptr == p);
  test::vector<node> nodes(1);
  p = nodes.data();
  EXPECT_TRUE(p && p != nullptr);
  p = node(nodes[0]).next;
  EXPECT_FALSE(p);
}

TEST(DevicePtr, PrintsAnAddressAndItsReferenceAValue) {
  test::vector<char> letters{'a'};
  std::ostringstream actual;
  std::ostringstream expected;
  actual << letters.data() << letters[0];
  expected << static_cast<void*>(letters.data().get()) << 'a';
  EXPECT_EQ(actual.str(), expected.str());
}

TEST(DeviceReference, AssignsTheElementAndNeverRebinds) {
  test::vector<int> items{1, 2, 3};
  const test::vector<short> others{9};
  impel::device_reference<int> first = items[0];
  const impel::device_reference<int> second = items[1];
  first = second;
  second = 7;
  items[2] = others[0];
  EXPECT_TRUE(test::same(items, {2, 7, 9}));
}

TEST(DeviceReference, UpdatesAsARawReferenceDoes) {
  const auto update = [](auto&& x) {
    ((((x += 40) -= 3) *= 6) /= 4) %= 50;
    ((((x <<= 4) >>= 1) |= 3) &= 62) ^= 5;
    const int before = x++;
    --(++(++x));
    return before + x--;
  };
  int expected = 2;
  test::vector<int> items{2};
  EXPECT_EQ(update(items[0]), update(expected));
  EXPECT_EQ(items[0], expected);
}

TEST(DeviceReference, SwapsTheElements) {
  test::vector<int> items{1, 2, 3, 4};
  auto a = items[0];
  auto b = items[1];
  impel::swap(a, b);
  using std::swap;
  swap(items[2], items[3]);
  swap(a, b);
  a.swap(items[3]);
  EXPECT_TRUE(test::same(items, {3, 2, 4, 1}));
}

struct summing {
  int total;

  IMPEL_HOST_DEVICE summing& operator=(const summing& other) {
    total += other.total;
    return *this;
  }
  summing(const summing&) = default;
  IMPEL_HOST_DEVICE explicit summing(int start) : total(start) {}
};

TEST(DeviceReference, RunsTheElementsOwnAssignment) {
  test::vector<summing> items(1, summing(1));
  items[0] = summing(2);
  EXPECT_EQ(summing(items[0]).total, 3);
}

struct add_and_swap {
  device_ptr<const int> in;
  device_ptr<int> out;

  IMPEL_DEVICE void operator()(int i) const {
    out[2 * i] += in[i];
    impel::swap(out[2 * i], out[2 * i + 1]);
  }
};

TEST(DeviceReference, WorksInsideAKernel) {
  const test::vector<int> in{10, 20};
  test::vector<int> out{1, 2, 3, 4};
  impel::for_each_n(test::policy(), impel::counting_iterator<int>(0), 2,
                    add_and_swap{in.data(), out.data()});
  EXPECT_TRUE(test::same(out, {2, 11, 4, 23}));
}

TEST(DeviceReference, IsSwappedByAQualifiedStdSwap) {
  test::vector<int> items{1, 2, 3, 4};
  auto a = items[0];
  auto b = items[1];
  std::swap(a, b);
  auto one = impel::make_tuple(items[2]);
  auto other = impel::make_tuple(items[3]);
  std::swap(one, other);
  EXPECT_TRUE(test::same(items, {2, 1, 4, 3}));
}

TEST(DeviceReference, ComputesInTheOperandsType) {
  test::vector<int> items{10, 10, 10, -10, 10};
  const test::vector<double> half{0.5};
  items[0] *= 0.5;
  items[1] /= 2.5;
  items[2] -= half[0];
  items[3] += 0.5F;
  items[4] %= std::int64_t{1} << 32;
  EXPECT_TRUE(test::same(items, {5, 4, 9, -9, 10}));
  test::vector<unsigned char> bytes{200};
  EXPECT_EQ(bytes[0] /= 256, 0);
  EXPECT_TRUE(items[0] != 5.5 && items[0] < 5.5 && 4.5 < items[0] && bytes[0] < half[0]);
}

template <class T>
struct boxed {
  T held;
};

template <class T>
bool operator<(const boxed<T>& a, const boxed<T>& b) {
  return a.held < b.held;
}

TEST(DeviceReference, ComparesWithAnotherByItsElementsTemplate) {
  const test::vector<boxed<int>> boxes{{1}, {2}};
  EXPECT_TRUE(boxes[0] < boxes[1]);
  EXPECT_FALSE(boxes[1] < boxes[0]);
  static_assert(!impel::detail::is_valid<compared, decltype(boxes[0]), decltype(boxes[1])>);
  test::vector<impel::pair<int, int>> pairs{{1, 2}, {1, 3}, {1, 2}};
  EXPECT_TRUE(pairs[0] == pairs[2] && pairs[0] != pairs[1]);
  EXPECT_TRUE(pairs[1] > pairs[0] && pairs[0] <= pairs[2] && pairs[1] >= pairs[2]);
}

}  // namespace device_ptr_test
