// build: sample
// What only the host can do. A GPU compiler must accept all of it.
#include <gtest/gtest.h>
#include <impel/algorithm/adjacent_difference.h>
#include <impel/algorithm/binary_search.h>
#include <impel/algorithm/count.h>
#include <impel/algorithm/extrema.h>
#include <impel/algorithm/find.h>
#include <impel/algorithm/merge.h>
#include <impel/algorithm/partition.h>
#include <impel/algorithm/remove.h>
#include <impel/algorithm/reverse.h>
#include <impel/algorithm/scan.h>
#include <impel/algorithm/shuffle.h>
#include <impel/algorithm/sort.h>
#include <impel/algorithm/transform.h>
#include <impel/algorithm/unique.h>
#include <impel/equal.h>

#include <algorithm>
#include <deque>
#include <forward_list>
#include <iterator>
#include <list>
#include <memory>
#include <numeric>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace host_only_test {

using ints = std::vector<int>;
using words = std::vector<std::string>;
using box = std::unique_ptr<int>;
using reader = std::istream_iterator<int>;

template <class Range>
ints as_ints(const Range& range) {
  return ints(range.begin(), range.end());
}

TEST(HostOnly, FunctorsMayCallHostCode) {
  const std::string suffix = "!";
  const auto shout = [&suffix](const std::string& word) { return word + suffix; };
  words text = {"a", "b"};
  impel::transform(impel::host, text.begin(), text.end(), text.begin(), shout);
  impel::transform(impel::seq, text.begin(), text.end(), text.begin(), shout);
  EXPECT_EQ(text, (words{"a!!", "b!!"}));
}

TEST(HostOnly, StringsSurviveReordering) {
  words text = {"pear", "fig", "apple", "fig", "kiwi", "apple"};
  EXPECT_EQ(impel::max_element(text.begin(), text.end()), text.begin());
  EXPECT_EQ(impel::count(text.begin(), text.end(), "fig"), 2);
  impel::sort(text.begin(), text.end());
  text.erase(impel::unique(text.begin(), text.end()), text.end());
  text.erase(impel::remove(text.begin(), text.end(), "kiwi"), text.end());
  EXPECT_EQ(text, (words{"apple", "fig", "pear"}));
  EXPECT_EQ(impel::lower_bound(text.begin(), text.end(), "b"), text.begin() + 1);
  impel::inclusive_scan(text.begin(), text.end(), text.begin());
  EXPECT_EQ(text.back(), "applefigpear");
}

TEST(HostOnly, MoveOnlyElementsAreMoved) {
  std::deque<box> boxes;
  for (const int value : {4, 1, 3, 2, 5}) boxes.push_back(std::make_unique<int>(value));
  const auto by_content = [](const box& a, const box& b) { return *a < *b; };
  std::minstd_rand engine;
  impel::shuffle(boxes.begin(), boxes.end(), engine);
  impel::sort(boxes.begin(), boxes.end(), by_content);
  impel::reverse(boxes.begin(), boxes.end());
  boxes.erase(impel::remove_if(boxes.begin(), boxes.end(), [](const box& b) { return *b == 3; }),
              boxes.end());
  impel::stable_partition(boxes.begin(), boxes.end(), [](const box& b) { return *b % 2 == 0; });
  EXPECT_EQ(**impel::min_element(boxes.begin(), boxes.end(), by_content), 1);
  ints contents;
  impel::transform(boxes.begin(), boxes.end(), std::back_inserter(contents),
                   [](const box& b) { return *b; });
  EXPECT_EQ(contents, (ints{4, 2, 5, 1}));
}

TEST(HostOnly, ListsRunSerially) {
  std::list<int> list = {1, 2, 2, 4, 9};
  const std::forward_list<int> forward = {0, 3, 9};
  ints merged;
  impel::merge(list.begin(), list.end(), forward.begin(), forward.end(),
               std::back_inserter(merged));
  EXPECT_EQ(merged, (ints{0, 1, 2, 2, 3, 4, 9, 9}));
  EXPECT_TRUE(impel::is_sorted(forward.begin(), forward.end()));
  EXPECT_EQ(*impel::upper_bound(forward.begin(), forward.end(), 3), 9);
  list.erase(impel::unique(list.begin(), list.end()), list.end());
  impel::adjacent_difference(list.begin(), list.end(), list.begin());
  impel::reverse(list.begin(), list.end());
  EXPECT_EQ(as_ints(list), (ints{5, 2, 1, 1}));
  const auto extremes = impel::minmax_element(list.begin(), list.end());
  EXPECT_EQ(extremes.first, std::next(list.begin(), 2));
  EXPECT_EQ(extremes.second, list.begin());
}

TEST(HostOnly, SinglePassRangesAreReadOnce) {
  std::istringstream numbers("1 2 3 4 5 6");
  const reader found = impel::find(reader(numbers), reader(), 3);
  EXPECT_EQ(impel::reduce(found, reader()), 18);

  std::istringstream more("7 8 9");
  std::ostringstream printed;
  impel::copy(reader(more), reader(), std::ostream_iterator<int>(printed, ","));
  EXPECT_EQ(printed.str(), "7,8,9,");
}

TEST(HostOnly, ThrowingComparatorLeavesStagedRangeUsable) {
  std::deque<std::string> text(3, std::string(100, 'x'));
  const auto refuse = [](const std::string&, const std::string&) -> bool {
    throw std::runtime_error("refused");
  };
  EXPECT_THROW(impel::sort(impel::seq, text.begin(), text.end(), refuse), std::runtime_error);
  EXPECT_EQ(text.back(), std::string(100, 'x'));
}

TEST(HostOnly, UnqualifiedCallsBesideStdAreNotAmbiguous) {
  using namespace impel;  // NOLINT(google-build-using-namespace): the behaviour under test.
  ints values = {3, 1, 2, 2};
  ints copied(4);
  shuffle(values.begin(), values.end(), std::minstd_rand());
  sort(values.begin(), values.end());
  copy(values.begin(), values.end(), copied.begin());
  EXPECT_TRUE(equal(values.begin(), values.end(), copied.begin()));
  EXPECT_EQ(count(values.begin(), values.end(), 2), 2);
  EXPECT_EQ(reduce(values.begin(), values.end()), 8);
  EXPECT_EQ(find(values.begin(), values.end(), 3), values.end() - 1);
  auto policy = host;
  EXPECT_EQ(count(policy, values.begin(), values.end(), 1), 1);
}

}  // namespace host_only_test
