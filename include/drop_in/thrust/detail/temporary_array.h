// An array in a policy's temporary memory, as libraries built on Thrust use for their own scratch.
#pragma once

#include "common.h"

THRUST_NAMESPACE_BEGIN
namespace detail {

struct destroy_element {
  IMPEL_ANY_SIDE
  template <class T>
  IMPEL_HOST_DEVICE void operator()(T& element) const {
    element.~T();
  }
};

/// The policy must outlive the array. Elements of a trivially copyable type start unset.
template <class T, class System>
class temporary_array {
  using policy_type = thrust::execution_policy<System>;

 public:
  using value_type = T;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = thrust::pointer<T, System>;
  using const_pointer = thrust::pointer<const T, System>;
  using iterator = normal_iterator<pointer>;
  using const_iterator = normal_iterator<const_pointer>;
  using reference = iterator_reference_t<pointer>;
  using const_reference = iterator_reference_t<const_pointer>;

  IMPEL_HOST_DEVICE explicit temporary_array(policy_type& policy)
      : policy_(&detail::derived_cast(policy)) {}

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE temporary_array(policy_type& policy, size_type n)
      : temporary_array(0, policy, n) {
    if constexpr (!std::is_trivially_copyable_v<T>)
      thrust::uninitialized_fill_n(policy, begin(), n, T());
    constructed_ = n;
  }

  /// Constructs no element, and so destroys none.
  IMPEL_HOST_DEVICE temporary_array(int /*unset*/, policy_type& policy, size_type n)
      : temporary_array(policy) {
    allocate(n);
  }

  template <class Iterator>
  IMPEL_HOST_DEVICE temporary_array(policy_type& policy, Iterator first, size_type n)
      : temporary_array(policy, first, thrust::next(first, static_cast<difference_type>(n))) {}

  template <class Iterator>
  IMPEL_HOST_DEVICE temporary_array(policy_type& policy, Iterator first, Iterator last)
      : temporary_array(0, policy, static_cast<size_type>(thrust::distance(first, last))) {
    this->uninitialized_copy(policy, first, last, begin());
  }

  /// From a range of the system `source`.
  template <class Source, class Iterator>
  IMPEL_HOST_DEVICE temporary_array(policy_type& policy, thrust::execution_policy<Source>& source,
                                    Iterator first, size_type n)
      : temporary_array(policy, source, first,
                        thrust::next(first, static_cast<difference_type>(n))) {}

  template <class Source, class Iterator>
  IMPEL_HOST_DEVICE temporary_array(policy_type& policy, thrust::execution_policy<Source>& source,
                                    Iterator first, Iterator last)
      : temporary_array(0, policy, static_cast<size_type>(thrust::distance(first, last))) {
    this->uninitialized_copy(source, first, last, begin());
  }

  temporary_array(const temporary_array&) = delete;
  temporary_array& operator=(const temporary_array&) = delete;

  IMPEL_HOST_DEVICE temporary_array(temporary_array&& other) noexcept : policy_(other.policy_) {
    this->swap(other);
  }

  IMPEL_HOST_DEVICE ~temporary_array() { deallocate(); }

  IMPEL_HOST_DEVICE size_type size() const { return size_; }
  IMPEL_HOST_DEVICE pointer data() { return data_; }
  IMPEL_HOST_DEVICE const_pointer data() const { return data_; }
  IMPEL_HOST_DEVICE iterator begin() { return iterator(data()); }
  IMPEL_HOST_DEVICE const_iterator begin() const { return const_iterator(data()); }
  IMPEL_HOST_DEVICE iterator end() { return begin() + static_cast<difference_type>(size_); }
  IMPEL_HOST_DEVICE const_iterator end() const {
    return begin() + static_cast<difference_type>(size_);
  }
  IMPEL_HOST_DEVICE reference operator[](size_type i) { return data()[i]; }
  IMPEL_HOST_DEVICE const_reference operator[](size_type i) const { return data()[i]; }

  /// Replaces the contents by room for `n` elements.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void allocate(size_type n) {
    deallocate();
    if (n == 0) return;
    const auto buffer = thrust::get_temporary_buffer<T>(*policy_, static_cast<difference_type>(n));
    if (!buffer.first) {
#if IMPEL_DEVICE_PASS
      trap();
#else
      throw std::bad_alloc();
#endif
    }
    data_ = buffer.first;
    size_ = n;
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void deallocate() noexcept {
    if (size_ == 0) return;
    if constexpr (!std::is_trivially_destructible_v<T>)
      thrust::for_each_n(*policy_, data_.get(), constructed_, destroy_element{});
    thrust::return_temporary_buffer(*policy_, data_, static_cast<difference_type>(size_));
    data_ = pointer();
    size_ = constructed_ = 0;
  }

  /// Constructs elements at `result`, from a range of the system `source`.
  IMPEL_ANY_SIDE
  template <class Source, class Iterator>
  IMPEL_HOST_DEVICE iterator
  uninitialized_copy([[maybe_unused]] thrust::execution_policy<Source>& source, Iterator first,
                     Iterator last, iterator result) {
    if constexpr (is_gpu<Source> == is_gpu<System> || std::is_same_v<Source, any_system_tag>) {
      result = thrust::uninitialized_copy(*policy_, first, last, result);
    } else {
      result = thrust::uninitialized_copy(system::detail::generic::select_system(source, *policy_),
                                          first, last, result);
    }
    constructed_ = detail::larger(constructed_, static_cast<size_type>(result - begin()));
    return result;
  }

  IMPEL_HOST_DEVICE void swap(temporary_array& other) noexcept {
    detail::swap_values(policy_, other.policy_);
    detail::swap_values(data_, other.data_);
    detail::swap_values(size_, other.size_);
    detail::swap_values(constructed_, other.constructed_);
  }

 private:
  System* policy_;
  pointer data_ = pointer();
  size_type size_ = 0;
  size_type constructed_ = 0;
};

}  // namespace detail
THRUST_NAMESPACE_END
