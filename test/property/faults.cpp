#include "faults.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <system_error>

namespace property {
namespace {

using machine::fault;

reaction reaction_of(const std::function<void()>& action) {
  try {
    action();
    return reaction::none;
  } catch (const std::bad_alloc&) {
    return reaction::bad_alloc;
  } catch (const std::system_error&) {
    return reaction::system_error;
  } catch (const machine::functor_failure&) {
    return reaction::functor_failure;
  }
}

bool is_fitting(reaction seen, fault which) {
  switch (which) {
    case fault::functor:
      return seen == (machine::is_cpu() ? reaction::functor_failure : reaction::system_error);
    case fault::runtime_call:
      return seen == reaction::none || seen == reaction::system_error;
    default:
      return seen == reaction::none || seen == reaction::bad_alloc;
  }
}

/// Functors are called far too often to fail every call. The steps are short near either end, where
/// an algorithm's brief phases lie.
std::size_t next_functor_call(std::size_t nth, std::size_t calls) {
  if (nth >= calls) return 2 * nth;
  return nth + std::min({15 * nth, calls / 4 + 1, (calls - nth) * 7 / 8 + 1});
}

reaction without_fault(const std::function<void()>& action) {
  action();
  return reaction::none;
}

}  // namespace

int fail_each_step(fault which, const std::function<void(const under_fault&)>& attempt) {
  const bool traps = which == fault::functor && !machine::is_cpu();
  // A GPU that cannot launch cannot run destructors either.
  const bool can_destroy =
      machine::is_cpu() || (machine::is_emulated() && which != fault::runtime_call && !traps);
  machine::restart();
  std::size_t functor_calls = 0;
  attempt([&](const std::function<void()>& action) {
    functor_calls = machine::functor_calls_of(action);
    return reaction::none;
  });
  const std::size_t blocks = machine::live_blocks();

  int thrown = 0;
  bool struck = true;
  for (std::size_t nth = 1; struck && !testing::Test::HasFailure();
       nth = which == fault::functor ? next_functor_call(nth, functor_calls) : nth + 1) {
    SCOPED_TRACE(testing::Message() << "the fault at step " << nth);
    const std::ptrdiff_t objects = machine::live_objects;
    machine::restart();
    attempt([&](const std::function<void()>& action) {
      machine::plan(which, nth);
      const reaction seen = reaction_of(action);
      struck = machine::call_off(which);
      EXPECT_TRUE(struck ? is_fitting(seen, which) : seen == reaction::none)
          << "reaction " << static_cast<int>(seen);
      EXPECT_FALSE(machine::has_pending_error());
      thrown += seen != reaction::none ? 1 : 0;
      return seen;
    });
    if (traps) machine::restart();
    attempt(without_fault);
    EXPECT_LE(machine::live_blocks(), blocks);
    EXPECT_TRUE(!can_destroy || machine::live_objects == objects) << "elements were leaked";
  }
  return thrown;
}

}  // namespace property
