// The GPU's comparator sort, under plans that reach each of its paths with few rows.
// build: gpu
#include <impel/sort.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "support/order.h"
#include "support/support.h"

namespace sample_sort_test {

namespace gpu = impel::detail::gpu;

template <int Words>
struct record {
  unsigned words[Words];
};

enum class answers { strict, or_equal, always, at_random };

struct by_first_word {
  answers kind = answers::strict;
  unsigned* calls = nullptr;

  template <class Record>
  IMPEL_HOST_DEVICE bool operator()(const Record& a, const Record& b) const {
    if (kind == answers::at_random) return (++*calls * 0x9e3779b1U) >> 31U != 0;
    if (kind == answers::strict) return a.words[0] < b.words[0];
    return kind == answers::always || a.words[0] <= b.words[0];
  }
};

/// Only the first level's sample counts as short.
gpu::split_plan plan(int capacity, int levels, int ways) {
  gpu::split_plan made{capacity, levels, ways, capacity, 1, ways};
  made.most_buckets = made.buckets();
  return made;
}

/// Where each row came from, once the first `used` are sorted. The records start `skew` words past
/// an aligned address.
template <int Words>
std::vector<int> sort_rows(const std::vector<unsigned>& keys, gpu::split_plan how,
                           answers kind = answers::strict, std::size_t skew = 0,
                           impel::detail::index_t used = -1) {
  const auto word_of = [&](std::size_t row, std::size_t k) {
    return k == 0 ? keys[row] : static_cast<unsigned>(row * Words + k);
  };
  std::vector<unsigned> words(skew + keys.size() * Words);
  for (std::size_t i = 0; i < keys.size() * Words; ++i)
    words[skew + i] = word_of(i / Words, i % Words);
  auto device_words = test::to_device(words);
  auto values = test::to_device(test::positions(keys.size()));
  test::vector<unsigned> calls(1);
  const test::vector<impel::detail::index_t> true_length(1, used);
  const auto bound = static_cast<impel::detail::index_t>(keys.size());

  auto policy = test::policy();
  auto call = context_of(policy);
  gpu::sample_sort<record<Words>, int*, by_first_word>::run(
      call,
      {reinterpret_cast<record<Words>*>(device_words.data().get() + skew), values.data().get()},
      impel::detail::length(bound, used < 0 ? nullptr : true_length.data().get()),
      {kind, calls.data().get()}, how);
  call.finish();

  std::vector<int> order = test::to_host(values);
  std::vector<int> rows = order;
  std::sort(rows.begin(), rows.end());
  if (rows != test::positions(keys.size())) {
    ADD_FAILURE() << "the values are no permutation";
    return order;
  }
  for (std::size_t i = 0; i < keys.size() * Words; ++i)
    words[skew + i] = word_of(static_cast<std::size_t>(order[i / Words]), i % Words);
  EXPECT_TRUE(test::same(device_words, words));
  return order;
}

std::vector<int> stable_order(const std::vector<unsigned>& keys) {
  return test::stable_order(keys, [](unsigned a, unsigned b) { return a < b; });
}

/// Distinct keys, some ties, few values, one value, sorted, reversed, and sorted but for the last.
std::vector<std::vector<unsigned>> inputs(std::size_t n) {
  std::vector<std::vector<unsigned>> all;
  for (const unsigned most : {~0U, static_cast<unsigned>(n / 6), 4U, 0U})
    all.push_back(test::random_values<unsigned>(n, 0, most, n));
  std::vector<unsigned> sorted = all[1];
  std::sort(sorted.begin(), sorted.end());
  all.push_back(sorted);
  all.emplace_back(sorted.rbegin(), sorted.rend());
  sorted.back() = 0;
  all.push_back(sorted);
  return all;
}

TEST(SampleSort, ATileOfAnyLengthIsSortedStably) {
  for (const std::size_t n : {2U, 64U, 65U, 257U, 262U, 1023U, 1024U}) {
    for (const auto& keys : inputs(n))
      EXPECT_EQ(sort_rows<3>(keys, plan(1024, 0, 1)), stable_order(keys)) << n;
  }
}

TEST(SampleSort, EachLevelOfSplitsKeepsTiesInOrder) {
  for (const auto& keys : inputs(2501)) {
    EXPECT_EQ(sort_rows<3>(keys, plan(256, 2, 5)), stable_order(keys));
    EXPECT_EQ(sort_rows<4>(keys, plan(256, 3, 3)), stable_order(keys));
  }
  const auto keys = inputs(2501)[1];
  EXPECT_EQ(sort_rows<3>(keys, plan(128, 1, 256)), stable_order(keys));
}

TEST(SampleSort, BucketsThatOverflowATileAreMerged) {
  for (const std::size_t n : {380U, 1500U}) {
    for (const auto& keys : inputs(n)) {
      EXPECT_EQ(sort_rows<3>(keys, plan(128, 1, 2)), stable_order(keys)) << n;
      EXPECT_EQ(sort_rows<4>(keys, plan(128, 2, 2)), stable_order(keys)) << n;
    }
  }
}

TEST(SampleSort, RowsNeedOnlyTheirOwnAlignment) {
  const auto keys = inputs(1500)[1];
  for (const std::size_t skew : {1U, 2U}) {
    for (const int levels : {1, 2})
      EXPECT_EQ(sort_rows<4>(keys, plan(512, levels, 6), answers::strict, skew),
                stable_order(keys));
  }
}

TEST(SampleSort, ALengthInDeviceMemoryMayBeFarBelowItsBound) {
  const auto keys = inputs(2000)[1];
  for (const int used : {0, 1, 7, 900}) {
    std::vector<int> expected = test::positions(keys.size());
    test::sort_positions(expected.data(), expected.data() + used, keys,
                         [](unsigned a, unsigned b) { return a < b; });
    EXPECT_EQ(sort_rows<3>(keys, plan(256, 2, 4), answers::strict, 0, used), expected) << used;
  }
}

TEST(SampleSort, LessOrEqualStillSorts) {
  for (const auto& keys : inputs(1500)) {
    for (const int ways : {2, 9}) {
      const auto order = sort_rows<3>(keys, plan(512, 1, ways), answers::or_equal);
      EXPECT_EQ(test::gathered(keys, order), test::gathered(keys, stable_order(keys)));
    }
  }
}

TEST(SampleSort, AnyAnswersKeepEveryRow) {
  const auto keys = inputs(1500)[0];
  for (const answers kind : {answers::always, answers::at_random}) {
    for (const auto& how : {plan(128, 1, 2), plan(512, 2, 3)}) sort_rows<3>(keys, how, kind);
  }
}

TEST(SampleSort, APlansBucketsFitItsTilesAndItsScratch) {
  for (const int capacity : {256, 1024, 4096}) {
    gpu::split_plan shorter;
    for (std::int64_t n = capacity + 1; n < std::int64_t{1} << 38; n += n / 7) {
      const gpu::split_plan made = gpu::split_plan::of(n, capacity, 132);
      EXPECT_LE(n / made.buckets(), capacity / 2) << n;
      EXPECT_LE(made.ways, made.most_ways) << n;
      EXPECT_LE(made.buckets(), made.most_buckets) << n;
      EXPECT_LE(shorter.most_ways, made.most_ways) << n;
      EXPECT_LE(shorter.most_buckets, made.most_buckets) << n;
      shorter = made;
    }
  }
}

struct by_score {
  const unsigned* scores;

  IMPEL_DEVICE bool operator()(int a, int b) const { return scores[a] < scores[b]; }
};

TEST(SampleSort, SortsIndicesByWhatTheyName) {
  for (const auto& keys : inputs(test::is_card ? 3000017 : 9001)) {
    const auto scores = test::to_device(keys);
    auto order = test::to_device(test::positions(keys.size()));
    impel::stable_sort(test::policy(), order.begin(), order.end(), by_score{scores.data().get()});
    EXPECT_TRUE(test::same(order, stable_order(keys)));
  }
}

}  // namespace sample_sort_test
