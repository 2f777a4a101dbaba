// Which device and stream are current, which side reaches an address, and what changes while a
// stream is being captured in a graph.
#pragma once

#include "check.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

IMPEL_KERNELS_BEGIN
/// What a null stream means in this file.
inline stream_t default_stream() {
#if IMPEL_HAS_HIP ? defined(HIP_API_PER_THREAD_DEFAULT_STREAM) \
                  : defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
  return IMPEL_GPU(StreamPerThread);
#else
  return legacy_stream();
#endif
}
IMPEL_KERNELS_END

/// The handle that the runtime is given for a policy's stream, where a null one means `usual`.
inline stream_t resolve(stream_t stream, stream_t usual) {
  return !stream ? usual : is_legacy(stream) ? legacy_stream() : stream;
}

inline status_t wait_for(stream_t stream) {
  return IMPEL_GPU(StreamSynchronize)(resolve(stream, legacy_stream()));
}

inline int current_device() {
  int device = 0;
  check(IMPEL_GPU(GetDevice)(&device));
  return device;
}

/// Makes a stream's device current while it lives. Default streams are the current device's, so
/// they cost no runtime call.
class on_device_of {
 public:
  explicit on_device_of(stream_t stream) {
    const bool is_default = !stream || is_legacy(stream) || stream == IMPEL_GPU(StreamPerThread);
    if (!is_default) check(switch_.enter(stream));
  }

 private:
  device_switch switch_;
};

/// Why no GPU can be used, in the runtime's words, or null if one can.
inline const char* reason_for_absence() {
  int count = 0;
  const status_t status = IMPEL_GPU(GetDeviceCount)(&count);
  if (!is_answered(status)) return IMPEL_GPU(GetErrorString)(status);
  return count > 0 ? nullptr : IMPEL_GPU(GetErrorString)(IMPEL_GPU(ErrorNoDevice));
}

/// Whether the current device reads pageable host memory as quickly as pinned memory.
inline bool shares_host_memory() {
  int device = 0;
  int is_integrated = 0;
  int uses_host_tables = 0;
  discard(IMPEL_GPU(GetDevice)(&device));
  discard(IMPEL_GPU(DeviceGetAttribute)(&is_integrated, integrated_attribute, device));
  discard(IMPEL_GPU(DeviceGetAttribute)(&uses_host_tables, host_page_tables_attribute, device));
  return is_integrated != 0 || uses_host_tables != 0;
}

/// Whether the current device's kernels can touch pageable host memory, however slowly.
inline bool reaches_pageable_memory() {
  int device = 0;
  int reaches = 0;
  discard(IMPEL_GPU(GetDevice)(&device));
  discard(IMPEL_GPU(DeviceGetAttribute)(&reaches, pageable_access_attribute, device));
  return reaches != 0;
}

/// Whether `address` is in memory that the host cannot touch. It is safe to ask with no GPU.
inline bool is_beyond_host(const void* address) {
  address_facts facts;
  return is_answered(look_up_address(address, facts)) && facts.is_beyond_host;
}

/// Whether `address` is in memory that kernels cannot touch. It is false when the runtime is
/// unusable, which the call itself then reports.
inline bool is_beyond_gpu(const void* address) {
  address_facts facts;
  return is_answered(look_up_address(address, facts)) && facts.is_beyond_gpu &&
         !reason_for_absence() && !reaches_pageable_memory();
}

/// Asks the runtime nothing about the legacy stream, which cannot be captured.
inline bool is_capturing(stream_t stream) {
  if (is_legacy(stream)) return false;
  auto status = IMPEL_GPU(StreamCaptureStatusNone);
  check(IMPEL_GPU(StreamIsCapturing)(stream, &status));
  return status != IMPEL_GPU(StreamCaptureStatusNone);
}

/// Throws, and leaves the capture valid. `problem` follows the call's name.
[[noreturn]] IMPEL_COLD inline void refuse_in_capture(const std::string& problem) {
  throw std::logic_error(std::string("impel: ") + call_name::current() + " " + problem);
}

[[noreturn]] IMPEL_COLD inline void refuse_wait_in_capture() {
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
