// Which device is current, and making that of a stream so.
#pragma once

#include "check.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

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

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
