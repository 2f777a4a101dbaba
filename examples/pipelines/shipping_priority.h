// A query that joins, groups and ranks, in the manner of TPC-H's third:
//
//   SELECT o.key, o.day, SUM(i.cents * (100 - i.discount)) AS revenue
//   FROM customers c JOIN orders o ON o.customer = c.key JOIN items i ON i.order = o.key
//   WHERE c.segment = :segment AND o.day < :today AND i.day > :today
//   GROUP BY o.key, o.day ORDER BY revenue DESC, o.day, o.key LIMIT 10
#pragma once

#include <impel/execution_policy.h>
#include <impel/host_vector.h>

#include "shop.h"

namespace example {

inline impel::host_vector<unshipped_order> most_urgent(const shop& tables, unsigned segment,
                                                       unsigned today) {
  using impel::device, impel::device_vector, impel::no_init, impel::subrange;
  using impel::elements, impel::filter, impel::permute, impel::take, impel::transform, impel::zip;
  const auto& [customers, orders, items] = tables;

  const auto in_segment = [=] IMPEL_HOST_DEVICE(key, unsigned own) { return own == segment; };
  const auto is_early = [=] IMPEL_HOST_DEVICE(key, unsigned day, key) { return day < today; };
  const device_vector buyers =
      zip(customers.keys, customers.segments) | filter(in_segment) | elements<0>;
  const device_vector early = zip(orders.keys, orders.days, orders.customers) | filter(is_early);

  device_vector<unsigned> chosen(early.size(), no_init);
  const auto chosen_end = impel::semi_join(device, early | elements<2>, buyers, chosen);
  const auto open = permute(early, subrange(chosen.begin(), chosen_end));

  // An item has one order, so there is room for every pair, and join need not count them first.
  device_vector<unsigned> order_at(items.orders.size(), no_init), item_at(order_at.size(), no_init);
  const auto pairs =
      impel::join(device, open | elements<0>, items.orders, order_at.begin(), item_at.begin());

  // The gather, the filter and the products all run inside group_reduce.
  const auto is_late = [=] IMPEL_HOST_DEVICE(unsigned, unsigned day, unsigned, unsigned) {
    return day > today;
  };
  const auto revenue = [] IMPEL_HOST_DEVICE(unsigned order, unsigned, unsigned cents,
                                            unsigned off) {
    return impel::make_tuple(order, std::uint64_t{cents} * (100 - off));
  };
  const auto matched =
      zip(order_at, permute(zip(items.days, items.cents, items.discounts), item_at));
  const auto revenues =
      matched | take(pairs.first - order_at.begin()) | filter(is_late) | transform(revenue);
  device_vector<unsigned> groups(open.size(), no_init);
  device_vector<std::uint64_t> sums(open.size(), no_init);
  const auto ends = impel::group_reduce(device, revenues, groups.begin(), sums.begin());

  const auto to_row = [] IMPEL_HOST_DEVICE(std::uint64_t sum, key order, unsigned day, key) {
    return unshipped_order{sum, day, order};
  };
  const auto rows =
      zip(sums, permute(open, groups)) | take(ends.first - groups.begin()) | transform(to_row);
  device_vector<unshipped_order> best(10, no_init);
  return subrange(best.begin(), impel::top_k(device, rows, 10, best, is_more_urgent{}));
}

}  // namespace example
