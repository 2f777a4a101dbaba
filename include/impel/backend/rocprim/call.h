// When rocPRIM may serve a primitive, and how it is called.
//
// Each primitive here is a better match for amd::context than its form in backend/gpu/, and falls
// back to that form. Which of the two serves a call can turn on its length, its addresses and a
// pending error, so a size query measures both.
#pragma once

// Its single headers do not compile alone.
#include <rocprim/rocprim.hpp>

#include <limits>
#include <string_view>

#include "../../core/operator_kind.h"
#include "../../core/pair.h"
#include "../gpu/primitives.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::amd {
IMPEL_KERNELS_BEGIN

struct context : gpu::context {
  using gpu::context::context;
};

/// By rocPRIM's own numbers: ROCm 6.N has 3.N, and ROCm 7.N has 4.N.
constexpr bool is_at_least(int major, int minor) {
  return (ROCPRIM_VERSION) >= major * 100000 + minor * 100;
}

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

/// rocPRIM hands its kernels every view and functor by value, some of them twice, and a launch has
/// 4 KiB for that.
template <class... Arguments>
inline constexpr bool fit_a_launch = (sizeof(Arguments) + ...) <= 1792 &&
                                     ((alignof(Arguments) <= 64) && ...);

template <class Key>
inline constexpr bool is_made_of_integers = radix_bits_are_key<Key>;
template <class... T>
inline constexpr bool is_made_of_integers<tuple<T...>> = (is_made_of_integers<T> && ...);
template <class First, class Second>
inline constexpr bool is_made_of_integers<pair<First, Second>> =
    is_made_of_integers<tuple<First, Second>>;

/// rocPRIM's merges go out of bounds under a comparator that is no strict weak order.
template <class Key, class Less>
inline constexpr bool can_merge_by = is_passive<Key>&& is_made_of_integers<Key>&&
    detail::is_plain_order(operator_kind_of<Less, Key>);

template <class Word, std::size_t Count>
struct words {
  Word word[Count];
};

/// The bytes of a T. All types of a size and alignment share it, and so their instantiations.
template <class T, class Word = unsigned_of_size<alignof(T)>>
using as_words_t =
    std::conditional_t<sizeof(T) == sizeof(Word), Word, words<Word, sizeof(T) / sizeof(Word)>>;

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

/// For algorithms that add 32-bit positions to one another.
inline constexpr index_t longest_narrow = index_t{1} << 30;

/// For those that have since learnt to split a range among launches.
inline constexpr index_t longest_wide =
    is_at_least(3, 4) ? (std::numeric_limits<index_t>::max)() : longest_narrow;
using wide_size = std::conditional_t<is_at_least(3, 4), std::size_t, unsigned>;

/// Only a size query passes a length that must be cut.
inline wide_size size_of(length count, index_t longest = longest_wide) {
  return static_cast<wide_size>(lesser(count.bound, longest));
}

inline void drop_pending_error() { gpu::discard(hipPeekAtLastError()); }

/// rocPRIM takes lengths from the host only. It would also consume a pending error, and report it
/// as its own.
inline bool can_serve(const context& call, length count, index_t longest = longest_wide) {
  if (count.actual || count.bound == 0) return false;
  if (!call.is_size_query()) return count.bound <= longest && hipPeekAtLastError() == hipSuccess;
  drop_pending_error();
  return true;
}

/// Cards of several dies, on which a block may start, and fill a die, before an earlier one has.
inline bool starts_blocks_out_of_order() {
  hipDeviceProp_t device{};
  gpu::check(hipGetDeviceProperties(&device, gpu::current_device()));
  const std::string_view family(device.gcnArchName, 5);
  return family == "gfx94" || family == "gfx95";
}

/// The same for an algorithm whose tiles wait for earlier ones. Before 4.2 a tile's number may be
/// its block's index, not a ticket, so it can wait for ever on such a card.
inline bool can_look_back(const context& call, length count, index_t longest = longest_wide) {
  return can_serve(call, count, longest) && (is_at_least(4, 2) || !starts_blocks_out_of_order());
}

/// Calls `algorithm(scratch, bytes, stream)` for the size of its scratch, and then to run it.
/// Returns false if Impel's kernels are still to be measured.
template <class Algorithm>
bool call_rocprim(context& call, Algorithm algorithm, std::size_t spare_bytes = 0) {
  std::size_t bytes = 0;
  gpu::check(algorithm(nullptr, bytes, call.stream()));
  // rocPRIM ignores a failed query of the device, and then reports too small a size.
  gpu::check(hipGetLastError());
  const scratch<char, context> room(call, static_cast<index_t>(bytes + spare_bytes + 1));
  if (!call.is_dry_run()) gpu::check(algorithm(room.data(), bytes, call.enqueue()));
  return !call.is_size_query();
}

IMPEL_KERNELS_END
}  // namespace detail::amd
IMPEL_NAMESPACE_END
