// Under par_det, floating-point folds give the same bits on every run.
#include <impel/reduce.h>
#include <impel/scan.h>

#include <numeric>

#include "support/support.h"

namespace deterministic_test {

using floats = std::vector<float>;

constexpr std::size_t n = 250000;

/// On a CPU, each run has another number of threads.
template <class Policy>
auto for_run(Policy policy, [[maybe_unused]] int run) {
  if constexpr (test::is_gpu) {
    return policy;
  } else {
    return policy.with_threads(1 + run % 7);
  }
}

/// `fold(policy, out)` writes at most `n` sums. Returns those of the first run.
template <class Fold>
floats expect_same_on_every_run(Fold fold) {
  const int runs = test::is_emulated ? 3 : 100;
  floats first;
  for (int run = 0; run < runs && !testing::Test::HasFailure(); ++run) {
    test::vector<float> out(n);
    // Generic code makes its policy from the type alone.
    const decltype(impel::system::IMPEL_DEVICE_NAMESPACE::par_det) policy{};
    fold(for_run(policy, run), out.begin());
    if (run == 0) first = test::to_host(out);
    EXPECT_TRUE(test::same(out, first)) << "run " << run;
  }
  return first;
}

TEST(Deterministic, SumsUnderOneKeyNeverVary) {
  const test::vector<int> keys(n, 1);
  const test::vector<float> tenths(n, 0.1F);
  test::vector<int> keys_out(n);
  const floats total = expect_same_on_every_run([&](auto policy, auto out) {
    impel::reduce_by_key(policy, keys.begin(), keys.end(), tenths.begin(), keys_out.begin(), out);
  });
  const floats running = expect_same_on_every_run([&](auto policy, auto out) {
    impel::inclusive_scan_by_key(policy, keys.begin(), keys.end(), tenths.begin(), out);
  });
  EXPECT_NEAR(total[0], 25000, 100);
  EXPECT_NEAR(running.back(), 25000, 100);
}

TEST(Deterministic, ScansAndSumsOfRandomFloatsNeverVary) {
  floats numbers = test::random_values<float>(n, 0, 999);
  for (float& number : numbers) number /= 999;  // Whole numbers would add up exactly in any order.
  const auto items = test::to_device(numbers);
  const floats total = expect_same_on_every_run(
      [&](auto policy, auto out) { *out = impel::reduce(policy, items.begin(), items.end()); });
  const floats running = expect_same_on_every_run([&](auto policy, auto out) {
    impel::inclusive_scan(policy, items.begin(), items.end(), out);
  });
  const double exact = std::accumulate(numbers.begin(), numbers.end(), 0.0);
  EXPECT_NEAR(total[0], exact, exact / 1000);
  EXPECT_NEAR(running.back(), exact, exact / 1000);
}

}  // namespace deterministic_test
