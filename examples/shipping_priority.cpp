// Finds the ten most valuable orders that are yet to be shipped, with two joins and a group-by.
// Cost: work that is about linear in the tables. Beside the joins' and the group-by's scratch, it
// takes 8 bytes for each line item and at most 32 for each order.
#include "pipelines/shipping_priority.h"

#include <algorithm>
#include <cstdio>
#include <map>
#include <set>
#include <vector>

#include "check.h"

using example::unshipped_order;

template <class... Columns>
auto rows_on_host(const Columns&... columns) {
  return impel::host_vector(impel::zip(columns...));
}

std::vector<unshipped_order> by_plain_loops(const example::shop& tables, unsigned segment,
                                            unsigned today) {
  const auto& [customers, orders, items] = tables;
  std::set<example::key> buyers;
  for (const auto& [customer, market] : rows_on_host(customers.keys, customers.segments)) {
    if (market == segment) buyers.insert(customer);
  }
  std::map<example::key, unsigned> days;
  for (const auto& [order, buyer, day] : rows_on_host(orders.keys, orders.customers, orders.days)) {
    if (day < today && buyers.count(buyer) != 0) days[order] = day;
  }
  std::map<example::key, std::uint64_t> revenues;
  for (const auto& [order, cents, discount, day] :
       rows_on_host(items.orders, items.cents, items.discounts, items.days)) {
    if (day > today && days.count(order) != 0)
      revenues[order] += std::uint64_t{cents} * (100 - discount);
  }
  std::vector<unshipped_order> rows;
  rows.reserve(revenues.size());
  for (const auto& [order, revenue] : revenues) rows.push_back({revenue, days[order], order});
  std::sort(rows.begin(), rows.end(), example::is_more_urgent{});
  rows.resize(std::min<std::size_t>(rows.size(), 10));
  return rows;
}

int main() {
  const example::shop tables(100'000);
  const unsigned segment = 1;
  const unsigned today = 1169;
  const auto found = example::most_urgent(tables, segment, today);
  for (const unshipped_order row : found) {
    std::printf("order %10u of day %u: %.2f\n", row.order, row.day,
                static_cast<double>(row.revenue) / 10'000);
  }

  const auto expected = by_plain_loops(tables, segment, today);
  const auto same = [](const unshipped_order& a, const unshipped_order& b) {
    return a.revenue == b.revenue && a.day == b.day && a.order == b.order;
  };
  example::check(found.size() == 10 &&
                     std::equal(found.begin(), found.end(), expected.begin(), expected.end(), same),
                 "plain loops find the same ten orders");
}
