// The positions of extreme elements, by one reduction.
#pragma once

#include "../../core/functional.h"
#include "elements.h"
#include "float_order.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// An element and its position. There is none while `position` is negative.
template <class T, bool IsCopied = std::is_trivially_copyable_v<T>&& std::is_copy_constructible_v<
                                       T>&& std::is_copy_assignable_v<T> &&
                                   sizeof(T) <= 32>
struct indexed_value {
  union {
    char nothing = 0;
    T value;
  };
  index_t position = -1;

  IMPEL_HOST_DEVICE indexed_value() {}  // NOLINT(modernize-use-equals-default): T may have none.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE indexed_value(const T& element, index_t at) : value(element), position(at) {}

  IMPEL_ANY_SIDE
  template <class View>
  IMPEL_HOST_DEVICE IMPEL_INLINE T element_in(const View& /*view*/) const {
    return value;
  }
};

/// Elements that are costly to copy stay where they are.
template <class T>
struct indexed_value<T, false> {
  index_t position = -1;

  indexed_value() = default;
  template <class Element>
  IMPEL_HOST_DEVICE indexed_value(const Element& /*element*/, index_t at) : position(at) {}

  IMPEL_ANY_SIDE
  template <class View>
  IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) element_in(const View& view) const {
    return view[position];
  }
};

/// The order in which the greatest element is the least.
template <class Less>
struct flipped {
  Less less;

  IMPEL_ANY_SIDE
  template <class A, class B>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(A& a, B& b) const {
    return static_cast<bool>(less(b, a));
  }
};

template <class Less, class T>
inline constexpr operator_kind kind_when_applied<flipped<Less>, T> =
    operator_kind_of<Less, T> == operator_kind::less      ? operator_kind::greater
    : operator_kind_of<Less, T> == operator_kind::greater ? operator_kind::less
                                                          : operator_kind::other;

/// Pairs an element with its position, if it can be the least. One loop from the start takes only
/// what is below the first element, and so never a NaN, which in a fold would hide all that follow.
template <class T, class View, class Less>
struct with_index {
  View start;
  Less less;

  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE indexed_value<T> operator()(Element& element, index_t at) const {
    constexpr bool is_plain = detail::is_plain_order(operator_kind_of<Less, T>);
    if constexpr (is_plain && detail::has_nan<T>()) {
      return indexed_value<T>(element,
                              at == 0 || !detail::is_nan(static_cast<T>(element)) ? at : -1);
    } else if constexpr (is_plain && is_radix_key<T>) {
      return indexed_value<T>(element, at);
    } else {
      return indexed_value<T>(element, at == 0 || detail::holds(less, element, start[0]) ? at : -1);
    }
  }
};

/// Keeps the lesser of two indexed values, or the earlier of two equals, so it commutes.
template <class View, class Less>
struct first_least {
  // One view for each operand, since a list's view pays for every step between accesses.
  View early;
  View late;
  Less less;

  IMPEL_ANY_SIDE
  template <class Indexed>
  IMPEL_HOST_DEVICE IMPEL_INLINE Indexed operator()(const Indexed& a, const Indexed& b) const {
    if (a.position < 0) return b;
    if (b.position < 0) return a;
    return (a.position < b.position ? is_below(b, a) : !is_below(a, b)) ? b : a;
  }

 private:
  IMPEL_ANY_SIDE
  template <class Indexed>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool is_below(const Indexed& later, const Indexed& earlier) const {
    return detail::holds(less, later.element_in(late), earlier.element_in(early));
  }
};

template <class T>
struct min_and_max {
  indexed_value<T> min;
  indexed_value<T> max;
};

/// Applies one step of arg min to both ends of an order.
template <class T, class Min, class Max>
struct at_both_ends {
  using both = min_and_max<T>;
  Min min;
  Max max;

  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE both operator()(Element& element, index_t at) const {
    return {(min)(element, at), (max)(element, at)};
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE both operator()(const both& a, const both& b) const {
    return {(min)(a.min, b.min), (max)(a.max, b.max)};
  }
};

/// Passes on the positions alone, which are 0 in an empty range.
template <class Sink>
struct position_sink {
  Sink sink;

  IMPEL_ANY_SIDE
  template <class T>
  IMPEL_HOST_DEVICE void operator()(const indexed_value<T>& least) const {
    sink(detail::larger<index_t>(least.position, 0));
  }

  IMPEL_ANY_SIDE
  template <class T>
  IMPEL_HOST_DEVICE void operator()(const min_and_max<T>& both) const {
    sink(position_pair{detail::larger<index_t>(both.min.position, 0),
                       detail::larger<index_t>(both.max.position, 0)});
  }
};

/// A key of up to 32 bits above a 32-bit position, so that the one sought is the largest word.
template <class T, bool Greatest>
struct packing {
  IMPEL_HOST_DEVICE IMPEL_INLINE std::uint64_t operator()(T key, index_t position) const {
    return std::uint64_t{rank_of(key, position)} << 32U | ~static_cast<std::uint32_t>(position);
  }

  IMPEL_HOST_DEVICE IMPEL_INLINE static std::uint32_t rank_of(T key,
                                                              [[maybe_unused]] index_t position) {
    if constexpr (std::is_integral_v<T>) {
      using wide = std::conditional_t<std::is_signed_v<T>, std::int32_t, std::uint32_t>;
      const std::uint32_t rank = static_cast<std::uint32_t>(static_cast<wide>(key)) ^
                                 (std::is_signed_v<T> ? 1U << 31U : 0U);
      return Greatest ? rank : ~rank;
    } else {
      // No number has the highest rank or the lowest, which are left to NaNs.
      const std::uint32_t rank = detail::radix_bits(key);
      const std::uint32_t of_nan = position == 0 ? ~0U : 0U;
      return rank == ~0U ? of_nan : Greatest ? rank : ~rank;
    }
  }
};

struct packed_pair {
  std::uint64_t first;
  std::uint64_t second;
};

/// Packs an element for both ends of an order.
template <class T, bool Greatest>
struct packing_both {
  IMPEL_HOST_DEVICE IMPEL_INLINE packed_pair operator()(T key, index_t position) const {
    return {packing<T, Greatest>{}(key, position), packing<T, !Greatest>{}(key, position)};
  }
};

struct larger_of_each {
  IMPEL_HOST_DEVICE IMPEL_INLINE packed_pair operator()(packed_pair a, packed_pair b) const {
    return {larger(a.first, b.first), larger(a.second, b.second)};
  }
};

/// The caller's thread compares the packed words, one for each `span` of elements.
struct best_packed {
  static constexpr index_t span = index_t{1} << 32U;
  std::uint64_t rank = 0;
  index_t position = 0;

  IMPEL_HOST_DEVICE void offer(std::uint64_t word, index_t start) {
    // A size query's word is zero, and has no position.
    if (word == 0 || (start > 0 && word >> 32U <= rank)) return;
    rank = word >> 32U;
    position = start + ~static_cast<std::uint32_t>(word);
  }
};

/// Whether a call can pack its elements, which takes a wait for the result.
template <class Context, class T, class Less>
inline constexpr bool can_pack =
    std::is_same_v<decltype(std::declval<result_slot<std::uint64_t, Context>&>().take()),
                   std::uint64_t>&& detail::is_plain_order(operator_kind_of<Less, T>) &&
    ((std::is_integral_v<T> && sizeof(T) <= 4) ||
     (std::is_same_v<T, float> && !Context::one_thread_is_fast));

IMPEL_KERNELS_BEGIN

/// Gives the sink the position of the first least element, read as a `T`. As in one loop from the
/// start, a NaN wins if it comes first, and is otherwise passed over.
///
/// The sink must be a result slot's: where taking that would wait, this may wait in its stead.
IMPEL_ANY_SIDE
template <class Context, class In, class T, class Less, class Sink>
IMPEL_HOST_DEVICE void run_arg_min(Context& c, In in, length n, type_box<T> /*element*/,
                                   [[maybe_unused]] Less less, Sink sink) {
  if constexpr (can_pack<Context, T, Less>) {
    using word = std::uint64_t;
    const packing<T, operator_kind_of<Less, T> == operator_kind::greater> pack{};
    best_packed best;
    for (index_t start = 0; start < n.bound; start += best_packed::span) {
      result_slot<word, Context> slot(c);
      run_reduce(c, detail::map_view(pack, in + start, indices{start}),
                 lesser(index_t{best_packed::span}, n.bound - start), word{0}, maximum<word>{},
                 slot.sink());
      best.offer(slot.take(), start);
    }
    sink(best.position);
  } else {
    run_reduce(c, detail::map_view(with_index<T, In, Less>{in, less}, in, indices{}), n,
               indexed_value<T>{}, first_least<In, Less>{in, in, less}, position_sink<Sink>{sink});
  }
}

/// The same with a position_pair: the first least element's, and the first greatest's.
IMPEL_ANY_SIDE
template <class Context, class In, class T, class Less, class Sink>
IMPEL_HOST_DEVICE void run_arg_min_max(Context& c, In in, length n, type_box<T> /*element*/,
                                       [[maybe_unused]] Less less, Sink sink) {
  if constexpr (can_pack<Context, T, Less> && !Context::one_thread_is_fast) {
    const packing_both<T, operator_kind_of<Less, T> == operator_kind::greater> pack{};
    best_packed least;
    best_packed greatest;
    for (index_t start = 0; start < n.bound; start += best_packed::span) {
      result_slot<packed_pair, Context> slot(c);
      run_reduce(c, detail::map_view(pack, in + start, indices{start}),
                 lesser(index_t{best_packed::span}, n.bound - start), packed_pair{0, 0},
                 larger_of_each{}, slot.sink());
      const packed_pair found = slot.take();
      least.offer(found.first, start);
      greatest.offer(found.second, start);
    }
    sink(position_pair{least.position, greatest.position});
  } else {
    using pairing = at_both_ends<T, with_index<T, In, Less>, with_index<T, In, flipped<Less>>>;
    using folding = at_both_ends<T, first_least<In, Less>, first_least<In, flipped<Less>>>;
    run_reduce(c, detail::map_view(pairing{{in, less}, {in, {less}}}, in, indices{}), n,
               min_and_max<T>{}, folding{{in, in, less}, {in, in, {less}}},
               position_sink<Sink>{sink});
  }
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
