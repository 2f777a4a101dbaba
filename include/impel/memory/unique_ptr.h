// The sole owner of an object or an array in the device system's memory.
#pragma once

#include <functional>
#include <memory>

#include "../core/misuse.h"
#include "default_delete.h"

IMPEL_NAMESPACE_BEGIN

template <class T, class Deleter = default_delete<T>>
class unique_ptr;

namespace detail {

template <class Deleter>
using deleters_pointer = typename std::remove_reference_t<Deleter>::pointer;

template <class T, class Deleter, bool = is_valid<deleters_pointer, Deleter>>
struct owned_pointer : type_box<device_ptr<std::remove_extent_t<T>>> {};
template <class T, class Deleter>
struct owned_pointer<T, Deleter, true> : type_box<deleters_pointer<Deleter>> {};

template <class T>
inline constexpr bool is_unique_ptr = false;
template <class T, class Deleter>
inline constexpr bool is_unique_ptr<unique_ptr<T, Deleter>> = true;

template <class T>
inline constexpr bool is_owner_or_null = is_unique_ptr<T> || std::is_null_pointer_v<T>;

constexpr const volatile void* owned_address(std::nullptr_t) { return nullptr; }

template <class T, class Deleter>
auto* owned_address(const unique_ptr<T, Deleter>& owner) {
  return owner.get_raw();
}

}  // namespace detail

/// As std::unique_ptr, but it holds a device_ptr unless the deleter names another `pointer`, so `*`
/// and `[]` work from the host. The default deleter of an array with destructors needs its length.
template <class T, class Deleter>
class unique_ptr {
 public:
  using element_type = std::remove_extent_t<T>;
  using pointer = typename detail::owned_pointer<T, Deleter>::type;
  using deleter_type = Deleter;

 private:
  static constexpr bool has_default_deleter = std::is_same_v<Deleter, default_delete<T>>;
  static constexpr bool needs_length =
      std::is_array_v<T> && has_default_deleter && !std::is_trivially_destructible_v<element_type>;

  template <class D>
  using if_made_afresh =
      std::enable_if_t<std::is_default_constructible_v<D> && !std::is_pointer_v<D>, int>;

  template <class Raw>
  using if_raw =
      std::enable_if_t<has_default_deleter && std::is_convertible_v<Raw (*)[], element_type (*)[]>,
                       int>;

  // A deleter that is a reference binds to no temporary.
  template <class D>
  static constexpr bool takes_deleter =
      std::is_reference_v<Deleter>
          ? std::is_lvalue_reference_v<D>&& std::is_convertible_v<D, Deleter>
          : std::is_convertible_v<D, Deleter>;

  template <class U, class D>
  using if_convertible =
      std::enable_if_t<std::is_array_v<U> == std::is_array_v<T> && takes_deleter<D> &&
                           std::is_convertible_v<typename unique_ptr<U, D>::pointer, pointer>,
                       int>;

 public:
  template <class D = Deleter, if_made_afresh<D> = 0>
  constexpr unique_ptr(std::nullptr_t /*none*/ = nullptr) noexcept : owned_(), deleter_() {}

  template <class D = Deleter, if_made_afresh<D> = 0>
  explicit unique_ptr(pointer owned) noexcept : owned_(owned), deleter_() {
    require_length<D>();
  }

  template <class Raw, if_raw<Raw> = 0>
  explicit unique_ptr(Raw* owned) noexcept : unique_ptr(pointer(owned)) {}

  /// An array of `n` elements.
  template <class U = T,
            std::enable_if_t<std::is_array_v<U> && std::is_constructible_v<Deleter, std::size_t>,
                             int> = 0>
  unique_ptr(pointer owned, std::size_t n) noexcept : owned_(owned), deleter_(n) {}

  template <class Raw, if_raw<Raw> = 0>
  unique_ptr(Raw* owned, std::size_t n) noexcept : unique_ptr(pointer(owned), n) {}

  template <class D,
            std::enable_if_t<takes_deleter<D> && !std::is_integral_v<detail::plain_t<D>>, int> = 0>
  unique_ptr(pointer owned, D&& deleter) noexcept
      : owned_(owned), deleter_(std::forward<D>(deleter)) {}

  unique_ptr(unique_ptr&& other) noexcept
      : owned_(other.release()), deleter_(std::forward<Deleter>(other.deleter_)) {}

  template <class U, class D, if_convertible<U, D> = 0>
  unique_ptr(unique_ptr<U, D>&& other)
      : owned_(released_by(other)), deleter_(std::forward<D>(other.get_deleter())) {}

  ~unique_ptr() { reset(); }

  unique_ptr& operator=(unique_ptr&& other) noexcept { return take(other); }

  template <class U, class D, if_convertible<U, D> = 0>
  unique_ptr& operator=(unique_ptr<U, D>&& other) {
    return take(other);
  }

  unique_ptr& operator=(std::nullptr_t /*none*/) noexcept {
    reset();
    return *this;
  }

  pointer get() const noexcept { return owned_; }
  auto* get_raw() const noexcept { return impel::raw_pointer_cast(owned_); }
  Deleter& get_deleter() noexcept { return deleter_; }
  const Deleter& get_deleter() const noexcept { return deleter_; }
  explicit operator bool() const noexcept { return get_raw() != nullptr; }

  template <class U = T, std::enable_if_t<!std::is_array_v<U>, int> = 0>
  decltype(auto) operator*() const {
    return *owned_;
  }

  template <class U = T, std::enable_if_t<std::is_array_v<U>, int> = 0>
  decltype(auto) operator[](std::size_t i) const {
    return owned_[i];
  }

  pointer operator->() const {
    static_assert(std::is_pointer_v<pointer>,
                  "impel: the host cannot reach a member of an object in device memory; copy the "
                  "object, as in `T object = *p`, or pass `p.get()` to a kernel.");
    return owned_;
  }

  pointer release() noexcept { return std::exchange(owned_, pointer()); }

  void reset(std::nullptr_t /*none*/ = nullptr) noexcept { replace(pointer()); }

  void reset(pointer owned) noexcept {
    require_length<Deleter>();
    replace(owned);
  }

  /// Owns an array of `n` elements instead.
  void reset(pointer owned, std::size_t n) noexcept { *this = unique_ptr(owned, n); }

  void swap(unique_ptr& other) noexcept {
    using std::swap;
    swap(owned_, other.owned_);
    swap(deleter_, other.deleter_);
  }

  friend void swap(unique_ptr& a, unique_ptr& b) noexcept { a.swap(b); }

 private:
  template <class D>
  static void require_length() {
    static_assert(!needs_length || detail::never<D>,
                  "impel: these elements have destructors, so their owner needs their number; "
                  "pass it after the pointer.");
  }

  void replace(pointer owned) noexcept {
    const pointer old = std::exchange(owned_, owned);
    if (impel::raw_pointer_cast(old)) deleter_(old);
  }

  template <class U, class D>
  static pointer released_by(unique_ptr<U, D>& other) {
    if constexpr (has_default_deleter) {
      const volatile void* const allocation = other.get_raw();
      detail::require_that(allocation == pointer(other.get()).get(), "unique_ptr",
                           "this base does not start its object, so its address cannot be freed; "
                           "make it the first base, or own the whole object.");
    }
    return other.release();
  }

  template <class U, class D>
  unique_ptr& take(unique_ptr<U, D>& other) {
    replace(released_by(other));
    deleter_ = std::forward<D>(other.get_deleter());
    return *this;
  }

  pointer owned_;
  [[no_unique_address]] Deleter deleter_;
};

// Owners compare by their addresses, with each other and with null.
#define IMPEL_BETWEEN_OWNERS(op, function)                                                         \
  template <class A, class B,                                                                      \
            std::enable_if_t<detail::is_owner_or_null<A> && detail::is_owner_or_null<B>, int> = 0> \
  bool operator op(const A& a, const B& b) noexcept {                                              \
    return std::function<>()(detail::owned_address(a), detail::owned_address(b));                  \
  }
IMPEL_BETWEEN_OWNERS(==, equal_to)
IMPEL_BETWEEN_OWNERS(!=, not_equal_to)
IMPEL_BETWEEN_OWNERS(<, less)
IMPEL_BETWEEN_OWNERS(>, greater)
IMPEL_BETWEEN_OWNERS(<=, less_equal)
IMPEL_BETWEEN_OWNERS(>=, greater_equal)
#undef IMPEL_BETWEEN_OWNERS

#ifdef __cpp_lib_three_way_comparison
template <class A, class B,
          std::enable_if_t<detail::is_owner_or_null<A> && detail::is_owner_or_null<B>, int> = 0>
std::strong_ordering operator<=>(const A& a, const B& b) noexcept {
  return std::compare_three_way()(detail::owned_address(a), detail::owned_address(b));
}
#endif

namespace detail {
IMPEL_KERNELS_BEGIN

/// Owns `n` elements once `construct(lifetimes, place)` has made them.
template <class T, class Construct>
unique_ptr<T> own_new(std::size_t n, Construct construct) {
  static_assert(std::extent_v<T> == 0,
                "impel: an owned array has its length at run time; write make_unique<T[]>(n).");
  using element = std::remove_cv_t<std::remove_extent_t<T>>;
  const call_name name("make_unique");
  const auto free = [](element* memory) { impel::device_free(device_ptr<element>(memory)); };
  std::unique_ptr<element, decltype(free)> memory(impel::device_malloc<element>(n).get(), free);
  construct(lifetimes<element, device_system_tag>(), memory.get());
  if constexpr (std::is_array_v<T>) {
    return unique_ptr<T>(memory.release(), n);
  } else {
    return unique_ptr<T>(memory.release());
  }
}

IMPEL_KERNELS_END
}  // namespace detail

// An unqualified `make_unique` stays the standard's.
IMPEL_QUALIFIED_BEGIN
IMPEL_KERNELS_BEGIN

/// Owns a `T` made from `args`.
template <class T, class... Args, std::enable_if_t<!std::is_array_v<T>, int> = 0>
unique_ptr<T> make_unique(Args&&... args) {
  return detail::own_new<T>(
      1, [&](auto elements, auto* place) { elements.emplace(place, std::forward<Args>(args)...); });
}

/// Owns `n` value-initialised elements.
template <class T, std::enable_if_t<std::is_array_v<T>, int> = 0>
unique_ptr<T> make_unique(std::size_t n) {
  return detail::own_new<T>(n, [n](auto elements, auto* place) {
    elements.value_construct(place, static_cast<index_t>(n));
  });
}

/// The same two, leaving trivial types unset.
template <class T, std::enable_if_t<!std::is_array_v<T>, int> = 0>
unique_ptr<T> make_unique_for_overwrite() {
  return detail::own_new<T>(
      1, [](auto elements, auto* place) { elements.default_construct(place, 1); });
}

template <class T, std::enable_if_t<std::is_array_v<T>, int> = 0>
unique_ptr<T> make_unique_for_overwrite(std::size_t n) {
  return detail::own_new<T>(n, [n](auto elements, auto* place) {
    elements.default_construct(place, static_cast<index_t>(n));
  });
}

IMPEL_KERNELS_END
IMPEL_QUALIFIED_END
IMPEL_NAMESPACE_END
