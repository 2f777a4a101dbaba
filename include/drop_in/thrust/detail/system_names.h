// Names from the insides of Thrust's systems that programs have come to use.
#pragma once

#include "../../../impel/execution_policy.h"
#include "../../../impel/system_error.h"
#include "config.h"

THRUST_NAMESPACE_BEGIN

// Each new `detail` would hide the library's own from the namespace around it, so it includes it.
namespace system::detail {
using namespace thrust::detail;
using system::bad_alloc;
}  // namespace system::detail

#define IMPEL_SYSTEM_NAMES(name)   \
  namespace system::name::detail { \
  using namespace thrust::detail;  \
  using name::execution_policy;    \
  using name::par_t;               \
  using name::tag;                 \
  }
IMPEL_SYSTEM_NAMES(cpp)
IMPEL_SYSTEM_NAMES(omp)
IMPEL_SYSTEM_NAMES(tbb)
IMPEL_SYSTEM_NAMES(cuda)
IMPEL_SYSTEM_NAMES(hip)
#undef IMPEL_SYSTEM_NAMES

// Thrust has a type for each set of options; here they are run-time data in `par_t`.
// `stream(policy)` is the stream that a policy runs on.
#define IMPEL_STREAM_NAMES(name, handle)                                                      \
  namespace system::name {                                                                    \
  using execute_on_stream = par_t;                                                            \
  using execute_on_stream_nosync = par_t;                                                     \
  using par_nosync_t = par_t;                                                                 \
  template <class Derived>                                                                    \
  using execute_on_stream_base = options<Derived>;                                            \
  template <class Derived>                                                                    \
  using execute_on_stream_nosync_base = options<Derived>;                                     \
  template <class Derived>                                                                    \
  IMPEL_HOST_DEVICE auto stream(const execution_policy<Derived>& policy) {                    \
    using settings = thrust::detail::gpu_settings<handle>;                                    \
    return thrust::detail::settings_of<settings>(static_cast<const Derived&>(policy)).stream; \
  }                                                                                           \
  }
IMPEL_STREAM_NAMES(cuda, ::CUstream_st*)
IMPEL_STREAM_NAMES(hip, ::ihipStream_t*)
#undef IMPEL_STREAM_NAMES

THRUST_NAMESPACE_END
