// build: cpu alone
// The CPU backends across a fork, and as the program ends.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include "threaded.h"

namespace cpu_process_test {

using impel::detail::serial::idle_scratch;
using threads_test::ints;

template <class Policy>
bool sorts(const Policy& policy) {
  ints items = test::random_values<int>(50000);
  impel::sort(policy, items.begin(), items.end());
  return std::is_sorted(items.begin(), items.end());
}

// Handlers run last first, so each of these follows the one that the sort before it left.
void sort_once_more() {
  if (idle_scratch().held() != 0) _exit(1);
  std::atexit([] { _exit(idle_scratch().held() == 0 ? 0 : 2); });
  if (!sorts(impel::seq) || idle_scratch().held() == 0) _exit(3);
}

void sort_and_end() {
  std::atexit(&sort_once_more);
  if (!sorts(impel::seq) || idle_scratch().held() == 0) _exit(4);
  std::exit(5);  // NOLINT(concurrency-mt-unsafe)
}

// Unloading a library runs the same handlers.
TEST(CpuProcess, IdleScratchIsFreedAtTheEndEvenAfterALateCall) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(sort_and_end(), testing::ExitedWithCode(0), "");
}

#if IMPEL_DEVICE_SYSTEM != IMPEL_DEVICE_SYSTEM_CPP
void expect_child_to_sort() {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(sorts(threads_test::threaded()) ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

TEST(CpuProcess, AChildSortsWhoeverStartedThreadsBeforeTheFork) {
#if defined(_OPENMP)
  int threads = 0;
#pragma omp parallel num_threads(4) reduction(+ : threads)
  ++threads;
  EXPECT_GT(threads, 1);
  expect_child_to_sort();
#endif
  EXPECT_TRUE(sorts(threads_test::threaded()));
  expect_child_to_sort();
}
#endif

}  // namespace cpu_process_test
