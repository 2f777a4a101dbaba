// Algorithms called by each thread of a for_each, on its own row.
// build: sample
#include <impel/impel.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "support/support.h"

namespace inside_kernel_test {

using test::is_odd;

constexpr int rows = 70;
constexpr int width = 40;
constexpr int answers = 6;
constexpr int stride = 3 * width + answers;

struct descending {
  IMPEL_HOST_DEVICE bool operator()(int x, int y) const { return x > y; }
};

/// A row is its items, room for two more ranges, and room for the values that calls return.
template <class Policy>
struct work_on_row {
  impel::device_ptr<int> table;

  IMPEL_HOST_DEVICE void operator()(int row) const {
    const Policy policy{};
    const auto items = table + row * stride;
    const auto end = items + width;
    const auto order = end;
    const auto out = order + width;
    const auto answer = out + width;

    answer[0] = impel::reduce(policy, items, end);
    answer[1] = static_cast<int>(impel::max_element(policy, items, end) - items);
    impel::sequence(policy, order, out);
    impel::stable_sort_by_key(policy, items, end, order);
    answer[2] = static_cast<int>(impel::lower_bound(policy, items, end, 10) - items);
    answer[3] = static_cast<int>(impel::unique_count(policy, items, end));
    answer[4] = static_cast<int>(impel::stable_partition(policy, items, end, is_odd{}) - items);
    impel::inclusive_scan(policy, items, end, out);
    impel::sort(policy, items, end, descending{});
    answer[5] = static_cast<int>(impel::find_if(policy, items, end, is_odd{}) - items);
  }
};

inline void work_by_the_standard(int* items) {
  int* const end = items + width;
  int* const order = end;
  int* const out = order + width;
  int* const answer = out + width;

  answer[0] = std::accumulate(items, end, 0);
  answer[1] = static_cast<int>(std::max_element(items, end) - items);
  std::iota(order, out, 0);
  std::stable_sort(order, out, [&](int x, int y) { return items[x] < items[y]; });
  std::sort(items, end);
  answer[2] = static_cast<int>(std::lower_bound(items, end, 10) - items);
  answer[3] = static_cast<int>(std::unique_copy(items, end, out) - out);
  answer[4] = static_cast<int>(std::stable_partition(items, end, is_odd{}) - items);
  std::partial_sum(items, end, out);
  std::sort(items, end, descending{});
  answer[5] = static_cast<int>(std::find_if(items, end, is_odd{}) - items);
}

template <class Policy>
void expect_rows_are_right(Policy /*inner*/) {
  auto expected = test::random_values<int>(std::size_t{rows} * stride, -30, 30);
  auto table = test::to_device(expected);
  for (std::ptrdiff_t row = 0; row < rows; ++row)
    work_by_the_standard(expected.data() + row * stride);
  impel::for_each_n(test::policy(), impel::make_counting_iterator(0), rows,
                    work_on_row<Policy>{table.data()});
  EXPECT_TRUE(test::same(table, expected));
}

TEST(InsideKernel, SeqRunsInTheCallingThread) { expect_rows_are_right(impel::seq); }

// The emulator's own tests build this file without that switch.
#ifndef IMPEL_EMULATED_HOST_CALLS_ONLY
TEST(InsideKernel, DeviceWorksToo) { expect_rows_are_right(impel::device); }
#endif

}  // namespace inside_kernel_test
