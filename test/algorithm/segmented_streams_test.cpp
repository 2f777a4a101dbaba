// build: emulated cuda
#include "segment_checks.h"
#include "support/stream.h"

namespace segmented_streams_test {
using namespace segment_checks;

TEST(SegmentedOnStreams, AGraphFollowsTheOffsetsOfEachLaunch) {
  constexpr int n = 10000;
  test::vector<int> offsets(4);
  test::vector<int> keys(n);
  test::vector<unsigned> values(n);
  test::vector<std::int64_t> notes(n);
  const auto maps = draw(n, affine_from);
  const auto in = test::to_device(maps);
  test::vector<affine> folds(3);
  test::vector<affine> scans(n);

  const auto first = offsets.cbegin();
  const affine same{1, 0};
  const test::stream stream;
  const auto policy = stream.nosync();
  const auto work = [&] {
    impel::segmented_reduce(policy, in.begin(), in.end(), first, first + 4, folds.begin(), same,
                            compose{});
    impel::segmented_exclusive_scan(policy, in.begin(), in.end(), first, first + 4, scans.begin(),
                                    same, compose{});
    impel::segmented_sort_by_key(policy, keys.begin(), keys.end(), values.begin(), first,
                                 first + 4);
    impel::for_each_segment_item(policy, first, first + 4,
                                 note_visit{impel::raw_pointer_cast(notes.data())});
  };

  const shape lists[] = {of_sizes("long", {2, 9997, 1}), of_sizes("short", {5000, 4000, 1000})};
  const auto unsorted = draw(n, tied_key);
  std::size_t turn = 0;
  const auto prepare = [&] {
    const shape& list = lists[turn];
    impel::copy(list.offsets.data(), list.offsets.data() + 4, offsets.begin());
    impel::copy(unsorted.data(), unsorted.data() + n, keys.begin());
    notes[list.start(2) - 1] = 0;
  };
  const auto verify = [&] {
    const shape& list = lists[turn++];
    SCOPED_TRACE(list.name);
    const std::size_t last = list.start(2) - 1;
    const affine before = std::accumulate(&maps[list.start(1)], &maps[last], same, compose{});
    EXPECT_TRUE(test::to_host(scans)[last] == before);
    EXPECT_TRUE(test::to_host(folds)[1] == compose{}(before, maps[last]));
    EXPECT_TRUE(
        test::same(keys, gathered(unsorted, stable_order(list, unsorted, impel::less<int>()))));
    EXPECT_EQ(test::to_host(notes)[last],
              (std::int64_t{1} << 32) + list.offsets[2] - list.offsets[1]);
  };
  stream.replay(2, work, prepare, verify);
}

struct no_order {
  bool operator()(int a, int b) const { return (a * 7 + b * 3) % 5 < 2; }
};

TEST(SegmentedOnStreams, ABadComparatorKeepsKeysInTheirSegments) {
  const shape list = of_sizes("mixed", {40, 18000, 3, 700}, 9);
  const std::vector<int> numbers = test::positions(list.items);
  auto keys = test::to_device(numbers);
  const auto offsets = test::to_device(list.offsets);
  impel::segmented_sort(keys.begin(), keys.end(), offsets.begin(), offsets.end(), no_order{});
  const auto segment_of = [&](int item) {
    return std::upper_bound(list.offsets.begin(), list.offsets.end(), item);
  };
  const auto after = test::to_host(keys);
  for (const int i : numbers) {
    ASSERT_TRUE(segment_of(after[static_cast<std::size_t>(i)]) == segment_of(i)) << i;
  }
}

}  // namespace segmented_streams_test
