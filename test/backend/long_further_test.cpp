// build: nvcc costly
// The primitives that Thrust lacks, at lengths around the limits of 32-bit integers.
#include <impel/count.h>
#include <impel/equal.h>
#include <impel/fill.h>
#include <impel/group.h>
#include <impel/iterator/constant_iterator.h>
#include <impel/iterator/transform_iterator.h>
#include <impel/join.h>
#include <impel/reduce.h>
#include <impel/replace.h>
#include <impel/segmented.h>
#include <impel/selection.h>
#include <impel/sequence.h>
#include <impel/sort.h>
#include <impel/sum.h>

#include "long_range.h"

namespace long_further_test {

using namespace long_ranges;
using wide = std::int64_t;
using wides = test::vector<wide>;

/// That of any 256 scrambled bytes in a row.
constexpr wide sum_of_run = 255 * 256 / 2;

template <class T>
struct cast_to {
  IMPEL_HOST_DEVICE T operator()(std::uint64_t number) const { return static_cast<T>(number); }
};

struct mark_if_ranked_rightly {
  const wide* offsets;
  byte* marks;

  IMPEL_HOST_DEVICE void operator()(wide segment, wide rank, wide position) const {
    if (offsets[segment] + rank == position && position < offsets[segment + 1]) ++marks[position];
  }
};

template <class Check>
void for_each_long_range(Check check) {
  if (!has_room(10 * int_limit)) GTEST_SKIP() << "needs a GPU with 20 GiB free";
  for (const std::ptrdiff_t n : lengths) {
    SCOPED_TRACE(n);
    long_range range(n);
    check(range);
  }
}

wide total(const long_range& r) {
  return impel::reduce(test::policy(), r.in.begin(), r.in.end(), wide{0});
}

/// Visits, scans, sorts and then sums the segments.
wides sums_after_sorting(long_range& r, const wides& offsets, wide last_sum) {
  const auto policy = test::policy();
  const auto first = offsets.begin();
  const auto last = offsets.end();
  const wide covered = offsets.back();
  impel::for_each_segment_item(policy, first, last,
                               mark_if_ranked_rightly{offsets.data().get(), r.out.data().get()});
  EXPECT_EQ(impel::count(policy, r.out.begin(), r.out.end(), byte{1}), covered);

  impel::segmented_scan(policy, r.in.begin(), r.in.end(), first, last, r.out.begin());
  EXPECT_EQ(static_cast<byte>(r.out.begin()[covered - 1]), static_cast<byte>(last_sum));

  impel::segmented_sort(policy, r.in.begin(), r.in.end(), first, last);
  wides sums(offsets.size() - 1);
  impel::segmented_reduce(policy, r.in.begin(), r.in.end(), first, last, sums.begin(), wide{0});
  return sums;
}

TEST(LongFurther, ManyShortSegmentsReachTheEnd) {
  for_each_long_range([](long_range& r) {
    const std::ptrdiff_t segments = r.n / 256;
    wides offsets(static_cast<std::size_t>(segments + 1));
    impel::sequence(test::policy(), offsets.begin(), offsets.end(), wide{0}, wide{256});
    const wides sums = sums_after_sorting(r, offsets, sum_of_run);
    EXPECT_EQ(impel::count(test::policy(), sums.begin(), sums.end(), wide{sum_of_run}), segments);
    EXPECT_TRUE(impel::equal(test::policy(), r.in.begin(), r.in.begin() + 256 * segments,
                             impel::make_transform_iterator(r.zero, cast_to<byte>{})));
  });
}

TEST(LongFurther, OneSegmentMayBeNearlyTheWholeRange) {
  for_each_long_range([](long_range& r) {
    const wide rest = r.sum - sum_of_run;
    EXPECT_TRUE(test::same(sums_after_sorting(r, {0, 256, r.n}, rest), {sum_of_run, rest}));
    EXPECT_TRUE(impel::is_sorted(test::policy(), r.in.begin() + 256, r.in.end()));
  });
}

TEST(LongFurther, HistogramsAndExactSumsCountEveryItem) {
  for_each_long_range([](long_range& r) {
    const auto policy = test::policy();
    for (const std::size_t bins : {1U, 256U}) {
      wides counts(bins);
      impel::histogram(policy, r.in.begin(), r.in.end(), counts.begin(), counts.end(), 0, 256);
      std::vector<wide> expected(bins);
      for (std::size_t value = 0; value < 256; ++value) {
        expected[value % bins] += r.starts[value + 1] - r.starts[value];
      }
      EXPECT_TRUE(test::same(counts, expected));
    }
    const auto terms = impel::make_transform_iterator(r.in.begin(), cast_to<double>{});
    EXPECT_EQ(impel::sum(policy, terms, terms + r.n), static_cast<double>(r.sum));
  });
}

TEST(LongFurther, NthElementSettlesAPlaceNearTheEnd) {
  for_each_long_range([](long_range& r) {
    const auto nth = r.in.begin() + r.starts[255];
    impel::nth_element(test::policy(), r.in.begin(), nth, r.in.end());
    EXPECT_EQ(impel::count(test::policy(), nth, r.in.end(), byte{255}), r.in.end() - nth);
    EXPECT_EQ(total(r), r.sum);
  });
}

TEST(LongFurther, TopKFindsTheLastItem) {
  for_each_long_range([](long_range& r) {
    impel::replace(test::policy(), r.in.begin(), r.in.end(), byte{255}, byte{0});
    r.in.back() = 255;
    wides place(1);
    impel::top_k_by_key(test::policy(), r.in.begin(), r.in.end(), impel::counting_iterator<wide>(0),
                        1, r.out.begin(), place.begin());
    EXPECT_TRUE(test::same(place, {r.n - 1}));
  });
}

TEST(LongFurther, SegmentedTopKAndJoinsFindTheLastItem) {
  for_each_long_range([](long_range& r) {
    const auto policy = test::policy();
    impel::replace(policy, r.in.begin(), r.in.end(), byte{255}, byte{0});
    r.in.back() = 255;
    wides places(2);
    impel::segmented_top_k(policy, r.in.begin(), r.in.end(), r.n, 1, r.out.begin(), places.begin());
    EXPECT_TRUE(test::same(places, {r.n - 1, 0}));

    const test::vector<byte> sought(2, 255);
    impel::join(policy, sought.begin(), sought.end(), r.in.begin(), r.in.end(), r.out.begin(),
                places.begin());
    EXPECT_TRUE(test::same(places, {r.n - 1, r.n - 1}));
    places[0] = 0;
    EXPECT_TRUE(impel::semi_join(policy, r.in.begin(), r.in.end(), sought.begin(), sought.end(),
                                 places.begin()) == places.begin() + 1);
    EXPECT_EQ(places[0], r.n - 1);
  });
}

/// Each key below 2^27 in turn, and one more for the last row.
struct cycling_key {
  wide last;

  IMPEL_HOST_DEVICE int operator()(wide i) const { return i == last ? -1 : int(i % (1 << 27)); }
};

TEST(LongFurther, GroupingTakesEveryRow) {
  if (!has_room(16 * int_limit)) GTEST_SKIP() << "needs a GPU with 32 GiB free";
  const wide n = 2 * int_limit + 1;
  const auto keys =
      impel::make_transform_iterator(impel::counting_iterator<wide>(0), cycling_key{n - 1});
  test::vector<int> out((1 << 27) + 1);
  EXPECT_TRUE(impel::distinct(test::policy(), keys, keys + n, out.begin()) == out.end());
  EXPECT_EQ(impel::reduce(out.begin(), out.end(), wide{1}), (wide{1} << 26) * ((1 << 27) - 1));

  impel::fill(out.begin(), out.end(), 0);
  const impel::constant_iterator<int> ones(1);
  impel::scatter_reduce(test::policy(), ones, ones + n, keys, out.begin() + 1);
  EXPECT_EQ(out[0], 1);
  EXPECT_EQ(impel::count(out.begin(), out.end(), 32), 1 << 27);
}

}  // namespace long_further_test
