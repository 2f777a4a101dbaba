// Chooses the cases that a test runs, and says how to repeat one that fails or crashes.
//
//   IMPEL_PROPERTY_SECONDS=N   the long mode: each test draws fresh and longer cases for N seconds
//   IMPEL_PROPERTY_SEED=N      only that case, or the long mode's first
//   IMPEL_PROPERTY_ONLY=TEXT   only the cases whose call or element type contains the text
//   IMPEL_PROPERTY_SLOWNESS=N  lengths are divided by N
//   IMPEL_PROPERTY_STRIDE=N    only one case in N, of other calls in each round
#pragma once

#include <functional>

#include "random_case.h"

namespace property {

using subject_filter = bool (*)(const subject&);

/// A round gives each subject one case, and is known by the longest range that it may draw.
struct case_plan {
  std::vector<std::size_t> quick_rounds;
  /// The long mode adds these. The quick mode has the first, for a sample of the subjects.
  std::vector<std::size_t> further_rounds;
  subject_filter takes = nullptr;
  /// Host threads that share the cases.
  int threads = 1;
};

/// Whether no variable has changed the cases.
bool is_usual_run();

/// Stops at the first case that fails.
void for_each_case(const case_plan& plan, const std::function<void(random_case&)>& check);

}  // namespace property
