// What each argument of a call on ranges is for, and how long that makes it.
#pragma once

#include "../core/misuse.h"
#include "../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::ranges {

/// `n` and `m` are the lengths of a call's first two `whole` or `how_many` arguments.
enum class role {
  whole,     ///< Of any length, and passed as both of its ends. Other ranges pass only their start.
  middle,    ///< An iterator into the range before it, passed between that range's ends.
  how_many,  ///< A number of elements.
  indexed,   ///< Of any length, and reached through a map.
  value,     ///< Not a range.

  // Inputs, of exactly this length.
  beside,         ///< n
  beside_second,  ///< m
  bin_edges,      ///< m + 1

  // Outputs, of at least this length.
  output,       ///< n
  scattered,    ///< n, since the positions that a map gives may not repeat.
  per_query,    ///< m
  per_segment,  ///< m - 1
  merged,       ///< n + m
  best,         ///< The lesser of n and m.
  single,       ///< 1

  // Outputs whose length depends on the data, and is at most this.
  kept,    ///< n
  common,  ///< The lesser of n and m.
  united,  ///< n + m
};

constexpr bool is_output(role use) { return use >= role::output; }
constexpr bool depends_on_data(role use) { return use >= role::kept; }

/// The length of an iterator that stands for a range.
inline constexpr index_t unknown_length = -1;

constexpr index_t length_for(role use, index_t n, index_t m) {
  switch (use) {
    case role::beside:
    case role::output:
    case role::scattered:
    case role::kept:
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

/// One argument of a call. `position` counts from 1, after the policy.
struct argument {
  role use;
  index_t length;
  int position = 0;
  index_t needed = unknown_length;

  bool is_short() const { return length != unknown_length && length < needed; }

  void require_room(const char* call, const char* writes) const {
    if (!is_short()) return;
    report_misuse(call,
                  "the output that is argument %d after the policy has room for %lld elements, but "
                  "the call %s %lld; make it longer.",
                  position, static_cast<long long>(length), writes, static_cast<long long>(needed));
  }
};

/// Works out what each argument needs, and throws if the lengths alone show that one lacks it.
/// Returns whether an output is shorter than the most that the data could call for.
inline bool check_lengths(const char* call, argument* arguments, int count) {
  index_t m = 0;
  for (int k = count - 1; k > 0; --k) {
    const role use = arguments[k].use;
    if (use == role::whole || use == role::how_many) m = arguments[k].length;
  }
  bool may_overflow = false;
  for (int k = 0; k < count; ++k) {
    argument& given = arguments[k];
    given.position = k + 1;
    given.needed = length_for(given.use, arguments[0].length, m);
    if (given.needed == unknown_length || given.length == unknown_length) continue;
    if (depends_on_data(given.use)) {
      may_overflow = may_overflow || given.is_short();
    } else if (is_output(given.use)) {
      given.require_room(call, "writes");
    } else if (given.length != given.needed) {
      report_misuse(call,
                    "the range that is argument %d after the policy has %lld elements, but the "
                    "others call for %lld; make the lengths agree.",
                    given.position, static_cast<long long>(given.length),
                    static_cast<long long>(given.needed));
    }
  }
  return may_overflow;
}

}  // namespace detail::ranges
IMPEL_NAMESPACE_END
