// Raw memory of the system that a policy names. A user's policy may overload each function here.
#pragma once

#include <cstdlib>

#include "../core/call_name.h"
#include "../core/misuse.h"
#include "../core/pair.h"
#include "detail/out_of_memory.h"
#include "detail/real_policy.h"
#include "pointer.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

inline constexpr std::size_t malloc_alignment = alignof(std::max_align_t);

template <class T>
inline constexpr std::size_t element_alignment =
    alignof(std::conditional_t<std::is_void_v<T>, char, T>);

/// `free` is told no size or alignment, so this is the C heap or the GPU runtime's plain memory.
template <std::size_t Alignment, class Policy, class Tag = own_tag_t<Policy>>
void* malloc_from_host([[maybe_unused]] const Policy& policy, std::size_t bytes) {
  if constexpr (is_gpu<Tag>) {
    static_assert(Alignment <= gpu_malloc_alignment,
                  "impel: a GPU's malloc aligns to 256 bytes; use device_allocator for this type.");
    const call_name name("malloc");
    const auto on_device = tag_context_t<Tag>::select_device(policy);
    return tag_context_t<Tag>::allocate_storage(bytes, malloc_alignment);
  } else {
    if constexpr (is_valid<gpu_system_member, Policy>) {
      // The pointer's type names the policy, and so could not say that its memory is a GPU's.
      if (policy.visit([](auto& real) { return is_gpu<plain_t<decltype(real)>>; }))
        report_misuse("malloc", "this any_policy is a GPU's; use an any_vector, or impel::device.");
    }
    return serial::allocate_host(bytes, Alignment);
  }
}

IMPEL_ANY_SIDE
template <class T, class Policy>
IMPEL_HOST_DEVICE T* raw_malloc(Policy& policy, std::size_t n) {
  const std::size_t bytes = detail::bytes_for<T>(n);
  if constexpr (is_customised<lookup::malloc_call, Policy>) {
    return static_cast<T*>(detail::untyped_address(lookup::users_malloc(policy, bytes)));
  } else {
    if constexpr (!IMPEL_DEVICE_PASS) {
      if (!IMPEL_ON_DEVICE())
        return static_cast<T*>(detail::malloc_from_host<element_alignment<T>>(policy, bytes));
    }
    return static_cast<T*>(::malloc(bytes));
  }
}

IMPEL_ANY_SIDE
template <class Tag>
IMPEL_HOST_DEVICE void raw_free(void* memory) {
  if constexpr (is_gpu<Tag> && !IMPEL_DEVICE_PASS) {
    if (!IMPEL_ON_DEVICE()) return tag_context_t<Tag>::free_storage(memory, 0, malloc_alignment);
  }
  ::free(memory);
}

/// Whether a temporary buffer comes from the allocator of `par(allocator)`.
template <class Policy>
inline constexpr bool has_scratch_allocator =
    lookup::policy_scratch<Policy>::by_allocator && !lookup::policy_scratch<Policy>::by_buffer &&
    !lookup::policy_scratch<Policy>::by_malloc;

}  // namespace detail

/// Room for `n` unconstructed elements, to be released by `free`. The host gets bad_alloc when
/// there is none. A kernel allocates from its own heap, and gets null.
IMPEL_ANY_SIDE
template <class T, class Derived>
IMPEL_HOST_DEVICE pointer<T, Derived> malloc(const detail::execution_policy_base<Derived>& policy,
                                             std::size_t n) {
  return pointer<T, Derived>(detail::raw_malloc<T>(detail::derived_cast(policy), n));
}

/// The same for a number of bytes.
template <class Derived>
IMPEL_HOST_DEVICE pointer<void, Derived> malloc(
    const detail::execution_policy_base<Derived>& policy, std::size_t bytes) {
  return impel::malloc<void>(policy, bytes);
}

/// Releases what `malloc` gave on the same system and side. Null is allowed.
IMPEL_ANY_SIDE
template <class Derived, class Pointer>
IMPEL_HOST_DEVICE void free(const detail::execution_policy_base<Derived>& policy, Pointer memory) {
  if constexpr (detail::is_customised<detail::lookup::free_call, Derived, Pointer>) {
    detail::lookup::free_by(detail::derived_cast(policy), memory);
  } else {
    detail::raw_free<detail::own_tag_t<Derived>>(detail::untyped_address(memory));
  }
}

/// Room for unconstructed elements and their number: `n`, or 0 if a kernel's heap is full. It comes
/// from the policy's allocator if it has one, and else from `malloc`.
IMPEL_ANY_SIDE
template <class T, class Derived>
IMPEL_HOST_DEVICE pair<pointer<T, Derived>, std::ptrdiff_t> get_temporary_buffer(
    const detail::execution_policy_base<Derived>& policy, std::ptrdiff_t n) {
  using result = pointer<T, Derived>;
  Derived& system = detail::derived_cast(policy);
  const auto count = static_cast<std::size_t>(n);
  if constexpr (detail::is_customised<detail::lookup::get_buffer_call, Derived, T*>) {
    const auto buffer = detail::lookup::users_buffer<T>(system, n);
    return {result(detail::untyped_address(buffer.first)),
            static_cast<std::ptrdiff_t>(buffer.second)};
  } else if constexpr (detail::has_scratch_allocator<Derived>) {
    using scratch = detail::lookup::policy_scratch<Derived>;
    const result memory(
        detail::untyped_address(scratch::take_typed(system, detail::bytes_for<T>(count))));
    return {memory, memory ? n : 0};
  } else {
    const result memory = impel::malloc<T>(policy, count);
    return {memory, memory ? n : 0};
  }
}

/// Releases what get_temporary_buffer gave for `n` elements.
IMPEL_ANY_SIDE
template <class Derived, class Pointer>
IMPEL_HOST_DEVICE void return_temporary_buffer(const detail::execution_policy_base<Derived>& policy,
                                               Pointer buffer, std::ptrdiff_t n) {
  Derived& system = detail::derived_cast(policy);
  if constexpr (detail::has_scratch_allocator<Derived>) {
    using element = std::remove_pointer_t<decltype(impel::raw_pointer_cast(buffer))>;
    detail::lookup::policy_scratch<Derived>::give_back(
        detail::address_of(system), detail::untyped_address(buffer),
        detail::bytes_for<element>(static_cast<std::size_t>(n)));
  } else {
    detail::lookup::return_buffer(system, buffer, n);
  }
}

/// The form of older programs, which give no length.
template <class Derived, class Pointer>
IMPEL_HOST_DEVICE void return_temporary_buffer(const detail::execution_policy_base<Derived>& policy,
                                               Pointer buffer) {
  static_assert(!detail::has_scratch_allocator<Derived>,
                "impel: an allocator needs the buffer's length; pass it as the third argument.");
  impel::return_temporary_buffer(policy, buffer, 0);
}

IMPEL_NAMESPACE_END
