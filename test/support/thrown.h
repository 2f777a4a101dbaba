// Checks what a call throws.
#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <string>

namespace test {

/// Whether `call` throws an `Error` whose message has each of `phrases`.
template <class Error, class Call>
testing::AssertionResult throws_saying(std::initializer_list<std::string> phrases, Call call) {
  try {
    call();
  } catch (const Error& error) {
    const std::string message = error.what();
    for (const std::string& phrase : phrases) {
      if (message.find(phrase) == std::string::npos)
        return testing::AssertionFailure() << "'" << phrase << "' is not in: " << message;
    }
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

template <class Error, class Call>
testing::AssertionResult throws_saying(const std::string& text, Call call) {
  return throws_saying<Error>(std::initializer_list<std::string>{text}, call);
}

}  // namespace test
