// Calls on ranges reach the forms on iterators, and only when their lengths fit.
#include <impel/any_policy.h>
#include <impel/device_ptr.h>
#include <impel/host_vector.h>
#include <impel/ranges.h>
#include <impel/workspace.h>

#include <list>
#include <stdexcept>
#include <string>

#include "support/misuse.h"
#include "support/support.h"

namespace range_algorithms_test {

using numbers = std::vector<int>;
using test::is_odd;

numbers ranges[6];
numbers &a = ranges[0], &b = ranges[1], &c = ranges[2];
numbers &d = ranges[3], &e = ranges[4], &f = ranges[5];

/// A letter for a range's start, the same in upper case for its end, and `^` for a place between.
char letter(numbers::iterator place) {
  for (int k = 0; k < 6; ++k) {
    if (place == ranges[k].begin()) return static_cast<char>('a' + k);
    if (place == ranges[k].end()) return static_cast<char>('A' + k);
  }
  return '^';
}

template <class Value>
char letter(const Value& /*value*/) {
  return '.';
}

/// Takes every algorithm, compiles none, and answers with its arguments' letters. A run that only
/// counts finds 2 elements for each output.
struct recorder : impel::execution_policy<recorder> {
  using own_policy = recorder;
  using dispatches = void;

  template <class Algorithm, class... Args>
  auto dispatch(Args&... args) const {
    using discard = impel::discard_iterator<>;
    if constexpr ((0 + ... + std::is_same_v<Args, discard>) == 2) {
      return impel::pair<discard, discard>(2, 2);
    } else if constexpr ((std::is_same_v<Args, discard> || ...)) {
      return discard(2);
    } else {
      return std::string{letter(args)...};
    }
  }
};

constexpr recorder p{};
constexpr struct {
} fn;

/// `call()` must pass `expected` on, when the ranges have the lengths in `sizes`. It must refuse
/// one element fewer where a length has `>` before it, and one more as well where it has `=`.
void expect(const char* expected, const char* sizes, std::string (*call)()) {
  std::string rules;
  for (numbers& range : ranges) {
    range.reserve(16);  // No range's end is another's start.
    if (*sizes == ' ') ++sizes;
    rules += *sizes == '=' || *sizes == '>' ? *sizes++ : ' ';
    range.resize(*sizes == '\0' ? 1 : static_cast<std::size_t>(*sizes++ - '0'));
  }
  EXPECT_EQ(call(), expected);
  for (std::size_t k = 0; k < rules.size(); ++k) {
    if (rules[k] == ' ') continue;
    const std::size_t size = ranges[k].size();
    ranges[k].resize(size - 1);
    EXPECT_TRUE(test::refuses(call, {"elements"})) << expected << ", short range " << k;
    ranges[k].resize(size + 1);
    EXPECT_EQ(!!test::refuses(call, {"elements"}), rules[k] == '=') << expected << ", long " << k;
    ranges[k].resize(size);
  }
}

TEST(RangeForms, OfElementWiseAlgorithmsPassAndMeasureEachArgument) {
  expect("aA.", "4", [] { return impel::for_each(p, a, fn); });
  expect("aAb.", "4 >4", [] { return impel::transform(p, a, b, fn); });
  expect("aAbc.", "4 =4 >4", [] { return impel::transform(p, a, b, c, fn); });
  expect("aAb..", "4 >4", [] { return impel::transform_if(p, a, b, fn, fn); });
  expect("aAbc..", "4 =4 >4", [] { return impel::transform_if(p, a, b, c, fn, fn); });
  expect("aAbcd..", "4 =4 =4 >4", [] { return impel::transform_if(p, a, b, c, d, fn, fn); });
  expect("aAb..", "4 =4", [] { return impel::replace_if(p, a, b, fn, 0); });
  expect("aAb..", "4 >4", [] { return impel::replace_copy(p, a, b, 0, 0); });
  expect("aAbc..", "4 =4 >4", [] { return impel::replace_copy_if(p, a, b, c, fn, 0); });
  expect("aAb", "4 >4", [] { return impel::adjacent_difference(p, a, b); });
  expect("aAb", "4 =4", [] { return impel::swap_ranges(p, a, b); });
  expect("aAb", "4 >4", [] { return impel::reverse_copy(p, a, b); });
  expect("aAb", "4 >4", [] { return impel::uninitialized_copy(p, a, b); });
  expect("aAb", "4 >4", [] { return impel::copy(p, a, b); });
  expect("aAb", "4 >4", [] { return impel::move(p, a, b); });
  expect("aAbc", "4 9 >4", [] { return impel::gather(p, a, b, c); });
  expect("aAbcd", "4 =4 9 >4", [] { return impel::gather_if(p, a, b, c, d); });
  expect("aAbc", "4 =4 >4", [] { return impel::scatter(p, a, b, c); });
  expect("aAbcd", "4 =4 =4 1", [] { return impel::scatter_if(p, a, b, c, d); });
}

TEST(RangeForms, OfFoldsAndSearchesPassAndMeasureEachArgument) {
  expect("aAb", "4 >1", [] { return impel::reduce_into(p, a, b); });
  expect("aAb.", "4 =4", [] { return impel::inner_product(p, a, b, 0); });
  expect("aAb", "4 =4", [] { return impel::mismatch(p, a, b); });
  expect("aAb", "4 =4", [] { return impel::equal(p, a, b); });
  expect("aAbBc", "4 7 >7", [] { return impel::lower_bound(p, a, b, c); });
  expect("aAbBc", "4 7 >7", [] { return impel::upper_bound(p, a, b, c); });
  expect("aAbBc", "4 7 >7", [] { return impel::binary_search(p, a, b, c); });
  expect("aAbB", "4 7", [] { return impel::includes(p, a, b); });
  expect("aAbB", "4 2", [] { return impel::search(p, a, b); });
  expect("aAbB", "4 7", [] { return impel::lexicographical_compare(p, a, b); });
  expect("aAbBc", "9 3 =4", [] { return impel::histogram(p, a, b, c); });
  expect("aAbB..", "9 3", [] { return impel::histogram(p, a, b, 0, 5); });
  expect("aAb", "4 >4", [] { return impel::inclusive_scan(p, a, b); });
  expect("aAb.", "4 >4", [] { return impel::exclusive_scan(p, a, b, 0); });
  expect("aAbc", "4 =4 >4", [] { return impel::inclusive_scan_by_key(p, a, b, c); });
  expect("aAbc", "4 =4 >4", [] { return impel::exclusive_scan_by_key(p, a, b, c); });
  expect("aAb..", "4 >4", [] { return impel::transform_inclusive_scan(p, a, b, fn, fn); });
  expect("aAb...", "4 >4", [] { return impel::transform_exclusive_scan(p, a, b, fn, 0, fn); });
  expect("aAbBc", "9 4 >3", [] { return impel::segmented_reduce(p, a, b, c); });
  expect("aAbBc", "9 4 >9", [] { return impel::segmented_scan(p, a, b, c); });
  expect("aAbBc", "9 4 >9", [] { return impel::segmented_exclusive_scan(p, a, b, c); });
}

TEST(RangeForms, OfOrderingAlgorithmsPassAndMeasureEachArgument) {
  expect("aAb", "4 =4", [] { return impel::sort_by_key(p, a, b); });
  expect("aAb", "4 =4", [] { return impel::stable_sort_by_key(p, a, b); });
  expect("aAbB", "9 4", [] { return impel::segmented_sort(p, a, b); });
  expect("aAbcC", "9 =9 4", [] { return impel::segmented_sort_by_key(p, a, b, c); });
  expect("aAbBc", "4 3 >7", [] { return impel::merge(p, a, b, c); });
  expect("aAbBcdef", "4 3 =4 =3 >7 >7", [] { return impel::merge_by_key(p, a, b, c, d, e, f); });
  expect("aAb", "4 >4", [] { return impel::argsort(p, a, b); });
  expect("aA.b", "4 >4", [] { return impel::top_k(p, a, 100, b); });
  expect("aAb.cd", "9 =9 >3 >3", [] { return impel::top_k_by_key(p, a, b, 3, c, d); });
  expect("aAA", ">4", [] { return impel::partial_sort(p, a, a.begin() + 4); });
  expect("a^A", "4", [] { return impel::nth_element(p, a, a.begin() + 1); });
  expect("a^A", "4", [] { return impel::rotate(p, a, a.begin() + 1); });
  expect("a^A", "4", [] { return impel::inplace_merge(p, a, a.begin() + 1); });
  expect("a^Ab", "4 >4", [] { return impel::rotate_copy(p, a, a.begin() + 1, b); });
  expect("aAb.", "4 =4", [] { return impel::remove_if(p, a, b, fn); });
  expect("aAb.", "4 =4", [] { return impel::partition(p, a, b, fn); });
  expect("aAb.", "4 =4", [] { return impel::stable_partition(p, a, b, fn); });
  expect("aAb", "4 =4", [] { return impel::unique_by_key(p, a, b); });
}

TEST(RangeForms, AnOutputOfUncertainLengthNeedsRoomOnlyForWhatIsWritten) {
  expect("aAbc.", "9 =9 >2", [] { return impel::copy_if(p, a, b, c, fn); });
  expect("aAb.", "9 >2", [] { return impel::remove_copy(p, a, b, 0); });
  expect("aAb.", "9 >2", [] { return impel::remove_copy_if(p, a, b, fn); });
  expect("aAbcd.", "9 =9 >2 >2", [] { return impel::stable_partition_copy(p, a, b, c, d, fn); });
  expect("aAb", "9 >2", [] { return impel::unique_copy(p, a, b); });
  expect("aAbcd", "9 =9 >2 >2", [] { return impel::unique_by_key_copy(p, a, b, c, d); });
  expect("aAbcd", "9 =9 >2 >2", [] { return impel::reduce_by_key(p, a, b, c, d); });
  expect("aAbc", "9 >2 >2", [] { return impel::run_length_encode(p, a, b, c); });
  expect("aAbBc", "1 3 >2", [] { return impel::set_union(p, a, b, c); });
  expect("aAbBc", "4 3 >2", [] { return impel::set_intersection(p, a, b, c); });
  expect("aAbBc", "4 1 >2", [] { return impel::set_difference(p, a, b, c); });
  expect("aAbBc", "1 3 >2", [] { return impel::set_symmetric_difference(p, a, b, c); });
  expect("aAbBcdef", "1 3 =1 =3 >2 >2",
         [] { return impel::set_union_by_key(p, a, b, c, d, e, f); });
  expect("aAbBcde", "4 3 =4 >2 >2",
         [] { return impel::set_intersection_by_key(p, a, b, c, d, e); });
  expect("aAbBcdef", "4 1 =4 =1 >2 >2",
         [] { return impel::set_difference_by_key(p, a, b, c, d, e, f); });
  expect("aAbBcdef", "1 3 =1 =3 >2 >2",
         [] { return impel::set_symmetric_difference_by_key(p, a, b, c, d, e, f); });
}

TEST(RangeForms, AValueMayItselfBeARange) {
  expect("aA.", "4", [] { return impel::lower_bound(p, a, std::string("text")); });
}

TEST(RangeForms, ShuffleIsNotTakenForItsFormWithNoPolicy) {
  int engine = 0;
  a.resize(4);
  impel::shuffle(p, a, engine);
  b.resize(a.size() - 1);
  EXPECT_THROW(impel::shuffle_copy(p, a, b, engine), std::invalid_argument);
}

TEST(Ranges, AShortOutputIsRefusedBeforeAnythingIsWritten) {
  const auto items = test::to_device({1, 2, 3, 5, 6});
  test::vector<int> odd(3, -1);
  test::vector<int> even(1, -1);
  const auto split = [&] { impel::partition_copy(test::policy(), items, odd, even, is_odd{}); };
  EXPECT_TRUE(test::refuses(split, {"partition_copy", "argument 3", "room for 1", "writes 2"}));
  EXPECT_TRUE(test::same(odd, {-1, -1, -1}));
  even.resize(2);
  split();
  EXPECT_TRUE(test::same(odd, {1, 3, 5}));
  EXPECT_TRUE(test::same(even, {2, 6}));
}

TEST(Ranges, AZipCanBeWrittenThrough) {
  auto keys = test::to_device({1, 2, 3});
  auto values = test::to_device({4, 5, 6});
  impel::reverse(test::policy(), impel::zip(keys, values));
  EXPECT_TRUE(test::same(keys, {3, 2, 1}));
  EXPECT_TRUE(test::same(values, {6, 5, 4}));
}

TEST(Ranges, AViewCallsItsFunctionOnlyWhenItIsRead) {
  int calls = 0;
  const std::list<int> items = {1, 2, 3};
  const auto sums = impel::zip(items, items) | impel::transform([&](auto x, auto y) {
                      ++calls;
                      return x + y;
                    });
  EXPECT_EQ(calls, 0);
  numbers out;
  impel::copy(impel::seq, sums, std::back_inserter(out));
  EXPECT_EQ(out, (numbers{2, 4, 6}));
  EXPECT_EQ(calls, 3);
}

TEST(Ranges, AnArrayBeforeAPointerIsStillAnIterator) {
  int items[] = {1, 2, 4};
  EXPECT_EQ(impel::reduce(impel::seq, items, items + 2), 3);
  EXPECT_EQ(impel::reduce(impel::seq, items, items), 0);
  EXPECT_EQ(impel::reduce(impel::seq, items, 10), 17);
}

TEST(Ranges, RvaluesAreNotReadToCountThem) {
  int items[] = {1, 2, 4};
  const impel::subrange moved(std::make_move_iterator(items), std::make_move_iterator(items + 3));
  numbers out(1);
  EXPECT_TRUE(
      test::refuses([&] { impel::copy_if(impel::seq, moved, out, is_odd{}); }, {"may write 3"}));
}

int sum(const test::vector<float>& /*items*/) { return 7; }

TEST(Ranges, AProgramsOwnFunctionsOfVectorsKeepTheirCalls) {
  test::vector<float> items;
  EXPECT_EQ(sum(items), 7);
}

/// A program's functions with Impel's names, each a poorer match than Impel's would be.
namespace own {

using vector = impel::host_vector<int>;
using pointer = impel::device_ptr<const int>;

char sum(const vector& /*items*/) { return 'v'; }
char sum(pointer /*first*/, pointer /*last*/) { return 's'; }
char rotate(pointer /*first*/, pointer /*middle*/, pointer /*last*/) { return 'r'; }
char zip(const vector& /*left*/, const vector& /*right*/) { return 'z'; }
char transform(pointer /*matrix*/) { return 't'; }

template <class Policy>
char histogram(const Policy& /*policy*/, const vector& /*samples*/, vector& /*counts*/) {
  return 'h';
}

template <class Policy, class Items>
char unique(Policy&& /*policy*/, Items&& /*items*/) {
  return 'u';
}

TEST(RangeForms, UnqualifiedCallsStayWithAProgramsOwnFunctions) {
  vector items(1);
  const impel::device_ptr<int> place;
  EXPECT_EQ((std::string{sum(items), sum(place, place), rotate(place, place, place),
                         zip(items, items), transform(place), histogram(impel::host, items, items),
                         unique(impel::host, items)}),
            "vsrzthu");
}

}  // namespace own

TEST(RangeForms, ACountPastAnyRangeMeansAllOfIt) {
  numbers items{1, 3, 2};
  numbers best(3);
  impel::top_k(impel::seq, items, SIZE_MAX, best);
  EXPECT_EQ(best, (numbers{3, 2, 1}));
  best.pop_back();
  EXPECT_THROW(impel::top_k(impel::seq, items, SIZE_MAX, best), std::invalid_argument);
  EXPECT_EQ(impel::shift_left(impel::seq, items, SIZE_MAX), items.begin());
}

TEST(RangeForms, ASizeQueryTakesAShortOutputOnTrust) {
  const numbers items{1, 1, 1};
  numbers distinct(1);
  const auto job = [&](auto policy) { impel::unique_copy(policy, items, distinct); };
  EXPECT_NO_THROW(impel::workspace_size(impel::any_cpu_policy(), job));
}

TEST(RangeCalls, OnATemporaryReturnOnlyIteratorsThatOutliveIt) {
  using numbers = std::vector<int>;
  numbers out(3);
  EXPECT_EQ(impel::copy(impel::seq, numbers{1, 9, 3}, out), out.end());
  EXPECT_EQ(impel::search(impel::seq, out, numbers{9, 3}), out.begin() + 1);
  EXPECT_EQ(impel::reduce(impel::seq, numbers{1, 2}), 3);
  const auto ends = impel::mismatch(impel::seq, numbers{1, 9, 4}, out);
  EXPECT_EQ(ends.second, out.begin() + 2);
  static_assert(!std::is_same_v<decltype(ends.first), numbers::iterator>);
  int sum = 0;
  impel::for_each(impel::seq, numbers{1, 2}, [&](int x) { sum += x; });
  EXPECT_EQ(sum, 3);
}

}  // namespace range_algorithms_test
