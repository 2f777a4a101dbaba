// Names from the insides of Thrust's systems that programs have come to use.
#pragma once

#include "../../../impel/algorithm/for_each.h"
#include "../../../impel/backend/enabled.h"
#include "../../../impel/dispatch/arguments.h"
#include "../../../impel/execution/select_system.h"
#include "../../../impel/execution_policy.h"
#include "../../../impel/iterator/counting_iterator.h"
#include "../../../impel/system_error.h"
#include "config.h"

THRUST_NAMESPACE_BEGIN

namespace detail {

using host_t = plain_t<decltype(host)>;
using device_t = plain_t<decltype(device)>;

template <class... Systems>
inline constexpr bool are_any_system =
    (std::is_base_of_v<execution_policy<any_system_tag>, Systems> && ...);

/// A program may have an any_system_tag of its own, which yields to all but its like.
template <class... Systems>
using minimum_system_t =
    common_system_t<std::conditional_t<are_any_system<Systems> && !are_any_system<Systems...>,
                                       any_system_tag, Systems>...>;
template <class... Systems>
using minimum_system = type_box<minimum_system_t<Systems...>>;

template <class Derived>
IMPEL_HOST_DEVICE execution_policy_base<Derived>& strip_const(
    const execution_policy_base<Derived>& policy) {
  return derived_cast(policy);
}

}  // namespace detail

// Each new `detail` would hide the library's own from the namespace around it, so it includes it.
namespace system::detail {
using namespace thrust::detail;
using system::bad_alloc;

namespace sequential {

template <class Derived>
using execution_policy = cpp::execution_policy<Derived>;
using cpp::tag;

}  // namespace sequential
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

// The stream of a policy that names none, which a file's flags choose.
namespace system::cuda {
IMPEL_KERNELS_BEGIN
IMPEL_HOST_DEVICE inline ::CUstream_st* default_stream() {
#if IMPEL_HAS_CUDA && defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
  return cudaStreamPerThread;
#elif IMPEL_HAS_CUDA
  return cudaStreamLegacy;
#else
  return nullptr;
#endif
}
IMPEL_KERNELS_END
}  // namespace system::cuda

namespace system::hip {
IMPEL_KERNELS_BEGIN
IMPEL_HOST_DEVICE inline ::ihipStream_t* default_stream() {
#if IMPEL_HAS_HIP && defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
  return hipStreamPerThread;
#else
  return nullptr;
#endif
}
IMPEL_KERNELS_END
}  // namespace system::hip

// Thrust has a type for each set of options; here they are run-time data in `par_t`.
// `stream(policy)` is the stream that a policy runs on.
#define IMPEL_STREAM_NAMES(name, handle)                                                           \
  namespace system::name {                                                                         \
  using execute_on_stream = par_t;                                                                 \
  using execute_on_stream_nosync = par_t;                                                          \
  using par_nosync_t = par_t;                                                                      \
  template <class Derived>                                                                         \
  using execute_on_stream_base = options<Derived>;                                                 \
  template <class Derived>                                                                         \
  using execute_on_stream_nosync_base = options<Derived>;                                          \
  IMPEL_KERNELS_BEGIN                                                                              \
  template <class Derived>                                                                         \
  IMPEL_HOST_DEVICE handle stream(const execution_policy<Derived>& policy) {                       \
    using settings = thrust::detail::gpu_settings<handle>;                                         \
    const auto named = thrust::detail::settings_of<settings>(static_cast<const Derived&>(policy)); \
    return named.stream ? named.stream : name::default_stream();                                   \
  }                                                                                                \
  IMPEL_KERNELS_END                                                                                \
  /* What select_system gives for a CPU's system and this one. It copies between their memories.   \
   */                                                                                              \
  template <class First, class Second>                                                             \
  struct cross_system : options<cross_system<First, Second>> {                                     \
    using own_policy = cross_system;                                                               \
    cross_system() = default;                                                                      \
    IMPEL_HOST_DEVICE cross_system(const thrust::execution_policy<First>& first,                   \
                                   const thrust::execution_policy<Second>& second) {               \
      if constexpr (thrust::detail::is_gpu<First>) {                                               \
        this->settings.stream = name::stream(static_cast<const First&>(first));                    \
      } else {                                                                                     \
        this->settings.stream = name::stream(static_cast<const Second&>(second));                  \
      }                                                                                            \
    }                                                                                              \
  };                                                                                               \
  }                                                                                                \
  template <class First, class Second>                                                             \
  inline constexpr bool detail::trusts_tags<system::name::cross_system<First, Second>> = true;
IMPEL_STREAM_NAMES(cuda, ::CUstream_st*)
IMPEL_STREAM_NAMES(hip, ::ihipStream_t*)
#undef IMPEL_STREAM_NAMES

namespace system::detail::generic {

/// Loses to every other overload, since any policy converts to it.
struct tag {
  template <class Policy>
  IMPEL_HOST_DEVICE tag(const Policy& /*policy*/) {}  // NOLINT(google-explicit-constructor)
};

/// The one among the systems that serves them all; the device's, if any would do. A CPU's and a
/// GPU's give a cross_system.
template <class First, class... Rest>
IMPEL_HOST_DEVICE decltype(auto) select_system(
    [[maybe_unused]] const thrust::execution_policy<First>& first,
    [[maybe_unused]] const thrust::execution_policy<Rest>&... rest) {
  using common = common_system_t<First, Rest...>;
  if constexpr (std::is_same_v<common, any_system_tag>) {
    return device_system_tag{};
  } else if constexpr (std::is_same_v<common, First>) {
    return thrust::detail::derived_cast(first);
  } else if constexpr ((std::is_same_v<common, Rest> || ...)) {
    return generic::select_system(rest...);
  } else if constexpr (!std::is_same_v<common, mixed_systems>) {
    return common{};
  } else {
    static_assert(sizeof...(Rest) == 1,
                  "impel: no one system serves both host and device; copy the data to one side.");
#if IMPEL_HAS_HIP
    return hip::cross_system<First, Rest...>(first, rest...);
#else
    return cuda::cross_system<First, Rest...>(first, rest...);
#endif
  }
}

}  // namespace system::detail::generic

#if IMPEL_HAS_CUDA || IMPEL_HAS_HIP
#if IMPEL_HAS_HIP
#define IMPEL_GPU_NAMESPACE hip
#else
#define IMPEL_GPU_NAMESPACE cuda
#endif
namespace system::IMPEL_GPU_NAMESPACE {

IMPEL_KERNELS_BEGIN
/// Waits for the policy's stream, and returns the runtime's status.
template <class Derived>
thrust::detail::gpu::status_t synchronize(const execution_policy<Derived>& policy) {
  return thrust::detail::gpu::wait_for(stream(policy));
}
IMPEL_KERNELS_END

/// The same, unless the policy is one that does not wait.
template <class Derived>
thrust::detail::gpu::status_t synchronize_optional(const execution_policy<Derived>& policy) {
  using settings = thrust::detail::gpu_settings<thrust::detail::gpu::stream_t>;
  const auto chosen = thrust::detail::settings_of<settings>(static_cast<const Derived&>(policy));
  return chosen.waits ? IMPEL_GPU_NAMESPACE::synchronize(policy) : IMPEL_GPU(Success);
}

IMPEL_KERNELS_BEGIN
/// Calls `function(i)` for each `i` below `n`.
IMPEL_ANY_SIDE
template <class Derived, class Function, class Size>
IMPEL_HOST_DEVICE void parallel_for(const execution_policy<Derived>& policy, Function function,
                                    Size n) {
  thrust::for_each_n(policy, counting_iterator<Size>(0), n, function);
}
IMPEL_KERNELS_END

/// Copies `n` elements between any two memories, waits, and returns the runtime's status.
template <class T>
thrust::detail::gpu::status_t trivial_copy_from_device(T* to, const T* from, std::size_t n,
                                                       thrust::detail::gpu::stream_t queue) {
  if (n == 0) return IMPEL_GPU(Success);
  const auto status =
      IMPEL_GPU(MemcpyAsync)(to, from, n * sizeof(T), IMPEL_GPU(MemcpyDefault), queue);
  return status == IMPEL_GPU(Success) ? IMPEL_GPU(StreamSynchronize)(queue) : status;
}

template <class T>
thrust::detail::gpu::status_t trivial_copy_to_device(T* to, const T* from, std::size_t n,
                                                     thrust::detail::gpu::stream_t queue) {
  return IMPEL_GPU_NAMESPACE::trivial_copy_from_device(to, from, n, queue);
}

/// Throws system_error for any status but success.
inline void throw_on_error(thrust::detail::gpu::status_t status, const char* message = "") {
  thrust::detail::gpu::discard(status);
  if (status != IMPEL_GPU(Success))
    throw system_error(static_cast<int>(status), thrust::detail::gpu::category(), message);
}

}  // namespace system::IMPEL_GPU_NAMESPACE
#undef IMPEL_GPU_NAMESPACE
#endif

THRUST_NAMESPACE_END
