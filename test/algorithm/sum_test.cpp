// build: sample
// sum is exact, and so every backend must give the very bits of the oracle.
#include <impel/sum.h>

#include <cmath>
#include <cstring>
#include <limits>

#include "support/support.h"

namespace sum_test {

template <class T>
testing::AssertionResult sums_to(const std::vector<T>& terms, T expected) {
  const auto items = test::to_device(terms);
  const T actual = impel::sum(test::policy(), items.begin(), items.end());
  const auto bits_of = [](T number) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &number, sizeof number);
    return bits;
  };
  if (bits_of(actual) == bits_of(expected)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << terms.size() << " terms gave " << actual << " (bits "
                                     << bits_of(actual) << ", not " << bits_of(expected) << ")";
}

template <class T>
T random_finite(test::random_bits& bits) {
  for (;;) {
    const std::uint64_t word = bits();
    T number;
    std::memcpy(&number, &word, sizeof number);
    if (std::isfinite(number)) return number;
  }
}

template <class T>
void check_edges() {
  using limits = std::numeric_limits<T>;
  const T most = limits::max();
  const T tiny = limits::denorm_min();
  const T half_ulp = limits::epsilon() / 2;
  const T infinity = limits::infinity();
  const T nan = limits::quiet_NaN();
  const T last_half_ulp = std::ldexp(half_ulp, limits::max_exponent - 1);
  const std::pair<std::vector<T>, T> cases[] = {{{}, 0},
                                                {{-T{0}, -T{0}}, 0},
                                                {{most, 1, -most}, 1},
                                                {{most, most, -most, tiny, -most}, tiny},
                                                {{tiny, tiny, tiny}, 3 * tiny},
                                                {{limits::min(), -tiny}, limits::min() - tiny},
                                                {{1, half_ulp}, 1},
                                                {{1, half_ulp, tiny}, 1 + 2 * half_ulp},
                                                {{-1, -3 * half_ulp}, -1 - 4 * half_ulp},
                                                {{-1, -3 * half_ulp, tiny}, -1 - 2 * half_ulp},
                                                {{most, last_half_ulp, -tiny}, most},
                                                {{most, last_half_ulp}, infinity},
                                                {{-most, -most}, -infinity},
                                                {{most, most, -infinity}, -infinity},
                                                {{infinity, 1, infinity}, infinity},
                                                {{infinity, -infinity}, nan},
                                                {{1, -nan, infinity}, nan}};
  for (const auto& [terms, expected] : cases) EXPECT_TRUE(sums_to(terms, expected)) << expected;
}

TEST(Sum, RoundsOnceAtEveryEdge) {
  check_edges<float>();
  check_edges<double>();
}

/// The processor rounds one addition correctly, and terms that cancel must not disturb it.
template <class T>
void check_cancellation() {
  test::random_bits bits(sizeof(T));
  for (const std::size_t pairs : test::lengths) {
    const T a = random_finite<T>(bits) / 4;
    const T b =
        std::ldexp(a, -static_cast<int>(bits.below(60))) * (pairs % 2 == 0 ? T(0.7) : T(-0.9));
    std::vector<T> terms = {a, b};
    for (std::size_t i = 0; i < pairs; ++i) {
      terms.push_back(random_finite<T>(bits));
      terms.push_back(-terms.back());
    }
    for (T& term : terms) std::swap(term, terms[bits.below(terms.size())]);
    const volatile T first = a;
    const volatile T second = b;
    EXPECT_TRUE(sums_to<T>(terms, first + second));
  }
}

TEST(Sum, TermsOfEverySizeCancelExactly) {
  check_cancellation<float>();
  check_cancellation<double>();
}

/// Whole numbers add up exactly in 128 bits, and the conversion from there rounds correctly.
template <class T>
void check_close_exponents() {
  __extension__ using wide = __int128;
  constexpr int digits = std::numeric_limits<T>::digits;
  test::random_bits bits(3);
  for (const std::size_t exponents : {1U, 26U, 27U, 31U, 32U}) {
    std::vector<T> terms;
    wide total = 0;
    for (int i = 0; i < 1500; ++i) {
      const wide significand = bits() >> (64 - digits) | std::uint64_t{1} << (digits - 1);
      const wide term =
          (significand << bits.below(exponents)) * (static_cast<int>(bits.below(3)) - 1);
      terms.push_back(static_cast<T>(term));
      total += term;
    }
    // Taking the rounded total away lays bare the bits below it.
    terms.push_back(-static_cast<T>(total));
    EXPECT_TRUE(sums_to(terms, static_cast<T>(total + static_cast<wide>(terms.back()))));
  }
}

TEST(Sum, TermsOfSimilarSizeKeepEveryBit) {
  check_close_exponents<float>();
  check_close_exponents<double>();
}

TEST(Sum, ManyEqualTermsOverflowNoCounter) {
  // Every bit of the significand is set, and the rounded sum is one multiplication.
  constexpr std::size_t n = 1300001;
  for (const float term : {std::nextafter(4.0F, 0.0F), -std::nextafter(1024.0F, 0.0F)})
    EXPECT_TRUE(sums_to(std::vector<float>(n, term), term * static_cast<float>(n)));
}

}  // namespace sum_test
