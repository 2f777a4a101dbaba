// Beside libcu++, the drop-in folder's tuples, pairs and constants are libcu++'s.
#include <gtest/gtest.h>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/mr/disjoint_pool.h>
#include <thrust/reverse.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/type_traits/is_contiguous_iterator.h>

#include <algorithm>
#include <cuda/std/tuple>
#include <string>
#include <vector>

namespace vocabulary_test {

/// The even numbers. Only libcu++'s traits describe it.
struct evens {
  int at;
  __host__ __device__ int operator*() const { return 2 * at; }
  __host__ __device__ evens& operator++() { return *this += 1; }
  __host__ __device__ evens& operator+=(std::ptrdiff_t n) {
    return at += static_cast<int>(n), *this;
  }
  __host__ __device__ evens operator+(std::ptrdiff_t n) const { return evens{at} += n; }
  __host__ __device__ std::ptrdiff_t operator-(evens other) const { return at - other.at; }
};

/// A place in a numbered allocation, with no address. Only libcu++'s traits describe it.
struct handle {
  int allocation;
  std::ptrdiff_t offset;
  handle operator+(std::ptrdiff_t n) const { return {allocation, offset + n}; }
  bool operator==(handle other) const {
    return allocation == other.allocation && offset == other.offset;
  }
};

}  // namespace vocabulary_test

template <>
struct cuda::std::iterator_traits<vocabulary_test::evens> {
  using value_type = int;
  using reference = int;
  using pointer = void;
  using difference_type = ::std::ptrdiff_t;
  using iterator_category = thrust::random_access_device_iterator_tag;
};

template <>
struct cuda::std::pointer_traits<vocabulary_test::handle> {
  template <class>
  using rebind = vocabulary_test::handle;
  __host__ __device__ static void* to_address(vocabulary_test::handle /*place*/) noexcept {
    return nullptr;
  }
};

namespace vocabulary_test {

using ints = std::vector<int>;
using row = cuda::std::tuple<int, int>;
using reference = thrust::zip_iterator<thrust::tuple<int*, int*>>::reference;

static_assert(std::is_same_v<thrust::tuple<int, int>, row>);
static_assert(std::is_same_v<thrust::pair<int, char>, cuda::std::pair<int, char>>);
static_assert(std::is_same_v<thrust::true_type, cuda::std::true_type>);
static_assert(
    std::is_same_v<thrust::detail::integral_constant<bool, false>::type, cuda::std::false_type>);
static_assert(std::is_base_of_v<cuda::std::true_type, thrust::is_contiguous_iterator<int*>>);
static_assert(std::is_base_of_v<cuda::std::true_type, thrust::is_trivially_relocatable<int>>);
static_assert(std::is_base_of_v<cuda::std::tuple<int&, int&>, reference>);
static_assert(cuda::std::tuple_size<reference>::value == 2);
static_assert(std::is_same_v<cuda::std::tuple_element_t<1, reference>, int&>);
static_assert(
    std::is_same_v<decltype(true ? std::declval<row&>() : std::declval<reference>()), row>);

static_assert(thrust::is_contiguous_iterator_v<const thrust::device_ptr<int>&>);
static_assert(thrust::detail::is_commutative<cuda::std::plus<float>>::value);
static_assert(!thrust::detail::is_commutative<thrust::minus<int>>::value);
static_assert(!thrust::is_trivially_relocatable_v<thrust::tuple<int, std::string>>);

static_assert(cuda::proclaims_copyable_arguments<thrust::plus<int>>::value);
static_assert(!cuda::proclaims_copyable_arguments<thrust::plus<row>>::value);
static_assert(!cuda::proclaims_copyable_arguments<thrust::plus<>>::value);
static_assert(cuda::ceil_div(7, 2) == 4);
static_assert(
    std::is_same_v<thrust::transform_iterator<cuda::std::identity, int*>::reference, int>);

template <class A, class B>
using compared = decltype(std::declval<A>() == std::declval<B>());
static_assert(
    impel::detail::is_valid<compared, thrust::cpp::reference<int>, thrust::cuda::reference<int>> ==
    (THRUST_VERSION < 300400));

using void_pointer = cuda::std::pointer_traits<thrust::cpp::pointer<void>>;
static_assert(std::is_same_v<void_pointer::rebind<int>, thrust::cpp::pointer<int>>);
static_assert(
    std::is_same_v<cuda::std::pointer_traits<thrust::device_ptr<int>>::raw_pointer, int*>);

// What keeps tuples on the fast paths.
static_assert(impel::detail::is_light<row> && impel::detail::is_light<thrust::pair<int, float>>);
static_assert(std::is_trivially_copyable_v<row> &&
              std::is_trivially_copyable_v<thrust::pair<int, float>>);
static_assert(impel::detail::is_packable<row>);

ints contents(const thrust::device_vector<int>& items) {
  ints result(items.size());
  thrust::copy(items.begin(), items.end(), result.begin());
  return result;
}

TEST(Vocabulary, LibcudacxxReadsAnAlgorithmsPair) {
  int items[] = {4, 1, 9};
  EXPECT_EQ(cuda::std::get<1>(thrust::minmax_element(thrust::seq, items, items + 3)), items + 2);
}

struct difference {
  template <class A, class B>
  __host__ __device__ int operator()(const cuda::std::tuple<A, B>& both) const {
    return cuda::std::get<0>(both) - cuda::std::get<1>(both);
  }
};

TEST(Vocabulary, ZipsSortReverseAndMatchATemplateOnTheDevice) {
  thrust::device_vector<int> a{2, -1, 2, 0};
  thrust::device_vector<int> b{8, 7, -6, 5};
  const auto rows = thrust::make_zip_iterator(cuda::std::make_tuple(a.begin(), b.begin()));
  thrust::sort(rows, rows + 4);
  thrust::reverse(rows, rows + 4);
  EXPECT_EQ(contents(b), (ints{8, -6, 5, 7}));
  thrust::device_vector<row> held(rows, rows + 4);
  rows[0] = held[3];
  thrust::transform(rows, rows + 4, a.begin(), difference{});
  EXPECT_EQ(contents(a), (ints{-8, 8, -5, -8}));
}

TEST(Vocabulary, LibcudacxxTakesAZipsReferenceApart) {
  int a[] = {1, 2};
  long b[] = {3, 4};
  const auto rows = thrust::make_zip_iterator(a, b);
  EXPECT_EQ(cuda::std::apply([](int x, long y) { return x + y; }, rows[1]), 6);
  EXPECT_TRUE(cuda::std::tuple_cat(rows[0], row(5, 6), rows[1]) ==
              thrust::make_tuple(1, 3, 5, 6, 2, 4));
  EXPECT_TRUE(thrust::tuple_cat(row(5, 6), rows[1]) == thrust::make_tuple(5, 6, 2, 4));
  auto [first, second] = rows[0];
  second = first + 8;
  const cuda::std::pair<long, long> two = rows[0];
  const std::tuple<long, long> standard = rows[0];
  EXPECT_TRUE(two.second == 9 && std::get<1>(standard) == 9);
  const thrust::tuple<thrust::tuple<int, long>, int> nested =
      *thrust::make_zip_iterator(rows, a + 1);
  EXPECT_TRUE(nested == thrust::make_tuple(thrust::make_tuple(1, 9L), 2));
  EXPECT_TRUE(rows[0] < rows[1] && thrust::make_tuple(2, 4L) == rows[1]);
}

TEST(Vocabulary, EverySwapOfReferencesKeepsBothValues) {
  int items[] = {1, 2};
  const auto rows = thrust::make_zip_iterator(items + 0);
  const auto swaps = [&](auto swap) {
    const int before = items[0];
    swap();
    return items[1] == before && items[0] == 3 - before;
  };
  auto one = rows[0];
  auto other = rows[1];
  auto tied = thrust::tie(items[0]);
  auto tied_other = thrust::tie(items[1]);
  EXPECT_TRUE(swaps([&] { std::swap(one, other); }));
  EXPECT_TRUE(swaps([&] { cuda::std::swap(one, other); }));
  EXPECT_TRUE(swaps([&] { std::iter_swap(rows, rows + 1); }));
  EXPECT_TRUE(swaps([&] { std::swap(tied, tied_other); }));
  EXPECT_TRUE(swaps([&] { thrust::swap(thrust::tie(items[0]), thrust::tie(items[1])); }));
  EXPECT_TRUE(swaps([&] {
    using std::swap;
    swap(tied, tied_other);
  }));
}

TEST(Vocabulary, CopyingAZipsReferenceLeavesItsElements) {
  const std::string text(40, 'x');
  std::string items[] = {text, "", ""};
  int numbers[] = {1, 2, 3};
  const auto rows = thrust::make_zip_iterator(items + 0, numbers + 0);
  rows[1] = rows[0];
  thrust::tie(items[2], numbers[2]) = rows[0];
  const thrust::tuple<std::string, int> copy = rows[0];
  EXPECT_EQ(std::count(items, items + 3, text), 3);
  EXPECT_EQ(thrust::get<0>(copy), text);
}

TEST(Vocabulary, ARowThatStartsWithADiscardKeepsItsOtherElements) {
  int items[] = {7};
  auto first = *thrust::make_zip_iterator(thrust::make_discard_iterator(), items + 0);
  const thrust::tuple<thrust::discard_iterator<>::value_type, int> copy(first);
  EXPECT_EQ(thrust::get<1>(copy), 7);
}

TEST(Vocabulary, AnIteratorMayBeDescribedToLibcudacxxAlone) {
  static_assert(std::is_same_v<thrust::iterator_system_t<evens>, thrust::device_system_tag>);
  EXPECT_EQ(thrust::reduce(thrust::seq, evens{0}, evens{4}), 12);
}

struct handles final : thrust::mr::memory_resource<handle> {
  int made = 0;
  ints freed;

  handle do_allocate(std::size_t /*bytes*/, std::size_t /*alignment*/) override {
    return {++made, 0};
  }
  void do_deallocate(handle place, std::size_t /*bytes*/, std::size_t /*alignment*/) override {
    freed.push_back(place.allocation);
  }
};

TEST(Vocabulary, APoolOfHandlesGivesBackOnlyItsIdleChunks) {
  handles upstream;
  thrust::mr::new_delete_resource books;
  thrust::mr::disjoint_unsynchronized_pool_resource<handles, thrust::mr::new_delete_resource> pool(
      &upstream, &books);
  std::vector<handle> blocks;
  while (upstream.made < 3) blocks.push_back(pool.do_allocate(64));
  for (const handle block : blocks) {
    if (!(block == handle{2, 64})) pool.do_deallocate(block, 64);
  }
  pool.squeeze();
  EXPECT_EQ(upstream.freed, (ints{1, 3}));
}

struct tied_at {
  std::string* items;
  thrust::tuple<std::string&> operator()(int i) const { return thrust::tie(items[i]); }
};

TEST(Vocabulary, CopyingARangeOfTiesLeavesItsElements) {
  const std::string text(40, 'x');
  std::string items[] = {text, ""};
  const auto ties =
      thrust::make_transform_iterator(thrust::counting_iterator<int>(0), tied_at{items});
  thrust::copy_n(thrust::host, ties, 1, ties + 1);
  EXPECT_EQ(std::count(items, items + 2, text), 2);
}

}  // namespace vocabulary_test
