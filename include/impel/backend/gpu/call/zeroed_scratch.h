// Scratch memory that starts as zeros.
#pragma once

#include "context.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// A primitive holds one at a time.
class zeroed_scratch {
 public:
  zeroed_scratch(context& call, std::size_t bytes)
      : data_(bytes == 0 ? nullptr : call.take_slab_zeros(bytes)),
        fresh_(call, data_ ? 0 : static_cast<index_t>(bytes + margin(call, bytes))) {
    if (!fresh_.data()) return;
    data_ = fresh_.data();
    call.clear(data_, bytes);
  }

  template <class T>
  T* as() const {
    return static_cast<T*>(data_);
  }

 private:
  /// Tiles shrink in steps to spread a range over the device, so a shorter range may have a few
  /// more of them. The answer to a size query must cover that.
  static std::size_t margin(const context& call, std::size_t bytes) {
    return call.is_size_query() ? lesser(bytes, std::size_t{1} << 20) : 0;
  }

  void* data_;
  scratch<char, context> fresh_;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
