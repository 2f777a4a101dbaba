// Lets a GPU without XNACK reach the host's heap and stack, by telling its driver of each range.
#pragma once

#include <pthread.h>

#include <atomic>
#include <cstdint>

#include "../backend/gpu/runtime/check.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::stdpar::shared_pages {

/// An allocation must succeed on a machine with no GPU too, so the next call reports the failure.
inline std::atomic<hipError_t> failure{hipSuccess};

inline hipError_t try_to_share(const void* memory, std::size_t bytes) noexcept {
  // The runtime may allocate through a template that this program instantiated.
  static thread_local bool is_sharing = false;
  if (!memory || bytes == 0 || is_sharing) return hipSuccess;
  is_sharing = true;
  int current = 0;
  hipError_t status = hipGetDevice(&current);
  if (status == hipSuccess)
    status = hipMemAdvise(memory, bytes, hipMemAdviseSetAccessedBy, current);
  gpu::discard(status);
  is_sharing = false;
  return status;
}

inline void share(const void* memory, std::size_t bytes) noexcept {
  if (const hipError_t status = try_to_share(memory, bytes); status != hipSuccess)
    failure.store(status);
}

inline const char* top_of_stack() {
  pthread_attr_t attributes;
  if (const int error = pthread_getattr_np(pthread_self(), &attributes))
    throw system_error(error, generic_category(), "impel: cannot find this thread's stack");
  void* bottom = nullptr;
  std::size_t bytes = 0;
  pthread_attr_getstack(&attributes, &bottom, &bytes);
  pthread_attr_destroy(&attributes);
  return static_cast<const char*>(bottom) + bytes;
}

/// Shares the frames of the callers, which hold what a lambda captures by reference.
IMPEL_OUT_OF_LINE inline void before_call() {
  static thread_local const char* shared_from = top_of_stack();
  const auto* const frame = static_cast<const char*>(__builtin_frame_address(0));
  if (frame < shared_from) {
    share(frame, static_cast<std::size_t>(shared_from - frame));
    shared_from = frame;
  }
  if (const hipError_t status = failure; status != hipSuccess) {
    throw system_error(static_cast<int>(status), gpu::category(),
                       "impel: the GPU was refused the host's memory; its driver needs "
                       "heterogeneous memory management");
  }
}

}  // namespace detail::stdpar::shared_pages
IMPEL_NAMESPACE_END
