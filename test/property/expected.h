// The oracle's side of each row of calls.h.
#pragma once

#include "calls.h"
#include "code_oracle.h"

namespace property {

bool has_trait(const subject& row, call_trait trait);

outcome expected_outcome(const subject& row, const arguments& given);

/// Where a call has many right answers, turns any of them into the oracle's.
outcome settled(const subject& row, const arguments& given, outcome actual);

}  // namespace property
