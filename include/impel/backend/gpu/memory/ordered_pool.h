// Memory that is taken and given back in a stream's order, from the runtime's pool or from Impel's.
#pragma once

#include <cstdlib>

#include "event_pool.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

enum class pool_use : char { never, in_captures, always };

IMPEL_COLD inline pool_use choose_pool_use() {
  pool_use wanted = runtime_pools_are_sound ? pool_use::always : pool_use::in_captures;
  if (const char* asked = std::getenv("IMPEL_RUNTIME_POOLS"); asked && *asked) {
    if ((*asked != '0' && *asked != '1') || asked[1] != 0) {
      throw std::invalid_argument(
          "impel: IMPEL_RUNTIME_POOLS is neither 0 nor 1; set it to one of them, or unset it.");
    }
    wanted = *asked == '1' ? pool_use::always : pool_use::never;
  }
  int devices = 0;
  check(IMPEL_GPU(GetDeviceCount)(&devices));
  for (int device = 0; device < devices; ++device) {
    int has_pools = 0;
    check(IMPEL_GPU(DeviceGetAttribute)(&has_pools, pools_attribute, device));
    if (has_pools == 0) return pool_use::never;
  }
  return wanted;
}

/// When the runtime's pools serve. All devices get one answer, so a free need not ask whose it is.
IMPEL_OUT_OF_LINE inline pool_use runtime_pool_use() {
  static const pool_use chosen = choose_pool_use();
  return chosen;
}

/// The pool's device must be current in every call.
class ordered_pool {
 public:
  IMPEL_OUT_OF_LINE status_t take(void*& memory, std::size_t bytes, stream_t stream) {
    const pool_use use = runtime_pool_use();
    if (use != pool_use::always && !is_capturing(stream)) return own_.take(memory, bytes, stream);
    if (use == pool_use::never) return own_.take_for_graph(memory, bytes, stream);
    return IMPEL_GPU(MallocFromPoolAsync)(&memory, bytes, runtime_.handle(), stream);
  }

  /// Calls `find()` for the pool only if that needs to know.
  template <class Find>
  static void give_back(void* memory, stream_t stream, Find find) noexcept {
    try {
      const pool_use use = runtime_pool_use();
      if (use != pool_use::always && !is_capturing(stream)) {
        const on_device_of device(stream);
        find().own_.give_back(memory, stream);
      } else if (use != pool_use::never) {
        discard(IMPEL_GPU(FreeAsync)(memory, stream));
      }
    } catch (...) {
      discard(IMPEL_GPU(Free)(memory));
    }
  }

  /// The bytes that it has from the runtime, in use or not.
  std::size_t held() const { return runtime_.held() + own_.held(); }

  void keep_at_most(std::size_t bytes) {
    runtime_.keep_at_most(bytes);
    own_.keep_at_most(bytes);
  }

  /// For callers that may wait. The runtime's pool does this by itself, at every wait.
  void shed() noexcept { own_.shed(); }

  /// Gives back what is idle, which takes a wait for the whole device.
  void trim() {
    runtime_.trim();
    own_.trim();
  }

  /// After a device reset.
  void forget() {
    runtime_.forget();
    own_.forget();
  }

 private:
  runtime_pool runtime_;
  event_pool own_;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
