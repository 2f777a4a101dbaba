// build: sample costly
#include <impel/merge.h>
#include <impel/std_algorithms.h>

#include <algorithm>
#include <cmath>
#include <forward_list>
#include <list>
#include <memory>
#include <numeric>

#include "../backend/elements.h"

#if defined(IMPEL_EMULATED_CUDA)
#include <emulator.h>
#include <impel/async.h>
#endif

namespace std_algorithms_test {

using elements::by_key;
using elements::make;
using elements::same_key;
using elements::word;

/// Calls `check(n, cut)` for cuts at, near and between the ends of several lengths.
template <class Check>
void for_each_cut(Check check) {
  for (const std::ptrdiff_t n : {0, 1, 2, 65, 20001}) {
    for (const std::ptrdiff_t cut :
         {std::ptrdiff_t{0}, std::min<std::ptrdiff_t>(n, 1), n / 3, n - n / 3, n}) {
      SCOPED_TRACE(testing::Message() << "cut at " << cut << " of " << n);
      check(n, cut);
    }
  }
}

TEST(StdAlgorithms, RotationsPutTheMiddleFirst) {
  for_each_cut([](std::ptrdiff_t n, std::ptrdiff_t cut) {
    auto host = make<word>(n, 60000);
    elements::range<word> items(host, 1);
    elements::range<word> out(host, 1);
    const auto middle = items.begin() + cut;
    std::rotate(host.begin(), host.begin() + cut, host.end());
    EXPECT_TRUE(out.holds(
        impel::rotate_copy(test::policy(), items.begin(), middle, items.end(), out.begin()), host));
    EXPECT_EQ(impel::rotate(test::policy(), items.begin(), middle, items.end()), items.end() - cut);
    EXPECT_TRUE(items.holds(items.end(), host));
  });
}

TEST(StdAlgorithms, ShiftsDropElementsAtOneEnd) {
  for_each_cut([](std::ptrdiff_t n, std::ptrdiff_t by) {
    const auto host = make<word>(n, 60000);
    elements::range<word> left(host, 1);
    EXPECT_TRUE(left.holds(impel::shift_left(test::policy(), left.begin(), left.end(), by),
                           {host.begin() + by, host.end()}));
    elements::range<word> right(host, 1);
    const auto start = impel::shift_right(test::policy(), right.begin(), right.end(), by);
    ASSERT_EQ(start, right.begin() + by);
    EXPECT_TRUE(left.holds(impel::move(test::policy(), start, right.end(), left.begin()),
                           {host.begin(), host.end() - by}));
    EXPECT_EQ(impel::shift_left(test::policy(), left.begin(), left.end(), n + 1), left.begin());
    EXPECT_EQ(impel::shift_left(test::policy(), left.begin(), left.end(), -1), left.end());
  });
}

template <class T>
void check_inplace_merge(std::ptrdiff_t n, std::ptrdiff_t cut) {
  auto host = make<T>(n, 200);
  std::stable_sort(host.begin(), host.begin() + cut, by_key{});
  std::stable_sort(host.begin() + cut, host.end(), by_key{});
  elements::range<T> items(host, 1);
  impel::inplace_merge(test::policy(), items.begin(), items.begin() + cut, items.end(), by_key{});
  std::stable_sort(host.begin(), host.end(), by_key{});
  EXPECT_TRUE(items.holds(items.end(), host));
}

TEST(StdAlgorithms, InplaceMergeIsStable) {
  for_each_cut(check_inplace_merge<word>);
  check_inplace_merge<elements::tracked>(5000, 1234);
}

TEST(StdAlgorithms, MergesPutNanWhereASortDoes) {
  // Each half is 0, 1, 2 and so on, and then NaNs.
  constexpr int half = 6000;
  constexpr int numbers = 2500;
  std::vector<float> host(std::size_t{2} * half, NAN);
  std::iota(host.begin(), host.begin() + numbers, 0.0F);
  std::iota(host.begin() + half, host.begin() + half + numbers, 0.0F);
  auto items = test::to_device(host);
  auto merged = items;
  const auto middle = items.begin() + half;
  impel::merge(test::policy(), items.begin(), middle, middle, items.end(), merged.begin());
  impel::inplace_merge(test::policy(), items.begin(), middle, items.end());
  for (const auto& result : {test::to_host(merged), test::to_host(items)}) {
    int place = 0;
    for (const float item : result) {
      ASSERT_TRUE(place < 2 * numbers ? item == static_cast<float>(place >> 1) : std::isnan(item))
          << place;
      ++place;
    }
  }
}

TEST(StdAlgorithms, SearchesFindTheFirstMatch) {
  for_each_cut([](std::ptrdiff_t n, std::ptrdiff_t cut) {
    auto host = make<word>(n, 3);
    const auto text = test::to_device(host);
    // The pattern is part of the text, which is searched whole and without the pattern's end.
    for (const std::ptrdiff_t size : {0, 1, 40}) {
      const std::ptrdiff_t end = std::min(n, cut + size);
      for (const std::ptrdiff_t searched : {n, std::max<std::ptrdiff_t>(0, end - 1)}) {
        EXPECT_EQ(impel::search(test::policy(), text.begin(), text.begin() + searched,
                                text.begin() + cut, text.begin() + end, same_key{}) -
                      text.begin(),
                  std::search(host.begin(), host.begin() + searched, host.begin() + cut,
                              host.begin() + end, same_key{}) -
                      host.begin());
      }
    }
    for (std::ptrdiff_t i = 0; i < n; ++i) host[i] = word(i + (i <= cut ? 1 : 0), 0);
    const auto items = test::to_device(host);
    EXPECT_EQ(impel::adjacent_find(test::policy(), items.begin(), items.end(), same_key{}) -
                  items.begin(),
              std::adjacent_find(host.begin(), host.end(), same_key{}) - host.begin());
  });
}

TEST(StdAlgorithms, ComparisonsAgreeWithTheStandard) {
  for_each_cut([](std::ptrdiff_t n, std::ptrdiff_t cut) {
    auto whole = make<word>(n, 500);
    std::stable_sort(whole.begin(), whole.end(), by_key{});
    auto fewer = whole;
    if (cut < n) fewer.erase(fewer.begin() + cut);
    const std::vector<word> front(whole.begin(), whole.begin() + cut);
    const std::vector<word> ranges[] = {whole, fewer, front};
    for (const auto& a : ranges) {
      for (const auto& b : ranges) {
        const auto x = test::to_device(a);
        const auto y = test::to_device(b);
        EXPECT_EQ(impel::includes(test::policy(), x.begin(), x.end(), y.begin(), y.end(), by_key{}),
                  std::includes(a.begin(), a.end(), b.begin(), b.end(), by_key{}));
        EXPECT_EQ(impel::lexicographical_compare(test::policy(), x.begin(), x.end(), y.begin(),
                                                 y.end(), by_key{}),
                  std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(), by_key{}));
      }
    }
  });
}

TEST(StdAlgorithms, MoveOnlyElementsOfAListAreMoved) {
  using owner = std::unique_ptr<int>;
  std::list<owner> items;
  for (const int value : {2, 4, 6, 1, 3, 5}) items.push_back(std::make_unique<int>(value));
  const auto values = [](auto first, auto last) {
    std::vector<int> found;
    for (; first != last; ++first) found.push_back(*first ? **first : 0);
    return found;
  };
  const auto middle = std::next(items.begin(), 3);
  impel::inplace_merge(items.begin(), middle, items.end(),
                       [](const owner& a, const owner& b) { return *a < *b; });
  impel::rotate(items.begin(), middle, items.end());
  EXPECT_TRUE(test::same(values(items.begin(), items.end()), {4, 5, 6, 1, 2, 3}));
  const auto end = impel::shift_left(items.begin(), items.end(), 1);
  const auto start = impel::shift_right(items.begin(), end, 2);
  owner out[3];
  EXPECT_EQ(impel::move(start, end, out), out + 3);
  EXPECT_TRUE(test::same(values(out, out + 3), {5, 6, 1}));
  EXPECT_TRUE(test::same(values(start, end), {0, 0, 0}));
}

TEST(StdAlgorithms, ForwardIteratorsCanBeSearched) {
  const std::forward_list<int> text{1, 2, 1, 2, 1, 3, 3};
  const std::forward_list<int> pattern{1, 2, 1, 3};
  EXPECT_EQ(impel::search(text.begin(), text.end(), pattern.begin(), pattern.end()),
            std::next(text.begin(), 2));
  EXPECT_EQ(impel::adjacent_find(text.begin(), text.end()), std::next(text.begin(), 5));
}

TEST(StdAlgorithms, UnqualifiedCallsStillReachTheStandardLibrary) {
  using std::move;
  using std::rotate;
  impel::tuple<int> rows[] = {impel::tuple<int>(1), impel::tuple<int>(2)};
  rotate(rows, rows + 1, rows + 2);
  EXPECT_EQ(impel::get<0>(rows[0]), 2);
  EXPECT_EQ(move(rows + 1, rows + 2, rows), rows + 1);
}

#if defined(IMPEL_EMULATED_CUDA)
TEST(StdAlgorithms, AsynchronousFormsTakeALengthFromTheDeviceAndDoNotWait) {
  namespace async = impel::async;
  const auto text = test::to_device<word>({{1, 0}, {2, 0}, {4, 0}, {4, 0}, {5, 0}});
  auto spare = text;
  const auto policy = test::policy();
  const auto first = text.begin();
  for (const int n : {0, 3, 4}) {
    const auto size = test::to_device({n});
    const auto last = async::at_most(size.data(), 5);
    emulator::reset_counts();
    auto match = async::search(policy, first, last, first + 2, first + 4, same_key{});
    auto repeat = async::adjacent_find(policy, first, last, same_key{});
    auto has = async::includes(policy, first, last, first + 2, first + 4, by_key{});
    auto less = async::lexicographical_compare(policy, first, last, first, first + 4, by_key{});
    auto moved = async::rotate(policy, spare.begin(), spare.begin() + 1, spare.end());
    EXPECT_EQ(emulator::counts().waits, 0U);
    EXPECT_EQ(match.get() - first, n == 4 ? 2 : n);
    EXPECT_EQ(repeat.get() - first, n == 4 ? 2 : n);
    EXPECT_EQ(has.get(), n == 4);
    EXPECT_EQ(less.get(), n < 4);
    EXPECT_EQ(moved.get(), spare.end() - 1);
  }
}
#endif

}  // namespace std_algorithms_test
