// Lengths that only the backend knows.
#include <impel/functional.h>
#include <impel/reduce.h>

#include <map>

#include "support/support.h"

namespace lengths_test {

namespace detail = impel::detail;
using detail::index_t;
using test::is_odd;

TEST(Lengths, OnePrimitivesCountIsTheNextOnesLength) {
  for (const int highest : {0, 999}) {
    const auto items = test::random_values<int>(30001, 0, highest);
    std::map<int, int> totals;
    for (const int item : items) {
      if (is_odd{}(item)) totals[item] += item;
    }
    std::vector<int> expected;
    int sum = 0;
    expected.reserve(totals.size());
    for (const auto& total : totals) expected.push_back(sum += total.second);

    auto in = test::to_device(items);
    test::vector<int> odd(items.size());
    test::vector<int> keys(items.size());
    test::vector<int> sums(items.size(), -1);
    test::vector<index_t> counts(2);
    const auto raw = [](auto& vector) { return impel::raw_pointer_cast(vector.data()); };
    const auto bound = static_cast<index_t>(items.size());
    const detail::length odd_count(bound, raw(counts));
    const detail::length run_count(bound, raw(counts) + 1);
    using count_sink = detail::construct_sink<index_t>;
    using pairs = detail::keyed<int*, int*>;

    auto policy = test::policy();
    auto context = detail::context_of(policy);
    const auto plus = detail::functor_for(policy, impel::plus<int>{});
    const auto keep = detail::functor_for(policy, is_odd{});
    run_select(context, raw(in), bound, detail::keep_if<detail::plain_t<decltype(keep)>>{keep},
               raw(odd), detail::no_view{}, count_sink{raw(counts)});
    run_radix_sort(context, raw(odd), detail::no_view{}, odd_count, false);
    run_reduce_by_key(context, pairs{raw(odd), raw(odd)}, odd_count, pairs{raw(keys), raw(sums)},
                      detail::type_box<int>{}, detail::functor_for(policy, impel::equal_to<int>{}),
                      plus, count_sink{raw(counts) + 1});
    run_scan(context, raw(sums), run_count, raw(sums), detail::unseeded<int>{}, plus);
    detail::result_slot<int, decltype(context)> slot(context);
    run_reduce(context, raw(odd), odd_count, 7, plus, slot.sink());

    EXPECT_EQ(slot.take(), sum + 7);
    expected.resize(items.size(), -1);
    EXPECT_TRUE(test::same(sums, expected));
  }
}

}  // namespace lengths_test
