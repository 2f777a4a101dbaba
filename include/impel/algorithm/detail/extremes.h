// Finds the positions of extreme elements by one reduction.
#pragma once

#include "../../dispatch/predicates.h"
#include "calls.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// A contender for the least element. It is empty while `position` is negative.
template <class T>
struct contender {
  union {
    char nothing = 0;
    T value;
  };
  index_t position = -1;

  IMPEL_HOST_DEVICE contender() {}  // NOLINT(modernize-use-equals-default): T may have none.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE contender(const T& element, index_t at) : value(element), position(at) {}
};

/// Elements that are costly to copy stay where they are.
template <>
struct contender<void> {
  index_t position = -1;
};

template <class T>
using contender_for = contender<
    std::conditional_t<std::is_trivially_copyable_v<T> && std::is_copy_constructible_v<T> &&
                           std::is_copy_assignable_v<T> && sizeof(T) <= 32,
                       T, void>>;

template <class Less>
struct flipped {
  Less less;

  IMPEL_ANY_SIDE
  template <class A, class B>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(A& a, B& b) const {
    return static_cast<bool>(less(b, a));
  }
};

/// Keeps the lesser of two contenders, or the earlier of two equals, so it commutes.
template <class View, class Less>
struct contest {
  // One view for each operand, since a list's view pays for every step between accesses.
  View early;
  View late;
  Less less;

  IMPEL_ANY_SIDE
  template <class T>
  IMPEL_HOST_DEVICE IMPEL_INLINE contender<T> operator()(const contender<T>& a,
                                                         const contender<T>& b) const {
    if (a.position < 0) return b;
    if (b.position < 0) return a;
    return (a.position < b.position ? overtakes(b, a) : !overtakes(a, b)) ? b : a;
  }

 private:
  IMPEL_ANY_SIDE
  template <class T>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool overtakes(const contender<T>& later,
                                                const contender<T>& earlier) const {
    if constexpr (std::is_void_v<T>) {
      auto&& challenger = late[later.position];
      auto&& holder = early[earlier.position];
      return static_cast<bool>(less(challenger, holder));
    } else {
      T challenger = later.value;
      T holder = earlier.value;
      return static_cast<bool>(less(challenger, holder));
    }
  }
};

struct winner_position {
  template <class Contender>
  IMPEL_HOST_DEVICE index_t operator()(const Contender& winner) const {
    return winner.position;
  }
};

template <bool Greatest>
struct position_of_either {
  template <class Two>
  IMPEL_HOST_DEVICE index_t operator()(const Two& winners) const {
    return Greatest ? winners.greatest.position : winners.least.position;
  }
};

template <class Contender>
struct two_contenders {
  Contender least;
  Contender greatest;
};

template <class View, class Less>
struct two_contests {
  contest<View, Less> least;
  contest<View, flipped<Less>> greatest;

  IMPEL_ANY_SIDE
  template <class Two>
  IMPEL_HOST_DEVICE IMPEL_INLINE Two operator()(const Two& a, const Two& b) const {
    return {least(a.least, b.least), greatest(a.greatest, b.greatest)};
  }
};

IMPEL_ANY_SIDE
template <class Contender, class Element>
IMPEL_HOST_DEVICE IMPEL_INLINE Contender contender_at([[maybe_unused]] Element& element,
                                                      index_t position) {
  if constexpr (std::is_same_v<Contender, contender<void>>) {
    return {position};
  } else {
    return Contender(element, position);
  }
}

/// Whether a later element may enter a contest. One loop from the start takes only what beats the
/// first element, and so never a NaN, which in a contest would stand against all that follow it.
template <class View, class Less>
struct beats_first {
  View start;
  Less less;

  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(Element& element) const {
    return detail::holds(less, element, start[0]);
  }
};

/// The same, more cheaply, for numbers in their plain order.
template <class T>
struct is_number {
  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()([[maybe_unused]] Element& element) const {
    if constexpr (has_nan<T>()) {
      return !detail::is_nan(static_cast<T>(element));
    } else {
      return true;
    }
  }
};

/// `Less` is the comparator as the caller gave it.
IMPEL_ANY_SIDE
template <class T, class Less, class View, class Order>
IMPEL_HOST_DEVICE auto entry_test([[maybe_unused]] const contest<View, Order>& rules) {
  if constexpr (is_plain_order(operator_kind_of<Less, T>) && (is_radix_key<T> || has_nan<T>())) {
    return is_number<T>{};
  } else {
    return beats_first<View, Order>{rules.early, rules.less};
  }
}

/// Makes an element and its position into a contender.
template <class Contender, class Test>
struct entering {
  Test may_enter;

  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE Contender operator()(Element& element, index_t position) const {
    return detail::contender_at<Contender>(element,
                                           position == 0 || may_enter(element) ? position : -1);
  }
};

template <class Contender, class LeastTest, class GreatestTest>
struct entering_both {
  entering<Contender, LeastTest> least;
  entering<Contender, GreatestTest> greatest;

  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE two_contenders<Contender> operator()(Element& element,
                                                                      index_t position) const {
    return {least(element, position), greatest(element, position)};
  }
};

/// A key of up to 32 bits above a 32-bit position, so that the winner is the largest word.
template <class T, bool Greatest>
struct packing {
  IMPEL_HOST_DEVICE IMPEL_INLINE std::uint64_t operator()(T key, index_t position) const {
    using wide = std::conditional_t<std::is_signed_v<T>, std::int32_t, std::uint32_t>;
    const std::uint32_t rank =
        static_cast<std::uint32_t>(static_cast<wide>(key)) ^ (std::is_signed_v<T> ? 1U << 31U : 0U);
    return std::uint64_t{Greatest ? rank : ~rank} << 32U | ~static_cast<std::uint32_t>(position);
  }
};

/// The contender from one stretch of an array, by the plain loop that a CPU runs fastest.
template <class Stored, class Order>
struct stretch_winner {
  using contender = contender_for<plain_t<Stored>>;
  Stored* data;
  index_t n;
  index_t stretch;
  Order order;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE contender operator()(index_t which) const {
    // Element 0 starts each stretch, so that a NaN is passed over wherever a single loop would.
    Stored* best = data;
    Stored* const end = data + lesser(n, (which + 1) * stretch);
    for (Stored* item = data + larger<index_t>(which * stretch, 1); item < end; ++item) {
      if (order(*item, *best)) best = item;
    }
    return detail::contender_at<contender>(*best, best - data);
  }
};

/// The same for numbers in their plain order. It gives the stretch's start for the position, since
/// a search for the value alone vectorises.
template <class T, bool Greatest>
struct stretch_extreme {
  static constexpr index_t stretch = 512;
  const T* data;
  index_t n;

  IMPEL_HOST_DEVICE contender<T> operator()(index_t which) const {
    // Compilers may not reorder comparisons of floats, so those are given independent lanes.
    constexpr index_t width = std::is_integral_v<T> && sizeof(T) <= 4 ? 1 : 128 / sizeof(T);
    const T* const items = data + which * stretch;
    const index_t count = lesser(index_t{stretch}, n - which * stretch);
    T best = data[0];
    index_t i = 0;
    if (width > 1 && count == stretch) {
      T lanes[width];
      for (T& lane : lanes) lane = best;
      for (; i < stretch; i += width) {
        for (index_t k = 0; k < width; ++k) lanes[k] = better(lanes[k], items[i + k]);
      }
      for (const T lane : lanes) best = better(best, lane);
    }
    for (; i < count; ++i) best = better(best, items[i]);
    return {best, which * stretch};
  }

  IMPEL_HOST_DEVICE static T better(T holder, T challenger) {
    return Greatest ? larger(holder, challenger) : lesser(holder, challenger);
  }
};

IMPEL_KERNELS_BEGIN

IMPEL_ANY_SIDE
template <bool Greatest, class T, class Policy, class View>
IMPEL_HOST_DEVICE index_t packed_extreme(Policy& policy, View view, index_t n) {
  constexpr index_t span = index_t{1} << 32U;
  std::uint64_t best_rank = 0;
  index_t best = 0;
  for (index_t start = 0; start < n; start += span) {
    const auto words = detail::map_view(packing<T, Greatest>{}, view + start, indices{});
    const auto word = detail::call_reduce(policy, words, lesser(span, n - start), std::uint64_t{0},
                                          detail::functor_for(policy, maximum<std::uint64_t>{}));
    if (start == 0 || word >> 32U > best_rank) {
      best_rank = word >> 32U;
      best = start + ~static_cast<std::uint32_t>(word);
    }
  }
  return best;
}

/// The winning position in an array, for a CPU.
IMPEL_ANY_SIDE
template <bool Greatest, class Policy, class Stored, class Order, class Less>
IMPEL_HOST_DEVICE index_t extreme_by_stretches(Policy& policy, index_t n,
                                               const contest<Stored*, Order>& rules,
                                               type_box<Less> /*less*/) {
  using T = plain_t<Stored>;
  Stored* const data = rules.early;
  constexpr operator_kind kind = operator_kind_of<Less, T>;
  if constexpr (std::is_arithmetic_v<Stored> && !std::is_volatile_v<Stored> &&
                is_plain_order(kind)) {
    using extreme = stretch_extreme<T, Greatest == (kind == operator_kind::less)>;
    const contender<T> winner =
        detail::call_reduce(policy, detail::map_view(extreme{data, n}, indices{}),
                            divide_up(n, extreme::stretch), contender<T>{}, rules);
    index_t position = winner.position;
    while (position < n && data[position] != winner.value) ++position;
    // Only a NaN at the start wins and yet equals nothing.
    return position < n ? position : 0;
  } else {
    // Short stretches let a few costly comparisons spread over threads.
    const stretch_winner<Stored, Order> winner{data, n, lesser<index_t>(n / 16 + 1, 1024),
                                               rules.less};
    return detail::call_reduce(policy, detail::map_view(winner, indices{}),
                               divide_up(n, winner.stretch), contender_for<T>{}, rules)
        .position;
  }
}

IMPEL_ANY_SIDE
template <class Policy, class View, class Entry, class Contender, class Contest>
IMPEL_HOST_DEVICE returned<Policy, Contender> hold_contest(Policy& policy, View view, length n,
                                                           Entry enter, Contender none,
                                                           Contest contest) {
  return detail::call_reduce(policy, detail::map_view(enter, view, indices{}), n, none, contest);
}

/// The first of the least elements under `less`, or of the greatest.
IMPEL_ANY_SIDE
template <bool Greatest, class Policy, class Iterator, class Less>
IMPEL_HOST_DEVICE Iterator extreme_element(Policy& policy, Iterator first, Iterator last,
                                           Less less) {
  using T = value_t<Iterator>;
  using view = view_for_t<Policy, Iterator>;
  const auto n = detail::length_of(first, last);
  if (bound_of(n) <= 0) return first;
  constexpr operator_kind kind = operator_kind_of<Less, T>;
  constexpr bool by_stretches = !is_gpu<Policy> && std::is_pointer_v<view>;
  // Packed words are compared on the host, one for each 2^32 elements.
  if constexpr (!by_stretches && !is_deferring<Policy> && std::is_integral_v<T> && sizeof(T) <= 4 &&
                is_plain_order(kind)) {
    constexpr bool greatest = Greatest == (kind == operator_kind::less);
    const view items = detail::view_for(policy, first);
    return detail::advanced(first, detail::packed_extreme<greatest, T>(policy, items, n));
  } else {
    using order = std::conditional_t<Greatest, flipped<decltype(detail::functor_for(policy, less))>,
                                     decltype(detail::functor_for(policy, less))>;
    const contest<view, order> rules{detail::view_for(policy, first),
                                     detail::view_for(policy, first),
                                     order{detail::functor_for(policy, less)}};
    if constexpr (by_stretches) {
      return detail::advanced(
          first, detail::extreme_by_stretches<Greatest>(policy, n, rules, type_box<Less>{}));
    } else {
      const auto test = detail::entry_test<T, Less>(rules);
      const entering<contender_for<T>, plain_t<decltype(test)>> enter{test};
      const auto winner = detail::hold_contest(policy, detail::view_for(policy, first), n, enter,
                                               contender_for<T>{}, rules);
      return detail::advanced(first, detail::position_in(winner, n, winner_position{}));
    }
  }
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
