// Checks the exception with which a call reports its misuse.
#pragma once

#include <stdexcept>

#include "thrown.h"

namespace test {

/// Whether `call()` throws std::invalid_argument, with each of `phrases` in its message.
template <class Call>
testing::AssertionResult refuses(Call call, std::initializer_list<std::string> phrases) {
  return throws_saying<std::invalid_argument>(phrases, call);
}

}  // namespace test
