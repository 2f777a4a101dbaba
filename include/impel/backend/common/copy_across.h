// Copies for a context that has memory of its own, where either range may be in the host's.
#pragma once

#include "../../iterator/to_view.h"
#include "buffers.h"
#include "construction.h"
#include "elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The type in which host elements travel. Converting them first spares a kernel.
template <class In, class Out>
struct travelling : type_box<view_value_t<In>> {};
template <class In, class To>
struct travelling<In, To*>
    : std::conditional<is_plain_bytes<To> && std::is_convertible_v<view_reference_t<In>, To>, To,
                       view_value_t<In>> {};

/// The side that reads a source at `From`.
template <location From>
inline constexpr side reader_at = From == location::host ? side::host : side::device;

IMPEL_KERNELS_BEGIN

template <class Context, class T>
void move_bytes(Context& context, const T* from, index_t n, T* to) {
  run_copy(context, reinterpret_cast<const char*>(from), n * index_t{sizeof(T)},
           reinterpret_cast<char*>(to));
}

/// From a view that the context can read to a range on the host.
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

/// From a view that the context can read to a range at `To`.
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
void copy_across(Context& context, In in, index_t n, Output result) {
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
    detail::copy_across<Raw, From, To>(context, values.data(), n, result);
    context.wait();
  }
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
