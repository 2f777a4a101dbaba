// Prints the commonest words of a UTF-8 file, and how long each policy takes to count them.
// The file is read once, in blocks, so it may be a pipe or larger than memory.
// Cost: a few passes over the text and a grouping of its words, which is about O(n) work. The
// memory follows the size of a block and the number of distinct words.
#include <impel/any_policy.h>

#include <cerrno>
#include <charconv>
#include <cinttypes>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <system_error>

#include "word_counter.h"

namespace {

constexpr std::size_t block_bytes = std::size_t{128} << 20;

struct contestant {
  const char* name;
  example::word_counter counter;
  std::chrono::duration<double> total_time{};
};

/// The policy called `chosen`, or if that is null, all that can run here, best first.
std::vector<contestant> enter(const char* chosen) {
  std::vector<contestant> contestants;
  for (const std::string& name :
       chosen ? std::vector<std::string>{chosen} : impel::any_policy::available()) {
    const impel::any_policy policy(name);
    // Starting a GPU or a thread team is no part of the job's time.
    example::word_counter(policy).add(" warm up ");
    contestants.push_back({policy.name(), example::word_counter(policy)});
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
      each.counter.add({block.get(), length});
      each.total_time += std::chrono::steady_clock::now() - began;
    }
  }
  return total;
}

void print_words(const example::word_counts& counts, std::size_t limit) {
  constexpr std::size_t longest_shown = 200;
  std::printf("\n%14s  %s\n", "count", "word");
  for (const auto& [word, count] : example::commonest(counts, limit)) {
    const std::size_t shown = example::valid_length(word.substr(0, longest_shown));
    std::printf("%14" PRIu64 "  %.*s", count, static_cast<int>(shown), word.data());
    if (word.size() > longest_shown) std::printf("... (%zu bytes)", word.size());
    std::printf("\n");
  }
}

void print_times(const std::vector<contestant>& contestants) {
  std::printf("\n%-10s %15s %25s\n", "policy", "algorithms", "with copies and tally");
  for (const contestant& each : contestants) {
    std::printf("%-10s %12.3f ms %22.3f ms\n", each.name,
                each.counter.algorithm_time().count() * 1e3, each.total_time.count() * 1e3);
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

void run(const char* policy, const std::string& path, std::size_t limit) {
  if (path != "-" && std::freopen(path.c_str(), "rb", stdin) == nullptr) cannot_read(path);
  std::vector<contestant> contestants = enter(policy);
  const std::uint64_t bytes = feed(path, contestants);

  const example::word_counts counts = contestants.front().counter.finish();
  for (auto other = contestants.begin() + 1; other != contestants.end(); ++other) {
    if (other->counter.finish() != counts) {
      throw std::runtime_error(std::string(other->name) + " and " + contestants.front().name +
                               " give different counts");
    }
  }
  std::uint64_t words = 0;
  for (const auto& entry : counts) words += entry.second;

  std::printf("backend: %s\n", contestants.front().name);
  std::printf("%s: %" PRIu64 " bytes, %" PRIu64 " words, %zu distinct\n", path.c_str(), bytes,
              words, counts.size());
  print_words(counts, limit);
  print_times(contestants);
}

}  // namespace

int main(int argc, char** argv) {
  const bool names_policy = argc > 3 && std::string_view(argv[1]) == "--policy";
  const int file = names_policy ? 3 : 1;
  if (argc <= file || argc > file + 2) {
    std::fprintf(
        stderr,
        "usage: word_frequency [--policy NAME] FILE [COUNT], where FILE - is standard input\n");
    return 2;
  }
  try {
    run(names_policy ? argv[2] : nullptr, argv[file],
        argc > file + 1 ? parse_limit(argv[file + 1]) : 20);
  } catch (const example::not_utf8& error) {
    std::fprintf(stderr, "word_frequency: '%s' is not UTF-8 text: %s\n", argv[file], error.what());
    return 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "word_frequency: %s\n", error.what());
    return 1;
  }
}
