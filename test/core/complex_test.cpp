#include <impel/complex.h>
#include <impel/transform.h>

#include <sstream>

#include "support/support.h"

namespace complex_test {

using impel::complex;

static_assert(std::is_trivial_v<complex<float>>);
static_assert(sizeof(complex<double>) == 16 && alignof(complex<double>) == 16);
static_assert(std::is_same_v<decltype(complex<float>() * 2.0), complex<double>>);
static_assert(std::is_same_v<decltype(2 * complex<float>()), complex<float>>);

template <class T>
testing::AssertionResult close(complex<T> actual, std::complex<T> expected) {
  const T slack =
      32 * std::numeric_limits<T>::epsilon() * std::abs(expected) + std::numeric_limits<T>::min();
  if (std::abs(std::complex<T>(actual.real(), actual.imag()) - expected) <= slack) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << actual << " instead of " << expected;
}

template <class T>
void check_functions() {
  struct function {
    const char* name;
    complex<T> (*ours)(const complex<T>&);
    std::complex<T> (*standard)(const std::complex<T>&);
  };
#define BOTH(name)                                                                  \
  {                                                                                 \
#name, impel::name < T>, [](const std::complex <T>& z) { return std::name(z); } \
  }
  const function functions[] = {BOTH(exp),   BOTH(log),  BOTH(log10), BOTH(sqrt),  BOTH(sin),
                                BOTH(cos),   BOTH(tan),  BOTH(sinh),  BOTH(cosh),  BOTH(tanh),
                                BOTH(asin),  BOTH(acos), BOTH(atan),  BOTH(asinh), BOTH(acosh),
                                BOTH(atanh), BOTH(conj), BOTH(proj)};
#undef BOTH
  // Both zeros lie on the branch cuts, where the sign picks the side.
  std::vector<T> parts;
  for (const double size : {0.0, 1e-30, 1e-4, 0.3, 0.95, 1.0, 2.5, 30.0, 1e6, 1e12, 1e30, 3e38}) {
    parts.insert(parts.end(), {static_cast<T>(size), static_cast<T>(-size)});
  }
  for (const function& f : functions) {
    for (const T re : parts) {
      for (const T im : parts) {
        const std::complex<T> expected = f.standard({re, im});
        if (!std::isfinite(std::abs(expected))) continue;
        ASSERT_TRUE(close(f.ours({re, im}), expected)) << f.name << " of " << re << ", " << im;
      }
    }
  }
}

TEST(Complex, FunctionsAgreeWithTheStandardOnesOnBothSidesOfEachCut) {
  check_functions<float>();
  check_functions<double>();
}

TEST(Complex, ArithmeticAgreesWithTheStandardOne) {
  const std::complex<double> x(1.5, -2);
  const std::complex<double> y(-0.25, 4);
  const complex<double> a = x;
  const complex<float> b = y;
  EXPECT_TRUE(close((a + b) * (a - b) / b, (x + y) * (x - y) / y));
  EXPECT_TRUE(close((2 - a) * 3 + 1 / a - a / 2, (2.0 - x) * 3.0 + 1.0 / x - x / 2.0));
  EXPECT_TRUE(close(pow(a, b) + pow(a, 3) + pow(2.0, a), pow(x, y) + pow(x, 3) + pow(2.0, x)));
  EXPECT_TRUE(close(impel::polar(abs(a), arg(a)) * norm(a), x * norm(x)));
  complex<float> c = b;
  ((c += a) *= 2) -= b;
  EXPECT_TRUE(c == 2.0 * x + y && c != a && complex<float>(2) == 2);
}

TEST(Complex, DivisionDoesNotOverflowEarly) {
  EXPECT_TRUE(close(complex<float>(4e30F, 2e30F) / complex<float>(2e30F, 1e30F), {2, 0}));
}

TEST(Complex, ReadsWhatItWrites) {
  std::stringstream text;
  text << complex<float>(1.5F, -2);
  EXPECT_EQ(text.str(), "(1.5,-2)");
  complex<float> z = 0;
  text >> z;
  EXPECT_EQ(z, complex<float>(1.5F, -2));
}

/// Undoes each function with its inverse, so that every one is compiled for the device.
struct round_trip {
  IMPEL_HOST_DEVICE complex<float> operator()(complex<float> z) const {
    z = acos(cos(asin(sin(atan(tan(log(exp(z))))))));
    return proj(pow(sqrt(acosh(cosh(asinh(sinh(atanh(tanh(z))))))), 2));
  }
};

TEST(Complex, FunctionsRunOnTheDevice) {
  auto items = test::to_device<complex<float>>({{0.5F, 0.75F}});
  impel::transform(test::policy(), items.begin(), items.end(), items.begin(), round_trip{});
  EXPECT_TRUE(close(test::to_host(items)[0], {0.5F, 0.75F}));
}

}  // namespace complex_test
