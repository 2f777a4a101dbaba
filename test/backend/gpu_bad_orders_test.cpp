// Under a comparator that is no strict weak order, the kernels that merge keep every element once.
// build: gpu
#include <impel/merge.h>
#include <impel/segmented.h>
#include <impel/sort.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>
#include <vector>

#include "support/support.h"

#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)
#include <emulator.h>
#endif

namespace gpu_bad_orders_test {

/// `a < b`, but where there is a counter, about one answer in 64 for keys near `unsteady` is wrong.
struct own_less {
  unsigned* calls = nullptr;
  float unsteady = 0;

  IMPEL_DEVICE bool operator()(float a, float b) const {
    const bool is_near = calls != nullptr && a >= unsteady && a < unsteady + 4000;
    return (a < b) != (is_near && (atomicAdd(calls, 1U) * 0x9e3779b1U) >> 26U == 0);
  }
};

enum class flaw { none, many_nans, few_nans, changing_answers };

/// Keys, each with its first position as its value.
struct rows {
  rows(std::size_t n, flaw kind) : original(test::random_values<float>(n, 0, 99999, n)), values(n) {
    const std::size_t step = kind == flaw::many_nans ? 50 : kind == flaw::few_nans ? n / 5 : n;
    for (std::size_t i = step; i < n; i += step) {
      original[i] = std::numeric_limits<float>::quiet_NaN();
    }
    if (kind == flaw::changing_answers) less = {calls.data().get(), 50000};
    load();
  }

  void load() {
    std::vector<int> positions(original.size());
    std::iota(positions.begin(), positions.end(), 0);
    keys = test::to_device(original);
    values = test::to_device(positions);
  }

  /// Whether [first, last) has each of the rows that it had, once.
  testing::AssertionResult are_kept(std::size_t first, std::size_t last) const {
    const auto found_keys = test::to_host(keys.data() + first, keys.data() + last);
    const auto found_values = test::to_host(values.data() + first, values.data() + last);
    std::vector<char> is_seen(last - first);
    for (std::size_t i = 0; i < found_keys.size(); ++i) {
      const auto from = static_cast<std::size_t>(found_values[i]);
      if (from < first || from >= last || is_seen[from - first]++ != 0 ||
          !(found_keys[i] == original[from] ||
            (std::isnan(found_keys[i]) && std::isnan(original[from])))) {
        return testing::AssertionFailure() << "row " << first + i << " is no row, or a repeat";
      }
    }
    return testing::AssertionSuccess();
  }

  bool are_sorted(std::size_t first, std::size_t last) const {
    const auto found = test::to_host(keys.data() + first, keys.data() + last);
    return std::is_sorted(found.begin(), found.end());
  }

  std::vector<float> original;
  test::vector<float> keys;
  test::vector<int> values;
  test::vector<unsigned> calls = test::vector<unsigned>(1);
  own_less less;
};

class BadOrder : public testing::TestWithParam<flaw> {
 protected:
  /// One tile; tiles that search for their cuts; and listed cuts, of two runs and of four.
  static std::vector<std::size_t> lengths() {
    if (test::is_card) return {3001, 300007, 1500007, 9000011};
    return {3001, 11003, 70001};
  }

#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)
  void SetUp() override { emulator::settings().multiprocessors = 1; }

 private:
  emulator::saved_settings usual_;
#endif
};

TEST_P(BadOrder, ASortKeepsEveryRow) {
  for (const std::size_t n : lengths()) {
    rows data(n, GetParam());
    impel::sort_by_key(data.keys.begin(), data.keys.end(), data.values.begin(), data.less);
    EXPECT_TRUE(data.are_kept(0, n)) << n;
    EXPECT_TRUE(GetParam() != flaw::none || data.are_sorted(0, n)) << n;
  }
}

TEST_P(BadOrder, AMergeSortKeepsEveryKey) {
  const auto sorted_bits = [](const std::vector<float>& keys) {
    std::vector<unsigned> bits(keys.size());
    std::memcpy(bits.data(), keys.data(), keys.size() * sizeof(float));
    std::sort(bits.begin(), bits.end());
    return bits;
  };
  for (const std::size_t n : lengths()) {
    rows data(n, GetParam());
    // A public sort would choose samples, since this comparator holds a pointer.
    auto policy = test::policy();
    auto call = context_of(policy);
    impel::detail::gpu::merge_sort(call, data.keys.data().get(), static_cast<std::ptrdiff_t>(n),
                                   data.less);
    call.finish();
    EXPECT_TRUE(sorted_bits(test::to_host(data.keys)) == sorted_bits(data.original)) << n;
    EXPECT_TRUE(GetParam() != flaw::none || data.are_sorted(0, n)) << n;
  }
}

TEST_P(BadOrder, AMergeKeepsEveryRow) {
  for (const std::size_t n : lengths()) {
    rows data(n, GetParam());
    const auto half = static_cast<std::ptrdiff_t>(n / 3);
    if (GetParam() == flaw::none || GetParam() == flaw::changing_answers) {
      std::sort(data.original.begin(), data.original.begin() + half);
      std::sort(data.original.begin() + half, data.original.end());
      data.load();
    }
    const auto keys = data.keys;
    const auto values = data.values;
    impel::merge_by_key(keys.begin(), keys.begin() + half, keys.begin() + half, keys.end(),
                        values.begin(), values.begin() + half, data.keys.begin(),
                        data.values.begin(), data.less);
    EXPECT_TRUE(data.are_kept(0, n)) << n;
    EXPECT_TRUE(GetParam() != flaw::none || data.are_sorted(0, n)) << n;
  }
}

TEST_P(BadOrder, ASegmentedSortKeepsEveryRowAndSortsTheSoundSegments) {
  std::vector<std::size_t> ends{0};
  while (ends.size() < 60) ends.push_back(ends.back() + 20 + ends.size());
  for (const std::size_t size : {3000, 12000, 20000, 40000}) ends.push_back(ends.back() + size);
  rows data(ends.back(), GetParam());
  const auto offsets = test::to_device(ends);
  impel::segmented_sort_by_key(data.keys.begin(), data.keys.end(), data.values.begin(),
                               offsets.begin(), offsets.end(), data.less);
  for (std::size_t k = 1; k < ends.size(); ++k) {
    EXPECT_TRUE(data.are_kept(ends[k - 1], ends[k])) << k;
    const bool is_sound = std::none_of(
        data.original.data() + ends[k - 1], data.original.data() + ends[k], [&](float key) {
          return std::isnan(key) || (data.less.calls != nullptr && key >= 50000 && key < 54000);
        });
    EXPECT_TRUE(!is_sound || data.are_sorted(ends[k - 1], ends[k])) << k;
  }
}

INSTANTIATE_TEST_SUITE_P(Gpu, BadOrder,
                         testing::Values(flaw::none, flaw::many_nans, flaw::few_nans,
                                         flaw::changing_answers));

}  // namespace gpu_bad_orders_test
