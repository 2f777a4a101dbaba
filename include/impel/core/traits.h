// Small type utilities that every layer uses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

#include "vocabulary.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Every position and length below the public interface.
using index_t = std::int64_t;

__extension__ using int128 = __int128;
__extension__ using uint128 = unsigned __int128;

template <class T>
using plain_t = std::remove_cv_t<std::remove_reference_t<T>>;

/// Delays a static_assert until its template is instantiated.
template <class...>
inline constexpr bool never = false;

template <class T>
struct type_box {
  using type = T;
};

/// `Type`, as a type that depends on `T`. A template then needs its definition, or its backend,
/// only if it is instantiated.
template <class Type, class T>
using when_used_t = typename std::conditional_t<never<T>, type_box<T>, type_box<Type>>::type;

template <class Void, template <class...> class Expression, class... Args>
inline constexpr bool is_valid_with = false;
template <template <class...> class Expression, class... Args>
inline constexpr bool is_valid_with<std::void_t<Expression<Args...>>, Expression, Args...> = true;

/// Whether the alias `Expression<Args...>` names a type.
template <template <class...> class Expression, class... Args>
inline constexpr bool is_valid = is_valid_with<void, Expression, Args...>;

/// Whether copying the bytes makes a copy. Unlike std::is_trivially_copyable, this allows a
/// user-written assignment, as tuples and pairs have.
template <class T>
inline constexpr bool is_plain_bytes =
    std::is_trivially_copy_constructible_v<T>&& std::is_trivially_destructible_v<T>;

/// std::addressof, which kernels cannot call. An element, a proxy or a functor may overload `&`.
template <class T>
IMPEL_HOST_DEVICE IMPEL_INLINE constexpr T* address_of(T& object) {
  return __builtin_addressof(object);
}

template <class T>
IMPEL_HOST_DEVICE constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
IMPEL_HOST_DEVICE constexpr T larger(T a, T b) {
  return a < b ? b : a;
}

template <class T>
IMPEL_HOST_DEVICE constexpr T divide_up(T value, typename type_box<T>::type divisor) {
  return (value + divisor - 1) / divisor;
}

template <class T>
IMPEL_HOST_DEVICE constexpr T round_up(T value, typename type_box<T>::type step) {
  return detail::divide_up(value, step) * step;
}

/// The product of two lengths, or if that is less a length that no range has and no sum overflows.
IMPEL_HOST_DEVICE constexpr index_t capped_product(index_t a, index_t b) {
  constexpr index_t cap = index_t{1} << 62;
  return a > 0 && b >= cap / a ? cap - 1 : a * b;
}

/// The number of bits up to and including the highest one that is set.
template <class Bits>
int bit_width(Bits bits) {
  if constexpr (sizeof(Bits) > 8) {
    const auto high = static_cast<std::uint64_t>(bits >> 64);
    if (high != 0) return 64 + detail::bit_width(high);
  }
  const auto low = static_cast<std::uint64_t>(bits);
  return low == 0 ? 0 : 64 - __builtin_clzll(low);
}

/// The first address from `start` on that is a multiple of `alignment`.
IMPEL_HOST_DEVICE inline void* align_up(void* start, std::size_t alignment) {
  const auto address = reinterpret_cast<std::uintptr_t>(start);
  return static_cast<char*>(start) + (round_up(address, alignment) - address);
}

/// Too large for a GPU thread's registers.
template <class T>
inline constexpr bool is_huge_type = sizeof(T) > 256;

/// nvcc splits a copied value into its members, in a time that grows with the square of their
/// number. It makes a loop instead if it cannot tell where the value comes from.
IMPEL_ANY_SIDE
template <class Place, class Value>
IMPEL_HOST_DEVICE __attribute__((noinline)) void assign_apart(Place&& place, Value&& value) {
  std::remove_reference_t<Value>* volatile hidden = __builtin_addressof(value);
  static_cast<Place&&>(place) = static_cast<Value&&>(*hidden);
}

IMPEL_ANY_SIDE
template <class T, class... Args>
IMPEL_HOST_DEVICE IMPEL_INLINE void construct(T* place, Args&&... args) {
  ::new (const_cast<void*>(static_cast<const volatile void*>(place)))
      T(static_cast<Args&&>(args)...);
}

IMPEL_ANY_SIDE
template <class T>
IMPEL_HOST_DEVICE IMPEL_INLINE void destroy(T* place) {
  place->~T();
}

/// Ends the kernel or, on the host, the program.
[[noreturn]] IMPEL_HOST_DEVICE inline void trap() {
#if IMPEL_DEVICE_PASS && IMPEL_NVCC
  __trap();
  __builtin_unreachable();
#else
  __builtin_trap();
#endif
}

}  // namespace detail
IMPEL_NAMESPACE_END
