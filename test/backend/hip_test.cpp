// build: hip
// What goes through rocPRIM, and what must not.
#include <impel/binary_search.h>
#include <impel/copy.h>
#include <impel/iterator/zip_iterator.h>
#include <impel/merge.h>
#include <impel/partition.h>
#include <impel/reduce.h>
#include <impel/scan.h>
#include <impel/sort.h>
#include <impel/unique.h>
#include <impel/workspace.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <tuple>
#include <vector>

#include "support/order.h"
#include "support/support.h"

namespace hip_test {

using ints = std::vector<int>;

constexpr std::size_t lengths[] = {2, 255, 2305, 9001};
constexpr int highest = 999;
constexpr auto par = impel::hip::par;

constexpr int version = ROCPRIM_VERSION;
constexpr bool takes_any_equality =
    version >= 300100 || (version < 201100 && HIP_VERSION < 50400000);

ints input(std::size_t n) { return test::random_values<int>(n, 1, highest); }

/// Only the emulator can tell who launched a kernel.
template <class Call>
void expect_rocprim([[maybe_unused]] bool used, Call call) {
#if defined(IMPEL_EMULATED_HIP)
  emulator::reset_counts();
  call();
  EXPECT_EQ(emulator::counts().macro_launches > 0, used);
#else
  call();
#endif
}

IMPEL_HOST_DEVICE inline int from_input(int value) {
  if (value < 1 || value > highest) __builtin_trap();
  return value;
}

struct is_odd {
  IMPEL_HOST_DEVICE bool operator()(int value) const { return from_input(value) % 2 == 1; }
};

struct by_tens {
  IMPEL_HOST_DEVICE bool operator()(int a, int b) const {
    return from_input(a) / 10 < from_input(b) / 10;
  }
};

struct same_hundreds {
  IMPEL_HOST_DEVICE bool operator()(int a, int b) const {
    return from_input(a) / 100 == from_input(b) / 100;
  }
};

/// Does not commute: an even operand on the right is passed over.
struct latest_odd {
  IMPEL_HOST_DEVICE int operator()(int a, int b) const {
    from_input(a);
    return from_input(b) % 2 == 1 ? b : a;
  }
};

struct larger {
  IMPEL_HOST_DEVICE int operator()(int a, int b) const {
    return from_input(a) < from_input(b) ? b : a;
  }
};

ints sorted_input(std::size_t n) {
  ints items = input(n);
  std::sort(items.begin(), items.end());
  return items;
}

ints sorted_by_tens(std::size_t n) {
  const ints items = input(n);
  return test::gathered(items, test::stable_order(items, by_tens{}));
}

TEST(Rocprim, ServesSumsAndScans) {
  for (const std::size_t n : lengths) {
    const ints items = input(n);
    auto data = test::to_device(items);
    auto out = data;
    ints sums(n);
    expect_rocprim(true, [&] {
      EXPECT_EQ(impel::reduce(par, data.begin(), data.end(), 7),
                std::accumulate(items.begin(), items.end(), 7));
    });
    expect_rocprim(true,
                   [&] { impel::exclusive_scan(par, data.begin(), data.end(), out.begin(), 7); });
    std::exclusive_scan(items.begin(), items.end(), sums.begin(), 7);
    EXPECT_TRUE(test::same(out, sums));
    expect_rocprim(true, [&] {
      impel::inclusive_scan(par, data.begin(), data.end(), data.begin(), 7, impel::plus<int>{});
    });
    std::inclusive_scan(items.begin(), items.end(), sums.begin(), std::plus<>{}, 7);
    EXPECT_TRUE(test::same(data, sums));
  }
}

TEST(Rocprim, ServesAUsersOperatorAndShowsItNoPadding) {
  for (const std::size_t n : lengths) {
    const ints items = input(n);
    auto data = test::to_device(items);
    expect_rocprim(true, [&] {
      EXPECT_EQ(impel::reduce(par, data.begin(), data.end(), 1, larger{}),
                *std::max_element(items.begin(), items.end()));
    });
    expect_rocprim(true, [&] {
      impel::inclusive_scan(par, data.begin(), data.end(), data.begin(), latest_odd{});
    });
    ints scanned(n);
    std::partial_sum(items.begin(), items.end(), scanned.begin(), latest_odd{});
    EXPECT_TRUE(test::same(data, scanned));
  }
}

TEST(Rocprim, ServesAUsersOperatorByKeyEvenOverTheKeys) {
  for (const std::size_t n : lengths) {
    const ints items = sorted_by_tens(n);
    ints scanned, folds;
    for (std::size_t i = 0; i < n; ++i) {
      if (i == 0 || !same_hundreds{}(items[i - 1], items[i])) folds.push_back(items[i]);
      scanned.push_back(folds.back() = latest_odd{}(folds.back(), items[i]));
    }
    auto keys = test::to_device(items);
    auto values = keys, keys_out = keys, out = keys;
    expect_rocprim(takes_any_equality, [&] {
      const auto ends =
          impel::reduce_by_key(par, keys.begin(), keys.end(), values.begin(), keys_out.begin(),
                               out.begin(), same_hundreds{}, latest_odd{});
      EXPECT_TRUE(test::same(test::to_host(out.begin(), ends.second), folds));
    });
    expect_rocprim(true, [&] {
      impel::inclusive_scan_by_key(par, keys.begin(), keys.end(), values.begin(), keys.begin(),
                                   same_hundreds{}, latest_odd{});
    });
    EXPECT_TRUE(test::same(keys, scanned));
  }
}

TEST(Rocprim, ServesADeterministicPolicyWhereItKeepsOneOrder) {
  constexpr auto fixed = impel::hip::par_det;
  constexpr std::size_t n = 9001;
  test::vector<int> ones(n, 1);
  test::vector<float> halves(n, 0.5F);
  expect_rocprim(true,
                 [&] { impel::exclusive_scan(fixed, ones.begin(), ones.end(), ones.begin(), 1); });
  EXPECT_EQ(ones.back(), static_cast<int>(n));
  // Were an earlier error to send it to Impel's kernels, the bits could change.
  ASSERT_NE(hipSetDevice(-1), hipSuccess);
  expect_rocprim(true,
                 [&] { EXPECT_EQ(impel::reduce(fixed, halves.begin(), halves.end()), n * 0.5F); });
  expect_rocprim(version >= 300300, [&] {
    impel::inclusive_scan(fixed, halves.begin(), halves.end(), halves.begin());
  });
  EXPECT_EQ(halves.back(), n * 0.5F);
}

TEST(Rocprim, ServesKeyedFoldsUnlessTheyOverwriteTheirKeys) {
  for (const std::size_t n : lengths) {
    const ints items = sorted_by_tens(n);
    ints scanned, first_keys, totals;
    for (std::size_t i = 0; i < n; ++i) {
      if (i == 0 || !same_hundreds{}(items[i - 1], items[i])) {
        first_keys.push_back(items[i]);
        totals.push_back(0);
      }
      scanned.push_back(totals.back() += items[i]);
    }
    auto keys = test::to_device(items);
    auto values = keys, keys_out = keys, out = keys;
    expect_rocprim(takes_any_equality, [&] {
      const auto ends = impel::reduce_by_key(par, keys.begin(), keys.end(), values.begin(),
                                             keys_out.begin(), out.begin(), same_hundreds{});
      EXPECT_TRUE(test::same(test::to_host(keys_out.begin(), ends.first), first_keys));
      EXPECT_TRUE(test::same(test::to_host(out.begin(), ends.second), totals));
    });
    for (test::vector<int>* target : {&out, &keys}) {
      expect_rocprim(target == &out || version >= 400100, [&] {
        impel::inclusive_scan_by_key(par, keys.begin(), keys.end(), values.begin(), target->begin(),
                                     same_hundreds{});
      });
      EXPECT_TRUE(test::same(*target, scanned));
    }
  }
}

TEST(Rocprim, ServesPartitionsStably) {
  for (const std::size_t n : lengths) {
    ints parted = input(n);
    auto data = test::to_device(parted);
    auto odd = data, even = data;
    const auto middle = std::stable_partition(parted.begin(), parted.end(), is_odd{});
    expect_rocprim(true, [&] {
      const auto ends = impel::stable_partition_copy(par, data.begin(), data.end(), odd.begin(),
                                                     even.begin(), is_odd{});
      EXPECT_TRUE(test::same(test::to_host(odd.begin(), ends.first), ints(parted.begin(), middle)));
      EXPECT_TRUE(test::same(test::to_host(even.begin(), ends.second), ints(middle, parted.end())));
    });
    const auto stencil = data;
    expect_rocprim(version >= 300000, [&] {
      const auto ends = impel::stable_partition_copy(par, data.begin(), data.end(), stencil.begin(),
                                                     even.begin(), odd.begin(), is_odd{});
      EXPECT_TRUE(
          test::same(test::to_host(even.begin(), ends.first), ints(parted.begin(), middle)));
      EXPECT_TRUE(test::same(test::to_host(odd.begin(), ends.second), ints(middle, parted.end())));
    });
    expect_rocprim(true, [&] {
      EXPECT_EQ(impel::stable_partition(par, data.begin(), data.end(), is_odd{}) - data.begin(),
                middle - parted.begin());
    });
    EXPECT_TRUE(test::same(data, parted));
  }
}

TEST(Rocprim, ServesSelectionByStencilAndUniqueInPlace) {
  for (const std::size_t n : lengths) {
    ints items = input(n);
    auto data = test::to_device(items);
    auto out = data;
    ints odd;
    std::copy_if(items.begin(), items.end(), std::back_inserter(odd), is_odd{});
    expect_rocprim(true, [&] {
      const auto end =
          impel::copy_if(par, data.begin(), data.end(), data.begin(), out.begin(), is_odd{});
      EXPECT_TRUE(test::same(test::to_host(out.begin(), end), odd));
    });
    items.erase(std::unique(items.begin(), items.end(), same_hundreds{}), items.end());
    expect_rocprim(true, [&] {
      const auto end = impel::unique(par, data.begin(), data.end(), same_hundreds{});
      EXPECT_TRUE(test::same(test::to_host(data.begin(), end), items));
    });
  }
}

template <class Less>
void expect_stable_sort(const ints& items, Less less, bool by_rocprim = true) {
  auto keys = test::to_device(items);
  auto values = test::to_device(test::positions(items.size()));
  expect_rocprim(by_rocprim, [&] {
    impel::stable_sort_by_key(par, keys.begin(), keys.end(), values.begin(), less);
  });
  const ints order = test::stable_order(items, less);
  EXPECT_TRUE(test::same(values, order));
  EXPECT_TRUE(test::same(keys, test::gathered(items, order)));
}

TEST(Rocprim, ServesStableSorts) {
  for (const std::size_t n : lengths) {
    expect_stable_sort(test::random_values<int>(n, -99, 99), impel::less<int>{});
    expect_stable_sort(test::random_values<int>(n), impel::greater<int>{});
  }
}

TEST(Rocprim, NeverSortsOrMergesByAUsersComparatorForItWouldLeaveItsBounds) {
  for (const std::size_t n : lengths) expect_stable_sort(input(n), by_tens{}, false);
  auto halves = test::to_device({30, 10, 20});
  test::vector<int> out(3);
  expect_rocprim(false, [&] {
    impel::merge(par, halves.begin(), halves.begin() + 1, halves.begin() + 1, halves.end(),
                 out.begin(), by_tens{});
  });
  EXPECT_TRUE(test::same(out, {10, 20, 30}));
}

template <class To, class From>
std::vector<To> same_bits(const std::vector<From>& items) {
  std::vector<To> copies(items.size());
  std::memcpy(copies.data(), items.data(), items.size() * sizeof(From));
  return copies;
}

TEST(Rocprim, SortsFloatsStablyWithEveryZeroAndNanAsItWas) {
  const std::vector<unsigned> odd_ones = {0,          0x80000000, 0x7fc00001, 0xffc00002,
                                          0xffffffff, 0x7f800000, 0xff800000, 0x80000001};
  for (const std::size_t n : lengths) {
    auto bits = test::random_values<unsigned>(n);
    for (unsigned& key : bits) key = key % 3 == 0 ? odd_ones[key % odd_ones.size()] : key;
    const auto items = same_bits<float>(bits);
    for (const bool falls : {false, true}) {
      auto keys = test::to_device(items);
      auto values = test::to_device(test::positions(n));
      expect_rocprim(true, [&] {
        if (falls) {
          impel::stable_sort_by_key(par, keys.begin(), keys.end(), values.begin(),
                                    impel::greater<float>{});
        } else {
          impel::stable_sort_by_key(par, keys.begin(), keys.end(), values.begin());
        }
      });
      const ints order = test::stable_order(items, [&](float a, float b) {
        if (falls) std::swap(a, b);
        return !std::isnan(a) && (std::isnan(b) || a < b);
      });
      EXPECT_TRUE(test::same(values, order));
      EXPECT_TRUE(
          test::same(same_bits<unsigned>(test::to_host(keys)), test::gathered(bits, order)));
    }
  }
}

TEST(Rocprim, SortsTuplesOfIntegersThatFitNoWord) {
  for (const std::size_t n : lengths) {
    const auto high = test::random_values<long>(n, -5, 5);
    const ints low = test::random_values<int>(n, -9, 9, 2);
    std::vector<std::tuple<long, int>> rows;
    for (std::size_t i = 0; i < n; ++i) rows.emplace_back(high[i], low[i]);
    auto highs = test::to_device(high);
    auto lows = test::to_device(low);
    auto values = test::to_device(test::positions(n));
    const auto keys = impel::make_zip_iterator(highs.begin(), lows.begin());
    expect_rocprim(true, [&] {
      impel::stable_sort_by_key(par, keys, keys + static_cast<std::ptrdiff_t>(n), values.begin());
    });
    const ints order = test::stable_order(rows, std::less<>{});
    EXPECT_TRUE(test::same(values, order));
    EXPECT_TRUE(test::same(highs, test::gathered(high, order)));
    EXPECT_TRUE(test::same(lows, test::gathered(low, order)));
  }
}

TEST(Rocprim, ServesMergesAndSearches) {
  const ints other = sorted_input(777);
  auto second = test::to_device(other);
  for (const std::size_t n : lengths) {
    const ints items = sorted_input(n);
    auto first = test::to_device(items);
    ints expected(n + other.size());
    auto out = test::to_device(expected);
    expect_rocprim(true, [&] {
      impel::merge(par, first.begin(), first.end(), second.begin(), second.end(), out.begin());
    });
    std::merge(items.begin(), items.end(), other.begin(), other.end(), expected.begin());
    EXPECT_TRUE(test::same(out, expected));
    expect_rocprim(true, [&] {
      impel::upper_bound(par, first.begin(), first.end(), second.begin(), second.end(), out.begin(),
                         by_tens{});
    });
    std::transform(other.begin(), other.end(), expected.begin(), [&](int query) {
      return static_cast<int>(std::upper_bound(items.begin(), items.end(), query, by_tens{}) -
                              items.begin());
    });
    EXPECT_TRUE(test::same(out, expected));
  }
}

/// An operator and a predicate that no launch's arguments can hold.
struct bulky {
  int table[highest + 200];

  IMPEL_HOST_DEVICE int operator()(int a, int b) const { return a + b + table[0]; }
  IMPEL_HOST_DEVICE bool operator()(int a) const { return table[a] != 0; }
};

TEST(Rocprim, NeverGetsAFunctorTooLargeForALaunch) {
  auto data = test::to_device({1, 2, 3});
  bulky functor{};
  functor.table[3] = 1;
  expect_rocprim(false, [&] {
    EXPECT_EQ(impel::reduce(par, data.begin(), data.end(), 0, functor), 6);
    impel::inclusive_scan(par, data.begin(), data.end(), data.begin(), functor);
    impel::stable_partition(par, data.begin(), data.end(), functor);
  });
  EXPECT_TRUE(test::same(data, {3, 1, 6}));
}

TEST(Rocprim, NeverGetsALengthThatItWouldTruncateOrCannotRead) {
  using impel::detail::amd::can_serve;
  auto policy = par;
  const impel::detail::amd::context call(policy);
  const impel::detail::index_t on_device = 5;
  EXPECT_TRUE(can_serve(call, 5));
  EXPECT_FALSE(can_serve(call, {5, &on_device}));
  for (const std::int64_t past : {-2048, -1, 5}) {
    for (const int bits : {31, 32}) {
      const std::int64_t n = (std::int64_t{1} << bits) + past;
      EXPECT_FALSE(can_serve(call, n, impel::detail::amd::longest_narrow));
      EXPECT_EQ(can_serve(call, n), version >= 300400);
    }
  }
}

TEST(Rocprim, AWorkspacesSizeServesWhicheverKernelsTakeTheCall) {
  constexpr std::ptrdiff_t n = 9001;
  const auto scan = [](const auto& policy, int* keys, int* out, std::ptrdiff_t count) {
    impel::inclusive_scan_by_key(policy, keys, keys + count, keys, out, same_hundreds{});
  };
  test::vector<int> memory(2 * n);
  int* const keys = memory.data().get();
  for (int* const measured : {keys, keys + n}) {
    impel::workspace space(
        par, impel::workspace_size(par, [&](auto query) { scan(query, keys, measured, n); }));
    for (int* const out : {keys, keys + n}) {
      memory = ints(2 * n, 1);
      scan(par(space), keys, out, n);
      EXPECT_EQ(memory[static_cast<std::size_t>(out - keys + n - 1)], n);
    }
  }
}

TEST(Rocprim, AnEarlierErrorDoesNotFailACall) {
  auto data = test::to_device({1, 2, 3});
  ASSERT_NE(hipSetDevice(-1), hipSuccess);
  EXPECT_EQ(impel::reduce(par, data.begin(), data.end(), 7), 13);
  const hipError_t pending = hipGetLastError();
  // Before ROCm 7, any call that succeeds clears the pending error.
  if (test::is_emulated || HIP_VERSION_MAJOR >= 7) {
    EXPECT_EQ(pending, hipErrorInvalidDevice);
  }
}

}  // namespace hip_test
