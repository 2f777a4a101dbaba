// Stops a program whose files disagree on whether device memory is a GPU's. A struct that holds a
// device_vector has one linker name on both sides, so nothing else would notice.
#pragma once

#include <cstdio>
#include <cstdlib>

#include "../../../impel/core/config.h"

// A GPU file defines these marks, and a CPU file looks for one. Weak references see the libraries
// that a program links, but not the unrelated plug-ins of a process.
namespace IMPEL_NAMESPACE {
namespace marks {

#if IMPEL_DEVICE_SYSTEM == IMPEL_DEVICE_SYSTEM_CUDA || \
    IMPEL_DEVICE_SYSTEM == IMPEL_DEVICE_SYSTEM_HIP

[[gnu::used, gnu::visibility("default")]] inline void gpu_file() {}
#if !IMPEL_DEVICE_SYSTEM_IS_NAMED
[[gnu::used, gnu::visibility("default")]] inline void gpu_file_by_default() {}
#endif

#else

[[gnu::weak, gnu::visibility("default")]] void gpu_file();
[[gnu::weak, gnu::visibility("default")]] void gpu_file_by_default();

/// Files that all name their systems may differ, since they do so on purpose. This runs before the
/// constructor of any static vector.
[[gnu::constructor(101)]] static void require_agreement() {
  if ((IMPEL_DEVICE_SYSTEM_IS_NAMED ? &gpu_file_by_default : &gpu_file) == nullptr) return;
  std::fputs("impel: the files of this program disagree on the device system: " __BASE_FILE__
             " keeps a device_vector in host memory, and another file keeps it on the GPU. Compile "
             "every file with -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CUDA (or _HIP) and the "
             "runtime's include folder. If they differ on purpose, define it in each.\n",
             stderr);
  std::_Exit(EXIT_FAILURE);
}

#endif

}  // namespace marks
}  // namespace IMPEL_NAMESPACE
