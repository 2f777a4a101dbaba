// The way from one of the standard's calls under `par_unseq` to the device.
#pragma once

#include "../dispatch/checks/reach.h"
#include "calls.h"

#if defined(__HIPSTDPAR_INTERPOSE_ALLOC__)
#include "shared_pages.h"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::stdpar {

template <class T>
inline constexpr bool is_std_pair = false;
template <class First, class Second>
inline constexpr bool is_std_pair<std::pair<First, Second>> = true;

/// A kernel cannot follow a pointer to the host's code, or walk a list.
template <class Argument>
constexpr bool can_offload() {
  if constexpr (is_iterator<Argument> && !std::is_pointer_v<Argument>) {
    return is_random_access<Argument>;
  } else {
    return !std::is_function_v<std::remove_pointer_t<Argument>> &&
           !std::is_member_function_pointer_v<Argument>;
  }
}

#define IMPEL_STAYS_ON_HOST                                                                   \
  "impel: this par_unseq call runs on one CPU thread; for the device, give it random-access " \
  "iterators, and lambdas in place of pointers to functions."

// clang takes these for system headers, where it would hide a deprecation.
template <class... Args>
#if defined(__clang__)
__attribute__((diagnose_if(true, IMPEL_STAYS_ON_HOST, "warning")))
#else
[[deprecated(IMPEL_STAYS_ON_HOST)]]
#endif
void stays_on_host(const Args&... /*args*/) {
}
#undef IMPEL_STAYS_ON_HOST

IMPEL_KERNELS_BEGIN

/// Throws unless the device can reach the memory of `argument`, if that is an iterator.
template <class Argument>
void require_reach([[maybe_unused]] const char* call, [[maybe_unused]] const Argument& argument) {
#if !defined(__HIPSTDPAR_INTERPOSE_ALLOC__)
  if constexpr (built_gpu::exists && is_iterator<Argument>) {
    checks::each_array(argument, [&](const checks::array& memory) {
      if (memory.start == 0 || !reach::is_beyond_gpu(device, memory)) return;
      report_misuse(call,
                    "this GPU cannot reach the host's ordinary memory; run with HSA_XNACK=1 if it "
                    "has XNACK, or else compile with --hipstdpar-interpose-alloc.");
    });
  }
#endif
}

/// `on_device(args...)` as the standard's `Result`, or `on_host(args...)` with a warning.
template <class Result, class OnDevice, class OnHost, class... Args>
Result offload(const char* call, OnDevice on_device, OnHost on_host, Args... args) {
  if constexpr (!(stdpar::can_offload<Args>() && ...)) {
    stdpar::stays_on_host(args...);
    return on_host(args...);
  } else {
#if defined(__HIPSTDPAR_INTERPOSE_ALLOC__)
    shared_pages::before_call();
#endif
    (stdpar::require_reach(call, args), ...);
    if constexpr (is_std_pair<Result>) {
      const auto both = on_device(args...);
      return {both.first, both.second};
    } else if constexpr (is_std_pair<decltype(on_device(args...))>) {
      return on_device(args...).second;  // libstdc++'s uninitialized_move_n gives only that.
    } else {
      return static_cast<Result>(on_device(args...));
    }
  }
}

IMPEL_KERNELS_END
}  // namespace detail::stdpar
IMPEL_NAMESPACE_END
