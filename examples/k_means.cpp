// Clusters numbers by Lloyd's method. A step finds each one's nearest centre, and adds it to that
// centre's sum by scatter_reduce.
// Cost: O(n k) work for each step, and 4 bytes for each number.
#include <impel/device_vector.h>
#include <impel/group.h>
#include <impel/host_vector.h>
#include <impel/ranges.h>
#include <impel/selection.h>

#include <cmath>

#include "check.h"
#include "pipelines/scramble.h"

constexpr int n = 60000;
constexpr int k = 3;

/// Spread evenly within 10 of 100, 200 or 300.
struct sample {
  IMPEL_HOST_DEVICE double operator()(int i) const {
    return 100 * (1 + i % k) + (example::scramble(i, 1) % 2001) / 100.0 - 10;
  }
};

struct nearest_centre {
  const double* centres;

  IMPEL_HOST_DEVICE int operator()(double x) const {
    int nearest = 0;
    for (int c = 1; c < k; ++c) {
      if (std::fabs(x - centres[c]) < std::fabs(x - centres[nearest])) nearest = c;
    }
    return nearest;
  }
};

int main() {
  const auto policy = impel::device;
  const auto samples = impel::iota(n) | impel::transform(sample{});
  impel::device_vector<double> centres{95, 105, 290}, sums(k);
  impel::device_vector<int> clusters(n), counts(k);
  for (int step = 0; step < 5; ++step) {
    impel::transform(policy, samples, clusters, nearest_centre{centres.data().get()});
    impel::fill(policy, sums, 0.0);
    impel::scatter_reduce(policy, samples, clusters, sums);
    impel::histogram(policy, clusters, counts);
    impel::transform(policy, sums, counts, centres, impel::divides<>());
  }

  impel::host_vector<double> means(k);
  for (int i = 0; i < n; ++i) means[i % k] += sample{}(i)*k / n;
  for (int c = 0; c < k; ++c)
    example::check(std::fabs(centres[c] - means[c]) < 1e-6, "a centre is the mean of its cluster");
}
