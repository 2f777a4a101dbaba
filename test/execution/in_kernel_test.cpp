// build: nvcc
// Algorithms called from a kernel, and lambdas that only a GPU can run.
#include <impel/binary_search.h>
#include <impel/fill.h>
#include <impel/for_each.h>
#include <impel/iterator/transform_iterator.h>
#include <impel/reduce.h>
#include <impel/scan.h>
#include <impel/sort.h>
#include <impel/transform_reduce.h>

#include "support/support.h"

namespace in_kernel_test {

__global__ void sort_and_sum(int* values, int n) {
  impel::sort(impel::seq, values, values + n);
  impel::inclusive_scan(impel::device, values, values + n, values);
  values[n] = static_cast<int>(impel::lower_bound(impel::device, values, values + n, 3) - values);
  impel::fill(values + n + 1, values + n + 2, impel::reduce(impel::seq, values, values + n));
}

// nvcc allows no device lambda in a test's body, which is a private member.
double sum_of_halves(const test::vector<int>& values) {
  return impel::transform_reduce(
      values.begin(), values.end(), [] __device__(int x) { return x / 2.0; }, 0.0, impel::plus<>());
}

double sum_of_quarters(const test::vector<int>& values) {
  const auto quarters = impel::make_transform_iterator(
      values.begin(), [] __device__(int x) -> double { return x / 4.0; });
  return impel::reduce(quarters, quarters + static_cast<int>(values.size()));
}

void sort_downwards(test::vector<int>& values) {
  impel::sort(values.begin(), values.end(), [] __device__(int a, int b) { return a > b; });
}

TEST(InKernel, EveryPolicyRunsInTheCallingThread) {
  auto values = test::to_device({3, 1, 2, 0, 0});
  sort_and_sum<<<1, 1>>>(impel::raw_pointer_cast(values.data()), 3);
  EXPECT_TRUE(test::same(values, {1, 3, 6, 1, 10}));
}

TEST(InKernel, DeviceLambdasWorkAsTransformsAndComparators) {
  auto values = test::to_device({1, 4, 2});
  EXPECT_EQ(sum_of_halves(values), 3.5);
  EXPECT_EQ(sum_of_quarters(values), 1.75);
  sort_downwards(values);
  EXPECT_TRUE(test::same(values, {4, 2, 1}));
}

}  // namespace in_kernel_test
