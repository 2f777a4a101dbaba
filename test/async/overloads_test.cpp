// A user's overload takes an asynchronous call as it does a blocking one.
#include <impel/async/algorithms.h>
#include <impel/iterator/constant_iterator.h>

#include <stdexcept>
#include <string>

#include "../../examples/pipelines/stream.h"
#include "support/support.h"

namespace async_overloads_test {

namespace async = impel::async;
using position = test::vector<int>::iterator;
using test::is_odd;

/// Notes the overloads that were reached. They work on the default stream or on the host, and the
/// policy has another stream.
struct tracing : impel::device_execution_policy<tracing> {
  example::stream stream;
  std::string trace;

#ifdef EXAMPLE_GPU
  friend auto get_stream(const tracing& policy) { return policy.stream.handle(); }
#endif
};

/// As Thrust's programs often do, it returns nothing.
template <class Iterator, class Function>
void for_each(tracing& policy, Iterator first, Iterator last, Function f) {
  policy.trace += "for_each " + std::to_string(last - first) + " ";
  impel::for_each(impel::device, first, last, f);
}

template <class Iterator, class T, class Operator>
T reduce(tracing& policy, Iterator first, Iterator last, T init, Operator op) {
  policy.trace += "reduce ";
  return impel::reduce(impel::device, first, last, init, op);
}

// The others are no templates over their iterators, so only the caller's own types reach them.

template <class Size>
position fill_n(tracing& policy, position first, Size n, int value) {
  policy.trace += "fill_n " + std::to_string(n) + " " + std::to_string(value) + " ";
  if (value < 0) throw std::domain_error("negative");
  return impel::fill_n(impel::device, first, n, value);
}

template <class Predicate>
position find_if(tracing& policy, position first, position last, Predicate pred) {
  policy.trace += "find_if ";
  while (first != last && !pred(static_cast<int>(*first))) ++first;
  return first;
}

template <class Equal, class Operator>
impel::pair<position, position> reduce_by_key(tracing& policy, position first, position last,
                                              position values, position keys_out, position sums,
                                              Equal same, Operator op) {
  policy.trace += "reduce_by_key ";
  return impel::reduce_by_key(impel::device, first, last, values, keys_out, sums, same, op);
}

TEST(AsyncOverloads, TakeTheCallAndGiveTheFutureItsResult) {
  tracing policy;
  auto items = test::to_device({1, 2, 3});
  EXPECT_EQ(async::fill_n(policy, items.begin(), 2, 7).get(), items.begin() + 2);
  EXPECT_EQ(async::reduce(policy, items, 1, impel::plus<int>()).get(), 18);
  EXPECT_EQ(policy.trace, "fill_n 2 7 reduce ");
}

TEST(AsyncOverloads, GetWhatFuturesStandFor) {
  tracing policy;
  auto items = test::to_device({1, 2, 3, 4, 5, 6});
  test::vector<int> out(6);
  const auto odd_end =
      async::remove_if(policy, items.begin(), items.end(), impel::not_fn(is_odd{}));
  const auto odd = async::distance(policy, items.begin(), odd_end);
  const auto sum = async::inner_product(policy, items.begin(), odd_end, items.begin(), 0);
  const auto start =
      async::copy_if(policy, items.begin(), items.begin() + 1, out.begin(), is_odd{});
  EXPECT_EQ(async::fill_n(policy, start, async::at_most(odd, 5), sum).get(), out.begin() + 4);
  EXPECT_EQ(policy.trace, "fill_n 3 35 ");
  EXPECT_TRUE(test::same(out, {1, 35, 35, 35, 0, 0}));
}

TEST(AsyncOverloads, TakeTheAlgorithmsThatAreBuiltOnThem) {
  tracing policy;
  auto items = test::to_device({5, 5, 3, 3, 8, 5});
  auto keys = test::to_device({0, 0, 0, 0});
  auto sums = keys;
  const auto ends = async::reduce_by_key(policy, items.begin(), items.end(), items.begin(),
                                         keys.begin(), sums.begin());
  EXPECT_EQ(ends.second().get(), sums.end());
  EXPECT_TRUE(test::same(sums, {10, 6, 8, 5}));
  EXPECT_EQ(async::count(policy, items, 5).get(), 3);
  EXPECT_EQ(async::find(policy, items, 8).get(), items.begin() + 4);
  EXPECT_EQ(policy.trace, "reduce_by_key reduce find_if ");
}

TEST(AsyncOverloads, GetFuturesThroughTheAlgorithmsThatAreBuiltOnThem) {
  tracing policy;
  auto items = test::to_device({4, 4, 1, 1, 2, 9});
  const auto end = async::unique(policy, items.begin(), items.end() - 1);
  const auto two =
      async::inner_product(policy, items.begin() + 2, end, impel::make_constant_iterator(1), 0);
  EXPECT_EQ(async::find(policy, items.begin(), end, two).get(), items.begin() + 2);
  EXPECT_EQ(async::count(policy, items.begin(), end, two).get(), 1);
  EXPECT_EQ(async::transform_reduce(policy, items.begin(), end, impel::negate<int>(), two,
                                    impel::plus<int>())
                .get(),
            -5);
  EXPECT_EQ(policy.trace, "find_if reduce reduce ");

  policy.trace.clear();
  async::sequence(policy, items.begin(), end, two).wait();
  async::reverse(policy, items.begin(), end).wait();
  EXPECT_EQ(policy.trace, "for_each 3 for_each 1 ");
  EXPECT_TRUE(test::same(items, {4, 3, 2, 1, 2, 9}));
}

TEST(AsyncOverloads, StartAfterTheEventsThatTheCallFollows) {
  tracing policy;
  test::vector<int> items(5000);
  const example::stream other;
  const auto end = async::fill_n(other.policy(), items.begin(), 5000, 3);
  EXPECT_EQ(async::reduce(policy, items.begin(), end).get(), 15000);
}

TEST(AsyncOverloads, FailTheirFuture) {
  tracing policy;
  test::vector<int> items(1);
  const auto end = async::fill_n(policy, items.begin(), 1, -1);
  EXPECT_THROW(end.get(), std::domain_error);
}

#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)

struct queueing : impel::device_execution_policy<queueing> {
  int calls = 0;
};

template <class Iterator, class Function>
Iterator for_each(queueing& policy, Iterator first, Iterator last, Function f) {
  ++policy.calls;
  return impel::for_each(EXAMPLE_NOSYNC, first, last, f);
}

TEST(AsyncOverloads, AddNoWaitOfTheirOwn) {
  queueing policy;
  auto items = test::to_device({1, 2, 3});
  async::reduce(policy, items).wait();  // The first call takes lasting memory.
  emulator::reset_counts();
  const auto filled = async::fill(policy, items, 2);
  const auto sum = async::reduce(policy, items);
  const auto scanned = async::exclusive_scan(policy, items, items, sum);
  EXPECT_EQ(emulator::counts().waits, 0U);
  scanned.wait();
  EXPECT_EQ(policy.calls, 1);
  EXPECT_TRUE(test::same(items, {6, 8, 10}));
}

#endif

}  // namespace async_overloads_test
