// The name of the public call in progress, for error messages.
#pragma once

#include "config.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The outermost name stands, so an error names the algorithm that the user called.
class call_name {
 public:
  explicit call_name(const char* name) : outermost_(slot() == nullptr) {
    if (outermost_) slot() = name;
  }

  call_name(const call_name&) = delete;
  call_name& operator=(const call_name&) = delete;

  ~call_name() {
    if (outermost_) slot() = nullptr;
  }

  static const char* current() { return slot() ? slot() : "device memory access"; }

 private:
  static const char*& slot() {
    static thread_local const char* name = nullptr;
    return name;
  }

  bool outermost_;
};

}  // namespace detail
IMPEL_NAMESPACE_END
