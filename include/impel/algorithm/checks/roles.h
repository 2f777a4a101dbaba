// What each argument of an algorithm is for, as far as the checks need to know.
#pragma once

#include <string_view>

#include "../detail/arguments.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::checks {

/// A letter for each argument, up to the last iterator:
///
///   [ | ]  the start, the middle and the end of a range; `<` starts one that must be sorted
///   n      the length of a range that has no end
///   i j    inputs as long as the first range, and as the second
///   o p m  outputs as long as the first range, as the second, and as both
///   s      an output whose length depends on the data
///   O S    the same as o and s, but it may be one of the inputs
///   g h    what a gather reads and a scatter writes; `x` is a scatter's map, and `t` a stencil
///   .      anything else
struct form {
  std::string_view roles;
  std::string_view algorithms;
};

inline constexpr form forms[] = {
    {"[]o",
     " copy uninitialized_copy reverse_copy shuffle_copy replace_copy replace_copy_if swap_ranges"
     " sort_by_key stable_sort_by_key unique_by_key move argsort "},
    {"[]io", " replace_copy_if "},
    {"[no", " copy_n uninitialized_copy_n "},
    {"[]O",
     " transform transform_if adjacent_difference inclusive_scan exclusive_scan"
     " transform_inclusive_scan transform_exclusive_scan "},
    {"[]iO", " transform transform_if inclusive_scan_by_key exclusive_scan_by_key "},
    {"[]iiO", " transform_if "},
    {"[nO", " transform_n transform_if_n "},
    {"[niO", " transform_n transform_if_n "},
    {"[niiO", " transform_if_n "},
    {"[]i", " inner_product remove_if replace_if partition stable_partition "},
    {"[]s", " copy_if remove_copy remove_copy_if unique_copy "},
    {"[]is", " copy_if remove_copy_if "},
    {"[]ss", " partition_copy stable_partition_copy run_length_encode "},
    {"[]iss", " partition_copy stable_partition_copy unique_by_key_copy "},
    {"[]iSS", " reduce_by_key "},
    {"[]go", " gather "},
    {"[]tgo", " gather_if "},
    {"[]xh", " scatter "},
    {"[]xth", " scatter_if "},
    {"[|]", " rotate nth_element partial_sort "},
    {"[|]o", " rotate_copy "},
    {"[][]", " search lexicographical_compare histogram segmented_sort "},
    {"[][].", " histogram segmented_reduce "},
    {"[][]O", " segmented_scan segmented_exclusive_scan "},
    {"[]o[]", " segmented_sort_by_key "},
    {"[].s", " top_k "},
    {"[]i.ss", " top_k_by_key "},
    {"<<]", " inplace_merge "},
    {"<]<]", " includes "},
    {"<]", " lower_bound upper_bound binary_search equal_range "},
    {"<][]p", " lower_bound upper_bound binary_search "},
    {"<]<]m", " merge "},
    {"<]<]ijmm", " merge_by_key "},
    {"<]<]s", " set_union set_intersection set_difference set_symmetric_difference "},
    {"<]<]iss", " set_intersection_by_key "},
    {"<]<]ijss", " set_union_by_key set_difference_by_key set_symmetric_difference_by_key "},
};

constexpr bool has_word(std::string_view words, std::string_view word) {
  for (auto at = words.find(word); at != words.npos; at = words.find(word, at + 1)) {
    if (words[at - 1] == ' ' && words[at + word.size()] == ' ') return true;
  }
  return false;
}

/// A form that is not listed is known only by the range that it starts with.
constexpr std::string_view find_roles(std::string_view algorithm, std::size_t count,
                                      bool takes_length) {
  for (const form& each : forms) {
    if (each.roles.size() == count && has_word(each.algorithms, algorithm)) return each.roles;
  }
  return takes_length ? "[n" : "[]";
}

/// How many elements the argument at `position` is sure to use, given the length of the range that
/// starts at each position. An output of unknown length counts as one.
constexpr index_t elements_used(std::string_view roles, std::size_t position,
                                const index_t* lengths) {
  if (position >= roles.size()) return 0;
  const auto is_one_of = [&](std::string_view letters) {
    return letters.find(roles[position]) != letters.npos;
  };
  if (is_one_of("[<|")) return lengths[position];
  const index_t first = lengths[0] + (roles[1] == '|' ? lengths[1] : 0);
  const index_t second = roles.size() > 3 && roles[3] == ']' ? lengths[2] : 0;
  if (is_one_of("ioOxt")) return first;
  if (is_one_of("jp")) return second;
  if (is_one_of("m")) return first + second;
  return is_one_of("sS") ? lesser<index_t>(first + second, 1) : 0;
}

template <class Door, class Positions, class... Args>
struct roles_at;

template <class Door, std::size_t... K, class... Args>
struct roles_at<Door, std::index_sequence<K...>, Args...> {
  template <std::size_t Position, class Argument>
  static constexpr bool is_range =
      Position < Door::template ranges<sizeof...(Args)>&& is_iterator<Argument>;

  static constexpr std::string_view letters() {
    std::size_t count = 0;
    ((count = is_range<K, Args> ? K + 1 : count), ...);
    return find_roles(Door::name, count, Door::takes_length);
  }

  static constexpr char of(std::size_t position) {
    constexpr std::string_view all = letters();
    return position < all.size() ? all[position] : '.';
  }

  static constexpr bool has(char role) { return letters().find(role) != std::string_view::npos; }
  static constexpr std::size_t position_of(char role) { return letters().find(role); }

  /// Calls `visit(choice<position>{}, argument)` for each iterator.
  template <class Visit>
  static void each_iterator(Visit visit, const Args&... args) {
    const auto one = [&](auto position, const auto& argument) {
      if constexpr (is_range<decltype(position)::value, plain_t<decltype(argument)>>)
        visit(position, argument);
    };
    (one(std::integral_constant<std::size_t, K>{}, args), ...);
  }
};

template <class Door, class... Args>
using roles_in = roles_at<Door, std::index_sequence_for<Args...>, Args...>;

/// The argument at `Position`.
template <std::size_t Position, class... Args>
const auto& argument(const Args&... args) {
  return *impel::get<Position>(tuple<const Args*...>(detail::address_of(args)...));
}

}  // namespace detail::checks
IMPEL_NAMESPACE_END
