// Holds the lengths of a call's ranges to what their roles need.
#pragma once

#include "../core/misuse.h"
#include "../dispatch/roles.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::ranges {

/// One argument of a call. `position` counts from 1, after the policy. An iterator that stands for
/// a range has an unknown `length`.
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
    if (starts_range(use) || use == role::how_many) m = arguments[k].length;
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
