// Usage: PROGRAM [--benchmark_...] REPEATS LOG2_SIZE...
// Each cell reports its median time as the counter `median_us`, and its checksum as its label.
// REPEATS of 0 picks a count by size.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <exception>
#include <vector>

#include "harness.h"

namespace bench {
namespace {

std::vector<row>& all_rows() {
  static std::vector<row> rows;
  return rows;
}

class median_timer : public timer {
 public:
  explicit median_timer(benchmark::State& state) : state_(state) {}

  void measure(const std::function<void()>& prepare, const std::function<void()>& call) override {
    // The first call loads kernels and fills caches of scratch memory.
    prepare();
    call();

    std::vector<double> seconds;
    while (state_.KeepRunning()) {
      prepare();
      const auto began = std::chrono::steady_clock::now();
      call();
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
      seconds.push_back(taken.count());
      state_.SetIterationTime(taken.count());
    }
    std::sort(seconds.begin(), seconds.end());
    state_.counters["median_us"] = seconds[seconds.size() / 2] * 1e6;
  }

 private:
  benchmark::State& state_;
};

void register_cell(row cell, int log2_size, int repeats) {
  cell.work.n = (std::size_t{1} << log2_size) - cell.work.short_by;
  const auto run = [cell](benchmark::State& state) {
    median_timer clock(state);
    state.SetLabel(std::to_string(cell.run(clock, cell.work)));
  };
  const int by_size = log2_size <= 20 ? 31 : 5;
  benchmark::RegisterBenchmark((cell.name + '/' + std::to_string(log2_size)).c_str(), run)
      ->Iterations(repeats > 0 ? repeats : by_size)
      ->UseManualTime()
      ->Unit(benchmark::kMicrosecond);
}

}  // namespace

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
  if (argc < 3) {
    std::fprintf(stderr, "usage: %s [--benchmark_...] REPEATS LOG2_SIZE...\n", argv[0]);
    return 2;
  }
  try {
    for (int size = 2; size < argc; ++size) {
      for (const bench::row& each : bench::all_rows()) {
        bench::register_cell(each, std::stoi(argv[size]), std::stoi(argv[1]));
      }
    }
    benchmark::RunSpecifiedBenchmarks();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
    return 1;
  }
}
