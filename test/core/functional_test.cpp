#include <impel/functional.h>
#include <impel/transform.h>
#include <impel/zip_function.h>

#include <functional>

#include "support/support.h"

namespace functional_test {

using impel::detail::operator_kind;
using impel::detail::operator_kind_of;
using impel::placeholders::_1;
using impel::placeholders::_2;
using impel::placeholders::_3;

template <class T>
struct plus {};

static_assert(operator_kind_of<impel::plus<>, int> == operator_kind::plus);
static_assert(operator_kind_of<impel::maximum<int>, int> == operator_kind::maximum);
static_assert(operator_kind_of<std::greater<>, float> == operator_kind::greater);
static_assert(operator_kind_of<std::less_equal<int>, int> == operator_kind::less_equal);
static_assert(operator_kind_of<impel::less<int>, float> == operator_kind::other);
static_assert(operator_kind_of<plus<int>, int> == operator_kind::other);
static_assert(std::is_same_v<impel::less<int>::result_type, bool>);

template <template <class> class Ours, template <class> class Standard>
bool agrees() {
  for (const int a : {-7, 0, 3, 12}) {
    for (const int b : {-2, 3, 5}) {
      const auto expected = Standard<int>{}(a, b);
      if (Ours<int>{}(a, b) != expected || Ours<void>{}(a, b) != expected) return false;
    }
  }
  return true;
}

TEST(Functors, AgreeWithTheStandardOnes) {
  EXPECT_TRUE((agrees<impel::plus, std::plus>()));
  EXPECT_TRUE((agrees<impel::minus, std::minus>()));
  EXPECT_TRUE((agrees<impel::multiplies, std::multiplies>()));
  EXPECT_TRUE((agrees<impel::divides, std::divides>()));
  EXPECT_TRUE((agrees<impel::modulus, std::modulus>()));
  EXPECT_TRUE((agrees<impel::equal_to, std::equal_to>()));
  EXPECT_TRUE((agrees<impel::not_equal_to, std::not_equal_to>()));
  EXPECT_TRUE((agrees<impel::less, std::less>()));
  EXPECT_TRUE((agrees<impel::greater, std::greater>()));
  EXPECT_TRUE((agrees<impel::less_equal, std::less_equal>()));
  EXPECT_TRUE((agrees<impel::greater_equal, std::greater_equal>()));
  EXPECT_TRUE((agrees<impel::logical_and, std::logical_and>()));
  EXPECT_TRUE((agrees<impel::logical_or, std::logical_or>()));
  EXPECT_TRUE((agrees<impel::bit_and, std::bit_and>()));
  EXPECT_TRUE((agrees<impel::bit_or, std::bit_or>()));
  EXPECT_TRUE((agrees<impel::bit_xor, std::bit_xor>()));
}

TEST(Functors, ComputeAndChoose) {
  EXPECT_EQ(impel::negate<int>{}(3), -3);
  EXPECT_EQ(impel::square<>{}(3), 9);
  EXPECT_EQ(impel::minimum<int>{}(3, 4), 3);
  EXPECT_EQ(impel::maximum<>{}(3, 3.5), 3.5);
  EXPECT_EQ(impel::project2nd<>{}(3, 4), 4);
  EXPECT_EQ(impel::identity<long>{}(3), 3);
  EXPECT_TRUE(impel::not_fn(impel::less<>{})(4, 3));
  EXPECT_TRUE(impel::not1(impel::logical_not<int>{})(4));
  EXPECT_FALSE(impel::not2(impel::less<int>{})(3, 4));
}

TEST(Functors, MinAndMaxGiveTheFirstOfEquals) {
  const auto by_tens = _1 / 10 < _2 / 10;
  EXPECT_EQ(impel::min(12, 11, by_tens), 12);
  EXPECT_EQ(impel::max(11, 12, by_tens), 11);
  EXPECT_EQ(impel::min(12, 11), 11);
  EXPECT_EQ(impel::max(11, 12), 12);
}

auto sum_of_squares() { return _1 * _1 + _2 * _2; }

TEST(Placeholders, OutliveTheExpressionThatMadeThem) { EXPECT_EQ(sum_of_squares()(2, 3), 13); }

TEST(Placeholders, FollowTheBuiltInOperators) {
  const int a = 13;
  const int b = 3;
  EXPECT_EQ((100 - _1 % _2 + -_1 / +_2)(a, b), 100 - a % b + -a / +b);
  EXPECT_EQ((((_1 << _2) | (_1 >> 1)) ^ (~_1 & 6))(a, b), ((a << b) | (a >> 1)) ^ (~a & 6));
  EXPECT_TRUE((_1 > _2 && _2 <= 3 && _1 >= 13 && !(_1 == _2))(a, b));
  EXPECT_FALSE((_1 < _2 || _2 != 3)(a, b));
  int evaluated = 0;
  EXPECT_FALSE((_1 != 0 && ++_1)(evaluated));
  EXPECT_TRUE((_1 == 0 || ++_1)(evaluated));
  EXPECT_EQ(evaluated, 0);
}

TEST(Placeholders, ChangeTheirArguments) {
  int x = 1;
  (_1 = _2 + 1)(x, 4);
  (_1 *= 3)(x);
  EXPECT_EQ((_1++)(x), 15);
  EXPECT_EQ(&(--_1)(x), &x);
  EXPECT_EQ(x, 15);
  EXPECT_EQ((_1 += 2)(5), 7);
}

TEST(Placeholders, AssignAsTheBuiltInOperatorsDo) {
  const auto after = [](auto expression) {
    int x = 13;
    expression(x);
    return x;
  };
  const std::vector<int> results{after(_1 -= 3), after(_1 /= 3), after(_1 %= 5),  after(_1 &= 6),
                                 after(_1 |= 6), after(_1 ^= 6), after(_1 <<= 2), after(_1 >>= 2),
                                 after(++_1),    after(_1--)};
  EXPECT_EQ(results, (std::vector<int>{10, 4, 3, 4, 15, 11, 52, 3, 14, 12}));
}

TEST(Placeholders, RunOnTheDevice) {
  auto items = test::to_device({1, 2, 3});
  impel::transform(test::policy(), items.begin(), items.end(), items.begin(), 2 * _1 + 1);
  EXPECT_TRUE(test::same(items, {3, 5, 7}));
}

TEST(ZipFunction, SpreadsATupleAndKeepsItsReferences) {
  int a = 2;
  int b = 3;
  int product = 0;
  impel::make_zip_function(_3 = _1 * _2)(impel::tie(a, b, product));
  EXPECT_EQ(product, 6);
}

TEST(MinAndMax, CanBePassedAsOperators) {
  const int left[] = {1, 5};
  int right[] = {3, 2};
  impel::transform(impel::host, left, left + 2, right, right, impel::max<int>);
  EXPECT_TRUE(right[0] == 3 && right[1] == 5);
}

}  // namespace functional_test
