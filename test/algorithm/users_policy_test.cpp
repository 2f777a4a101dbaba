// A policy of the user's takes calls through argument-dependent lookup.
#include <impel/impel.h>

#include <string>
#include <vector>

#include "support/support.h"

namespace users_policy_test {

/// Takes every call that the test below makes, and notes its name.
struct taker : impel::device_execution_policy<taker> {
  static inline std::string taken;
};

// clang-format off
#define USERS_ALGORITHMS(X) \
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
USERS_ALGORITHMS(TAKE)
#undef TAKE

inline void expect_taken(const char* algorithm, std::ptrdiff_t returned) {
  EXPECT_EQ(taker::taken, algorithm);
  EXPECT_EQ(returned, 1) << algorithm;
  taker::taken.clear();
}

TEST(UsersPolicy, TakesAnyAlgorithmWhenPassedOrWhenItTagsTheIterators) {
  test::vector<int> items(2);
  const auto plain = items.begin();
  const auto tagged = impel::retag<taker>(plain);
#define CALL(algorithm)                                                                           \
  expect_taken(#algorithm, impel::algorithm(taker{}, plain, plain, plain, plain, plain) - plain); \
  expect_taken(#algorithm, impel::algorithm(tagged, tagged, tagged, tagged, tagged) - tagged);
  USERS_ALGORITHMS(CALL)
#undef CALL
}

#undef USERS_ALGORITHMS

template <class Iterator, class Engine>
void shuffle(taker& /*policy*/, Iterator /*first*/, Iterator /*last*/, Engine&& engine) {
  engine.discard(1);
}

TEST(UsersPolicy, ShuffleHandsOverTheCallersOwnEngine) {
  test::vector<int> items(2);
  impel::default_random_engine engine;
  impel::default_random_engine expected;
  expected.discard(1);
  impel::shuffle(taker{}, items.begin(), items.end(), engine);
  EXPECT_TRUE(engine == expected);
}

/// Counts its for_each calls, and passes them on.
struct counter : impel::device_execution_policy<counter> {
  int calls = 0;
};

template <class Iterator, class Function>
Iterator for_each(counter& policy, Iterator first, Iterator last, Function function) {
  ++policy.calls;
  return impel::for_each(impel::device, first, last, function);
}

TEST(UsersPolicy, TransformFollowsAnOverloadOfForEach) {
  auto items = test::to_device({1, 2, 3});
  counter policy;
  const auto end =
      impel::transform(policy, items.begin(), items.end(), items.begin(), impel::negate<int>());
  EXPECT_EQ(policy.calls, 1);
  EXPECT_TRUE(end == items.end());
  EXPECT_TRUE(test::same(items, {-1, -2, -3}));
}

TEST(UsersPolicy, WhatItDoesNotOverloadRunsOnItsBaseSystem) {
  auto items = test::to_device({1, 2, 3});
  EXPECT_EQ(impel::reduce(counter{}, items.begin(), items.end()), 6);
}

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

TEST(UsersPolicy, SuppliesTheScratchOfASort) {
  auto items = test::random_values<int>(5000);
  lender policy;
  impel::stable_sort(policy, items.begin(), items.end());
  EXPECT_TRUE(impel::is_sorted(items.begin(), items.end()));
  EXPECT_GT(policy.lent, 0);
  EXPECT_EQ(policy.returned, policy.lent);
}

}  // namespace users_policy_test
