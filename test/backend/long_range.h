// A range in real memory whose length is near a limit of 32-bit integers.
#pragma once

#include <impel/iterator/counting_iterator.h>
#include <impel/transform.h>

#include <cstdint>
#include <new>
#include <vector>

#include "support/support.h"

namespace long_ranges {

inline constexpr std::ptrdiff_t int_limit = std::ptrdiff_t{1} << 31;
inline constexpr std::ptrdiff_t lengths[] = {int_limit - 2048, int_limit - 1, int_limit + 5,
                                             2 * int_limit + 1};

using byte = unsigned char;

/// An odd factor permutes each run of 256 bytes, and all 64-bit numbers.
template <class T>
struct scrambled {
  IMPEL_HOST_DEVICE T operator()(std::uint64_t i) const {
    return static_cast<T>(i * 0x9e3779b97f4a7c15U);
  }
};

inline bool has_room(std::ptrdiff_t bytes) {
  try {
    const test::vector<byte> room(static_cast<std::size_t>(bytes));
    return true;
  } catch (const std::bad_alloc&) {
    return false;
  }
}

/// Scrambled bytes, what is known of them, and room for an output.
struct long_range {
  explicit long_range(std::ptrdiff_t length) : n(length) {
    std::ptrdiff_t copies[256] = {};
    for (std::uint64_t i = 0; i < 256; ++i) {
      copies[scrambled<byte>{}(i)] = n / 256 + (static_cast<std::ptrdiff_t>(i) < n % 256 ? 1 : 0);
    }
    for (int value = 0; value < 256; ++value) {
      starts.push_back(starts.back() + copies[value]);
      sum += value * copies[value];
    }
    in.resize(static_cast<std::size_t>(n));
    out.resize(static_cast<std::size_t>(n));
    impel::transform(test::policy(), zero, zero + n, in.begin(), scrambled<byte>{});
  }

  const std::ptrdiff_t n;
  const impel::counting_iterator<std::uint64_t> zero{0};
  /// Where each value starts once the range is sorted.
  std::vector<std::ptrdiff_t> starts{0};
  std::int64_t sum = 0;
  test::vector<byte> in;
  test::vector<byte> out;
};

}  // namespace long_ranges
