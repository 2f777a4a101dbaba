// Categories and traversal tags: how an iterator moves, and which system it belongs to.
#pragma once

#include <iterator>

#include "../execution/select_system.h"

IMPEL_NAMESPACE_BEGIN

/// The ways in which an iterator can move, from the least to the most.
struct no_traversal_tag {};
struct incrementable_traversal_tag : no_traversal_tag {};
struct single_pass_traversal_tag : incrementable_traversal_tag {};
struct forward_traversal_tag : single_pass_traversal_tag {};
struct bidirectional_traversal_tag : forward_traversal_tag {};
struct random_access_traversal_tag : bidirectional_traversal_tag {};

namespace detail {

/// A standard category that also names a system.
template <class Category, class System, class Traversal>
struct iterator_category_with_system_and_traversal : Category {};

template <class Category, class Traversal>
using on_device =
    iterator_category_with_system_and_traversal<Category, device_system_tag, Traversal>;

}  // namespace detail

/// The standard's categories, with the system of the iterator's memory.
using input_host_iterator_tag = std::input_iterator_tag;
using output_host_iterator_tag = std::output_iterator_tag;
using forward_host_iterator_tag = std::forward_iterator_tag;
using bidirectional_host_iterator_tag = std::bidirectional_iterator_tag;
using random_access_host_iterator_tag = std::random_access_iterator_tag;

struct input_device_iterator_tag
    : detail::on_device<std::input_iterator_tag, single_pass_traversal_tag> {};
struct output_device_iterator_tag
    : detail::on_device<std::output_iterator_tag, incrementable_traversal_tag> {};
struct forward_device_iterator_tag
    : detail::on_device<std::forward_iterator_tag, forward_traversal_tag> {};
struct bidirectional_device_iterator_tag
    : detail::on_device<std::bidirectional_iterator_tag, bidirectional_traversal_tag> {};
struct random_access_device_iterator_tag
    : detail::on_device<std::random_access_iterator_tag, random_access_traversal_tag> {};

namespace detail {

template <class Standard, class Device, class Traversal>
struct movement {
  using standard = Standard;
  using device = Device;
  using traversal = Traversal;
};

template <class Tag, class Standard, class Traversal>
inline constexpr bool moves_as =
    std::is_base_of_v<Standard, Tag> || std::is_base_of_v<Traversal, Tag>;

template <class Tag>
constexpr auto movement_of() {
  if constexpr (moves_as<Tag, std::random_access_iterator_tag, random_access_traversal_tag>) {
    return movement<std::random_access_iterator_tag, random_access_device_iterator_tag,
                    random_access_traversal_tag>{};
  } else if constexpr (moves_as<Tag, std::bidirectional_iterator_tag,
                                bidirectional_traversal_tag>) {
    return movement<std::bidirectional_iterator_tag, bidirectional_device_iterator_tag,
                    bidirectional_traversal_tag>{};
  } else if constexpr (moves_as<Tag, std::forward_iterator_tag, forward_traversal_tag>) {
    return movement<std::forward_iterator_tag, forward_device_iterator_tag,
                    forward_traversal_tag>{};
  } else if constexpr (moves_as<Tag, std::input_iterator_tag, single_pass_traversal_tag>) {
    return movement<std::input_iterator_tag, input_device_iterator_tag,
                    single_pass_traversal_tag>{};
  } else {
    return movement<std::output_iterator_tag, output_device_iterator_tag,
                    incrementable_traversal_tag>{};
  }
}

/// The three names of the way that a category or a traversal tag moves.
template <class Tag>
struct movement_t : decltype(movement_of<Tag>()) {};

/// The category of an iterator of `System`; `Tag` is a traversal tag or a category.
template <class System, class Tag, class Moves = movement_t<Tag>>
using category_t = std::conditional_t<
    std::is_same_v<System, host_system_tag>, typename Moves::standard,
    std::conditional_t<std::is_same_v<System, device_system_tag>, typename Moves::device,
                       iterator_category_with_system_and_traversal<typename Moves::standard, System,
                                                                   typename Moves::traversal>>>;

template <class Tag>
using traversal_for = typename movement_t<Tag>::traversal;

/// `Category`, unless `Concept` promises more.
template <class Category, class Concept>
using stronger_category_t =
    std::conditional_t<std::is_base_of_v<traversal_for<Concept>, traversal_for<Category>>, Category,
                       Concept>;

template <class Whole, class Category, class System>
struct category_parts {
  using whole = Whole;
  using category = Category;
  using system = System;
};

// Matches by shape, so that it also takes apart the categories of the toolkit's Thrust.
template <template <class, class, class> class Tagged, class Category, class System,
          class Traversal>
category_parts<Tagged<Category, System, Traversal>, Category, System> split_category(
    Tagged<Category, System, Traversal>*);

template <class Category>
using parts_of = decltype(detail::split_category(static_cast<Category*>(nullptr)));

// nvcc 12.2 and 12.4 confuse `parts_of<Category>::` with an alias in libcu++, but not this class.
template <class Category>
struct parts_in : parts_of<Category> {};

template <class Category>
constexpr auto system_of_category() {
  if constexpr (is_valid<parts_of, Category>) {
    using parts = parts_in<Category>;
    using named = typename parts::system;
    if constexpr (is_policy<named> || std::is_same_v<named, mixed_systems>) {
      return type_box<named>{};
    } else if constexpr (std::is_convertible_v<named, no_traversal_tag>) {
      return type_box<any_system_tag>{};  // Only an any_system_tag converts to an unrelated type.
    } else if constexpr (std::is_same_v<typename parts::whole, Category>) {
      return detail::system_of_category<typename parts::category>();
    } else {
      return type_box<device_system_tag>{};  // Only the device categories derive from that shape.
    }
  } else {
    return type_box<host_system_tag>{};
  }
}

template <class Category>
struct iterator_category_to_system : decltype(system_of_category<Category>()) {};

template <class Category>
struct iterator_category_to_traversal {
  using type = typename movement_t<Category>::traversal;
};

template <class Category>
using iterator_category_to_system_t = typename iterator_category_to_system<Category>::type;
template <class Category>
using iterator_category_to_traversal_t = traversal_for<Category>;

/// The `iterator_category` that iterator_facade gives, for iterators written without it.
template <class System, class Traversal, class Value = void, class Reference = void>
struct iterator_facade_category {
  using type = category_t<System, Traversal>;
};

template <class System, class Traversal, class Value = void, class Reference = void>
using iterator_facade_category_t = category_t<System, Traversal>;

}  // namespace detail
IMPEL_NAMESPACE_END
