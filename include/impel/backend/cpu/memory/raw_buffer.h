// Raw memory that is filled from the front, and knows what to destroy.
#pragma once

#include "context.h"
#include "elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Owns the elements that it holds, but not their memory.
template <class T>
class raw_buffer {
 public:
  /// An output view: each assignment, at whatever position, adds one element to the raw buffer.
  struct appender {
    raw_buffer* owner;

    IMPEL_HOST_DEVICE appender operator[](index_t /*i*/) const { return *this; }
    template <class Value>
    // NOLINTNEXTLINE(misc-unconventional-assign-operator): a proxy for a place.
    IMPEL_HOST_DEVICE void operator=(Value&& value) const {
      owner->push(static_cast<Value&&>(value));
    }
  };

  IMPEL_HOST_DEVICE explicit raw_buffer(T* memory, index_t size = 0) : data_(memory), size_(size) {}
  raw_buffer(const raw_buffer&) = delete;
  raw_buffer& operator=(const raw_buffer&) = delete;

  IMPEL_HOST_DEVICE ~raw_buffer() {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      for (index_t i = 0; i < size_; ++i) detail::destroy(data_ + i);
    }
  }

  template <class Value>
  IMPEL_HOST_DEVICE IMPEL_INLINE void push(Value&& value) {
    detail::construct(data_ + size_, static_cast<Value&&>(value));
    ++size_;
  }

  /// Takes on `count` elements that were constructed at the end.
  IMPEL_HOST_DEVICE void adopt(index_t count) { size_ += count; }

  IMPEL_HOST_DEVICE appender end() { return {this}; }
  IMPEL_HOST_DEVICE T* data() const { return data_; }
  IMPEL_HOST_DEVICE index_t size() const { return size_; }

 private:
  T* data_;
  index_t size_;
};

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
