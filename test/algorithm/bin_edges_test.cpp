// A sample's bin follows from its value, whatever the types and however near it is to an edge.
// build: sample
#include <impel/selection.h>

#include <cmath>
#include <cstdint>
#include <limits>

#include "support/support.h"

namespace bin_edges_test {

using impel::detail::int128;

template <class Sample, class... Bins>
std::vector<int> counted(const std::vector<Sample>& host, std::size_t bins, Bins... bounds) {
  const auto samples = test::to_device(host);
  test::vector<int> counts(bins, -1);
  impel::histogram(test::policy(), samples.begin(), samples.end(), counts.begin(), counts.end(),
                   bounds...);
  return test::to_host(counts);
}

template <class Sample, class Edge>
std::vector<int> counted_between(const std::vector<Sample>& host, const std::vector<Edge>& edges) {
  const auto on_device = test::to_device(edges);
  return counted(host, edges.size() - 1, on_device.begin());
}

TEST(BinEdges, SamplesAndEdgesOfOtherTypesCompareByValue) {
  constexpr std::int64_t big = std::int64_t{1} << 60;
  constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
  EXPECT_TRUE(test::same(counted_between<unsigned, int>({1, 15}, {-10, 10, 20}), {1, 1}));
  EXPECT_TRUE(test::same(counted_between<int, unsigned>({-1, 3}, {0, 10, ~0U}), {1, 0}));
  EXPECT_TRUE(test::same(
      counted_between<std::int64_t, float>({big - 1, big, most}, {0, 0x1p60F, 0x1p63F}), {1, 2}));
  EXPECT_TRUE(test::same(
      counted_between<float, std::int64_t>({0x1p60F, 0x1p63F}, {0, big + 1, most}), {1, 0}));
}

/// Tries the numbers around each edge. All are whole multiples of 2^-100, and so the oracle's
/// integers are exact.
template <class Real>
void expect_exact_bins(Real lower, Real upper, int bins) {
  const auto whole = [](Real x) { return static_cast<int128>(std::ldexp(x, 100)); };
  std::vector<Real> samples;
  std::vector<int> expected(static_cast<std::size_t>(bins));
  for (int edge = 0; edge <= bins; ++edge) {
    Real x = lower + (upper - lower) * static_cast<Real>(edge) / static_cast<Real>(bins);
    if (std::fabs(x) < Real{0.001F}) continue;
    for (int step = 0; step < 3; ++step) x = std::nextafter(x, lower - 1);
    for (int step = 0; step < 7; ++step, x = std::nextafter(x, upper + 1)) {
      samples.push_back(x);
      if (x < lower || x >= upper) continue;
      ++expected[static_cast<std::size_t>((whole(x) - whole(lower)) * bins /
                                          (whole(upper) - whole(lower)))];
    }
  }
  EXPECT_TRUE(test::same(counted(samples, expected.size(), lower, upper), expected))
      << bins << " bins from " << lower << " to " << upper;
}

TEST(BinEdges, EvenBinsOfRealsAreExact) {
  constexpr double bounds[][2] = {{0, 490}, {0, 1}, {-0.1, 0.7}, {1e-9, 33.3}, {-1000.5, -999.9}};
  for (const auto& [lower, upper] : bounds) {
    for (const int bins : {1, 10, 49, 1000}) {
      expect_exact_bins(lower, upper, bins);
      expect_exact_bins(static_cast<float>(lower), static_cast<float>(upper), bins);
    }
  }
  EXPECT_EQ(counted<double>({49}, 10, 0.0, 490.0)[1], 1);
  EXPECT_TRUE(test::same(counted<double>({-5e-324, 0, 5e-324}, 2, -0.1, 0.1), {1, 2}));
}

TEST(BinEdges, IntegersKeepAllTheirDigitsBetweenRealBounds) {
  constexpr std::int64_t big = std::int64_t{1} << 60;
  const std::vector<std::int64_t> samples{big - 1, big, 2 * big - 1, 2 * big, 3 * big - 1, 3 * big};
  EXPECT_TRUE(test::same(counted(samples, 2, 0x1p60F, 0x3p60F), {2, 2}));
}

}  // namespace bin_edges_test
