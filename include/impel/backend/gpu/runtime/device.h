// Which device and stream are current, and which side reaches an address.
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
    const bool is_default =
        !stream || stream == legacy_stream() || stream == IMPEL_GPU(StreamPerThread);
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
         !reason_for_absence();
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
