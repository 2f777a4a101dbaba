// Lets checked calls learn where vectors begin and end, whichever file made the vector.
#pragma once

#include "traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

struct vector_watcher {
  /// A vector now owns `bytes` at `start`, or with 0 bytes, is about to free them.
  void (*note)(vector_watcher& self, const volatile void* start, std::size_t bytes) noexcept;
};

/// Null unless some file of the program is built with IMPEL_CHECKED.
__attribute__((visibility("default"))) inline vector_watcher* watcher_of_vectors = nullptr;

inline void note_vector(const volatile void* start, std::size_t bytes) noexcept {
  if (watcher_of_vectors) watcher_of_vectors->note(*watcher_of_vectors, start, bytes);
}

}  // namespace detail
IMPEL_NAMESPACE_END
