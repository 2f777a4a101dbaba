// find, select, unique and partition through rocPRIM. It tests only real elements, so any predicate
// goes.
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

#if ROCPRIM_VERSION >= 300400
/// Like Impel's kernel, find_first_of stops soon after a match.
template <class Flags, class Sink>
void run_find(context& call, Flags flags, length count, Sink sink) {
  if constexpr (fit_a_launch<Flags, Sink>) {
    const auto find = [&](void* room, std::size_t& bytes, hipStream_t stream) {
      return ::rocprim::find_first_of(room, bytes, amd::reader_as<bool>(flags),
                                      amd::reader(repeated<bool>{true}),
                                      amd::result_writer<index_t>(sink), size_of(count), 1,
                                      ::rocprim::equal_to<bool>{}, stream);
    };
    if (can_serve(call, count) && amd::call_rocprim(call, find)) return;
  }
  gpu::run_find(call, flags, count, sink);
}
#endif

struct keep_none {
  template <class T>
  IMPEL_HOST_DEVICE bool operator()(const T& /*item*/) const {
    return false;
  }
};

/// A stable partition into two outputs.
template <class In, class Keep, class Kept, class Rejected, class Count>
hipError_t split(void* room, std::size_t& bytes, In in, const Keep& keep, Kept kept,
                 Rejected rejected, Count kept_count, length count, hipStream_t stream) {
#if ROCPRIM_VERSION >= 300000
  if constexpr (gpu::has_own_range<Keep>) {
    return ::rocprim::partition_two_way(room, bytes, in, amd::flags_of(keep), kept, rejected,
                                        kept_count, size_of(count), stream);
  } else {
    return ::rocprim::partition_two_way(room, bytes, in, kept, rejected, kept_count, size_of(count),
                                        amd::as_returning<bool>(keep.predicate), stream);
  }
#else
  using T = typename std::iterator_traits<In>::value_type;
  return ::rocprim::partition_three_way(
      room, bytes, in, kept, amd::writer<T>(no_view{}), rejected, kept_count, size_of(count),
      amd::as_returning<bool>(keep.predicate), keep_none{}, stream);
#endif
}

template <class Keep>
inline constexpr bool can_split = gpu::has_own_range<Keep> ? is_at_least(3, 0)
                                                           : !gpu::compares_with_previous<Keep>;

template <class In, class Keep, class Kept, class Rejected, class Sink>
void run_select(context& call, In in, length count, Keep keep, Kept kept, Rejected rejected,
                Sink sink) {
  using T = view_value_t<In>;
  if constexpr (is_passive<T> && (!is_view<Rejected> ||
                                  can_split<Keep>)&&fit_a_launch<In, Keep, Kept, Rejected, Sink>) {
    if (can_look_back(call, count)) {
      const auto select = [&](void* room, std::size_t& bytes, hipStream_t stream) {
        const auto result = amd::result_writer<index_t>(sink);
        if constexpr (is_view<Rejected>) {
          return amd::split(room, bytes, amd::reader(in), keep, amd::writer<T>(kept),
                            amd::writer<T>(rejected), result, count, stream);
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
      };
      if (amd::call_rocprim(call, select)) return;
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
  if constexpr (is_passive<T> && fit_a_launch<Data, Predicate, Stencil, Sink>) {
    if (can_look_back(call, count)) {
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
      gpu::run_copy(call, unreversed<T>{parted.data(), &counts.data()->kept, count.bound}, count,
                    data);
      if (!call.is_size_query()) return;
    }
  }
  gpu::run_partition(call, data, count, keep, sink);
}

IMPEL_KERNELS_END
}  // namespace detail::amd
IMPEL_NAMESPACE_END
