// build: sample
#include <impel/for_each.h>
#include <impel/iterator/counting_iterator.h>
#include <impel/tuple.h>

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include "support/support.h"

namespace tuple_test {

using impel::get;
using impel::make_tuple;
using impel::tie;
using impel::tuple;

struct no_default {
  explicit no_default(int number) : value(number) {}
  int value;
};

struct move_only : no_default {
  using no_default::no_default;
  move_only(move_only&& other) noexcept : no_default(std::exchange(other.value, 0)) {}
};

static_assert(std::is_trivially_copyable_v<tuple<int, impel::pair<char, float>>>);
static_assert(impel::detail::is_plain_bytes<tuple<int&, float&>>);
static_assert(sizeof(tuple<tuple<int>, impel::pair<int, int>>) == 3 * sizeof(int));
static_assert(!std::is_default_constructible_v<tuple<int, no_default>>);
static_assert(!std::is_copy_constructible_v<tuple<move_only>>);
static_assert(!std::is_convertible_v<tuple<int>, tuple<no_default>>);
static_assert(std::is_constructible_v<tuple<no_default>, tuple<int>>);
static_assert(!std::is_constructible_v<tuple<int, int>, tuple<int, int, int>>);
static_assert(!std::is_assignable_v<const tuple<int>&, tuple<int>>);
static_assert(std::is_same_v<impel::tuple_element_t<1, const tuple<int, char>>, const char>);
static_assert(std::is_same_v<decltype(get<0>(std::declval<tuple<int&>>())), int&>);
static_assert(impel::tuple_size<tuple<int, int, impel::null_type>>::value == 2);
static_assert(get<1>(make_tuple(1, 2)) == 2);

TEST(Tuple, StartsAtZeroAndGivesItsElementsEveryWay) {
  tuple<int, double> values;
  EXPECT_EQ(get<0>(values), 0);
  auto& [whole, real] = values;
  whole = 3;
  real = 0.5;
  EXPECT_EQ(values.get<0>(), 3);
  EXPECT_EQ(get<double>(values), 0.5);
}

TEST(Tuple, OrdersAsTheStandardTupleDoes) {
  const auto digits = [](int n) { return std::make_tuple(n / 9, n / 3 % 3, n % 3); };
  for (int i = 0; i < 27; ++i) {
    for (int j = 0; j < 27; ++j) {
      const tuple<int, int, int> a = digits(i);
      const tuple<long, long, long> b = digits(j);
      const std::vector<bool> ours{a == b, a != b, (a < b), (a > b), a <= b, a >= b, a < digits(j)};
      ASSERT_EQ(ours, (std::vector<bool>{i == j, i != j, (i < j), (i > j), i <= j, i >= j, i < j}));
    }
  }
}

TEST(Tuple, OfReferencesAssignsThroughWhenConstOrTemporary) {
  int a = 0;
  long b = 0;
  const auto references = tie(a, b);
  references = make_tuple(1, 2);
  EXPECT_TRUE(a == 1 && b == 2);
  tie(impel::ignore, b) = impel::make_pair(3, 4);
  EXPECT_TRUE(a == 1 && b == 4);
  tuple<tuple<int&>, long&>(tie(a), b) = make_tuple(make_tuple(5), 6);
  EXPECT_TRUE(a == 5 && b == 6);
}

TEST(Tuple, OfReferencesNeverMovesFromWhatItRefersTo) {
  const std::string text(40, 'x');
  std::string source = text;
  std::string target;
  tuple<std::string> copy = impel::tie(source);
  copy = impel::tie(source);
  impel::tie(target) = impel::tie(source);
  EXPECT_TRUE(source == text && target == text && get<0>(copy) == text);
}

TEST(Tuple, OfReferencesSwapsWhatItRefersTo) {
  using std::swap;
  int a = 1;
  int b = 2;
  swap(tie(a), tie(b));
  EXPECT_TRUE(a == 2 && b == 1);
  auto named_a = tie(a);
  auto named_b = tie(b);
  swap(named_a, named_b);
  EXPECT_TRUE(a == 1 && b == 2);
  swap(std::as_const(named_a), std::as_const(named_b));
  EXPECT_TRUE(a == 2 && b == 1);
  swap(tuple<tuple<int&>>(tie(a)), tuple<tuple<int&>>(tie(b)));
  EXPECT_TRUE(a == 1 && b == 2);
}

TEST(Tuple, OfDeviceReferencesAssignsAndSwapsElements) {
  auto items = test::to_device({1, 2, 3, 4});
  impel::swap(make_tuple(items[0], items[1]), make_tuple(items[2], items[3]));
  EXPECT_TRUE(test::same(items, {3, 4, 1, 2}));
  make_tuple(items[0], items[1]) = make_tuple(items[3], items[2]);
  const tuple<int, int> read = make_tuple(items[0], items[1]);
  EXPECT_TRUE(read == make_tuple(2, 1));
}

TEST(Tuple, MovesElementsThatItOwns) {
  auto source = impel::make_tuple(move_only(7), 1);
  const tuple<move_only, long> target = std::move(source);
  EXPECT_EQ(get<0>(target).value, 7);
}

TEST(Tuple, ConvertsToAndFromTheStandardTupleAndPair) {
  std::tuple<int, long> standard = make_tuple(1, 2);
  EXPECT_EQ(impel::get<1>(standard), 2);
  standard = impel::make_pair(3, 4);
  const impel::pair<long, long> ours = standard;
  const std::pair<long, long> back = ours;
  EXPECT_TRUE(back.first == 3 && back.second == 4 && ours == back);
}

TEST(Tuple, CatJoinsTuplesAndPairsAndKeepsReferences) {
  int last = 4;
  auto joined = impel::tuple_cat(make_tuple(1), tuple<>(), impel::make_pair(2, 3), tie(last));
  last = 5;
  EXPECT_TRUE(joined == make_tuple(1, 2, 3, 5));
}

TEST(Pair, OfReferencesAssignsThrough) {
  int values[] = {1, 2, 3, 4};
  impel::pair<int&, int&> front(values[0], values[1]);
  const impel::pair<int&, int&> back(values[2], values[3]);
  front = back;
  EXPECT_TRUE(values[0] == 3 && values[1] == 4);
}

TEST(Pair, SortsUnderTheStandardAlgorithms) {
  std::vector<impel::pair<int, int>> pairs{{2, 1}, {1, 9}, {2, 0}};
  std::sort(pairs.begin(), pairs.end());
  EXPECT_TRUE(test::same(pairs, {{1, 9}, {2, 0}, {2, 1}}));
}

struct counts_swaps {
  int swaps = 0;
  friend void swap(counts_swaps& a, counts_swaps& b) { b.swaps = ++a.swaps; }
};

TEST(Swap, PrefersATypesOwnAndTakesArrays) {
  counts_swaps a[2];
  counts_swaps b[2];
  impel::swap(a, b);
  EXPECT_TRUE(a[0].swaps == 1 && b[1].swaps == 1);
}

struct order_two {
  int* items;

  IMPEL_HOST_DEVICE void operator()(int /*index*/) const {
    if (tie(items[2], items[3]) < impel::make_pair(items[0], items[1])) {
      impel::swap(tie(items[0], items[1]), tie(items[2], items[3]));
    }
  }
};

TEST(Tuple, WorksOnTheDevice) {
  auto items = test::to_device({5, 2, 5, 1});
  impel::for_each_n(test::policy(), impel::counting_iterator<int>(0), 1,
                    order_two{impel::raw_pointer_cast(items.data())});
  EXPECT_TRUE(test::same(items, {5, 1, 5, 2}));
}

TEST(Tuple, UnpacksIntoTheStandardsTie) {
  int a = 0;
  int b = 0;
  std::tie(a, b) = impel::make_pair(1, 2);
  std::tie(b, a) = impel::make_tuple<int, int>(a, b);
  EXPECT_EQ(std::make_pair(a, b), std::make_pair(2, 1));
}

TEST(Tuple, OfReferencesTakesAProxyForAWholeTuple) {
  test::vector<impel::tuple<int, int>> rows(1, impel::make_tuple(3, 4));
  int a = 0;
  int b = 0;
  impel::tie(a, b) = rows[0];
  EXPECT_EQ(std::make_pair(a, b), std::make_pair(3, 4));
}

TEST(Tuple, OfReferencesIsSwappedByAQualifiedStdSwap) {
  int a = 1;
  int b = 2;
  int c = 3;
  auto one = impel::tie(a);
  auto other = impel::tie(b);
  std::swap(one, other);
  EXPECT_EQ(impel::make_tuple(a, b), impel::make_tuple(2, 1));
  impel::pair<int&, int> left(b, 7);
  impel::pair<int&, int> right(c, 8);
  std::swap(left, right);
  EXPECT_EQ(impel::make_tuple(b, c, left.second), impel::make_tuple(3, 1, 8));
}

}  // namespace tuple_test
