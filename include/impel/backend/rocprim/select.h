// select, unique and partition through rocPRIM. It tests only real elements, so any predicate goes.
#pragma once

#include "call.h"
#include "cursor.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::amd {
IMPEL_KERNELS_BEGIN

template <class Keep>
auto flags_of(const Keep& keep) {
  return amd::reader_as<bool>(gpu::selection_flags<Keep>{keep});
}

struct keep_none {
  template <class T>
  IMPEL_HOST_DEVICE bool operator()(const T& /*item*/) const {
    return false;
  }
};

template <class In, class Keep, class Kept, class Rejected, class Sink>
void run_select(context& call, In in, length count, Keep keep, Kept kept, Rejected rejected,
                Sink sink) {
  using T = view_value_t<In>;
  constexpr bool tests_items = !gpu::has_own_range<Keep> && !gpu::compares_with_previous<Keep>;
  if constexpr (is_passive<T> && (!is_view<Rejected> || tests_items)) {
    if (can_serve(count)) {
      return amd::call_rocprim(call, [&](void* room, std::size_t& bytes, hipStream_t stream) {
        const auto result = amd::result_writer<index_t>(sink);
        if constexpr (is_view<Rejected>) {
          // The two-way partition reverses the rejected items; the three-way one is stable.
          return ::rocprim::partition_three_way(
              room, bytes, amd::reader(in), amd::writer<T>(kept), amd::writer<T>(no_view{}),
              amd::writer<T>(rejected), result, size_of(count),
              amd::as_returning<bool>(keep.predicate), keep_none{}, stream);
        } else if constexpr (gpu::has_own_range<Keep>) {
          return ::rocprim::select(room, bytes, amd::reader(in), amd::flags_of(keep),
                                   amd::writer<T>(kept), result, size_of(count), stream);
        } else if constexpr (gpu::compares_with_previous<Keep>) {
          return ::rocprim::unique(room, bytes, amd::reader(in), amd::writer<T>(kept), result,
                                   size_of(count), amd::as_returning<bool>(keep.equal), stream);
        } else {
          return ::rocprim::select(room, bytes, amd::reader(in), amd::writer<T>(kept), result,
                                   size_of(count), amd::as_returning<bool>(keep.predicate), stream);
        }
      });
    }
  }
  gpu::run_select(call, in, count, keep, kept, rejected, sink);
}

/// rocPRIM's partition with its rejected items, which it fills from the end, put back in order.
template <class T>
struct unreversed {
  using value_type = T;
  using reference = const T&;
  const T* items;
  const index_t* kept;
  index_t size;
  index_t start = 0;

  IMPEL_HOST_DEVICE const T& operator[](index_t i) const {
    const index_t position = start + i;
    return items[position < *kept ? position : size - 1 - (position - *kept)];
  }
  IMPEL_HOST_DEVICE unreversed operator+(index_t i) const { return {items, kept, size, start + i}; }
};

template <class Data, class Predicate, class Stencil, class Sink>
void run_partition(context& call, Data data, length count, keep_if<Predicate, Stencil> keep,
                   Sink sink) {
  using T = view_value_t<Data>;
  if constexpr (is_passive<T>) {
    if (can_serve(count)) {
      const scratch<T, context> parted(call, count.bound);
      const scratch<gpu::selection_counts, context> counts(call, 1);
      amd::call_rocprim(call, [&](void* room, std::size_t& bytes, hipStream_t stream) {
        const auto result =
            amd::result_writer<index_t>(gpu::counting_sink<Sink>{sink, count, counts.data()});
        if constexpr (is_view<Stencil>) {
          return ::rocprim::partition(room, bytes, amd::reader(data), amd::flags_of(keep),
                                      parted.data(), result, size_of(count), stream);
        } else {
          return ::rocprim::partition(room, bytes, amd::reader(data), parted.data(), result,
                                      size_of(count), amd::as_returning<bool>(keep.predicate),
                                      stream);
        }
      });
      return gpu::run_copy(call, unreversed<T>{parted.data(), &counts.data()->kept, count.bound},
                           count, data);
    }
  }
  gpu::run_partition(call, data, count, keep, sink);
}

IMPEL_KERNELS_END
}  // namespace detail::amd
IMPEL_NAMESPACE_END
