// Each system's own vectors, and the universal vectors of the device system.
#pragma once

#include "../memory/system_memory.h"
#include "vector_base.h"

IMPEL_NAMESPACE_BEGIN

#define IMPEL_DEFINE_SYSTEM_VECTORS(name)                                \
  namespace system::name {                                               \
  /** Vectors in a system's own, managed and page-locked memory. */      \
  template <class T, class Allocator = allocator<T>>                     \
  using vector = impel::detail::vector_base<T, Allocator>;               \
  template <class T, class Allocator = universal_allocator<T>>           \
  using universal_vector = impel::detail::vector_base<T, Allocator>;     \
  template <class T>                                                     \
  using universal_host_pinned_vector =                                   \
      impel::detail::vector_base<T, universal_host_pinned_allocator<T>>; \
  }

IMPEL_DEFINE_SYSTEM_VECTORS(cpp)
IMPEL_DEFINE_SYSTEM_VECTORS(omp)
IMPEL_DEFINE_SYSTEM_VECTORS(tbb)
IMPEL_DEFINE_SYSTEM_VECTORS(cuda)
IMPEL_DEFINE_SYSTEM_VECTORS(hip)

#undef IMPEL_DEFINE_SYSTEM_VECTORS

/// A vector in managed memory. Algorithms run on the device, and `v[i]` is a true reference.
using system::IMPEL_DEVICE_NAMESPACE::universal_vector;

/// The same in page-locked host memory.
using system::IMPEL_DEVICE_NAMESPACE::universal_host_pinned_vector;

IMPEL_NAMESPACE_END
