// build: sample
#include <impel/iterator/iterator_traits.h>

#include <gtest/gtest.h>
#include <impel/device_vector.h>
#include <impel/iterator/advance.h>
#include <impel/iterator/counting_iterator.h>
#include <impel/iterator/permutation_iterator.h>
#include <impel/iterator/retag.h>
#include <impel/iterator/transform_output_iterator.h>
#include <impel/iterator/zip_iterator.h>

#include <array>
#include <deque>
#include <forward_list>
#include <list>
#include <string>
#include <vector>

namespace iterator_traits_test {

namespace detail = impel::detail;
using on_device = impel::device_vector<int>::iterator;
using counter = impel::counting_iterator<int>;
using bits = std::vector<bool>::iterator;
using appender = std::back_insert_iterator<std::vector<int>>;

template <class... Iterators>
using zip = impel::zip_iterator<impel::tuple<Iterators...>>;

template <class Iterator, class System>
constexpr bool belongs_to = std::is_same_v<impel::iterator_system_t<Iterator>, System>;

struct my_tag : impel::device_execution_policy<my_tag> {};

TEST(IteratorTraits, OnlyIteratorsAreIterators) {
  static_assert(detail::is_iterator<const int*> && detail::is_iterator<on_device>);
  static_assert(detail::is_iterator<appender> && detail::is_iterator<counter>);
  static_assert(!detail::is_iterator<void*> && !detail::is_iterator<int (*)(int)>);
  static_assert(!detail::is_iterator<int> && !detail::is_iterator<std::vector<int>>);
}

TEST(IteratorTraits, ContiguousIteratorsAreRecognised) {
  static_assert(impel::is_contiguous_iterator_v<std::vector<int>::const_iterator>);
  static_assert(impel::is_contiguous_iterator_v<std::string::iterator>);
  static_assert(impel::is_contiguous_iterator_v<std::array<int, 2>::iterator>);
  static_assert(impel::is_contiguous_iterator_v<on_device>);
  static_assert(impel::is_contiguous_iterator_v<impel::device_ptr<const int>>);
  static_assert(impel::is_contiguous_iterator_v<decltype(impel::retag<my_tag>(on_device()))>);
  static_assert(!impel::is_contiguous_iterator_v<std::deque<int>::iterator>);
  static_assert(!impel::is_contiguous_iterator_v<std::reverse_iterator<int*>>);
  static_assert(!impel::is_contiguous_iterator_v<bits> &&
                !impel::is_contiguous_iterator_v<counter>);
}

TEST(IteratorTraits, AnAdaptorTakesTheSystemOfItsBases) {
  static_assert(belongs_to<int*, impel::host_system_tag>);
  static_assert(belongs_to<on_device, impel::device_system_tag>);
  static_assert(belongs_to<counter, impel::any_system_tag>);
  static_assert(belongs_to<zip<counter, on_device>, impel::device_system_tag>);
  static_assert(belongs_to<zip<int*, counter>, impel::host_system_tag>);
  static_assert(belongs_to<std::reverse_iterator<on_device>, impel::device_system_tag>);
  static_assert(belongs_to<std::move_iterator<on_device>, impel::device_system_tag>);
  static_assert(
      belongs_to<impel::counting_iterator<int, impel::host_space_tag>, impel::host_system_tag>);
  static_assert(belongs_to<decltype(impel::retag<my_tag>(counter())), my_tag>);
  static_assert(belongs_to<decltype(impel::reinterpret_tag<impel::host_system_tag>(on_device())),
                           impel::host_system_tag>);
}

TEST(IteratorTraits, PackedBitsKeepAnAdaptorOnOneThread) {
  static_assert(detail::allows_parallel_access<zip<int*, counter>>);
  static_assert(detail::allows_parallel_access<std::vector<bool>::const_iterator>);
  static_assert(!detail::allows_parallel_access<bits>);
  static_assert(!detail::allows_parallel_access<zip<int*, zip<bits>>>);
  static_assert(!detail::allows_parallel_access<impel::permutation_iterator<bits, int*>>);
  static_assert(
      !detail::allows_parallel_access<impel::transform_output_iterator<bool (*)(int), bits>>);
  static_assert(!detail::allows_parallel_access<zip<int*, std::list<int>::iterator>>);
}

TEST(IteratorTraits, OnlyInputIteratorsAreSinglePass) {
  static_assert(detail::is_single_pass<std::istream_iterator<int>>);
  static_assert(detail::is_single_pass<zip<std::istream_iterator<int>, counter>>);
  static_assert(!detail::is_single_pass<std::forward_list<int>::iterator>);
  static_assert(!detail::is_single_pass<appender>);
}

TEST(Advance, MovesEveryKindOfIterator) {
  std::list<int> items{1, 2, 3, 4};
  auto position = items.begin();
  impel::advance(position, 3);
  EXPECT_EQ(*position, 4);
  impel::advance(position, -2);
  EXPECT_EQ(*position, 2);
  EXPECT_EQ(*impel::next(position), 3);
  EXPECT_EQ(*impel::prev(items.end(), 2U), 3);
  EXPECT_EQ(impel::distance(position, items.end()), 3);
  EXPECT_EQ(*impel::prev(impel::next(counter(5), 10)), 14);

  std::vector<int> appended;
  *impel::next(std::back_inserter(appended), 3) = 7;
  EXPECT_EQ(appended, std::vector<int>{7});
}

TEST(Advance, UnqualifiedCallsThatAlsoFindTheStandardsAreNotAmbiguous) {
  using std::advance, std::distance, std::next, std::prev;
  counter position(1);
  advance(position, 2);
  EXPECT_EQ(distance(prev(position), next(position, 3)), 4);
}

}  // namespace iterator_traits_test
