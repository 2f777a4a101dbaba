// The least element of each chunk of a range.
#pragma once

#include "elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class In, class T, class Less>
struct find_chunk_minimum {
  In in;
  int chunk_log;
  T* minima;
  Less less;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t chunk) const {
    const index_t first = chunk << chunk_log;
    const index_t end = (chunk + 1) << chunk_log;
    if constexpr (std::is_integral_v<T>) {
      // In this form the loop vectorises.
      T least = in[first];
      for (index_t i = first; i < end; ++i) {
        T item = in[i];
        least = detail::holds(less, item, least) ? item : least;
      }
      minima[chunk] = least;
    } else {
      index_t least = first;
      for (index_t i = first + 1; i < end; ++i) {
        if (detail::holds(less, in[i], in[least])) least = i;
      }
      detail::construct(minima + chunk, static_cast<T>(in[least]));
    }
  }
};

IMPEL_KERNELS_BEGIN

/// Constructs in `minima` a least element of each chunk of 2^`chunk_log`.
IMPEL_ANY_SIDE
template <class Context, class In, class T, class Less, class... Generic>
IMPEL_HOST_DEVICE void run_chunk_minima(Context& c, In in, index_t chunks, int chunk_log, T* minima,
                                        Less less, Generic... /*yields*/) {
  run_bulk(c, indices{}, chunks, find_chunk_minimum<In, T, Less>{in, chunk_log, minima, less});
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
