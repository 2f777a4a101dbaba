// What the programs that compare Impel with itself share.
#pragma once

#include <impel/version.h>

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace bench {

/// Results go here, so that the compiler cannot drop the work.
inline volatile double kept = 0;

/// SplitMix64's `i`th number.
IMPEL_HOST_DEVICE inline std::uint64_t draw(std::int64_t i) {
  std::uint64_t bits = static_cast<std::uint64_t>(i + 1) * 0x9e3779b97f4a7c15U;
  bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27U) * 0x94d049bb133111ebU;
  return bits ^ bits >> 31U;
}

/// `prepare` runs before each call, off the clock.
template <class Prepare, class Call>
double least_seconds(int calls, Prepare prepare, Call call) {
  std::chrono::duration<double> least = std::chrono::hours(1);
  for (int k = 0; k < calls; ++k) {
    prepare();
    const auto start = std::chrono::steady_clock::now();
    call();
    const auto taken = std::chrono::steady_clock::now() - start;
    if (taken < least) least = taken;
  }
  return least.count();
}

inline std::size_t length_from(const char* logarithm) {
  char* end = nullptr;
  const long power = std::strtol(logarithm, &end, 10);
  if (*end == '\0' && power >= 8 && power <= 32) return std::size_t{1} << power;
  std::fputs("Give the length as a power of two, from 8 to 32.\n", stderr);
  std::exit(2);
}

}  // namespace bench
