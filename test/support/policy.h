// The policy under test, and what kind of machine it stands for.
#pragma once

#include <impel/execution_policy.h>

#ifdef IMPEL_TEST_THREAD_POOL
#include "../../examples/thread_pool_policy.h"
#endif

namespace test {

/// Whether the device system is CUDA or HIP, on a card or in the emulator.
inline constexpr bool is_gpu = impel::detail::is_gpu<impel::device_system_tag>;

#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)
inline constexpr bool is_emulated = true;
#else
inline constexpr bool is_emulated = false;
#endif

/// Whether the GPU is a real one.
inline constexpr bool is_card = is_gpu && !is_emulated;

/// The policy that runs on `test::vector`'s memory.
inline auto policy() {
#ifdef IMPEL_TEST_THREAD_POOL
  static example::thread_pool pool(4);
  return example::thread_pool_policy(pool);
#else
  return impel::device;
#endif
}

}  // namespace test
