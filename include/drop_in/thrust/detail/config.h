// Thrust's macros.
#pragma once

#include <cstddef>

#include "../version.h"
#include "agreement.h"
#include "preprocessor.h"

// Programs use libcu++'s macros, such as _CCCL_HOST_DEVICE, with no include but this.
#if !IMPEL_HAS_HIP && __has_include(<cuda/__cccl_config>)
#include <cuda/__cccl_config>
#endif

#if !IMPEL_DROP_IN
#error "impel: put include/drop_in on the include path (CMake: impel::thrust) to use its headers."
#endif

#ifndef THRUST_HOST_SYSTEM
#define THRUST_HOST_SYSTEM IMPEL_HOST_SYSTEM
#endif
#ifndef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM IMPEL_DEVICE_SYSTEM
#endif

#define __THRUST_HOST_SYSTEM_NAMESPACE IMPEL_HOST_NAMESPACE
#define __THRUST_DEVICE_SYSTEM_NAMESPACE IMPEL_DEVICE_NAMESPACE

// clang-format off
#define __THRUST_HOST_SYSTEM_ROOT thrust/system/IMPEL_HOST_NAMESPACE
#define __THRUST_DEVICE_SYSTEM_ROOT thrust/system/IMPEL_DEVICE_NAMESPACE
// clang-format on

#define THRUST_NAMESPACE_BEGIN \
  namespace IMPEL_NAMESPACE {  \
  inline namespace IMPEL_SYSTEMS_NAME {
#define THRUST_NAMESPACE_END \
  }                          \
  }
#define THRUST_NS_QUALIFIER ::IMPEL_NAMESPACE
#if defined(THRUST_WRAPPED_NAMESPACE)
#define THRUST_NS_PREFIX namespace THRUST_WRAPPED_NAMESPACE {
#define THRUST_NS_POSTFIX }
#else
#define THRUST_NS_PREFIX
#define THRUST_NS_POSTFIX
#endif

// The runtimes' headers define the markers for a plain compiler too, and must come first.
#if !defined(__CUDACC__) && !defined(__HIP__)
#if IMPEL_HAS_CUDA || IMPEL_HAS_HIP
#include "../../../impel/backend/gpu/vendor/platform.h"
#endif
#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif
#endif

#define THRUST_HOST __host__
#define THRUST_DEVICE __device__
#define THRUST_HOST_DEVICE IMPEL_HOST_DEVICE
#define THRUST_FUNCTION IMPEL_HOST_DEVICE IMPEL_INLINE
#define THRUST_DEVICE_FUNCTION IMPEL_DEVICE IMPEL_INLINE
#define THRUST_HOST_FUNCTION IMPEL_INLINE
#define THRUST_RUNTIME_FUNCTION
#define THRUST_HIP_FUNCTION THRUST_FUNCTION
#define THRUST_HIP_DEVICE_FUNCTION THRUST_DEVICE_FUNCTION
#define THRUST_HIP_HOST_FUNCTION THRUST_HOST_FUNCTION
#define THRUST_HIP_RUNTIME_FUNCTION THRUST_HOST_FUNCTION
#define __thrust_forceinline__ IMPEL_INLINE
#ifndef THRUST_HIP_DEFAULT_MAX_BLOCK_SIZE
#define THRUST_HIP_DEFAULT_MAX_BLOCK_SIZE 256
#endif
#ifndef THRUST_HIP_DEFAULT_MIN_WARPS_PER_EU
#define THRUST_HIP_DEFAULT_MIN_WARPS_PER_EU 1
#endif
#define THRUST_HIP_LAUNCH_BOUNDS(threads) \
  __launch_bounds__(threads, THRUST_HIP_DEFAULT_MIN_WARPS_PER_EU)
#define THRUST_HIP_LAUNCH_BOUNDS_DEFAULT THRUST_HIP_LAUNCH_BOUNDS(THRUST_HIP_DEFAULT_MAX_BLOCK_SIZE)
#define THRUST_HIP_PRESERVE_KERNELS_WORKAROUND(function) ((void)(function))
#ifdef THRUST_HIP_DEBUG_SYNC
#define THRUST_HIP_DEBUG_SYNC_FLAG true
#else
#define THRUST_HIP_DEBUG_SYNC_FLAG false
#endif
#if defined(__HIP_DEVICE_COMPILE__)
#define THRUST_HIP_DEVICE_CODE
#endif

#define THRUST_EXEC_CHECK_DISABLE IMPEL_ANY_SIDE
#define __thrust_exec_check_disable__ IMPEL_ANY_SIDE

#define THRUST_IS_DEVICE_CODE IMPEL_DEVICE_PASS
#define THRUST_IS_HOST_CODE (!IMPEL_DEVICE_PASS)
#define THRUST_INCLUDE_DEVICE_CODE THRUST_IS_DEVICE_CODE
#define THRUST_INCLUDE_HOST_CODE THRUST_IS_HOST_CODE

#define THRUST_UNKNOWN 0
#define THRUST_FALSE 0
#define THRUST_TRUE 1

#define THRUST_HOST_COMPILER_UNKNOWN 0
#define THRUST_HOST_COMPILER_MSVC 1
#define THRUST_HOST_COMPILER_GCC 2
#define THRUST_HOST_COMPILER_CLANG 3
#define THRUST_HOST_COMPILER_INTEL 4
#define THRUST_DEVICE_COMPILER_UNKNOWN 0
#define THRUST_DEVICE_COMPILER_MSVC 1
#define THRUST_DEVICE_COMPILER_GCC 2
#define THRUST_DEVICE_COMPILER_CLANG 3
#define THRUST_DEVICE_COMPILER_NVCC 4
#define THRUST_DEVICE_COMPILER_HIP 5

#if defined(__clang__)
#define THRUST_HOST_COMPILER THRUST_HOST_COMPILER_CLANG
#define THRUST_CLANG_VERSION \
  (__clang_major__ * 10000 + __clang_minor__ * 100 + __clang_patchlevel__)
#else
#define THRUST_HOST_COMPILER THRUST_HOST_COMPILER_GCC
#define THRUST_GCC_VERSION (__GNUC__ * 10000 + __GNUC_MINOR__ * 100 + __GNUC_PATCHLEVEL__)
#endif

#if IMPEL_HIP_KERNELS
#define THRUST_DEVICE_COMPILER THRUST_DEVICE_COMPILER_HIP
#elif defined(__CUDACC__)
#define THRUST_DEVICE_COMPILER THRUST_DEVICE_COMPILER_NVCC
#else
#define THRUST_DEVICE_COMPILER THRUST_HOST_COMPILER
#endif

#if defined(_OPENMP)
#define THRUST_DEVICE_COMPILER_IS_OMP_CAPABLE THRUST_TRUE
#else
#define THRUST_DEVICE_COMPILER_IS_OMP_CAPABLE THRUST_FALSE
#endif

#if __cplusplus >= 202002L
#define THRUST_CPP_DIALECT 2020
#else
#define THRUST_CPP_DIALECT 2017
#endif

#define THRUST_UNUSED_VAR(expression) ((void)(expression))
#define THRUST_PREVENT_MACRO_SUBSTITUTION
#define THRUST_NODISCARD [[nodiscard]]
#define THRUST_DEPRECATED [[deprecated]]
#define THRUST_INLINE_CONSTANT IMPEL_CONSTANT
#define THRUST_INLINE_INTEGRAL_MEMBER_CONSTANT static constexpr
#define THRUST_CONSTEXPR constexpr
#define THRUST_NOEXCEPT noexcept
#define THRUST_OVERRIDE override
#define THRUST_FINAL final
#define THRUST_TRAILING_RETURN(...) ->__VA_ARGS__
#define THRUST_IF_CONSTEXPR if constexpr
#define THRUST_ALIGNOF(type) alignof(type)
#define THRUST_STATIC_ASSERT(...) static_assert(__VA_ARGS__)
#define THRUST_STATIC_ASSERT_MSG(...) static_assert(__VA_ARGS__)
#define THRUST_FWD(name) static_cast<decltype(name)&&>(name)
#define THRUST_MVCAP(name) name = ::std::move(name)
#define THRUST_CURRENT_FUNCTION __PRETTY_FUNCTION__
#define THRUST_RETURNS(...) \
  noexcept(noexcept(__VA_ARGS__)) { return (__VA_ARGS__); }
#define THRUST_DECLTYPE_RETURNS(...) \
  noexcept(noexcept(__VA_ARGS__))->decltype(__VA_ARGS__) { return (__VA_ARGS__); }

#define THRUST_MR_DEFAULT_ALIGNMENT alignof(std::max_align_t)
#define THRUST_PROCLAIM_CONTIGUOUS_ITERATOR IMPEL_PROCLAIM_CONTIGUOUS_ITERATOR

// These guard against warnings of MSVC, which Impel does not support.
#define THRUST_DISABLE_MSVC_WARNING_BEGIN(number)
#define THRUST_DISABLE_MSVC_WARNING_END(number)
#define THRUST_DISABLE_MSVC_POSSIBLE_LOSS_OF_DATA_WARNING_BEGIN
#define THRUST_DISABLE_MSVC_POSSIBLE_LOSS_OF_DATA_WARNING_END
#define THRUST_DISABLE_MSVC_POSSIBLE_LOSS_OF_DATA_WARNING(statement) statement;
#define THRUST_DISABLE_MSVC_FORCING_VALUE_TO_BOOL_WARNING_BEGIN
#define THRUST_DISABLE_MSVC_FORCING_VALUE_TO_BOOL_WARNING_END
#define THRUST_DISABLE_MSVC_FORCING_VALUE_TO_BOOL_WARNING(statement) statement;

#define THRUST_DISABLE_CLANG_SELF_ASSIGNMENT_WARNING(statement)          \
  _Pragma("GCC diagnostic push") IMPEL_IGNORE_SELF_ASSIGNMENT statement; \
  _Pragma("GCC diagnostic pop")
#if defined(__clang__)
#define IMPEL_IGNORE_SELF_ASSIGNMENT _Pragma("clang diagnostic ignored \"-Wself-assign\"")
#else
#define IMPEL_IGNORE_SELF_ASSIGNMENT
#endif
