// build: cpu
// Every primitive shares long work among real threads, and keeps cheap short work to itself.
#include <impel/iterator/counting_iterator.h>
#include <impel/iterator/discard_iterator.h>
#include <impel/iterator/transform_iterator.h>
#include <impel/iterator/transform_output_iterator.h>
#include <impel/segmented.h>
#include <impel/selection.h>
#include <impel/sum.h>

#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <numeric>
#include <set>
#include <string>
#include <thread>

#include "threaded.h"

namespace threads_test {

/// A call of each primitive on `items`, which are sorted and whose number is even. `touch` is an
/// identity function, which each calls in the pass that does most of its work.
template <class Policy, class Touch>
std::map<std::string, std::function<void()>> primitive_calls(const Policy& p, ints& items,
                                                             ints& out, const Touch& touch) {
  const auto first = items.begin();
  const auto last = items.end();
  const auto middle = first + (last - first) / 2;
  const auto in = impel::make_transform_iterator(first, touch);
  const auto in_end = in + (last - first);
  const auto to = impel::make_transform_output_iterator(out.begin(), touch);
  const auto is_small = [=](int x) { return touch(x) < 7; };
  const auto falls = [=](int a, int b) { return touch(a % 5) > b % 5; };
  const auto keys = impel::make_counting_iterator(0);
  const auto offsets = impel::make_transform_iterator(keys, [](int k) { return 2 * k; });
  const auto offsets_end = offsets + (middle - first + 1);
  const auto counts = out.begin();
  const auto nowhere = impel::make_discard_iterator();
  return {
      {"bulk", [=] { impel::for_each(p, first, last, touch); }},
      {"copy", [=] { impel::copy(p, first, last, to); }},
      {"reduce", [=] { static_cast<void>(impel::reduce(p, in, in_end, 0L)); }},
      {"find", [=] { static_cast<void>(impel::find(p, in, in_end, -1)); }},
      {"scan", [=] { impel::exclusive_scan(p, first, last, to, 0L); }},
      {"scan by key", [=] { impel::inclusive_scan_by_key(p, first, last, first, to); }},
      {"reduce by key", [=] { impel::reduce_by_key(p, first, last, first, nowhere, to); }},
      {"select", [=] { impel::copy_if(p, first, last, nowhere, is_small); }},
      {"partition", [=] { impel::stable_partition(p, first, last, is_small); }},
      {"merge", [=] { impel::merge(p, first, middle, middle, last, to); }},
      {"set operation", [=] { impel::set_union(p, first, middle, middle, last, to); }},
      {"search", [=] { impel::lower_bound(p, first, last, first, last, to); }},
      {"merge sort", [=] { impel::stable_sort(p, first, last, falls); }},
      {"segmented reduce",
       [=] { impel::segmented_reduce(p, first, last, offsets, offsets_end, to); }},
      {"segmented scan", [=] { impel::segmented_scan(p, first, last, offsets, offsets_end, to); }},
      {"segmented sort",
       [=] { impel::segmented_sort(p, first, last, offsets, offsets_end, falls); }},
      {"segmented bulk",
       [=] {
         impel::for_each_segment_item(p, offsets, offsets_end,
                                      [=](auto... /*place*/) { touch(0); });
       }},
      {"histogram", [=] { impel::histogram(p, in, in_end, counts, counts + 2); }},
      {"exact sum",
       [=] {
         const auto terms = impel::make_transform_iterator(in, [](int x) { return 0.5 * x; });
         static_cast<void>(impel::sum(p, terms, terms + (last - first)));
       }},
  };
}

/// Holds each thread of a team until another has come, so that no one can do all the work first.
class meeting {
 public:
  void attend() {
    if (!impel::detail::threads::is_working()) return;
    std::unique_lock lock(mutex_);
    if (!threads_.insert(std::this_thread::get_id()).second) return;
    arrival_.notify_all();
    arrival_.wait_for(lock, std::chrono::seconds(20), [&] { return threads_.size() > 1; });
  }

  std::size_t disband() { return std::exchange(threads_, {}).size(); }

 private:
  std::mutex mutex_;
  std::condition_variable arrival_;
  std::set<std::thread::id> threads_;
};

/// Tells a meeting of its calls, if it has one.
struct attendee {
  meeting* place;

  int operator()(int x) const {
    if (place != nullptr) place->attend();
    return x;
  }
};

TEST(ThreadsSharing, EveryPrimitiveUsesASecondThread) {
  if (std::thread::hardware_concurrency() < 2) GTEST_SKIP() << "TBB would start no thread";
  // An exact sum's grain counts terms by the 4,096.
  ints items(40000);
  ints out(items.size());
  meeting place;
  for (const auto& [name, call] : primitive_calls(threaded(2, 8), items, out, attendee{&place})) {
    std::iota(items.begin(), items.end(), 0);
    call();
    ASSERT_GE(place.disband(), 2U) << name;
  }
}

struct counting_policy : impel::threads_execution_policy<counting_policy> {
  int* forks;

  static int thread_count() { return 4; }
  void fork_join(int /*count*/, impel::thread_task task) const {
    ++*forks;
    task(0);
  }
};

TEST(ThreadsSharing, LongWorkAsksForThreadsAndCheapShortWorkDoesNot) {
  int forks = 0;
  const counting_policy policy{{}, &forks};
  for (const std::size_t n : {4U, 66000U}) {
    ints items(n);
    ints out(n);
    for (const auto& [name, call] : primitive_calls(policy, items, out, attendee{nullptr})) {
      // An interrupt can make any one call look costly.
      int tries = 0;
      do {
        std::iota(items.begin(), items.end(), 0);
        forks = 0;
        call();
      } while (n == 4 && forks > 0 && ++tries < 1000);
      EXPECT_EQ(forks > 0, n > 4) << name << " of " << n;
    }
  }
}

TEST(ThreadsSharing, PlainWorkOnNumbersIsSharedByItsLengthAlone) {
  for (const std::size_t n : {16000U, 65536U}) {
    int forks = 0;
    const counting_policy policy{{}, &forks};
    const auto expect_by_length = [&] { EXPECT_EQ(std::exchange(forks, 0) > 0, n > 16000) << n; };
    ints items = test::random_values<int>(n, 0, 9999);
    impel::sort(policy, items.begin(), items.end());
    expect_by_length();
    EXPECT_GT(impel::reduce(policy, items.begin(), items.end()), 0);
    expect_by_length();
    impel::inclusive_scan(policy, items.begin(), items.end(), items.begin());
    expect_by_length();
    impel::unique(policy, items.begin(), items.end());
    expect_by_length();
  }
}

std::atomic<int> table_copies{0};

struct table_functor {
  table_functor() = default;
  table_functor(const table_functor& /*other*/) { ++table_copies; }
  table_functor& operator=(const table_functor&) = default;

  int operator()(int x) const { return x; }
};

TEST(ThreadsSharing, CopiesOfAFunctorDoNotGrowWithTheBlocks) {
  ints items(4000);
  ints out(items.size());
  for (const int threads : {1, 3}) {
    for (const auto& [name, call] :
         primitive_calls(threaded(threads, 4), items, out, table_functor())) {
      std::iota(items.begin(), items.end(), 0);
      table_copies = 0;
      call();
      EXPECT_LT(table_copies, 100) << name << " on " << threads;
    }
  }
}

}  // namespace threads_test
