// arg min over an array, on any CPU context: plain loops over stretches, whose results are folded.
#pragma once

#include "../../common/arg_min.h"
#include "../memory/context.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <class T, class Stored, class Less>
struct least_of_stretch {
  Stored* data;
  index_t n;
  index_t stretch;
  Less less;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE indexed_value<T> operator()(index_t which) const {
    // Element 0 starts each stretch, so that a NaN is passed over wherever a single loop would.
    Stored* best = data;
    Stored* const end = data + lesser(n, (which + 1) * stretch);
    for (Stored* item = data + larger<index_t>(which * stretch, 1); item < end; ++item) {
      if (less(*item, *best)) best = item;
    }
    return indexed_value<T>(*best, best - data);
  }
};

/// The same for numbers in their plain order. It gives the stretch's start for the position, since
/// a search for the value alone vectorises.
template <class T, bool Greatest>
struct extreme_of_stretch {
  static constexpr index_t stretch = tuning::extreme_stretch;
  const T* data;
  index_t n;

  IMPEL_HOST_DEVICE indexed_value<T> operator()(index_t which) const {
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

  IMPEL_HOST_DEVICE static T better(T best, T item) {
    return Greatest ? detail::larger(best, item) : detail::lesser(best, item);
  }
};

/// Finds the extreme value in its stretch.
template <class T, class Sink>
struct locating_sink {
  const T* data;
  index_t n;
  Sink sink;

  IMPEL_HOST_DEVICE void operator()(const indexed_value<T>& extreme) const {
    index_t position = extreme.position;
    while (position < n && data[position] != extreme.value) ++position;
    // Only a NaN at the start wins and yet equals nothing.
    sink(position < n ? position : 0);
  }
};

IMPEL_ANY_SIDE
template <class Context, class Stored, class T, class Less, class Sink,
          if_derived<Context, cpu_context> = 0>
IMPEL_HOST_DEVICE void run_arg_min(Context& c, Stored* data, length n, type_box<T> /*element*/,
                                   Less less, Sink sink) {
  const index_t count = c.length_of(n);
  if (count == 0 && !c.is_query()) return sink(count);
  const first_least<Stored*, Less> fold{data, data, less};
  constexpr operator_kind kind = operator_kind_of<Less, T>;
  if constexpr (std::is_arithmetic_v<T> && points_to<Stored*, T> && is_plain_order(kind)) {
    using extreme = extreme_of_stretch<T, kind == operator_kind::greater>;
    run_reduce(c, detail::map_view(extreme{data, count}, indices{}),
               detail::divide_up(count, extreme::stretch), indexed_value<T>{}, fold,
               locating_sink<T, Sink>{data, count, sink});
  } else {
    // Short stretches let a few costly comparisons spread over threads.
    const index_t stretch = lesser<index_t>(count / 16 + 1, tuning::compared_stretch);
    const least_of_stretch<T, Stored, Less> least{data, count, stretch, less};
    run_reduce(c, detail::map_view(least, indices{}), divide_up(count, stretch), indexed_value<T>{},
               fold, position_sink<Sink>{sink});
  }
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
