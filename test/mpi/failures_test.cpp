// Whatever fails on one rank, and whenever, the call throws on all of them and the next one works.
#include <impel/ranges.h>

#include <algorithm>
#include <numeric>

#ifdef IMPEL_EMULATED_CUDA
#include <emulator.h>
#endif

#include "support.h"

namespace failures_test {

const int culprit = 1;

/// Returns whether `call` threw, and checks that it did so on every rank or on none.
template <class Failure, class Call>
bool fails_everywhere(const char* cause, Call call) {
  const int failing = culprit % test::ranks();
  bool has_thrown = true;
  try {
    call();
    has_thrown = false;
  } catch (const impel::mpi::remote_error& error) {
    EXPECT_NE(test::rank(), failing);
    EXPECT_EQ(error.rank(), failing);
    EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
  } catch (const Failure&) {
    EXPECT_EQ(test::rank(), failing);
  }
  const int throwers = test::sum_over_ranks(has_thrown ? 1 : 0);
  EXPECT_EQ(throwers % test::ranks(), 0);
  return throwers > 0;
}

bool is_culprit() { return test::rank() == culprit % test::ranks(); }

TEST(Failures, ARangeThatIsShortOnOneRankStopsAll) {
  test::vector<float> keys(4);
  test::vector<std::uint32_t> values(is_culprit() ? 3 : 4);
  EXPECT_TRUE(fails_everywhere<std::invalid_argument>(
      "has 3 elements", [&] { impel::sort_by_key(test::cluster(), keys, values); }));
}

TEST(Failures, ARankOutsideTheCommunicatorIsTold) {
  test::vector<std::uint32_t> items(1);
  EXPECT_THROW(impel::reduce(impel::mpi::policy(MPI_COMM_NULL, test::policy()), items, 0U),
               std::invalid_argument);
}

#if defined(IMPEL_EMULATED_CUDA)
TEST(Failures, EachRuntimeCallOfASortMayFail) {
  const test::layout part = test::even_layout(40);
  const auto unsorted = part.slice(test::random_values<float>(part.total));
  int failures = 0;
  for (std::size_t nth = 1;; ++nth) {
    auto keys = test::to_device(unsorted);
    test::vector<std::uint32_t> values(keys.size());
    if (is_culprit()) emulator::fail_call(nth);
    failures += fails_everywhere<std::exception>("sort_by_key", [&] {
      impel::sort_by_key(test::cluster().with_message_limit(32), keys, values);
    });
    const bool is_past_the_end = emulator::failure_pending();
    emulator::fail_call(0);
    if (test::sum_over_ranks(is_past_the_end ? 1 : 0) > 0) break;
  }
  EXPECT_GT(failures, 0);
}
#elif !IMPEL_GPU_KERNELS
struct unlucky {};

enum class verdict { by_last_digit, against_it, at_random };

/// Throws on the call that finds `*fuse` at 0.
struct fragile_order {
  long* fuse;
  verdict rule = verdict::by_last_digit;

  bool operator()(int a, int b) const {
    const long left = __atomic_fetch_sub(fuse, 1, __ATOMIC_RELAXED);
    if (left == 0) throw unlucky{};
    if (rule == verdict::at_random)
      return test::random_bits(static_cast<std::uint64_t>(left)).below(2) == 0;
    return rule == verdict::against_it ? b % 10 < a % 10 : a % 10 < b % 10;
  }
};

/// The keys are reversed, so that they are not contiguous.
void sort_backwards(test::vector<int>& keys, fragile_order order) {
  impel::sort(test::cluster(), keys.rbegin(), keys.rend(), order);
}

TEST(Failures, AComparatorMayThrowAtAnyStageOfASort) {
  const test::layout part = test::even_layout(30);
  auto all = test::random_values<int>(part.total, 0, 999);
  test::vector<int> keys;
  long nth = 0;
  for (bool has_failed = true; has_failed; nth += 1 + nth / 16) {
    const auto mine = part.slice(all);
    keys = test::to_device(std::vector<int>(mine.rbegin(), mine.rend()));
    long fuse = is_culprit() ? nth : -1;
    has_failed =
        fails_everywhere<unlucky>("not a std::exception", [&] { sort_backwards(keys, {&fuse}); });
    EXPECT_EQ(impel::reduce(test::cluster(), keys), std::accumulate(all.begin(), all.end(), 0));
  }
  EXPECT_GT(nth, 30);
  std::stable_sort(all.begin(), all.end(), [](int a, int b) { return a % 10 < b % 10; });
  const auto expected = part.slice(all);
  EXPECT_TRUE(test::same(keys, std::vector<int>(expected.rbegin(), expected.rend())));
}

TEST(Failures, AnOperatorMayThrowAtAnyStageOfAGrouping) {
  const test::layout part = test::even_layout(60);
  const auto keys = test::to_device(part.slice(test::random_values<int>(part.total, 0, 29)));
  const test::vector<int> ones(keys.size(), 1);
  test::vector<int> keys_out(keys.size());
  test::vector<int> counts(keys.size());
  long nth = 0;
  for (bool has_failed = true; has_failed; nth += 1 + nth / 16) {
    long fuse = is_culprit() ? nth : -1;
    const auto add = [&fuse](int a, int b) {
      if (__atomic_fetch_sub(&fuse, 1, __ATOMIC_RELAXED) == 0) throw unlucky{};
      return a + b;
    };
    has_failed = fails_everywhere<unlucky>("not a std::exception", [&] {
      const auto ends = impel::group_reduce(test::cluster(), keys, ones, keys_out, counts, add);
      counts.erase(ends.second, counts.end());
    });
  }
  EXPECT_GT(nth, 30);
  EXPECT_EQ(impel::reduce(test::cluster(), counts), static_cast<int>(part.total));
}

void expect_no_lost_key(const test::layout& part, std::uint64_t seed, verdict rule) {
  auto keys = test::to_device(part.slice(test::random_values<int>(part.total, 0, 999, seed)));
  const int before = impel::reduce(test::cluster(), keys);
  long fuse = -1000000 * static_cast<long>(seed) - 1000 * static_cast<long>(part.first);
  int throwers = 0;
  try {
    sort_backwards(keys, {&fuse, rule});
  } catch (const std::exception&) {
    throwers = 1;
  }
  EXPECT_EQ(test::sum_over_ranks(throwers) % test::ranks(), 0);
  EXPECT_EQ(impel::reduce(test::cluster(), keys), before);
}

TEST(Failures, RanksThatDisagreeOnTheOrderLoseNoKey) {
  const verdict own_rule = is_culprit() ? verdict::against_it : verdict::by_last_digit;
  for (std::uint64_t seed = 1; seed <= 5; ++seed)
    expect_no_lost_key(test::even_layout(200), seed, own_rule);
}

// On short ranges, cuts that are out of order often leave some rank the right count by chance.
TEST(Failures, AComparatorThatAnswersAtRandomLosesNoKey) {
  for (std::uint64_t seed = 1; seed <= 300; ++seed)
    expect_no_lost_key(test::even_layout(4), seed, verdict::at_random);
}
#endif

}  // namespace failures_test
