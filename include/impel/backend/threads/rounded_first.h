// Keeps the clock's choice of a loop from changing a fold's rounding.
#pragma once

#include "cost.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// Hides where a value came from.
struct conceal {
  template <class T>
  IMPEL_INLINE T operator()(T value) const {
#if defined(__x86_64__) && !IMPEL_DEVICE_PASS
    if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
      __asm__("" : "+x"(value));
      return value;
    }
#endif
    threads::keep_alive(value);
    return value;
  }
};

/// Whether reading a view works out a light value, which threads could store for later.
template <class In>
inline constexpr bool computes_items =
    std::is_same_v<serial::element_t<In>, view_value_t<In>>&& serial::is_light<view_value_t<In>>;

/// The input of a fold into `T` for which the clock picks one of two loops. A compiler may fuse an
/// item's last multiplication with the fold's addition in only one of them, so it must in neither.
template <class T, class In>
auto rounded_first(const In& in) {
  if constexpr (computes_items<In> && !std::is_integral_v<T>) {
    return detail::map_view(conceal{}, in);
  } else {
    return in;
  }
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
