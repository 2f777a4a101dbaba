// Policies of the user's own, which take calls by argument-dependent lookup.
#include <impel/impel.h>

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
  EXPECT_EQ(
      impel::transform(policy, values.begin(), values.end(), values.begin(), impel::negate<int>()),
      values.end());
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

/// Takes every call that the test below makes, and notes its name.
struct taker : impel::device_execution_policy<taker> {
  static inline std::string taken;
};

// clang-format off
#define TAKEN_ALGORITHMS(X) \
  X(adjacent_difference) X(all_of) X(any_of) X(binary_search) X(copy) X(copy_if) X(copy_n) \
  X(count) X(count_if) X(equal) X(equal_range) X(exclusive_scan) X(exclusive_scan_by_key) \
  X(fill) X(fill_n) X(find) X(find_if) X(find_if_not) X(for_each) X(for_each_n) X(gather) \
  X(gather_if) X(generate) X(generate_n) X(inclusive_scan) X(inclusive_scan_by_key) \
  X(inner_product) X(is_partitioned) X(is_sorted) X(is_sorted_until) X(lower_bound) \
  X(max_element) X(merge) X(merge_by_key) X(min_element) X(minmax_element) X(mismatch) \
  X(none_of) X(partition) X(partition_copy) X(partition_point) X(reduce) X(reduce_by_key) \
  X(reduce_into) X(remove) X(remove_copy) X(remove_copy_if) X(remove_if) X(replace) \
  X(replace_copy) X(replace_copy_if) X(replace_if) X(reverse) X(reverse_copy) X(scatter) \
  X(scatter_if) X(sequence) X(set_difference) X(set_difference_by_key) X(set_intersection) \
  X(set_intersection_by_key) X(set_symmetric_difference) X(set_symmetric_difference_by_key) \
  X(set_union) X(set_union_by_key) X(sort) X(sort_by_key) X(stable_partition) \
  X(stable_partition_copy) X(stable_sort) X(stable_sort_by_key) X(swap_ranges) X(tabulate) \
  X(transform) X(transform_exclusive_scan) X(transform_if) X(transform_inclusive_scan) \
  X(transform_reduce) X(uninitialized_copy) X(uninitialized_copy_n) X(uninitialized_fill) \
  X(uninitialized_fill_n) X(unique) X(unique_by_key) X(unique_by_key_copy) X(unique_copy) \
  X(unique_count) X(upper_bound)
// clang-format on

#define TAKE(algorithm)                                                     \
  template <class Iterator, class... Rest>                                  \
  Iterator algorithm(taker& /*policy*/, Iterator first, Rest... /*rest*/) { \
    taker::taken = #algorithm;                                              \
    return first + 1;                                                       \
  }
TAKEN_ALGORITHMS(TAKE)
#undef TAKE

inline void expect_taken(const char* algorithm, std::ptrdiff_t returned) {
  EXPECT_EQ(taker::taken, algorithm);
  EXPECT_EQ(returned, 1) << algorithm;
  taker::taken.clear();
}

TEST(OwnPolicy, TakesAnyAlgorithmWhenPassedOrWhenItTagsTheIterators) {
  test::vector<int> items(2);
  const auto plain = items.begin();
  const auto tagged = impel::retag<taker>(plain);
#define CALL(algorithm)                                                                           \
  expect_taken(#algorithm, impel::algorithm(taker{}, plain, plain, plain, plain, plain) - plain); \
  expect_taken(#algorithm, impel::algorithm(tagged, tagged, tagged, tagged, tagged) - tagged);
  TAKEN_ALGORITHMS(CALL)
#undef CALL
}

#undef TAKEN_ALGORITHMS

/// Supplies temporary memory, and counts it.
struct lender : impel::host_execution_policy<lender> {
  int lent = 0;
  int returned = 0;
};

template <class T>
impel::pair<T*, std::ptrdiff_t> get_temporary_buffer(lender& policy, std::ptrdiff_t n) {
  ++policy.lent;
  return {static_cast<T*>(::operator new(sizeof(T) * static_cast<std::size_t>(n))), n};
}

template <class Pointer>
void return_temporary_buffer(lender& policy, Pointer buffer, std::ptrdiff_t /*n*/) {
  ++policy.returned;
  ::operator delete(impel::raw_pointer_cast(buffer));
}

TEST(OwnPolicy, SuppliesTheScratchOfASort) {
  auto items = test::random_values<int>(5000);
  lender policy;
  impel::stable_sort(policy, items.begin(), items.end());
  EXPECT_TRUE(impel::is_sorted(items.begin(), items.end()));
  EXPECT_GT(policy.lent, 0);
  EXPECT_EQ(policy.returned, policy.lent);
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
