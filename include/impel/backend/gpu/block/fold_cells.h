// Places in shared memory into which any thread of a block folds values, by any operator.
#pragma once

#include "../../common/memberwise.h"
#include "wave.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// The word that atomic operations take for a T of at most 8 bytes.
template <class T>
using atomic_word_t = std::conditional_t<(sizeof(T) <= 4), unsigned, unsigned long long>;

/// Whether `Op` on integers `T` is one of the hardware's atomic operations.
template <class T, class Op>
inline constexpr bool is_atomic_integer_fold = std::is_integral_v<T> &&
                                               (sizeof(T) == 4 || sizeof(T) == 8) &&
                                               (operator_kind_of<Op, T> == operator_kind::plus ||
                                                operator_kind_of<Op, T> == operator_kind::minimum ||
                                                operator_kind_of<Op, T> == operator_kind::maximum ||
                                                operator_kind_of<Op, T> == operator_kind::bit_and ||
                                                operator_kind_of<Op, T> == operator_kind::bit_or ||
                                                operator_kind_of<Op, T> == operator_kind::bit_xor);

template <class T>
inline constexpr bool is_real = std::is_same_v<T, float> || std::is_same_v<T, double>;

template <operator_kind Kind, class T>
IMPEL_DEVICE IMPEL_INLINE void fold_integer_atomically(void* place, T value) {
  using word = atomic_word_t<T>;
  using ordered = std::conditional_t<std::is_signed_v<T>, std::make_signed_t<word>, word>;
  if constexpr (Kind == operator_kind::plus) {
    atomicAdd(static_cast<word*>(place), static_cast<word>(value));
  } else if constexpr (Kind == operator_kind::minimum) {
    atomicMin(static_cast<ordered*>(place), static_cast<ordered>(value));
  } else if constexpr (Kind == operator_kind::maximum) {
    atomicMax(static_cast<ordered*>(place), static_cast<ordered>(value));
  } else if constexpr (Kind == operator_kind::bit_and) {
    atomicAnd(static_cast<word*>(place), static_cast<word>(value));
  } else if constexpr (Kind == operator_kind::bit_or) {
    atomicOr(static_cast<word*>(place), static_cast<word>(value));
  } else {
    atomicXor(static_cast<word*>(place), static_cast<word>(value));
  }
}

/// The bits of the fold of `value` and the T whose bits are `before`.
template <class T, class Op>
IMPEL_DEVICE IMPEL_INLINE atomic_word_t<T> fold_into_word(atomic_word_t<T> before, T& value,
                                                          const Op& op) {
  bare_optional<T> held;
  detail::copy_bytes(held, before);
  held.set(op(held.value, value));
  atomic_word_t<T> after = 0;
  detail::copy_bytes(after, held);
  return after;
}

// A cell has `clear()`; `try_to_fold(value, op)`; and `read(value)`, which says whether the cell
// has been given any. One that `never_fails` starts as an identity. One that `is_cheap` takes a
// single instruction, however many threads want it.

/// For a plain operator on numbers.
template <class T, class Op>
struct number_cell {
  using word = atomic_word_t<T>;
  static constexpr operator_kind kind = operator_kind_of<Op, T>;
  static constexpr bool is_sum = kind == operator_kind::plus;
  /// The least or greatest is that of unsigned codes, which order as the numbers do.
  static constexpr bool is_coded = kind == operator_kind::minimum || kind == operator_kind::maximum;
  static constexpr bool exists =
      is_atomic_integer_fold<T, Op> || (is_real<T> && (is_sum || is_coded));
  static constexpr bool never_fails = true;
  static constexpr bool is_cheap = is_sum ? !is_real<T> : sizeof(T) == 4;
  static constexpr word sign = word{1} << (8 * sizeof(word) - 1);
  static constexpr word flipped = std::is_signed_v<T> ? sign : 0;
  /// That of a real sum is -0, and a real's coded one stands for a NaN.
  static constexpr word identity =
      is_real<T> && is_sum                                               ? sign
      : kind == operator_kind::minimum || kind == operator_kind::bit_and ? ~word{0}
                                                                         : 0;

  word bits;

  IMPEL_DEVICE IMPEL_INLINE void clear() { bits = identity; }

  IMPEL_DEVICE IMPEL_INLINE bool read(bare_optional<T>& value) const {
    detail::copy_bytes(value, !is_coded                          ? bits
                              : is_real<T> && (bits & sign) == 0 ? ~bits
                                                                 : bits ^ flipped);
    return bits != identity;
  }

  template <class Unused>
  IMPEL_DEVICE IMPEL_INLINE bool try_to_fold(const bare_optional<T>& mine, const Unused& /*op*/) {
    if constexpr (is_coded) {
      word plain = 0;
      detail::copy_bytes(plain, mine);
      word code = is_real<T> && (plain & sign) != 0 ? ~plain : plain ^ flipped;
      if constexpr (is_real<T>) code = detail::is_nan(mine.value) ? word{identity} : code;
      gpu::fold_integer_atomically<kind>(&bits, code);
    } else if constexpr (is_real<T>) {
      atomicAdd(reinterpret_cast<T*>(&bits), mine.value);
    } else if constexpr (is_sum && sizeof(T) == 8) {
      add_by_halves(static_cast<word>(mine.value));
    } else {
      gpu::fold_integer_atomically<kind>(&bits, mine.value);
    }
    return true;
  }

 private:
  /// NVIDIA's shared memory adds only 32 bits at once.
  IMPEL_DEVICE IMPEL_INLINE void add_by_halves(word term) {
    auto* const halves = reinterpret_cast<unsigned*>(&bits);
    const auto low = static_cast<unsigned>(term);
    const unsigned carry = atomicAdd(halves, low) > ~low ? 1 : 0;
    const unsigned high = static_cast<unsigned>(term >> 32) + carry;
    if (high != 0) atomicAdd(halves + 1, high);
  }
};

template <class T, class Op, class Positions = tuples::positions_of<T>>
struct members_cell;

/// For tuples of numbers, with a plain operator for each member.
template <class... Ts, class Op, std::size_t... Index>
struct members_cell<tuple<Ts...>, Op, std::index_sequence<Index...>> {
  using value_t = tuple<Ts...>;
  template <std::size_t Position>
  using cell_at =
      number_cell<tuple_element_t<Position, value_t>, member_operator_t<Op, value_t, Position>>;
  static constexpr bool exists = (cell_at<Index>::exists && ...);
  static constexpr bool never_fails = true;
  static constexpr bool is_cheap = (cell_at<Index>::is_cheap && ...);

  tuple<cell_at<Index>...> cells;

  IMPEL_DEVICE IMPEL_INLINE void clear() { (impel::get<Index>(cells).clear(), ...); }

  IMPEL_DEVICE IMPEL_INLINE bool read(bare_optional<value_t>& value) const {
    tuple<bare_optional<Ts>...> members;
    const int given = (int{impel::get<Index>(cells).read(impel::get<Index>(members))} + ...);
    value.set(value_t(impel::get<Index>(members).value...));
    return given > 0;
  }

  IMPEL_DEVICE IMPEL_INLINE bool try_to_fold(const bare_optional<value_t>& mine, const Op& op) {
    tuple<bare_optional<Ts>...> members;
    (impel::get<Index>(members).set(impel::get<Index>(mine.value)), ...);
    return (impel::get<Index>(cells).try_to_fold(impel::get<Index>(members), op) && ...);
  }
};

/// For any value and operator. A thread that finds it locked gives up, so none waits for its own
/// wave. A value of one word needs the lock only while the cell is empty.
template <class T, class Op>
struct locked_cell {
  using word = atomic_word_t<T>;
  static constexpr bool never_fails = false;
  static constexpr bool is_cheap = false;
  static constexpr bool is_one_word = sizeof(T) <= sizeof(word);
  enum : unsigned { empty, filled, locked };

  std::conditional_t<is_one_word, word, unsigned[words_in<T>]> bits;
  unsigned state;

  IMPEL_DEVICE IMPEL_INLINE void clear() { state = empty; }

  IMPEL_DEVICE IMPEL_INLINE bool read(bare_optional<T>& value) const {
    detail::copy_bytes(value, bits);
    return state == filled;
  }

  IMPEL_DEVICE IMPEL_INLINE bool try_to_fold(bare_optional<T> mine, const Op& op) {
    if constexpr (is_one_word) {
      if (gpu::load_relaxed(&state) == filled) {
        const word before = gpu::load_relaxed(&bits);
        return atomicCAS(&bits, before, gpu::fold_into_word(before, mine.value, op)) == before;
      }
      if (atomicCAS(&state, unsigned{empty}, unsigned{locked}) != empty) return false;
      word first = 0;
      detail::copy_bytes(first, mine);
      gpu::store_relaxed(&bits, first);
    } else {
      const unsigned before = atomicExch(&state, unsigned{locked});
      if (before == locked) return false;
      __threadfence_block();
      unsigned words[words_in<T>];
      IMPEL_UNROLL
      for (int i = 0; i < words_in<T>; ++i) words[i] = gpu::load_relaxed(bits + i);
      if (bare_optional<T> held; before == filled) {
        detail::copy_bytes(held, words);
        mine.set(op(held.value, mine.value));
      }
      detail::copy_bytes(words, mine);
      IMPEL_UNROLL
      for (int i = 0; i < words_in<T>; ++i) gpu::store_relaxed(bits + i, words[i]);
    }
    __threadfence_block();
    gpu::store_relaxed(&state, unsigned{filled});
    return true;
  }
};

template <class T, class Op>
IMPEL_HOST_DEVICE constexpr auto choose_cell() {
  if constexpr (is_memberwise<Op, T>) {
    using members = members_cell<T, Op>;
    return type_box<std::conditional_t<members::exists, members, locked_cell<T, Op>>>{};
  } else {
    using number = number_cell<T, Op>;
    return type_box<std::conditional_t<number::exists, number, locked_cell<T, Op>>>{};
  }
}

template <class T, class Op>
using fold_cell = typename decltype(gpu::choose_cell<T, Op>())::type;

/// A common key has so many cells, which spread its lanes over the banks.
inline constexpr int cell_copies = smallest_wave;

/// The fold of `cell_copies` cells. Neighbouring threads start at different ones.
template <class T, class Cell, class Op>
IMPEL_DEVICE IMPEL_INLINE bare_optional<T> fold_of_cells(const Cell* cells, int start,
                                                         const Op& op) {
  bare_optional<T> total;
  bool has_total = false;
  IMPEL_UNROLL_BY(1)
  for (int copy = 0; copy < cell_copies; ++copy) {
    bare_optional<T> part;
    const bool has_part = cells[(start + copy) & (cell_copies - 1)].read(part);
    if (has_total && has_part) part.set(op(total.value, part.value));
    if (has_part || !has_total) total = part;
    has_total = has_total || has_part;
  }
  return total;
}

/// For a whole wave: each lane gets the fold of the values of the lanes that are `in`.
template <class T, class Op>
IMPEL_DEVICE IMPEL_INLINE bare_optional<T> fold_some_lanes(bare_optional<T> mine, bool in,
                                                           const Op& op) {
  IMPEL_UNROLL_BY(1)
  for (int distance = 1; distance < wave_size; distance *= 2) {
    const int partner = lane_index() ^ distance;
    bare_optional<T> theirs = gpu::shuffle(mine, partner);
    if ((ballot(in) >> partner & 1U) == 0) continue;
    if (in) theirs.set(op(mine.value, theirs.value));
    mine = theirs;
    in = true;
  }
  return mine;
}

/// For a whole wave: folds each lane's value into `cells[which]`, unless that is negative. Lanes
/// that fail at one cell fold their values together first.
template <class Cell, class T, class Op>
IMPEL_DEVICE IMPEL_INLINE void fold_into_cell(Cell* cells, int which, bare_optional<T> mine,
                                              const Op& op) {
  if constexpr (Cell::never_fails) {
    if (which >= 0) cells[which].try_to_fold(mine, op);
  } else {
    constexpr int crowd = 4;
    lane_mask compared = 0;
    IMPEL_UNROLL_BY(1)
    for (;;) {
      if (which >= 0 && cells[which].try_to_fold(mine, op)) which = -1;
      const lane_mask failed = ballot(which >= 0);
      if (failed == 0) return;
      if (count_lanes(failed & ~compared) < crowd) continue;
      const int leader = lowest_lane(failed & ~compared);
      const bool is_rival = gpu::shuffle(which, leader) == which;
      const lane_mask rivals = ballot(is_rival);
      compared |= rivals;
      if (count_lanes(rivals) < crowd) continue;
      const bare_optional<T> all = gpu::fold_some_lanes(mine, is_rival, op);
      if (lane_index() == leader) {
        mine = all;
      } else if (is_rival) {
        which = -1;
      }
    }
  }
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
