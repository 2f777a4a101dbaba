// build: gpu costly
#include <impel/async.h>

#include "algorithm/join_checks.h"
#include "support/stream.h"

namespace gpu_join_test {
using namespace join_checks;
namespace detail = impel::detail;

/// Joins the first `n` and `m` rows, with those lengths in device memory.
void check_within(const detail::join_limits& limits, bool is_deterministic, std::vector<int> left,
                  int n, std::vector<int> right, int m) {
  auto a = test::to_device(left);
  auto b = test::to_device(right);
  const auto sizes = test::to_device<std::int64_t>({n, m});
  const std::int64_t* const actual = impel::raw_pointer_cast(sizes.data());
  const detail::length a_size(static_cast<std::int64_t>(left.size()), actual);
  const detail::length b_size(static_cast<std::int64_t>(right.size()), actual + 1);
  left.resize(static_cast<std::size_t>(n));
  right.resize(static_cast<std::size_t>(m));
  const row_pairs pairs = expected_pairs(left, right, itself{});

  const auto raw = [](test::vector<int>& items) { return impel::raw_pointer_cast(items.data()); };
  const int* const a_keys = raw(a);
  const int* const b_keys = raw(b);
  auto policy = test::policy();
  policy.settings.is_deterministic = is_deterministic;
  const auto rule = detail::key_rule_for<int>(policy, impel::hash<int>{}, impel::key_equal<int>{});
  const auto result_of = [&](auto run) {
    detail::gpu::context call(policy);
    detail::gpu::context::result_slot<std::int64_t> slot(call);
    run(call, slot.sink());
    return slot.take();
  };

  pair_outputs out(pairs.size());
  const detail::pair_writer<int*, int*> write{raw(out.left), raw(out.right), false};
  const std::int64_t written = result_of([&](auto& call, auto sink) {
    detail::gpu::join_within(call, limits, a_keys, a_size, b_keys, b_size, rule, write, sink);
  });
  EXPECT_EQ(written, static_cast<std::int64_t>(pairs.size()));
  EXPECT_TRUE(test::same(out.sorted(), pairs));

  test::vector<int> rows(left.size());
  const std::int64_t kept = result_of([&](auto& call, auto sink) {
    detail::gpu::semi_join_within(call, limits, a_keys, a_size, b_keys, b_size, rule, true,
                                  raw(rows), sink);
  });
  EXPECT_TRUE(test::same(test::to_host(rows.begin(), rows.begin() + kept),
                         expected_rows(pairs, left.size(), true)));
}

TEST(GpuJoin, BuildsAndProbesInBatches) {
  for (const std::uint64_t step : {std::uint64_t{1}, far_apart}) {
    auto few = spaced_keys<int>(900, 500, step, 1);
    auto many = spaced_keys<int>(7000, 600, step, 2);
    std::fill(few.begin(), few.begin() + 100, 0);
    std::fill(many.begin() + 4200, many.begin() + 4240, 0);
    const detail::join_limits limits{400, 1000, 4096};
    check_within(limits, false, few, 500, many, 6500);
    check_within(limits, step != 1, many, 6500, few, 500);
  }
}

TEST(GpuJoin, SearchesASortedTableForOrderlyKeys) {
  auto few = spaced_keys<int>(1500, 2000, far_apart, 1);
  auto many = spaced_keys<int>(4500, 2500, far_apart, 2);
  const detail::join_limits limits{5000, 1, 5000};
  std::sort(many.rbegin(), many.rend());
  check_within(limits, false, few, 1500, many, 4500);
  std::sort(few.begin(), few.end());
  std::reverse(many.begin(), many.end());
  check_within(limits, false, many, 4500, few, 1500);
  check_within(limits, false, many, 4500, few, 0);
}

TEST(GpuJoin, SortsBothSidesOfALargeTable) {
  auto few = spaced_keys<int>(1100, 900, far_apart, 1);
  auto many = spaced_keys<int>(4500, 1100, far_apart, 2);
  std::fill(few.begin(), few.begin() + 100, 0);
  std::fill(many.begin(), many.begin() + 40, 0);
  const detail::join_limits limits{5000, 5000, 4096, 500};
  check_within(limits, false, few, 1100, many, 4500);
  check_within(limits, true, many, 4400, few, 1000);
  check_within(limits, false, few, 500, many, 4500);
}

TEST(GpuJoin, DeterministicPairsFollowTheLongerSide) {
  const auto left = spaced_keys<int>(9000, 700, far_apart, 1);
  const auto right = spaced_keys<int>(800, 700, far_apart, 2);
  const row_pairs pairs = expected_pairs(left, right, itself{});
  const auto a = test::to_device(left);
  const auto b = test::to_device(right);
  pair_outputs out(pairs.size());
  impel::join(impel::system::IMPEL_DEVICE_NAMESPACE::par_det, a.begin(), a.end(), b.begin(),
              b.end(), out.left.begin(), out.right.begin());
  EXPECT_TRUE(test::same(out.written(), pairs));
}

TEST(GpuJoin, AGraphFollowsTheKeysOfEachLaunch) {
  test::vector<int> a(300);
  test::vector<int> b(1000);
  test::vector<int> left(3000);
  test::vector<int> right(3000);
  test::vector<std::int64_t> count(1);
  const test::stream stream;
  const auto policy = stream.nosync();
  const auto work = [&] {
    impel::async::join(policy, a.cbegin(), a.cend(), b.cbegin(), b.cend(), left.begin(),
                       right.begin());
    impel::async::fill(
        policy, count.begin(), count.end(),
        impel::async::join_count(policy, a.cbegin(), a.cend(), b.cbegin(), b.cend()));
  };
  row_pairs pairs;
  std::uint64_t step = 1;
  const auto prepare = [&] {
    const auto one = spaced_keys<int>(a.size(), 400, step, 1);
    const auto other = spaced_keys<int>(b.size(), 500, step, step + 1);
    impel::copy(one.data(), one.data() + one.size(), a.begin());
    impel::copy(other.data(), other.data() + other.size(), b.begin());
    pairs = expected_pairs(one, other, itself{});
    step = far_apart;
  };
  const auto verify = [&] {
    ASSERT_EQ(test::to_host(count)[0], static_cast<std::int64_t>(pairs.size()));
    const row_pairs written = first_pairs(test::to_host(left), test::to_host(right), pairs.size());
    EXPECT_TRUE(test::same(sorted(written), pairs));
  };
  stream.replay(2, work, prepare, verify);
}

TEST(GpuJoin, TakesAndGivesLengthsInDeviceMemory) {
  auto a = test::to_device({4, -1, 2, 9, -1, 2});
  const auto b = test::to_device({2, -1, 9, 2});
  test::vector<int> rows(6);
  const test::stream stream;
  const auto end = impel::async::remove(stream.nosync(), a.begin(), a.end(), -1);
  const auto pairs = impel::async::join_count(stream.nosync(), a.begin(), end, b.begin(), b.end());
  const auto unmatched =
      impel::async::anti_join(stream.nosync(), a.begin(), end, b.begin(), b.end(), rows.begin());
  EXPECT_EQ(pairs.get(), 5);
  EXPECT_TRUE(test::same(test::to_host(rows.begin(), unmatched.get()), {0}));
}

}  // namespace gpu_join_test
