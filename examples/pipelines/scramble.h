// Data that looks random, and is the same on every backend.
#pragma once

#include <impel/functional.h>

#include <cstddef>
#include <cstdint>

namespace example {

IMPEL_HOST_DEVICE inline std::uint32_t scramble(std::ptrdiff_t position, std::uint64_t seed) {
  std::uint64_t bits = (static_cast<std::uint64_t>(position) + (seed << 40U)) * 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 32U)) * 0xbf58476d1ce4e5b9U;
  return static_cast<std::uint32_t>(bits >> 32U);
}

struct scrambled_below {
  std::uint32_t limit;
  std::uint64_t seed;

  IMPEL_HOST_DEVICE std::uint32_t operator()(std::ptrdiff_t position) const {
    return scramble(position, seed) % limit;
  }
};

}  // namespace example
