// Stable sort of numbers on several threads.
#pragma once

#include "../sort/radix_sort.h"
#include "crew.h"
#include "sample_sort.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class Key, class Values>
void run_radix_sort(context& c, Key* keys, Values values, length n, bool descending) {
  using Rows = serial::rows<Key, Values>;
  const Rows data{keys, values};
  const index_t count = c.length_of(n);
  const serial::sort_bits<Key> bits(descending);
  if (c.stays_serial(count, tuning::worth_radix_sort)) {
    serial::context alone = c.alone();
    serial::run_radix_sort(alone, keys, values, n, descending);
  } else if constexpr (serial::suits_digits<Rows>) {
    if (serial::finish_presorted(c, data, count, bits)) return;
    serial::sort_by_splitters(c, crew(c, count, tuning::worth_radix_sort), data, count, descending);
  } else {
    threads::run_merge_sort(c, keys, values, n, bits);
  }
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
