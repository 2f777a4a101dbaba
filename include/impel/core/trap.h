// The way to fail where nothing can be thrown.
#pragma once

#include "config.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Ends the kernel or, on the host, the program.
[[noreturn]] IMPEL_HOST_DEVICE inline void trap() {
#if IMPEL_DEVICE_PASS && IMPEL_NVCC
  __trap();
  __builtin_unreachable();
#else
  __builtin_trap();
#endif
}

}  // namespace detail
IMPEL_NAMESPACE_END
