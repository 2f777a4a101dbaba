// Futures and events, and results that pass from call to call, on every backend.
// build: costly
#include <impel/any_policy.h>
#include <impel/any_vector.h>
#include <impel/async.h>
#include <impel/functional.h>
#include <impel/random.h>

#include <stdexcept>
#include <string>
#include <thread>

#include "support/support.h"

namespace future_test {

namespace async = impel::async;
using test::is_odd;

TEST(Future, APositionEndsAndStartsLaterRanges) {
  const auto in = test::to_device({4, 7, 2, 9, 1, 8});
  test::vector<int> odd(6, -1);
  const auto policy = test::policy();
  const auto end = async::copy_if(policy, in.begin(), in.end(), odd.begin(), is_odd{});
  const auto sum = async::reduce(policy, odd.cbegin(),
                                 async::at_most(async::distance(policy, odd.begin(), end), 6));
  const auto filled = async::fill_n(policy.after(sum), end, 2, sum);
  EXPECT_EQ(filled.get() - odd.begin(), 5);
  EXPECT_EQ(end.get() - odd.begin(), 3);
  EXPECT_EQ(sum.get(), 17);
  EXPECT_TRUE(test::same(odd, {7, 9, 1, 17, 17, -1}));
}

TEST(Future, OutlivesItsCallAndCanBeCopiedJoinedAndDropped) {
  const auto in = test::to_device({1, 2, 3});
  async::future<int> kept;
  EXPECT_TRUE(kept.ready());
  EXPECT_THROW(kept.get(), std::logic_error);
  kept = async::reduce(test::policy(), in.begin(), in.end(), 100);
  for (int k = 0; k < 300; ++k) async::reduce(test::policy(), in.begin(), in.end(), k);
  const async::future<int> empty = async::reduce(test::policy(), in.begin(), in.begin(), 5);
  const async::event all = async::when_all(kept, empty, async::event());
  all.wait();
  EXPECT_TRUE(all.ready() && kept.ready());
  EXPECT_EQ(async::future<int>(kept).get(), 106);
  EXPECT_EQ(empty.get(), 5);
  EXPECT_EQ(async::future<int>(std::move(kept)).get(), 106);
  // NOLINTNEXTLINE(bugprone-use-after-move): its result's memory may be another call's by now.
  EXPECT_THROW(kept.get(), std::logic_error);
}

struct amount {
  IMPEL_HOST_DEVICE explicit amount(int start) : value(start) {}
  IMPEL_HOST_DEVICE amount operator+(amount other) const { return amount(value + other.value); }

  int value;
};

TEST(Future, AnInitialValueNeedsNoDefaultConstructor) {
  const test::vector<amount> in(3, amount(2));
  const auto once = async::reduce(test::policy(), in, amount(1));
  EXPECT_EQ(async::reduce(test::policy(), in, once).get().value, 13);
}

TEST(Future, AValueIsTheArgumentOfLaterCalls) {
  const auto policy = test::policy();
  const auto in = test::to_device({1, 2, 3, 6, 6});
  const auto six = async::reduce(policy, in.begin(), in.begin() + 3);
  EXPECT_EQ(async::count(policy, in.begin(), in.end(), six).get(), 2);
  EXPECT_EQ(async::lower_bound(policy, in.begin(), in.end(), six).get() - in.begin(), 3);
  EXPECT_EQ(async::reduce(policy, in.begin(), in.end(), six).get(), 24);
  EXPECT_EQ(async::reduce(policy, in.begin(), in.begin(), six).get(), 6);

  // These take a value that is still on its way.
  const auto later_six = [&] { return async::reduce(policy, in.begin(), in.begin() + 3); };
  test::vector<int> out(5);
  async::exclusive_scan(policy, in.begin(), in.end(), out.begin(), later_six()).wait();
  EXPECT_TRUE(test::same(out, {6, 7, 9, 12, 18}));
  async::exclusive_scan_by_key(policy, in.begin(), in.end(), in.begin(), out.begin(), later_six())
      .wait();
  EXPECT_TRUE(test::same(out, {6, 6, 6, 6, 12}));
  async::replace(policy, out.begin(), out.end(), 12, later_six()).wait();
  EXPECT_TRUE(test::same(out, {6, 6, 6, 6, 6}));
  async::sequence(policy, out.begin(), out.end(), later_six()).wait();
  EXPECT_TRUE(test::same(out, {6, 7, 8, 9, 10}));
}

TEST(Future, ALengthInMemoryIsBroughtWithinItsBound) {
  const auto in = test::to_device({1, 2, 3, 4});
  const auto lengths = test::to_device({-5, 2, 99});
  const auto sum_of = [&](int which) {
    return async::reduce(test::policy(), in.cbegin(), async::at_most(lengths.begin() + which, 3))
        .get();
  };
  EXPECT_EQ(sum_of(0), 0);
  EXPECT_EQ(sum_of(1), 3);
  EXPECT_EQ(sum_of(2), 6);
}

TEST(Future, ARangeOfUnknownLengthIsCopiedToPageableMemory) {
  const auto in = test::to_device({4, 7, 2, 9});
  test::vector<int> odd(4);
  std::vector<int> host(4);
  const auto end = async::copy_if(test::policy(), in.begin(), in.end(), odd.begin(), is_odd{});
  const auto once = async::copy(test::policy(), odd.begin(), end, host.data());
  EXPECT_EQ(async::copy(odd.begin(), end, once).get(), host.data() + 4);
  EXPECT_TRUE(test::same(host, {7, 9, 7, 9}));
}

struct refusing_allocator {
  using value_type = char;
  static char* allocate(std::size_t /*bytes*/) { throw std::bad_alloc(); }
  static void deallocate(char* /*memory*/, std::size_t /*bytes*/) {}
};

auto fail_on(test::vector<int>& items) {
  return async::adjacent_difference(impel::device(refusing_allocator{}), items.begin(), items.end(),
                                    items.begin());
}

TEST(Future, AFailureArrivesAtGetAndStopsWhatFollows) {
  auto items = test::to_device({1, 2, 3});
  const auto failed = fail_on(items);
  const auto follower = async::fill_n(test::policy().after(failed), items.begin(), 3, 0);
  EXPECT_TRUE(failed.ready());
  EXPECT_THROW(follower.get(), std::bad_alloc);
  EXPECT_THROW(failed.get(), std::bad_alloc);

  fail_on(items);
  EXPECT_THROW(async::fill_n(test::policy(), items.begin(), 3, 0), std::bad_alloc)
      << "the next call throws a dropped failure, since its own event may be dropped too";
  EXPECT_EQ(async::reduce(test::policy(), items.cbegin(), items.cend()).get(), 6);
}

TEST(Future, AFailureThatNoLaterCallCanThrowIsPrintedWhenItsThreadEnds) {
  auto items = test::to_device({1, 2, 3});
  testing::internal::CaptureStderr();
  std::thread([&] { fail_on(items); }).join();
  EXPECT_NE(testing::internal::GetCapturedStderr().find("nothing waited for it: std::bad_alloc"),
            std::string::npos);
}

TEST(Future, AFailureThatOneEventHasReportedStopsNoLaterCall) {
  auto items = test::to_device({1, 2, 3});
  const auto clear_after = [&](const async::event& earlier) {
    return async::fill_n(test::policy().after(earlier), items.begin(), 3, 0);
  };
  const auto total = [&] { return async::reduce(test::policy(), items.cbegin(), items.cend()); };
  const auto failed = fail_on(items);
  clear_after(failed);
  EXPECT_THROW(failed.get(), std::bad_alloc);
  EXPECT_EQ(total().get(), 6) << "a follower was dropped before the report";
  {
    const auto failed_again = fail_on(items);
    const auto unasked = clear_after(failed_again);
    EXPECT_THROW(clear_after(failed_again).get(), std::bad_alloc);
  }
  EXPECT_EQ(total().get(), 6) << "a follower was dropped after the report";
}

TEST(Future, AShuffleMovesTheCallersEngineOn) {
  auto items = test::to_device({1, 2, 3, 4, 5, 6, 7, 8});
  auto expected = test::to_host(items);
  impel::default_random_engine engine(3);
  impel::default_random_engine twin(3);
  async::shuffle(test::policy(), items.begin(), items.end(), engine).wait();
  impel::shuffle(impel::seq, expected.begin(), expected.end(), twin);
  EXPECT_TRUE(test::same(items, expected));
  EXPECT_EQ(engine, twin);
}

TEST(Future, RangesAndRunTimePoliciesHaveTheSameForms) {
  const auto in = test::to_device({1, 2, 3});
  EXPECT_EQ(async::reduce(test::policy().after(), in, 4).get(), 10);

  const impel::any_policy policy;
  impel::any_vector<int> items(policy, 3);
  const async::event filled = async::fill(policy, items.begin(), items.end(), 2);
  EXPECT_EQ(async::reduce(policy.after(filled), items.begin(), items.end()).get(), 6);
}

TEST(Future, TheMiddleOfARangeMayBeAFuture) {
  auto items = test::to_device({2, 4, 5, 6});
  const auto odd = async::find_if(test::policy(), items.begin(), items.end(), is_odd{});
  test::vector<int> out(4);
  EXPECT_EQ(async::rotate_copy(test::policy(), items.begin(), odd, items.end(), out.begin()).get(),
            out.end());
  EXPECT_TRUE(test::same(out, {5, 6, 2, 4}));
}

}  // namespace future_test
