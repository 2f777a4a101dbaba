// build: costly
#include <impel/host_vector.h>
#include <impel/iterator/counting_iterator.h>
#include <impel/stream_vector.h>

#include <vector>

#include "random_edits.h"
#include "support/support.h"

#if IMPEL_GPU_KERNELS
#include "support/stream.h"
#endif

namespace stream_vector_test {

using ints = impel::stream_vector<int>;

class StreamVector : public testing::Test {
 protected:
#if IMPEL_GPU_KERNELS
  test::stream own;
  test::stream another;
  ints::allocator_type first = own.get();
  ints::allocator_type second = another.par();
#else
  ints::allocator_type first = impel::device;
  ints::allocator_type second;
#endif
};

TEST_F(StreamVector, ItIsEditedAsAStdVectorIs) {
  ints actual(first);
  std::vector<int> expected;
  test::random_bits bits(7);
  for (int edit = 0; edit < 200; ++edit) {
    random_edits::edit_both(actual, expected, bits, [](int number) { return number; });
    if (edit % 5 == 0) {
      ASSERT_TRUE(actual == expected) << "after edit " << edit;
    }
  }
}

TEST_F(StreamVector, ElementsAndOtherVectorsSeeItsWork) {
  EXPECT_EQ(ints(3, 7, first)[2], 7);
  EXPECT_EQ(ints(3, first).back(), 0);
  const impel::counting_iterator<int> one(1);
  const impel::host_vector<int> host = ints(one, one + 3, first);
  EXPECT_TRUE(test::same(host, {1, 2, 3}));
  test::vector<int> device;
  device = ints({4, 5}, first);
  EXPECT_TRUE(test::same(device, {4, 5}));
}

TEST_F(StreamVector, ACopyAssignmentKeepsItsStreamAndAMoveBringsOne) {
  ints target(2, impel::no_init, second);
  {
    const ints source(3, 7, first);
    EXPECT_TRUE(ints(source).get_allocator() == first);
    target = source;
  }
  EXPECT_TRUE(target.get_allocator() == second);
  EXPECT_TRUE(target == std::vector<int>(3, 7));
  target = ints(2, 9, first);
  EXPECT_TRUE(target.get_allocator() == first);
  const ints moved(std::move(target), second);
  EXPECT_TRUE(moved == std::vector<int>(2, 9));
}

TEST_F(StreamVector, ReadsAFancyRangeOverItselfBeforeWriting) {
  random_edits::expect_reads_itself_before_writing(ints(first));
}

}  // namespace stream_vector_test
