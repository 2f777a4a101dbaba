// Stable merge of two sorted ranges.
#pragma once

#include "context.h"
#include "elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

IMPEL_ANY_SIDE
template <class A, class B, class Out, class Less>
IMPEL_HOST_DEVICE void merge_each(A a, index_t na, B b, index_t nb, Out out, Less& less) {
  index_t i = 0;
  index_t j = 0;
  while (i < na && j < nb) {
    if (serial::holds(less, b.keys[j], a.keys[i])) {
      serial::copy_row(out, i + j, b, j);
      ++j;
    } else {
      serial::copy_row(out, i + j, a, i);
      ++i;
    }
  }
  for (; i < na; ++i) serial::copy_row(out, i + j, a, i);
  for (; j < nb; ++j) serial::copy_row(out, i + j, b, j);
}

IMPEL_ANY_SIDE
template <class A, class B, class Out, class Less>
IMPEL_HOST_DEVICE void run_merge(context& /*c*/, A a, length na, B b, length nb, Out out,
                                 Less less) {
  serial::merge_each(a, na.get(), b, nb.get(), out, less);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
