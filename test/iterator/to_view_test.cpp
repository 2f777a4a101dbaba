#include <impel/iterator/to_view.h>

#include <gtest/gtest.h>
#include <impel/device_vector.h>
#include <impel/iterator/counting_iterator.h>
#include <impel/iterator/reverse_iterator.h>
#include <impel/iterator/zip_iterator.h>

#include <forward_list>
#include <list>
#include <vector>

namespace to_view_test {

namespace detail = impel::detail;
using on_device = impel::device_vector<int>::iterator;

template <class Iterator>
using view_t = detail::view_t<detail::side::host, Iterator>;

template <class Iterator>
auto view_of(Iterator iterator) {
  return detail::to_view<detail::side::host>(iterator);
}

template <class Base>
struct renamed : impel::iterator_adaptor<renamed<Base>, Base> {};

/// A list's iterator that counts its steps.
struct step_counter : impel::iterator_adaptor<step_counter, std::list<int>::iterator> {
  int* steps;

  step_counter(std::list<int>::iterator position, int* count)
      : iterator_adaptor_(position), steps(count) {}

  void increment() {
    ++*steps;
    ++base_reference();
  }
};

TEST(ToView, FancyIteratorsUnwrapDownToRawPointers) {
  static_assert(std::is_same_v<view_t<on_device>, int*>);
  static_assert(std::is_same_v<view_t<std::vector<int>::const_iterator>, const int*>);
  static_assert(std::is_same_v<view_t<impel::reverse_iterator<on_device>>, detail::reversed<int*>>);
  static_assert(std::is_same_v<view_t<impel::zip_iterator<impel::tuple<on_device, int*>>>,
                               detail::zipped<int*, int*>>);
}

TEST(ToView, AnUnknownIteratorYieldsRawReferences) {
  using nested = impel::zip_iterator<
      impel::tuple<on_device, impel::zip_iterator<impel::tuple<on_device, char*>>>>;
  static_assert(std::is_same_v<detail::view_reference_t<view_t<renamed<on_device>>>, int&>);
  static_assert(std::is_same_v<detail::view_reference_t<view_t<renamed<nested>>>,
                               detail::tuple_of_iterator_references<
                                   int&, detail::tuple_of_iterator_references<int&, char&>>>);
}

TEST(MappedView, CopiesAReferenceThatMayPointIntoATemporaryElement) {
  const auto front = [](auto& row) -> int& { return impel::get<0>(row); };
  const auto made = detail::map_view(front, detail::zip_views(detail::counted<int>{7}));
  static_assert(std::is_same_v<decltype(made[0]), int>);
  EXPECT_EQ(made[2], 9);
  impel::tuple<int> stored[1];
  EXPECT_EQ(&detail::map_view(front, &stored[0])[0], &impel::get<0>(stored[0]));
}

TEST(ToView, ACountGoesPastThirtyTwoBits) {
  const std::int64_t far = (std::int64_t{1} << 32) + 5;
  EXPECT_EQ((view_of(impel::counting_iterator<std::int64_t>(1)) + far)[far], 2 * far + 1);
  EXPECT_EQ(view_of(impel::counting_iterator<unsigned>(1))[far], 6U);
}

TEST(ToView, WalkingAListInOrderTakesOneStepPerElement) {
  std::list<int> items(100, 2);
  int steps = 0;
  const auto view = view_of(step_counter(items.begin(), &steps));
  int sum = 0;
  for (int i = 0; i < 100; ++i) sum += view[i];
  EXPECT_EQ(sum, 200);
  EXPECT_EQ(steps, 99);
}

TEST(ToView, AForwardIteratorGoesBackByStartingOver) {
  std::forward_list<int> items{10, 11, 12, 13};
  const auto view = view_of(items.begin());
  EXPECT_EQ(view[3], 13);
  EXPECT_EQ(view[1], 11);
  EXPECT_EQ((view + 2)[-2], 10);
}

TEST(RawReferenceCast, UnwrapsReferencesAndPassesOthersThrough) {
  int value = 0;
  const impel::device_ptr<int> pointer(&value);
  EXPECT_EQ(impel::raw_pointer_cast(pointer), &value);
  EXPECT_EQ(&impel::raw_reference_cast(*pointer), &value);
  EXPECT_EQ(&impel::raw_reference_cast(value), &value);
  const auto both = impel::raw_reference_cast(*impel::make_zip_iterator(pointer, &value));
  EXPECT_EQ(&impel::get<0>(both), &impel::get<1>(both));
}

}  // namespace to_view_test
