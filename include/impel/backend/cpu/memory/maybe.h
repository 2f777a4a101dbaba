// A value that may be absent, for code that also runs in kernels.
#pragma once

#include "../../../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <class T>
class maybe {
 public:
  IMPEL_HOST_DEVICE maybe() : nothing_() {}
  maybe(const maybe&) = delete;
  maybe& operator=(const maybe&) = delete;
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE ~maybe() { reset(); }

  /// The arguments must not refer to the present contents.
  IMPEL_ANY_SIDE
  template <class... Args>
  IMPEL_HOST_DEVICE void set(Args&&... args) {
    reset();
    detail::construct(address(), static_cast<Args&&>(args)...);
    present_ = true;
  }

  IMPEL_HOST_DEVICE void reset() {
    if (present_) detail::destroy(address());
    present_ = false;
  }

  IMPEL_HOST_DEVICE explicit operator bool() const { return present_; }
  IMPEL_HOST_DEVICE T& operator*() { return value_; }

 private:
  IMPEL_HOST_DEVICE T* address() { return __builtin_addressof(value_); }

  union {
    char nothing_;
    T value_;
  };
  bool present_ = false;
};

}  // namespace detail::serial
IMPEL_NAMESPACE_END
