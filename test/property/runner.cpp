#include "runner.h"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <thread>

#include "expected.h"
#include "machine.h"

// Every finding ends in an abort, whose handler names the case.
extern "C" const char* __asan_default_options() { return "abort_on_error=1"; }
extern "C" const char* __ubsan_default_options() { return "abort_on_error=1:print_stacktrace=1"; }
extern "C" const char* __tsan_default_options() { return "abort_on_error=1:halt_on_error=1"; }

namespace property {
namespace {

/// A case that takes this long has hung.
constexpr unsigned patience_seconds = 300;
constexpr std::size_t sample_stride = 7;

thread_local const char* own_case = nullptr;
/// For a crash in a worker thread. Set only while one host thread runs the cases.
std::atomic<const char*> only_case{nullptr};

void name_case_and_die(int signal) {
  const char* text = own_case != nullptr ? own_case : only_case.load();
  for (const char* part : {signal == SIGALRM ? "\nHung in " : "\nDied in ", text, "\n"}) {
    if (text != nullptr && write(STDERR_FILENO, part, std::strlen(part)) < 0) break;
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// Handlers that a sanitizer has installed stay.
void name_cases_that_crash() {
  for (const int signal : {SIGABRT, SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGILL}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_DFL) std::signal(signal, name_case_and_die);
  }
}

std::optional<std::uint64_t> number_in(const char* variable) {
  const char* text = std::getenv(variable);
  if (text == nullptr) return {};
  char* end = nullptr;
  const std::uint64_t number = std::strtoull(text, &end, 10);
  if (*text < '0' || *text > '9' || *end != '\0') {
    throw std::invalid_argument(std::string(variable) + " must be a whole number, or unset.");
  }
  return number;
}

/// What lengths are divided by.
std::size_t slowness() {
  return std::max<std::size_t>(1,
                               number_in("IMPEL_PROPERTY_SLOWNESS").value_or(machine::slowness()));
}

std::vector<subject>& registered_subjects() {
  static std::vector<subject> all;
  return all;
}

std::vector<subject> subjects_of(const case_plan& plan) {
  std::vector<subject> taken;
  for (const subject& row : all_subjects()) {
    if (plan.takes == nullptr || plan.takes(row)) taken.push_back(row);
  }
  return taken;
}

bool is_wanted(const subject& row) {
  const char* only = std::getenv("IMPEL_PROPERTY_ONLY");
  return only == nullptr || row.name().find(only) != std::string::npos;
}

std::string how_to_repeat(const random_case& chosen) {
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  const std::string scale = slowness() == machine::slowness()
                                ? ""
                                : " IMPEL_PROPERTY_SLOWNESS=" + std::to_string(slowness());
  return chosen.describe() + "\n  To repeat: IMPEL_PROPERTY_SEED=" + std::to_string(chosen.seed) +
         scale + " " + program_invocation_name + " --gtest_filter=" + test.test_suite_name() + "." +
         test.name();
}

/// A GPU narrows a range down only if each multiprocessor has some tens of thousands of items.
int most_multiprocessors_for(const random_case& chosen) {
  const bool is_limited = has_trait(chosen.row, narrows) && chosen.given.n > 8192;
  return is_limited ? 1 + static_cast<int>(chosen.given.n >> 16) : INT_MAX;
}

void run_case(random_case chosen, bool is_alone, const std::function<void(random_case&)>& check) {
  const std::string text = how_to_repeat(chosen);
  SCOPED_TRACE(text);
  own_case = text.c_str();
  if (is_alone) {
    only_case = own_case;
    machine::whims = chosen.seed;
    machine::vary(chosen.seed, most_multiprocessors_for(chosen));
  }
  alarm(patience_seconds);
  try {
    check(chosen);
  } catch (const std::exception& error) {
    ADD_FAILURE() << "it threw: " << error.what();
  }
  only_case = own_case = nullptr;
}

}  // namespace

subject_group::subject_group(void (*add)(std::vector<subject>& all)) {
  std::vector<subject>& all = registered_subjects();
  add(all);
  std::sort(all.begin(), all.end(), [](auto& x, auto& y) { return x.name() < y.name(); });
}

const std::vector<subject>& all_subjects() { return registered_subjects(); }

bool is_usual_run() {
  return !number_in("IMPEL_PROPERTY_SECONDS") && !number_in("IMPEL_PROPERTY_SEED") &&
         std::getenv("IMPEL_PROPERTY_ONLY") == nullptr;
}

void for_each_case(const case_plan& plan, const std::function<void(random_case&)>& check) {
  using clock = std::chrono::system_clock;
  name_cases_that_crash();
  const std::vector<subject> subjects = subjects_of(plan);
  if (subjects.empty()) GTEST_SKIP() << "this build has no such call";
  std::vector<std::size_t> rounds = plan.quick_rounds;
  rounds.insert(rounds.end(), plan.further_rounds.begin(), plan.further_rounds.end());

  const auto seconds = number_in("IMPEL_PROPERTY_SECONDS");
  const auto given_seed = number_in("IMPEL_PROPERTY_SEED");
  const std::uint64_t stride =
      std::max<std::uint64_t>(1, number_in("IMPEL_PROPERTY_STRIDE").value_or(1));
  const clock::time_point began = clock::now();
  const auto fresh_seed = static_cast<std::uint64_t>(began.time_since_epoch().count()) / 1000;
  const std::uint64_t first = given_seed.value_or(seconds ? fresh_seed : 0);
  const std::uint64_t quick_seeds = subjects.size() * (plan.quick_rounds.size() + 1);
  const auto is_due = [&](std::uint64_t seed) {
    if (seconds) return clock::now() - began < std::chrono::seconds(*seconds);
    return given_seed ? seed == first : seed < quick_seeds;
  };

  std::atomic<std::uint64_t> next{first};
  std::atomic<std::size_t> cases{0};
  const auto work = [&] {
    for (std::uint64_t seed = next++; is_due(seed) && !testing::Test::HasFailure(); seed = next++) {
      const std::uint64_t round = seed / subjects.size();
      const std::uint64_t place = seed % subjects.size();
      const bool is_sampled = !seconds && !given_seed && round == plan.quick_rounds.size();
      if (!is_wanted(subjects[place]) || (is_sampled && place % sample_stride != 0)) continue;
      if (!given_seed && (place + round) % stride != 0) continue;
      // Later seeds mix the lengths, since a long run may stop in any round.
      const std::size_t longest =
          rounds[(seed < quick_seeds ? round : round + place) % rounds.size()];
      run_case({subjects[place], seed, longest / slowness() + 1}, plan.threads == 1, check);
      ++cases;
    }
  };
  std::vector<std::thread> others;
  for (int i = 1; i < plan.threads; ++i) others.emplace_back(work);
  work();
  for (std::thread& other : others) other.join();
  alarm(0);
  if (seconds) std::printf("%zu cases from seed %s\n", cases.load(), std::to_string(first).c_str());
  if (cases == 0) GTEST_SKIP() << "no case matches IMPEL_PROPERTY_ONLY";
}

}  // namespace property

int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  return RUN_ALL_TESTS();
}
