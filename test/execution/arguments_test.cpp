// build: sample
// Which arguments choose the system, and how values and functors reach an algorithm.
#include <impel/count.h>
#include <impel/fill.h>
#include <impel/find.h>
#include <impel/iterator/counting_iterator.h>
#include <impel/iterator/retag.h>
#include <impel/iterator/zip_iterator.h>
#include <impel/replace.h>
#include <impel/scan.h>
#include <impel/sort.h>

#include <functional>
#include <list>
#include <type_traits>

#include "support/support.h"

namespace arguments_test {

using impel::detail::common_system_t;
static_assert(std::is_same_v<common_system_t<impel::omp::tag, impel::cpp::tag>, impel::cpp::tag>);
static_assert(std::is_same_v<common_system_t<impel::cpp::tag, impel::omp::tag>, impel::cpp::tag>);
static_assert(
    std::is_same_v<common_system_t<impel::any_system_tag, impel::omp::tag>, impel::omp::tag>);

TEST(Arguments, CountingIteratorsRunOnEitherSystem) {
  const impel::counting_iterator<int> ten(10);
  const auto on_host = impel::retag<impel::host_system_tag>(ten);
  EXPECT_EQ(impel::reduce(ten, ten + 3), 33);
  EXPECT_EQ(impel::reduce(impel::host, ten, ten + 3), 33);
  EXPECT_EQ(impel::reduce(on_host, on_host + 3), 33);
}

TEST(Arguments, PointerValuesChooseNoSystem) {
  int targets[2] = {};
  test::vector<int*> pointers(3);
  impel::fill(pointers.begin(), pointers.end(), &targets[0]);
  impel::replace(pointers.begin() + 1, pointers.end(), &targets[0], &targets[1]);
  EXPECT_EQ(impel::find(pointers.begin(), pointers.end(), &targets[1]), pointers.begin() + 1);
}

TEST(Arguments, IteratorValuesNeedNoRandomAccess) {
  std::list<int> list = {1};
  test::vector<std::list<int>::iterator> places(2, list.end());
  impel::fill(places.begin(), places.end(), list.begin());
  EXPECT_EQ(test::to_host(places).back(), list.begin());
}

TEST(Arguments, DeviceReferencesAreReadBeforeTheCall) {
  auto values = test::to_device({2, 3, 2});
  const auto sum = impel::reduce(values.begin(), values.end(), values[1]);
  static_assert(std::is_same_v<decltype(sum), const int>);
  EXPECT_EQ(sum, 10);
  impel::replace(values.begin(), values.end(), values[0], values[1]);
  EXPECT_TRUE(test::same(values, {3, 3, 3}));
  const auto pairs = impel::make_zip_iterator(values.begin(), values.begin());
  EXPECT_EQ(impel::find(pairs, pairs + 3, pairs[1]), pairs);
}

TEST(Arguments, StandardFunctorsRunOnEverySystem) {
  auto values = test::to_device({2, 5, 3});
  EXPECT_EQ(impel::reduce(values.begin(), values.end(), 1, std::multiplies<>()), 30);
  impel::sort(values.begin(), values.end(), std::greater<int>());
  EXPECT_TRUE(test::same(values, {5, 3, 2}));
}

}  // namespace arguments_test
