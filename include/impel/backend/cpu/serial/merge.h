// Stable merge of two sorted ranges.
#pragma once

#include "copy.h"
#include "merge_rows.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Writes the next row of a merge that has come to `a[i]` and `b[j]`.
IMPEL_ANY_SIDE
template <class A, class B, class Out, class Less>
IMPEL_HOST_DEVICE IMPEL_INLINE void merge_step(const A& a, index_t& i, const B& b, index_t& j,
                                               const Out& out, Less& less) {
  if (serial::settled(detail::holds(less, b.keys[j], a.keys[i])) != 0) {
    serial::copy_row(out, i + j, b, j);
    ++j;
  } else {
    serial::copy_row(out, i + j, a, i);
    ++i;
  }
}

IMPEL_ANY_SIDE
template <class A, class B, class Out, class Less>
IMPEL_HOST_DEVICE void merge_each(A a, index_t na, B b, index_t nb, Out out, Less& less) {
  index_t i = 0;
  index_t j = 0;
  while (i < na && j < nb) serial::merge_step(a, i, b, j, out, less);
  for (; i < na; ++i) serial::copy_row(out, i + j, a, i);
  for (; j < nb; ++j) serial::copy_row(out, i + j, b, j);
}

/// Whether two inputs and an output are arrays of one small type, or are all absent.
template <class A, class B, class Out>
inline constexpr bool are_small_arrays = (copies_bytes<A, Out> && copies_bytes<B, Out> &&
                                          is_small<std::remove_pointer_t<Out>>) ||
                                         !is_view<Out>;

template <class Rows, class In>
Rows as_rows(const In& in) {
  if constexpr (Rows::has_values) {
    return {const_cast<decltype(Rows::keys)>(in.keys),
            const_cast<decltype(Rows::values)>(in.values)};
  } else {
    return {const_cast<decltype(Rows::keys)>(in.keys), {}};
  }
}

IMPEL_ANY_SIDE
template <class A, class B, class Out, class Less>
IMPEL_HOST_DEVICE void merge_views(const A& a, index_t na, const B& b, index_t nb, const Out& out,
                                   Less& less) {
  if constexpr (on_host &&
                are_small_arrays<decltype(a.keys), decltype(b.keys), decltype(out.keys)> &&
                are_small_arrays<decltype(a.values), decltype(b.values), decltype(out.values)>) {
    using Rows = rows<std::remove_pointer_t<decltype(out.keys)>, decltype(out.values)>;
    serial::merge_rows(serial::as_rows<Rows>(a), na, serial::as_rows<Rows>(b), nb,
                       serial::as_rows<Rows>(out), less);
  } else {
    serial::merge_each(a, na, b, nb, out, less);
  }
}

IMPEL_ANY_SIDE
template <class A, class B, class Out, class Less>
IMPEL_HOST_DEVICE void run_merge(context& c, A a, length na, B b, length nb, Out out, Less less) {
  if (c.is_query()) return;
  serial::merge_views(a, na.get(), b, nb.get(), out, less);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
