// What an allocator provides, with defaults for what it leaves out.
#pragma once

#include <vector>  // The lightest header that defines std::allocator and its traits.

#include "pointer_traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Default, class Void, template <class> class Member, class Owner>
struct member_or {
  using type = Default;
};
template <class Default, template <class> class Member, class Owner>
struct member_or<Default, std::void_t<Member<Owner>>, Member, Owner> {
  using type = Member<Owner>;
};
template <template <class> class Member, class Owner, class Default>
using member_or_t = typename member_or<Default, void, Member, Owner>::type;

namespace allocator_members {
template <class A>
using pointer = typename A::pointer;
template <class A>
using const_pointer = typename A::const_pointer;
template <class A>
using system_type = typename A::system_type;
template <class A>
using on_copy = typename A::propagate_on_container_copy_assignment;
template <class A>
using on_move = typename A::propagate_on_container_move_assignment;
template <class A>
using on_swap = typename A::propagate_on_container_swap;
template <class A>
using always_equal = typename A::is_always_equal;
template <class A>
using equality = decltype(std::declval<A&>() == std::declval<A&>());
template <class A>
using max_size = decltype(std::declval<const A&>().max_size());
template <class A>
using copy_choice = decltype(std::declval<const A&>().select_on_container_copy_construction());
template <class A, class T>
using rebind = typename A::template rebind<T>::other;
template <class A, class T, class... Args>
using construct =
    decltype(std::declval<A&>().construct(std::declval<T*>(), std::declval<Args>()...));
template <class A, class T>
using destroy = decltype(std::declval<A&>().destroy(std::declval<T*>()));
}  // namespace allocator_members

template <class Allocator>
inline constexpr bool is_std_allocator = false;
template <class T>
inline constexpr bool is_std_allocator<std::allocator<T>> = true;

/// Whether the allocator has its own way to make a `T` from `Args`.
template <class Allocator, class T, class... Args>
inline constexpr bool overrides_construct =
    !is_std_allocator<Allocator> && is_valid<allocator_members::construct, Allocator, T, Args...>;

template <class Allocator, class T>
inline constexpr bool overrides_destroy =
    !is_std_allocator<Allocator> && is_valid<allocator_members::destroy, Allocator, T>;

template <class Allocator, class T, class = void>
struct rebind_allocator;
template <template <class...> class Allocator, class Old, class... Rest, class T>
struct rebind_allocator<
    Allocator<Old, Rest...>, T,
    std::enable_if_t<!is_valid<allocator_members::rebind, Allocator<Old, Rest...>, T>>> {
  using type = Allocator<T, Rest...>;
};
template <class Allocator, class T>
struct rebind_allocator<Allocator, T, std::void_t<allocator_members::rebind<Allocator, T>>> {
  using type = allocator_members::rebind<Allocator, T>;
};

/// std::allocator_traits, for pointers of any system. `construct` and `destroy` act in the calling
/// thread.
template <class Allocator>
struct allocator_traits {
  using allocator_type = Allocator;
  using value_type = typename Allocator::value_type;
  using pointer = member_or_t<allocator_members::pointer, Allocator, value_type*>;
  using const_pointer = member_or_t<allocator_members::const_pointer, Allocator,
                                    rebound_pointer_t<pointer, const value_type>>;
  using void_pointer = rebound_pointer_t<pointer, void>;
  using const_void_pointer = rebound_pointer_t<pointer, const void>;
  using reference = typename pointer_traits<pointer>::reference;
  using const_reference = typename pointer_traits<const_pointer>::reference;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using system_type =
      member_or_t<allocator_members::system_type, Allocator, iterator_system_t<pointer>>;

  using propagate_on_container_copy_assignment =
      member_or_t<allocator_members::on_copy, Allocator, std::false_type>;
  using propagate_on_container_move_assignment =
      member_or_t<allocator_members::on_move, Allocator, std::false_type>;
  using propagate_on_container_swap =
      member_or_t<allocator_members::on_swap, Allocator, std::false_type>;
  using is_always_equal =
      member_or_t<allocator_members::always_equal, Allocator, std::is_empty<Allocator>>;

  template <class T>
  using rebind_alloc = typename rebind_allocator<Allocator, T>::type;
  template <class T>
  using rebind_traits = allocator_traits<rebind_alloc<T>>;
  using other = allocator_traits;  // Programs written for Thrust say `rebind_traits<T>::other`.

  static pointer allocate(Allocator& allocator, size_type n) { return allocator.allocate(n); }

  static void deallocate(Allocator& allocator, pointer memory, size_type n) {
    allocator.deallocate(memory, n);
  }

  IMPEL_ANY_SIDE
  template <class T, class... Args>
  IMPEL_HOST_DEVICE static void construct(Allocator& allocator, T* place, Args&&... args) {
    if constexpr (overrides_construct<Allocator, T, Args...>) {
      allocator.construct(place, static_cast<Args&&>(args)...);
    } else {
      detail::construct(place, static_cast<Args&&>(args)...);
    }
  }

  IMPEL_ANY_SIDE
  template <class T>
  IMPEL_HOST_DEVICE static void destroy(Allocator& allocator, T* place) {
    if constexpr (overrides_destroy<Allocator, T>) {
      allocator.destroy(place);
    } else {
      detail::destroy(place);
    }
  }

  /// At most as many as pointer arithmetic can span.
  static size_type max_size(const Allocator& allocator) {
    constexpr size_type addressable = size_type{PTRDIFF_MAX} / sizeof(value_type);
    if constexpr (is_valid<allocator_members::max_size, Allocator>) {
      return lesser(addressable, static_cast<size_type>(allocator.max_size()));
    } else {
      return addressable;
    }
  }

  static Allocator select_on_container_copy_construction(const Allocator& allocator) {
    if constexpr (is_valid<allocator_members::copy_choice, Allocator>) {
      return allocator.select_on_container_copy_construction();
    } else {
      return allocator;
    }
  }

  /// Whether one can free what the other allocated. Allocators with no `==` are taken to be alike.
  static bool are_equal(Allocator& a, Allocator& b) {
    if constexpr (!is_always_equal::value && is_valid<allocator_members::equality, Allocator>) {
      return a == b;
    } else {
      return true;
    }
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
