// On a CPU, algorithms take the elements and iterators that the standard's take.
// build: cpu
#include <impel/impel.h>

#include <algorithm>
#include <forward_list>
#include <list>
#include <memory>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

#include "support/support.h"

namespace host_types_test {

using ints = std::vector<int>;
using strings = std::vector<std::string>;
using owners = std::vector<std::unique_ptr<int>>;
using test::same;

constexpr std::size_t many = 40001;

inline bool is_odd(int x) { return x % 2 != 0; }

/// Too long for a string to hold in place, so that a bad move or a double free shows.
inline strings long_words() {
  strings words;
  for (const int x : test::random_values<int>(many, 0, 999))
    words.push_back(std::to_string(x) + std::string(20, '.'));
  return words;
}

template <class Range>
ints items_of(const Range& range) {
  return ints(range.begin(), range.end());
}

TEST(HostTypes, StringsAreSortedMergedAndCompacted) {
  const auto starts_low = [](const std::string& word) { return word[0] < '5'; };
  strings actual = long_words();
  strings expected = actual;
  impel::stable_partition(test::policy(), actual.begin(), actual.end(), starts_low);
  std::stable_partition(expected.begin(), expected.end(), starts_low);
  EXPECT_TRUE(same(actual, expected));

  impel::sort(test::policy(), actual.begin(), actual.end());
  std::sort(expected.begin(), expected.end());
  EXPECT_TRUE(same(actual, expected));

  strings merged(2 * many);
  impel::merge(test::policy(), actual.begin(), actual.end(), expected.begin(), expected.end(),
               merged.begin());
  merged.erase(impel::unique(test::policy(), merged.begin(), merged.end()), merged.end());
  merged.erase(impel::remove_if(test::policy(), merged.begin(), merged.end(), starts_low),
               merged.end());
  EXPECT_TRUE(same(actual, expected)) << "merge must not move from its inputs";
  expected.erase(std::unique(expected.begin(), expected.end()), expected.end());
  expected.erase(std::remove_if(expected.begin(), expected.end(), starts_low), expected.end());
  EXPECT_TRUE(same(merged, expected));
}

TEST(HostTypes, StringsAreScannedAndReducedByKey) {
  const strings letters{"a", "b", "c"};
  const ints keys{0, 0, 1};
  strings out(3);
  impel::inclusive_scan(test::policy(), letters.begin(), letters.end(), out.begin());
  EXPECT_TRUE(same(out, {"a", "ab", "abc"}));
  impel::reduce_by_key(test::policy(), keys.begin(), keys.end(), letters.begin(),
                       impel::make_discard_iterator(), out.begin());
  EXPECT_TRUE(same(out, {"ab", "c", "abc"}));
  EXPECT_EQ(impel::find(letters.begin(), letters.end(), "b") - letters.begin(), 1);
}

TEST(HostTypes, MoveOnlyElementsAreMovedAndNeverLost) {
  ints expected = test::random_values<int>(many, 0, 999);
  owners source;
  for (const int x : expected) source.push_back(std::make_unique<int>(x));
  owners items(many);
  const auto policy = test::policy();
  const auto odd = [](const std::unique_ptr<int>& p) { return is_odd(*p); };

  impel::copy(policy, std::make_move_iterator(source.begin()),
              std::make_move_iterator(source.end()), items.begin());
  impel::stable_sort(policy, items.begin(), items.end(),
                     [](const auto& p, const auto& q) { return *p < *q; });
  impel::reverse(policy, items.begin(), items.end());
  impel::stable_partition(policy, items.begin(), items.end(), odd);
  auto end = impel::unique(policy, items.begin(), items.end(),
                           [](const auto& p, const auto& q) { return *p == *q; });
  end = impel::remove_if(policy, items.begin(), end, odd);

  std::sort(expected.rbegin(), expected.rend());
  expected.erase(std::unique(expected.begin(), expected.end()), expected.end());
  expected.erase(std::remove_if(expected.begin(), expected.end(), is_odd), expected.end());
  ints actual;
  std::transform(items.begin(), end, std::back_inserter(actual), [](const auto& p) { return *p; });
  EXPECT_TRUE(same(actual, expected));
}

TEST(HostTypes, MoveOnlyValuesFollowTheirKeys) {
  ints keys{2, 0, 1};
  owners values;
  for (const int key : keys) values.push_back(std::make_unique<int>(key));
  impel::sort_by_key(test::policy(), keys.begin(), keys.end(), values.begin());
  EXPECT_TRUE(*values[0] == 0 && *values[1] == 1 && *values[2] == 2);
}

TEST(HostTypes, ListsAreSearchedAndRearranged) {
  std::list<int> items{3, 3, 8, 1, 6, 6};
  EXPECT_EQ(impel::reduce(test::policy(), items.begin(), items.end()), 27);
  EXPECT_EQ(*impel::max_element(items.begin(), items.end()), 8);
  EXPECT_EQ(*impel::is_sorted_until(items.begin(), items.end()), 1);
  items.erase(impel::unique(items.begin(), items.end()), items.end());
  impel::reverse(items.begin(), items.end());
  EXPECT_EQ(*impel::stable_partition(items.begin(), items.end(), is_odd), 6);
  EXPECT_TRUE(same(items_of(items), {1, 3, 6, 8}));
  EXPECT_EQ(*impel::lower_bound(items.begin(), items.end(), 4), 6);
}

TEST(HostTypes, ForwardListsAreEnough) {
  std::forward_list<int> items(4);
  impel::sequence(items.begin(), items.end(), 1);
  impel::inclusive_scan(items.begin(), items.end(), items.begin());
  EXPECT_TRUE(same(items_of(items), {1, 3, 6, 10}));
  impel::adjacent_difference(items.begin(), items.end(), items.begin());
  EXPECT_TRUE(same(items_of(items), {1, 2, 3, 4}));
  const auto end = impel::remove_if(items.begin(), items.end(), is_odd);
  EXPECT_TRUE(same(ints(items.begin(), end), {2, 4}));
}

TEST(HostTypes, ABackInserterGetsItsItemsInOrder) {
  const ints a{1, 1, 2, 4};
  const ints b{2, 3};
  ints out;
  const auto append = std::back_inserter(out);
  const auto expect_appended = [&](const ints& expected) {
    return same(std::exchange(out, {}), expected);
  };
  impel::transform(test::policy(), a.begin(), a.end(), append, impel::negate<int>());
  EXPECT_TRUE(expect_appended({-1, -1, -2, -4}));
  impel::fill_n(append, 2, 7);
  EXPECT_TRUE(expect_appended({7, 7}));
  impel::copy_if(a.begin(), a.end(), append, is_odd);
  EXPECT_TRUE(expect_appended({1, 1}));
  impel::unique_copy(a.begin(), a.end(), append);
  EXPECT_TRUE(expect_appended({1, 2, 4}));
  impel::reverse_copy(a.begin(), a.end(), append);
  EXPECT_TRUE(expect_appended({4, 2, 1, 1}));
  impel::adjacent_difference(a.begin(), a.end(), append);
  EXPECT_TRUE(expect_appended({1, 0, 1, 2}));
  impel::exclusive_scan(a.begin(), a.end(), append);
  EXPECT_TRUE(expect_appended({0, 1, 2, 4}));
  impel::merge(a.begin(), a.end(), b.begin(), b.end(), append);
  EXPECT_TRUE(expect_appended({1, 1, 2, 2, 3, 4}));
  impel::set_difference(a.begin(), a.end(), b.begin(), b.end(), append);
  EXPECT_TRUE(expect_appended({1, 1, 4}));
  impel::reduce_by_key(a.begin(), a.end(), a.begin(), impel::make_discard_iterator(), append);
  EXPECT_TRUE(expect_appended({2, 2, 4}));
}

TEST(HostTypes, AnInserterKeepsItsPlaceAndIsReturnedThere) {
  const ints a{1, 2, 4};
  ints out{0, 9};
  auto place = std::inserter(out, out.begin() + 1);
  place = impel::rotate_copy(a.begin(), a.begin() + 1, a.end(), place);
  place = impel::partition_copy(a.begin(), a.end(), impel::make_discard_iterator(), place, is_odd)
              .second;
  *place = 8;
  EXPECT_TRUE(same(out, {0, 2, 4, 1, 2, 4, 8, 9}));
}

TEST(HostTypes, AReplacementOfAnotherTypeChangesNoOtherElement) {
  const ints items{-1, 0};
  std::vector<std::int64_t> out;
  impel::replace_copy(items.begin(), items.end(), std::back_inserter(out), 0, 5U);
  impel::replace_copy_if(items.begin(), items.end(), items.begin(), std::back_inserter(out), is_odd,
                         7U);
  EXPECT_TRUE(same(out, {-1, 5, 7, 0}));
}

TEST(HostTypes, AStreamIsReadOnce) {
  using reader = std::istream_iterator<int>;
  std::istringstream first("1 2 3"), second("1 2 3"), third("1 2 3");
  EXPECT_EQ(impel::reduce(reader(first), reader()), 6);
  ints out;
  impel::copy_if(reader(second), reader(), std::back_inserter(out), is_odd);
  impel::transform(reader(third), reader(), std::back_inserter(out), impel::negate<int>());
  EXPECT_TRUE(same(out, {1, 3, -1, -2, -3}));
  std::istringstream fourth("1 2 3");
  impel::for_each_n(reader(fourth), 3, [&out, sum = 0](int x) mutable { out = {sum += x}; });
  EXPECT_TRUE(same(out, {6}));
  std::istringstream fifth("6 7");
  EXPECT_EQ(*impel::mismatch(reader(fifth), reader(), out.begin(), out.end()).first, 7);
}

TEST(HostTypes, PackedBitsAreWrittenWithoutLoss) {
  const ints items = test::random_values<int>(many);
  std::vector<bool> actual(many), expected(many);
  impel::transform(test::policy(), items.begin(), items.end(), actual.begin(), is_odd);
  std::transform(items.begin(), items.end(), expected.begin(), is_odd);
  EXPECT_TRUE(actual == expected);
  EXPECT_EQ(impel::count(actual.begin(), actual.end(), true),
            std::count(expected.begin(), expected.end(), true));
}

}  // namespace host_types_test
