// Lets an example state a fact, and stop if it does not hold.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace example {

inline void check(bool holds, const char* fact) {
  std::printf("%s: %s\n", holds ? "ok" : "WRONG", fact);
  if (!holds) std::exit(EXIT_FAILURE);
}

}  // namespace example
