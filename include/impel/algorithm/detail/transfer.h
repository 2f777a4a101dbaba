// Copies under a GPU policy, where either range may be in host memory.
#pragma once

#include "../../backend/common/bytes.h"
#include "elementwise.h"
#include "location.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The type in which host elements travel. Converting them first spares a kernel.
template <class In, class Out>
struct travelling : type_box<view_value_t<In>> {};
template <class In, class To>
struct travelling<In, To*>
    : std::conditional<is_plain_bytes<To> && std::is_convertible_v<view_reference_t<In>, To>, To,
                       view_value_t<In>> {};

IMPEL_KERNELS_BEGIN

template <class Context, class T>
void move_bytes(Context& context, const T* from, index_t n, T* to) {
  run_copy(context, reinterpret_cast<const char*>(from), n * index_t{sizeof(T)},
           reinterpret_cast<char*>(to));
}

/// From a view that the GPU can read to a range on the host.
template <bool Raw, class Context, class In, class Output>
void download(Context& context, In in, index_t n, Output result) {
  using T = view_value_t<In>;
  if constexpr (!std::is_pointer_v<In>) {
    live_array<T, Context> values(context, n);
    detail::download<Raw>(context, values.load(in), n, result);
    values.clear();
    context.finish();
  } else if constexpr (is_byte_copy<In, view_t<side::host, Output>>) {
    detail::move_bytes(context, in, n, detail::to_view<side::host>(result));
  } else {
    const host_buffer<T> bytes(n);
    detail::move_bytes(context, in, n, bytes.data());
    context.wait();
    const auto out = detail::output_view<Raw, T>(detail::to_view<side::host>(result));
    const T* values = bytes.data();
    for (index_t i = 0; i < n; ++i) detail::assign(out[i], values[i]);
  }
}

/// From a view that the GPU can read to a range at `To`.
template <bool Raw, location To, class Context, class In, class Output>
void deliver(Context& context, In in, index_t n, Output result) {
  if constexpr (To == location::host) {
    detail::download<Raw>(context, in, n, result);
  } else {
    const auto out = detail::to_view<side::device>(result);
    if constexpr (To == location::unknown) {
      if (!context.reaches(out)) return detail::download<Raw>(context, in, n, result);
    }
    run_copy(context, in, n, detail::output_view<Raw, view_value_t<In>>(out));
  }
}

/// From a view at `From` to a range at `To`. `n` is at least 1.
template <bool Raw, location From, location To, class Context, class In, class Output>
void transfer(Context& context, In in, index_t n, Output result) {
  using T = view_value_t<In>;
  using target = view_t<side::any, Output>;
  if constexpr (is_byte_copy<In, target>) {
    detail::move_bytes(context, in, n, detail::to_view<side::any>(result));
    context.finish();
  } else if constexpr (From == location::device) {
    detail::deliver<Raw, To>(context, in, n, result);
    context.finish();
  } else if constexpr (std::is_pointer_v<In> &&
                       (From == location::unknown ||
                        std::is_same_v<T, typename travelling<In, target>::type>)) {
    const bool uploads = From == location::host || !context.reaches(in);
    const scratch<T, Context> bytes(context, uploads ? n : 0);
    if (uploads) detail::move_bytes(context, in, n, bytes.data());
    detail::deliver<Raw, To>(context, uploads ? bytes.data() : in, n, result);
    context.finish();
  } else {
    host_buffer<typename travelling<In, target>::type> values(n);
    for (index_t i = 0; i < n; ++i) values.push(in[i]);
    detail::transfer<Raw, From, To>(context, values.data(), n, result);
    context.wait();
  }
}

/// Whether a copy is more than an element-wise loop on one system.
template <class Policy, class Input, class Output>
IMPEL_HOST_DEVICE constexpr bool needs_transfer() {
  if constexpr (is_gpu<Policy>) {
    return locate<Policy, Input>() != location::device ||
           locate<Policy, Output>() != location::device ||
           is_byte_copy<view_for_t<Policy, Input>, view_for_t<Policy, Output>>;
  } else {
    return false;
  }
}

/// Copies `n` elements, into raw memory if `Raw`, and returns the end of the output.
IMPEL_ANY_SIDE
template <bool Raw, class Policy, class Input, class Size, class Output>
IMPEL_HOST_DEVICE Output copy_range(Policy& policy, Input first, Size n, Output result) {
  if (bound_of(n) <= 0) return result;
  if constexpr (is_open<Input> || is_open<Output>) {
    policy.template copy_open<Raw>(first, n, result);
  } else if constexpr (needs_transfer<Policy, Input, Output>()) {
    constexpr location from = locate<Policy, Input>();
    constexpr side reader = from == location::host ? side::host : side::device;
    auto context = context_of(policy);
    detail::transfer<Raw, from, locate<Policy, Output>()>(context, detail::to_view<reader>(first),
                                                          n, result);
  } else {
    detail::put_n<Raw, value_t<Input>>(policy, detail::view_for(policy, first), n,
                                       detail::view_for(policy, result));
  }
  return detail::advanced(result, n);
}

IMPEL_ANY_SIDE
template <bool Raw, class Policy, class Input, class Output>
IMPEL_HOST_DEVICE Output copy_until(Policy& policy, Input first, Input last, Output result) {
  if constexpr (!is_gpu<Policy> && !Raw &&
                (is_single_pass<Input> || !has_traversal<Output, bidirectional_traversal_tag>)) {
    for (; first != last; void(++first), ++result) *result = *first;
    return result;
  } else if constexpr (is_single_pass<Input>) {
    const buffered_input<value_t<Input>> in(first, last);
    result = detail::copy_range<Raw>(policy, in.view, in.size, result);
    if constexpr (is_gpu<Policy>) {
      if (in.size > 0) context_of(policy).wait();
    }
    return result;
  } else {
    return detail::copy_range<Raw>(policy, first, detail::length_of(first, last), result);
  }
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
