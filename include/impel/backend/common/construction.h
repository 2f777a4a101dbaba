// Fills raw memory and scratch so that an exception leaves no element behind.
#pragma once

#include "../../iterator/raw_cast.h"
#include "elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T>
struct raw_place {
  T* address;

  IMPEL_ANY_SIDE
  template <class Value>
  IMPEL_HOST_DEVICE IMPEL_INLINE void operator=(Value&& value) const {
    detail::construct(address, static_cast<Value&&>(value));
  }
};

/// An output view of raw memory: assigning to an element constructs it.
template <class Base>
struct constructing {
  using value_type = view_value_t<Base>;
  using reference = raw_place<value_type>;
  Base base;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE reference operator[](index_t i) const {
    return {detail::address_of(base[i])};
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE constructing operator+(index_t i) const { return {base + i}; }
};

struct destroyer {
  template <class T>
  IMPEL_HOST_DEVICE void operator()(T& element) const {
    detail::destroy(detail::address_of(element));
  }
};

/// `out`, or if it is `Raw` memory that an assignment from `Value` cannot fill, a view that
/// constructs.
IMPEL_ANY_SIDE
template <bool Raw, class Value, class Out>
IMPEL_HOST_DEVICE auto output_view(Out out) {
  if constexpr (!Raw) {
    return out;
  } else if constexpr (!std::is_lvalue_reference_v<view_reference_t<Out>> ||
                       (std::is_trivially_copyable_v<view_value_t<Out>> &&
                        std::is_trivially_assignable_v<view_reference_t<Out>, const Value&>)) {
    return out;
  } else {
    return constructing<Out>{out};
  }
}

/// An output view that constructs elements, and notes each that it has.
template <class Base>
struct noting_constructed {
  struct reference {
    raw_place<view_value_t<Base>> place;
    bool* is_made;

    template <class Value>
    void operator=(Value&& value) const {
      place = static_cast<Value&&>(value);
      *is_made = true;
    }
  };

  using value_type = view_value_t<Base>;
  constructing<Base> places;
  bool* is_made;

  reference operator[](index_t i) const { return {places[i], is_made + i}; }
  noting_constructed operator+(index_t i) const { return {places + i, is_made + i}; }
};

/// Destroys the elements that are noted in `out`, unless `n` has been set to 0.
template <class Out>
struct undo_construction {
  noting_constructed<Out> out;
  index_t n;

  ~undo_construction() {
    for (index_t i = 0; i < n; ++i) {
      if (out.is_made[i]) detail::destroy(out[i].place.address);
    }
  }
};

/// Whether constructing from a view's elements can throw.
template <class View>
inline constexpr bool may_throw = true;
template <class Base>
inline constexpr bool may_throw<moving<Base>> =
    !std::is_nothrow_move_constructible_v<view_value_t<Base>>;

IMPEL_KERNELS_BEGIN

/// Constructs `out[i]` from `in[i]`, which is a `Value`: all of them, or none.
IMPEL_ANY_SIDE
template <class Value, class Context, class In, class Out>
IMPEL_HOST_DEVICE void construct_copies(Context& context, In in, length n, Out out) {
  if constexpr (Context::functors_throw && may_throw<In> &&
                std::is_lvalue_reference_v<view_reference_t<Out>> &&
                !std::is_trivially_destructible_v<view_value_t<Out>>) {
    const scratch<bool, Context> is_made(context, n.bound);
    run_copy(context, repeated<bool>{false}, n.bound, is_made.data());
    undo_construction<Out> undo{{{out}, is_made.data()}, n.bound};
    run_copy(context, in, n, undo.out);
    undo.n = 0;
  } else {
    run_copy(context, in, n, detail::output_view<true, Value>(out));
  }
}

/// Scratch whose elements are constructed and destroyed where the primitives run. It takes its
/// memory when made, and its elements in `load` or `adopt`. A length in device memory must outlive
/// it.
template <class T, class Context>
class live_array {
 public:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE live_array(Context& context, length n)
      : context_(context), memory_(context, n.bound), size_(n) {}

  live_array(const live_array&) = delete;
  live_array& operator=(const live_array&) = delete;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE ~live_array() {
    IMPEL_TRY { clear(); }
    IMPEL_CATCH_ALL {
      // A device that cannot launch has failed already, and the call's wait reports that.
    }
  }

  /// For an empty array that is to hold fewer elements than it has room for.
  IMPEL_HOST_DEVICE void shorten_to(length n) { size_ = n; }

  IMPEL_ANY_SIDE
  template <class View>
  IMPEL_HOST_DEVICE T* load(View from) {
    detail::construct_copies<T>(context_, from, size_, data());
    return adopt();
  }

  /// An output view that constructs the elements.
  IMPEL_HOST_DEVICE auto places() const { return detail::output_view<true, T>(data()); }

  /// Takes on the elements, once the caller has constructed them all.
  IMPEL_HOST_DEVICE T* adopt() {
    is_loaded_ = true;
    return data();
  }

  /// Call it before the context's `finish`, so that the wait covers the destructors.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void clear() {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      if (is_loaded_) run_bulk(context_, data(), size_, destroyer{});
    }
    is_loaded_ = false;
  }

  IMPEL_HOST_DEVICE T* data() const { return memory_.data(); }

 private:
  Context& context_;
  scratch<T, Context> memory_;
  length size_;
  bool is_loaded_ = false;
};

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
