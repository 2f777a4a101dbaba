// Inputs that are not uniform, each with the rows that it bears on.
#pragma once

#include <utility>

#include "../harness/harness.h"

namespace bench {

inline bool add_distributions(std::initializer_list<std::pair<const char*, distribution>> choices,
                              std::initializer_list<row> rows) {
  for (const auto& [name, keys] : choices) {
    workload work;
    work.keys = keys;
    add_variant(name, work, rows);
  }
  return true;
}

inline bool add_distributions(std::initializer_list<row> rows) {
  return add_distributions({{"sorted", distribution::sorted},
                            {"almost_sorted", distribution::almost_sorted},
                            {"reversed", distribution::reversed},
                            {"equal", distribution::equal},
                            {"few", distribution::few},
                            {"zipf", distribution::zipf},
                            {"normal", distribution::normal},
                            {"low_entropy", distribution::low_entropy}},
                           rows);
}

inline bool add_selectivities(std::initializer_list<row> rows) {
  for (const unsigned percent : {1U, 10U, 90U, 99U}) {
    workload work;
    work.kept_percent = percent;
    add_variant("keep_" + std::to_string(percent), work, rows);
  }
  return true;
}

inline bool add_run_lengths(std::initializer_list<row> rows) {
  const std::pair<const char*, std::size_t> choices[] = {{"runs_of_1", 1},
                                                         {"runs_of_3", 3},
                                                         {"runs_of_1000", 1000},
                                                         {"one_run", std::size_t{1} << 40}};
  for (const auto& [name, length] : choices) {
    workload work;
    work.run_length = length;
    add_variant(name, work, rows);
  }
  return true;
}

inline bool add_awkward_ranges(std::initializer_list<row> rows) {
  workload odd;
  odd.short_by = 13;
  workload unaligned;
  unaligned.offset = 1;
  return add_variant("odd_size", odd, rows) && add_variant("unaligned", unaligned, rows);
}

}  // namespace bench
