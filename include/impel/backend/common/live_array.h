// Scratch whose elements are constructed and destroyed where the primitives run.
#pragma once

#include "construction.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {
IMPEL_KERNELS_BEGIN

/// Takes its memory when made, and its elements in `load` or `adopt`. A length in device memory
/// must outlive it.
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
