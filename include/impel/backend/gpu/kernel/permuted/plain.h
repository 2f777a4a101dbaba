// A gather or a scatter of small elements, and its kernel for a map that the cache serves.
#pragma once

#include "../../../common/permuted_copy.h"
#include "../../block/stage.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// The arrays of a view that is no more than arrays, else 0.
template <class View>
inline constexpr int arrays_in = 0;
template <class T>
inline constexpr int arrays_in<T*> = std::is_volatile_v<T> ? 0 : 1;
template <class... Bases>
inline constexpr int arrays_in<zipped<Bases...>> =
    ((arrays_in<Bases> > 0) && ...) ? (0 + ... + arrays_in<Bases>) : 0;

/// Whether `View` permutes arrays whose elements have at most `Bytes` each. Larger ones use enough
/// of what the plain kernel fetches.
template <class View, int Bytes>
constexpr bool permutes_small_elements() {
  if constexpr (is_permuted<View>) {
    using elements = decltype(View::elements);
    if constexpr (arrays_in < elements >> 0) {
      using value = view_value_t<elements>;
      return is_light<value> && bytes_of<value> <= lesser(32, Bytes * arrays_in<elements>);
    }
  }
  return false;
}

template <class In>
inline constexpr bool can_bin_gather = gpu::permutes_small_elements<In, 8>();

/// A scatter's values wait as the output's type, which must not change what an assignment does.
template <class In, class Out>
constexpr bool can_bin_scatter() {
  if constexpr (!gpu::permutes_small_elements<Out, 16>()) {
    return false;
  } else if constexpr (arrays_in<In> > 0 && !std::is_arithmetic_v<view_value_t<Out>>) {
    return std::is_same_v<view_value_t<In>, view_value_t<Out>>;
  } else {
    return std::is_arithmetic_v<view_value_t<Out>>;
  }
}

/// The ranges of a gather or of a scatter.
template <class In, class Out, class Flags>
struct permuted_copy {
  static constexpr bool gathers = can_bin_gather<In>;
  using value = view_value_t<std::conditional_t<gathers, In, Out>>;
  static constexpr int element_bytes = bytes_of<value>;

  In in;
  Out out;
  Flags flags;

  permuted_copy operator+(index_t i) const { return {in + i, out + i, flags + i}; }

  IMPEL_DEVICE IMPEL_INLINE bool is_set([[maybe_unused]] index_t i) const {
    if constexpr (is_view<Flags>) {
      return static_cast<bool>(flags[i]);
    } else {
      return true;
    }
  }

  IMPEL_DEVICE IMPEL_INLINE index_t position(index_t i) const {
    if constexpr (gathers) {
      return static_cast<index_t>(in.positions[i]);
    } else {
      return static_cast<index_t>(out.positions[i]);
    }
  }

  /// What item `i` is to store, given its position.
  IMPEL_DEVICE IMPEL_INLINE value value_of([[maybe_unused]] index_t i,
                                           [[maybe_unused]] index_t at) const {
    if constexpr (gathers) {
      return in.elements[at];
    } else if constexpr (std::is_arithmetic_v<value>) {
      value converted;
      detail::assign(converted, in[i]);
      return converted;
    } else {
      return in[i];
    }
  }

  /// For a block of `Threads`: copies `Items` each from `start` on, which is below `n`. All loads
  /// of a kind are in flight together, and neighbouring lanes have neighbouring items.
  template <int Threads, int Items>
  IMPEL_DEVICE IMPEL_INLINE void run(index_t start, index_t n) const {
    const index_t mine = start + thread_index();
    const int left = static_cast<int>(lesser<index_t>(Threads * Items, n - start)) - thread_index();
    bool is_taken[Items];
    index_t at[Items];
    bare_optional<value> held[Items];
    IMPEL_UNROLL
    for (int k = 0; k < Items; ++k) is_taken[k] = k * Threads < left && is_set(mine + k * Threads);
    IMPEL_UNROLL
    for (int k = 0; k < Items; ++k) at[k] = is_taken[k] ? position(mine + k * Threads) : 0;
    IMPEL_UNROLL
    for (int k = 0; k < Items; ++k) {
      if (is_taken[k]) held[k].set(value_of(mine + k * Threads, at[k]));
    }
    IMPEL_UNROLL
    for (int k = 0; k < Items; ++k) {
      if (!is_taken[k]) continue;
      if constexpr (gathers) {
        detail::assign(out[mine + k * Threads], held[k].value);
      } else {
        detail::assign(out.elements[at[k]], held[k].value);
      }
    }
  }
};

/// A block takes one stretch, so that the accesses of a moment are those of one part of the map.
template <class Copy>
struct plain_copy_kernel {
  static constexpr int max_threads = tuning::element_threads;
  static constexpr int per_thread = Copy::element_bytes <= 8 ? 4 : 2;
  using shared = no_shared;

  Copy copy;
  length count;
  int stretch;

  IMPEL_DEVICE void operator()(shared& /*unused*/, tile_memory /*unused*/) const {
    index_t start = index_t{block_index()} * stretch;
    const index_t end = lesser(count.get(), start + stretch);
    IMPEL_UNROLL_BY(1)
    for (; start < end; start += max_threads * per_thread)
      copy.template run<max_threads, per_thread>(start, end);
  }
};

template <class Copy>
void copy_plainly(context& call, const Copy& copy, length count) {
  using kernel = plain_copy_kernel<Copy>;
  const index_t filling = tuning::element_threads_per_multiprocessor * call.multiprocessors();
  index_t stretch = kernel::max_threads;
  if (count.bound > filling * 2) stretch *= kernel::per_thread;
  while (divide_up(count.bound, stretch) > most_blocks(kernel::max_threads)) stretch *= 2;
  gpu::launch(call, {divide_up(count.bound, stretch), kernel::max_threads},
              kernel{copy, count, static_cast<int>(stretch)});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
