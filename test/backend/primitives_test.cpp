#include "primitive_checks.h"

namespace primitives_test {

using elements::check_every_primitive;
using elements::shape;
using elements::word;

TEST(Primitives, AgreeWithTheOracleOnShortRanges) {
  std::vector<shape> inputs;
  for (const std::size_t n : test::lengths) inputs.push_back({n, n % 4, 100, 3});
  check_every_primitive<word>(inputs);
}

TEST(Primitives, AgreeWithTheOracleOnEitherSideOfATile) {
  std::vector<shape> inputs;
  // A tile's size follows the range's length. These end rows of threads, the longest lone tile, a
  // card's tiles, the emulator's four, and a tile of a merge sort.
  for (const std::size_t tile : {256U, 1792U, 3840U, 4096U, 5120U, 8704U}) {
    for (const std::size_t n : {tile - 1, tile, tile + 1}) inputs.push_back({n, 0, 5000, 2});
  }
  check_every_primitive<word>(inputs);
}

TEST(Primitives, AgreeWithTheOracleWhenRunsSpanTiles) {
  check_every_primitive<word>({{70001, 1, 1, 1}, {70002, 0, 4, 20000}});
}

TEST(Primitives, AgreeWithTheOracleOnALongRange) {
  check_every_primitive<word>({{elements::longest, 3, 65536, 6}});
}

#if defined(IMPEL_EMULATED_HIP)
TEST(Primitives, AgreeWithTheOracleOnACardOfSeveralDies) {
  const elements::card_of_several_dies card;
  check_every_primitive<word>(
      {{1, 0, 9, 1}, {65, 1, 9, 3}, {4097, 2, 5000, 2}, {70002, 0, 4, 20000}});
}
#endif

TEST(Primitives, FindBothBoundsOfManyQueriesInALongRange) {
  const std::size_t queries = test::is_card ? 600000 : 20000;
  const auto sorted = test::random_runs<int>(15 * queries + 7, 70);
  const auto wanted = test::random_values<int>(queries, -2, sorted.back() + 2);
  std::vector<int> ends;
  std::vector<int> present;
  for (const int key : wanted) {
    ends.push_back(
        static_cast<int>(std::upper_bound(sorted.begin(), sorted.end(), key) - sorted.begin()));
    present.push_back(std::binary_search(sorted.begin(), sorted.end(), key) ? 1 : 0);
  }
  const auto haystack = test::to_device(sorted);
  const auto needles = test::to_device(wanted);
  test::vector<int> found(queries);
  impel::upper_bound(test::policy(), haystack.begin(), haystack.end(), needles.begin(),
                     needles.end(), found.begin());
  EXPECT_TRUE(test::same(found, ends));
  impel::binary_search(test::policy(), haystack.begin(), haystack.end(), needles.begin(),
                       needles.end(), found.begin());
  EXPECT_TRUE(test::same(found, present));
}

/// Contradicts itself, as `<` does on floats among which are NaNs.
struct no_order {
  IMPEL_HOST_DEVICE bool operator()(word a, word b) const { return (a.bits * 31 + b.bits) % 5 < 2; }
};

TEST(Primitives, StayInBoundsUnderAComparatorThatIsNoOrder) {
  for (const std::size_t n : {std::size_t{50001}, elements::longest / 10 * 9}) {
    elements::range<word> keys(elements::make<word>(n, 60000), 1);
    impel::stable_sort(test::policy(), keys.begin(), keys.end(), no_order{});
    EXPECT_TRUE(keys.holds(keys.begin(), {}));
  }
}

TEST(Primitives, AssignOnlyToConstructedElements) {
  check_every_primitive<elements::tracked>({{0, 0, 9, 1}, {1, 0, 9, 1}, {4200, 1, 200, 40}});
}

TEST(Primitives, CopyBothSidesOfElementsThatNoTileHolds) {
  const elements::key_below keep{100};
  for (const std::size_t n : {2U, 300U, 4200U}) {
    const auto items = elements::make<elements::tracked>(n, 200);
    std::vector<elements::tracked> kept;
    std::vector<elements::tracked> rejected;
    std::partition_copy(items.begin(), items.end(), std::back_inserter(kept),
                        std::back_inserter(rejected), keep);
    elements::range in(items, 0);
    elements::range yes(items, 1);
    elements::range no(items, 1);
    const auto ends =
        impel::partition_copy(test::policy(), in.begin(), in.end(), yes.begin(), no.begin(), keep);
    EXPECT_TRUE(yes.holds(ends.first, kept));
    EXPECT_TRUE(no.holds(ends.second, rejected));
  }
}

}  // namespace primitives_test
