// What each argument of an algorithm is for. Dispatch, the checks and the range and asynchronous
// forms all read it from the algorithm's struct.
#pragma once

#include <initializer_list>

#include "../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// `n` is the length of a call's first range, and `m` that of its second, or its `how_many`.
/// A `segment_length` stands for the `m` offsets that it implies.
enum class role : char {
  value,  ///< No range: a functor, say.
  start,
  sorted_start,
  middle,  ///< In a sorted range, it starts a second one.
  end,
  size,  ///< Stands in place of an end.
  how_many,
  segment_length,

  // Ranges of exactly this length.
  beside,         ///< n
  stencil,        ///< n, which say where a map is used.
  map,            ///< n, which are a scatter's positions.
  rewritten,      ///< n, which are read and written.
  beside_second,  ///< m
  bin_edges,      ///< m + 1

  // Ranges that are reached through a map.
  gathered,
  scattered,
  all_scattered,  ///< At least n, since the positions may not repeat.

  // Outputs of at least this length.
  output,        ///< n
  in_place,      ///< n, and it may be one of the inputs.
  per_query,     ///< m
  per_segment,   ///< m - 1
  best_of_each,  ///< m - 1 times the `how_many`.
  offsets,       ///< n + 1, and it may be one of the inputs.
  merged,        ///< n + m
  best,          ///< The lesser of n and m.
  single,        ///< 1, written once all is read.

  // Outputs whose length depends on the data, and is at most this.
  kept,           ///< n
  kept_in_place,  ///< n, and it may be one of the inputs.
  common,         ///< The lesser of n and m.
  united,         ///< n + m
  paired,         ///< n times m
};

constexpr bool starts_range(role use) { return use == role::start || use == role::sorted_start; }

constexpr bool is_count(role use) { return use == role::how_many || use == role::segment_length; }

constexpr bool is_indexed(role use) {
  return use == role::gathered || use == role::scattered || use == role::all_scattered;
}

constexpr bool depends_on_data(role use) {
  return use == role::kept || use == role::kept_in_place || use == role::common ||
         use == role::united || use == role::paired;
}

constexpr bool is_output(role use) {
  return use == role::output || use == role::in_place || use == role::per_query ||
         use == role::per_segment || use == role::best_of_each || use == role::offsets ||
         use == role::merged || use == role::best || use == role::single ||
         use == role::all_scattered || depends_on_data(use);
}

inline constexpr index_t unknown_length = -1;

/// Gathers the lengths that a call's roles refer to, from its arguments after the first range.
struct call_lengths {
  index_t n;
  index_t m = unknown_length;
  index_t how_many = 0;

  /// Takes the length or the count that the next argument stands for.
  constexpr void note(role use, index_t length) {
    if (use == role::how_many) how_many = length;
    if (m != unknown_length) return;
    if (starts_range(use) || use == role::how_many) m = length;
    if (use == role::segment_length) m = length > 0 && n > 0 ? (n - 1) / length + 2 : 0;
  }
};

constexpr index_t length_for(role use, call_lengths given) {
  const index_t n = given.n;
  const index_t m = larger<index_t>(given.m, 0);
  switch (use) {
    case role::beside:
    case role::stencil:
    case role::map:
    case role::rewritten:
    case role::all_scattered:
    case role::output:
    case role::in_place:
    case role::kept:
    case role::kept_in_place:
      return n;
    case role::beside_second:
    case role::per_query:
      return m;
    case role::bin_edges:
      return m + 1;
    case role::per_segment:
      return larger<index_t>(m - 1, 0);
    case role::best_of_each:
      return detail::capped_product(larger<index_t>(m - 1, 0), given.how_many);
    case role::offsets:
      return n + 1;
    case role::merged:
    case role::united:
      return n + m;
    case role::best:
    case role::common:
      return lesser(n, m);
    case role::paired:
      return detail::capped_product(n, m);
    case role::single:
      return 1;
    default:
      return unknown_length;
  }
}

/// The roles of one overload's arguments, up to the last that is not a value.
class form {
 public:
  constexpr form() = default;
  constexpr form(std::initializer_list<role> roles) {
    for (const role use : roles) roles_[size_++] = use;
  }

  constexpr std::size_t size() const { return size_; }
  constexpr role operator[](std::size_t position) const {
    return position < size_ ? roles_[position] : role::value;
  }

  /// `size()` if no argument has that role.
  constexpr std::size_t position_of(role use) const {
    std::size_t position = 0;
    while (position < size_ && roles_[position] != use) ++position;
    return position;
  }
  constexpr bool has(role use) const { return position_of(use) < size_; }

  /// It starts with a range, each range is closed at once, and a length that needs `m` has it.
  constexpr bool is_well_formed() const {
    bool is_open = false;
    bool has_m = false;
    bool needs_m = false;
    for (std::size_t k = 0; k < size_; ++k) {
      const role use = roles_[k];
      const bool closes = use == role::end || (use == role::size && k == 1);
      if (use == role::value || is_open != (closes || use == role::middle)) return false;
      is_open = starts_range(use) || use == role::middle;
      has_m = has_m || (k > 0 && starts_range(use)) || is_count(use);
      needs_m = needs_m || length_for(use, {2, 0, 1}) != length_for(use, {2, 2, 1});
    }
    return starts_range(roles_[0]) && !is_open && (has_m || !needs_m);
  }

 private:
  role roles_[10] = {};
  std::size_t size_ = 0;
};

/// An algorithm's forms, from the longest.
class form_list {
 public:
  constexpr form_list(std::initializer_list<form> forms) {
    for (const form& each : forms) forms_[size_++] = each;
  }

  constexpr form longest() const { return forms_[0]; }

  /// The longest form that `fits`, or else the shortest.
  template <class Fits>
  constexpr form first_that(Fits fits) const {
    std::size_t k = 0;
    while (k + 1 < size_ && !fits(forms_[k])) ++k;
    return forms_[k];
  }

  /// The longest form of at most `count` roles, or else the shortest.
  constexpr form within(std::size_t count) const {
    return first_that([count](const form& roles) { return roles.size() <= count; });
  }

  constexpr bool is_well_formed() const {
    for (std::size_t k = 0; k < size_; ++k) {
      if (!forms_[k].is_well_formed()) return false;
      if (k > 0 && forms_[k].size() >= forms_[k - 1].size()) return false;
    }
    return true;
  }

 private:
  form forms_[3] = {};
  std::size_t size_ = 0;
};

/// Whether it is an `_n` algorithm.
template <class Algorithm>
inline constexpr bool takes_length = Algorithm::forms.longest().has(role::size);

/// Of `Count` arguments, only this many at the front can be iterators. The others are values.
template <class Algorithm, std::size_t Count>
inline constexpr std::size_t roles_among = Algorithm::forms.within(Count).size();

}  // namespace detail
IMPEL_NAMESPACE_END
