#include <gtest/gtest.h>
#include <impel/optional.h>

#include <memory>

namespace optional_test {

using impel::nullopt;
using impel::optional;

static_assert(std::is_trivially_copyable_v<optional<int>>);
static_assert(!std::is_copy_constructible_v<optional<std::unique_ptr<int>>>);
static_assert(optional<int>(3).value() == 3);

TEST(Optional, HoldsAValueOrRefusesToGiveOne) {
  optional<int> number;
  EXPECT_THROW(number.value(), impel::bad_optional_access);
  EXPECT_EQ(number.value_or(4), 4);
  number = 5;
  EXPECT_EQ(optional<long>(number).value(), 5);
  number = {};
  EXPECT_FALSE(number.has_value());
}

TEST(Optional, DestroysAllThatItMakes) {
  const auto shared = std::make_shared<int>(1);
  {
    optional<std::shared_ptr<int>> a = shared;
    optional<std::shared_ptr<int>> b = a;
    EXPECT_EQ(shared.use_count(), 3);
    a = nullopt;
    a.swap(b);
    EXPECT_TRUE(a && !b && shared.use_count() == 2);
    b = a;
    b.emplace(shared);
    EXPECT_TRUE(b.take() == shared && !b);
  }
  EXPECT_EQ(shared.use_count(), 1);
}

TEST(Optional, OfAReferenceRebinds) {
  int a = 1;
  int b = 2;
  optional<int&> reference = a;
  reference = b;
  *reference = 3;
  EXPECT_TRUE(a == 1 && b == 3);
}

TEST(Optional, PutsEmptyBeforeEveryValue) {
  const optional<int> none;
  const optional<int> one = impel::make_optional(1);
  EXPECT_TRUE(none < one && none < -5 && 0 < one && one <= 1 && one > nullopt);
  EXPECT_TRUE(none == nullopt && nullopt != one && none != 0 && one < optional<long>(2));
}

TEST(Optional, ChainsFunctions) {
  const auto half = [](int n) { return n % 2 == 0 ? optional<int>(n / 2) : nullopt; };
  const auto twice = [](int n) { return 2 * n; };
  EXPECT_TRUE(half(12).and_then(half).map(twice) == 6);
  EXPECT_EQ(half(6).and_then(half).map_or(twice, -1), -1);
  EXPECT_TRUE(half(1).or_else([] { return 9; }) == 9);
}

TEST(Optional, TakesListsAndExplicitArguments) {
  using ints = std::vector<int>;
  impel::optional<ints> items(impel::in_place, {4, 5});
  EXPECT_EQ(*items, (ints{4, 5}));
  EXPECT_EQ(items.emplace({6, 7}), (ints{6, 7}));
  EXPECT_EQ(impel::optional<ints>(3U)->size(), 3U);
}

TEST(Optional, HashesAsItsValue) {
  EXPECT_EQ(std::hash<impel::optional<int>>()(7), std::hash<int>()(7));
}

}  // namespace optional_test
