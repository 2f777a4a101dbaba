// histogram on 16-bit floats that have no operators or conversions, as in PyTorch's builds.
// build: gpu alone

// NOLINTBEGIN(bugprone-reserved-identifier)
#define __CUDA_NO_HALF_OPERATORS__
#define __CUDA_NO_HALF_CONVERSIONS__
#define __CUDA_NO_HALF2_OPERATORS__
#define __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __HIP_NO_HALF_OPERATORS__
#define __HIP_NO_HALF_CONVERSIONS__
// NOLINTEND(bugprone-reserved-identifier)

#include <impel/selection.h>

#include <cmath>
#include <cstring>

#include "support/support.h"

#if defined(__NVCC__)
#include <cuda_bf16.h>
#include <cuda_fp16.h>
using bfloat16 = __nv_bfloat16;
#else
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>
using bfloat16 = hip_bfloat16;
#endif

namespace half_histogram_test {

/// A format with `Places` bits of fraction.
template <class T, int Places>
struct format {
  static constexpr int bias = (1 << (14 - Places)) - 1;

  static T from_bits(int bits) {
    const auto word = static_cast<std::uint16_t>(bits);
    T value{};
    std::memcpy(static_cast<void*>(&value), &word, sizeof word);
    return value;
  }

  static T power_of_two(int exponent, bool negated = false) {
    return from_bits((negated ? 0x8000 : 0) | (exponent + bias) << Places);
  }

  /// Infinity and NaN come out as numbers far above every bin.
  static double value_of(int bits) {
    const int exponent = (bits & 0x7fff) >> Places;
    const int digits = bits % (1 << Places) + (exponent > 0 ? 1 << Places : 0);
    return std::ldexp(bits < 0x8000 ? digits : -digits, std::max(exponent, 1) - bias - Places);
  }
};

template <class T, int Places>
void expect_every_value_in_its_bin() {
  using number = format<T, Places>;
  std::vector<T> all;
  std::vector<int> even(3);
  std::vector<int> between(2);
  for (int bits = 0; bits < 0x10000; ++bits) {
    all.push_back(number::from_bits(bits));
    const double x = number::value_of(bits);
    if (x < -2 || x >= 4) continue;
    ++even[(x >= 0) + (x >= 2)];
    ++between[x >= 0.5];
  }
  const auto samples = test::to_device(all);
  const T lower = number::power_of_two(1, true);
  const T upper = number::power_of_two(2);
  const auto counted = [&](std::size_t bins, auto... shape) {
    auto counts = test::to_device(std::vector<int>(bins));
    impel::histogram(test::policy(), samples.begin(), samples.end(), counts.begin(), counts.end(),
                     shape...);
    return counts;
  };
  EXPECT_TRUE(test::same(counted(3, lower, upper), even));
  EXPECT_TRUE(test::same(counted(3, -2.0F, upper), even));

  const auto edges = test::to_device(std::vector<T>{lower, number::power_of_two(-1), upper});
  const auto wide_edges = test::to_device(std::vector<double>{-2, 0.5, 4});
  EXPECT_TRUE(test::same(counted(2, edges.begin()), between));
  EXPECT_TRUE(test::same(counted(2, wide_edges.begin()), between));
}

TEST(HalfHistogram, PlacesEveryHalf) { expect_every_value_in_its_bin<__half, 10>(); }
TEST(HalfHistogram, PlacesEveryBfloat16) { expect_every_value_in_its_bin<bfloat16, 7>(); }

}  // namespace half_histogram_test
