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

  IMPEL_HOST_DEVICE static index_t position_of(const indexed_value<T>& least) {
    return least.position;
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
      for (index_t half = width / 2; half > 0; half /= 2) {
        for (index_t k = 0; k < half; ++k) lanes[k] = better(lanes[k], lanes[k + half]);
      }
      best = lanes[0];
    }
    for (; i < count; ++i) best = better(best, items[i]);
    return {best, which * stretch};
  }

  IMPEL_HOST_DEVICE static T better(T best, T item) {
    return Greatest ? detail::larger(best, item) : detail::lesser(best, item);
  }

  IMPEL_HOST_DEVICE index_t position_of(const indexed_value<T>& extreme) const {
    index_t position = extreme.position;
    while (position < n && data[position] != extreme.value) ++position;
    // Only a NaN at the start wins and yet equals nothing.
    return position < n ? position : 0;
  }
};

IMPEL_ANY_SIDE
template <class T, class Stored, class Less>
IMPEL_HOST_DEVICE auto stretch_search(Stored* data, index_t n, [[maybe_unused]] const Less& less) {
  constexpr operator_kind kind = operator_kind_of<Less, T>;
  if constexpr (std::is_arithmetic_v<T> && points_to<Stored*, T> && is_plain_order(kind)) {
    return extreme_of_stretch<T, kind == operator_kind::greater>{data, n};
  } else {
    // Short stretches let a few costly comparisons spread over threads.
    const index_t stretch = lesser<index_t>(n / 16 + 1, tuning::compared_stretch);
    return least_of_stretch<T, Stored, Less>{data, n, stretch, less};
  }
}

/// Searches a stretch for both ends of an order, the second time in the nearest cache.
template <class T, class Min, class Max>
struct both_of_stretch {
  Min min;
  Max max;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE min_and_max<T> operator()(index_t which) const {
    return {(min)(which), (max)(which)};
  }

  IMPEL_HOST_DEVICE position_pair position_of(const min_and_max<T>& both) const {
    return {min.position_of(both.min), max.position_of(both.max)};
  }
};

/// Passes on where the stretches' winner lies.
template <class Search, class Sink>
struct locating_sink {
  const Search& search;
  Sink sink;

  IMPEL_ANY_SIDE
  template <class Winner>
  IMPEL_HOST_DEVICE void operator()(const Winner& winner) const {
    sink(search.position_of(winner));
  }
};

IMPEL_ANY_SIDE
template <class Context, class Stored, class T, class Less, class Sink,
          if_derived<Context, cpu_context> = 0>
IMPEL_HOST_DEVICE void run_arg_min(Context& c, Stored* data, length n, type_box<T> /*element*/,
                                   Less less, Sink sink) {
  const index_t count = c.length_of(n);
  if (count == 0 && !c.is_query()) return sink(count);
  auto search = serial::stretch_search<T>(data, count, less);
  run_reduce(c, detail::map_view(search, indices{}), detail::divide_up(count, search.stretch),
             indexed_value<T>{}, first_least<Stored*, Less>{data, data, less},
             locating_sink<decltype(search), Sink>{search, sink});
}

IMPEL_ANY_SIDE
template <class Context, class Stored, class T, class Less, class Sink,
          if_derived<Context, cpu_context> = 0>
IMPEL_HOST_DEVICE void run_arg_min_max(Context& c, Stored* data, length n, type_box<T> /*element*/,
                                       Less less, Sink sink) {
  const index_t count = c.length_of(n);
  if (count == 0 && !c.is_query()) return sink(position_pair{0, 0});
  auto least = serial::stretch_search<T>(data, count, less);
  auto greatest = serial::stretch_search<T>(data, count, flipped<Less>{less});
  using both = both_of_stretch<T, decltype(least), decltype(greatest)>;
  using folding = at_both_ends<T, first_least<Stored*, Less>, first_least<Stored*, flipped<Less>>>;
  const both search{least, greatest};
  run_reduce(c, detail::map_view(search, indices{}), detail::divide_up(count, least.stretch),
             min_and_max<T>{}, folding{{data, data, less}, {data, data, {less}}},
             locating_sink<both, Sink>{search, sink});
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
