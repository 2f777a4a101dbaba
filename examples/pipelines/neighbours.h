// The nearest points to each of many queries, by brute force.
#pragma once

#include <impel/device_vector.h>
#include <impel/iterator.h>
#include <impel/segmented.h>
#include <impel/tabulate.h>

#include "scramble.h"

namespace example {

struct point {
  float x, y, z;
};

/// Coordinates are whole numbers below 1,024, so every backend gets the same distances.
struct scattered_point {
  std::uint64_t seed;

  IMPEL_HOST_DEVICE point operator()(std::ptrdiff_t i) const {
    const std::uint32_t bits = scramble(i, seed);
    return {static_cast<float>(bits % 1024), static_cast<float>(bits / 1024 % 1024),
            static_cast<float>(bits >> 22U)};
  }
};

/// An entry of the matrix that has a row for each query and a column for each point.
struct squared_distance {
  const point* queries;
  const point* points;
  unsigned columns;

  IMPEL_HOST_DEVICE float operator()(unsigned entry) const {
    const point a = queries[entry / columns];
    const point b = points[entry % columns];
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z);
  }
};

struct column_of {
  unsigned columns;

  IMPEL_HOST_DEVICE unsigned operator()(std::int64_t entry) const {
    return static_cast<unsigned>(entry) % columns;
  }
};

struct neighbour_search {
  impel::device_vector<point> queries;
  impel::device_vector<point> points;
  unsigned k;
  /// For each query, its `k` neighbours from the nearest on.
  impel::device_vector<float> distances;
  impel::device_vector<unsigned> neighbours;

  /// There must be fewer than 2^32 pairs of a query and a point.
  neighbour_search(std::size_t query_count, std::size_t point_count, unsigned wanted)
      : queries(query_count),
        points(point_count),
        k(wanted),
        distances(query_count * k),
        neighbours(query_count * k) {
    impel::tabulate(queries.begin(), queries.end(), scattered_point{1});
    impel::tabulate(points.begin(), points.end(), scattered_point{2});
  }

  squared_distance matrix() const {
    return {impel::raw_pointer_cast(queries.data()), impel::raw_pointer_cast(points.data()),
            static_cast<unsigned>(points.size())};
  }

  /// One call. Each distance is computed where it is read, so the matrix is never stored.
  void run() {
    const auto entries =
        impel::make_transform_iterator(impel::counting_iterator<unsigned>(0), matrix());
    const auto size = static_cast<std::ptrdiff_t>(queries.size() * points.size());
    const auto columns =
        impel::make_transform_output_iterator(neighbours.begin(), column_of{matrix().columns});
    impel::segmented_top_k(impel::device, entries, entries + size, points.size(), k,
                           distances.begin(), columns, impel::less<float>());
  }
};

}  // namespace example
