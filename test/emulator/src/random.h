// The seeded choices behind every order that hardware leaves open.
#pragma once

#include <cstdint>

namespace emulator::detail {

inline std::uint64_t random_state = 1;

/// A number below `bound`, from the high bits of a linear congruential sequence.
inline unsigned random_below(std::uint64_t bound) {
  random_state = random_state * 6364136223846793005U + 1442695040888963407U;
  return static_cast<unsigned>((random_state >> 32) * bound >> 32);
}

/// The position of one of the set bits, of which there must be one among the low `width`.
inline int random_bit(std::uint64_t bits, int width) {
  const unsigned start = random_below(static_cast<std::uint64_t>(width));
  const std::uint64_t from_start = bits >> start << start;
  return __builtin_ctzll(from_start != 0 ? from_start : bits);
}

}  // namespace emulator::detail
