// An enum that the program has given an order of its own is not ordered as an integer.
// build: sample
#include <impel/selection.h>
#include <impel/sort.h>

#include <functional>

#include "support/support.h"

namespace own_order_test {

enum class by_operator : int {};
enum class by_impel_less : int {};
enum class by_std_less : int {};
enum class by_disguised_less : int {};

IMPEL_HOST_DEVICE inline bool operator<(by_operator a, by_operator b) {
  return static_cast<int>(b) < static_cast<int>(a);
}

template <class Enum>
struct backwards {
  IMPEL_HOST_DEVICE bool operator()(Enum a, Enum b) const {
    return static_cast<int>(b) < static_cast<int>(a);
  }
};

}  // namespace own_order_test

template <>
struct impel::less<own_order_test::by_impel_less>
    : own_order_test::backwards<own_order_test::by_impel_less> {};
template <>
struct std::less<own_order_test::by_std_less>
    : own_order_test::backwards<own_order_test::by_std_less> {};

template <>
struct std::less<own_order_test::by_disguised_less> {
  using result_type = bool;
  IMPEL_HOST_DEVICE constexpr bool operator()(const own_order_test::by_disguised_less& a,
                                              const own_order_test::by_disguised_less& b) const {
    return b < a;
  }
};

namespace own_order_test {

template <class Enum, class Less>
void expect_backwards(Less less) {
  auto keys = test::to_device({Enum{1}, Enum{3}, Enum{0}, Enum{2}});
  test::vector<int> places(4);
  impel::argsort(test::policy(), keys.begin(), keys.end(), places.begin(), less);
  EXPECT_TRUE(test::same(places, {1, 3, 0, 2}));
  impel::sort(test::policy(), keys.begin(), keys.end(), less);
  EXPECT_TRUE(test::same(keys, {Enum{3}, Enum{2}, Enum{1}, Enum{0}}));
}

TEST(OwnOrder, AnEnumsOperatorIsUsed) { expect_backwards<by_operator>(impel::less<>{}); }

TEST(OwnOrder, ASpecialisedFunctorIsUsed) {
  expect_backwards<by_impel_less>(impel::less<by_impel_less>{});
  expect_backwards<by_std_less>(std::less<by_std_less>{});
  expect_backwards<by_disguised_less>(std::less<by_disguised_less>{});
}

enum plain { one, two, three };

TEST(OwnOrder, APlainEnumTakesTheStandardsFunctorsOnEveryBackend) {
  auto keys = test::to_device({two, one, three});
  impel::sort(test::policy(), keys.begin(), keys.end(), std::greater<plain>{});
  EXPECT_TRUE(test::same(keys, {three, two, one}));
}

}  // namespace own_order_test
