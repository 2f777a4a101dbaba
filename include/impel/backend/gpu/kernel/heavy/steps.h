// Copies and folds of one heavy element, from memory to memory. Each is a function of its own for a
// huge type, so that nvcc makes a loop of a copy, and compiles an operator once for all kernels.
#pragma once

#include "../elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// The volatile pointer keeps nvcc from passing what the step reads as arguments, member by member.
template <class Step>
IMPEL_DEVICE __attribute__((noinline)) void out_of_line(const Step& step) {
  const Step* volatile hidden = &step;
  (*hidden)();
}

template <class T, class Step>
IMPEL_DEVICE IMPEL_INLINE void apart_if_huge(const Step& step) {
  if constexpr (is_huge_type<T>) {
    gpu::out_of_line(step);
  } else {
    step();
  }
}

template <class T, class Value>
IMPEL_DEVICE IMPEL_INLINE void convert_into(T* place, Value&& value) {
  apart_if_huge<T>(
      [&] { ::new (static_cast<void*>(place)) T(static_cast<T>(static_cast<Value&&>(value))); });
}

/// `target = op(a, b)`, where `target` may be either operand.
template <class T, class Op, class Item>
IMPEL_DEVICE IMPEL_INLINE void fold_into(T& target, const Op& op, T& a, Item& b) {
  apart_if_huge<T>([&] { detail::assign(target, static_cast<T>(op(a, b))); });
}

/// bulk_step without its unrolling, which would only multiply the code.
template <class Function>
struct index_step {
  static constexpr int width = 1;
  static constexpr bool has_groups = false;
  Function function;

  IMPEL_DEVICE IMPEL_INLINE void run_singly(index_t start, int size) const {
    IMPEL_UNROLL_BY(1)
    for (int i = thread_index(); i < size; i += block_size()) function(start + i);
  }
};

template <class Function>
void run_each_index(context& call, length count, const Function& function) {
  launch_elementwise(call, count, index_step<Function>{function});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
