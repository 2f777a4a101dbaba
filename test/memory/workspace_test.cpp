// build: costly
#include <impel/any_policy.h>
#include <impel/iterator/reverse_iterator.h>
#include <impel/merge.h>
#include <impel/partition.h>
#include <impel/reduce.h>
#include <impel/scan.h>
#include <impel/scratch_pool.h>
#include <impel/segmented.h>
#include <impel/selection.h>
#include <impel/set_operations.h>
#include <impel/sort.h>
#include <impel/unique.h>
#include <impel/universal_vector.h>
#include <impel/workspace.h>

#include <algorithm>
#include <vector>

#include "support/support.h"
#include "support/thrown.h"

namespace workspace_test {

using par_t = impel::system::IMPEL_DEVICE_NAMESPACE::par_t;

struct is_even {
  IMPEL_HOST_DEVICE bool operator()(int value) const { return value % 2 == 0; }
};

struct by_tens {
  IMPEL_HOST_DEVICE bool operator()(int a, int b) const { return a / 10 < b / 10; }
};

struct is_below {
  IMPEL_HOST_DEVICE bool operator()(int a, int b) const { return a < b; }
};

/// Three ranges of `n` in one vector: unordered items, rising keys, and room for twice as many.
struct ranges {
  int* items;
  int* keys;
  int* out;
  std::ptrdiff_t n;
};

std::vector<int> fresh_data(std::size_t n) {
  std::vector<int> all = test::random_values<int>(n, 0, 9999);
  const std::vector<int> keys = test::random_runs<int>(n, 3);
  all.insert(all.end(), keys.begin(), keys.end());
  all.resize(4 * n);
  return all;
}

ranges ranges_of(test::vector<int>& data) {
  int* start = data.data().get();
  const auto n = static_cast<std::ptrdiff_t>(data.size() / 4);
  return {start, start + n, start + 2 * n, n};
}

/// One call for each primitive that takes scratch.
inline constexpr int call_count = 13;

template <class Policy>
void call(int which, const Policy& policy, ranges r) {
  int* const items_end = r.items + r.n;
  int* const keys_end = r.keys + r.n;
  switch (which) {
    case 0:
      return impel::sort(policy, r.items, items_end);
    case 1:
      return impel::stable_sort(policy, r.items, items_end, by_tens{});
    case 2:
      return impel::sort_by_key(policy, r.items, items_end, impel::make_reverse_iterator(keys_end));
    case 3:
      return void(impel::reduce(policy, r.items, items_end));
    case 4:
      return void(impel::inclusive_scan(policy, r.items, items_end, r.items));
    case 5:
      return void(impel::inclusive_scan_by_key(policy, r.keys, keys_end, r.items, r.out));
    case 6:
      return void(impel::stable_partition(policy, r.items, items_end, is_even{}));
    case 7:
      return void(impel::unique(policy, r.keys, keys_end));
    case 8:
      return void(impel::reduce_by_key(policy, r.keys, keys_end, r.items, r.out, r.out + r.n));
    case 9:
      return void(impel::merge(policy, r.keys, keys_end, r.keys, keys_end, r.out));
    case 10:
      return void(impel::set_union(policy, r.keys, keys_end, r.keys + r.n / 2, keys_end, r.out));
    case 11:
      return impel::histogram(policy, r.items, items_end, r.out, r.out + r.n / 64 + 1);
    default:
      return impel::segmented_sort(policy, r.items, items_end, r.keys, r.keys + r.n / 8 + 1);
  }
}

template <class Policy>
std::vector<Policy> variants_of(const Policy& policy) {
  if constexpr (test::is_gpu) {
    return {policy};
  } else {
    return {policy.with_threads(1), policy.with_threads(5), policy.with_threads(3).with_grain(500)};
  }
}

TEST(Workspace, TheQuerysSizeServesThatLengthAndShorterOnesWithNoOtherScratch) {
  const impel::scratch_pool pool(impel::device);
  for (const par_t& policy : variants_of<par_t>(impel::device)) {
    for (int which = 0; which < call_count; ++which) {
      // A CPU's radix sort takes more from 100,000 keys on.
      const std::size_t longest = !test::is_emulated && which == 0 ? 120000 : 34000;
      SCOPED_TRACE(testing::Message() << "call " << which);
      // The ranges lie nowhere, since a query must touch no data.
      const std::size_t bytes = impel::workspace_size(policy, [&](auto query) {
        int* const nowhere = reinterpret_cast<int*>(std::uintptr_t{4096});
        call(which, query, {nowhere, nowhere, nowhere, static_cast<std::ptrdiff_t>(longest)});
      });
      impel::workspace space(policy, bytes);
      for (const std::size_t n : {longest, longest / 3}) {
        auto expected = test::to_device(fresh_data(n));
        auto actual = expected;
        call(which, policy, ranges_of(expected));
        pool.reset_peak();
        call(which, policy(space), ranges_of(actual));
        EXPECT_EQ(pool.peak(), 0U);
        EXPECT_TRUE(test::same(actual, test::to_host(expected)));
      }
      EXPECT_LE(space.peak(), bytes);
      EXPECT_LE(bytes, 2 * space.peak() + (std::size_t{10} << 20));
    }
  }
}

TEST(Workspace, TooSmallAOneSaysWhatIsNeededAndNothingIsWritten) {
  const std::vector<int> input = fresh_data(20000);
  for (const int which : {0, 1, 2, 6}) {
    SCOPED_TRACE(testing::Message() << "call " << which);
    auto data = test::to_device(input);
    impel::workspace space(impel::device, 1000);
    const auto run = [&] { call(which, impel::device(space), ranges_of(data)); };
    EXPECT_THROW(run(), std::bad_alloc);
    const std::size_t needed = space.peak();
    EXPECT_GT(needed, 20000 * sizeof(int) - 1);
    EXPECT_TRUE(test::throws_saying<std::bad_alloc>(
        std::to_string(needed) + " bytes of workspace, and was given 1000", run));
    EXPECT_TRUE(test::same(data, input));
    if (!test::is_gpu) continue;
    space = impel::workspace(impel::device, needed - 1);
    if (which == 6) {
      EXPECT_THROW(run(), std::bad_alloc);
      EXPECT_TRUE(test::same(data, input));
    }
    // The others are sorts, which go on in pieces.
    auto with_less = data;
    if (which != 6) call(which, impel::device(space), ranges_of(with_less));
    space = impel::workspace(impel::device, needed);
    EXPECT_NO_THROW(run());
    EXPECT_TRUE(which == 6 || test::same(with_less, test::to_host(data)));
  }
}

TEST(Workspace, NullMemoryIsTooSmallWhateverSizeItClaims) {
  auto data = test::to_device(fresh_data(20000));
  impel::workspace space(nullptr, std::size_t{1} << 30);
  EXPECT_EQ(space.size(), 0U);
  EXPECT_THROW(call(0, impel::device(space), ranges_of(data)), std::bad_alloc);
}

TEST(Workspace, BorrowedMemoryMayStartAnywhereAndIsNotOverrun) {
  std::vector<int> expected = fresh_data(20000);
  auto data = test::to_device(expected);
  const std::size_t bytes =
      impel::workspace_size(impel::device, [&](auto query) { call(0, query, ranges_of(data)); });
  EXPECT_TRUE(test::same(data, expected));
  test::vector<char> memory(bytes + 2, 'x');
  impel::workspace space(memory.data().get() + 1, bytes);
  call(0, impel::device(space), ranges_of(data));
  std::sort(expected.begin(), expected.begin() + 20000);
  EXPECT_TRUE(test::same(data, expected));
  EXPECT_EQ(memory.front(), 'x');
  EXPECT_EQ(memory.back(), 'x');
}

TEST(Workspace, ACallThatNeedsNoScratchTakesAnEmptyOneAndAQueryInventsResults) {
  auto data = test::to_device({3, 1, 2, 0});
  int* const first = data.data().get();
  int sum = -1;
  impel::workspace_size(impel::device,
                        [&](auto query) { sum = impel::reduce(query, first, first + 4); });
  EXPECT_EQ(sum, 0);
  int* end = nullptr;
  impel::workspace_size(impel::device,
                        [&](auto query) { end = impel::unique(query, first, first + 4); });
  EXPECT_EQ(end, first + 4);
  EXPECT_EQ(
      impel::workspace_size(impel::device, [&](auto query) { impel::sort(query, first, first); }),
      0U);
  impel::workspace none(impel::device, 0);
  // rocPRIM, which would take a plain sort, asks for scratch at any length.
  if constexpr (IMPEL_USES_ROCPRIM) {
    impel::sort(impel::device(none), first, first + 4, is_below{});
  } else {
    impel::sort(impel::device(none), first, first + 4);
  }
  EXPECT_TRUE(test::same(data, {0, 1, 2, 3}));
}

TEST(Workspace, APolicyChosenAtRunTimeTakesOneToo) {
  for (const std::string& name : impel::any_policy::available()) {
    SCOPED_TRACE(name);
    const impel::any_policy policy = impel::any_policy(name).with_threads(3);
    std::vector<int> expected = test::random_values<int>(40000);
    impel::universal_host_pinned_vector<int> items = expected;
    const auto job = [&](const auto& chosen) {
      impel::sort(chosen, &items[0], &items[0] + items.size());
    };
    impel::workspace space(policy, impel::workspace_size(policy, job));
    EXPECT_TRUE(test::same(items, expected));
    impel::scratch_pool(policy).reset_peak();
    job(policy(space).with_threads(2));
    std::sort(expected.begin(), expected.end());
    EXPECT_TRUE(test::same(items, expected));
    EXPECT_GT(space.peak(), items.size() * sizeof(int));
    EXPECT_EQ(impel::scratch_pool(policy).peak(), 0U);
  }
}

}  // namespace workspace_test
