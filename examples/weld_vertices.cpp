// Turns a soup of triangles into a mesh: each vertex once, and three indices for each triangle.
// Cost: a sort and a search for each corner, which is O(n log n) work, and a copy of the corners
// beside the sort's scratch.
#include <impel/device_vector.h>
#include <impel/execution_policy.h>
#include <impel/ranges.h>

#include "check.h"

constexpr int side = 40;

using point = impel::tuple<float, float>;

/// The corners of a grid of squares, each cut into two triangles.
struct grid_corner {
  IMPEL_HOST_DEVICE point operator()(int k) const {
    const int square = k / 6;
    const int corner = k % 6 / 3 + k % 3;  // 0 1 2, then 1 2 3.
    const int x = square % side + corner % 2;
    const int y = square / side + corner / 2;
    return {static_cast<float>(x) / side, static_cast<float>(y) / side};
  }
};

int main() {
  const auto policy = impel::device;
  constexpr int corners = 6 * side * side;
  impel::device_vector<point> soup(corners);
  impel::transform(policy, impel::iota(corners), soup, grid_corner{});

  // Keep one copy of each vertex, and look every corner up among them.
  impel::device_vector<point> vertices = soup;
  impel::sort(policy, vertices);
  vertices.erase(impel::unique(policy, vertices), vertices.end());
  impel::device_vector<int> indices(corners);
  impel::lower_bound(policy, vertices, soup, indices);

  impel::device_vector<point> rebuilt(corners);
  impel::gather(policy, indices, vertices, rebuilt);
  example::check(vertices.size() == (side + 1) * (side + 1),
                 "each vertex of the grid is left once");
  example::check(impel::equal(policy, rebuilt, soup), "the indices give back every triangle");
}
