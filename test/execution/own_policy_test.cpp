// Policies of the user's own, which take calls by argument-dependent lookup.
#include <impel/count.h>
#include <impel/fill.h>
#include <impel/iterator/retag.h>
#include <impel/sequence.h>
#include <impel/shuffle.h>
#include <impel/sort.h>
#include <impel/transform.h>

#include <random>
#include <string>

#include "support/support.h"

namespace own_policy_test {

/// Records the overloads that were reached, and then lets the device system do the work.
struct tracing : impel::device_execution_policy<tracing> {
  tracing() = default;
  tracing(const tracing&) = delete;
  tracing& operator=(const tracing&) = delete;
  std::string trace;
};

template <class Iterator, class Function>
Iterator for_each(tracing& policy, Iterator first, Iterator last, Function f) {
  policy.trace += "for_each ";
  return impel::for_each(impel::device, first, last, f);
}

template <class Iterator, class T, class Operator>
T reduce(tracing& policy, Iterator first, Iterator last, T init, Operator op) {
  policy.trace += "reduce ";
  return impel::reduce(impel::device, first, last, init, op);
}

template <class Iterator, class Less>
void stable_sort(tracing& policy, Iterator first, Iterator last, Less less) {
  policy.trace += "stable_sort ";
  impel::stable_sort(impel::device, first, last, less);
}

template <class Iterator, class Engine>
void shuffle(tracing& policy, Iterator /*first*/, Iterator /*last*/, Engine& engine) {
  policy.trace += "shuffle ";
  engine.discard(1);
}

struct marked : impel::device_execution_policy<marked> {};

template <class Iterator, class T>
int count(marked /*tag*/, Iterator /*first*/, Iterator /*last*/, const T& /*value*/) {
  return -1;
}

TEST(OwnPolicy, ElementWiseAlgorithmsFollowForEach) {
  tracing policy;
  test::vector<int> values(4);
  impel::sequence(policy, values.begin(), values.end());
  impel::fill_n(policy, values.begin(), 1, 7);
  impel::transform(policy, values.begin(), values.end(), values.begin(), impel::negate<int>());
  EXPECT_EQ(policy.trace, "for_each for_each for_each ");
  EXPECT_TRUE(test::same(values, {-7, -1, -2, -3}));
}

TEST(OwnPolicy, ShortFormsAndCountFollowReduce) {
  tracing policy;
  const auto values = test::to_device({1, 2, 2});
  EXPECT_EQ(impel::reduce(policy, values.begin(), values.end()), 5);
  EXPECT_EQ(impel::count(policy, values.begin(), values.end(), 2), 2);
  EXPECT_EQ(policy.trace, "reduce reduce ");
}

TEST(OwnPolicy, SortFollowsStableSortAndTheRestFallsBack) {
  tracing policy;
  auto values = test::to_device({3, 1, 2});
  impel::sort(policy, values.begin(), values.end());
  EXPECT_TRUE(impel::is_sorted(policy, values.begin(), values.end()));
  EXPECT_EQ(policy.trace, "stable_sort ");
}

TEST(OwnPolicy, ShuffleOverloadGetsTheCallersEngine) {
  tracing policy;
  test::vector<int> values(2);
  std::minstd_rand engine;
  impel::shuffle(policy, values.begin(), values.end(), engine);
  EXPECT_EQ(policy.trace, "shuffle ");
  EXPECT_NE(engine, std::minstd_rand());
}

TEST(OwnPolicy, RetaggedIteratorsSelectIt) {
  auto values = test::to_device({5, 5});
  const auto first = impel::retag<marked>(values.begin());
  EXPECT_EQ(impel::count(first, first + 2, 5), -1);
  EXPECT_EQ(impel::reduce(first, first + 2), 10);
}

struct streaming : impel::cuda::execution_policy<streaming> {
  CUstream_st* stream = nullptr;
  friend CUstream_st* get_stream(const streaming& policy) { return policy.stream; }
};

TEST(OwnPolicy, GetStreamChoosesTheStream) {
  streaming policy;
  policy.stream = reinterpret_cast<CUstream_st*>(&policy);
  using settings = impel::detail::gpu_settings<CUstream_st*>;
  EXPECT_EQ(impel::detail::settings_of<settings>(policy).stream, policy.stream);
}

}  // namespace own_policy_test
