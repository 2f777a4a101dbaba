// Usage: PROGRAM [--benchmark_...] same|fresh REPEATS LOG2_SIZE...
// Each cell reports its median time as the counter `median_us`, and its checksum as its label.
// REPEATS of 0 picks a count by size. IMPEL_BENCHMARK_LIMIT is benchmark/run's --limit, and
// IMPEL_BENCHMARK_WARM_UP the least time for a cell's untimed calls, both in milliseconds.
#include <benchmark/benchmark.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <vector>

#include "harness.h"

namespace bench {
namespace {

std::vector<row>& all_rows() {
  static std::vector<row> rows;
  return rows;
}

double seconds_from(const char* variable) {
  const char* const milliseconds = std::getenv(variable);
  return milliseconds == nullptr ? 0 : std::stod(milliseconds) / 1000;
}

/// The shared cache, and every core's own.
std::size_t cache_bytes() {
  return static_cast<std::size_t>(
      std::max(0L, sysconf(_SC_LEVEL3_CACHE_SIZE) +
                       sysconf(_SC_NPROCESSORS_ONLN) * sysconf(_SC_LEVEL2_CACHE_SIZE)));
}

/// Times some calls, after some that load kernels and fill caches of scratch memory.
struct stopwatch : timer {
  int untimed_calls = 1;
  std::int64_t timed_calls = 1;
  std::vector<double> seconds;
  double limit = seconds_from("IMPEL_BENCHMARK_LIMIT");
  double warm_up = seconds_from("IMPEL_BENCHMARK_WARM_UP");
  double spent = 0;

  bool has_run_out() const { return limit > 0 && spent > limit; }

  void measure(const std::function<void()>& prepare, const std::function<void()>& call) override {
    for (std::int64_t turn = -untimed_calls; turn < timed_calls && !has_run_out(); ++turn) {
      prepare();
      const auto began = std::chrono::steady_clock::now();
      call();
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
      spent += taken.count();
      if (turn >= 0 || has_run_out()) seconds.push_back(taken.count());
      if (turn < 0 && spent < warm_up) --turn;
    }
  }
};

/// A CPU learns the branches of a short input that it sees again and again, which flatters the
/// code that branches most. With `fresh`, every call has an input of its own.
void measure_cell(benchmark::State& state, row cell, bool fresh) {
  lent.peak = 0;
  stopwatch clock;
  clock.timed_calls = fresh ? 0 : state.max_iterations;
  cell.work.cache_bytes = fresh ? 0 : cache_bytes();
  cell.work.calls = static_cast<std::size_t>(clock.untimed_calls + clock.timed_calls);
  u64 checksum = cell.run(clock, cell.work);
  clock.untimed_calls = 0;
  clock.timed_calls = 1;
  for (std::size_t call = 0; state.KeepRunning(); ++call) {
    if (fresh) {
      cell.work.first_draw += cell.work.n;
      checksum += cell.run(clock, cell.work);
    }
    state.SetIterationTime(clock.seconds[std::min(call, clock.seconds.size() - 1)]);
  }
  std::sort(clock.seconds.begin(), clock.seconds.end());
  state.counters["median_us"] = clock.seconds[clock.seconds.size() / 2] * 1e6;
  state.counters["scratch_mib"] = static_cast<double>(lent.peak) / (1 << 20);
  state.SetLabel(std::to_string(checksum));
}

void register_cell(row cell, int log2_size, int repeats, bool fresh) {
  cell.work.n = (std::size_t{1} << log2_size) - cell.work.short_by;
  const std::string name = cell.name + '/' + std::to_string(log2_size);
  const int by_size = log2_size <= 20 ? 31 : 5;
  benchmark::RegisterBenchmark(name.c_str(), measure_cell, cell, fresh)
      ->Iterations(repeats > 0 ? repeats : by_size)
      ->UseManualTime()
      ->Unit(benchmark::kMicrosecond);
}

}  // namespace

bool set_version(const std::string& version) {
  benchmark::AddCustomContext("version", version);
  return true;
}

bool add_rows(std::initializer_list<row> rows) {
  all_rows().insert(all_rows().end(), rows);
  return true;
}

bool add_variant(const std::string& variant, const workload& work,
                 std::initializer_list<row> rows) {
  for (const row& each : rows) all_rows().push_back({each.name + ':' + variant, each.run, work});
  return true;
}

}  // namespace bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc < 4) {
    std::fprintf(stderr, "usage: %s [--benchmark_...] same|fresh REPEATS LOG2_SIZE...\n", argv[0]);
    return 2;
  }
  try {
    for (int size = 3; size < argc; ++size) {
      for (const bench::row& each : bench::all_rows()) {
        bench::register_cell(each, std::stoi(argv[size]), std::stoi(argv[2]),
                             argv[1] == std::string("fresh"));
      }
    }
    benchmark::RunSpecifiedBenchmarks();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
    return 1;
  }
}
