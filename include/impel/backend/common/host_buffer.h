// A growing array in host memory, for ranges that must be read before they can be used.
#pragma once

#include "../../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T>
class host_buffer {
 public:
  explicit host_buffer(index_t capacity)
      : data_(static_cast<T*>(
            ::operator new(static_cast<std::size_t>(capacity) * sizeof(T), alignment))),
        capacity_(capacity) {}

  host_buffer(const host_buffer&) = delete;
  host_buffer& operator=(const host_buffer&) = delete;

  ~host_buffer() {
    for (index_t i = 0; i < size_; ++i) detail::destroy(data_ + i);
    ::operator delete(data_, alignment);
  }

  template <class Value>
  void push(Value&& value) {
    if (size_ == capacity_) grow();
    detail::construct(data_ + size_, static_cast<Value&&>(value));
    ++size_;
  }

  T* data() const { return data_; }
  index_t size() const { return size_; }

 private:
  static constexpr std::align_val_t alignment{alignof(T)};

  void grow() {
    host_buffer roomier(2 * capacity_ + 64);
    for (index_t i = 0; i < size_; ++i) roomier.push(static_cast<T&&>(data_[i]));
    std::swap(data_, roomier.data_);
    std::swap(capacity_, roomier.capacity_);
  }

  T* data_;
  index_t capacity_;
  index_t size_ = 0;
};

}  // namespace detail
IMPEL_NAMESPACE_END
