// A pipeline on ranges makes no wait, so it can be captured, and then follows its data.
// build: gpu costly
#include <impel/async.h>

#include "support/stream.h"
#include "support/support.h"

namespace range_graph_test {

namespace async = impel::async;

TEST(RangeGraphs, LengthsAndValuesAreReadAtEachLaunch) {
  const test::stream stream;
  const auto policy = stream.nosync();
  test::vector<int> in(5);
  test::vector<int> odd(5);
  test::vector<int> out(5);
  const int inputs[][5] = {{1, 2, 4, 6, 9}, {3, 5, 8, 7, 1}};
  int turn = 0;
  stream.replay(
      2,
      [&] {
        const impel::subrange kept(odd.begin(),
                                   async::copy(policy, in | impel::filter(test::is_odd{}), odd));
        const auto total = async::reduce(policy, kept | impel::take(3));
        const auto rows = impel::zip(impel::repeat(total), kept);
        async::transform(policy, rows, out, impel::minus<>{});
      },
      [&] { impel::copy_n(inputs[turn], 5, in.begin()); },
      [&] {
        EXPECT_TRUE(turn++ == 0 ? test::same(out, {9, 1, 0, 0, 0})
                                : test::same(out, {12, 10, 8, 14, 0}));
      });
}

}  // namespace range_graph_test
