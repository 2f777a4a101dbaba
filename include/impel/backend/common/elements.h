// Testing, moving and writing the elements of views, on every backend.
#pragma once

#include <cstring>

#include "../../core/traits.h"
#include "primitives.h"

// A try block and its handler, where there are exceptions. Elsewhere the handler is dead code.
#if defined(__cpp_exceptions) && !IMPEL_DEVICE_PASS
#define IMPEL_TRY try
#define IMPEL_CATCH_ALL catch (...)
#define IMPEL_RETHROW throw
#else
#define IMPEL_TRY if (true)
#define IMPEL_CATCH_ALL else
#define IMPEL_RETHROW
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Whether a copy between two views only moves bytes.
template <class In, class Out>
inline constexpr bool is_byte_copy = false;
template <class From, class To>
inline constexpr bool is_byte_copy<From*, To*> =
    std::is_same_v<std::remove_const_t<From>, To>&& is_plain_bytes<To>;

/// Copies as many bytes as the smaller of the two objects has.
template <class To, class From>
IMPEL_HOST_DEVICE IMPEL_INLINE void copy_bytes(To& to, const From& from) {
  constexpr std::size_t bytes = sizeof(To) < sizeof(From) ? sizeof(To) : sizeof(From);
  void* target = __builtin_addressof(to);
  const void* source = __builtin_addressof(from);
#if IMPEL_NVCC
  memcpy(target, source, bytes);
#else
  __builtin_memcpy(target, source, bytes);
#endif
}

/// Whether copies of a T need no care, and are cheap enough for a GPU's tiles and shuffles. Other
/// types are heavy: they are handled by their positions.
template <class T>
inline constexpr bool is_light = is_plain_bytes<T> && sizeof(T) <= 64 && alignof(T) <= 16;

/// Passes lvalues, so that a predicate that takes values cannot move from an element.
IMPEL_ANY_SIDE
template <class Predicate, class... Elements>
IMPEL_HOST_DEVICE IMPEL_INLINE bool holds(Predicate& predicate, Elements&&... elements) {
  return static_cast<bool>(predicate(elements...));
}

// The caller chose both types, so a narrowing here is the caller's to judge.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
IMPEL_ANY_SIDE
template <class Place, class Value>
IMPEL_HOST_DEVICE IMPEL_INLINE void assign(Place&& place, Value&& value) {
  if constexpr (IMPEL_NVCC && IMPEL_DEVICE_PASS && is_huge_type<Value>) {
    detail::assign_apart(static_cast<Place&&>(place), static_cast<Value&&>(value));
  } else if constexpr (tuples::is_cuda_std<Place> && std::is_same_v<Place, Value>) {
    // libcu++ would move from what a temporary `tie` refers to.
    tuples::assign(place, static_cast<Value&&>(value), tuples::positions_of<Place>{});
  } else {
    static_cast<Place&&>(place) = static_cast<Value&&>(value);
  }
}
#pragma GCC diagnostic pop

/// How an element of type `Reference` is moved from, and how two are found to be one.
template <class Reference, class = void>
struct reference_access {
  using rvalue = std::conditional_t<std::is_reference_v<Reference>,
                                    std::remove_reference_t<Reference>&&, Reference>;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE static rvalue move(std::remove_reference_t<Reference>& element) {
    return static_cast<std::remove_reference_t<Reference>&&>(element);
  }

  IMPEL_HOST_DEVICE static bool same([[maybe_unused]] const std::remove_reference_t<Reference>& a,
                                     [[maybe_unused]] const std::remove_reference_t<Reference>& b) {
    if constexpr (std::is_reference_v<Reference>) {
      return __builtin_addressof(a) == __builtin_addressof(b);
    } else {
      return false;
    }
  }
};

template <class Positions, class... References>
struct tuple_access;

template <std::size_t... Index, class... References>
struct tuple_access<std::index_sequence<Index...>, References...> {
  using rvalue = tuple_of_iterator_references<typename reference_access<References>::rvalue...>;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE static rvalue move(tuple<References...>& element) {
    return rvalue(reference_access<References>::move(impel::get<Index>(element))...);
  }

  IMPEL_HOST_DEVICE static bool same(const tuple<References...>& a, const tuple<References...>& b) {
    return (reference_access<References>::same(impel::get<Index>(a), impel::get<Index>(b)) && ...);
  }
};

template <template <class...> class Tuple, class... References>
struct reference_access<Tuple<References...>, tuples::if_tuple<Tuple<References...>>>
    : tuple_access<std::index_sequence_for<References...>, References...> {};

/// std::move that also reaches through a tuple of references. `Reference` is the view's.
IMPEL_ANY_SIDE
template <class Reference>
IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) moved(std::remove_reference_t<Reference>& element) {
  return reference_access<Reference>::move(element);
}

template <class View>
using view_element_t = decltype(std::declval<const View&>()[0]);

template <class Reference, class = void>
inline constexpr bool is_moved_from = std::is_rvalue_reference_v<Reference>;
template <template <class...> class Tuple, class... References>
inline constexpr bool is_moved_from<Tuple<References...>, tuples::if_tuple<Tuple<References...>>> =
    (is_moved_from<References> || ...);

/// A view whose elements are moved from. A proxy is read into a value.
template <class Base>
struct moving {
  using value_type = view_value_t<Base>;
  using element = view_element_t<Base>;
  using reference = std::conditional_t<std::is_reference_v<element>,
                                       std::remove_reference_t<element>&&, value_type>;
  Base base;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE reference operator[](index_t i) const {
    auto&& place = base[i];
    return static_cast<reference>(detail::moved<element>(place));
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE moving operator+(index_t i) const { return {base + i}; }
};

IMPEL_ANY_SIDE
template <class View>
IMPEL_HOST_DEVICE auto moving_view(View view) {
  if constexpr (is_plain_bytes<view_value_t<View>>) {
    return view;
  } else {
    return moving<View>{view};
  }
}

/// Compares positions by the keys that lie there.
template <class Keys, class Less>
struct by_key_at {
  Keys keys;
  Less less;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(index_t a, index_t b) const {
    return detail::holds(less, keys[a], keys[b]);
  }
};

template <class Position>
struct as_position {
  IMPEL_HOST_DEVICE Position operator()(index_t i) const { return static_cast<Position>(i); }
};

/// A predicate of positions.
struct is_before {
  index_t end;

  template <class Position>
  IMPEL_HOST_DEVICE bool operator()(Position i) const {
    return static_cast<index_t>(i) < end;
  }
};

// The predicates that algorithms build and that a backend may recognise, to give them a faster
// loop.

/// Whether `predicate`'s answer is `Wanted`.
template <bool Wanted, class Predicate>
struct answers {
  Predicate predicate;

  IMPEL_ANY_SIDE
  template <class... Args>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(Args&&... args) const {
    return static_cast<bool>(predicate(args...)) == Wanted;
  }
};

template <class Equal, class T>
struct equals_value {
  T value;

  IMPEL_ANY_SIDE
  template <class Argument>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(const Argument& element) const {
    return static_cast<bool>(Equal{}(element, detail::value_now(value)));
  }
};

template <class Count, class Predicate>
struct one_if {
  Predicate predicate;

  IMPEL_ANY_SIDE
  template <class... Args>
  IMPEL_HOST_DEVICE IMPEL_INLINE Count operator()(Args&&... args) const {
    return predicate(args...) ? Count{1} : Count{0};
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
