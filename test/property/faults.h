// Makes each step of an action fail in turn.
#pragma once

#include <functional>

#include "machine.h"

namespace property {

/// `none` means that the action did without whatever failed.
enum class reaction { none, bad_alloc, system_error, functor_failure };

/// Runs an action while the fault is planned.
using under_fault = std::function<reaction(const std::function<void()>& action)>;

/// Calls `attempt` with the fault planned for the first step, then the second, and so on until it
/// no longer strikes, each time as a program's first call. `attempt` makes its data, runs one
/// action through its argument, checks the data, and destroys it.
///
/// Checks that the right exception is thrown, that the next attempt works, and that nothing leaks.
/// Returns how many attempts threw.
int fail_each_step(machine::fault which, const std::function<void(const under_fault&)>& attempt);

}  // namespace property
