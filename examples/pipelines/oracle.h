// The two pipelines as plain loops, to check them.
#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "particles.h"
#include "sales.h"

namespace example {

inline bool answers_are_right(const sales& table) {
  const std::uint32_t* product = impel::raw_pointer_cast(table.products.data());
  const std::uint32_t* cents = impel::raw_pointer_cast(table.cents.data());
  for (int batch = 0; batch < table.batches; ++batch) {
    std::map<std::uint32_t, std::uint32_t> sums;
    for (std::ptrdiff_t row = 0; row < table.rows; ++row, ++product, ++cents) {
      if (*cents >= 5000) sums[*product] += *cents;
    }
    std::pair<std::uint32_t, std::uint32_t> best;
    for (const auto& [which, sum] : sums) best = std::max(best, {sum, which});
    const answer& given = impel::raw_pointer_cast(table.answers.data())[batch];
    if (static_cast<std::size_t>(given.products) != sums.size()) return false;
    if (!sums.empty() && best != std::pair(given.best_cents, given.best_product)) return false;
  }
  return true;
}

/// Whether the cells' ranges are those of a new box after `steps` steps.
inline bool cells_are_right(const particle_box& box, int steps) {
  std::vector<std::uint32_t> starts(box.starts.size());
  std::vector<particle> particles(box.particles.size());
  impel::copy(box.starts.begin(), box.starts.end(), starts.data());
  impel::copy(box.particles.begin(), box.particles.end(), particles.data());

  std::vector<std::uint64_t> expected(starts.size() - 1);
  for (std::size_t i = 0; i < particles.size(); ++i) {
    particle one = scattered_particle{}(static_cast<std::ptrdiff_t>(i));
    std::uint32_t cell = 0;
    for (int step = 0; step < steps; ++step) cell = move_and_bin{box.side_bits}(one);
    expected[cell] += one.x;
  }
  for (std::size_t cell = 0; cell < expected.size(); ++cell) {
    std::uint64_t sum = 0;
    for (std::size_t i = starts[cell]; i < starts[cell + 1]; ++i) sum += particles.at(i).x;
    if (sum != expected[cell]) return false;
  }
  return true;
}

}  // namespace example
