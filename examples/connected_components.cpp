// Labels each vertex of a graph with the least vertex that it is connected to. In each round every
// edge hooks the root of one end to a lesser label of the other, and then the trees are flattened.
// Cost: O(n + m) work in each step, of which there are usually O(log n), and an array of labels.
#include <impel/device_vector.h>
#include <impel/group.h>
#include <impel/host_vector.h>
#include <impel/ranges.h>

#include <algorithm>
#include <numeric>

#include "check.h"
#include "pipelines/scramble.h"

constexpr int n = 20000;
constexpr int m = 15000;

int main() {
  const auto policy = impel::device;
  const example::scrambled_below tail{n, 1}, head{n, 2};
  const auto tails = impel::iota(m) | impel::transform(tail);
  const auto heads = impel::iota(m) | impel::transform(head);

  impel::device_vector<int> labels(n), next(n);
  impel::sequence(policy, labels);
  for (;;) {
    const auto ends = impel::zip(impel::permute(labels, tails), impel::permute(labels, heads));
    if (impel::all_of(policy, ends, impel::equal_to<>())) break;
    next = labels;
    impel::scatter_reduce(policy, ends | impel::transform(impel::minimum<>()),
                          ends | impel::transform(impel::maximum<>()), next, impel::minimum<int>());
    do {
      labels.swap(next);
      impel::gather(policy, labels, labels, next);
    } while (next != labels);
  }

  impel::host_vector<int> parents(n);
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](std::size_t vertex) {
    while (parents[vertex] != static_cast<int>(vertex)) vertex = parents[vertex];
    return static_cast<int>(vertex);
  };
  for (int edge = 0; edge < m; ++edge) {
    const int a = root(tail(edge)), b = root(head(edge));
    parents[std::max(a, b)] = std::min(a, b);
  }
  for (int vertex = 0; vertex < n; ++vertex) parents[vertex] = root(vertex);
  example::check(labels == parents, "union and find give the same labels");
}
