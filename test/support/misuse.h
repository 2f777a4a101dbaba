// Checks the exception with which a call reports its misuse.
#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <stdexcept>
#include <string>

namespace test {

/// Whether `call()` throws std::invalid_argument, with each of `phrases` in its message.
template <class Call>
testing::AssertionResult refuses(Call call, std::initializer_list<std::string> phrases) {
  try {
    call();
  } catch (const std::invalid_argument& error) {
    const std::string message = error.what();
    for (const std::string& phrase : phrases) {
      if (message.find(phrase) == std::string::npos)
        return testing::AssertionFailure() << "'" << phrase << "' is not in: " << message;
    }
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "the call was accepted";
}

}  // namespace test
