// merge and the binary searches through rocPRIM.
#pragma once

#include "call.h"
#include "cursor.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::amd {
IMPEL_KERNELS_BEGIN

/// rocPRIM holds both inputs in the first one's type.
template <class A, class B>
inline constexpr bool can_merge = are_passive<A>&& std::is_same_v<view_value_t<A>, view_value_t<B>>;

/// Every thread of the last block of rocPRIM's partitioning stores an index, wanted or not.
inline constexpr std::size_t merge_overrun_bytes = 1024 * sizeof(unsigned);

template <class KeysA, class ValuesA, class KeysB, class ValuesB, class KeysOut, class ValuesOut,
          class Less>
void run_merge(context& call, keyed<KeysA, ValuesA> a, length a_count, keyed<KeysB, ValuesB> b,
               length b_count, keyed<KeysOut, ValuesOut> out, Less less) {
  if constexpr (can_merge<KeysA, KeysB> && can_merge<ValuesA, ValuesB> &&
                can_merge_by<view_value_t<KeysA>, Less> &&
                fit_a_launch<decltype(a), decltype(b), decltype(out)>) {
    if (can_serve(call, a_count) && can_serve(call, b_count) &&
        can_serve(call, a_count.bound + b_count.bound, longest_narrow)) {
      const wide_size a_size = size_of(a_count, longest_narrow);
      const wide_size b_size = size_of(b_count, longest_narrow);
      const auto merge = [&](void* room, std::size_t& bytes, hipStream_t stream) {
        const auto keys = amd::writer<view_value_t<KeysA>>(out.keys);
        if constexpr (is_view<ValuesA>) {
          return ::rocprim::merge(room, bytes, amd::reader(a.keys), amd::reader(b.keys), keys,
                                  amd::reader(a.values), amd::reader(b.values),
                                  amd::writer<view_value_t<ValuesA>>(out.values), a_size, b_size,
                                  amd::as_returning<bool>(less), stream);
        } else {
          return ::rocprim::merge(room, bytes, amd::reader(a.keys), amd::reader(b.keys), keys,
                                  a_size, b_size, amd::as_returning<bool>(less), stream);
        }
      };
      if (amd::call_rocprim(call, merge, merge_overrun_bytes)) return;
    }
  }
  gpu::run_merge(call, a, a_count, b, b_count, out, less);
}

template <search_result Wanted, class Sorted, class Queries, class Out, class Less>
void run_search(context& call, choice<Wanted> wanted, Sorted sorted, length count, Queries queries,
                length query_count, Out out, Less less) {
  if constexpr (are_passive<Sorted, Queries> && fit_a_launch<Sorted, Queries, Out, Less>) {
    if (can_serve(call, count) && can_serve(call, query_count)) {
      const auto search = [&](void* room, std::size_t& bytes, hipStream_t stream) {
        const auto order = amd::as_returning<bool>(less);
        if constexpr (Wanted == search_result::lower_bound) {
          return ::rocprim::lower_bound(room, bytes, amd::reader(sorted), amd::reader(queries),
                                        amd::writer<index_t>(out), size_of(count),
                                        size_of(query_count), order, stream);
        } else if constexpr (Wanted == search_result::upper_bound) {
          return ::rocprim::upper_bound(room, bytes, amd::reader(sorted), amd::reader(queries),
                                        amd::writer<index_t>(out), size_of(count),
                                        size_of(query_count), order, stream);
        } else {
          return ::rocprim::binary_search(room, bytes, amd::reader(sorted), amd::reader(queries),
                                          amd::writer<bool>(out), size_of(count),
                                          size_of(query_count), order, stream);
        }
      };
      if (amd::call_rocprim(call, search)) return;
    }
  }
  gpu::run_search(call, wanted, sorted, count, queries, query_count, out, less);
}

IMPEL_KERNELS_END
}  // namespace detail::amd
IMPEL_NAMESPACE_END
