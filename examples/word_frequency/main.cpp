// Prints the commonest words of a file, and how long each policy takes to count them.
// The file is read once, in blocks, so it may be a pipe or larger than memory.
#include <impel/device_vector.h>
#include <impel/execution_policy.h>

#include <cerrno>
#include <charconv>
#include <cinttypes>
#include <cstdio>
#include <functional>
#include <memory>
#include <stdexcept>
#include <system_error>
#include <type_traits>

#include "word_counter.h"

namespace {

constexpr std::size_t block_bytes = std::size_t{128} << 20;

constexpr bool on_cuda = std::is_same_v<impel::device_system_tag, impel::cuda::tag>;
constexpr bool on_hip = std::is_same_v<impel::device_system_tag, impel::hip::tag>;
constexpr bool on_omp = std::is_same_v<impel::device_system_tag, impel::omp::tag>;
constexpr const char* backend = on_cuda ? "CUDA" : on_hip ? "HIP" : on_omp ? "OpenMP" : "serial";

/// One policy's counter, with its type hidden.
struct contestant {
  const char* name;
  std::function<void(std::string_view)> add;
  std::function<example::word_counts()> finish;
  std::function<double()> algorithm_seconds;
  std::chrono::duration<double> total_time{};
};

template <template <class...> class Vector, class Policy>
contestant enter(const char* name, Policy policy) {
  using counter_type = example::word_counter<Policy, Vector>;
  // Starting a GPU or a thread team is no part of the job's time.
  counter_type(policy).add(" warm up ");
  const auto counter = std::make_shared<counter_type>(policy);
  return {name, [counter](std::string_view block) { counter->add(block); },
          [counter] { return counter->finish(); },
          [counter] { return counter->algorithm_time().count(); }};
}

std::vector<contestant> enter_all() {
  std::vector<contestant> contestants{enter<impel::host_vector>("seq", impel::seq)};
#ifdef _OPENMP
  contestants.push_back(enter<impel::host_vector>("omp::par", impel::omp::par));
#endif
  if constexpr (on_cuda || on_hip) {
    const char* name = on_cuda ? "cuda::par" : "hip::par";
    contestants.push_back(enter<impel::device_vector>(name, impel::device));
  }
  return contestants;
}

[[noreturn]] void cannot_read(const std::string& path) {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot read '" + path + "'");
}

/// Gives all of standard input to every contestant, and returns its length.
std::uint64_t feed(const std::string& path, std::vector<contestant>& contestants) {
  const std::unique_ptr<char[]> block(new char[block_bytes]);
  std::uint64_t total = 0;
  while (std::feof(stdin) == 0) {
    const std::size_t length = std::fread(block.get(), 1, block_bytes, stdin);
    if (std::ferror(stdin) != 0) cannot_read(path);
    total += length;
    for (contestant& each : contestants) {
      const auto began = std::chrono::steady_clock::now();
      each.add({block.get(), length});
      each.total_time += std::chrono::steady_clock::now() - began;
    }
  }
  return total;
}

void print_words(const example::word_counts& counts, std::size_t limit) {
  constexpr std::size_t longest_shown = 200;
  std::printf("\n%14s  %s\n", "count", "word");
  for (const auto& [word, count] : example::commonest(counts, limit)) {
    std::printf("%14" PRIu64 "  %s", count, std::string(word.substr(0, longest_shown)).c_str());
    if (word.size() > longest_shown) std::printf("... (%zu bytes)", word.size());
    std::printf("\n");
  }
}

void print_times(const std::vector<contestant>& contestants) {
  std::printf("\n%-10s %15s %25s\n", "policy", "algorithms", "with copies and tally");
  for (const contestant& each : contestants) {
    std::printf("%-10s %12.3f ms %22.3f ms\n", each.name, each.algorithm_seconds() * 1e3,
                each.total_time.count() * 1e3);
  }
}

std::size_t parse_limit(const std::string& text) {
  std::size_t limit = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), limit);
  if (error != std::errc{} || end != text.data() + text.size()) {
    throw std::invalid_argument("COUNT is '" + text + "': give a whole number of words to show");
  }
  return limit;
}

void run(const std::string& path, std::size_t limit) {
  if (path != "-" && std::freopen(path.c_str(), "rb", stdin) == nullptr) cannot_read(path);
  std::vector<contestant> contestants = enter_all();
  const std::uint64_t bytes = feed(path, contestants);

  const example::word_counts counts = contestants.front().finish();
  for (auto other = contestants.begin() + 1; other != contestants.end(); ++other) {
    if (other->finish() != counts) {
      throw std::runtime_error(std::string(other->name) + " and seq give different counts");
    }
  }
  std::uint64_t words = 0;
  for (const auto& entry : counts) words += entry.second;

  std::printf("backend: %s\n", backend);
  std::printf("%s: %" PRIu64 " bytes, %" PRIu64 " words, %zu distinct\n", path.c_str(), bytes,
              words, counts.size());
  print_words(counts, limit);
  print_times(contestants);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2 || argc > 3) {
    std::fprintf(stderr, "usage: word_frequency FILE [COUNT], where FILE - is standard input\n");
    return 2;
  }
  try {
    run(argv[1], argc == 3 ? parse_limit(argv[2]) : 20);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "word_frequency: %s\n", error.what());
    return 1;
  }
}
