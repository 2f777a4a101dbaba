// Turns a runtime status into an exception that names the call and the cause.
#pragma once

#include "../../../core/call_name.h"
#include "../../../core/error.h"
#include "../vendor/platform.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

class runtime_category final : public std::error_category {
 public:
  const char* name() const noexcept override { return runtime_name; }

  IMPEL_COLD std::string message(int code) const override {
    const auto status = static_cast<status_t>(code);
    std::string text = std::string(IMPEL_GPU(GetErrorName)(status)) + ": ";
    text += IMPEL_GPU(GetErrorString)(status);
    if (status == IMPEL_GPU(ErrorNoDevice) || status == IMPEL_GPU(ErrorInsufficientDriver) ||
        status == IMPEL_GPU(ErrorInvalidDevice)) {
      text += " (with no GPU or driver, use a CPU policy: seq, host, omp::par or tbb::par)";
    } else if (status == IMPEL_GPU(ErrorStreamCaptureUnsupported) ||
               status == IMPEL_GPU(ErrorStreamCaptureImplicit)) {
      text +=
          " (during a graph's capture, use only impel::async:: forms, par_nosync and "
          "stream_vector, on the captured stream)";
    }
    return text;
  }
};

inline const std::error_category& category() {
  static const runtime_category instance{};
  return instance;
}

[[noreturn]] IMPEL_COLD inline void report_failure(status_t status) {
  discard(status);
  throw system_error(static_cast<int>(status), category(), call_name::current());
}

inline void check(status_t status) {
  if (status != IMPEL_GPU(Success)) report_failure(status);
}

inline void check_allocation(status_t status, std::size_t bytes) {
  if (status != out_of_memory) return check(status);
  discard(status);
  throw bad_alloc(bytes, call_name::current());
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
