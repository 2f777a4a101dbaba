// Allocators whose vectors work in the order of a stream, and the waits that such vectors still
// need.
#pragma once

#include "plain_memory.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The base of an allocator whose `policy()` says where its vector's work runs.
struct stream_ordered {};

template <class Allocator>
inline constexpr bool is_stream_ordered = std::is_base_of_v<stream_ordered, Allocator>;

template <class Vector>
using ordered_allocator = std::enable_if_t<is_stream_ordered<typename Vector::allocator_type>>;

template <class Vector>
inline constexpr bool is_on_stream = is_valid<ordered_allocator, Vector>;

IMPEL_KERNELS_BEGIN

template <class Tag, class Allocator>
usable_tag_t<Tag> system_of([[maybe_unused]] const Allocator* allocator) {
  if constexpr (is_stream_ordered<Allocator>) {
    return allocator->policy();
  } else {
    return usable_tag_t<Tag>{};
  }
}

/// Waits for the work that the vector's own members have left on a stream.
template <class Vector>
void await_vector([[maybe_unused]] const Vector& vector) {
  if constexpr (is_on_stream<Vector>) {
    auto policy = vector.get_allocator().policy();
    if constexpr (is_gpu<decltype(policy)>) context_of(policy).wait();
  }
}

/// Calls `copy`, in which `target` reads `source`. If the source is ordered on a stream that is not
/// the target's, the copy starts after its work, and ends before it can be changed or freed.
template <class Target, class Source, class Copy>
void copy_in_order([[maybe_unused]] const Target& target, [[maybe_unused]] const Source& source,
                   Copy copy) {
  if constexpr (is_on_stream<Source>) {
    if constexpr (is_on_stream<Target>) {
      if (target.get_allocator() == source.get_allocator()) return copy();
    }
    detail::await_vector(source);
    copy();
    detail::await_vector(target);
  } else {
    copy();
  }
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
