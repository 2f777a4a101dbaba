// Where a call takes its temporary memory from, when the user has a say in it.
#pragma once

#include "policy.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Type-erased, so that one instantiation of a primitive serves every allocator. An empty source
/// leaves the choice to the backend.
struct scratch_source {
  void* owner = nullptr;
  void* (*take)(void* owner, std::size_t bytes) = nullptr;
  void (*give_back)(void* owner, void* memory, std::size_t bytes) = nullptr;

  IMPEL_HOST_DEVICE explicit operator bool() const { return take != nullptr; }

  /// Users' allocators promise no alignment, so the block's true start is returned in `block`.
  IMPEL_HOST_DEVICE void* take_aligned(std::size_t bytes, std::size_t alignment,
                                       void*& block) const {
    block = take(owner, bytes + alignment);
    const auto address = reinterpret_cast<std::uintptr_t>(block);
    return static_cast<char*>(block) + (round_up(address, alignment) - address);
  }

  IMPEL_HOST_DEVICE void give_back_aligned(void* block, std::size_t bytes,
                                           std::size_t alignment) const {
    give_back(owner, block, bytes + alignment);
  }
};

IMPEL_ANY_SIDE
template <class Pointer>
IMPEL_HOST_DEVICE void* untyped_address(Pointer pointer) {
  if constexpr (std::is_pointer_v<Pointer>) {
    return pointer;
  } else {
    return pointer.get();
  }
}

IMPEL_ANY_SIDE
template <class Pointer>
IMPEL_HOST_DEVICE Pointer typed_address(void* address) {
  if constexpr (std::is_pointer_v<Pointer>) {
    return static_cast<Pointer>(address);
  } else {
    return Pointer(static_cast<decltype(std::declval<Pointer&>().get())>(address));
  }
}

template <class Derived, class... Args>
IMPEL_HOST_DEVICE not_customised malloc(execution_policy_base<Derived>&, Args...);
template <class T, class Derived, class... Args>
IMPEL_HOST_DEVICE not_customised get_temporary_buffer(execution_policy_base<Derived>&, Args...);
template <class Derived, class... Args>
IMPEL_HOST_DEVICE not_customised return_temporary_buffer(execution_policy_base<Derived>&, Args...);
template <class Derived, class... Args>
IMPEL_HOST_DEVICE not_customised free(execution_policy_base<Derived>&, Args...);

template <class Policy>
using malloc_call = decltype(malloc(std::declval<Policy&>(), std::size_t{}));
template <class Policy, class Pointer>
using free_call = decltype(free(std::declval<Policy&>(), std::declval<Pointer>()));
template <class Policy, class T>
using get_buffer_call =
    decltype(get_temporary_buffer<T>(std::declval<Policy&>(), std::ptrdiff_t{}));
template <class Policy, class... Args>
using return_buffer_call =
    decltype(return_temporary_buffer(std::declval<Policy&>(), std::declval<Args>()...));
template <class Policy>
using allocator_member = decltype(std::declval<Policy&>().get_allocator());
template <class Allocator>
using resource_member = decltype(std::declval<Allocator&>()->do_allocate(1, 1));

/// The functions behind a scratch_source for a policy with an allocator or memory overloads.
template <class Policy>
struct policy_scratch {
  static constexpr bool by_allocator = is_valid<allocator_member, Policy>;
  static constexpr bool by_buffer = is_customised<get_buffer_call, Policy, char>;
  static constexpr bool by_malloc = is_customised<malloc_call, Policy>;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE static auto take_typed(Policy& policy, std::size_t bytes) {
    if constexpr (by_buffer) {
      const auto buffer = get_temporary_buffer<char>(policy, static_cast<std::ptrdiff_t>(bytes));
      return static_cast<std::size_t>(buffer.second) < bytes ? decltype(buffer.first){}
                                                             : buffer.first;
    } else if constexpr (by_malloc) {
      return malloc(policy, bytes);
    } else if constexpr (is_valid<resource_member, allocator_member<Policy>>) {
      return policy.get_allocator()->allocate(bytes);
    } else {
      return policy.get_allocator().allocate(elements(bytes));
    }
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE static void* take(void* owner, std::size_t bytes) {
    return detail::untyped_address(take_typed(*static_cast<Policy*>(owner), bytes));
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE static void give_back(void* owner, void* memory, std::size_t bytes) {
    Policy& policy = *static_cast<Policy*>(owner);
    using pointer = decltype(take_typed(policy, bytes));
    const auto typed = detail::typed_address<pointer>(memory);
    if constexpr (by_buffer && is_customised<return_buffer_call, Policy, pointer, std::ptrdiff_t>) {
      return_temporary_buffer(policy, typed, static_cast<std::ptrdiff_t>(bytes));
    } else if constexpr (by_buffer && is_customised<return_buffer_call, Policy, pointer>) {
      return_temporary_buffer(policy, typed);
    } else if constexpr (by_buffer || by_malloc) {
      // Without an overload of the user's, this finds the public free of the policy's system.
      if constexpr (is_customised<free_call, Policy, pointer>) {
        free(policy, typed);
      } else {
        free(static_cast<const Policy&>(policy), typed);
      }
    } else if constexpr (is_valid<resource_member, allocator_member<Policy>>) {
      policy.get_allocator()->deallocate(typed, bytes);
    } else {
      policy.get_allocator().deallocate(typed, elements(bytes));
    }
  }

  IMPEL_HOST_DEVICE static std::size_t elements(std::size_t bytes) {
    return divide_up(bytes, sizeof(typename plain_t<allocator_member<Policy>>::value_type));
  }
};

/// The source must not outlive `policy`.
template <class Policy>
IMPEL_HOST_DEVICE scratch_source scratch_source_of(Policy& policy) {
  using scratch = policy_scratch<Policy>;
  if constexpr (scratch::by_allocator || scratch::by_buffer || scratch::by_malloc) {
    return {&policy, &scratch::take, &scratch::give_back};
  } else {
    return {};
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
