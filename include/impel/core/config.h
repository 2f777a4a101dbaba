// Build-time choices: the compiler, the host and device systems, and the namespace's name.
#pragma once

#if __cplusplus < 201703L
#error "Impel needs C++17 or later: add -std=c++17."
#endif

#define IMPEL_VERSION_MAJOR 0
#define IMPEL_VERSION_MINOR 2
#define IMPEL_VERSION_PATCH 0

// Compilers. "Kernels" means that this translation unit can launch them.

#if defined(__HIP__) || defined(IMPEL_EMULATED_HIP)
#define IMPEL_HIP_KERNELS 1
#else
#define IMPEL_HIP_KERNELS 0
#endif

#if !IMPEL_HIP_KERNELS && (defined(__CUDACC__) || defined(IMPEL_EMULATED_CUDA))
#define IMPEL_CUDA_KERNELS 1
#else
#define IMPEL_CUDA_KERNELS 0
#endif

#define IMPEL_GPU_KERNELS (IMPEL_CUDA_KERNELS || IMPEL_HIP_KERNELS)

#if defined(__NVCC__) && defined(__CUDACC__)
#define IMPEL_NVCC 1
#else
#define IMPEL_NVCC 0
#endif

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define IMPEL_DEVICE_PASS 1
#else
#define IMPEL_DEVICE_PASS 0
#endif

#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)
#define IMPEL_EMULATED 1
#else
#define IMPEL_EMULATED 0
#endif

// True inside a kernel. It is a constant, except in the emulator, where the same machine code runs
// on both sides.
#if IMPEL_EMULATED
#define IMPEL_ON_DEVICE() (::emulator::in_kernel())
#else
#define IMPEL_ON_DEVICE() (IMPEL_DEVICE_PASS != 0)
#endif

#if defined(__HIP__)
#include <hip/hip_runtime.h>
#endif

#if defined(__CUDACC__) || defined(__HIP__)
#define IMPEL_HOST_DEVICE __host__ __device__
#define IMPEL_DEVICE __device__
#define IMPEL_INLINE __forceinline__
#define IMPEL_UNROLL _Pragma("unroll")
#define IMPEL_UNROLL_BY(count) IMPEL_PRAGMA(unroll count)
#else
#define IMPEL_HOST_DEVICE
#define IMPEL_DEVICE
#define IMPEL_INLINE inline
#define IMPEL_UNROLL
#define IMPEL_UNROLL_BY(count)
#endif

// For host code that many calls share. Inlined into each, it would be optimised once for each.
#define IMPEL_OUT_OF_LINE __attribute__((noinline))
// The same for code that seldom runs, which is then optimised for size, and so more quickly.
#define IMPEL_COLD __attribute__((cold, noinline))
// For a function that is given a kernel's address. Each shared library may have a GPU runtime of
// its own, which knows no other's kernels, so each keeps its own copy.
#define IMPEL_PER_LIBRARY __attribute__((visibility("hidden")))

#define IMPEL_PRAGMA(text) _Pragma(#text)

// Stands before `template` on an IMPEL_HOST_DEVICE function that may reach one-sided code.
#if IMPEL_NVCC
#define IMPEL_ANY_SIDE _Pragma("nv_exec_check_disable")
#else
#define IMPEL_ANY_SIDE
#endif

// A namespace-scope constant that kernels can also name, such as `seq`.
#if IMPEL_NVCC && IMPEL_DEVICE_PASS
#define IMPEL_CONSTANT static __device__ constexpr
#else
#define IMPEL_CONSTANT inline constexpr
#endif

// Switches that a program sets, each on when it is defined as nothing or as a number other than 0.

#if defined(IMPEL_CHECKED) && 1 - IMPEL_CHECKED - 1 != 0
#define IMPEL_CHECKS_CALLS 1
#define IMPEL_CHECKS_SUFFIX _checked
#else
#define IMPEL_CHECKS_CALLS 0
#define IMPEL_CHECKS_SUFFIX
#endif

#if defined(IMPEL_PROFILED) && 1 - IMPEL_PROFILED - 1 != 0
#define IMPEL_NAMES_CALLS 1
#define IMPEL_NAMES_SUFFIX _profiled
#else
#define IMPEL_NAMES_CALLS 0
#define IMPEL_NAMES_SUFFIX
#endif

#if defined(IMPEL_NO_ROCPRIM) && 1 - IMPEL_NO_ROCPRIM - 1 != 0
#define IMPEL_USES_ROCPRIM 0
#else
#define IMPEL_USES_ROCPRIM IMPEL_HIP_KERNELS
#endif

// Systems. The values are Thrust's, so that either spelling can stand for the other.

#if __has_include(<thrust/detail/impel_drop_in.h>)
#define IMPEL_DROP_IN 1
#else
#define IMPEL_DROP_IN 0
#endif

#define IMPEL_HOST_SYSTEM_CPP 1
#define IMPEL_HOST_SYSTEM_OMP 2
#define IMPEL_HOST_SYSTEM_TBB 3

#define IMPEL_DEVICE_SYSTEM_CUDA 1
#define IMPEL_DEVICE_SYSTEM_OMP 2
#define IMPEL_DEVICE_SYSTEM_TBB 3
#define IMPEL_DEVICE_SYSTEM_CPP 4
#define IMPEL_DEVICE_SYSTEM_HIP 5

#if IMPEL_DROP_IN || defined(THRUST_HOST_SYSTEM) || defined(THRUST_DEVICE_SYSTEM)
#define THRUST_HOST_SYSTEM_CPP 1
#define THRUST_HOST_SYSTEM_OMP 2
#define THRUST_HOST_SYSTEM_TBB 3
#define THRUST_DEVICE_SYSTEM_CUDA 1
#define THRUST_DEVICE_SYSTEM_OMP 2
#define THRUST_DEVICE_SYSTEM_TBB 3
#define THRUST_DEVICE_SYSTEM_CPP 4
#define THRUST_DEVICE_SYSTEM_HIP 5
#endif

#if !defined(IMPEL_HOST_SYSTEM) && defined(THRUST_HOST_SYSTEM)
#define IMPEL_HOST_SYSTEM THRUST_HOST_SYSTEM
#elif !defined(IMPEL_HOST_SYSTEM)
#define IMPEL_HOST_SYSTEM IMPEL_HOST_SYSTEM_CPP
#endif

#if defined(IMPEL_DEVICE_SYSTEM) || defined(THRUST_DEVICE_SYSTEM)
#define IMPEL_DEVICE_SYSTEM_IS_NAMED 1
#else
#define IMPEL_DEVICE_SYSTEM_IS_NAMED 0
#endif

// As on Thrust, a plain C++ file whose build gives it a GPU's runtime shares that GPU's memory with
// the program's kernel files. Headers that every compiler on the machine sees show no such intent.
#if !IMPEL_DROP_IN
#elif defined(__HIP_PLATFORM_AMD__) && __has_include(<hip/hip_runtime_api.h>)
#define IMPEL_GIVEN_RUNTIME IMPEL_DEVICE_SYSTEM_HIP
#elif defined(IMPEL_PROJECT_HAS_NO_CUDA)
#elif defined(__NVCC__) || (__has_include(<cuda_runtime_api.h>) && !__has_include("/usr/include/cuda_runtime_api.h") && \
     !__has_include("/usr/local/include/cuda_runtime_api.h"))
#define IMPEL_GIVEN_RUNTIME IMPEL_DEVICE_SYSTEM_CUDA
#endif

#if defined(IMPEL_DEVICE_SYSTEM)
#elif defined(THRUST_DEVICE_SYSTEM)
#define IMPEL_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM
#elif IMPEL_HIP_KERNELS
#define IMPEL_DEVICE_SYSTEM IMPEL_DEVICE_SYSTEM_HIP
#elif IMPEL_CUDA_KERNELS
#define IMPEL_DEVICE_SYSTEM IMPEL_DEVICE_SYSTEM_CUDA
#elif defined(IMPEL_GIVEN_RUNTIME)
#define IMPEL_DEVICE_SYSTEM IMPEL_GIVEN_RUNTIME
#elif defined(_OPENMP)
#define IMPEL_DEVICE_SYSTEM IMPEL_DEVICE_SYSTEM_OMP
#else
#define IMPEL_DEVICE_SYSTEM IMPEL_DEVICE_SYSTEM_CPP
#endif

#if IMPEL_HOST_SYSTEM == IMPEL_HOST_SYSTEM_CPP
#define IMPEL_HOST_NAMESPACE cpp
#elif IMPEL_HOST_SYSTEM == IMPEL_HOST_SYSTEM_OMP
#define IMPEL_HOST_NAMESPACE omp
#elif IMPEL_HOST_SYSTEM == IMPEL_HOST_SYSTEM_TBB
#define IMPEL_HOST_NAMESPACE tbb
#else
#error "IMPEL_HOST_SYSTEM is unknown: set it to IMPEL_HOST_SYSTEM_CPP, _OMP or _TBB."
#endif

#if IMPEL_DEVICE_SYSTEM == IMPEL_DEVICE_SYSTEM_CUDA
#define IMPEL_DEVICE_NAMESPACE cuda
#elif IMPEL_DEVICE_SYSTEM == IMPEL_DEVICE_SYSTEM_HIP
#define IMPEL_DEVICE_NAMESPACE hip
#elif IMPEL_DEVICE_SYSTEM == IMPEL_DEVICE_SYSTEM_OMP
#define IMPEL_DEVICE_NAMESPACE omp
#elif IMPEL_DEVICE_SYSTEM == IMPEL_DEVICE_SYSTEM_TBB
#define IMPEL_DEVICE_NAMESPACE tbb
#elif IMPEL_DEVICE_SYSTEM == IMPEL_DEVICE_SYSTEM_CPP
#define IMPEL_DEVICE_NAMESPACE cpp
#else
#error \
    "IMPEL_DEVICE_SYSTEM is unknown: set it to IMPEL_DEVICE_SYSTEM_CUDA, _HIP, _OMP, _TBB or _CPP."
#endif

// The backends that every algorithm header brings along. The others come with their own header.

#define IMPEL_HAS_HIP (IMPEL_HIP_KERNELS || IMPEL_DEVICE_SYSTEM == IMPEL_DEVICE_SYSTEM_HIP)
#define IMPEL_HAS_CUDA (IMPEL_CUDA_KERNELS || IMPEL_DEVICE_SYSTEM == IMPEL_DEVICE_SYSTEM_CUDA)
#define IMPEL_HAS_TBB \
  (IMPEL_HOST_SYSTEM == IMPEL_HOST_SYSTEM_TBB || IMPEL_DEVICE_SYSTEM == IMPEL_DEVICE_SYSTEM_TBB)
#if defined(_OPENMP) || IMPEL_HOST_SYSTEM == IMPEL_HOST_SYSTEM_OMP || \
    IMPEL_DEVICE_SYSTEM == IMPEL_DEVICE_SYSTEM_OMP
#define IMPEL_HAS_OMP 1
#else
#define IMPEL_HAS_OMP 0
#endif

#if IMPEL_HAS_HIP && IMPEL_HAS_CUDA
#error "One file cannot use both CUDA and HIP: make IMPEL_DEVICE_SYSTEM match the compiler."
#endif

// Namespaces. Two libraries built differently must never swap code, so the outer inline namespace
// names the systems, and the inner one names the kernels that this file can launch, and its
// switches. Types live in the outer one alone, so that a vector can pass between any two files.

#define IMPEL_JOIN_TOKENS(a, b, c, d, e, f, g, h, i, j, k, l, ...) \
  a##_##b##c##d##e##f##g##h##i##j##k##l
#define IMPEL_JOIN(...) IMPEL_JOIN_TOKENS(__VA_ARGS__, , , , , , , , , , , , )
#define IMPEL_QUOTE_TOKEN(token) #token
#define IMPEL_QUOTE(token) IMPEL_QUOTE_TOKEN(token)

#define IMPEL_SYSTEMS_NAME IMPEL_JOIN(impel1, IMPEL_HOST_NAMESPACE, _, IMPEL_DEVICE_NAMESPACE)

#if IMPEL_NVCC && defined(__CUDA_ARCH_LIST__)
#define IMPEL_TARGETS_NAME IMPEL_JOIN(sm, __CUDA_ARCH_LIST__)
#elif IMPEL_USES_ROCPRIM
#define IMPEL_TARGETS_NAME rocprim_kernels
#elif IMPEL_GPU_KERNELS
#define IMPEL_TARGETS_NAME kernels
#else
#define IMPEL_TARGETS_NAME no_kernels
#endif

#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) || defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
#define IMPEL_STREAM_SUFFIX _per_thread
#else
#define IMPEL_STREAM_SUFFIX
#endif

// The kernel shapes that tools/report-gpu chose. A kernel and its launch must agree on them.
#if IMPEL_GPU_KERNELS && __has_include(<impel_gpu_tuning.h>)
#include <impel_gpu_tuning.h>
#endif
#if !defined(IMPEL_TUNING)
#define IMPEL_TUNING(ENTRY)
#define IMPEL_TUNING_NAME
#endif

#define IMPEL_APPEND_TOKENS(a, b, c, d, e) a##b##c##d##e
#define IMPEL_APPEND(a, b, c, d, e) IMPEL_APPEND_TOKENS(a, b, c, d, e)
#define IMPEL_KERNELS_NAME                                                                       \
  IMPEL_APPEND(IMPEL_TARGETS_NAME, IMPEL_STREAM_SUFFIX, IMPEL_CHECKS_SUFFIX, IMPEL_NAMES_SUFFIX, \
               IMPEL_TUNING_NAME)

#if IMPEL_DROP_IN && defined(THRUST_CUB_WRAPPED_NAMESPACE) && !defined(THRUST_WRAPPED_NAMESPACE)
#define THRUST_WRAPPED_NAMESPACE THRUST_CUB_WRAPPED_NAMESPACE
#endif

#if !IMPEL_DROP_IN
#define IMPEL_NAMESPACE impel
#elif defined(THRUST_WRAPPED_NAMESPACE)
#define IMPEL_NAMESPACE THRUST_WRAPPED_NAMESPACE::thrust
#else
#define IMPEL_NAMESPACE thrust
#endif

#if IMPEL_DROP_IN
namespace IMPEL_NAMESPACE {}
namespace impel = IMPEL_NAMESPACE;
#endif

// nvcc warns when a generic function copies a type with a host-only member, even if no kernel ever
// will, and ignores IMPEL_ANY_SIDE there. Programs written for Thrust must keep building with
// -Werror.
#if IMPEL_DROP_IN && IMPEL_NVCC
#define IMPEL_QUIET_BEGIN _Pragma("nv_diagnostic push") _Pragma("nv_diag_suppress 20011")
#define IMPEL_QUIET_END _Pragma("nv_diagnostic pop")
#else
#define IMPEL_QUIET_BEGIN
#define IMPEL_QUIET_END
#endif

#define IMPEL_NAMESPACE_BEGIN \
  IMPEL_QUIET_BEGIN           \
  namespace IMPEL_NAMESPACE { \
  inline namespace IMPEL_SYSTEMS_NAME {
#define IMPEL_NAMESPACE_END \
  }                         \
  }                         \
  IMPEL_QUIET_END

// Encloses functions and contexts that launch. Open it innermost: `detail`, then this.
#define IMPEL_KERNELS_BEGIN inline namespace IMPEL_KERNELS_NAME {
#define IMPEL_KERNELS_END }

// Encloses functions that `impel::name` finds and argument-dependent lookup does not, since that
// follows no using-directive. All the overloads of a name must be inside, or all outside.
#define IMPEL_QUALIFIED_BEGIN namespace detail::qualified {
#define IMPEL_QUALIFIED_END \
  }                         \
  using namespace detail::qualified;

// Marks a launching member of a type that lives outside the inner namespace.
#define IMPEL_LAUNCHES __attribute__((abi_tag(IMPEL_QUOTE(IMPEL_KERNELS_NAME))))
