// A range's elements in scratch memory.
#pragma once

#include "../../backend/common/indirect.h"
#include "construction.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// A view whose elements are moved from.
template <class Base>
struct moving {
  using value_type = view_value_t<Base>;
  using reference = value_type;
  Base base;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE value_type operator[](index_t i) const {
    auto&& element = base[i];
    return static_cast<value_type>(detail::moved<decltype(base[i])>(element));
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE moving operator+(index_t i) const { return {base + i}; }
};

template <class View>
inline constexpr bool moves_safely = false;
template <class Base>
inline constexpr bool moves_safely<moving<Base>> =
    std::is_nothrow_move_constructible_v<view_value_t<Base>>;

IMPEL_ANY_SIDE
template <class View>
IMPEL_HOST_DEVICE auto moving_view(View view) {
  if constexpr (is_plain_bytes<view_value_t<View>>) {
    return view;
  } else {
    return moving<View>{view};
  }
}

IMPEL_KERNELS_BEGIN

/// Takes its memory when made, and its elements in `load`. `clear` destroys them.
template <class T, class Policy, class Context>
class staged {
 public:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE staged(Context& context, length n)
      : context_(context), memory_(context, n.bound), size_(n) {}

  staged(const staged&) = delete;
  staged& operator=(const staged&) = delete;

  // After a failure a GPU may be unable to run destructors, so only a CPU tries.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE ~staged() {
    if constexpr (!is_gpu<Policy>) clear();
  }

  IMPEL_ANY_SIDE
  template <class View>
  IMPEL_HOST_DEVICE T* load(View from) {
    if constexpr (may_leak<Policy, T*>() && !moves_safely<View>) {
      detail::construct_all_or_none(context_, from, size_, data());
    } else {
      run_copy(context_, from, size_, places());
    }
    return adopt();
  }

  /// An output view that constructs the elements. Once all are written, call `adopt`.
  IMPEL_HOST_DEVICE auto places() const { return detail::output_view<true, T>(data()); }

  IMPEL_HOST_DEVICE T* adopt() {
    loaded_ = true;
    return data();
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void clear() {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      if (loaded_) run_bulk(context_, data(), size_, destroyer{});
    }
    loaded_ = false;
  }

  IMPEL_HOST_DEVICE T* data() const { return memory_.data(); }

 private:
  Context& context_;
  scratch<T, Context> memory_;
  length size_;
  bool loaded_ = false;
};

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
