// A point in a stream, which the host or another stream can wait for.
#pragma once

#include "check.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// It is empty, and so ready, until it is first recorded. From then on it belongs to that device.
class event {
 public:
  event() = default;
  event(event&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}

  event& operator=(event other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }

  ~event() {
    if (handle_) discard(IMPEL_GPU(EventDestroy)(handle_));
  }

  /// Marks the end of what is now on `stream`.
  void record(stream_t stream) {
    if (!handle_) check(IMPEL_GPU(EventCreateWithFlags)(&handle_, IMPEL_GPU(EventDisableTiming)));
    check(IMPEL_GPU(EventRecord)(handle_, stream));
  }

  /// Makes `stream` wait for it.
  void hold_back(stream_t stream) const {
    if (handle_) check(IMPEL_GPU(StreamWaitEvent)(stream, handle_, 0));
  }

  bool ready() const {
    if (!handle_) return true;
    const status_t status = IMPEL_GPU(EventQuery)(handle_);
    if (status != IMPEL_GPU(ErrorNotReady)) check(status);
    return status == IMPEL_GPU(Success);
  }

  void wait() const {
    if (handle_) check(IMPEL_GPU(EventSynchronize)(handle_));
  }

 private:
  IMPEL_GPU(Event_t) handle_ = nullptr;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
