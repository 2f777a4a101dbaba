// build: cpu
// On one thread or more, no element is lost to an exception, a false order or a move_iterator.
#include <impel/segmented.h>

#include <atomic>
#include <iterator>
#include <numeric>
#include <stdexcept>
#include <string>

#include "threaded.h"

namespace threads_test {

/// A number that a move takes away.
struct fragile {
  int number = -1;

  fragile() = default;
  explicit fragile(int value) : number(value) {}
  fragile(const fragile&) = default;
  fragile(fragile&& other) noexcept : number(std::exchange(other.number, -1)) {}
  fragile& operator=(const fragile&) = default;
  fragile& operator=(fragile&& other) noexcept {
    number = std::exchange(other.number, -1);
    return *this;
  }
  explicit operator int() const { return number; }
};

template <class T>
ints numbers_of(const std::vector<T>& items) {
  ints numbers;
  for (const T& item : items) numbers.push_back(static_cast<int>(item));
  return numbers;
}

ints in_order(ints numbers) {
  std::sort(numbers.begin(), numbers.end());
  return numbers;
}

/// Calls `attempt(policy, read)` with a `read` that throws later and later, until it never does.
template <class Attempt>
void for_each_throw(Attempt attempt) {
  for (const auto& policy : {threaded(1), threaded(3), threaded(3, 70)}) {
    std::atomic<int> left{0};
    const std::function<int(int)> read = [&](int x) {
      if (--left == 0) throw std::range_error("from a functor");
      return x;
    };
    for (int calls = 1; left <= 0 && !testing::Test::HasFailure(); calls += 1 + calls / 3) {
      SCOPED_TRACE(testing::Message() << "throws at call " << calls);
      left = calls;
      attempt(policy, read);
    }
  }
}

template <class Call>
void ignoring_throw(Call call) {
  try {
    call();
  } catch (const std::range_error&) {  // NOLINT(bugprone-empty-catch)
  }
}

template <class Key, class Value>
void check_sort_that_throws(std::size_t n) {
  const ints numbers = test::random_values<int>(n, 0, 99999);
  const ints expected = in_order(numbers);
  for_each_throw([&](const auto& policy, const auto& read) {
    std::vector<Key> keys(numbers.begin(), numbers.end());
    std::vector<Value> values(numbers.begin(), numbers.end());
    const auto less = [&](const Key& a, const Key& b) {
      return read(static_cast<int>(a)) < static_cast<int>(b);
    };
    ignoring_throw(
        [&] { impel::stable_sort_by_key(policy, keys.begin(), keys.end(), values.begin(), less); });
    EXPECT_TRUE(test::same(numbers_of(keys), numbers_of(values)));
    EXPECT_TRUE(test::same(in_order(numbers_of(keys)), expected));
  });
}

TEST(ThreadsLosses, ASortThatThrowsKeepsEveryKeyWithItsValue) {
  check_sort_that_throws<int, int>(4200);
  check_sort_that_throws<int, fragile>(200);
  check_sort_that_throws<fragile, int>(4200);
}

template <class T>
void check_selections_that_throw() {
  const ints numbers = test::random_values<int>(1000, 0, 99999);
  ints evens = in_order(numbers);
  evens.erase(std::remove_if(evens.begin(), evens.end(), is_odd), evens.end());
  for_each_throw([&](const auto& policy, const auto& read) {
    const auto odd = [&](const T& x) { return is_odd(read(static_cast<int>(x))); };
    std::vector<T> items(numbers.begin(), numbers.end());
    ignoring_throw([&] { impel::stable_partition(policy, items.begin(), items.end(), odd); });
    EXPECT_TRUE(test::same(in_order(numbers_of(items)), in_order(numbers)));
  });
  for_each_throw([&](const auto& policy, const auto& read) {
    const auto odd = [&](const T& x) { return is_odd(read(static_cast<int>(x))); };
    std::vector<T> items(numbers.begin(), numbers.end());
    ignoring_throw([&] { impel::remove_if(policy, items.begin(), items.end(), odd); });
    const ints left = in_order(numbers_of(items));
    EXPECT_TRUE(std::includes(left.begin(), left.end(), evens.begin(), evens.end()));
  });
}

TEST(ThreadsLosses, APartitionThatThrowsKeepsAllAndARemovalAllThatItWould) {
  check_selections_that_throw<int>();
  check_selections_that_throw<fragile>();
}

TEST(ThreadsLosses, AMergeOfNumbersOutOfOrderKeepsThemAll) {
  const ints numbers = test::random_values<int>(20000);
  const auto middle = numbers.begin() + 9000;
  for (const int threads : {1, 3}) {
    ints out(numbers.size());
    impel::merge(threaded(threads), numbers.begin(), middle, middle, numbers.end(), out.begin());
    EXPECT_TRUE(test::same(in_order(out), in_order(numbers)));
  }
}

TEST(ThreadsLosses, NothingIsReadAfterAMoveIteratorGaveItAway) {
  using words = std::vector<std::string>;
  const ints keys{1, 1, 1, 2, 2, 2};
  const ints offsets{0, 3, 6};
  const words running{"a", "ab", "abc", "d", "de", "def"};
  words letters;
  const auto fresh = [&] {
    letters = {"a", "b", "c", "d", "e", "f"};
    return std::make_move_iterator(letters.begin());
  };
  for (const int grain : {0, 1, 2}) {
    const auto policy = threaded(3, grain);
    words out(6);
    ints heads(6);
    impel::reduce_by_key(policy, keys.begin(), keys.end(), fresh(), heads.begin(), out.begin());
    EXPECT_EQ(out, (words{"abc", "def", "", "", "", ""}));
    impel::inclusive_scan_by_key(policy, keys.begin(), keys.end(), fresh(), out.begin());
    EXPECT_EQ(out, running);
    const auto first = fresh();
    impel::segmented_scan(policy, first, first + 6, offsets.begin(), offsets.end(), out.begin());
    EXPECT_EQ(out, running);
  }
}

}  // namespace threads_test
