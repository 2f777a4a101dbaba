// The work on a stream that may still be using some memory.
#pragma once

#include "../runtime/device.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// That stream's later work may use the memory at once, and others' when it has caught up.
struct queued_use {
  /// The name of the stream that it is queued on, or null.
  const void* queue = nullptr;
  IMPEL_GPU(Event_t) last_use = nullptr;

  /// Never null. One handle stands for every thread's own stream.
  static const void* name_of(stream_t stream) {
    static const char null_stream = 0;
    static thread_local const char thread = 0;
    if (stream == IMPEL_GPU(StreamPerThread)) return &thread;
    return stream ? static_cast<const void*>(stream) : &null_stream;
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

  /// Succeeds if the work is over.
  status_t query() const {
    if (!queue) return IMPEL_GPU(Success);
    const relaxed_capture may_ask;
    return IMPEL_GPU(EventQuery)(last_use);
  }

  /// Succeeds if work that is now put on `stream` may use the memory.
  status_t open_to(stream_t stream) const {
    if (queue != name_of(stream)) return query();
    // A new stream may have the name of one that was destroyed with work pending.
    return stream == legacy_stream() ? IMPEL_GPU(Success)
                                     : IMPEL_GPU(StreamWaitEvent)(stream, last_use, 0);
  }

  void destroy_event() const {
    if (last_use) discard(IMPEL_GPU(EventDestroy)(last_use));
  }
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
