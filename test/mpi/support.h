// Every rank makes the whole of a test's data from its seed, and keeps its own slice.
//
// A rank that left a test early would hang the others, so these tests never use ASSERT.
#pragma once

#include <impel/mpi.h>

#include "support/support.h"

namespace test {

inline int rank() {
  int number = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &number);
  return number;
}

inline int ranks() {
  int count = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &count);
  return count;
}

inline auto cluster() { return impel::mpi::policy(MPI_COMM_WORLD, policy()); }

inline int sum_over_ranks(int number) {
  MPI_Allreduce(MPI_IN_PLACE, &number, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  return number;
}

/// This rank holds [first, last) of `total` items.
struct layout {
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t total = 0;

  template <class T>
  std::vector<T> slice(const std::vector<T>& whole) const {
    return {whole.data() + first, whole.data() + last};
  }

  bool holds(std::size_t position) const { return first <= position && position < last; }
};

/// `size_of(rank)` items on each rank.
template <class SizeOf>
layout lay_out(SizeOf size_of) {
  layout made;
  for (int k = 0; k < ranks(); ++k) {
    if (k == rank()) made.first = made.total;
    made.total += static_cast<std::size_t>(size_of(k));
    if (k == rank()) made.last = made.total;
  }
  return made;
}

inline layout even_layout(int size) {
  return lay_out([&](int /*rank*/) { return size; });
}

/// Each choice of empty ranks, then single items, then one rank with nearly everything.
inline std::vector<layout> layouts() {
  std::vector<layout> all;
  all.reserve((std::size_t{1} << ranks()) + 2);
  for (int filled = 0; filled < 1 << ranks(); ++filled)
    all.push_back(lay_out([&](int k) { return (filled >> k & 1) * (37 + 50 * k); }));
  all.push_back(even_layout(1));
  all.push_back(lay_out([](int k) { return k == 1 ? 5000 : 2; }));
  return all;
}

/// What has passed through MPI_Sendrecv, and what MPI claims of itself.
struct mpi_spy {
  bool is_gpu_aware = false;
  int longest_message = 0;
  int gpu_pointers = 0;
  bool claims_one_thread = false;
};

inline mpi_spy spy;

}  // namespace test
