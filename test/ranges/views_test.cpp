// build: sample
// Views are lazy, compose, and reach the algorithm's own kernel.
#include <impel/ranges.h>

#include <stdexcept>

#include "support/support.h"

namespace views_test {

struct weighted {
  IMPEL_HOST_DEVICE int operator()(int place, int item) const { return place * item; }
};

struct first_member {
  template <class Row>
  IMPEL_HOST_DEVICE int operator()(const Row& row) const {
    return impel::get<0>(row);
  }
};

TEST(Views, AReductionReadsThroughZipTransformAndIota) {
  const auto items = test::to_device({5, 6, 7, 8});
  const auto products = impel::zip(impel::iota(1, 5), items) | impel::transform(weighted{});
  EXPECT_EQ(products.size(), 4U);
  EXPECT_EQ(impel::reduce(test::policy(), products | impel::transform(impel::negate<int>{})), -70);
}

TEST(Views, AFunctionMayTakeTheWholeTuple) {
  const auto items = test::to_device({5, 6, 7});
  test::vector<int> out(3);
  impel::copy(test::policy(), impel::zip(items, impel::iota(3)) | impel::transform(first_member{}),
              out);
  EXPECT_TRUE(test::same(out, {5, 6, 7}));
}

TEST(Views, LengthsMustMakeSense) {
  const test::vector<int> three(3);
  EXPECT_THROW(impel::zip(three, three, impel::iota(4)), std::invalid_argument);
  EXPECT_THROW(impel::iota(-1), std::invalid_argument);
  EXPECT_THROW(impel::iota(0U, -1), std::invalid_argument);
  EXPECT_TRUE(impel::iota(7, 7).empty());
}

}  // namespace views_test
