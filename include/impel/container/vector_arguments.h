// What the members of every kind of vector take: tags, iterators, other vectors and positions.
#pragma once

#include <stdexcept>
#include <string>

#include "../iterator/iterator_traits.h"
#include "../memory/detail/plain_memory.h"
#include "view_reader.h"

IMPEL_NAMESPACE_BEGIN

/// Asks a vector to leave new elements of a trivial type unset, and to construct others as usual.
struct default_init_t {};
inline constexpr default_init_t default_init{};

/// Asks a vector to leave new elements unset. Their type must be trivial to construct.
struct no_init_t {};
inline constexpr no_init_t no_init{};

namespace detail {

// nvcc 12.0 takes std::vector's get_allocator for inaccessible here.
template <class Vector>
using vector_members =
    std::void_t<typename Vector::allocator_type, decltype(std::declval<const Vector&>().capacity()),
                decltype(std::declval<const Vector&>().begin())>;
template <class Text>
using string_member = typename Text::traits_type;

/// Recognises vectors by their shape, so that the toolkit's need not be declared.
template <class Vector>
inline constexpr bool is_vector =
    is_valid<vector_members, Vector> && !is_valid<string_member, Vector>;

template <class Iterator>
using if_range_iterator = std::enable_if_t<is_iterator<Iterator>, launches>;

template <class View>
using if_view = std::enable_if_t<is_valid<viewed_t, View>, launches>;

/// no_init for any trivially copyable type, whose elements the library is about to write.
struct left_unset {};

template <class How>
using if_init_tag =
    std::enable_if_t<std::is_same_v<How, default_init_t> || std::is_same_v<How, no_init_t> ||
                         std::is_same_v<How, left_unset>,
                     launches>;

/// The position `i`, as `at` checks it.
inline std::size_t within_size(std::size_t i, std::size_t size) {
  if (i >= size)
    throw std::out_of_range("impel: vector::at(" + std::to_string(i) + ") with size " +
                            std::to_string(size));
  return i;
}

}  // namespace detail
IMPEL_NAMESPACE_END
