// What each argument of an algorithm is for. The front door, the checks and the calls on ranges all
// read it from the algorithm's door.
#pragma once

#include "../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// `n` is the length of a call's first range, and `m` that of its second, or its `how_many`.
enum class role : char {
  start = '[',
  sorted_start = '<',
  middle = '|',  ///< In a sorted range, it starts a second one.
  end = ']',
  size = 'n',  ///< Stands in place of an end.
  how_many = 'k',
  value = '.',

  // Ranges of exactly this length.
  beside = 'i',         ///< n
  stencil = 't',        ///< n, which say where a map is used.
  map = 'x',            ///< n, which are a scatter's positions.
  rewritten = 'w',      ///< n, which are read and written.
  beside_second = 'j',  ///< m
  bin_edges = 'e',      ///< m + 1

  // Ranges that are reached through a map.
  gathered = 'g',
  scattered = 'h',
  all_scattered = 'H',  ///< At least n, since the positions may not repeat.

  // Outputs of at least this length.
  output = 'o',       ///< n
  in_place = 'O',     ///< n, and it may be one of the inputs.
  per_query = 'p',    ///< m
  per_segment = 'q',  ///< m - 1
  merged = 'm',       ///< n + m
  best = 'b',         ///< The lesser of n and m.
  single = '1',       ///< 1, written once all is read.

  // Outputs whose length depends on the data, and is at most this.
  kept = 's',           ///< n
  kept_in_place = 'S',  ///< n, and it may be one of the inputs.
  common = 'c',         ///< The lesser of n and m.
  united = 'u',         ///< n + m
};

constexpr bool starts_range(role use) { return use == role::start || use == role::sorted_start; }

constexpr bool is_indexed(role use) {
  return use == role::gathered || use == role::scattered || use == role::all_scattered;
}

constexpr bool depends_on_data(role use) {
  return use == role::kept || use == role::kept_in_place || use == role::common ||
         use == role::united;
}

constexpr bool is_output(role use) {
  return use == role::output || use == role::in_place || use == role::per_query ||
         use == role::per_segment || use == role::merged || use == role::best ||
         use == role::single || use == role::all_scattered || depends_on_data(use);
}

inline constexpr index_t unknown_length = -1;

constexpr index_t length_for(role use, index_t n, index_t m) {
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
    case role::merged:
    case role::united:
      return n + m;
    case role::best:
    case role::common:
      return lesser(n, m);
    case role::single:
      return 1;
    default:
      return unknown_length;
  }
}

/// The roles of one overload's arguments, a letter each, up to the last that is not a value. A door
/// lists its forms from the longest, with spaces between them: "[]iO []O" for transform.
class form {
 public:
  /// The first of `forms`.
  constexpr explicit form(const char* forms) : letters_(forms) {
    while (letters_[size_] != ' ' && letters_[size_] != '\0') ++size_;
  }

  constexpr std::size_t size() const { return size_; }
  constexpr role operator[](std::size_t position) const {
    return position < size_ ? static_cast<role>(letters_[position]) : role::value;
  }

  /// `size()` if no argument has that role.
  constexpr std::size_t position_of(role use) const {
    std::size_t position = 0;
    while (position < size_ && (*this)[position] != use) ++position;
    return position;
  }
  constexpr bool has(role use) const { return position_of(use) < size_; }

  constexpr bool is_shortest() const { return letters_[size_] == '\0'; }
  constexpr form shorter() const { return form(letters_ + size_ + 1); }

  /// The longest form from this one on that has at most `count` letters, or else the shortest.
  constexpr form within(std::size_t count) const {
    return size_ <= count || is_shortest() ? *this : shorter().within(count);
  }

 private:
  const char* letters_;
  std::size_t size_ = 0;
};

}  // namespace detail
IMPEL_NAMESPACE_END
