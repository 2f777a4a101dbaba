// The GPU system that this file is built for, if any, for code that chooses a side at run time.
#pragma once

#include "enabled.h"

#if IMPEL_HAS_CUDA || IMPEL_HAS_HIP
#include "gpu/runtime/device.h"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail {

struct no_gpu {
  using par_t = system::cpp::par_t;
  static constexpr bool exists = false;
  static constexpr const char* name = "a GPU";

  static const char* reason_for_absence() { return "this file has no GPU backend"; }
  static bool is_beyond_host(const void* /*address*/) { return false; }
  static bool is_capturing(const void* /*stream*/) { return false; }

  template <class Policy>
  static bool is_beyond_gpu(const Policy& /*policy*/, const void* /*address*/) {
    return true;
  }
};

#if IMPEL_HAS_CUDA || IMPEL_HAS_HIP
template <class Par>
struct gpu_system {
  using par_t = Par;
  static constexpr bool exists = true;
  static constexpr const char* name = gpu::runtime_name;

  static const char* reason_for_absence() { return gpu::reason_for_absence(); }
  static bool is_beyond_host(const void* address) { return gpu::is_beyond_host(address); }
  static bool is_capturing(gpu::stream_t stream) { return gpu::is_capturing(stream); }

  /// Until a capture ends, the runtime takes the graph's own memory for the host's.
  template <class Policy>
  static bool is_beyond_gpu(const Policy& policy, const void* address) {
    if (!gpu::is_beyond_gpu(address)) return false;
    const auto stream = detail::settings_of<gpu_settings<gpu::stream_t>>(policy).stream;
    return !is_capturing(stream) || !gpu::is_allocated_in_capture(address, stream);
  }
};
#endif

#if IMPEL_HAS_CUDA
using built_gpu = gpu_system<system::cuda::par_t>;
#elif IMPEL_HAS_HIP
using built_gpu = gpu_system<system::hip::par_t>;
#else
using built_gpu = no_gpu;
#endif

}  // namespace detail
IMPEL_NAMESPACE_END
