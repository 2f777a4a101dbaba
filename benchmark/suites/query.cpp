// The query of examples/shipping_priority.cpp, and the same job in Thrust, whose temporaries are
// made off the clock. A size is the number of line items. The other rows time a filter that is
// fused into its call, beside Thrust's shortest route to the same result.
#include <impel/inner_product.h>

#include <algorithm>
#include <vector>

#include "../../examples/pipelines/shop.h"
#include "../harness/harness.h"

#if !IMPEL_DROP_IN
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/device_ptr.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>
#include <thrust/tuple.h>

#include "../harness/library.h"
#else
#include "../../examples/pipelines/shipping_priority.h"
#endif

namespace bench {
namespace {

using example::shop;
using example::unshipped_order;
using answer = std::vector<unshipped_order>;

constexpr unsigned segment = 1;
constexpr unsigned today = 1169;

template <class Vector>
auto* raw(Vector& vector) {
  return impel::raw_pointer_cast(vector.data());
}

#if !IMPEL_DROP_IN

struct is_in_segment {
  BENCH_HOST_DEVICE bool operator()(u32 market) const { return market == segment; }
};

/// Whether a row's day passes and its key is among some sorted ones. The day comes first, which
/// spares half the searches.
template <bool Late>
struct joins {
  const u32* first;
  const u32* last;

  template <class Row>
  BENCH_HOST_DEVICE bool operator()(const Row& row) const {
    const u32 day = thrust::get<0>(row);
    return (Late ? day > today : day < today) &&
           thrust::binary_search(thrust::seq, first, last, u32{thrust::get<1>(row)});
  }
};

struct revenue_of {
  const u32* cents;
  const u32* discounts;

  BENCH_HOST_DEVICE u64 operator()(u32 item) const {
    return u64{cents[item]} * (100 - discounts[item]);
  }
};

struct with_day {
  const u32* first;
  const u32* last;
  const u32* days;

  BENCH_HOST_DEVICE unshipped_order operator()(u32 order, u64 revenue) const {
    return {revenue, days[thrust::lower_bound(thrust::seq, first, last, order) - first], order};
  }
};

answer measure_query(timer& clock, const shop& tables) {
  const auto& customers = tables.customers;
  const auto& orders = tables.orders;
  const auto& items = tables.items;
  const auto size_of = [](const auto& column) {
    return static_cast<std::ptrdiff_t>(column.size());
  };
  impel::device_vector<u32> buyers(customers.keys.size());
  impel::device_vector<u32> keys(orders.keys.size()), days(keys.size()), groups(keys.size());
  impel::device_vector<u32> item_keys(items.orders.size()), item_at(item_keys.size());
  impel::device_vector<u64> sums(keys.size());
  impel::device_vector<unshipped_order> rows(keys.size());
  answer best;
  clock.measure([&] {
    u32* const buyers_end = thrust::copy_if(policy(), raw(customers.keys),
                                            raw(customers.keys) + size_of(customers.keys),
                                            raw(customers.segments), raw(buyers), is_in_segment{});
    thrust::sort(policy(), raw(buyers), buyers_end);

    const auto order_rows = thrust::make_zip_iterator(raw(orders.keys), raw(orders.days));
    const auto open = thrust::make_zip_iterator(raw(keys), raw(days));
    u32* const keys_end =
        raw(keys) +
        (thrust::copy_if(policy(), order_rows, order_rows + size_of(orders.keys),
                         thrust::make_zip_iterator(raw(orders.days), raw(orders.customers)), open,
                         joins<false>{raw(buyers), buyers_end}) -
         open);
    thrust::sort_by_key(policy(), raw(keys), keys_end, raw(days));

    const auto item_rows =
        thrust::make_zip_iterator(raw(items.orders), thrust::counting_iterator<u32>(0));
    const auto kept = thrust::make_zip_iterator(raw(item_keys), raw(item_at));
    u32* const kept_end =
        raw(item_keys) +
        (thrust::copy_if(policy(), item_rows, item_rows + size_of(items.orders),
                         thrust::make_zip_iterator(raw(items.days), raw(items.orders)), kept,
                         joins<true>{raw(keys), keys_end}) -
         kept);
    thrust::sort_by_key(policy(), raw(item_keys), kept_end, raw(item_at));
    const auto revenues = thrust::make_transform_iterator(
        raw(item_at), revenue_of{raw(items.cents), raw(items.discounts)});
    u32* const groups_end =
        thrust::reduce_by_key(policy(), raw(item_keys), kept_end, revenues, raw(groups), raw(sums))
            .first;

    unshipped_order* const rows_end =
        thrust::transform(policy(), raw(groups), groups_end, raw(sums), raw(rows),
                          with_day{raw(keys), keys_end, raw(days)});
    thrust::sort(policy(), raw(rows), rows_end, example::is_more_urgent{});
    best.resize(static_cast<std::size_t>(std::min<std::ptrdiff_t>(10, rows_end - raw(rows))));
    thrust::copy_n(thrust::device_pointer_cast(raw(rows)), best.size(), best.begin());
  });
  return best;
}

struct is_late {
  BENCH_HOST_DEVICE bool operator()(u32 day) const { return day > today; }
};

struct total {
  u64 cents;
  u64 items;

  BENCH_HOST_DEVICE total operator+(const total& other) const {
    return {cents + other.cents, items + other.items};
  }
};

struct total_if_late {
  template <class Row>
  BENCH_HOST_DEVICE total operator()(const Row& row) const {
    return thrust::get<0>(row) > today ? total{thrust::get<1>(row), 1} : total{0, 0};
  }
};

u64 late_sum_and_count(const shop& tables) {
  const auto rows = thrust::make_zip_iterator(raw(tables.items.days), raw(tables.items.cents));
  const total sum = thrust::transform_reduce(
      policy(), rows, rows + static_cast<std::ptrdiff_t>(tables.items.days.size()), total_if_late{},
      total{0, 0}, thrust::plus<total>{});
  return sum.cents ^ sum.items;
}

std::ptrdiff_t copy_late_cents(const shop& tables, impel::device_vector<u32>& out) {
  const u32* const cents = raw(tables.items.cents);
  return thrust::copy_if(policy(), cents, cents + out.size(), raw(tables.items.days), raw(out),
                         is_late{}) -
         raw(out);
}

#else

answer measure_query(timer& clock, const shop& tables) {
  impel::host_vector<unshipped_order> best;
  clock.measure([&] { best = example::most_urgent(tables, segment, today); });
  return {best.begin(), best.end()};
}

struct is_late {
  IMPEL_HOST_DEVICE bool operator()(u32 day, u32 /*cents*/) const { return day > today; }
};

struct cents_and_one {
  IMPEL_HOST_DEVICE impel::tuple<u64, u64> operator()(u32 /*day*/, u32 cents) const {
    return {cents, 1};
  }
};

auto late_items(const shop& tables) {
  return impel::zip(tables.items.days, tables.items.cents) | impel::filter(is_late{});
}

u64 late_sum_and_count(const shop& tables) {
  const auto [cents, items] =
      impel::reduce(impel::device, late_items(tables) | impel::transform(cents_and_one{}));
  return cents ^ items;
}

std::ptrdiff_t copy_late_cents(const shop& tables, impel::device_vector<u32>& out) {
  return impel::copy(impel::device, late_items(tables) | impel::elements<1>, out) - out.begin();
}

#endif

u64 shipping_priority(timer& clock, const workload& work) {
  u64 sum = 0;
  for (const unshipped_order row : measure_query(clock, shop(work.n)))
    sum = ((sum * 31 + row.revenue) * 31 + row.day) * 31 + row.order;
  return sum;
}

u64 filter_reduce(timer& clock, const workload& work) {
  const shop tables(work.n);
  u64 sum = 0;
  clock.measure([&] { sum = late_sum_and_count(tables); });
  return sum;
}

u64 filter_copy(timer& clock, const workload& work) {
  const shop tables(work.n);
  impel::device_vector<u32> out(work.n);
  std::ptrdiff_t kept = 0;
  clock.measure([&] { kept = copy_late_cents(tables, out); });
  const impel::counting_iterator<u64> weight(1);
  return impel::inner_product(out.begin(), out.begin() + kept, weight, u64{0});
}

const bool added = add_rows({{"shipping_priority", shipping_priority},
                             {"filter_reduce", filter_reduce},
                             {"filter_copy", filter_copy}});

}  // namespace
}  // namespace bench
