// The selection algorithms on numbers, awkward types and awkward inputs.
// build: sample costly
#include <impel/for_each.h>
#include <impel/sort.h>
#include <impel/std_algorithms.h>
#include <impel/workspace.h>

#include <cmath>
#include <cstdint>
#include <limits>
#include <stdexcept>

#include "selection_checks.h"

#if defined(IMPEL_EMULATED_CUDA)
#include "support/stream.h"
#endif

namespace selection_cases_test {

using namespace selection_checks;
using elements::tracked;
using elements::word;
using SelectionCases = small_device;

constexpr float nan = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

TEST_F(SelectionCases, ArgsortWritesTheOrderOfAStableSort) {
  for (const std::size_t n : test::lengths) {
    const auto host = make_keys(n, shape::skewed);
    const auto keys = test::to_device(host);
    test::vector<std::int64_t> order(n);
    EXPECT_EQ(impel::argsort(test::policy(), keys.begin(), keys.end(), order.begin()), order.end());
    const auto expected = test::stable_order(host, impel::less<unsigned>{});
    EXPECT_TRUE(test::same(order, {expected.begin(), expected.end()}));
    EXPECT_TRUE(test::same(keys, host));
  }
}

TEST_F(SelectionCases, ArgsortRefusesAnOutputThatIsTooNarrow) {
  const auto keys = test::to_device(make_keys(129, shape::falling));
  test::vector<std::int8_t> order(129);
  const auto backwards = order.rbegin();
  EXPECT_THROW(impel::argsort(test::policy(), keys.begin(), keys.end(), backwards),
               std::invalid_argument);
  impel::argsort(test::policy(), keys.begin() + 1, keys.end(), backwards);
  EXPECT_EQ(test::to_host(order).back(), 127);
}

TEST_F(SelectionCases, TopKByKeyGivesTheEarliestOfTheGreatestNumbers) {
  for (const shape kind : shapes) {
    auto host = make_keys(long_length / 4, kind);
    const auto keys = test::to_device(host);
    for (unsigned& key : host) key = ~key;
    auto expected = test::stable_order(host, impel::less<unsigned>{});
    expected.resize(50);
    test::vector<unsigned> best(50);
    test::vector<int> places(50);
    const auto ends =
        impel::top_k_by_key(test::policy(), keys.begin(), keys.end(),
                            impel::counting_iterator<int>(0), 50, best.begin(), places.begin());
    EXPECT_TRUE(ends.first == best.end() && ends.second == places.end());
    EXPECT_TRUE(test::same(places, expected));
    EXPECT_EQ(test::to_host(best).back(), ~host[expected.back()]);
  }
}

TEST_F(SelectionCases, NanIsTheGreatestNumberAsInSort) {
  auto host = test::random_values<float>(long_length, -1000, 1000);
  for (std::size_t i = 0; i < 3; ++i) host[i * 1000] = i == 1 ? -nan : nan;
  host[77] = infinity;
  auto keys = test::to_device(host);
  test::vector<float> best(5);
  impel::top_k(test::policy(), keys.begin(), keys.end(), 5, best.begin());
  const auto top = test::to_host(best);
  EXPECT_TRUE(std::isnan(top[0]) && std::isnan(top[1]) && std::isnan(top[2]));
  EXPECT_TRUE(top[3] == infinity && top[4] == 1000);

  impel::partial_sort(test::policy(), keys.begin(), keys.begin() + 4, keys.end(),
                      impel::greater<float>{});
  const auto sorted = test::to_host(keys);
  EXPECT_TRUE(std::isnan(sorted[0]) && std::isnan(sorted[2]) && sorted[3] == infinity);
}

TEST_F(SelectionCases, PlacesAreSettledInEveryShapeOfInput) {
  std::size_t turn = 0;
  for (const shape kind : shapes) {
    const std::size_t places[] = {0, long_length / 2, long_length - 1};
    check_nth_element<word>(make_keys(long_length, kind), places[turn % 3]);
    check_partial_sort<word>(make_keys(long_length, kind), ++turn % 2 == 0 ? 3 : long_length / 2);
  }
}

TEST_F(SelectionCases, AMisleadingSampleChangesNoAnswer) {
  const auto n = static_cast<std::int64_t>(long_length);
  const std::int64_t root = impel::detail::sample_root(n);
  const impel::detail::sample_position position{n / (root * root)};
  for (const unsigned decoy : {0U, 65000U}) {
    auto keys = make_keys(long_length, shape::random);
    for (std::int64_t i = 0; i < root * root; ++i) keys[position(i)] = decoy + i % 500;
    check_nth_element<word>(keys, long_length / 2);
    check_partial_sort<word>(keys, long_length / 3);
  }
}

TEST_F(SelectionCases, ObjectsWithConstructorsAreOrderedByPosition) {
  const auto keys = make_keys(long_length, shape::skewed);
  check_top_k<tracked>(keys, 30);
  check_nth_element<tracked>(keys, long_length - long_length / 3);
}

/// Is blank once it has been moved from. Its destructor keeps it from being copied as bytes.
struct ticket : word {
  using word::word;
  ticket(const ticket&) = default;
  ticket& operator=(const ticket&) = default;
  IMPEL_HOST_DEVICE ticket(ticket&& other) : word(other) { other.bits = ~0U; }
  IMPEL_HOST_DEVICE ~ticket() {}
};

struct no_order {
  IMPEL_HOST_DEVICE bool operator()(const word& a, const word& b) const {
    return ((a.bits * 0x9e3779b1U ^ b.bits) * 0x85ebca6bU) >> 31 != 0;
  }
};

TEST_F(SelectionCases, AComparatorThatIsNoOrderLosesNoObject) {
  const auto host = tagged<ticket>(make_keys(long_length, shape::random));
  const auto before = elements::describe(host.begin(), host.end());
  auto items = test::to_device(host);
  const auto middle = items.begin() + long_length / 3;
  impel::nth_element(test::policy(), items.begin(), middle, items.end(), no_order{});
  EXPECT_TRUE(is_settled(before, described(items), 0, 0));
  impel::partial_sort(test::policy(), items.begin(), items.end(), items.end(), no_order{});
  EXPECT_TRUE(is_settled(before, described(items), 0, 0));
  impel::inplace_merge(test::policy(), items.begin(), middle, items.end(), no_order{});
  EXPECT_TRUE(is_settled(before, described(items), 0, 0));
}

TEST_F(SelectionCases, ASortThatRunsOutOfScratchLeavesNoObjectMovedFrom) {
  const auto host = tagged<ticket>(make_keys(long_length, shape::random));
  auto items = test::to_device(host);
  // There is room to make the range an array, and none to sort that.
  impel::workspace space(impel::device, (long_length + 500) * sizeof(ticket));
  EXPECT_THROW(impel::sort(impel::device(space), items.rbegin(), items.rend(), no_order{}),
               std::bad_alloc);
  EXPECT_TRUE(test::same(described(items), elements::describe(host.begin(), host.end())));
}

TEST_F(SelectionCases, APlaceOutsideTheRangeIsRefused) {
  auto items = test::to_device(tagged<word>({3, 2, 1}));
  EXPECT_THROW(impel::nth_element(test::policy(), items.begin(), items.end(), items.end() - 1,
                                  elements::by_key{}),
               std::invalid_argument);
}

template <class Sample, class... Bins>
std::vector<int> counted(const std::vector<Sample>& host, std::size_t bins, Bins... bounds) {
  const auto samples = test::to_device(host);
  test::vector<int> counts(bins, -1);
  impel::histogram(test::policy(), samples.begin(), samples.end(), counts.begin(), counts.end(),
                   bounds...);
  return test::to_host(counts);
}

/// Tries every edge, and the number before it.
template <class Sample>
void check_even_bins(std::int64_t lower, std::int64_t upper, std::size_t bins) {
  __extension__ using wide = __int128;
  const wide width = wide{upper} - lower;
  std::vector<Sample> samples = test::random_values<Sample>(5000);
  for (std::size_t bin = 0; bin <= bins; ++bin) {
    const wide edge = lower + (width * bin + bins - 1) / bins;
    for (const wide value : {edge - 1, edge}) samples.push_back(static_cast<Sample>(value));
  }
  std::vector<int> expected(bins);
  for (const wide value : samples) {  // NOLINT(bugprone-signed-char-misuse): these are numbers.
    if (value >= lower && value < upper) ++expected[(value - lower) * bins / width];
  }
  EXPECT_TRUE(test::same(counted(samples, bins, lower, upper), expected))
      << bins << " bins from " << lower << " to " << upper;
}

TEST_F(SelectionCases, EvenBinsOfIntegersAreExact) {
  constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
  constexpr std::int64_t bounds[][2] = {{0, 256},        {-100, 7},         {5, 6},
                                        {300, 400},      {0, 1LL << 32},    {-3, (1LL << 32) - 4},
                                        {-1, 1LL << 32}, {-most - 1, most}, {most / 3, most}};
  for (const auto& [lower, upper] : bounds) {
    for (const std::size_t bins : {1, 256, 999}) {
      check_even_bins<std::int8_t>(lower, upper, bins);
      check_even_bins<std::uint64_t>(lower, upper, bins);
    }
  }
}

TEST_F(SelectionCases, EvenBinsOfRealsAreHalfOpen) {
  const std::vector<float> samples{-1,  -1.5F,   -0.0F, 0.25F, 0.5F, 1, std::nextafter(1.0F, 0.0F),
                                   nan, infinity};
  EXPECT_TRUE(test::same(counted(samples, 4, -1.0F, 1.0F), {1, 0, 2, 2}));
  EXPECT_TRUE(counted(samples, 0, -1.0F, 1.0F).empty());
}

TEST_F(SelectionCases, BinsWithNoWidthAreRefused) {
  for (const float upper : {0.0F, -1.0F, nan, infinity}) {
    EXPECT_THROW(counted(std::vector<float>{1}, 4, 0.0F, upper), std::invalid_argument);
  }
  EXPECT_THROW(check_even_bins<std::int8_t>(3, 3, 4), std::invalid_argument);
}

TEST_F(SelectionCases, BinsLieBetweenTheirEdges) {
  auto samples = test::random_values<float>(9000, -10, 110);
  samples[5] = nan;
  for (const std::size_t bins : {1, 2, 3, 8, 200}) {
    auto host = test::random_values<float>(bins + 1, 0, 100, bins);
    std::sort(host.begin(), host.end());
    std::vector<int> expected(bins);
    for (std::size_t bin = 0; bin < bins; ++bin) {
      for (const float x : samples) expected[bin] += host[bin] <= x && x < host[bin + 1] ? 1 : 0;
    }
    const auto edges = test::to_device(host);
    EXPECT_TRUE(test::same(counted(samples, bins, edges.begin()), expected)) << bins;
  }
}

TEST_F(SelectionCases, RunLengthEncodeGivesEachRunsValueAndLength) {
  for (const std::size_t n : test::lengths) {
    const auto host = test::random_runs<int>(n, n % 2 == 0 ? 3 : 900);
    std::vector<int> values;
    std::vector<int> lengths;
    for (const int key : host) {
      if (values.empty() || values.back() != key) values.push_back(key), lengths.push_back(0);
      ++lengths.back();
    }
    const auto keys = test::to_device(host);
    test::vector<int> out(n);
    test::vector<int> counts(n);
    const auto ends = impel::run_length_encode(test::policy(), keys.begin(), keys.end(),
                                               out.begin(), counts.begin());
    EXPECT_TRUE(test::same(test::to_host(out.begin(), ends.first), values));
    EXPECT_TRUE(test::same(test::to_host(counts.begin(), ends.second), lengths));
  }
}

/// Leaves the row's least element and its median in its first two places, and counts its keys.
struct work_on_row {
  static constexpr int width = 1100;
  word* table;
  const unsigned* keys;
  int* counts;

  IMPEL_HOST_DEVICE void operator()(std::int64_t row) const {
    word* const first = table + row * width;
    word least(0, 0);
    impel::top_k(impel::seq, first, first + width, 1, &least, elements::by_key{});
    impel::nth_element(impel::seq, first, first + width / 2, first + width, elements::by_key{});
    first[0] = least;
    first[1] = first[width / 2];
    impel::histogram(impel::seq, keys + row * width, keys + (row + 1) * width, counts + row,
                     counts + row + 1, 0U, 1000U);
  }
};

TEST_F(SelectionCases, EachThreadOfAKernelCanSelect) {
  constexpr int rows = 5;
  constexpr int width = work_on_row::width;
  auto host = make_keys(rows * width, shape::skewed);
  const auto keys = test::to_device(host);
  auto table = test::to_device(tagged<word>(host));
  test::vector<int> counts(rows);
  impel::for_each_n(test::policy(), impel::counting_iterator<int>(0), rows,
                    work_on_row{table.data().get(), keys.data().get(), counts.data().get()});
  const auto found = described(table);
  for (int row = 0; row < rows; ++row) {
    const auto first = host.begin() + row * width;
    std::sort(first, first + width);
    EXPECT_EQ(found[row * width] >> 16, first[0]);
    EXPECT_EQ(found[row * width + 1] >> 16, first[width / 2]);
    EXPECT_EQ(test::to_host(counts)[row], std::lower_bound(first, first + width, 1000U) - first);
  }
}

#if defined(IMPEL_EMULATED_CUDA)
TEST_F(SelectionCases, CapturedCallsFollowTheKeysOfEachLaunch) {
  const test::stream stream;
  const elements::by_key less;
  std::vector<unsigned> host(long_length);
  auto keys = test::to_device(host);
  auto items = test::to_device(tagged<word>(host));
  auto best = test::to_device(tagged<word>({0, 0}));
  test::vector<int> counts(1);
  int turn = 0;
  stream.replay(
      2,
      [&] {
        impel::top_k(stream.nosync(), items.begin(), items.end(), 2, best.begin(), less);
        impel::nth_element(stream.nosync(), items.begin(), items.end() - 9, items.end(), less);
        impel::histogram(stream.nosync(), keys.begin(), keys.end(), counts.begin(), counts.end());
      },
      [&] {
        host = make_keys(long_length, turn++ == 0 ? shape::skewed : shape::rising);
        impel::copy(host.begin(), host.end(), keys.begin());
        impel::copy_n(tagged<word>(host).data(), long_length, items.begin());
      },
      [&] {
        std::sort(host.begin(), host.end());
        EXPECT_EQ(described(best)[1] >> 16, host[1]);
        EXPECT_EQ(described(items)[long_length - 9] >> 16, host[long_length - 9]);
        EXPECT_EQ(test::to_host(counts)[0], std::count(host.begin(), host.end(), 0U));
      });
}
#endif

}  // namespace selection_cases_test
