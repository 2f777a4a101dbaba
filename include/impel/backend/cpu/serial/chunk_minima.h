// The least element of each chunk of a range, on any CPU context.
#pragma once

#include "bulk.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <class In, class T, class Less>
struct find_chunk_minimum {
  In in;
  int chunk_log;
  T* minima;
  Less less;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t chunk) const {
    const auto items = serial::borrow(in, chunk << chunk_log);
    const index_t size = index_t{1} << chunk_log;
    if constexpr (std::is_integral_v<T>) {
      // In this form the loop vectorises.
      T least = items[0];
      for (index_t i = 0; i < size; ++i) {
        T item = items[i];
        least = detail::holds(less, item, least) ? item : least;
      }
      minima[chunk] = least;
    } else {
      index_t least = 0;
      for (index_t i = 1; i < size; ++i) {
        if (detail::holds(less, items[i], items[least])) least = i;
      }
      detail::construct(minima + chunk, serial::copy_as<T>(items[least]));
    }
  }
};

IMPEL_ANY_SIDE
template <class Context, class In, class T, class Less,
          std::enable_if_t<std::is_base_of_v<cpu_context, Context>, int> = 0>
IMPEL_HOST_DEVICE void run_chunk_minima(Context& c, In in, index_t chunks, int chunk_log, T* minima,
                                        Less less) {
  run_bulk(c, indices{}, chunks, find_chunk_minimum<In, T, Less>{in, chunk_log, minima, less});
}

IMPEL_HOST_DEVICE inline index_t cheap_sort_length(const cpu_context& /*c*/) {
  return tuning::cheap_sort;
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
