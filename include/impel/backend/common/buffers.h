// Buffers that primitives keep elements in for a while.
#pragma once

#include "primitives.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Raw memory that one thread fills from the front. It owns the elements, but not the memory.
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

  IMPEL_HOST_DEVICE ~raw_buffer() { clear(); }

  IMPEL_HOST_DEVICE void clear() {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      for (index_t i = 0; i < size_; ++i) detail::destroy(data_ + i);
    }
    size_ = 0;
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

 protected:
  T* data_;
  index_t size_;
};

/// One that grows on the host's heap, for ranges that must be read before they can be used.
template <class T>
class host_buffer : public raw_buffer<T> {
 public:
  explicit host_buffer(index_t capacity)
      : raw_buffer<T>(static_cast<T*>(
            ::operator new(static_cast<std::size_t>(capacity) * sizeof(T), alignment))),
        capacity_(capacity) {}

  ~host_buffer() {
    this->clear();
    ::operator delete(this->data_, alignment);
  }

  template <class Value>
  void push(Value&& value) {
    if (this->size_ == capacity_) grow();
    raw_buffer<T>::push(static_cast<Value&&>(value));
  }

 private:
  static constexpr std::align_val_t alignment{alignof(T)};

  void grow() {
    host_buffer roomier(2 * capacity_ + 64);
    for (index_t i = 0; i < this->size_; ++i) roomier.push(static_cast<T&&>(this->data_[i]));
    std::swap(this->data_, roomier.data_);
    std::swap(capacity_, roomier.capacity_);
  }

  index_t capacity_;
};

/// Uninitialised scratch for a sort's `n` keys, and for its values if `Rows` has any.
template <class Rows, class Context>
class spare_rows {
  using values_t = decltype(Rows::values);

 public:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE spare_rows(Context& context, index_t n)
      : keys_(context, n), values_(context, is_view<values_t> ? n : 0) {}

  IMPEL_HOST_DEVICE Rows get() const {
    if constexpr (is_view<values_t>) {
      return {keys_.data(), values_.data()};
    } else {
      return {keys_.data(), {}};
    }
  }

 private:
  scratch<view_value_t<decltype(Rows::keys)>, Context> keys_;
  scratch<view_value_t<values_t>, Context> values_;
};

}  // namespace detail
IMPEL_NAMESPACE_END
