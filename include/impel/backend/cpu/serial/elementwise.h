// bulk and copy: a function of each element, and one view assigned to another.
#pragma once

#include "../memory/context.h"
#include "../memory/elements.h"
#include "../memory/prefetch.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

IMPEL_ANY_SIDE
template <class In, class Function>
IMPEL_HOST_DEVICE void visit_each(In in, index_t n, Function& function) {
  for (index_t i = 0; i < n; ++i) {
    auto&& element = in[i];
    static_cast<void>(function(element));
  }
}

IMPEL_ANY_SIDE
template <class In, class Function>
IMPEL_HOST_DEVICE void run_bulk(context& c, In in, length n, Function function) {
  if (c.is_query()) return;
  serial::visit_each(in, n.get(), function);
}

template <class In, class Out>
inline constexpr bool copies_bytes = false;
template <class From, class To>
inline constexpr bool copies_bytes<From*, To*> =
    std::is_same_v<std::remove_const_t<From>, To> && !std::is_volatile_v<To> &&
    std::is_trivially_copyable_v<To>;

template <class Out>
inline constexpr bool scatters_by_array = false;
template <class T, class Position>
inline constexpr bool scatters_by_array<permuted<T*, Position*>> =
    std::is_integral_v<Position> && !std::is_volatile_v<Position> && !std::is_volatile_v<T>;

IMPEL_ANY_SIDE
template <class In, class Out>
IMPEL_HOST_DEVICE void copy_each(In in, index_t n, Out out) {
  if constexpr (on_host && copies_bytes<In, Out>) {
    if (n > 0) __builtin_memmove(out, in, static_cast<std::size_t>(n) * sizeof(*out));
  } else {
    index_t i = 0;
    if constexpr (on_host && scatters_by_array<Out>) {
      for (; i + tuning::scattered_lead < n; ++i) {
        serial::expect_store(detail::address_of(out[i + tuning::scattered_lead]));
        detail::assign(out[i], in[i]);
      }
    }
    for (; i < n; ++i) detail::assign(out[i], in[i]);
  }
}

IMPEL_ANY_SIDE
template <class In, class Out>
IMPEL_HOST_DEVICE void run_copy(context& c, In in, length n, Out out) {
  if (c.is_query()) return;
  serial::copy_each(in, n.get(), out);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
