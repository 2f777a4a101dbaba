// An array in a policy's temporary memory, as libraries built on Thrust use for their own scratch.
#pragma once

#include "common.h"

THRUST_NAMESPACE_BEGIN
namespace detail {

template <class T, class System>
struct temporary_allocator {
  using value_type = T;
  using pointer = thrust::pointer<T, System>;

  System* policy;

  pointer allocate(std::size_t n) {
    return thrust::get_temporary_buffer<T>(*policy, static_cast<std::ptrdiff_t>(n)).first;
  }

  void deallocate(pointer memory, std::size_t n) {
    thrust::return_temporary_buffer(*policy, memory, static_cast<std::ptrdiff_t>(n));
  }
};

/// For host code. The policy must outlive the array, and elements of a trivial type start unset.
template <class T, class System>
class temporary_array : public vector_base<T, temporary_allocator<T, System>> {
  using base = vector_base<T, temporary_allocator<T, System>>;
  using policy_type = thrust::execution_policy<System>;

 public:
  explicit temporary_array(policy_type& policy, std::size_t n = 0)
      : base(n, default_init_t{}, {&derived_cast(policy)}) {}

  temporary_array(int /*unset*/, policy_type& policy, std::size_t n) : temporary_array(policy, n) {}

  template <class Iterator>
  temporary_array(policy_type& policy, Iterator first, std::size_t n) : temporary_array(policy, n) {
    thrust::copy_n(policy, first, n, this->begin());
  }

  template <class Iterator>
  temporary_array(policy_type& policy, Iterator first, Iterator last)
      : temporary_array(policy, first, static_cast<std::size_t>(thrust::distance(first, last))) {}
};

}  // namespace detail
THRUST_NAMESPACE_END
