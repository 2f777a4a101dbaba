// Device memory for one call at a time, which spares it allocating and clearing.
#pragma once

#include "../runtime/device.h"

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
  /// The name of the stream that it is queued on, or null.
  const void* queue = nullptr;
  IMPEL_GPU(Event_t) last_use = nullptr;

  char* half(int which) const { return data + static_cast<std::size_t>(which) * half_bytes; }
  char* plain() const { return data + 2 * half_bytes; }

  /// Never null. One handle stands for every thread's own stream.
  static const void* name_of(stream_t stream) {
    static thread_local const char thread = 0;
    if (stream == IMPEL_GPU(StreamPerThread)) return &thread;
    return stream ? static_cast<const void*>(stream) : &bytes;
  }

  /// Returns whether it could mark the end of the work that uses it.
  bool leave_queued(stream_t stream) noexcept {
    if (!last_use &&
        !is_answered(IMPEL_GPU(EventCreateWithFlags)(&last_use, IMPEL_GPU(EventDisableTiming)))) {
      return false;
    }
    if (!is_answered(IMPEL_GPU(EventRecord)(last_use, stream))) return false;
    queue = name_of(stream);
    return true;
  }

  /// Succeeds if work that is now put on `stream` may use it.
  status_t open_to(stream_t stream) const {
    if (!queue) return IMPEL_GPU(Success);
    if (queue == name_of(stream)) {
      // A new stream may have the name of one that was destroyed with work pending.
      return stream == legacy_stream() ? IMPEL_GPU(Success)
                                       : IMPEL_GPU(StreamWaitEvent)(stream, last_use, 0);
    }
    const relaxed_capture may_ask;
    return IMPEL_GPU(EventQuery)(last_use);
  }
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
