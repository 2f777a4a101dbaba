// build: cpu costly
// workspace_size on a CPU: enough for any data and any shorter range, and not much more.
#include <impel/algorithm.h>
#include <impel/fast_shuffle.h>
#include <impel/random.h>
#include <impel/segmented.h>
#include <impel/selection.h>
#include <impel/std_algorithms.h>
#include <impel/sum.h>
#include <impel/workspace.h>

#include <algorithm>
#include <array>
#include <vector>

#include "support/support.h"

namespace cpu_workspace_test {

using par_t = impel::system::IMPEL_DEVICE_NAMESPACE::par_t;

/// Too large to be sorted in place of its position, or for tables of it to go unnoticed.
struct heavy {
  std::array<int, 25> words;

  heavy operator+(const heavy& other) const { return {{words[0] + other.words[0]}}; }
  bool operator<(const heavy& other) const { return words[0] < other.words[0]; }
};

/// Every array has `n` elements, but for `out`, which has twice as many.
struct ranges {
  std::ptrdiff_t n;
  int* items;
  int* rising;
  int* out;
  double* reals;
  heavy* heavies;
  /// Two segments.
  std::ptrdiff_t* offsets;
};

inline constexpr int call_count = 45;

template <class Policy>
void call(int which, const Policy& policy, ranges r) {
  const auto is_even = [](int item) { return item % 2 == 0; };
  const auto by_tens = [](int a, int b) { return a / 10 < b / 10; };
  const auto mix = [](int a, int b) { return a ^ b; };
  const std::ptrdiff_t n = r.n;
  int* const items_end = r.items + n;
  int* const rising_end = r.rising + n;
  int* const middle = r.items + n / 2;
  switch (which) {
    case 0:
      return impel::sort(policy, r.items, items_end);
    case 1:
      return impel::stable_sort(policy, r.items, items_end, by_tens);
    case 2:
      return impel::sort_by_key(policy, r.items, items_end, r.reals);
    case 3:
      return impel::sort_by_key(policy, r.items, items_end, r.heavies);
    case 4:
      return void(impel::reduce(policy, r.items, items_end, 0, mix));
    case 5:
      return void(impel::reduce(policy, r.reals, r.reals + n));
    case 6:
      return void(impel::reduce(policy, r.heavies, r.heavies + n));
    case 7:
      return void(impel::inclusive_scan(policy, r.items, items_end, r.out));
    case 8:
      return void(impel::inclusive_scan(policy, r.items, items_end, r.out, mix));
    case 9:
      return void(impel::exclusive_scan(policy, r.reals, r.reals + n, r.reals));
    case 10:
      return void(impel::inclusive_scan_by_key(policy, r.rising, rising_end, r.items, r.out));
    case 11:
      return void(impel::inclusive_scan_by_key(policy, r.rising, rising_end, r.reals, r.reals));
    case 12:
      return void(impel::reduce_by_key(policy, r.rising, rising_end, r.items, r.out, r.out + n));
    case 13:
      return void(impel::copy_if(policy, r.items, items_end, r.out, is_even));
    case 14:
      return void(impel::partition_copy(policy, r.items, items_end, r.out, r.out + n, is_even));
    case 15:
      return void(impel::remove_if(policy, r.heavies, r.heavies + n, r.items, is_even));
    case 16:
      return void(impel::unique(policy, r.rising, rising_end));
    case 17:
      return void(impel::stable_partition(policy, r.items, items_end, is_even));
    case 18:
      return void(impel::merge(policy, r.rising, rising_end, r.rising, rising_end, r.out, by_tens));
    case 19:
      return void(impel::set_union(policy, r.rising, rising_end, r.rising, rising_end, r.out));
    case 20:
      return impel::histogram(policy, r.items, items_end, r.out, r.out + n / 16 + 1);
    case 21:
      return impel::histogram(policy, r.items, items_end, r.out, r.out + n + 1);
    case 22:
      return impel::segmented_sort(policy, r.items, items_end, r.offsets, r.offsets + 3);
    case 23:
      return void(impel::segmented_reduce(policy, r.heavies, r.heavies + n, r.offsets,
                                          r.offsets + 3, r.heavies + n));
    case 24:
      return void(
          impel::segmented_scan(policy, r.items, items_end, r.offsets, r.offsets + 3, r.out, mix));
    case 25:
      return void(impel::argsort(policy, r.items, items_end, r.out));
    case 26:
      return void(impel::is_sorted(policy, r.items, items_end));
    case 27:
      return void(impel::count(policy, r.items, items_end, 7));
    case 28:
      return void(impel::find(policy, r.items, items_end, -1));
    case 29:
      return void(impel::lower_bound(policy, r.rising, rising_end, r.items, items_end, r.out));
    case 30:
      return void(impel::transform(policy, r.items, items_end, r.items, r.out, mix));
    case 31:
      return void(impel::max_element(policy, r.items, items_end));
    case 32:
      return void(impel::minmax_element(policy, r.reals, r.reals + n));
    case 33:
      return impel::nth_element(policy, r.items, middle, items_end);
    case 34:
      return impel::partial_sort(policy, r.items, r.items + n / 8, items_end);
    case 35:
      return void(impel::run_length_encode(policy, r.rising, rising_end, r.out, r.out + n));
    case 36:
      return impel::shuffle(policy, r.items, items_end, impel::default_random_engine());
    case 37:
      return void(impel::sum(policy, r.reals, r.reals + n));
    case 38:
      return void(impel::unique_by_key(policy, r.rising, rising_end, r.reals));
    case 39:
      return impel::sort(policy, std::make_reverse_iterator(items_end),
                         std::make_reverse_iterator(r.items));
    case 40:
      return void(impel::rotate(policy, r.items, middle, items_end));
    case 41:
      return void(impel::binary_search(policy, r.rising, rising_end, 7));
    case 42:
      return void(impel::equal(policy, r.items, items_end, r.rising));
    case 43:
      return impel::fast_shuffle(policy, r.items, items_end, 1);
    default:
      return void(impel::swap_ranges(policy, r.items, middle, middle));
  }
}

/// The ranges lie nowhere, since a query must touch no data.
std::size_t size_for(int which, const par_t& policy, std::ptrdiff_t n) {
  const auto nowhere = [](auto* place) {
    return reinterpret_cast<decltype(place)>(std::uintptr_t{1} << 50U);
  };
  ranges r{};
  r = {n,
       nowhere(r.items),
       nowhere(r.rising),
       nowhere(r.out),
       nowhere(r.reals),
       nowhere(r.heavies),
       nowhere(r.offsets)};
  return impel::workspace_size(policy, [&](auto query) { call(which, query, r); });
}

class inputs {
 public:
  explicit inputs(std::size_t longest)
      : unordered_(test::random_values<int>(longest, 0, 9999)),
        runs_(test::random_runs<int>(longest, 3)),
        out_(2 * longest),
        reals_(longest),
        heavies_(longest + 2) {}

  /// Items in no order, which no sort can finish early, in a segment of `first` and an empty one.
  ranges fresh(std::ptrdiff_t n, std::ptrdiff_t first) {
    items_.assign(unordered_.begin(), unordered_.begin() + n);
    rising_.assign(runs_.begin(), runs_.begin() + n);
    offsets_ = {0, first, first};
    return {n,
            items_.data(),
            rising_.data(),
            out_.data(),
            reals_.data(),
            heavies_.data(),
            offsets_.data()};
  }

 private:
  std::vector<int> unordered_, runs_, items_, rising_, out_;
  std::vector<double> reals_;
  std::vector<heavy> heavies_;
  std::array<std::ptrdiff_t, 3> offsets_{};
};

/// nth_element and partial_sort need most when their sample is of the greatest items.
ranges misleading(ranges r) {
  const std::ptrdiff_t root = impel::detail::sample_root(r.n);
  const impel::detail::sample_position position{r.n / (root * root)};
  for (std::ptrdiff_t i = 0; i < root * root; ++i) r.items[position(i)] += 10000;
  return r;
}

void expect_tight_sizes(const par_t& policy, std::size_t threads) {
  constexpr std::ptrdiff_t lengths[] = {1, 100, 1023, 8000, 17000, 33000, 65535, 66000, 140000};
  inputs data(140000);
  for (int which = 0; which < call_count; ++which) {
    std::size_t shorter_need = 0;
    for (const std::ptrdiff_t n : lengths) {
      SCOPED_TRACE(testing::Message() << "call " << which << " on " << n);
      const std::size_t bytes = size_for(which, policy, n);
      impel::workspace space(policy, bytes);
      call(which, policy(space), data.fresh(n, n));
      if (which == 33 || which == 34) call(which, policy(space), misleading(data.fresh(n, n)));
      // Threads need most for the longest segment that one of them sorts alone.
      if (which == 22 && n > 16384) {
        const std::ptrdiff_t alone = n / static_cast<std::ptrdiff_t>(4 * threads);
        call(which, policy(space), data.fresh(n, std::max<std::ptrdiff_t>(16384, alone)));
      }
      EXPECT_LE(bytes, 2 * space.peak() + threads * 65536);

      EXPECT_GE(bytes, shorter_need);
      shorter_need = std::max(shorter_need, space.peak());
    }
  }
}

/// The serial system has one thread, whatever it is asked for.
std::size_t granted(std::size_t threads) {
  return IMPEL_DEVICE_SYSTEM == IMPEL_DEVICE_SYSTEM_CPP ? 1 : threads;
}

TEST(CpuWorkspace, TheSizeIsEnoughAndWithinTwiceTheNeedAnd64KiBAThread) {
  for (const std::size_t threads : {1U, 2U, 7U}) {
    if (granted(threads) < threads) continue;
    SCOPED_TRACE(testing::Message() << threads << " threads");
    expect_tight_sizes(par_t().with_threads(static_cast<int>(threads)), threads);
  }
}

TEST(CpuWorkspace, SoItIsWithAGrain) {
  expect_tight_sizes(par_t().with_threads(3).with_grain(5000), granted(3));
}

TEST(CpuWorkspace, AScanThatStaysOnOneThreadNeedsNone) {
  EXPECT_EQ(size_for(7, par_t().with_threads(16), 60000), 0U);
  EXPECT_EQ(size_for(7, par_t().with_threads(1), std::ptrdiff_t{1} << 26), 0U);
}

}  // namespace cpu_workspace_test
