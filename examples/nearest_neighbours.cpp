// Finds each query's nearest points with one segmented_top_k over a matrix of distances.
// Cost: O(q n) work for q queries and n points. The distances are never stored.
#include <impel/host_vector.h>

#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

#include "check.h"
#include "pipelines/neighbours.h"

int main() {
  example::neighbour_search search(16, 20000, 10);
  search.run();
  const impel::host_vector<unsigned> neighbours = search.neighbours;
  const impel::host_vector<float> distances = search.distances;
  std::printf("point %u is the nearest to query 0, at a squared distance of %g\n", neighbours[0],
              double{distances[0]});

  const impel::host_vector<example::point> queries = search.queries;
  const impel::host_vector<example::point> points = search.points;
  const example::squared_distance matrix{queries.data(), points.data(), search.matrix().columns};
  bool agree = true;
  for (unsigned query = 0; query < queries.size(); ++query) {
    std::vector<std::pair<float, unsigned>> row;
    for (unsigned column = 0; column < matrix.columns; ++column)
      row.emplace_back(matrix(query * matrix.columns + column), column);
    std::partial_sort(row.begin(), row.begin() + search.k, row.end());
    for (unsigned i = 0, place = query * search.k; i < search.k; ++i, ++place)
      agree = agree && row[i] == std::pair(distances[place], neighbours[place]);
  }
  example::check(agree, "std::partial_sort finds the same neighbours, in the same order");
}
