// What changes while a stream is being captured in a graph.
#pragma once

#include "check.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// Asks the runtime nothing about the legacy stream, which cannot be captured.
inline bool is_capturing(stream_t stream) {
  if (stream == legacy_stream()) return false;
  auto status = IMPEL_GPU(StreamCaptureStatusNone);
  check(IMPEL_GPU(StreamIsCapturing)(stream, &status));
  return status != IMPEL_GPU(StreamCaptureStatusNone);
}

/// Throws, and leaves the capture valid. `problem` follows the call's name.
[[noreturn]] inline void refuse_in_capture(const std::string& problem) {
  throw std::logic_error(std::string("impel: ") + call_name::current() + " " + problem);
}

[[noreturn]] inline void refuse_wait_in_capture() {
  refuse_in_capture(
      "must wait, which a stream that is being captured cannot; use the algorithm's impel::async:: "
      "form, or par_nosync if it returns no result.");
}

/// Lets this thread allocate lasting memory, which would otherwise invalidate a capture.
class relaxed_capture {
 public:
  relaxed_capture() { exchange(); }
  relaxed_capture(const relaxed_capture&) = delete;
  relaxed_capture& operator=(const relaxed_capture&) = delete;
  ~relaxed_capture() { exchange(); }

 private:
  void exchange() { discard(IMPEL_GPU(ThreadExchangeStreamCaptureMode)(&mode_)); }

  IMPEL_GPU(StreamCaptureMode) mode_ = IMPEL_GPU(StreamCaptureModeRelaxed);
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
