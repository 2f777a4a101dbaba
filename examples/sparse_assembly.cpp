// Assembles a sparse matrix in CSR form from triplets that come in any order and may repeat.
// Cost: a radix sort, a keyed reduction and a search for each row, and the sort's scratch.
#include <impel/device_vector.h>
#include <impel/execution_policy.h>
#include <impel/ranges.h>

#include <vector>

#include "check.h"

constexpr int nodes = 1000;

/// A chain of springs, in scrambled order. Each adds [1 -1; -1 1] at its two nodes.
struct spring_triplet {
  IMPEL_HOST_DEVICE impel::tuple<int, int, float> operator()(int k) const {
    const int spring = k / 4 * 613 % (nodes - 1);
    const int row = spring + k % 2;
    const int column = spring + k / 2 % 2;
    return {row, column, row == column ? 1.0F : -1.0F};
  }
};

int main() {
  const auto policy = impel::device;
  constexpr int triplets = 4 * (nodes - 1);
  impel::device_vector<int> rows(triplets), columns(triplets);
  impel::device_vector<float> values(triplets);
  impel::copy(policy, impel::iota(triplets) | impel::transform(spring_triplet{}),
              impel::zip(rows, columns, values));

  // Bring the triplets of each place together, add them up, and find where each row starts.
  const auto places = impel::zip(rows, columns);
  impel::sort_by_key(policy, places, values);
  const auto ends = impel::reduce_by_key(policy, places, values, places, values);
  values.erase(ends.second, values.end());
  rows.resize(values.size());
  columns.resize(values.size());
  impel::device_vector<int> row_starts(nodes + 1);
  impel::lower_bound(policy, rows, impel::iota(nodes + 1), row_starts);

  std::vector<int> expected_starts{0}, expected_columns;
  std::vector<float> expected_values;
  for (int row = 0; row < nodes; ++row) {
    const int first = impel::max(row - 1, 0);
    const int last = impel::min(row + 1, nodes - 1);
    for (int column = first; column <= last; ++column) {
      expected_columns.push_back(column);
      expected_values.push_back(static_cast<float>(column == row ? last - first : -1));
    }
    expected_starts.push_back(static_cast<int>(expected_columns.size()));
  }
  example::check(row_starts == expected_starts && columns == expected_columns,
                 "the matrix is tridiagonal");
  example::check(values == expected_values, "its inner rows are -1 2 -1");
}
