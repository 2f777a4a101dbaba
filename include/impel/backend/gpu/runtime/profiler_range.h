// Shows a call by name on a profiler's timeline: through roctx in a HIP file, and else NVTX.
#pragma once

#include <cstdio>

#include "../../../core/config.h"

#if IMPEL_HAS_HIP && __has_include(<roctracer/roctx.h>)
#include <roctracer/roctx.h>
#elif IMPEL_HAS_HIP && __has_include(<rocprofiler-sdk-roctx/roctx.h>)
#include <rocprofiler-sdk-roctx/roctx.h>
#elif IMPEL_HAS_HIP
#error "IMPEL_PROFILED needs roctx: install ROCm's roctracer, and link with -lroctx64."
#elif __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#else
#error "IMPEL_PROFILED needs NVTX: add the folder that holds nvtx3/ to the include path."
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail {
IMPEL_KERNELS_BEGIN

/// A range named "impel::`call`" that lasts as long as this object.
class profiler_range {
 public:
  explicit profiler_range(const char* call) {
    char name[64];
    std::snprintf(name, sizeof name, "impel::%s", call);
#if IMPEL_HAS_HIP
    roctxRangePushA(name);
#else
    nvtxRangePushA(name);
#endif
  }

  profiler_range(const profiler_range&) = delete;
  profiler_range& operator=(const profiler_range&) = delete;

  ~profiler_range() {
#if IMPEL_HAS_HIP
    roctxRangePop();
#else
    nvtxRangePop();
#endif
  }
};

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
