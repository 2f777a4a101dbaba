// A generator with state gives one sequence, as under std::generate.
// build: sample
#include <impel/generate.h>

#include <algorithm>
#include <cstdint>
#include <list>
#include <memory>

#include "support/order.h"
#include "support/support.h"

namespace generate_test {

struct counter {
  mutable int next = 0;
  IMPEL_HOST_DEVICE int operator()() const { return next++; }
};

/// Has padding and an operator that is not const, and never changes.
struct steady {
  char offset;
  std::int64_t value;
  // NOLINTNEXTLINE(readability-make-member-function-const)
  IMPEL_HOST_DEVICE int operator()() { return offset + static_cast<int>(value); }
};

TEST(Generate, AGeneratorThatChangesItselfNeverRestarts) {
  for (const std::size_t n : test::lengths) {
    test::vector<int> out(n + 1, -1);
    const auto end = impel::generate_n(test::policy(), out.begin(), n, counter{});
    EXPECT_TRUE(end == out.end() - 1);
    std::vector<int> expected = test::positions(n);
    expected.push_back(-1);
    EXPECT_TRUE(test::same(out, expected));
  }
}

TEST(Generate, AGeneratorThatStaysTheSameFillsExactlyItsRange) {
  for (const std::size_t n : test::lengths) {
    test::vector<int> out(n + 1, -1);
    impel::generate(test::policy(), out.begin(), out.end() - 1, steady{2, 5});
    std::vector<int> expected(n, 7);
    expected.push_back(-1);
    EXPECT_TRUE(test::same(out, expected));
  }
}

#if IMPEL_GPU_KERNELS
struct thread_number {
  char padded = 0;
  int first = 0;
  // NOLINTNEXTLINE(readability-make-member-function-const)
  IMPEL_DEVICE int operator()() { return first + impel::detail::gpu::thread_index(); }
};

TEST(Generate, AGeneratorThatStaysTheSameRunsInManyThreads) {
  test::vector<int> out(1000);
  impel::generate(test::policy(), out.begin(), out.end(), thread_number{});
  const auto threads = test::to_host(out);
  EXPECT_GT(*std::max_element(threads.begin(), threads.end()), 30);
}
#else
int calls = 0;
int count_call() { return calls++; }

TEST(Generate, StateMayLieOutsideTheGeneratorOnACpu) {
  constexpr std::size_t n = 200000;
  test::vector<int> out(n);
  calls = 0;
  impel::generate(test::policy(), out.begin(), out.end(), count_call);
  EXPECT_TRUE(test::same(out, test::positions(n)));
  int next = 0;
  impel::generate(test::policy(), out.rbegin(), out.rend(), [&] { return int{n} - ++next; });
  EXPECT_TRUE(test::same(out, test::positions(n)));
}

TEST(Generate, AGeneratorNeedNotBeCopyableOnACpu) {
  std::list<int> out(3);
  impel::generate(test::policy(), out.begin(), out.end(),
                  [next = std::make_unique<int>(4)] { return (*next)++; });
  EXPECT_EQ(out, (std::list<int>{4, 5, 6}));
}
#endif

}  // namespace generate_test
