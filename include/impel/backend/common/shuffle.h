// The generic forms of the shuffles.
#pragma once

#include "../../iterator/random_bijection.h"
#include "construction.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// An output view that takes positions: `view[i] = j` assigns `in[j]` to `out[i]`.
template <class In, class Out>
struct fetching {
  struct reference {
    In in;
    Out out;

    IMPEL_ANY_SIDE
    IMPEL_HOST_DEVICE void operator=(std::uint64_t position) const {
      detail::assign(out[0], in[static_cast<index_t>(position)]);
    }
  };
  using value_type = std::uint64_t;
  In in;
  Out out;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE reference operator[](index_t i) const { return {in, out + i}; }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE fetching operator+(index_t i) const { return {in, out + i}; }
};

struct permuting {
  feistel_bijection bijection;

  IMPEL_HOST_DEVICE std::uint64_t operator()(index_t i) const {
    return bijection(static_cast<std::uint64_t>(i));
  }
};

/// Random words, each a scrambled count. A seed has many streams, which start far apart.
class random_words {
 public:
  IMPEL_HOST_DEVICE explicit random_words(std::uint64_t seed, index_t stream = 0) : count_(seed) {
    count_ = (*this)() + static_cast<std::uint64_t>(stream);
    count_ = (*this)();
  }

  /// SplitMix64's steps.
  IMPEL_HOST_DEVICE IMPEL_INLINE std::uint64_t operator()() {
    std::uint64_t word = count_ += 0x9E3779B97F4A7C15U;
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9U;
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBU;
    return word ^ (word >> 31);
  }

 private:
  std::uint64_t count_;
};

IMPEL_KERNELS_BEGIN

/// Assigns to `out`, in turn, the elements of `in` at those images of the bijection that are below
/// `n`.
IMPEL_ANY_SIDE
template <class Context, class In, class Out, class... Generic>
IMPEL_HOST_DEVICE void run_shuffle_copy(Context& c, In in, index_t n, Out out,
                                        const feistel_bijection& bijection, Generic... /*yields*/) {
  run_select(c, detail::map_view(permuting{bijection}, indices{}),
             static_cast<index_t>(bijection.size()), keep_if<is_before>{{n}},
             fetching<In, Out>{in, out}, no_view{}, drop_result{});
}

/// The same in place, for elements of type `T`.
IMPEL_ANY_SIDE
template <class T, class Context, class Items>
IMPEL_HOST_DEVICE void shuffle_by(Context& c, Items items, index_t n,
                                  const feistel_bijection& bijection) {
  live_array<T, Context> copy(c, n);
  // Permuting takes scratch, so it comes before any element has been moved from.
  run_shuffle_copy(c, detail::moving_view(items), n, copy.places(), bijection);
  run_copy(c, detail::moving_view(copy.adopt()), n, items);
  copy.clear();
  c.finish();
}

/// Puts the items in a random order of the backend's choosing, and finishes the call.
IMPEL_ANY_SIDE
template <class Context, class Items, class T, class... Generic>
IMPEL_HOST_DEVICE void run_fast_shuffle(Context& c, Items items, index_t n, type_box<T> /*element*/,
                                        std::uint64_t seed, Generic... /*yields*/) {
  detail::shuffle_by<T>(c, items, n,
                        feistel_bijection(static_cast<std::uint64_t>(n), random_words(seed)));
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
