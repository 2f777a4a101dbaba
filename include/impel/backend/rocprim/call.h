// When rocPRIM may serve a primitive, and how it is called.
//
// Each primitive here is a better match for amd::context than its form in backend/gpu/, and falls
// back to that form.
#pragma once

// Its single headers do not compile alone.
#include <rocprim/rocprim.hpp>

#include "../../core/operator_kind.h"
#include "../../core/pair.h"
#include "../gpu/primitives.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::amd {
IMPEL_KERNELS_BEGIN

struct context : gpu::context {
  using gpu::context::context;
};

/// rocPRIM makes default values and assigns to raw memory, which these types cannot notice.
template <class T>
inline constexpr bool has_plain_members = std::is_trivially_copyable_v<T>&&
    std::is_default_constructible_v<T>&& std::is_copy_assignable_v<T>;
template <class... T>
inline constexpr bool has_plain_members<tuple<T...>> = (has_plain_members<T> && ...);
template <class First, class Second>
inline constexpr bool has_plain_members<pair<First, Second>> =
    has_plain_members<First>&& has_plain_members<Second>;

/// rocPRIM's tiles must fit in shared memory, and its merge sort aligns buffers only to a word.
template <class T>
inline constexpr bool fits_tiles = is_plain_bytes<T> && sizeof(T) <= 32 && alignof(T) <= 8;

/// Whether rocPRIM may hold a T.
template <class T>
inline constexpr bool is_passive = has_plain_members<T>&& fits_tiles<T>;

template <class... Views>
inline constexpr bool are_passive = (is_passive<view_value_t<Views>> && ...);

/// rocPRIM's folds also combine padding and discard the result, so they get no user code.
template <class T, class Op>
constexpr bool is_builtin_fold() {
  using kind = operator_kind;
  constexpr kind op = operator_kind_of<Op, T>;
  return std::is_arithmetic_v<T> && sizeof(T) <= 8 && !std::is_same_v<T, bool> &&
         (op == kind::plus || op == kind::multiplies || op == kind::minimum ||
          op == kind::maximum || op == kind::bit_and || op == kind::bit_or || op == kind::bit_xor);
}

/// Gives a functor the plain signature that rocPRIM asks about on the host.
template <class Result, class Function>
struct returning {
  Function function;

  template <class... Args>
  IMPEL_HOST_DEVICE IMPEL_INLINE Result operator()(Args... args) const {
    return static_cast<Result>(function(args...));
  }
};

template <class Result, class Function>
returning<Result, Function> as_returning(const Function& function) {
  return {function};
}

/// Well short of 2^32, since rocPRIM adds 32-bit positions to one another.
inline constexpr index_t longest_range = index_t{1} << 30;

/// rocPRIM takes lengths from the host only. It would also consume a pending error, and report it
/// as its own.
inline bool can_serve(length count) {
  return !count.actual && count.bound > 0 && count.bound <= longest_range &&
         hipPeekAtLastError() == hipSuccess;
}

inline std::size_t size_of(length count) { return static_cast<std::size_t>(count.bound); }

/// Calls `algorithm(scratch, bytes, stream)` for the size of its scratch, and then to run it.
template <class Algorithm>
void call_rocprim(context& call, Algorithm algorithm, std::size_t spare_bytes = 0) {
  std::size_t bytes = 0;
  gpu::check(algorithm(nullptr, bytes, call.stream()));
  // rocPRIM ignores a failed query of the device, and then reports too small a size.
  gpu::check(hipGetLastError());
  const scratch<char, context> room(call, static_cast<index_t>(bytes + spare_bytes + 1));
  if (!call.is_dry_run()) gpu::check(algorithm(room.data(), bytes, call.enqueue()));
}

IMPEL_KERNELS_END
}  // namespace detail::amd
IMPEL_NAMESPACE_END
