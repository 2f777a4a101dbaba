// The forms in this folder serve types that tiles cannot hold: large, over-aligned, or with copy
// constructors of their own. Such elements are never copied as bytes. These are their shared steps.
#pragma once

#include "../../../common/construction.h"
#include "../elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Makes nvcc copy a huge type in a loop, and compile an operator once for all kernels. The
/// volatile pointer keeps it from passing what the step reads as arguments, member by member.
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
  gpu::apart_if_huge<T>(
      [&] { ::new (static_cast<void*>(place)) T(static_cast<T>(static_cast<Value&&>(value))); });
}

/// `target = op(a, b)`, where `target` may be either operand.
template <class T, class Op, class Item>
IMPEL_DEVICE IMPEL_INLINE void fold_into(T& target, const Op& op, T& a, Item& b) {
  gpu::apart_if_huge<T>([&] { detail::assign(target, static_cast<T>(op(a, b))); });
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
  gpu::launch_elementwise(call, count, index_step<Function>{function});
}

/// Rearranges a range, or nothing for no_view. Its scratch is taken first, before any write.
template <class View>
class permuter {
 public:
  permuter(context& call, index_t capacity)
      : call_(call), copies_(call, is_view<View> ? capacity : 0) {}

  /// `out[i] = in[order[i]]`, where `out` may be `in`.
  template <class Index, class Out>
  void apply(const View& in, Index* order, length count, const Out& out) {
    if constexpr (is_view<View> && is_view<Out>) {
      copies_.shorten_to(count);
      run_copy(call_, copies_.load(detail::permute_view(in, order)), count, out);
    }
  }

 private:
  context& call_;
  live_array<view_value_t<View>, context> copies_;
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
