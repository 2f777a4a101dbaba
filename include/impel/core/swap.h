// Exchanging two values, on the host and in kernels.
#pragma once

#include "traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {
namespace swapping {

// Ties with every catch-all swap, so that only one written for the type is found.
struct no_own_swap {};
template <class T>
IMPEL_HOST_DEVICE no_own_swap swap(T&, T&);

// Under hipcc a function's side breaks ties, so the question is asked from the side that calls.
struct probe {
  template <class A, class B>
  IMPEL_HOST_DEVICE static auto result(A&& a, B&& b)
      -> type_box<decltype(swap(static_cast<A&&>(a), static_cast<B&&>(b)))>;
};

template <class A, class B>
using own_swap_t =
    std::enable_if_t<!std::is_same_v<decltype(probe::result(std::declval<A>(), std::declval<B>())),
                                     type_box<no_own_swap>>>;

template <class Proxy, class Value>
using proxy_for_t = std::enable_if_t<std::is_same_v<typename Proxy::value_type, Value>>;

IMPEL_HOST_DEVICE constexpr bool is_run_time() { return !__builtin_is_constant_evaluated(); }

/// Exchanges two values, or what two proxy references refer to. A type's own `swap` comes first.
IMPEL_ANY_SIDE
template <class Left, class Right>
IMPEL_HOST_DEVICE constexpr void swap_values(Left&& a, Right&& b) {
  using left = std::remove_reference_t<Left>;
  using right = std::remove_reference_t<Right>;
  if constexpr (std::is_array_v<left>) {
    for (std::size_t i = 0; i < std::extent_v<left>; ++i) swapping::swap_values(a[i], b[i]);
  } else if constexpr (is_valid<own_swap_t, left&, right&>) {
    swap(a, b);
  } else if constexpr (is_valid<own_swap_t, left, right>) {
    // NOLINTNEXTLINE(bugprone-move-forwarding-reference): only a proxy has a swap for temporaries.
    swap(std::move(a), std::move(b));
  } else if constexpr (is_valid<proxy_for_t, left, right>) {
    swapping::swap_values(b, a);
  } else {
    left held(static_cast<left&&>(a));
    if constexpr (IMPEL_NVCC && IMPEL_DEVICE_PASS && is_huge_type<left>) {
      if (is_run_time()) {
        detail::assign_apart(a, static_cast<right&&>(b));
        return detail::assign_apart(b, static_cast<left&&>(held));
      }
    }
    a = static_cast<right&&>(b);
    b = static_cast<left&&>(held);
  }
}

}  // namespace swapping

using swapping::swap_values;

}  // namespace detail

/// Exchanges `a` and `b`, which are lvalues of one type. Its parameters are so general that it
/// yields to `std::swap` and to `cuda::std::swap` wherever lookup finds both.
template <class A, class B,
          std::enable_if_t<std::is_same_v<A, B> && std::is_reference_v<A>, int> = 0>
IMPEL_HOST_DEVICE constexpr void swap(A&& a, B&& b) {
  detail::swap_values(a, b);
}

/// The same with the type spelled out, as in `swap<int>(i, j)`.
template <class T>
IMPEL_HOST_DEVICE constexpr void swap(typename detail::type_box<T>::type& a,
                                      typename detail::type_box<T>::type& b) {
  detail::swap_values(a, b);
}

IMPEL_NAMESPACE_END

// std::swap's temporary would be one more reference to the first element, whose value is then lost.
// So the swaps of references are in `detail::reference_swaps`, and this follows each one. Each
// namespace then has the same function, and a call that finds several is not ambiguous.
#define IMPEL_EXPORT_SWAP()                     \
  IMPEL_NAMESPACE_BEGIN                         \
  using detail::reference_swaps::swap;          \
  IMPEL_NAMESPACE_END                           \
  namespace std { /* NOLINT(cert-dcl58-cpp) */  \
  using ::impel::detail::reference_swaps::swap; \
  }                                             \
  IMPEL_EXPORT_CUDA_STD_SWAP()

#if IMPEL_CUDA_STD_VOCABULARY
#define IMPEL_EXPORT_CUDA_STD_SWAP()            \
  namespace cuda::std {                         \
  using ::impel::detail::reference_swaps::swap; \
  }
#else
#define IMPEL_EXPORT_CUDA_STD_SWAP()
#endif
