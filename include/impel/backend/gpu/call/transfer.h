// Copies and fills that the runtime can do with no kernel.
#pragma once

#include "../../common/elements.h"
#include "context.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class In, class Out>
inline constexpr bool is_bytewise_fill = false;
template <class T>
inline constexpr bool is_bytewise_fill<repeated<T>, T*> = std::is_trivially_copyable_v<T>;

template <class T>
bool repeats_one_byte(const T& value) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(detail::address_of(value));
  for (std::size_t i = 1; i < sizeof(T); ++i) {
    if (bytes[i] != bytes[0]) return false;
  }
  return true;
}

/// Returns whether it did the copy.
template <class In, class Out>
bool copy_without_kernel(context& call, const In& in, length count, const Out& out) {
  if (count.bound == 0) return true;
  if (count.actual) return false;
  const auto items = static_cast<std::size_t>(count.bound);
  if constexpr (is_byte_copy<In, Out>) {
    if (in != out) call.transfer(out, in, items * sizeof *out);
    return true;
  } else if constexpr (is_bytewise_fill<In, Out>) {
    if (!gpu::repeats_one_byte(in.value)) return false;
    const int byte = *reinterpret_cast<const unsigned char*>(detail::address_of(in.value));
    call.clear(out, items * sizeof *out, byte);
    return true;
  } else {
    return false;
  }
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
