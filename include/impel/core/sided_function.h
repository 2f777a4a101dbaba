// Ties a user's functor to the side that will call it, so that a mismatch fails to compile.
#pragma once

#include "members.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

enum class side { host, device, any };

#if IMPEL_NVCC
template <class Function>
inline constexpr bool is_device_lambda = __nv_is_extended_device_lambda_closure_type(Function);
#else
template <class Function>
inline constexpr bool is_device_lambda = false;
#endif

// Before 12.3, nvcc hides even a trailing return type from the host.
#if IMPEL_NVCC && __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1203
template <class Function>
inline constexpr bool hides_result_type =
    is_device_lambda<Function> &&
    !__nv_is_extended_device_lambda_with_preserved_return_type(Function);
#else
template <class Function>
inline constexpr bool hides_result_type = is_device_lambda<Function>;
#endif

/// A read-only reference may point into an argument that was converted for the call, and that ends
/// with it. Such a result is passed on as a value.
template <bool TrustsReference, class Result, class Value = plain_t<Result>>
using passed_on_t = std::conditional_t<
    std::conjunction_v<
        std::bool_constant<!TrustsReference && std::is_reference_v<Result> &&
                           !std::is_same_v<Result, std::add_lvalue_reference_t<Value>>>,
        std::is_constructible<Value, Result>, std::negation<std::is_polymorphic<Value>>>,
    Value, Result>;

/// A function that cannot take its tuples gets their members. It is mutable because users' call
/// operators need not be const.
template <side Side, class Function>
struct sided_function;

template <class Function>
struct unsided {
  using type = Function;
};
template <side Side, class Function>
struct unsided<sided_function<Side, Function>> {
  using type = Function;
};

/// The user's own type, for recognising operators that have a fast path.
template <class Function>
using unsided_t = typename unsided<Function>::type;

/// Calls a function, with a side or without, on its arguments or else on their members.
template <class Function, bool TrustsReference = false>
struct invoker {
  Function& function;

  IMPEL_ANY_SIDE
  template <class... Args>
  IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) operator()(Args&&... args) const {
    if constexpr (!std::is_same_v<unsided_t<plain_t<Function>>, plain_t<Function>>) {
      return function.template operator()<TrustsReference>(static_cast<Args&&>(args)...);
    } else if constexpr (wants_members<Function, Args...>) {
      return detail::call_on_members(*this, static_cast<Args&&>(args)...);
    } else {
      using result = passed_on_t<TrustsReference, decltype(function(static_cast<Args&&>(args)...))>;
      return static_cast<result>(function(static_cast<Args&&>(args)...));
    }
  }
};

template <class Function>
struct sided_function<side::host, Function> {
  static_assert(!is_device_lambda<Function>,
                "impel: a __device__ lambda cannot run under a CPU policy; mark it __host__ "
                "__device__, or use a GPU policy.");
  mutable Function function;

  template <bool TrustsReference = false, class... Args>
  IMPEL_INLINE decltype(auto) operator()(Args&&... args) const {
    if constexpr (wants_members<Function, Args...>) {
      return detail::call_on_members(invoker<const sided_function, TrustsReference>{*this},
                                     static_cast<Args&&>(args)...);
    } else {
      using result = passed_on_t<TrustsReference, decltype(function(static_cast<Args&&>(args)...))>;
      return static_cast<result>(function(static_cast<Args&&>(args)...));
    }
  }
};

template <class Function>
struct sided_function<side::device, Function> {
  mutable Function function;

  template <bool TrustsReference = false, class... Args>
  IMPEL_DEVICE IMPEL_INLINE decltype(auto) operator()(Args&&... args) const {
    if constexpr (wants_members<Function, Args...>) {
      return detail::call_on_members(invoker<const sided_function, TrustsReference>{*this},
                                     static_cast<Args&&>(args)...);
    } else {
      using result = passed_on_t<TrustsReference, decltype(function(static_cast<Args&&>(args)...))>;
      return static_cast<result>(function(static_cast<Args&&>(args)...));  // Needs __device__.
    }
  }
};

template <class Function, bool = is_plain_bytes<Function>>
struct held_function {
  mutable Function function;
};

// Implicit members would make nvcc warn about a host-only type such as std::function.
template <class Function>
struct held_function<Function, false> {
  mutable Function function;

  IMPEL_ANY_SIDE
  // NOLINTNEXTLINE(google-explicit-constructor): it is made as the aggregate above is.
  IMPEL_HOST_DEVICE held_function(Function&& held) : function(static_cast<Function&&>(held)) {}
  IMPEL_ANY_SIDE
  held_function(const held_function&) = default;
  IMPEL_ANY_SIDE
  held_function(held_function&&) = default;  // NOLINT(performance-noexcept-move-constructor)
  IMPEL_ANY_SIDE
  ~held_function() = default;
};

#if IMPEL_NVCC && !IMPEL_DEVICE_PASS
// `seq` may be inside a kernel, so only the host's compiler, which sees no kernel, can object.
__attribute__((error(
    "impel: a __device__ lambda cannot run under a CPU policy; mark it __host__ __device__, or "
    "use a GPU policy."))) IMPEL_HOST_DEVICE void
device_lambda_called_on_host();
#endif

template <class Function>
struct sided_function<side::any, Function> : held_function<Function> {
  IMPEL_ANY_SIDE
  template <bool TrustsReference = false, class... Args>
  IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) operator()(Args&&... args) const {
#if IMPEL_NVCC && !IMPEL_DEVICE_PASS
    if constexpr (is_device_lambda<Function>) device_lambda_called_on_host();
#endif
    if constexpr (wants_members<Function, Args...>) {
      return detail::call_on_members(invoker<const sided_function, TrustsReference>{*this},
                                     static_cast<Args&&>(args)...);
    } else {
      using result =
          passed_on_t<TrustsReference, decltype(this->function(static_cast<Args&&>(args)...))>;
      return static_cast<result>(this->function(static_cast<Args&&>(args)...));
    }
  }
};

/// Whether a functor of Impel's holds some of the user's that are yet to get a side. It then has
/// `tied<Side>()`.
template <class Function>
inline constexpr bool has_loose_parts = false;

IMPEL_ANY_SIDE
template <side Side, class Function>
IMPEL_HOST_DEVICE auto on_side(Function function) {
  if constexpr (!std::is_same_v<unsided_t<Function>, Function>) {
    return function;
  } else if constexpr (has_loose_parts<Function>) {
    return detail::on_side<Side>(function.template tied<Side>());
  } else if constexpr (Side == side::any) {
    return sided_function<Side, Function>{{static_cast<Function&&>(function)}};
  } else {
    return sided_function<Side, Function>{static_cast<Function&&>(function)};
  }
}

#if defined(__HIP__)
// Clang rejects a call to device code in a host context, even an unevaluated one.
template <class Function, class... Args>
IMPEL_HOST_DEVICE auto probe_result(Function& function, Args&&... args) {
  return type_box<decltype(function(static_cast<Args&&>(args)...))>{};
}
#else
template <class Function, class... Args>
type_box<decltype(std::declval<Function&>()(std::declval<Args>()...))> probe_result(Function&,
                                                                                    Args&&...);
#endif

template <bool WantsMembers, class Function, class... Args>
struct result_on {
  static_assert(!hides_result_type<Function>,
                "impel: the host cannot see what this __device__ lambda returns; give it a "
                "trailing return type, as in [] __device__ (int x) -> int { ... }, or, "
                "before CUDA 12.3, mark it __host__ __device__.");
  using type = typename decltype(detail::probe_result(std::declval<Function&>(),
                                                      std::declval<Args>()...))::type;
};

template <class Function, class... Args>
using function_result = result_on<wants_members<Function, Args...>, Function, Args...>;

template <class Function, class Members>
struct result_on_members;
template <class Function, class... Members>
struct result_on_members<Function, argument_list<Members...>>
    : result_on<wants_members<Function, Members...>, Function, Members...> {};

template <class Function, class... Args>
struct result_on<true, Function, Args...>
    : result_on_members<Function, typename flattened<Args...>::type> {};

/// What a functor returns. Ask only where the type is needed: not every lambda can say.
template <class Function, class... Args>
using result_t = typename function_result<unsided_t<Function>, Args...>::type;

}  // namespace detail
IMPEL_NAMESPACE_END
