// Each fast path that an algorithm chooses is taken by the inputs that it is for, and by no others.
// build: cpu
#include <impel/impel.h>

#include <cstdint>
#include <functional>
#include <string>

#include "support/support.h"

namespace fast_paths_test {

namespace detail = impel::detail;
using detail::length;

/// A backend that runs nothing but copies, and notes what else it is asked for.
struct spy : impel::execution_policy<spy> {};
struct spy_context : detail::serial::context {};

std::string asked;

spy_context context_of(spy& /*policy*/) { return spy_context{detail::serial::context()}; }

template <class Key, class Values>
void run_radix_sort(spy_context& /*c*/, Key* /*keys*/, Values /*values*/, length /*n*/,
                    bool /*descending*/) {
  asked += "radix of " + std::to_string(sizeof(Key));
}

template <class Key, class Values, class Less>
void run_merge_sort(spy_context& /*c*/, Key* /*keys*/, Values /*values*/, length /*n*/,
                    Less /*less*/) {
  asked += "merge sort";
}

template <class In, class T, class Operator, class Sink>
void run_reduce(spy_context& c, In in, length n, T init, Operator op, Sink sink) {
  asked += (std::is_integral_v<T> ? "words: " : "contenders: ") + std::to_string(n.bound);
  detail::serial::run_reduce(c, in, n, init, op, sink);
}

template <class Key, class... Less>
std::string sort_of(Less... less) {
  Key keys[3]{};
  asked.clear();
  impel::sort(spy{}, keys, keys + 3, less...);
  return asked;
}

template <class Key>
std::string argsort_of() {
  Key keys[3]{};
  int places[3];
  asked.clear();
  impel::argsort(spy{}, keys, keys + 3, places);
  return asked;
}

enum unscoped { only };
enum class scoped : std::int16_t {};
enum class flag : bool {};
enum class ordered : int {};
inline bool operator<(ordered a, ordered b) { return static_cast<int>(b) < static_cast<int>(a); }

TEST(FastPaths, NumbersAndPlainEnumsSortByRadix) {
  EXPECT_EQ(sort_of<bool>(), "radix of 1");
  EXPECT_EQ(sort_of<int>(), "radix of 4");
  EXPECT_EQ(sort_of<double>(), "radix of 8");
  EXPECT_EQ(sort_of<detail::int128>(), "radix of 16");
  EXPECT_EQ(sort_of<unscoped>(), "radix of 4");
  EXPECT_EQ(sort_of<scoped>(), "radix of 2");
  EXPECT_EQ(sort_of<flag>(), "radix of 1");
  EXPECT_EQ(argsort_of<float>(), "radix of 4");
  EXPECT_EQ(argsort_of<scoped>(), "radix of 2");
}

TEST(FastPaths, EverySpellingOfThePlainOrdersSortsByRadix) {
  EXPECT_EQ(sort_of<int>(impel::greater<>{}), "radix of 4");
  EXPECT_EQ(sort_of<int>(std::less<int>{}), "radix of 4");
  EXPECT_EQ(sort_of<float>(std::greater<>{}), "radix of 4");
  EXPECT_EQ(sort_of<scoped>(std::less<scoped>{}), "radix of 2");
  EXPECT_EQ(sort_of<scoped>(std::greater<scoped>{}), "radix of 2");
  EXPECT_EQ(sort_of<scoped>(impel::greater<scoped>{}), "radix of 2");
  EXPECT_EQ(sort_of<unscoped>(std::less<unscoped>{}), "radix of 4");
}

TEST(FastPaths, TuplesOfIntegersThatFitAWordSortByRadix) {
  EXPECT_EQ((sort_of<impel::tuple<char, short>>()), "radix of 4");
  EXPECT_EQ((sort_of<impel::tuple<int, unsigned>>()), "radix of 8");
  EXPECT_EQ((argsort_of<impel::tuple<int, int>>()), "radix of 8");
}

TEST(FastPaths, OtherOrdersAreMerged) {
  EXPECT_EQ(sort_of<ordered>(), "merge sort");
  EXPECT_EQ(sort_of<int>(std::less<unsigned>{}), "merge sort");
  EXPECT_EQ((sort_of<impel::tuple<int, std::int64_t>>()), "merge sort");
  EXPECT_EQ((sort_of<impel::tuple<int, ordered>>()), "merge sort");
}

TEST(FastPaths, AnExtremeIsSoughtByStretchesOrAsPackedWords) {
  const std::vector<int> items(4096);
  asked.clear();
  impel::max_element(spy{}, items.begin(), items.end());
  EXPECT_EQ(asked, "contenders: 4");
  asked.clear();
  impel::max_element(spy{}, items.rbegin(), items.rend());
  EXPECT_EQ(asked, "words: 4096");
}

TEST(FastPaths, TopKAndNthElementCompareFarLessThanASort) {
  auto items = test::random_values<int>(1 << 17);
  std::size_t comparisons = 0;
  const auto less = [&](int a, int b) {
    ++comparisons;
    return a < b;
  };
  int best[10];
  impel::top_k(impel::seq, items.begin(), items.end(), 10, best, less);
  EXPECT_LT(comparisons, 2 * items.size());
  comparisons = 0;
  impel::nth_element(impel::seq, items.begin(), items.begin() + (1 << 16), items.end(), less);
  EXPECT_LT(comparisons, 5 * items.size());
}

}  // namespace fast_paths_test
