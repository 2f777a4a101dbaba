// Breadth-first search by frontier expansion. Each level is a scan of the frontier's degrees and
// one for_each_segment_item over its edges, which stays balanced though one vertex has thousands.
// Cost: O(n + m) work for n vertices and m edges, in a few calls for each level. Beside the graph
// and the sort's scratch, it takes 4 bytes for each edge and 12 for each vertex.
#include <impel/copy.h>
#include <impel/device_vector.h>
#include <impel/iterator/constant_iterator.h>
#include <impel/remove.h>
#include <impel/scatter.h>
#include <impel/segmented.h>
#include <impel/sort.h>
#include <impel/transform_scan.h>
#include <impel/unique.h>

#include <cstdint>
#include <vector>

#include "check.h"

constexpr int unreached = -1;

/// Vertex v has edges to neighbours[starts[v]], ..., neighbours[starts[v + 1] - 1].
struct graph {
  std::vector<int> starts{0};
  std::vector<int> neighbours;
};

struct degree_of {
  const int* starts;

  IMPEL_HOST_DEVICE int operator()(int vertex) const { return starts[vertex + 1] - starts[vertex]; }
};

/// Writes where an edge leads, if no earlier level has been there.
struct follow_edge {
  const int* frontier;
  const int* starts;
  const int* neighbours;
  const int* levels;
  int* found;

  IMPEL_HOST_DEVICE void operator()(std::int64_t segment, std::int64_t rank,
                                    std::int64_t position) const {
    const int vertex = neighbours[starts[frontier[segment]] + rank];
    found[position] = levels[vertex] == unreached ? vertex : unreached;
  }
};

int* raw(impel::device_vector<int>& items) { return impel::raw_pointer_cast(items.data()); }

impel::device_vector<int> levels_from(int source, const graph& edges) {
  impel::device_vector<int> starts = edges.starts;
  impel::device_vector<int> neighbours = edges.neighbours;
  impel::device_vector<int> levels(starts.size() - 1, unreached);
  impel::device_vector<int> frontier{source};
  impel::device_vector<int> offsets(starts.size(), 0);
  impel::device_vector<int> found(neighbours.size());
  for (int level = 0; !frontier.empty(); ++level) {
    const auto marks = impel::make_constant_iterator(level);
    impel::scatter(marks, marks + (frontier.end() - frontier.begin()), frontier.begin(),
                   levels.begin());
    const auto offsets_end =
        impel::transform_inclusive_scan(frontier.begin(), frontier.end(), offsets.begin() + 1,
                                        degree_of{raw(starts)}, impel::plus<int>());
    impel::for_each_segment_item(
        offsets.begin(), offsets_end,
        follow_edge{raw(frontier), raw(starts), raw(neighbours), raw(levels), raw(found)});
    const auto end = impel::remove(found.begin(), found.begin() + offsets_end[-1], unreached);
    impel::sort(found.begin(), end);
    frontier.assign(found.begin(), impel::unique(found.begin(), end));
  }
  return levels;
}

int main() {
  // Degrees from 0 to 5,000, of which few are large.
  constexpr int vertices = 20000;
  graph edges;
  std::uint64_t state = 1;
  const auto draw = [&] {
    return static_cast<int>((state = state * 48271 % 2147483647) % vertices);
  };
  for (int vertex = 0; vertex < vertices; ++vertex) {
    const int degree = vertex == 0 ? 5000 : 15000 / (3 + draw());
    for (int edge = 0; edge < degree; ++edge) edges.neighbours.push_back(draw());
    edges.starts.push_back(static_cast<int>(edges.neighbours.size()));
  }

  std::vector<int> expected(vertices, unreached);
  std::vector<std::size_t> queue{0};
  expected[0] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const std::size_t from = queue[next];
    for (int edge = edges.starts[from]; edge < edges.starts[from + 1]; ++edge) {
      const auto to = static_cast<std::size_t>(edges.neighbours[static_cast<std::size_t>(edge)]);
      if (expected[to] != unreached) continue;
      expected[to] = expected[from] + 1;
      queue.push_back(to);
    }
  }
  std::printf("%zu vertices lie within %d edges of the first\n", queue.size(),
              expected[queue.back()]);
  example::check(levels_from(0, edges) == expected, "the levels are those that a queue finds");
}
