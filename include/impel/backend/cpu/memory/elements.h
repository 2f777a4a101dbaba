// What a CPU's loops use to read, compare and copy elements, and to share views.
#pragma once

#include "../../common/buffers.h"
#include "../../common/elements.h"
#include "../../common/primitives.h"
#include "../tuning.h"

// Stands before a loop whose body is so short that its counter is much of its cost, or, with _ALL,
// before one over an array of registers.
#if IMPEL_NVCC
#define IMPEL_HOST_UNROLL
// nvcc does not know the pragma, but passes it on.
#define IMPEL_HOST_UNROLL_ALL                                                             \
  _Pragma("nv_diagnostic push") _Pragma("nv_diag_suppress 1675") _Pragma("GCC unroll 16") \
      _Pragma("nv_diagnostic pop")
#else
#define IMPEL_HOST_UNROLL _Pragma("GCC unroll 4")
#define IMPEL_HOST_UNROLL_ALL _Pragma("GCC unroll 16")
#endif

// Marks the start of a fast path. Results cannot show which one ran, so a test defines this.
#ifndef IMPEL_NOTE_PATH
#define IMPEL_NOTE_PATH(name)
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail {
namespace serial {

template <class T>
inline constexpr bool is_costly_to_copy =
    !is_plain_bytes<T> || sizeof(T) > tuning::copied_view_bytes;

/// Offsets a view without copying it, where it holds a functor or a value that is costly to copy.
/// It must not outlive `*view`.
template <class View>
struct borrowed {
  const View* view;
  index_t start;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) operator[](index_t i) const {
    return (*view)[start + i];
  }

  IMPEL_HOST_DEVICE borrowed operator+(index_t i) const { return {view, start + i}; }
};

/// `view + start`, for use while `view` lives.
IMPEL_ANY_SIDE
template <class View>
IMPEL_HOST_DEVICE IMPEL_INLINE auto borrow(const View& view, index_t start) {
  if constexpr (is_costly_to_copy<View>) {
    return borrowed<View>{detail::address_of(view), start};
  } else {
    return view + start;
  }
}

template <class Keys, class Values>
auto borrow(const keyed<Keys, Values>& rows, index_t start) {
  const auto keys = serial::borrow(rows.keys, start);
  const auto values = serial::borrow(rows.values, start);
  return keyed<plain_t<decltype(keys)>, plain_t<decltype(values)>>{keys, values};
}

template <class Predicate, class Stencil>
auto borrow(keep_if<Predicate, Stencil>& keep, index_t start) {
  const auto stencil = serial::borrow(keep.stencil, start);
  return keep_if<Predicate&, plain_t<decltype(stencil)>>{keep.predicate, stencil};
}

template <class Equal, class Keys>
auto borrow(keep_run_heads<Equal, Keys>& keep, index_t start) {
  const auto keys = serial::borrow(keep.keys, start);
  return keep_run_heads<Equal&, plain_t<decltype(keys)>>{keep.equal, keys};
}

}  // namespace serial

template <class View>
struct view_traits<serial::borrowed<View>> : view_traits<View> {};

}  // namespace detail

namespace detail::serial {

/// Guards the paths that want a CPU's stack, caches or library.
inline constexpr bool on_host = !IMPEL_DEVICE_PASS;

/// Whether IMPEL_ON_DEVICE() can be true.
#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)
inline constexpr bool may_be_in_kernel = true;
#else
inline constexpr bool may_be_in_kernel = !on_host;
#endif

/// Whether a spare copy of a `T` costs less than a mispredicted branch.
template <class T>
inline constexpr bool is_small = is_plain_bytes<T> && sizeof(T) <= tuning::small_element_bytes;

/// `holds` as a function object.
template <class Predicate>
auto by_lvalue(Predicate& predicate) {
  return [&predicate](auto&&... elements) { return detail::holds(predicate, elements...); };
}

/// `value`, with its origin hidden from the compiler. That can then not turn arithmetic on an
/// answer into a branch, ask again in a form that NaNs answer differently, or turn a choice of two
/// numbers into a minimum, which may be neither when one is a NaN or a denormal.
IMPEL_HOST_DEVICE IMPEL_INLINE index_t settled(index_t value) {
#if !IMPEL_DEVICE_PASS
  __asm__("" : "+r"(value));
#endif
  return value;
}

/// -1 if the predicate holds, else 0.
template <class Predicate, class... Elements>
IMPEL_INLINE index_t mask_if(Predicate& predicate, Elements&&... elements) {
  return serial::settled(-static_cast<index_t>(detail::holds(predicate, elements...)));
}

IMPEL_ANY_SIDE
template <class T, class Operator, class Left, class Right>
IMPEL_HOST_DEVICE IMPEL_INLINE T combine(Operator& op, Left&& left, Right&& right) {
  return static_cast<T>(op(left, right));
}

/// Whether two views, neither of them empty, are known to start at one element.
IMPEL_ANY_SIDE
template <class First, class Second>
IMPEL_HOST_DEVICE bool same_start([[maybe_unused]] const First& first,
                                  [[maybe_unused]] const Second& second) {
  if constexpr (std::is_same_v<First, Second>) {
    return reference_access<view_element_t<First>>::same(first[0], second[0]);
  } else {
    return false;
  }
}

/// Copies a key and its value, if it has one.
IMPEL_ANY_SIDE
template <class Out, class In>
IMPEL_HOST_DEVICE IMPEL_INLINE void copy_row(const Out& out, index_t to, const In& in,
                                             index_t from) {
  detail::assign(out.keys[to], in.keys[from]);
  if constexpr (is_view<decltype(out.values)>) detail::assign(out.values[to], in.values[from]);
}

/// A `T` from an element that will be read again, and so must not be moved from.
IMPEL_ANY_SIDE
template <class T, class Element>
IMPEL_HOST_DEVICE T copy_as(Element&& element) {
  if constexpr (std::is_constructible_v<T, Element&>) {
    return static_cast<T>(element);
  } else {
    return static_cast<T>(static_cast<Element&&>(element));
  }
}

/// Moves `from[0, n)` to `out[start, start + n)`.
IMPEL_ANY_SIDE
template <class T, class Out>
IMPEL_HOST_DEVICE IMPEL_INLINE void move_out(T* from, index_t n, const Out& out, index_t start) {
  if constexpr (on_host && std::is_same_v<Out, T*> && std::is_trivially_copyable_v<T>) {
    if (n > 0) __builtin_memcpy(out + start, from, static_cast<std::size_t>(n) * sizeof(T));
  } else if constexpr (is_view<Out>) {
    for (index_t i = 0; i < n; ++i) detail::assign(out[start + i], static_cast<T&&>(from[i]));
  }
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
