// Checks that the processor which runs a call can reach the memory of its iterators.
#pragma once

#include <atomic>

#include "../../backend/built_gpu.h"
#include "../../core/misuse.h"
#include "../arguments.h"
#include "../results.h"
#include "arrays.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Whether any any_vector has been on a GPU. Until then none needs the runtime, which is slow to
/// start.
__attribute__((visibility("default"))) inline std::atomic<bool> has_placed_on_gpu{false};

/// Whether an address of an any_vector is in `Gpu`'s memory.
template <class Gpu>
bool is_placed_on_gpu(const void* address) {
  return has_placed_on_gpu.load(std::memory_order_relaxed) && Gpu::is_beyond_host(address);
}

IMPEL_KERNELS_BEGIN
namespace reach {

/// Only in the emulator can a kernel come this way.
inline bool is_in_kernel() { return IMPEL_ON_DEVICE(); }

inline const void* byte_at(std::uintptr_t address) {
  return reinterpret_cast<const void*>(address);
}

/// Unless IMPEL_CHECKED is on, a tag that names the call's side is believed.
inline bool is_beyond_host(const checks::array& memory) {
  const void* address = byte_at(memory.first_byte());
  if (memory.has_run_time_tag) return is_placed_on_gpu<built_gpu>(address);
  return (IMPEL_CHECKS_CALLS || memory.has_gpu_tag) && built_gpu::is_beyond_host(address);
}

/// An empty range may start just past the end of an allocation.
template <class Policy>
bool is_beyond_gpu(const Policy& policy, const checks::array& memory) {
  if (!IMPEL_CHECKS_CALLS && memory.has_gpu_tag && !memory.has_run_time_tag) return false;
  return built_gpu::is_beyond_gpu(policy, byte_at(memory.start)) &&
         built_gpu::is_beyond_gpu(policy, byte_at(memory.start - 1));
}

[[noreturn]] inline void refuse_array(const char* call, bool runs_on_gpu, bool is_copy,
                                      std::size_t position, const checks::array& memory) {
  const char* cure = runs_on_gpu ? "copy the data to a device_vector, or use a CPU policy"
                                 : "copy the data to a host_vector, or use a GPU policy";
  if (memory.has_run_time_tag) {
    cure = "pass that any_vector's policy(), or copy it to an any_vector of this call's policy";
  } else if (is_copy && !runs_on_gpu) {
    cure = "give the copy a GPU policy, or give it none and device iterators";
  }
  report_misuse(call, "argument %zu is in %s memory, which %s cannot reach; %s.", position + 1,
                runs_on_gpu ? "pageable host" : "GPU", runs_on_gpu ? "the GPU" : "a CPU policy",
                cure);
}

/// A GPU's copy fetches for itself what it takes to be on the host, or asks the runtime about.
template <class Algorithm, class Policy, class Iterator>
constexpr bool is_fetched() {
  if constexpr (is_open<Iterator>) {
    return reach::is_fetched<Algorithm, Policy, plain_t<checks::base_call<Iterator>>>();
  } else if constexpr (Algorithm::crosses_systems && is_gpu<Policy>) {
    return detail::locate<Policy, Iterator>() != location::device;
  } else {
    return false;
  }
}

}  // namespace reach

/// Dispatch finds this by its first argument, in files that have it.
template <class Algorithm, class Policy, class... Args>
void check_reach(type_box<Algorithm> /*algorithm*/, [[maybe_unused]] const Policy& policy,
                 [[maybe_unused]] const Args&... args) {
  if constexpr (built_gpu::exists || never<Algorithm>) {
    if (reach::is_in_kernel()) return;
    using traits = call_traits_of<Algorithm, Args...>;
    const auto check_iterator = [&](auto position, [[maybe_unused]] const auto& iterator) {
      // The end of a range may lie far past its memory, as a strided one's does.
      if constexpr (traits::template form_of<Algorithm>()[decltype(position)::value] != role::end &&
                    !reach::is_fetched<Algorithm, Policy, plain_t<decltype(iterator)>>()) {
        checks::each_array(iterator, [&](const checks::array& memory) {
          if (memory.start == 0) return;
          if (is_gpu<Policy> ? reach::is_beyond_gpu(policy, memory) : reach::is_beyond_host(memory))
            reach::refuse_array(Algorithm::name, is_gpu<Policy>, Algorithm::crosses_systems,
                                decltype(position)::value, memory);
        });
      }
    };
    traits::each_iterator(check_iterator, args...);
  }
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
