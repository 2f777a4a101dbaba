// reduce and scan through rocPRIM, whole and by key.
#pragma once

#include "call.h"
#include "cursor.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::amd {
IMPEL_KERNELS_BEGIN

template <class In, class T, class Op, class Sink>
void run_reduce(context& call, In in, length count, T init, Op op, Sink sink) {
  if constexpr (amd::is_builtin_fold<T, Op>()) {
    if (can_serve(count) && !call.is_deterministic()) {
      return amd::call_rocprim(call, [&](void* room, std::size_t& bytes, hipStream_t stream) {
        return ::rocprim::reduce(room, bytes, amd::reader_as<T>(in), amd::result_writer<T>(sink),
                                 init, size_of(count), amd::as_returning<T>(op), stream);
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
  if constexpr (amd::is_builtin_fold<T, Op>()) {
    if (can_serve(count) && !call.is_deterministic()) {
      return amd::call_rocprim(call, [&](void* room, std::size_t& bytes, hipStream_t stream) {
        const auto fold = amd::as_returning<T>(op);
        if constexpr (Seed::exclusive) {
          return ::rocprim::exclusive_scan(room, bytes, amd::reader_as<T>(in), amd::writer<T>(out),
                                           seed.value, size_of(count), fold, stream);
        } else if constexpr (Seed::has_value) {
          const auto items = amd::computed<T>(load_after_seed<T, In, Op>{in, seed.value, fold});
          return ::rocprim::inclusive_scan(room, bytes, items, amd::writer<T>(out), size_of(count),
                                           fold, stream);
        } else {
          return ::rocprim::inclusive_scan(room, bytes, amd::reader_as<T>(in), amd::writer<T>(out),
                                           size_of(count), fold, stream);
        }
      });
    }
  }
  gpu::run_scan(call, in, count, out, seed, op);
}

// By key, its tiles read their neighbours' keys while those write, and its reduce_by_key stores a
// partial fold before the whole one. So it serves only plain outputs that lie apart from inputs.

/// Whether it is known which memory a view reads.
template <class View>
inline constexpr bool is_traceable = std::is_pointer_v<View>;
template <class T>
inline constexpr bool is_traceable<repeated<T>> = true;

/// Takes `out` to be as long as `in`, which it may not be; a false alarm costs only the fast path.
template <class In, class T>
bool lie_apart([[maybe_unused]] const In& in, [[maybe_unused]] const T* out, length count) {
  if constexpr (std::is_pointer_v<In>) {
    const auto from = reinterpret_cast<std::uintptr_t>(in);
    const auto to = reinterpret_cast<std::uintptr_t>(out);
    return from + size_of(count) * sizeof *in <= to || to + size_of(count) * sizeof *out <= from;
  } else {
    return true;
  }
}

template <class Keys, class In, class Out, class Seed, class Equal, class Op>
void run_scan_by_key(context& call, Keys keys, In in, length count, Out out, Seed seed, Equal equal,
                     Op op) {
  using T = typename Seed::type;
  if constexpr (amd::is_builtin_fold<T, Op>() && std::is_pointer_v<Keys> &&
                std::is_pointer_v<Out> && Seed::exclusive == Seed::has_value) {
    if constexpr (are_passive<Keys>) {
      if (can_serve(count) && !call.is_deterministic() && amd::lie_apart(keys, out, count)) {
        return amd::call_rocprim(call, [&](void* room, std::size_t& bytes, hipStream_t stream) {
          if constexpr (Seed::exclusive) {
            return ::rocprim::exclusive_scan_by_key(
                room, bytes, amd::reader(keys), amd::reader_as<T>(in), amd::writer<T>(out),
                seed.value, size_of(count), amd::as_returning<T>(op),
                amd::as_returning<bool>(equal), stream);
          } else {
            return ::rocprim::inclusive_scan_by_key(
                room, bytes, amd::reader(keys), amd::reader_as<T>(in), amd::writer<T>(out),
                size_of(count), amd::as_returning<T>(op), amd::as_returning<bool>(equal), stream);
          }
        });
      }
    }
  }
  gpu::run_scan_by_key(call, keys, in, count, out, seed, equal, op);
}

template <class Keys, class Values, class KeysOut, class ValuesOut, class T, class Equal, class Op,
          class Sink>
void run_reduce_by_key(context& call, keyed<Keys, Values> in, length count,
                       keyed<KeysOut, ValuesOut> out, type_box<T> fold_type, Equal equal, Op op,
                       Sink sink) {
  if constexpr (amd::is_builtin_fold<T, Op>() && std::is_pointer_v<Keys> && is_traceable<Values> &&
                std::is_pointer_v<KeysOut> && std::is_same_v<ValuesOut, T*>) {
    if constexpr (are_passive<Keys>) {
      if (can_serve(count) && !call.is_deterministic() &&
          amd::lie_apart(in.keys, out.keys, count) && amd::lie_apart(in.keys, out.values, count) &&
          amd::lie_apart(in.values, out.keys, count) &&
          amd::lie_apart(in.values, out.values, count)) {
        return amd::call_rocprim(call, [&](void* room, std::size_t& bytes, hipStream_t stream) {
          return ::rocprim::reduce_by_key(
              room, bytes, amd::reader(in.keys), amd::reader_as<T>(in.values),
              static_cast<unsigned>(count.bound), amd::writer<view_value_t<Keys>>(out.keys),
              out.values, amd::result_writer<index_t>(sink), amd::as_returning<T>(op),
              amd::as_returning<bool>(equal), stream);
        });
      }
    }
  }
  gpu::run_reduce_by_key(call, in, count, out, fold_type, equal, op, sink);
}

IMPEL_KERNELS_END
}  // namespace detail::amd
IMPEL_NAMESPACE_END
