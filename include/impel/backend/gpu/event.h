// A point in a stream, which the host or another stream can wait for.
#pragma once

#include "context.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// It is empty, and so ready, until it is first recorded. From then on it belongs to that device.
class event {
 public:
  event() = default;

  event(event&& other) noexcept
      : handle_(std::exchange(other.handle_, nullptr)),
        is_captured_(std::exchange(other.is_captured_, false)) {}

  event& operator=(event other) noexcept {
    std::swap(handle_, other.handle_);
    std::swap(is_captured_, other.is_captured_);
    return *this;
  }

  ~event() {
    if (handle_) discard(IMPEL_GPU(EventDestroy)(handle_));
  }

  /// Marks the end of what is now on the call's stream.
  void record(context& call) {
    if (call.is_dry_run()) return;
    if (!handle_) check(IMPEL_GPU(EventCreateWithFlags)(&handle_, IMPEL_GPU(EventDisableTiming)));
    is_captured_ = call.is_capturing();
    check(IMPEL_GPU(EventRecord)(handle_, call.enqueue()));
  }

  /// Makes the call's stream wait for it.
  void hold_back(context& call) const {
    if (handle_ && !call.is_dry_run())
      check(IMPEL_GPU(StreamWaitEvent)(call.enqueue(), handle_, 0));
  }

  bool ready() const {
    if (!handle_) return true;
    if (is_captured_) refuse_wait();
    const status_t status = IMPEL_GPU(EventQuery)(handle_);
    if (status != IMPEL_GPU(ErrorNotReady)) check(status);
    return status == IMPEL_GPU(Success);
  }

  void wait() const {
    if (is_captured_) refuse_wait();
    if (handle_) check(IMPEL_GPU(EventSynchronize)(handle_));
  }

 private:
  [[noreturn]] static void refuse_wait() {
    throw std::logic_error(
        "impel: this work was captured in a graph, and runs only when that is launched; launch the "
        "graph and wait for its stream.");
  }

  IMPEL_GPU(Event_t) handle_ = nullptr;
  /// Whether it was last recorded in a graph, where the host cannot wait for it.
  bool is_captured_ = false;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
