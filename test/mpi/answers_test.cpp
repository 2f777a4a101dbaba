// Across ranks, each algorithm gives what a plain loop gives for the ranks' data laid end to end.
#include <impel/memory.h>
#include <impel/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#ifdef _OPENMP
#include <omp.h>
#endif

#include "support.h"

namespace answers_test {

using word = std::uint32_t;
using words = std::vector<word>;

/// Composes maps x -> a x + b, each held in two halves of a word. It does not commute.
struct compose {
  IMPEL_HOST_DEVICE word operator()(word f, word g) const {
    return ((f >> 16 | 1U) * (g >> 16 | 1U)) << 16 | ((g >> 16 | 1U) * f + g) % 65536;
  }
};

struct is_odd {
  IMPEL_HOST_DEVICE bool operator()(word item) const { return item % 2 == 1; }
};

TEST(Ranks, ReductionsGiveEveryRankTheAnswerAndCountInitOnce) {
  for (const test::layout& part : test::layouts()) {
    const words all = test::random_values<word>(part.total, 1, 40);
    auto mine = test::to_device(part.slice(all));
    const auto first = mine.begin();
    const auto last = mine.end();
    EXPECT_EQ(impel::reduce(test::cluster(), first, last, 5U),
              std::accumulate(all.begin(), all.end(), 5U));
    EXPECT_EQ(impel::count_if(test::cluster(), first, last, is_odd{}),
              std::count_if(all.begin(), all.end(), is_odd{}));

    const auto own_place = [&](words::const_iterator place) {
      const auto position = static_cast<std::size_t>(place - all.begin());
      return part.holds(position) ? first + static_cast<int>(position - part.first) : last;
    };
    const auto [least, greatest] = impel::minmax_element(test::cluster(), first, last);
    EXPECT_EQ(least, own_place(std::min_element(all.begin(), all.end())));
    EXPECT_EQ(greatest, own_place(std::max_element(all.begin(), all.end())));
  }
}

TEST(Ranks, ANanThatStartsARanksRangeHidesNoExtreme) {
  const test::layout part = test::even_layout(3);
  std::vector<float> all;
  for (int k = 0; k < test::ranks(); ++k) {
    const auto size = static_cast<float>(k + 1);
    all.insert(all.end(), {k == 0 ? 0 : NAN, -size, size});
  }
  const auto mine = test::to_device(part.slice(all));
  const auto first = mine.begin();
  const auto last = mine.end();
  const bool is_last = test::rank() + 1 == test::ranks();
  EXPECT_EQ(impel::min_element(test::cluster(), first, last), is_last ? first + 1 : last);
  EXPECT_EQ(impel::minmax_element(test::cluster(), first, last).second, is_last ? first + 2 : last);
  EXPECT_EQ(impel::reduce(test::cluster(), first, last, NAN, impel::maximum<float>{}), all.back());
}

#if defined(_OPENMP) && !IMPEL_GPU_KERNELS
TEST(Ranks, ACallStaysOnItsThreadIfMpiAllowsNoOther) {
  const std::vector<int> items(1 << 17);
  const auto is_in_team = [](int /*item*/) { return omp_in_parallel() != 0; };
  // With a grain, a call asks for threads even while the machine is busy.
  const impel::mpi::policy cluster(MPI_COMM_WORLD,
                                   impel::omp::par.with_threads(2).with_grain(4096));
  test::spy.claims_one_thread = true;
  EXPECT_EQ(impel::count_if(cluster, items.begin(), items.end(), is_in_team), 0);
  test::spy.claims_one_thread = false;
  EXPECT_GT(impel::count_if(cluster, items.begin(), items.end(), is_in_team), 0);
}
#endif

TEST(Ranks, ASumHasTheSameBitsHoweverItsTermsAreSpread) {
  for (const test::layout& part : test::layouts()) {
    auto all = test::random_values<double>(part.total);
    for (std::size_t i = 0; i < all.size() / 3; ++i) {
      all[i] = std::ldexp(all[i], 900);
      all[all.size() - 1 - i] = -all[i];
    }
    const auto mine = test::to_device(part.slice(all));
    EXPECT_EQ(impel::sum(test::cluster(), mine.begin(), mine.end()),
              impel::sum(impel::seq, all.begin(), all.end()));
  }
}

/// The inclusive scan of each run of keys.
words scan_runs(const words& keys, words values) {
  for (std::size_t i = 1; i < keys.size(); ++i) {
    if (keys[i] == keys[i - 1]) values[i] = compose{}(values[i - 1], values[i]);
  }
  return values;
}

words exclusive_scan_runs(const words& keys, const words& values, word init) {
  words sums(keys.size(), init);
  for (std::size_t i = 1; i < keys.size(); ++i) {
    if (keys[i] == keys[i - 1]) sums[i] = compose{}(sums[i - 1], values[i - 1]);
  }
  return sums;
}

TEST(Ranks, ScansRunOnFromRankToRank) {
  for (const test::layout& part : test::layouts()) {
    const words one_run(part.total);
    const words all = test::random_values<word>(part.total);
    auto mine = test::to_device(part.slice(all));
    test::vector<word> out(mine.size());
    EXPECT_EQ(impel::exclusive_scan(test::cluster(), mine.begin(), mine.end(), out.begin(), 9U,
                                    compose{}),
              out.end());
    EXPECT_TRUE(test::same(out, part.slice(exclusive_scan_runs(one_run, all, 9))));
    impel::inclusive_scan(test::cluster(), mine.begin(), mine.end(), mine.begin(), compose{});
    EXPECT_TRUE(test::same(mine, part.slice(scan_runs(one_run, all))));
  }
}

void check_runs(const test::layout& part, std::size_t longest_run) {
  const words all_keys = test::random_runs<word>(part.total, longest_run, part.total);
  const words all_values = test::random_values<word>(part.total);
  const words running = scan_runs(all_keys, all_values);
  words heads;
  words totals;
  for (std::size_t i = part.first; i < part.last; ++i) {
    if (i > 0 && all_keys[i] == all_keys[i - 1]) continue;
    std::size_t end = i;
    while (end < part.total && all_keys[end] == all_keys[i]) ++end;
    heads.push_back(all_keys[i]);
    totals.push_back(running[end - 1]);
  }

  const impel::equal_to<word> same;
  auto keys = test::to_device(part.slice(all_keys));
  auto values = test::to_device(part.slice(all_values));
  auto out = keys;
  EXPECT_TRUE(test::same(
      test::to_host(out.begin(), impel::unique(test::cluster(), out.begin(), out.end())), heads));
  impel::inclusive_scan_by_key(test::cluster(), keys.begin(), keys.end(), values.begin(),
                               out.begin(), same, compose{});
  EXPECT_TRUE(test::same(out, part.slice(running)));
  out = keys;
  impel::exclusive_scan_by_key(test::cluster(), out.begin(), out.end(), values.begin(), out.begin(),
                               9U, same, compose{});
  EXPECT_TRUE(test::same(out, part.slice(exclusive_scan_runs(all_keys, all_values, 9))));
  const auto ends = impel::reduce_by_key(test::cluster(), keys.begin(), keys.end(), values.begin(),
                                         keys.begin(), values.begin(), same, compose{});
  EXPECT_TRUE(test::same(test::to_host(keys.begin(), ends.first), heads));
  EXPECT_TRUE(test::same(test::to_host(values.begin(), ends.second), totals));
}

TEST(Ranks, ARunOfKeysMaySpanRanksAndStaysWhereItStarts) {
  for (const test::layout& part : test::layouts()) {
    for (const std::size_t longest_run : {3, 200, 100000}) check_runs(part, longest_run);
  }
}

/// Values are the keys' first positions, which shows whether the sort is stable.
template <class Policy>
void check_sort(const Policy& policy, const test::layout& part, const std::vector<float>& all) {
  words order(part.total);
  std::iota(order.begin(), order.end(), 0U);
  auto keys = test::to_device(part.slice(all));
  auto values = test::to_device(part.slice(order));
  impel::sort_by_key(policy, keys.begin(), keys.end(), values.begin());
  std::stable_sort(order.begin(), order.end(), [&](word a, word b) {
    return !std::isnan(all[a]) && (std::isnan(all[b]) || all[a] < all[b]);
  });
  order = part.slice(order);
  EXPECT_TRUE(test::same(values, order));
  const auto sorted = test::to_host(keys);
  EXPECT_TRUE(std::equal(sorted.begin(), sorted.end(), order.begin(), [&](float key, word place) {
    return key == all[place] || (std::isnan(key) && std::isnan(all[place]));
  }));
}

TEST(Ranks, ASortIsStableAndLeavesEachRankItsCountHoweverKeysRepeat) {
  for (const test::layout& part : test::layouts()) {
    check_sort(test::cluster(), part, std::vector<float>(part.total, 1));
    auto keys = test::random_values<float>(part.total, -1, 2);
    std::replace(keys.begin(), keys.end(), 2.0F, std::nanf(""));
    check_sort(test::cluster(), part, keys);
    check_sort(test::cluster(), part, test::random_values<float>(part.total));
    std::iota(keys.rbegin(), keys.rend(), 0.0F);
    check_sort(test::cluster(), part, keys);
  }
}

TEST(Ranks, LongMessagesAreCutToTheLeastLimitOfAnyRank) {
  const test::layout part = test::even_layout(600);
  test::spy = {};
  // No multiple of an element's size, and not the same on all ranks.
  const auto limit = static_cast<std::size_t>(101 + 10 * test::rank());
  check_sort(test::cluster().with_message_limit(limit), part,
             test::random_values<float>(part.total));
  EXPECT_EQ(test::spy.longest_message, test::ranks() > 1 ? 101 : 0);
}

template <class Policy>
void check_groups(const Policy& policy, const test::layout& part, const words& all_keys) {
  const words all_values = test::random_values<word>(part.total, 2);
  std::map<word, word> expected;
  for (std::size_t i = part.first; i < part.last; ++i) expected[all_keys[i]];
  for (std::size_t i = 0; i < part.first; ++i) expected.erase(all_keys[i]);
  for (std::size_t i = 0; i < part.total; ++i) {
    if (expected.count(all_keys[i]) == 1) expected[all_keys[i]] += all_values[i];
  }
  const auto keys = test::to_device(part.slice(all_keys));
  const auto values = test::to_device(part.slice(all_values));
  test::vector<word> keys_out(keys.size());
  test::vector<word> sums(keys.size());
  const auto ends = impel::group_reduce(policy, keys.begin(), keys.end(), values.begin(),
                                        keys_out.begin(), sums.begin());
  words found = test::to_host(keys_out.begin(), ends.first);
  const words found_sums = test::to_host(sums.begin(), ends.second);
  std::map<word, word> groups;
  for (std::size_t k = 0; k < found.size(); ++k) groups[found[k]] = found_sums[k];
  EXPECT_TRUE(groups == expected && found.size() == expected.size());

  const auto end = impel::distinct(policy, keys.begin(), keys.end(), sums.begin());
  const words each_once = test::to_host(sums.begin(), end);
  EXPECT_TRUE(std::is_permutation(found.begin(), found.end(), each_once.begin(), each_once.end()));
}

TEST(Ranks, AGroupGoesToTheFirstRankThatHasItsKey) {
  for (const test::layout& part : test::layouts())
    check_groups(test::cluster(), part, test::random_values<word>(part.total, 0, 99));
  // With one key, a rank receives more than it sends.
  const test::layout part = test::even_layout(300);
  for (const std::int64_t last_key : {0, 99999}) {
    check_groups(test::cluster().with_message_limit(50).with_gpu_aware_mpi(false), part,
                 test::random_values<word>(part.total, 0, last_key));
  }
}

struct own_sum {
  IMPEL_HOST_DEVICE word operator()(word a, word b) const { return a + b; }
};

TEST(Ranks, AFilterDropsItsRowsOnEveryRank) {
  for (const test::layout& part : test::layouts()) {
    const words all = test::random_values<word>(part.total, 0, 9);
    word total = 0;
    for (const word item : all) total += item % 2 * item;
    const auto mine = test::to_device(part.slice(all));
    const auto odd = mine | impel::filter(is_odd{});
    EXPECT_EQ(impel::reduce(test::cluster(), odd, 5U, own_sum{}), total + 5);
    test::vector<word> keys(mine.size());
    test::vector<word> sums(mine.size());
    const auto ends = impel::group_reduce(test::cluster(), odd, mine, keys, sums);
    EXPECT_EQ(impel::reduce(test::cluster(), sums.begin(), ends.second), total);
  }
}

TEST(Ranks, ASortLeavesTheUsersOwnReceivesAlone) {
  int received = 0;
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Irecv(&received, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &request);
  const test::layout part = test::even_layout(50);
  check_sort(test::cluster(), part, test::random_values<float>(part.total));
  const int sent = 42;
  MPI_Send(&sent, 1, MPI_INT, test::rank(), 0, MPI_COMM_WORLD);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  EXPECT_EQ(received, sent);
}

#if IMPEL_HAS_CUDA
TEST(Ranks, GpuMemoryGoesStraightToAnMpiThatTakesIt) {
  const test::layout part = test::even_layout(300);
  const auto passes_gpu_memory = [&](const auto& policy) {
    test::spy = {true};
    check_sort(policy, part, test::random_values<float>(part.total));
    return std::exchange(test::spy, {}).gpu_pointers > 0;
  };
  const impel::mpi::policy nosync(MPI_COMM_WORLD, impel::cuda::par_nosync);
  EXPECT_FALSE(passes_gpu_memory(nosync.with_gpu_aware_mpi(false)));
  EXPECT_EQ(passes_gpu_memory(nosync.with_gpu_aware_mpi(true)), test::ranks() > 1);
#if defined(OMPI_HAVE_MPI_EXT_CUDA)
  EXPECT_EQ(passes_gpu_memory(nosync), test::ranks() > 1);
#endif
}
#else
TEST(Ranks, MallocGivesEachRankHostMemory) {
  const auto memory = impel::malloc<word>(test::cluster(), 2);
  word* const items = memory.get();
  std::fill_n(items, 2, 3U);
  EXPECT_EQ(impel::reduce(test::cluster(), items, items + 2), 6 * test::ranks());
  impel::free(test::cluster(), memory);
}

TEST(Ranks, TheOtherFormsReachTheSameCode) {
  const test::layout part = test::even_layout(3);
  words all(part.total);
  std::iota(all.begin(), all.end(), 1U);
  auto mine = test::to_device(part.slice(all));
  const auto first = mine.begin();
  const auto last = mine.end();
  const bool is_last = test::rank() == test::ranks() - 1;
  const auto odd = static_cast<word>(part.total + 1) / 2;
  const impel::plus<word> add;
  EXPECT_EQ(impel::count(test::cluster(), first, last, 2U), 1);
  EXPECT_EQ(impel::transform_reduce(test::cluster(), first, last, is_odd{}, 7U, add), 7 + odd);
  EXPECT_EQ(impel::min_element(test::cluster(), first, last), test::rank() == 0 ? first : last);
  EXPECT_EQ(impel::max_element(test::cluster(), first, last), is_last ? last - 1 : last);
  test::vector<word> out(3);
  impel::transform_exclusive_scan(test::cluster(), first, last, out.begin(), is_odd{}, 7U, add);
  EXPECT_EQ(out[0], 7 + (part.first + 1) / 2);
  impel::transform_inclusive_scan(test::cluster(), first, last, out.begin(), is_odd{}, 7U, add);
  EXPECT_EQ(out[2], 7 + (part.last + 1) / 2);
}
#endif

}  // namespace answers_test
