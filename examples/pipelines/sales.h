// A table of sales in pinned host memory, and the question that is asked of each batch of it:
//
//   SELECT product, SUM(cents) FROM batch WHERE cents >= 5000 GROUP BY product
//
// The answer is the number of such products, and the one with the largest sum.
#pragma once

#include <impel/device_vector.h>
#include <impel/iterator.h>
#include <impel/tabulate.h>
#include <impel/universal_vector.h>

#include <cstdint>

#include "scramble.h"

namespace example {

struct is_large_sale {
  template <class Sale>
  IMPEL_HOST_DEVICE bool operator()(const Sale& sale) const {
    return impel::get<1>(sale) >= 5000;
  }
};

/// Among equal sums, the last product wins. With no products, the other members mean nothing.
struct answer {
  std::int64_t products;
  std::uint32_t best_cents;
  std::uint32_t best_product;
};

struct sales {
  sales(int batch_count, std::ptrdiff_t rows_per_batch)
      : batches(batch_count),
        rows(rows_per_batch),
        products(static_cast<std::size_t>(batches * rows)),
        cents(products.size()),
        answers(static_cast<std::size_t>(batches)) {
    impel::tabulate(products.begin(), products.end(), scrambled_below{50000, 1});
    impel::tabulate(cents.begin(), cents.end(), scrambled_below{10000, 2});
  }

  int batches;
  std::ptrdiff_t rows;
  impel::universal_host_pinned_vector<std::uint32_t> products;
  impel::universal_host_pinned_vector<std::uint32_t> cents;
  impel::universal_host_pinned_vector<answer> answers;
};

/// Two columns on the device.
struct columns {
  explicit columns(std::ptrdiff_t rows)
      : products(static_cast<std::size_t>(rows)), cents(products.size()) {}

  impel::device_vector<std::uint32_t> products;
  impel::device_vector<std::uint32_t> cents;
};

}  // namespace example
