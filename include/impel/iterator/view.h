// Views: the only form in which primitives see ranges.
//
// A view is a start with `view[i]` and `view + i`, for 64-bit `i`. A raw pointer is one. Elements
// come as raw references, as tuples of those, or as values, so kernels meet no device_reference.
#pragma once

#include "../core/sided_function.h"
#include "../core/tuple.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Specialised where naming a type would call a functor, which the host cannot always do.
template <class View>
struct view_traits {
  using reference = typename View::reference;
  using value = typename View::value_type;
};

template <class T>
struct view_traits<T*> {
  using reference = T&;
  using value = std::remove_cv_t<T>;
};

template <class View>
using view_reference_t = typename view_traits<View>::reference;
template <class View>
using view_value_t = typename view_traits<View>::value;

template <class View, class T>
inline constexpr bool points_to = std::is_same_v<View, T*> || std::is_same_v<View, const T*>;

/// Whether `view[i]` is a copy, since the element may lie in an iterator that is gone by then. Such
/// a view has `place(i)`, which keeps the iterator, and whose `*` is the element itself.
template <class View>
inline constexpr bool copies_elements = false;

/// One position of a view that outlives it, reached with `*` as an iterator's is.
template <class View>
struct view_place {
  const View* view;
  index_t i;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) operator*() const { return (*view)[i]; }
};

IMPEL_ANY_SIDE
template <class View>
IMPEL_HOST_DEVICE IMPEL_INLINE auto place_in(const View& view, index_t i) {
  if constexpr (copies_elements<View>) {
    return view.place(i);
  } else {
    return view_place<View>{&view, i};
  }
}

/// Takes a position, and calls `function` with the element itself.
template <class View, class Function>
struct visit_at {
  View view;
  Function function;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(index_t i) const {
    auto place = detail::place_in(view, i);
    auto&& element = *place;
    (void)function(element);
  }
};

/// start, start + 1, ...
struct indices {
  using value_type = index_t;
  using reference = index_t;
  index_t start = 0;

  IMPEL_HOST_DEVICE index_t operator[](index_t i) const { return start + i; }
  IMPEL_HOST_DEVICE indices operator+(index_t i) const { return {start + i}; }
};

/// One value at every position.
template <class T>
struct repeated {
  using value_type = T;
  using reference = const T&;
  T value;

  IMPEL_HOST_DEVICE const T& operator[](index_t /*i*/) const { return value; }
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE repeated operator+(index_t /*i*/) const { return *this; }
};

/// Stands where a primitive can take a further range and the call has none.
struct no_view {
  using value_type = no_view;
  using reference = no_view;

  IMPEL_HOST_DEVICE no_view operator[](index_t /*i*/) const { return {}; }
  IMPEL_HOST_DEVICE no_view operator+(index_t /*i*/) const { return {}; }
};

template <class View>
inline constexpr bool is_view = !std::is_same_v<View, no_view>;

template <class Function>
using lasting_result_of = typename Function::lasting_result;

/// Whether the reference `Result` may point into a temporary `Element`, and so must be copied.
template <class Result, class Element>
IMPEL_HOST_DEVICE constexpr bool may_point_into() {
  using value = plain_t<Result>;
  if constexpr (std::is_reference_v<Element>) {
    return false;
  } else if constexpr (!std::is_same_v<Result, value&> || std::is_same_v<value, Element>) {
    return true;
  } else {
    return std::is_class_v<Element> && std::is_copy_constructible_v<value> &&
           !std::is_polymorphic_v<value>;
  }
}

/// `function(base[i]...)`, over one base or two. A function that names a `lasting_result` promises
/// that what it returns outlives its arguments.
template <class Function, class Base, class Second = no_view>
struct mapped {
  Function function;
  Base base;
  Second second{};

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) operator[](index_t i) const {
    if constexpr (copies_elements<Base> || copies_elements<Second>) {
      auto one = detail::place_in(base, i);
      if constexpr (is_view<Second>) {
        auto other = detail::place_in(second, i);
        return call_and_copy(*one, *other);
      } else {
        return call_and_copy(*one);
      }
    } else if constexpr (is_view<Second>) {
      return call(base[i], second[i]);
    } else {
      return call(base[i]);
    }
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE mapped operator+(index_t i) const { return {function, base + i, second + i}; }

  template <class Place>
  struct mapped_place {
    const mapped* view;
    Place place;

    IMPEL_ANY_SIDE
    IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) operator*() const { return view->call(*place); }
  };

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE auto place(index_t i) const {
    return mapped_place<decltype(base.place(i))>{this, base.place(i)};
  }

 private:
  IMPEL_ANY_SIDE
  template <class... Elements>
  IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) call_and_copy(Elements&&... elements) const {
    using result = decltype(call(static_cast<Elements&&>(elements)...));
    return static_cast<passed_on_t<false, result>>(call(static_cast<Elements&&>(elements)...));
  }

  IMPEL_ANY_SIDE
  template <class... Elements>
  IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) call(Elements&&... elements) const {
    using result = decltype(function(elements...));
    if constexpr (!std::is_reference_v<result> || is_valid<lasting_result_of, Function>) {
      return function(elements...);
    } else if constexpr ((detail::may_point_into<result, Elements>() || ...)) {
      return plain_t<result>(function(elements...));
    } else {
      return function(elements...);
    }
  }
};

template <class Function, class Base, class Second>
struct view_traits<mapped<Function, Base, Second>> {
  using reference = result_t<Function, view_reference_t<Base>&, view_reference_t<Second>&>;
  using value = plain_t<reference>;
};

template <class Function, class Base>
struct view_traits<mapped<Function, Base>> {
  using reference = result_t<Function, view_reference_t<Base>&>;
  using value = plain_t<reference>;
};

template <class Function, class Base>
inline constexpr bool copies_elements<mapped<Function, Base>> =
    copies_elements<Base>&& is_valid<lasting_result_of, Function>;

/// `function` must be callable when const, as every sided_function is.
IMPEL_ANY_SIDE
template <class Function, class... Bases>
IMPEL_HOST_DEVICE mapped<Function, Bases...> map_view(Function function, Bases... bases) {
  return {function, bases...};
}

/// The elements before `end`, last first.
template <class Base>
struct reversed {
  Base end;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) operator[](index_t i) const { return end[-1 - i]; }
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE reversed operator+(index_t i) const { return {end + -i}; }
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE auto place(index_t i) const { return end.place(-1 - i); }
};

template <class Base>
inline constexpr bool copies_elements<reversed<Base>> = copies_elements<Base>;

template <class Base>
struct view_traits<reversed<Base>> : view_traits<Base> {};

/// `elements[positions[i]]`.
template <class Elements, class Positions>
struct permuted {
  Elements elements;
  Positions positions;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) operator[](index_t i) const {
    return elements[static_cast<index_t>(positions[i])];
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE permuted operator+(index_t i) const { return {elements, positions + i}; }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE auto place(index_t i) const {
    return elements.place(static_cast<index_t>(positions[i]));
  }
};

template <class Elements, class Positions>
inline constexpr bool copies_elements<permuted<Elements, Positions>> = copies_elements<Elements>;

template <class Elements, class Positions>
struct view_traits<permuted<Elements, Positions>> : view_traits<Elements> {};

IMPEL_ANY_SIDE
template <class Elements, class Positions>
IMPEL_HOST_DEVICE permuted<Elements, Positions> permute_view(Elements elements,
                                                             Positions positions) {
  return {elements, positions};
}

template <class Positions, class... Places>
struct zipped_place;

template <std::size_t... Index, class... Places>
struct zipped_place<std::index_sequence<Index...>, Places...> {
  tuple<Places...> places;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE auto operator*() const {
    return tuple_of_iterator_references<decltype(*impel::get<Index>(places))...>(
        *impel::get<Index>(places)...);
  }
};

/// A tuple of the elements of several views.
template <class... Bases>
struct zipped {
  tuple<Bases...> bases;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE auto operator[](index_t i) const {
    return element(i, std::index_sequence_for<Bases...>{});
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE zipped operator+(index_t i) const {
    return shifted(i, std::index_sequence_for<Bases...>{});
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE auto place(index_t i) const {
    return places(i, std::index_sequence_for<Bases...>{});
  }

 private:
  IMPEL_ANY_SIDE
  template <std::size_t... Index>
  IMPEL_HOST_DEVICE IMPEL_INLINE auto places(index_t i,
                                             std::index_sequence<Index...> /*all*/) const {
    return zipped_place<std::index_sequence<Index...>,
                        decltype(detail::place_in(impel::get<Index>(bases), i))...>{
        impel::make_tuple(detail::place_in(impel::get<Index>(bases), i)...)};
  }

  IMPEL_ANY_SIDE
  template <std::size_t... Index>
  IMPEL_HOST_DEVICE IMPEL_INLINE auto element(index_t i,
                                              std::index_sequence<Index...> /*all*/) const {
    return tuple_of_iterator_references<decltype(impel::get<Index>(bases)[i])...>(
        impel::get<Index>(bases)[i]...);
  }

  IMPEL_ANY_SIDE
  template <std::size_t... Index>
  IMPEL_HOST_DEVICE zipped shifted(index_t i, std::index_sequence<Index...> /*all*/) const {
    return {tuple<Bases...>((impel::get<Index>(bases) + i)...)};
  }
};

template <class... Bases>
inline constexpr bool copies_elements<zipped<Bases...>> = (copies_elements<Bases> || ...);

template <class... Bases>
struct view_traits<zipped<Bases...>> {
  using reference = tuple_of_iterator_references<view_reference_t<Bases>...>;
  using value = tuple<view_value_t<Bases>...>;
};

IMPEL_ANY_SIDE
template <class... Bases>
IMPEL_HOST_DEVICE zipped<Bases...> zip_views(Bases... bases) {
  return {tuple<Bases...>(bases...)};
}

}  // namespace detail
IMPEL_NAMESPACE_END
