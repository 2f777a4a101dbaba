// Three tables in the proportions of TPC-H's: 40 line items and 10 orders to a customer.
#pragma once

#include <impel/device_vector.h>
#include <impel/ranges.h>

#include "scramble.h"

namespace example {

using key = std::uint32_t;

/// Keys are distinct, in no order, and spread over all 32 bits.
struct key_of_row {
  IMPEL_HOST_DEVICE key operator()(std::size_t row) const {
    return static_cast<key>(row) * 0x9e3779b1U;
  }
};

/// An item is shipped within 121 days of its order.
struct shipping_day {
  IMPEL_HOST_DEVICE unsigned operator()(unsigned ordered, unsigned delay) const {
    return ordered + 1 + delay;
  }
};

struct shop {
  explicit shop(std::size_t item_count) {
    const auto order_count = static_cast<unsigned>(item_count / 4 + 1);
    const unsigned customer_count = order_count / 10 + 1;
    const auto draws = [](std::size_t n, unsigned limit, std::uint64_t seed) {
      return impel::iota(static_cast<std::ptrdiff_t>(n)) |
             impel::transform(scrambled_below{limit, seed});
    };
    customers.keys = impel::iota(customer_count) | impel::transform(key_of_row{});
    customers.segments = draws(customer_count, 5, 1);
    orders.keys = impel::iota(order_count) | impel::transform(key_of_row{});
    orders.customers = impel::permute(customers.keys, draws(order_count, customer_count, 2));
    orders.days = draws(order_count, 2406, 3);
    const auto order_of_item = draws(item_count, order_count, 4);
    items.orders = impel::permute(orders.keys, order_of_item);
    items.cents = draws(item_count, 10'000'000, 5);
    items.discounts = draws(item_count, 11, 6);
    items.days = impel::zip(impel::permute(orders.days, order_of_item), draws(item_count, 121, 7)) |
                 impel::transform(shipping_day{});
  }

  struct {
    impel::device_vector<key> keys;
    impel::device_vector<unsigned> segments;
  } customers;

  struct {
    impel::device_vector<key> keys, customers;
    impel::device_vector<unsigned> days;
  } orders;

  /// A discount is in percent.
  struct {
    impel::device_vector<key> orders;
    impel::device_vector<unsigned> cents, discounts, days;
  } items;
};

/// A row of the answer. Its revenue is in hundredths of a cent, so every sum is exact.
struct unshipped_order {
  std::uint64_t revenue;
  unsigned day;
  key order;
};

struct is_more_urgent {
  IMPEL_HOST_DEVICE bool operator()(const unshipped_order& a, const unshipped_order& b) const {
    return impel::tie(b.revenue, a.day, a.order) < impel::tie(a.revenue, b.day, b.order);
  }
};

}  // namespace example
