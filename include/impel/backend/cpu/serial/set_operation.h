// Union, intersection and differences of sorted multisets.
#pragma once

#include "../../common/search_steps.h"
#include "../simd/match.h"
#include "merge.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// A walk through a stretch of both inputs that notes which rows the operation picks. A pick is a
/// position in `a`, or the complement of one in `b`.
template <set_operation Operation>
struct set_walk {
  using rule = set_rule<Operation>;
  split<index_t> at;
  split<index_t> end;
  index_t* next_pick;

  index_t room() const { return lesser(end.a - at.a, end.b - at.b); }

  /// Has no branch on the keys. It stands still if each key claims to be the lesser.
  template <class A, class B, class Less>
  IMPEL_INLINE void step(const A& a, const B& b, Less& less) {
    auto&& left = a[at.a];
    auto&& right = b[at.b];
    const index_t a_first = serial::mask_if(less, left, right);
    const index_t b_first = serial::mask_if(less, right, left);
    *next_pick = rule::only_b ? at.a ^ ((at.a ^ ~at.b) & b_first) : at.a;
    next_pick -= (rule::only_a ? a_first & ~b_first : 0) | (rule::only_b ? b_first & ~a_first : 0) |
                 (rule::both ? ~(a_first | b_first) : 0);
    at.a += 1 + b_first;
    at.b += 1 + a_first;
  }

  IMPEL_INLINE void pass(split<index_t> to) {
    for (index_t i = at.a; rule::only_a && i < to.a; ++i) *next_pick++ = i;
    for (index_t j = at.b; rule::only_b && j < to.b; ++j) *next_pick++ = ~j;
    at = to;
  }

  /// Passes the next `count` rows if they all come from one input.
  template <class A, class B, class Less>
  IMPEL_INLINE bool pass_stretch(const A& a, const B& b, index_t count, Less& less) {
    const bool from_a = detail::holds(less, a[at.a + count - 1], b[at.b]);
    if (!from_a && !detail::holds(less, b[at.b + count - 1], a[at.a])) return false;
    pass({at.a + (from_a ? count : 0), at.b + (from_a ? 0 : count)});
    return true;
  }

  template <class A, class B, class Less>
  IMPEL_INLINE void finish(const A& a, const B& b, Less& less) {
    for (index_t steps = end.a - at.a + end.b - at.b; steps > 0 && room() > 0; --steps)
      step(a, b, less);
    pass(end);
  }
};

/// The split after `diagonal` items, or one more, of the stretch from `at` to `end`.
template <class A, class B, class Less>
split<index_t> split_after(const A& a, const B& b, split<index_t> at, split<index_t> end,
                           index_t diagonal, Less& less) {
  const split<index_t> part = detail::balanced_path(a + at.a, end.a - at.a, b + at.b, end.b - at.b,
                                                    diagonal, serial::by_lvalue(less));
  return {at.a + part.a, at.b + part.b};
}

/// Returns the number of picks between two splits. `picks` has room for every item there. Each step
/// of a walk waits for the one before it, so two halves walked together take no longer than one.
template <set_operation Operation, class A, class B, class Less>
index_t pick_rows(A a, B b, split<index_t> at, split<index_t> end, index_t* picks, Less& less) {
  const split<index_t> middle =
      serial::split_after(a, b, at, end, (end.a - at.a + end.b - at.b) / 2, less);
  index_t* const later_picks = picks + (middle.a - at.a + middle.b - at.b);
  set_walk<Operation> early{at, middle, picks};
  set_walk<Operation> late{middle, end, later_picks};
  for (index_t budget = later_picks - picks, steps = 0;
       budget > 0 && (steps = detail::lesser(tuning::merge_stride,
                                             detail::lesser(early.room(), late.room()))) > 0;
       budget -= steps) {
    if (steps == tuning::merge_stride && early.pass_stretch(a, b, tuning::merge_stride, less)) {
      late.pass_stretch(a, b, tuning::merge_stride, less);
      continue;
    }
    for (index_t k = 0; k < steps; ++k) {
      early.step(a, b, less);
      late.step(a, b, less);
    }
  }
  early.finish(a, b, less);
  late.finish(a, b, less);
  const index_t later = late.next_pick - later_picks;
  __builtin_memmove(early.next_pick, later_picks,
                    static_cast<std::size_t>(later) * sizeof(index_t));
  return early.next_pick - picks + later;
}

template <set_operation Operation, class A, class B, class Out>
void copy_picks(const index_t* picks, index_t n, const A& a, [[maybe_unused]] const B& b,
                const Out& out, index_t start) {
  for (index_t k = 0; k < n; ++k) {
    const index_t pick = picks[k];
    if constexpr (!set_rule<Operation>::only_b) {
      serial::copy_row(out, start + k, a, pick);
    } else if constexpr (std::is_same_v<A, B>) {
      const A* const inputs[] = {detail::address_of(a), detail::address_of(b)};
      serial::copy_row(out, start + k, *inputs[pick < 0], pick ^ (pick >> 63));
    } else if (pick < 0) {
      serial::copy_row(out, start + k, b, ~pick);
    } else {
      serial::copy_row(out, start + k, a, pick);
    }
  }
}

template <class View>
inline constexpr bool is_scalar_array =
    std::is_pointer_v<View>&& std::is_scalar_v<std::remove_pointer_t<View>>;

/// Whether the rows are bare keys in arrays, which registers can pair off.
template <class A, class B, class Out, class Less, class Key = view_value_t<decltype(A::keys)>>
inline constexpr bool combines_in_lanes =
    simd::can_match<Key, Less>&& simd::is_array_of<decltype(A::keys), Key>&&
        simd::is_array_of<decltype(B::keys), Key>&& std::is_same_v<Out, keyed<Key*, no_view>>;

/// A union is a merge with the keys that only `b` has, and a symmetric difference is one of two
/// differences.
template <set_operation Operation, class Key, class Less>
index_t combine_keys(const Key* a, index_t na, const Key* b, index_t nb, Key* out, Less& less) {
  using rule = set_rule<Operation>;
  Key kept[tuning::set_batch + 1];
  index_t from_a = na;
  if constexpr (Operation != set_operation::unite) {
    from_a = simd::match<rule::both>(a, na, b, nb, kept, less);
  }
  if constexpr (rule::only_b) {
    const index_t from_b = simd::match<false>(b, nb, a, na, kept + na, less);
    using Keys = keyed<const Key*, no_view>;
    serial::merge_views(Keys{rule::both ? a : kept, {}}, from_a, Keys{kept + na, {}}, from_b,
                        keyed<Key*, no_view>{out, {}}, less);
    return from_a + from_b;
  } else {
    serial::move_out(kept, from_a, out, 0);
    return from_a;
  }
}

/// Combines the rows between two splits, at most one more than set_batch, into `out` from `start`
/// on. Returns how many it wrote.
template <set_operation Operation, class A, class B, class Out, class Less>
index_t combine_batch(const A& a, const B& b, split<index_t> at, split<index_t> end, const Out& out,
                      index_t start, Less& less) {
  if constexpr (combines_in_lanes<A, B, Out, Less>) {
    return serial::combine_keys<Operation>(a.keys + at.a, end.a - at.a, b.keys + at.b, end.b - at.b,
                                           out.keys + start, less);
  } else {
    index_t picks[tuning::set_batch + 1];
    const index_t count = serial::pick_rows<Operation>(a.keys, b.keys, at, end, picks, less);
    serial::copy_picks<Operation>(picks, count, a, b, out, start);
    return count;
  }
}

/// Passes `a[i]`, `b[j]` or both, and writes what the operation picks after the `count` rows so
/// far.
IMPEL_ANY_SIDE
template <set_operation Operation, class A, class B, class Out, class Less>
IMPEL_HOST_DEVICE IMPEL_INLINE void set_step(const A& a, index_t& i, const B& b, index_t& j,
                                             const Out& out, index_t& count, Less& less) {
  using rule = set_rule<Operation>;
  if (serial::settled(detail::holds(less, a.keys[i], b.keys[j])) != 0) {
    if constexpr (rule::only_a) serial::copy_row(out, count++, a, i);
    ++i;
  } else if (serial::settled(detail::holds(less, b.keys[j], a.keys[i])) != 0) {
    if constexpr (rule::only_b) serial::copy_row(out, count++, b, j);
    ++j;
  } else {
    if constexpr (rule::both) serial::copy_row(out, count++, a, i);
    ++i;
    ++j;
  }
}

IMPEL_ANY_SIDE
template <set_operation Operation, class A, class B, class Out, class Less>
IMPEL_HOST_DEVICE index_t combine_sets(A a, index_t na, B b, index_t nb, Out out, Less& less) {
  using rule = set_rule<Operation>;
  split<index_t> at{0, 0};
  index_t count = 0;
  if constexpr (on_host && is_scalar_array<decltype(a.keys)> && is_scalar_array<decltype(b.keys)>) {
    // Beside a short input, branches are predicted well.
    for (index_t left = na + nb;
         lesser(na - at.a, nb - at.b) > larger(left / tuning::lopsided_merge, tuning::merge_stride);
         left = na - at.a + nb - at.b) {
      const split<index_t> end =
          serial::split_after(a.keys, b.keys, at, {na, nb}, lesser(tuning::set_batch, left), less);
      count += serial::combine_batch<Operation>(a, b, at, end, out, count, less);
      at = end;
    }
  }
  index_t i = at.a;
  index_t j = at.b;
  while (i < na && j < nb) serial::set_step<Operation>(a, i, b, j, out, count, less);
  if constexpr (rule::only_a) {
    for (; i < na; ++i) serial::copy_row(out, count++, a, i);
  }
  if constexpr (rule::only_b) {
    for (; j < nb; ++j) serial::copy_row(out, count++, b, j);
  }
  return count;
}

IMPEL_ANY_SIDE
template <set_operation Operation, class A, class B, class Out, class Less, class Sink>
IMPEL_HOST_DEVICE void run_set_operation(context& c,
                                         std::integral_constant<set_operation, Operation> /*which*/,
                                         A a, length na, B b, length nb, Out out, Less less,
                                         Sink sink) {
  if (c.is_query()) return;
  sink(serial::combine_sets<Operation>(a, na.get(), b, nb.get(), out, less));
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
