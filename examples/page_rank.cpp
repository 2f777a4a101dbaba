// Ranks the pages of a web in which each has eight links. A step is a sparse matrix times a vector:
// one segmented_reduce over the links, which are kept in the order of their targets.
// Cost: one radix sort, then O(n + m) work for each step, and 8 bytes for each link.
#include <impel/device_vector.h>
#include <impel/host_vector.h>
#include <impel/ranges.h>
#include <impel/segmented.h>

#include <cmath>
#include <vector>

#include "check.h"
#include "pipelines/scramble.h"

constexpr int n = 5000;
constexpr int links_each = 8;
constexpr int m = n * links_each;
constexpr int steps = 10;
constexpr double damping = 0.85;

struct source_of_link {
  IMPEL_HOST_DEVICE int operator()(int link) const { return link / links_each; }
};

struct share_of_rank {
  IMPEL_HOST_DEVICE double operator()(double rank) const { return damping * rank / links_each; }
};

int main() {
  const auto policy = impel::device;
  const example::scrambled_below target{n, 1};
  impel::device_vector<int> sources(m), targets(m), offsets(n + 1);
  impel::tabulate(policy, sources, source_of_link{});
  impel::tabulate(policy, targets, target);
  impel::sort_by_key(policy, targets, sources);
  impel::lower_bound(policy, targets, impel::iota(n + 1), offsets);

  impel::device_vector<double> ranks(n, 1.0 / n), next(n);
  for (int step = 0; step < steps; ++step) {
    const auto shares = impel::permute(ranks, sources) | impel::transform(share_of_rank{});
    impel::segmented_reduce(policy, shares, offsets, next, (1 - damping) / n);
    ranks.swap(next);
  }

  std::vector<double> expected(n, 1.0 / n);
  for (int step = 0; step < steps; ++step) {
    std::vector<double> sums(n, (1 - damping) / n);
    for (int link = 0; link < m; ++link)
      sums[target(link)] += share_of_rank{}(expected[link / links_each]);
    expected = sums;
  }
  const impel::host_vector<double> found = ranks;
  double error = 0;
  for (int page = 0; page < n; ++page) error += std::abs(found[page] - expected[page]);
  example::check(error < 1e-12, "a loop over the links gives the same ranks");
}
