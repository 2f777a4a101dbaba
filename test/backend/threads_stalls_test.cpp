// build: cpu
// Short calls stay off the threads while forks keep stalling.
#include <chrono>
#include <numeric>
#include <thread>

#include "threaded.h"

namespace threads_stalls_test {

namespace threads = impel::detail::threads;
namespace tuning = impel::detail::tuning;
using impel::detail::index_t;

constexpr index_t stall = 2 * tuning::least_stall_ticks;
constexpr index_t start = 1000 * stall;

TEST(ThreadsStalls, OnlyAStallSoonAfterAnotherIsExpectedAgainAndOnlyForAWhile) {
  threads::stalls history;
  history.note(start, stall);
  EXPECT_EQ(history.expected_at(start), 0);
  history.note(2 * start, stall);
  EXPECT_EQ(history.expected_at(2 * start), 0);
  history.note(2 * start + stall, tuning::least_stall_ticks / 2);
  EXPECT_EQ(history.expected_at(2 * start + stall), 0);

  history.note(2 * start + 2 * stall, stall);
  const index_t end = 2 * start + (2 + tuning::stall_pause) * stall;
  EXPECT_EQ(history.expected_at(end - 1), stall);
  EXPECT_EQ(history.expected_at(end), 0);
  history.note(end + stall, stall);
  EXPECT_EQ(history.expected_at(end + 2 * stall), stall);
}

/// A scheduler that counts its forks, and whose one thread turns up after a delay.
struct late_threads {
  threads::stalls history;
  std::chrono::milliseconds delay{0};
  int forks = 0;

  threads::context context(std::int64_t grain = 0) {
    const auto fork_join = [](void* owner, int /*count*/, threads::callback<int> task) {
      auto& self = *static_cast<late_threads*>(owner);
      ++self.forks;
      std::this_thread::sleep_for(self.delay);
      task(0);
    };
    auto policy = threads_test::threaded(4, grain);
    return {policy, {this, [](void* /*owner*/) { return 4; }, fork_join, &history}};
  }

  /// A pause that outlasts any test.
  void expect_stalls() {
    for (int k = 0; k < 2; ++k) history.note(index_t{1} << 62, tuning::most_stall_ticks);
  }

  /// Runs eight blocks, and returns how many forks that took.
  int forks_for(std::chrono::milliseconds each, std::int64_t grain = 0) {
    threads_test::ints runs(8);
    threads::team(context(grain)).run_any_order(8, [&](int /*worker*/, index_t block) {
      std::this_thread::sleep_for(each);
      ++runs[static_cast<std::size_t>(block)];
    });
    EXPECT_EQ(runs, threads_test::ints(8, 1));
    return std::exchange(forks, 0);
  }
};

TEST(ThreadsStalls, ThreadsThatKeepComingLateAreNoLongerAskedFor) {
  late_threads pool;
  pool.delay = std::chrono::milliseconds(5);
  int calls = 0;
  while (calls < 1000 && pool.forks_for({}) > 0) ++calls;
  EXPECT_GE(calls, 2);
  EXPECT_LT(calls, 1000);
}

TEST(ThreadsStalls, LongWorkAndAGrainStillAskForThreads) {
  late_threads pool;
  pool.expect_stalls();
  EXPECT_EQ(pool.forks_for({}, 1), 1);
  EXPECT_EQ(pool.forks_for(std::chrono::milliseconds(20)), 1);
}

TEST(ThreadsStalls, BlocksThatTakeTurnsAllRunInOrderMeanwhile) {
  late_threads pool;
  pool.expect_stalls();
  const threads::context context = pool.context();
  threads::team crew(context);
  std::vector<index_t> turns;
  crew.run_in_order({0, 4, 1}, [&](int /*worker*/, index_t block) {
    EXPECT_TRUE(crew.in_turn(block, [&] { turns.push_back(block); }));
  });
  EXPECT_EQ(turns, (std::vector<index_t>{0, 1, 2, 3}));
}

}  // namespace threads_stalls_test
