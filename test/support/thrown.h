// Checks what a call throws.
#pragma once

#include <gtest/gtest.h>

#include <string>

namespace test {

/// Whether `call` throws an `Error` whose message has `text`.
template <class Error, class Call>
testing::AssertionResult throws_saying(const std::string& text, Call call) {
  try {
    call();
  } catch (const Error& error) {
    if (std::string(error.what()).find(text) != std::string::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << '"' << error.what() << "\" lacks \"" << text << '"';
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace test
