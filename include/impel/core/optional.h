// A value that may be absent, for the host and for kernels.
#pragma once

#include <optional>

#include "optional_storage.h"
#include "swap.h"

IMPEL_NAMESPACE_BEGIN

using std::bad_optional_access;
using std::in_place_t;

/// The tags that make an optional from arguments, or with no value.
IMPEL_CONSTANT in_place_t in_place{};

struct nullopt_t {
  IMPEL_HOST_DEVICE constexpr explicit nullopt_t(in_place_t /*tag*/) {}
};

IMPEL_CONSTANT nullopt_t nullopt{in_place_t{}};

/// What `map` gives for a function that returns nothing.
struct monostate {};

template <class T>
class optional;

namespace detail {

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<optional<T>> = true;

template <class T>
IMPEL_HOST_DEVICE constexpr int presence(const optional<T>& value) {
  return value ? 1 : 0;
}

/// What an optional reference holds, so that assignment rebinds it.
template <class T>
struct referent {
  T* address;

  IMPEL_HOST_DEVICE constexpr explicit referent(T& object) : address(__builtin_addressof(object)) {}
};

[[noreturn]] IMPEL_HOST_DEVICE inline void refuse_empty_optional() {
#if IMPEL_DEVICE_PASS || !defined(__cpp_exceptions)
  detail::trap();
#else
  throw bad_optional_access();
#endif
}

}  // namespace detail

/// As std::optional, and trivially copyable when `T` is. `T` may be a reference. `value()` of an
/// empty one throws bad_optional_access on the host, and traps in a kernel.
template <class T>
class optional {
  using object = std::remove_reference_t<T>;
  using const_object = std::remove_reference_t<const T>;
  using stored = std::conditional_t<std::is_reference_v<T>, detail::referent<object>, T>;

  template <class U>
  using if_value = std::enable_if_t<
      std::conjunction_v<std::negation<std::is_same<detail::plain_t<U>, optional>>,
                         std::negation<std::is_same<detail::plain_t<U>, nullopt_t>>,
                         std::negation<std::is_same<detail::plain_t<U>, in_place_t>>,
                         std::is_convertible<U, T>>,
      int>;

  template <class U>
  using if_explicit_value = std::enable_if_t<
      std::conjunction_v<std::bool_constant<!detail::is_optional<detail::plain_t<U>>>,
                         std::negation<std::is_convertible<U, T>>, std::is_constructible<T, U>>,
      long>;
  template <class U>
  using if_other = std::enable_if_t<
      !std::is_convertible_v<optional<U>, T> && std::is_constructible_v<T, const U&>, int>;

 public:
  using value_type = T;

  optional() = default;

  IMPEL_HOST_DEVICE constexpr optional(nullopt_t /*none*/) {}

  template <class U = T, if_value<U> = 0>
  IMPEL_HOST_DEVICE constexpr optional(U&& value)
      : storage_(in_place_t{}, static_cast<U&&>(value)) {}

  template <class U, if_explicit_value<U> = 0>
  IMPEL_HOST_DEVICE constexpr explicit optional(U&& value)
      : storage_(in_place_t{}, static_cast<U&&>(value)) {}

  template <class U, std::enable_if_t<!std::is_same_v<U, T>, int> = 0, if_other<U> = 0>
  IMPEL_HOST_DEVICE optional(const optional<U>& other) {
    if (other) emplace(*other);
  }

  template <class... Args>
  IMPEL_HOST_DEVICE constexpr explicit optional(in_place_t tag, Args&&... args)
      : storage_(tag, static_cast<Args&&>(args)...) {}

  template <class U>
  IMPEL_HOST_DEVICE constexpr explicit optional(in_place_t tag, std::initializer_list<U> items)
      : storage_(tag, items) {}

  template <class U>
  IMPEL_HOST_DEVICE object& emplace(std::initializer_list<U> items) {
    return emplace<std::initializer_list<U>>(std::initializer_list<U>(items));
  }

  template <class... Args>
  IMPEL_HOST_DEVICE object& emplace(Args&&... args) {
    storage_.set(static_cast<Args&&>(args)...);
    return **this;
  }

  IMPEL_HOST_DEVICE constexpr void reset() noexcept { storage_.reset(); }
  IMPEL_HOST_DEVICE void swap(optional& other) { detail::swap_values(*this, other); }

  IMPEL_HOST_DEVICE constexpr bool has_value() const noexcept { return storage_.engaged; }
  IMPEL_HOST_DEVICE constexpr explicit operator bool() const noexcept { return has_value(); }

  IMPEL_HOST_DEVICE constexpr object* operator->() { return address_in(storage_.held); }
  IMPEL_HOST_DEVICE constexpr const_object* operator->() const { return address_in(storage_.held); }
  IMPEL_HOST_DEVICE constexpr object& operator*() & { return *operator->(); }
  IMPEL_HOST_DEVICE constexpr const_object& operator*() const& { return *operator->(); }
  IMPEL_HOST_DEVICE constexpr T&& operator*() && { return static_cast<T&&>(*operator->()); }

  IMPEL_HOST_DEVICE constexpr object& value() & { return *checked(*this); }
  IMPEL_HOST_DEVICE constexpr const_object& value() const& { return *checked(*this); }
  IMPEL_HOST_DEVICE constexpr T&& value() && { return static_cast<T&&>(*checked(*this)); }

  IMPEL_ANY_SIDE
  template <class U>
  IMPEL_HOST_DEVICE constexpr detail::plain_t<T> value_or(U&& fallback) const {
    return *this ? **this : static_cast<detail::plain_t<T>>(static_cast<U&&>(fallback));
  }

  /// `function(value)`, which is an optional, or an empty one.
  IMPEL_ANY_SIDE
  template <class Function>
  IMPEL_HOST_DEVICE constexpr auto and_then(Function&& function) const {
    return *this ? function(**this) : detail::plain_t<decltype(function(**this))>();
  }

  /// An optional of `function(value)`, or an empty one.
  IMPEL_ANY_SIDE
  template <class Function>
  IMPEL_HOST_DEVICE constexpr auto map(Function&& function) const {
    using result = decltype(function(**this));
    if constexpr (std::is_void_v<result>) {
      if (*this) function(**this);
      return conjunction(monostate{});
    } else {
      return *this ? optional<result>(function(**this)) : optional<result>();
    }
  }

  IMPEL_ANY_SIDE
  template <class Function, class U>
  IMPEL_HOST_DEVICE constexpr std::decay_t<U> map_or(Function&& function, U&& fallback) const {
    return *this ? function(**this) : static_cast<U&&>(fallback);
  }

  IMPEL_ANY_SIDE
  template <class Function, class Fallback>
  IMPEL_HOST_DEVICE constexpr auto map_or_else(Function&& function, Fallback&& fallback) const {
    return *this ? function(**this) : fallback();
  }

  /// This optional if it has a value, and else what `function()` returns, if anything.
  IMPEL_ANY_SIDE
  template <class Function>
  IMPEL_HOST_DEVICE constexpr optional or_else(Function&& function) const {
    if constexpr (std::is_void_v<decltype(function())>) {
      if (!*this) function();
      return *this;
    } else {
      return *this ? *this : optional(function());
    }
  }

  /// `other` if this has a value, and else an empty optional.
  IMPEL_ANY_SIDE
  template <class U>
  IMPEL_HOST_DEVICE constexpr optional<std::decay_t<U>> conjunction(U&& other) const {
    if (!*this) return {};
    return static_cast<U&&>(other);
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE constexpr optional disjunction(const optional& other) const {
    return *this ? *this : other;
  }

  /// Moves the value out, and leaves this empty.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE optional take() {
    optional taken = std::move(*this);
    reset();
    return taken;
  }

 private:
  template <class Stored>
  IMPEL_HOST_DEVICE static constexpr auto* address_in(Stored& held) {
    if constexpr (std::is_reference_v<T>) {
      return held.address;
    } else {
      return __builtin_addressof(held);
    }
  }

  template <class Self>
  IMPEL_HOST_DEVICE static constexpr Self& checked(Self& self) {
    if (!self) detail::refuse_empty_optional();
    return self;
  }

  detail::optional_storage<stored> storage_;
};

template <class T>
optional(T) -> optional<T>;

template <class T>
IMPEL_HOST_DEVICE constexpr optional<std::decay_t<T>> make_optional(T&& value) {
  return optional<std::decay_t<T>>(in_place_t{}, static_cast<T&&>(value));
}

template <class T, class... Args>
IMPEL_HOST_DEVICE constexpr optional<T> make_optional(Args&&... args) {
  return optional<T>(in_place_t{}, static_cast<Args&&>(args)...);
}

// An empty optional equals `nullopt`, and comes before every value.
#define IMPEL_COMPARE_OPTIONALS(op)                                                            \
  IMPEL_ANY_SIDE                                                                               \
  template <class A, class B>                                                                  \
  IMPEL_HOST_DEVICE constexpr bool operator op(const optional<A>& a, const optional<B>& b) {   \
    return a && b ? static_cast<bool>(*a op * b) : detail::presence(a) op detail::presence(b); \
  }                                                                                            \
  IMPEL_ANY_SIDE                                                                               \
  template <class A, class B, std::enable_if_t<!detail::is_optional<B>, int> = 0>              \
  IMPEL_HOST_DEVICE constexpr bool operator op(const optional<A>& a,                           \
                                               [[maybe_unused]] const B& b) {                  \
    if constexpr (std::is_same_v<B, nullopt_t>) {                                              \
      return detail::presence(a) op 0;                                                         \
    } else {                                                                                   \
      return a ? static_cast<bool>(*a op b) : 0 op 1;                                          \
    }                                                                                          \
  }                                                                                            \
  IMPEL_ANY_SIDE                                                                               \
  template <class A, class B, std::enable_if_t<!detail::is_optional<A>, int> = 0>              \
  IMPEL_HOST_DEVICE constexpr bool operator op([[maybe_unused]] const A& a,                    \
                                               const optional<B>& b) {                         \
    if constexpr (std::is_same_v<A, nullopt_t>) {                                              \
      return 0 op detail::presence(b);                                                         \
    } else {                                                                                   \
      return b ? static_cast<bool>(a op * b) : 1 op 0;                                         \
    }                                                                                          \
  }

IMPEL_COMPARE_OPTIONALS(==)
IMPEL_COMPARE_OPTIONALS(!=)
IMPEL_COMPARE_OPTIONALS(<)
IMPEL_COMPARE_OPTIONALS(>)
IMPEL_COMPARE_OPTIONALS(<=)
IMPEL_COMPARE_OPTIONALS(>=)
#undef IMPEL_COMPARE_OPTIONALS

IMPEL_NAMESPACE_END

template <class T>
struct std::hash<impel::optional<T>> {
  std::size_t operator()(const impel::optional<T>& value) const {
    return value ? std::hash<impel::detail::plain_t<T>>()(*value) : 0;
  }
};
