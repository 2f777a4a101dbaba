// What the tests of the CPU's forms for arrays share.
#pragma once

#include <impel/algorithm.h>

#include <algorithm>
#include <cstring>
#include <functional>
#include <limits>
#include <numeric>

#include "support/support.h"

namespace cpu_arrays_test {

/// Runs `check` in each size of register that this processor has, and in none.
template <class Check>
void for_each_register_size(Check check) {
  std::size_t& bytes = impel::detail::simd::register_bytes();
  const std::size_t widest = bytes;
  for (const std::size_t size : {0U, 32U, 64U}) {
    if (size > widest) break;
    bytes = size;
    SCOPED_TRACE(testing::Message() << "registers of " << size << " bytes");
    check();
  }
}

/// Every length up to a few registers, those around a batch, and two that threads share.
template <class Check>
void for_each_length(Check check) {
  std::vector<std::size_t> lengths{127, 255, 256, 257, 511, 513, 1023, 1024, 1025, 2500, 40001};
  for (std::size_t n = 0; n < 68; ++n) lengths.push_back(n);
  for_each_register_size([&] {
    for (const std::size_t n : lengths) {
      SCOPED_TRACE(testing::Message() << n << " items");
      check(test::policy().with_threads(1), n);
      if (n > 1000) check(test::policy().with_threads(3).with_grain(n > 9999 ? 0 : 300), n);
    }
  });
}

/// Tells the two zeros apart, and one NaN from another.
template <class T>
bool same_bytes(const std::vector<T>& a, const std::vector<T>& b) {
  return a.size() == b.size() &&
         (a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0);
}

}  // namespace cpu_arrays_test
