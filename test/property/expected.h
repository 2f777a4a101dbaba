// The oracle's side of each row of calls.h.
#pragma once

#include "calls.h"
#include "subject.h"

namespace property {

/// Stands where a call may leave any value.
inline constexpr code unspecified = 0xa11c0de5a11c0de5;

bool has_trait(const subject& row, call_trait trait);

outcome expected_outcome(const subject& row, const arguments& given);

}  // namespace property
