// Device memory for one call at a time, which spares it allocating and clearing.
#pragma once

#include "queued_use.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// It has two halves that start as zeros. Primitives use them in turn, and each one's kernel clears
/// what the last left in the other half.
///
/// A call that does not wait leaves it queued. Its stream's later calls may take it at once, and
/// others when that stream has caught up.
struct scratch_slab {
  static constexpr std::size_t half_bytes = std::size_t{1} << 20;
  static constexpr std::size_t plain_bytes = std::size_t{8} << 20;
  static constexpr std::size_t bytes = 2 * half_bytes + plain_bytes;

  char* data;
  scratch_slab* next = nullptr;
  std::size_t dirty_bytes[2] = {half_bytes, half_bytes};
  int turn = 0;
  queued_use use = {};

  char* half(int which) const { return data + static_cast<std::size_t>(which) * half_bytes; }
  char* plain() const { return data + 2 * half_bytes; }
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
