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
#include <impel/transform_reduce.h>

#include <functional>
#include <list>
#include <type_traits>
#include <vector>

#include "support/support.h"

namespace arguments_test {

using impel::detail::common_system_t;
static_assert(std::is_same_v<common_system_t<impel::omp::tag, impel::cpp::tag>, impel::cpp::tag>);
static_assert(std::is_same_v<common_system_t<impel::cpp::tag, impel::omp::tag>, impel::cpp::tag>);
static_assert(
    std::is_same_v<common_system_t<impel::any_system_tag, impel::omp::tag>, impel::omp::tag>);

TEST(Arguments, ARangeOfNumbersRunsWhereItsTagSays) {
  const impel::counting_iterator<int> anywhere(10);
  const impel::counting_iterator<int, impel::host_space_tag> on_host(10);
  const auto retagged = impel::retag<impel::host_system_tag>(anywhere);
  EXPECT_EQ(impel::reduce(anywhere, anywhere + 3), 33);
  EXPECT_EQ(impel::reduce(impel::host, anywhere, anywhere + 3), 33);
  EXPECT_EQ(impel::reduce(retagged, retagged + 3), 33);

  // No kernel could compile or run this.
  const std::vector<int> weights(13, 2);
  const auto weigh = [&](int i) { return i * weights.at(static_cast<std::size_t>(i)); };
  EXPECT_EQ(impel::transform_reduce(on_host, on_host + 3, weigh, 0, impel::plus<int>()), 66);
  EXPECT_EQ(impel::transform_reduce(retagged, retagged + 3, weigh, 0, impel::plus<int>()), 66);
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

// Lookup also finds Impel's algorithms of these names, which would need no conversion.
long fill(test::vector<int>& /*items*/, long value) { return value; }
long reduce(impel::device_ptr<int> /*items*/, long count) { return count; }

TEST(Arguments, AProgramsOwnFunctionKeepsItsCalls) {
  test::vector<int> values(1);
  EXPECT_EQ(fill(values, 3), 3);
  EXPECT_EQ(reduce(values.data(), 4), 4);
}

TEST(Arguments, TemplateArgumentsMayBeSpelledOut) {
  const impel::counting_iterator<int> ten(10);
  using iterator = impel::counting_iterator<int>;
  using host = std::remove_const_t<decltype(impel::host)>;
  EXPECT_EQ((impel::reduce<iterator, int>(ten, ten + 3, 1)), 34);
  EXPECT_EQ((impel::reduce<host, iterator>(impel::host, ten, ten + 3)), 33);
}

template <class Derived>
int threads_of(impel::execution_policy<Derived> base) {
  return impel::detail::derived_cast(base).settings.threads;
}

TEST(Arguments, ParKeepsItsSettingsWhenCopiedAsABase) {
  EXPECT_EQ(threads_of(impel::omp::par.with_threads(3)), 3);
}

/// An output with no traits and no `+=`.
struct bare_output {
  int* place;
  IMPEL_HOST_DEVICE int& operator*() const { return *place; }
  IMPEL_HOST_DEVICE bare_output operator+(std::ptrdiff_t n) const { return {place + n}; }
};

/// The same, declared to be a mere output.
struct modest_output : bare_output {
  using iterator_category = std::output_iterator_tag;
  using value_type = void;
  using difference_type = void;
  using pointer = void;
  using reference = void;
  IMPEL_HOST_DEVICE modest_output operator+(std::ptrdiff_t n) const { return {{place + n}}; }
};

TEST(Arguments, AnOutputNeedsOnlyStarAndPlus) {
  test::vector<int> values(3);
  int* const start = values.data().get();
  EXPECT_EQ(impel::fill_n(test::policy(), bare_output{start}, 3, 7).place, start + 3);
  EXPECT_EQ(impel::fill_n(test::policy(), modest_output{{start}}, 2, 4).place, start + 2);
  EXPECT_TRUE(test::same(values, {4, 4, 7}));
}

}  // namespace arguments_test
