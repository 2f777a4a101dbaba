// Counts the triangles of a graph with two joins. The first finds the paths a < b < c, and the
// second counts those that an edge from a to c closes.
// Cost: O(m + p) work for m edges and p such paths, and 8 bytes for each path.
#include <impel/device_vector.h>
#include <impel/join.h>
#include <impel/ranges.h>

#include <cstdint>

#include "check.h"
#include "pipelines/scramble.h"

constexpr int n = 150;

/// One pair of vertices in ten has an edge, which points to the greater.
struct is_edge {
  IMPEL_HOST_DEVICE bool operator()(int pair) const {
    return pair / n < pair % n && example::scramble(pair, 1) % 10 == 0;
  }
};

int main() {
  using impel::placeholders::_1;
  const auto policy = impel::device;
  const impel::device_vector<int> edges(impel::iota(n * n) | impel::filter(is_edge{}));
  const auto tails = edges | impel::transform(_1 / n);
  const auto heads = edges | impel::transform(_1 % n);

  const auto paths = static_cast<std::size_t>(impel::join_count(policy, heads, tails));
  impel::device_vector<int> first_edges(paths), second_edges(paths);
  impel::join(policy, heads, tails, first_edges.begin(), second_edges.begin());
  const auto path_ends =
      impel::zip(impel::permute(tails, first_edges), impel::permute(heads, second_edges));
  const std::int64_t triangles = impel::join_count(policy, path_ends, impel::zip(tails, heads));

  std::int64_t expected = 0;
  const auto linked = [](int a, int b) { return is_edge{}(a * n + b); };
  for (int a = 0; a < n; ++a) {
    for (int b = a + 1; b < n; ++b) {
      for (int c = b + 1; c < n; ++c) expected += linked(a, b) && linked(b, c) && linked(a, c);
    }
  }
  example::check(triangles == expected && expected > 0, "trying every three finds as many");
}
