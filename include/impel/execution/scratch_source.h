// Where a call takes its temporary memory from, when the user has a say in it.
#pragma once

#include "arena.h"
#include "policy.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Type-erased, so that one instantiation of a primitive serves every allocator. An empty source
/// leaves the choice to the backend.
struct scratch_source {
  void* owner = nullptr;
  void* (*take)(void* owner, std::size_t bytes) = nullptr;
  void (*give_back)(void* owner, void* memory, std::size_t bytes) = nullptr;
  /// Set as well when the allocator is a workspace.
  arena* workspace = nullptr;

  IMPEL_HOST_DEVICE explicit operator bool() const { return take || workspace; }

  /// Users' allocators promise no alignment, so the block's true start is returned in `block`.
  IMPEL_HOST_DEVICE void* take_aligned(std::size_t bytes, std::size_t alignment,
                                       void*& block) const {
    block = take(owner, bytes + alignment);
    return align_up(block, alignment);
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
    return const_cast<void*>(static_cast<const volatile void*>(pointer));
  } else {
    return detail::untyped_address(pointer.get());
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

template <class Policy>
using allocator_member = decltype(std::declval<Policy&>().get_allocator());
template <class Allocator>
using resource_member = decltype(std::declval<Allocator&>()->do_allocate(1, 1));

// No policy belongs to this namespace, so users' own unqualified calls never meet the fallbacks.
namespace lookup {

template <class Derived, class... Args>
IMPEL_HOST_DEVICE not_customised malloc(execution_policy_base<Derived>&, Args...);
template <class T, class Derived, class... Args>
IMPEL_HOST_DEVICE not_customised get_temporary_buffer(execution_policy_base<Derived>&, Args...);
template <class Derived, class... Args>
IMPEL_HOST_DEVICE not_customised return_temporary_buffer(execution_policy_base<Derived>&, Args...);
template <class Derived, class... Args>
IMPEL_HOST_DEVICE not_customised free(execution_policy_base<Derived>&, Args...);

template <class Policy, class T>
IMPEL_HOST_DEVICE auto buffer_of(Policy& policy, T* /*element*/)
    -> decltype(get_temporary_buffer<T>(policy, std::ptrdiff_t{}));

// Each takes the policy and then the call's other arguments; `T*` stands for `<T>`.
template <class... Args>
using malloc_call = decltype(malloc(std::declval<Args&>()..., std::size_t{}));
template <class... Args>
using free_call = decltype(free(std::declval<Args&>()...));
template <class... Args>
using get_buffer_call = decltype(lookup::buffer_of(std::declval<Args&>()...));
template <class... Args>
using return_buffer_call = decltype(return_temporary_buffer(std::declval<Args&>()...));

/// Calls the user's `free`, or else the public one, which only a const policy prefers to the
/// fallback.
IMPEL_ANY_SIDE
template <class Policy, class Pointer>
IMPEL_HOST_DEVICE void free_by(Policy& policy, Pointer memory) {
  if constexpr (is_customised<free_call, Policy, Pointer>) {
    free(policy, memory);
  } else {
    free(static_cast<const Policy&>(policy), memory);
  }
}

IMPEL_ANY_SIDE
template <class Policy>
IMPEL_HOST_DEVICE auto users_malloc(Policy& policy, std::size_t bytes) {
  return malloc(policy, bytes);
}

IMPEL_ANY_SIDE
template <class T, class Policy>
IMPEL_HOST_DEVICE auto users_buffer(Policy& policy, std::ptrdiff_t n) {
  return get_temporary_buffer<T>(policy, n);
}

/// Gives a buffer to the user's return_temporary_buffer of either form, or else to `free`.
IMPEL_ANY_SIDE
template <class Policy, class Pointer>
IMPEL_HOST_DEVICE void return_buffer(Policy& policy, Pointer buffer, std::ptrdiff_t n) {
  if constexpr (is_customised<return_buffer_call, Policy, Pointer, std::ptrdiff_t>) {
    return_temporary_buffer(policy, buffer, n);
  } else if constexpr (is_customised<return_buffer_call, Policy, Pointer>) {
    return_temporary_buffer(policy, buffer);
  } else {
    lookup::free_by(policy, buffer);
  }
}

/// The functions behind a scratch_source for a policy with an allocator or memory overloads.
template <class Policy>
struct policy_scratch {
  static constexpr bool by_allocator = is_valid<allocator_member, Policy>;
  static constexpr bool by_buffer = is_customised<get_buffer_call, Policy, char*>;
  static constexpr bool by_malloc = is_customised<malloc_call, Policy>;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE static auto take_typed(Policy& policy, std::size_t bytes) {
    if constexpr (by_buffer) {
      const auto buffer = get_temporary_buffer<char>(policy, static_cast<std::ptrdiff_t>(bytes));
      if (static_cast<std::size_t>(buffer.second) >= bytes) return buffer.first;
      if (detail::untyped_address(buffer.first))
        lookup::return_buffer(policy, buffer.first, buffer.second);
      return decltype(buffer.first){};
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
    if constexpr (by_buffer) {
      lookup::return_buffer(policy, typed, static_cast<std::ptrdiff_t>(bytes));
    } else if constexpr (by_malloc) {
      lookup::free_by(policy, typed);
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

}  // namespace lookup

template <class Policy>
using arena_call = decltype(arena_of(std::declval<Policy&>().get_allocator(), true));

/// Whether calls under a policy only measure their scratch, and must touch no data.
template <class Policy>
inline constexpr bool is_size_query = false;

/// The source must not outlive `policy`.
IMPEL_ANY_SIDE
template <class Policy>
IMPEL_HOST_DEVICE scratch_source scratch_source_of(Policy& policy) {
  using scratch = lookup::policy_scratch<Policy>;
  if constexpr (is_valid<arena_call, Policy>) {
    return {&policy, &scratch::take, &scratch::give_back,
            arena_of(policy.get_allocator(), Policy::functor_side == side::device)};
  } else if constexpr (scratch::by_allocator || scratch::by_buffer || scratch::by_malloc) {
    return {&policy, &scratch::take, &scratch::give_back};
  } else {
    return {};
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
