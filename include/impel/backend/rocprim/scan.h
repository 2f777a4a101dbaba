// reduce and scan through rocPRIM.
#pragma once

#include "call.h"
#include "cursor.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::amd {
IMPEL_KERNELS_BEGIN

template <class In, class T, class Op, class Sink>
void run_reduce(context& call, In in, length count, T init, Op op, Sink sink) {
  if constexpr (is_builtin_fold<T, Op>()) {
    if (can_serve(count) && !call.is_deterministic()) {
      return call_rocprim(call, [&](void* room, std::size_t& bytes, hipStream_t stream) {
        return ::rocprim::reduce(room, bytes, reader_as<T>(in), result_writer<T>(sink), init,
                                 size_of(count), as_returning<T>(op), stream);
      });
    }
  }
  gpu::run_reduce(call, in, count, init, op, sink);
}

/// rocPRIM's inclusive scan has no initial value, so this folds it into the first element.
template <class T, class In, class Op>
struct load_after_seed {
  In in;
  T seed;
  returning<T, Op> op;

  IMPEL_HOST_DEVICE IMPEL_INLINE T operator()(index_t i) const {
    const auto item = static_cast<T>(in[i]);
    return i == 0 ? op(seed, item) : item;
  }
};

template <class In, class Out, class Seed, class Op>
void run_scan(context& call, In in, length count, Out out, Seed seed, Op op) {
  using T = typename Seed::type;
  if constexpr (is_builtin_fold<T, Op>()) {
    if (can_serve(count) && !call.is_deterministic()) {
      return call_rocprim(call, [&](void* room, std::size_t& bytes, hipStream_t stream) {
        const auto fold = as_returning<T>(op);
        if constexpr (Seed::exclusive) {
          return ::rocprim::exclusive_scan(room, bytes, reader_as<T>(in), writer<T>(out),
                                           seed.value, size_of(count), fold, stream);
        } else if constexpr (Seed::has_value) {
          const auto items = computed<T>(load_after_seed<T, In, Op>{in, seed.value, fold});
          return ::rocprim::inclusive_scan(room, bytes, items, writer<T>(out), size_of(count), fold,
                                           stream);
        } else {
          return ::rocprim::inclusive_scan(room, bytes, reader_as<T>(in), writer<T>(out),
                                           size_of(count), fold, stream);
        }
      });
    }
  }
  gpu::run_scan(call, in, count, out, seed, op);
}

IMPEL_KERNELS_END
}  // namespace detail::amd
IMPEL_NAMESPACE_END
