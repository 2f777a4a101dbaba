// select, unique and partition through rocPRIM. It tests only real elements, so any predicate goes.
#pragma once

#include "call.h"
#include "cursor.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::amd {
IMPEL_KERNELS_BEGIN

template <class Predicate, class Stencil>
struct passes {
  Predicate predicate;
  Stencil stencil;

  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(index_t i) const {
    auto&& element = stencil[i];
    return static_cast<bool>(predicate(element));
  }
};

template <class Equal, class Keys>
struct starts_run {
  Equal equal;
  Keys keys;

  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(index_t i) const {
    if (i == 0) return true;
    auto&& before = keys[i - 1];
    auto&& key = keys[i];
    return !static_cast<bool>(equal(before, key));
  }
};

// The one-sided selection for each kind of `keep`.
template <class Predicate, class Stencil, class Items, class Kept, class Count>
hipError_t select_kept(void* room, std::size_t& bytes, const keep_if<Predicate, Stencil>& keep,
                       Items items, Kept kept, Count result, std::size_t size, hipStream_t stream) {
  if constexpr (is_view<Stencil>) {
    const auto flags = computed<bool>(passes<Predicate, Stencil>{keep.predicate, keep.stencil});
    return ::rocprim::select(room, bytes, items, flags, kept, result, size, stream);
  } else {
    return ::rocprim::select(room, bytes, items, kept, result, size,
                             as_returning<bool>(keep.predicate), stream);
  }
}

template <class Equal, class Keys, class Items, class Kept, class Count>
hipError_t select_kept(void* room, std::size_t& bytes, const keep_run_heads<Equal, Keys>& keep,
                       Items items, Kept kept, Count result, std::size_t size, hipStream_t stream) {
  if constexpr (is_view<Keys>) {
    const auto flags = computed<bool>(starts_run<Equal, Keys>{keep.equal, keep.keys});
    return ::rocprim::select(room, bytes, items, flags, kept, result, size, stream);
  } else {
    return ::rocprim::unique(room, bytes, items, kept, result, size, as_returning<bool>(keep.equal),
                             stream);
  }
}

struct keep_none {
  template <class T>
  IMPEL_HOST_DEVICE bool operator()(const T& /*item*/) const {
    return false;
  }
};

template <class Keep>
inline constexpr bool tests_items = false;
template <class Predicate>
inline constexpr bool tests_items<keep_if<Predicate, no_view>> = true;

template <class In, class Keep, class Kept, class Rejected, class Sink>
void run_select(context& call, In in, length count, Keep keep, Kept kept, Rejected rejected,
                Sink sink) {
  using T = view_value_t<In>;
  if constexpr (is_passive<T> && (!is_view<Rejected> || tests_items<Keep>)) {
    if (can_serve(count)) {
      return call_rocprim(call, [&](void* room, std::size_t& bytes, hipStream_t stream) {
        const auto result = result_writer<index_t>(sink);
        if constexpr (is_view<Rejected>) {
          // The two-way partition reverses the rejected side; the three-way one is stable.
          return ::rocprim::partition_three_way(
              room, bytes, reader(in), writer<T>(kept), writer<T>(no_view{}), writer<T>(rejected),
              result, size_of(count), as_returning<bool>(keep.predicate), keep_none{}, stream);
        } else {
          return amd::select_kept(room, bytes, keep, reader(in), writer<T>(kept), result,
                                  size_of(count), stream);
        }
      });
    }
  }
  gpu::run_select(call, in, count, keep, kept, rejected, sink);
}

/// rocPRIM's partition with its rejected side, which it fills from the end, put back in order.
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

template <class Sink>
struct keep_and_report {
  index_t* copy;
  Sink sink;

  IMPEL_HOST_DEVICE void operator()(index_t kept) const { sink(*copy = kept); }
};

template <class Data, class Predicate, class Stencil, class Sink>
void run_partition(context& call, Data data, length count, keep_if<Predicate, Stencil> keep,
                   Sink sink) {
  using T = view_value_t<Data>;
  if constexpr (is_passive<T>) {
    if (can_serve(count)) {
      const scratch<T, context> parted(call, count.bound);
      const scratch<index_t, context> kept(call, 1);
      call_rocprim(call, [&](void* room, std::size_t& bytes, hipStream_t stream) {
        const auto result = result_writer<index_t>(keep_and_report<Sink>{kept.data(), sink});
        if constexpr (is_view<Stencil>) {
          const auto flags =
              computed<bool>(passes<Predicate, Stencil>{keep.predicate, keep.stencil});
          return ::rocprim::partition(room, bytes, reader(data), flags, parted.data(), result,
                                      size_of(count), stream);
        } else {
          return ::rocprim::partition(room, bytes, reader(data), parted.data(), result,
                                      size_of(count), as_returning<bool>(keep.predicate), stream);
        }
      });
      return gpu::run_copy(call, unreversed<T>{parted.data(), kept.data(), count.bound}, count,
                           data);
    }
  }
  gpu::run_partition(call, data, count, keep, sink);
}

IMPEL_KERNELS_END
}  // namespace detail::amd
IMPEL_NAMESPACE_END
