// Stable merge of two sorted ranges. No comparator can make it lose a row or leave its bounds. If
// one throws in a merge that moves rows, as the sorts' do, every row is in one of the inputs.
#pragma once

#include "../memory/rows.h"
#include "../simd/merge.h"
#include "elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// `first` if `which` is 0, and `second` if it is -1.
template <class T>
IMPEL_INLINE T& either(T& first, T& second, index_t which) {
  const auto one = reinterpret_cast<std::intptr_t>(__builtin_addressof(first));
  const auto other = reinterpret_cast<std::intptr_t>(__builtin_addressof(second));
  return *reinterpret_cast<T*>(one ^ ((one ^ other) & which));
}

template <class Rows, class T>
IMPEL_INLINE void put_either(T* place, T& first, T& second, index_t which) {
  if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
    *place = static_cast<T>(first ^ ((first ^ second) & static_cast<T>(which)));
  } else {
    Rows::put(place, serial::either(first, second, which));
  }
}

/// Gives back to two inputs the rows that a merge has moved from them to `merged`.
template <class Rows>
IMPEL_HOST_DEVICE void unmerge([[maybe_unused]] Rows a, [[maybe_unused]] index_t na,
                               [[maybe_unused]] Rows b, [[maybe_unused]] index_t nb,
                               [[maybe_unused]] Rows merged) {
  if constexpr (!Rows::plain) {
    a.take_all(merged, na);
    b.take_all(merged + na, nb);
  }
}

/// A merge that works inwards from both ends. Each step waits for the one before it at the same
/// end, so two ends take no longer than one. What is left is `a[i, last_i]` and `b[j, last_j]`.
template <class Rows>
struct two_ended_merge {
  Rows a;
  Rows b;
  Rows out;
  index_t last_i;
  index_t last_j;
  index_t i = 0;
  index_t j = 0;

  IMPEL_INLINE void put(index_t to, index_t in_a, index_t in_b, index_t from_b) const {
    serial::put_either<Rows>(out.keys + to, a.keys[in_a], b.keys[in_b], from_b);
    if constexpr (Rows::has_values) {
      serial::put_either<Rows>(out.values + to, a.values[in_a], b.values[in_b], from_b);
    }
  }

  /// Takes as many of the steps as fill whole registers, and returns how many are left.
  template <class Window>
  IMPEL_FLATTENED index_t step_registers(index_t steps) {
    constexpr index_t width = Window::width;
    for (; steps >= width; steps -= width) {
      const Window front(a.keys + i, b.keys + j);
      const Window back(a.keys + (last_i + 1 - width), b.keys + (last_j + 1 - width));
      if (front.needs_stability() || back.needs_stability()) break;
      if (!front.crosses_once() || !back.crosses_once()) break;
      IMPEL_NOTE_PATH("vector merge");
      const index_t first_from_a = front.template write_half<true>(out.keys + (i + j));
      i += first_from_a;
      j += width - first_from_a;
      const index_t last_from_a =
          back.template write_half<false>(out.keys + (last_i + last_j + 2 - width));
      last_i -= last_from_a;
      last_j -= width - last_from_a;
    }
    return steps;
  }

  template <class Less>
  IMPEL_INLINE void step_both(index_t steps, Less& less) {
    for (index_t k = 0; k < steps; ++k) {
      const index_t first_from_b = serial::mask_if(less, b.keys[j], a.keys[i]);
      put(i + j, i, j, first_from_b);
      i += 1 + first_from_b;
      j -= first_from_b;
      const index_t last_from_a = serial::mask_if(less, b.keys[last_j], a.keys[last_i]);
      put(last_i + last_j + 1, last_i, last_j, ~last_from_a);
      last_i += last_from_a;
      last_j += ~last_from_a;
    }
  }

  /// Copies the next `count` rows if they all come from one input, as in data that has some order.
  template <class Less>
  IMPEL_INLINE bool pass_stretch(index_t count, Less& less) {
    if (!detail::holds(less, b.keys[j], a.keys[i + count - 1])) {
      (out + (i + j)).take_all(a + i, count);
      i += count;
    } else if (detail::holds(less, b.keys[j + count - 1], a.keys[i])) {
      (out + (i + j)).take_all(b + j, count);
      j += count;
    } else {
      return false;
    }
    return true;
  }

  template <std::size_t RegisterBytes, class Less>
  IMPEL_FLATTENED void run_in(Less& less) {
    for (index_t room = 0; (room = lesser(last_i - i, last_j - j) + 1) > 1;) {
      index_t steps = lesser(room / 2, tuning::merge_stride);
      if (steps == tuning::merge_stride && pass_stretch(tuning::merge_stride, less)) continue;
      if constexpr (RegisterBytes != 0)
        steps = step_registers<simd::merge_window<typename Rows::key_type, Less>>(steps);
      step_both(steps, less);
    }
  }

  /// Ends when one input has at most one row left.
  template <class Less>
  IMPEL_INLINE void run(Less& less) {
    if constexpr (simd::can_merge<typename Rows::key_type, Less> && !Rows::has_values) {
      *this = simd::with_registers<32>([this, &less](auto bytes) IMPEL_FLATTENED {
        two_ended_merge own = *this;
        own.template run_in<bytes>(less);
        return own;
      });
    } else {
      run_in<0>(less);
    }
  }
};

template <class Rows, class Less>
IMPEL_HOST_DEVICE void merge_with_branches(Rows a, index_t na, Rows b, index_t nb, Rows out,
                                           Less& less) {
  index_t i = 0;
  index_t j = 0;
  IMPEL_TRY {
    while (i < na && j < nb) {
      if (serial::settled(detail::holds(less, b.keys[j], a.keys[i])) != 0) {
        out.take(i + j, b, j);
        ++j;
      } else {
        out.take(i + j, a, i);
        ++i;
      }
    }
  }
  IMPEL_CATCH_ALL {
    serial::unmerge(a, i, b, j, out);
    IMPEL_RETHROW;
  }
  (out + (i + j)).take_all(a + i, na - i);
  (out + (na + j)).take_all(b + j, nb - j);
}

template <class Rows, class Less>
IMPEL_HOST_DEVICE void merge_rows(Rows a, index_t na, Rows b, index_t nb, Rows out, Less& less) {
  if constexpr (on_host) {
    // Two ends pay only when the choice is hard to predict, which it is not beside a short input.
    if (lesser(na, nb) > larger(na, nb) / tuning::lopsided_merge) {
      two_ended_merge<Rows> merge{a, b, out, na - 1, nb - 1};
      IMPEL_TRY {
        merge.run(less);
        return serial::merge_with_branches(a + merge.i, merge.last_i + 1 - merge.i, b + merge.j,
                                           merge.last_j + 1 - merge.j, out + (merge.i + merge.j),
                                           less);
      }
      IMPEL_CATCH_ALL {
        const index_t end_i = merge.last_i + 1;
        const index_t end_j = merge.last_j + 1;
        serial::unmerge(a, merge.i, b, merge.j, out);
        serial::unmerge(a + end_i, na - end_i, b + end_j, nb - end_j, out + (end_i + end_j));
        IMPEL_RETHROW;
      }
    }
  }
  serial::merge_with_branches(a, na, b, nb, out, less);
}

/// Merges the two runs of `half` small rows at `from`. With equal lengths, neither end can run out.
template <class Rows, class Less>
IMPEL_INLINE void merge_halves(Rows from, index_t half, Rows to, Less& less) {
  two_ended_merge<Rows> merge{from, from + half, to, half - 1, half - 1};
  merge.step_both(half, less);
  // The ends meet unless the comparator contradicts itself.
  if (merge.i != merge.last_i + 1) to.take_all(from, 2 * half);
}

/// Writes the next row of a merge that has come to `a[i]` and `b[j]`.
IMPEL_ANY_SIDE
template <class A, class B, class Out, class Less>
IMPEL_HOST_DEVICE IMPEL_INLINE void merge_step(const A& a, index_t& i, const B& b, index_t& j,
                                               const Out& out, Less& less) {
  if (serial::settled(detail::holds(less, b.keys[j], a.keys[i])) != 0) {
    serial::copy_row(out, i + j, b, j);
    ++j;
  } else {
    serial::copy_row(out, i + j, a, i);
    ++i;
  }
}

IMPEL_ANY_SIDE
template <class A, class B, class Out, class Less>
IMPEL_HOST_DEVICE void merge_each(A a, index_t na, B b, index_t nb, Out out, Less& less) {
  index_t i = 0;
  index_t j = 0;
  while (i < na && j < nb) serial::merge_step(a, i, b, j, out, less);
  for (; i < na; ++i) serial::copy_row(out, i + j, a, i);
  for (; j < nb; ++j) serial::copy_row(out, i + j, b, j);
}

/// Whether two inputs and an output are arrays of one small type, or are all absent.
template <class A, class B, class Out>
inline constexpr bool are_small_arrays = (copies_bytes<A, Out> && copies_bytes<B, Out> &&
                                          is_small<std::remove_pointer_t<Out>>) ||
                                         !is_view<Out>;

template <class Rows, class In>
Rows as_rows(const In& in) {
  if constexpr (Rows::has_values) {
    return {const_cast<decltype(Rows::keys)>(in.keys),
            const_cast<decltype(Rows::values)>(in.values)};
  } else {
    return {const_cast<decltype(Rows::keys)>(in.keys), {}};
  }
}

IMPEL_ANY_SIDE
template <class A, class B, class Out, class Less>
IMPEL_HOST_DEVICE void merge_views(const A& a, index_t na, const B& b, index_t nb, const Out& out,
                                   Less& less) {
  if constexpr (on_host &&
                are_small_arrays<decltype(a.keys), decltype(b.keys), decltype(out.keys)> &&
                are_small_arrays<decltype(a.values), decltype(b.values), decltype(out.values)>) {
    using Rows = rows<std::remove_pointer_t<decltype(out.keys)>, decltype(out.values)>;
    serial::merge_rows(serial::as_rows<Rows>(a), na, serial::as_rows<Rows>(b), nb,
                       serial::as_rows<Rows>(out), less);
  } else {
    serial::merge_each(a, na, b, nb, out, less);
  }
}

IMPEL_ANY_SIDE
template <class A, class B, class Out, class Less>
IMPEL_HOST_DEVICE void run_merge(context& c, A a, length na, B b, length nb, Out out, Less less) {
  if (c.is_query()) return;
  serial::merge_views(a, na.get(), b, nb.get(), out, less);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
