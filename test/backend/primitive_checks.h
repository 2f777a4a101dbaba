// Each primitive, through its plainest algorithm, against the standard library.
#pragma once

#include <impel/binary_search.h>
#include <impel/find.h>
#include <impel/merge.h>
#include <impel/partition.h>
#include <impel/reduce.h>
#include <impel/scan.h>
#include <impel/set_operations.h>
#include <impel/sort.h>
#include <impel/unique.h>

#include <algorithm>
#include <iterator>
#include <numeric>
#include <vector>

#include "elements.h"
#include "support/order.h"

namespace elements {

struct shape {
  std::size_t n;
  /// Elements between the allocation's start and the range's.
  std::size_t offset;
  /// Distinct keys.
  unsigned keys;
  std::size_t longest_run;
};

template <class T>
std::vector<T> make(const shape& input) {
  return make<T>(input.n, input.keys, input.longest_run);
}

template <class T>
void check_reduce_and_find(const shape& input) {
  const auto items = make<T>(input);
  range<T> in(items, input.offset);
  const T sum = impel::reduce(test::policy(), in.begin(), in.end(), T(3, 5), add_both{});
  const T expected = std::accumulate(items.begin(), items.end(), T(3, 5), add_both{});
  EXPECT_EQ(sum.key(), expected.key());
  EXPECT_EQ(sum.tag(), expected.tag());
  for (const unsigned limit : {0U, 1U, input.keys / 2}) {
    EXPECT_EQ(impel::find_if(test::policy(), in.begin(), in.end(), key_below{limit}) - in.begin(),
              std::find_if(items.begin(), items.end(), key_below{limit}) - items.begin());
  }
}

template <class T>
void check_scans(const shape& input) {
  const auto items = make<T>(input);
  auto expected = items;
  range<T> in(items, input.offset);
  range<T> out(items, 0);
  std::partial_sum(items.begin(), items.end(), expected.begin(), compose{});
  EXPECT_TRUE(
      out.holds(impel::inclusive_scan(test::policy(), in.begin(), in.end(), out.begin(), compose{}),
                expected));

  std::exclusive_scan(items.begin(), items.end(), expected.begin(), T(3, 5), compose{});
  EXPECT_TRUE(in.holds(
      impel::exclusive_scan(test::policy(), in.begin(), in.end(), in.begin(), T(3, 5), compose{}),
      expected));
}

template <class T>
void check_keyed_folds(const shape& input) {
  const auto keys = make<T>(input);
  const auto values = make<T>(input.n, 255);
  std::vector<T> inclusive;
  std::vector<T> exclusive;
  std::vector<T> heads;
  std::vector<T> totals;
  for (std::size_t i = 0; i < input.n; ++i) {
    const bool starts = i == 0 || keys[i - 1].key() != keys[i].key();
    exclusive.push_back(starts ? T(3, 5) : compose{}(exclusive.back(), values[i - 1]));
    inclusive.push_back(starts ? values[i] : compose{}(inclusive.back(), values[i]));
    if (starts) heads.push_back(keys[i]);
    if (!starts) totals.pop_back();
    totals.push_back(inclusive.back());
  }

  range<T> k(keys, input.offset);
  range<T> v(values, 0);
  EXPECT_TRUE(k.holds(impel::inclusive_scan_by_key(test::policy(), k.begin(), k.end(), v.begin(),
                                                   k.begin(), same_key{}, compose{}),
                      inclusive));
  k = range<T>(keys, input.offset);
  EXPECT_TRUE(v.holds(impel::exclusive_scan_by_key(test::policy(), k.begin(), k.end(), v.begin(),
                                                   v.begin(), T(3, 5), same_key{}, compose{}),
                      exclusive));
  v = range<T>(values, input.offset);
  const auto ends = impel::reduce_by_key(test::policy(), k.begin(), k.end(), v.begin(), k.begin(),
                                         v.begin(), same_key{}, compose{});
  EXPECT_TRUE(k.holds(ends.first, heads));
  EXPECT_TRUE(v.holds(ends.second, totals));
}

template <class T>
void check_selections(const shape& input) {
  const auto items = make<T>(input);
  for (const unsigned limit : {0U, input.keys / 2, input.keys}) {
    const key_below keep{limit};
    std::vector<T> expected;
    std::copy_if(items.begin(), items.end(), std::back_inserter(expected), keep);
    range<T> in(items, input.offset);
    range<T> out(items, input.offset);
    EXPECT_TRUE(out.holds(impel::copy_if(test::policy(), in.begin(), in.end(), out.begin(), keep),
                          expected));
    EXPECT_EQ(impel::stable_partition(test::policy(), in.begin(), in.end(), keep) - in.begin(),
              static_cast<std::ptrdiff_t>(expected.size()));
    std::remove_copy_if(items.begin(), items.end(), std::back_inserter(expected), keep);
    EXPECT_TRUE(in.holds(in.end(), expected));
  }
  auto heads = items;
  heads.erase(std::unique(heads.begin(), heads.end(), same_key{}), heads.end());
  range<T> in(items, input.offset);
  EXPECT_TRUE(in.holds(impel::unique(test::policy(), in.begin(), in.end(), same_key{}), heads));
}

template <class T>
std::vector<T> sorted_by_key(const std::vector<T>& items) {
  return test::gathered(items, test::stable_order(items, by_key{}));
}

template <class T>
void check_merge_sorts(const shape& input) {
  const auto keys = make<T>(input);
  const auto values = make<T>(input.n, 255);
  const auto order = test::stable_order(keys, by_key{});
  range<T> k(keys, input.offset);
  impel::stable_sort(test::policy(), k.begin(), k.end(), by_key{});
  EXPECT_TRUE(k.holds(k.end(), test::gathered(keys, order)));

  k = range<T>(keys, 0);
  range<T> v(values, input.offset);
  impel::stable_sort_by_key(test::policy(), k.begin(), k.end(), v.begin(), by_key{});
  EXPECT_TRUE(k.holds(k.end(), test::gathered(keys, order)));
  EXPECT_TRUE(v.holds(v.end(), test::gathered(values, order)));
}

template <class T>
void check_merges(const shape& input) {
  const auto a = sorted_by_key(make<T>(input.n / 3, input.keys, input.longest_run));
  const auto b = sorted_by_key(make<T>(input.n - a.size(), input.keys, input.longest_run));
  range<T> x(a, input.offset);
  range<T> y(b, 0);
  range<T> out(std::vector<T>(input.n, T(0, 0)), input.offset);

  std::vector<T> expected;
  std::merge(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(expected), by_key{});
  EXPECT_TRUE(out.holds(
      impel::merge(test::policy(), x.begin(), x.end(), y.begin(), y.end(), out.begin(), by_key{}),
      expected));

  expected.clear();
  std::set_intersection(b.begin(), b.end(), a.begin(), a.end(), std::back_inserter(expected),
                        by_key{});
  EXPECT_TRUE(out.holds(impel::set_intersection(test::policy(), y.begin(), y.end(), x.begin(),
                                                x.end(), out.begin(), by_key{}),
                        expected));

  expected.clear();
  std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(),
                                std::back_inserter(expected), by_key{});
  EXPECT_TRUE(out.holds(impel::set_symmetric_difference(test::policy(), x.begin(), x.end(),
                                                        y.begin(), y.end(), out.begin(), by_key{}),
                        expected));
}

template <class T>
void check_search(const shape& input) {
  const auto sorted = sorted_by_key(make<T>(input));
  const auto queries = make<T>(input.n / 4 + 3, input.keys);
  std::vector<std::ptrdiff_t> expected;
  expected.reserve(queries.size());
  for (const T& query : queries) {
    expected.push_back(std::lower_bound(sorted.begin(), sorted.end(), query, by_key{}) -
                       sorted.begin());
  }
  range<T> haystack(sorted, input.offset);
  range<T> needles(queries, 0);
  test::vector<std::ptrdiff_t> found(queries.size());
  impel::lower_bound(test::policy(), haystack.begin(), haystack.end(), needles.begin(),
                     needles.end(), found.begin(), by_key{});
  EXPECT_TRUE(test::same(found, expected));
}

template <class T>
void check_every_primitive(const std::vector<shape>& inputs) {
  for (const shape& input : inputs) {
    SCOPED_TRACE(testing::Message() << input.n << " items at offset " << input.offset << ", "
                                    << input.keys << " keys in runs up to " << input.longest_run);
    check_reduce_and_find<T>(input);
    check_scans<T>(input);
    check_keyed_folds<T>(input);
    check_selections<T>(input);
    check_merge_sorts<T>(input);
    check_merges<T>(input);
    check_search<T>(input);
  }
}

}  // namespace elements
