// Times one problem on 1, 2, 4, ... of the job's ranks, each with one thread.
// Usage: mpirun -n RANKS ranks LOG2_LENGTH
#include <impel/execution_policy.h>
#include <impel/mpi.h>
#include <impel/ranges.h>

#include <algorithm>
#include <thread>

#include "stopwatch.h"

namespace {

using keys = std::vector<std::uint32_t>;

bool is_sorted_across(MPI_Comm communicator, int ranks, const keys& mine) {
  keys ends(2 * static_cast<std::size_t>(ranks));
  const std::uint32_t own[] = {mine.front(), mine.back()};
  MPI_Allgather(own, 2, MPI_UINT32_T, ends.data(), 2, MPI_UINT32_T, communicator);
  return std::is_sorted(mine.begin(), mine.end()) && std::is_sorted(ends.begin(), ends.end());
}

void measure(MPI_Comm communicator, int rank, int ranks, std::size_t total) {
  const impel::mpi::policy cluster(communicator, impel::seq);
  const std::size_t n = std::max<std::size_t>(total / static_cast<std::size_t>(ranks), 1);
  keys items(n), sums(n);
  std::uint32_t mask = 0;
  const auto draw = [&](std::int64_t i) {
    return static_cast<std::uint32_t>(bench::draw(i * ranks + rank)) & mask;
  };
  const auto time = [&](const char* name, auto call) {
    const auto refill = [&] {
      impel::tabulate(impel::seq, items, draw);
      MPI_Barrier(communicator);
    };
    const double seconds = bench::least_seconds(3, refill, call);
    if (rank == 0) std::printf("  %s %.2f", name, seconds * 1e3);
  };

  if (rank == 0) std::printf("%2d ranks, ms:", ranks);
  for (const bool repeats : {true, false}) {
    mask = repeats ? 15U : ~0U;
    time(repeats ? "sort of 16 values" : "sort", [&] { impel::sort(cluster, items); });
    if (!is_sorted_across(communicator, ranks, items)) MPI_Abort(communicator, 1);
  }
  time("reduce", [&] { bench::kept = impel::reduce(cluster, items); });
  time("inclusive_scan", [&] { impel::inclusive_scan(cluster, items, sums); });
  if (rank == 0) std::puts("");
}

/// A barrier at which idle ranks leave their cores to the others.
void sleep_until_all_arrive() {
  MPI_Request barrier = MPI_REQUEST_NULL;
  MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
  for (int all_have = 0; all_have == 0; MPI_Test(&barrier, &all_have, MPI_STATUS_IGNORE))
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
}

}  // namespace

int main(int argc, char** argv) {
  const std::size_t total = bench::length_from(argc == 2 ? argv[1] : "");
  MPI_Init(&argc, &argv);
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  for (int ranks = 1; ranks <= size; ranks *= 2) {
    MPI_Comm some = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, rank < ranks ? 0 : MPI_UNDEFINED, rank, &some);
    if (rank < ranks) {
      measure(some, rank, ranks, total);
      MPI_Comm_free(&some);
    }
    sleep_until_all_arrive();
  }
  MPI_Finalize();
}
