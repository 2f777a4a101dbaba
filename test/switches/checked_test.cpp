#define IMPEL_CHECKED 1
#include <impel/binary_search.h>
#include <impel/equal.h>
#include <impel/gather.h>
#include <impel/group.h>
#include <impel/iterator/transform_iterator.h>
#include <impel/iterator/zip_iterator.h>
#include <impel/merge.h>
#include <impel/scatter.h>
#include <impel/scratch_pool.h>
#include <impel/stream_vector.h>
#include <impel/transform.h>

#include "plain.h"
#include "support/misuse.h"
#include "support/support.h"

#if IMPEL_GPU_KERNELS
#include "support/stream.h"
#endif

namespace checked_test {

using test::refuses;
using vector = test::vector<int>;

#define EXPECT_REFUSED(call, ...) EXPECT_TRUE(refuses([&] { call; }, {__VA_ARGS__}))

TEST(Checked, KeepsNoVectorsMemory) {
  const impel::scratch_pool pool(impel::device);
  const std::size_t before = pool.held();
  vector(1000).clear();
  EXPECT_EQ(pool.held(), before);
}

TEST(Checked, ReportsAnEndBeforeItsStart) {
  vector a{1, 2, 3};
  vector out(6);
  EXPECT_REFUSED(impel::copy(a.end(), a.begin(), out.begin()),
                 "impel::copy: argument 2 ends a range 3 elements before argument 1");
  EXPECT_REFUSED(impel::merge(a.begin(), a.end(), a.end(), a.begin(), out.begin()),
                 "impel::merge: argument 4 ends a range");
}

TEST(Checked, ReportsARangeThatLeavesItsVector) {
  vector a{1, 2, 3};
  vector out(5);
  EXPECT_REFUSED(impel::merge(a.begin(), a.end(), a.begin(), a.end(), out.begin()),
                 "argument 5 needs 6 elements, but its vector has only 5");
  EXPECT_REFUSED(impel::copy(a.begin(), a.end(), out.rbegin() + 3),
                 "argument 3 needs 3 elements, but its vector has only 2");
  EXPECT_REFUSED(impel::equal(out.begin(), out.end(), a.begin()),
                 "impel::equal: the range at argument 3 needs 5 elements");
  impel::copy(a.begin(), a.end(), out.rbegin() + 2);
  EXPECT_TRUE(test::same(out, {3, 2, 1, 0, 0}));
}

TEST(Checked, ReportsEachOverlapOfACopyAndNothingElse) {
  vector v(9);
  for (int to = 0; to <= 6; ++to) {
    const auto forwards = [&] { impel::copy(v.begin() + 3, v.begin() + 6, v.begin() + to); };
    const auto backwards = [&] { impel::copy(v.begin() + 3, v.begin() + 6, v.rbegin() + to); };
    const bool overlaps = to != 0 && to != 6;
    const std::string message = "argument 3 is written, and overlaps the range at argument 1";
    EXPECT_EQ(bool{refuses(forwards, {message})}, overlaps) << to;
    EXPECT_EQ(bool{refuses(backwards, {message})}, overlaps) << to;
  }
}

TEST(Checked, AllowsWorkExactlyInPlaceWhereTheAlgorithmDoes) {
  vector v{1, 2, 3};
  const impel::negate<int> negate;
  impel::transform(v.begin(), v.end(), v.begin(), negate);
  EXPECT_TRUE(test::same(v, {-1, -2, -3}));
  EXPECT_REFUSED(impel::transform(v.begin() + 1, v.end(), v.begin(), negate), "overlaps",
                 "start both at the same element");
}

TEST(Checked, FindsOverlapInsideAZip) {
  vector a(2);
  vector b(2);
  vector c(2);
  const auto in = impel::make_zip_iterator(a.begin(), b.begin());
  EXPECT_REFUSED(impel::copy_n(in, 2, impel::make_zip_iterator(c.begin(), a.begin())), "overlaps");
}

TEST(Checked, ReportsUnsortedInputBeforeItWrites) {
  vector sorted{1, 2, 2};
  vector unsorted{1, 5, 4};
  vector out(6);
  EXPECT_REFUSED(
      impel::merge(sorted.begin(), sorted.end(), unsorted.begin(), unsorted.end(), out.begin()),
      "the range at argument 3 is not sorted: element 2 belongs before element 1");
  EXPECT_REFUSED(impel::lower_bound(unsorted.begin(), unsorted.end(), sorted.begin(), sorted.end(),
                                    out.begin()),
                 "impel::lower_bound: the range at argument 1 is not sorted");
  EXPECT_REFUSED(impel::lower_bound(sorted.begin(), sorted.end(), sorted.begin(), sorted.end(),
                                    out.begin(), impel::greater<int>()),
                 "not sorted");
  EXPECT_TRUE(test::same(out, std::vector<int>(6)));
  impel::lower_bound(sorted.begin(), sorted.end(), unsorted.begin(), unsorted.end(), out.begin());
  EXPECT_TRUE(test::same(out, {0, 3, 3, 0, 0, 0}));
}

TEST(Checked, AsksOfASearchForOneValueOnlyTheOrderThatItNeeds) {
  vector v{2, 1, 5, 4};
  EXPECT_EQ(impel::lower_bound(v.begin(), v.end(), 4) - v.begin(), 2);
  EXPECT_REFUSED(impel::lower_bound(v.begin(), v.end(), 5), "element 3 belongs before element 2");
  EXPECT_REFUSED(impel::upper_bound(v.begin(), v.end(), 4), "element 3 belongs before element 2");
}

TEST(Checked, ReportsAnIndexOutsideItsVector) {
  vector source{10, 20, 30};
  vector out(2);
  vector map{-1, 1};
  impel::gather(map.begin(), map.end(), source.begin() + 1, out.begin());
  EXPECT_TRUE(test::same(out, {10, 30}));
  EXPECT_REFUSED(impel::gather(map.begin(), map.end(), source.begin(), out.begin()),
                 "impel::gather: element 0 of the map is -1", "argument 3", "positions 0 to 2");
  EXPECT_REFUSED(impel::gather(map.begin(), map.end(), source.rbegin() + 2, out.begin()),
                 "element 1 of the map is 1", "positions -2 to 0");
  EXPECT_REFUSED(impel::scatter(out.begin(), out.end(), map.begin(), source.begin() + 2),
                 "impel::scatter: element 1 of the map is 1", "argument 4");
  EXPECT_REFUSED(impel::scatter_reduce(out.begin(), out.end(), map.begin(), source.begin() + 2),
                 "impel::scatter_reduce: element 1 of the map is 1", "argument 4");
}

TEST(Checked, HoldsAnIndexToARangeWhoseLengthWasGiven) {
  vector source{10, 20, 30};
  vector map{2};
  vector out(1);
  const auto gather = [&] { impel::gather(map.begin(), map.end(), source.begin(), out.begin()); };
  {
    const impel::detail::checks::given_range shorter(source.begin(), 2);
    EXPECT_TRUE(refuses(gather, {"positions 0 to 1"}));
  }
  EXPECT_NO_THROW(gather());
}

TEST(Checked, IgnoresIndicesThatAStencilLeavesOut) {
  vector source{10};
  vector map{0, 99};
  vector stencil{1, 0};
  vector out(2);
  const auto gather = [&] {
    impel::gather_if(map.begin(), map.end(), stencil.begin(), source.begin(), out.begin());
  };
  gather();
  EXPECT_TRUE(test::same(out, {10, 0}));
  stencil[1] = 1;
  EXPECT_TRUE(refuses(gather, {"element 1 of the map is 99"}));
}

TEST(Checked, ReportsAGatherThatReadsItsOwnOutput) {
  vector v{1, 2, 3, 4};
  vector map{3, 2};
  impel::gather(map.begin(), map.end(), v.begin(), v.begin());
  EXPECT_TRUE(test::same(v, {4, 3, 3, 4}));
  map[1] = 1;
  EXPECT_REFUSED(impel::gather(map.begin(), map.end(), v.begin(), v.begin()),
                 "element 1 of the map is 1, where argument 3 overlaps the range at argument 4");
}

TEST(Checked, SharesVectorsButNoCodeWithAnUncheckedFile) {
  vector v = plain::make_vector(3);
  EXPECT_NO_THROW(plain::copy_backward_range(v));
  EXPECT_REFUSED(impel::copy(v.end(), v.begin(), v.begin()), "ends a range");
  vector longer(4);
  EXPECT_REFUSED(impel::copy(longer.begin(), longer.end(), v.begin()), "has only 3");
}

TEST(Checked, ForgetsAVectorThatAnUncheckedFileFrees) {
  vector v(3);
  const auto address = reinterpret_cast<std::uintptr_t>(v.data().get());
  EXPECT_FALSE(impel::detail::checks::vector_extents::around(address).is_empty());
  plain::free_vector(v);
  EXPECT_TRUE(impel::detail::checks::vector_extents::around(address).is_empty());
}

#if IMPEL_GPU_KERNELS

TEST(Checked, ReportsMemoryOfTheOtherSide) {
  vector on_device{1, 2};
  std::vector<int> on_host{3, 4};
  int* device = on_device.data().get();
  int* host = on_host.data();
  const impel::negate<int> negate;
  EXPECT_REFUSED(impel::transform(impel::device, device, device + 2, host, negate),
                 "impel::transform: argument 3 is in pageable host memory, which the GPU cannot");
  EXPECT_REFUSED(impel::transform(device, device + 2, host, negate),
                 "argument 1 is in GPU memory, which a CPU policy cannot reach");
  const auto negated = impel::make_transform_iterator(host, negate);
  EXPECT_REFUSED(impel::copy_n(impel::device, negated, 2, device), "pageable host memory");
  impel::copy_n(impel::device, host, 2, device);
  EXPECT_TRUE(test::same(on_device, {3, 4}));
}

TEST(Checked, AcceptsPageableMemoryWhereTheDeviceReachesIt) {
  const emulator::saved_settings usual;
  emulator::settings().reaches_pageable_memory = true;
  std::vector<int> on_host{3, 4};
  int* host = on_host.data();
  impel::transform(impel::device, host, host + 2, host, impel::negate<int>{});
  EXPECT_EQ(on_host, (std::vector<int>{-3, -4}));
}

TEST(Checked, LeavesTheDataOfACapturedCallAlone) {
  vector source{10, 20};
  vector map{7};
  vector out(1);
  const test::stream stream;
  const auto gather = [&] {
    impel::gather(stream.nosync(), map.begin(), map.end(), source.begin(), out.begin());
  };
  EXPECT_TRUE(refuses(gather, {"element 0 of the map is 7"}));
  stream.replay(
      1, gather, [&] { map[0] = 1; }, [&] { EXPECT_TRUE(test::same(out, {20})); });
}

TEST(Checked, AcceptsMemoryThatTheGraphBeingCapturedOwns) {
  vector v{1, 2};
  const test::stream stream;
  const auto negate_twice = [&] {
    const impel::negate<int> negate;
    impel::stream_vector<int> between(2, impel::no_init, stream.get());
    impel::transform(stream.nosync(), v.begin(), v.end(), between.begin(), negate);
    impel::transform(stream.nosync(), between.begin(), between.end(), v.rbegin(), negate);
  };
  stream.replay(
      1, negate_twice, [] {},
      [&] {
        EXPECT_TRUE(test::same(v, {2, 1}));
      });
}

#endif

}  // namespace checked_test
