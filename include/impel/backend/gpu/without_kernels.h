// The GPU backend as a plain C++ compiler sees it: enough to hold, fill and copy trivial types.
#pragma once

#include "call/transfer.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class... Args>
void refuse_kernel() {
  static_assert(never<Args...>,
                "impel: this call needs a GPU kernel, which a plain C++ compiler cannot build; "
                "compile this file with nvcc or hipcc, or use a CPU policy. For a program with no "
                "GPU, add -DIMPEL_DEVICE_SYSTEM=IMPEL_DEVICE_SYSTEM_OMP (or _CPP).");
}

template <class In, class Out>
void run_copy(context& call, In in, length count, Out out) {
  if (copy_without_kernel(call, in, count, out)) return;
  if constexpr (is_bytewise_fill<In, Out>) {
    call.transfer(out, detail::address_of(in.value), sizeof *out);
    for (index_t done = 1; done < count.bound; done *= 2) {
      const auto items = static_cast<std::size_t>(lesser(done, count.bound - done));
      call.transfer(out + done, out, items * sizeof *out);
    }
  } else if constexpr (!is_byte_copy<In, Out>) {
    refuse_kernel<In>();
  }
}

// A primitive with a generic form needs no row: those that it is said in refuse for it.
#define IMPEL_NEEDS_KERNEL(primitive)                          \
  template <class... Args>                                     \
  void primitive(context& /*call*/, const Args&... /*args*/) { \
    refuse_kernel<Args...>();                                  \
  }
IMPEL_NEEDS_KERNEL(run_bulk)
IMPEL_NEEDS_KERNEL(run_reduce)
IMPEL_NEEDS_KERNEL(run_find)
IMPEL_NEEDS_KERNEL(run_scan)
IMPEL_NEEDS_KERNEL(run_scan_by_key)
IMPEL_NEEDS_KERNEL(run_select)
IMPEL_NEEDS_KERNEL(run_partition)
IMPEL_NEEDS_KERNEL(run_reduce_by_key)
IMPEL_NEEDS_KERNEL(run_radix_sort)
IMPEL_NEEDS_KERNEL(run_merge_sort)
IMPEL_NEEDS_KERNEL(run_merge)
IMPEL_NEEDS_KERNEL(run_set_operation)
IMPEL_NEEDS_KERNEL(run_search)
IMPEL_NEEDS_KERNEL(run_exact_sum)
IMPEL_NEEDS_KERNEL(run_histogram)
IMPEL_NEEDS_KERNEL(run_segmented_bulk)
IMPEL_NEEDS_KERNEL(run_segmented_reduce)
IMPEL_NEEDS_KERNEL(run_segmented_scan)
IMPEL_NEEDS_KERNEL(run_segmented_sort)
#undef IMPEL_NEEDS_KERNEL

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
