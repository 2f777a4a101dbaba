// Elements and functors that throw, move or overload what few do.
// build: cpu
#include <impel/impel.h>

#include <algorithm>
#include <atomic>
#include <iterator>
#include <list>
#include <string>

#include "support/order.h"
#include "support/support.h"

namespace hostile_test {

struct unlucky {};

/// Throws on the call that finds `*fuse` at 0.
struct fragile_less {
  std::atomic<long>* fuse;

  template <class T>
  bool operator()(const T& a, const T& b) const {
    if ((*fuse)-- == 0) throw unlucky{};
    return a < b;
  }
};

/// Lets `call(items, less)` fail ever later, until it no longer does.
template <class Container, class Call>
void expect_nothing_lost(const Container& original, Call call) {
  bool has_thrown = true;
  for (long nth = 0; has_thrown; nth = 3 * nth + 1) {
    Container items = original;
    std::atomic<long> fuse{nth};
    try {
      call(items, fragile_less{&fuse});
      has_thrown = false;
      EXPECT_GT(nth, 0);
    } catch (const unlucky&) {
    }
    std::vector<typename Container::value_type> before(original.begin(), original.end());
    decltype(before) after(items.begin(), items.end());
    std::sort(before.begin(), before.end());
    std::sort(after.begin(), after.end());
    ASSERT_TRUE(test::same(after, before)) << "after " << nth << " comparisons";
  }
}

std::vector<std::string> as_words(const std::vector<int>& numbers) {
  std::vector<std::string> words;
  words.reserve(numbers.size());
  for (const int number : numbers) words.push_back(std::to_string(number));
  return words;
}

template <class Container, class T>
void expect_merges_to_lose_nothing(std::vector<T> halves) {
  std::sort(halves.begin(), halves.begin() + 400);
  std::sort(halves.begin() + 400, halves.end());
  expect_nothing_lost(Container(halves.begin(), halves.end()), [](auto& items, auto less) {
    impel::inplace_merge(test::policy(), items.begin(), std::next(items.begin(), 400), items.end(),
                         less);
  });
}

TEST(Hostile, AMergeInPlaceThatThrowsLosesNothing) {
  const auto numbers = test::random_values<int>(1000, 0, 1 << 20);
  expect_merges_to_lose_nothing<std::vector<int>>(numbers);
  expect_merges_to_lose_nothing<std::list<int>>(numbers);
  expect_merges_to_lose_nothing<std::list<std::string>>(as_words(numbers));
}

TEST(Hostile, ASelectionThatThrowsLosesNothing) {
  const auto numbers = test::random_values<int>(6000, 0, 1 << 20);
  const auto select = [](auto& items, auto less) {
    impel::nth_element(test::policy(), items.rbegin(), items.rbegin() + 2000, items.rend(), less);
  };
  expect_nothing_lost(numbers, select);
  expect_nothing_lost(as_words(numbers), select);
}

TEST(Hostile, AKeyedSortThatThrowsKeepsEachKeyBesideItsValue) {
  const auto numbers = test::random_values<int>(3000, 0, 1 << 20);
  auto keys = numbers;
  std::vector<int> values(numbers.rbegin(), numbers.rend());
  std::atomic<long> fuse{15000};
  EXPECT_THROW(impel::sort_by_key(test::policy(), keys.rbegin(), keys.rend(), values.begin(),
                                  fragile_less{&fuse}),
               unlucky);
  EXPECT_TRUE(std::equal(values.begin(), values.end(), keys.rbegin()));
}

/// Counts its objects, and cannot be copied from a negative number.
struct counted {
  static inline std::atomic<int> alive{0};
  int number;

  explicit counted(int value) : number(value) { ++alive; }
  counted(const counted& other) : number(other.number) {
    if (number < 0) throw unlucky{};
    ++alive;
  }
  counted& operator=(const counted&) = default;
  ~counted() { --alive; }
  void operator&() const = delete;  // NOLINT(google-runtime-operator)
  counted operator-(const counted& other) const { return counted(number - other.number); }
};

TEST(Hostile, ACopyThatThrowsLeavesNoObjectBehind) {
  constexpr int n = 70000;
  std::vector<counted> items(n, counted(1));
  items[n / 2].number = -1;
  std::allocator<counted> allocator;
  counted* const raw = allocator.allocate(n);
  EXPECT_THROW(impel::uninitialized_copy(test::policy(), items.begin(), items.end(), raw), unlucky);
  allocator.deallocate(raw, n);
  EXPECT_EQ(counted::alive, n);
  EXPECT_THROW(
      impel::adjacent_difference(test::policy(), items.begin(), items.end(), items.begin()),
      unlucky);
  EXPECT_EQ(counted::alive, n);
}

/// Converts to bool when asked, and allows nothing else.
struct verdict {
  bool holds;
  explicit operator bool() const { return holds; }
  void operator!() const = delete;
  template <class T>
  void operator&&(const T&) const = delete;
  template <class T>
  void operator||(const T&) const = delete;
  template <class T>
  void operator,(const T&) const = delete;
};

// These take values, and so would move from an rvalue.
// NOLINTBEGIN(performance-unnecessary-value-param)
struct is_before {
  verdict operator()(std::string a, std::string b) const { return {a < b}; }
};

struct is_early {
  verdict operator()(std::string word) const { return {word < "c"}; }
};
// NOLINTEND(performance-unnecessary-value-param)

TEST(Hostile, QuestionsMoveFromNothingAndOnlyConvertTheirAnswers) {
  const std::vector<std::string> original{"a", "b", "c", "d"};
  auto words = original;
  const auto first = std::make_move_iterator(words.begin());
  const auto last = std::make_move_iterator(words.end());
  const std::string c = "c";
  const auto policy = test::policy();
  EXPECT_TRUE(impel::binary_search(policy, first, last, c, is_before{}));
  EXPECT_EQ(impel::upper_bound(policy, first, last, c, is_before{}) - first, 3);
  EXPECT_TRUE(impel::is_sorted(policy, first, last, is_before{}));
  EXPECT_EQ(impel::minmax_element(policy, first, last, is_before{}).second - first, 3);
  EXPECT_TRUE(impel::lexicographical_compare(policy, first, last, first + 1, last, is_before{}));
  EXPECT_TRUE(impel::is_partitioned(policy, first, last, is_early{}));
  EXPECT_EQ(impel::partition_point(policy, first, last, is_early{}) - first, 2);
  EXPECT_EQ(impel::count_if(policy, first, last, impel::not_fn(is_early{})), 2);
  EXPECT_EQ(words, original);

  std::vector<std::string> out(4);
  impel::replace_copy_if(policy, first, last, out.begin(), is_early{}, c);
  EXPECT_EQ(out, (std::vector<std::string>{"c", "c", "c", "d"}));
  std::copy(original.begin(), original.end(), words.begin());
  impel::top_k(policy, first, last, 4, out.begin(), is_before{});
  EXPECT_EQ(out, original);
}

}  // namespace hostile_test
