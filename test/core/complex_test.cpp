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

/// Finite parts must agree within rounding of the larger one. The standard leaves the sign of an
/// infinity beside a NaN open.
template <class T>
testing::AssertionResult close(complex<T> actual, std::complex<T> expected) {
  using limits = std::numeric_limits<T>;
  const auto finite_size = [](T part) { return std::isfinite(part) ? std::fabs(part) : 0; };
  const T size = std::fmax(finite_size(expected.real()), finite_size(expected.imag()));
  const auto agrees = [size](T ours, T standard, T beside) {
    if (std::isnan(standard)) return std::isnan(ours);
    if (std::isinf(standard)) return std::isnan(beside) ? std::isinf(ours) : ours == standard;
    return std::fabs(ours - standard) <= 32 * limits::epsilon() * size + limits::min();
  };
  if (agrees(actual.real(), expected.real(), expected.imag()) &&
      agrees(actual.imag(), expected.imag(), expected.real())) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << actual << " instead of " << expected;
}

template <class T>
std::vector<T> with_both_signs(std::initializer_list<T> sizes) {
  std::vector<T> parts;
  for (const T size : sizes) parts.insert(parts.end(), {size, -size});
  return parts;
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
  using limits = std::numeric_limits<T>;
  const T overflow = std::log(limits::max());
  // Both zeros lie on the branch cuts, where the sign picks the side.
  const auto parts =
      with_both_signs<T>({0, limits::denorm_min(), limits::min(), 1e-30F, 1e-4F, 0.3F, 0.95F, 1,
                          2.5F, 30, overflow + 0.25F, overflow + 0.9F, 2 * overflow + 3, 1e6F,
                          1e12F, 1e30F, limits::max(), limits::infinity(), limits::quiet_NaN()});
  for (const function& f : functions) {
    for (const T re : parts) {
      for (const T im : parts) {
        const complex<T> actual = f.ours({re, im});
        const bool nan_on_an_axis = (re == 0 && std::isnan(im)) || (im == 0 && std::isnan(re));
        if (nan_on_an_axis && std::isnan(actual.real()) && std::isnan(actual.imag())) continue;
        ASSERT_TRUE(close(actual, f.standard({re, im}))) << f.name << " of " << re << ", " << im;
      }
    }
  }
}

TEST(Complex, FunctionsAgreeWithTheStandardOnesAtEachCutAndExtreme) {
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
  const auto parts = with_both_signs<float>({1, 90, 2e30F, std::numeric_limits<float>::max()});
  std::vector<complex<float>> numbers;
  for (const float re : parts) {
    for (const float im : parts) numbers.emplace_back(re, im);
  }
  for (const complex<float> a : numbers) {
    for (const complex<float> b : numbers) {
      const auto wide =
          std::complex<double>(a.real(), a.imag()) / std::complex<double>(b.real(), b.imag());
      ASSERT_TRUE(close(a / b, std::complex<float>(wide))) << a << " / " << b;
    }
  }
}

TEST(Complex, DivisionWithOneInfinityGivesAnInfinityOrZero) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const complex<float> far(infinity, -infinity);
  EXPECT_EQ(complex<float>(3e38F, 3e38F) / far, 0);
  EXPECT_EQ(far / complex<float>(2), far);
  EXPECT_EQ(far / complex<float>(0), far);
  EXPECT_EQ(far / complex<float>(0, 1), complex<float>(-infinity, -infinity));
}

TEST(Complex, ARealPowerNeedsNoFiniteSize) {
  const complex<float> large(3e38F, 3e38F);
  const complex<float> ratio = pow(large, 0.125F) / sqrt(sqrt(sqrt(large)));
  EXPECT_TRUE(close(ratio, {1, 0}));
  EXPECT_EQ(pow(complex<float>(0), 2), 0);
  EXPECT_EQ(pow(complex<float>(std::numeric_limits<float>::quiet_NaN()), 0), 1);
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

namespace own {

using single = complex<float>;

int operator+(single /*a*/, single /*b*/) { return 1; }
int operator-(const single& /*z*/) { return 2; }
template <class T>
int operator*(const complex<T>& /*a*/, const complex<T>& /*b*/) {
  return 3;
}

TEST(Complex, AProgramsOwnOperatorsWin) {
  auto items = test::to_device<single>({{1, 2}});
  const single z(3, 4);
  EXPECT_EQ((std::vector<int>{z + z, items[0] + items[0], -z, z * z}),
            (std::vector<int>{1, 1, 2, 3}));
}

}  // namespace own

TEST(Complex, OperatorsTakeProxies) {
  auto items = test::to_device<complex<float>>({{1, 2}, {0, 1}});
  EXPECT_EQ(-items[0] * items[1] / 2.0F + items[1], complex<float>(1, 0.5F));
  EXPECT_TRUE(items[0] / items[1] - items[0] == complex<float>(1, -3) &&
              items[0] != complex<float>(1));
}

TEST(Complex, IsAssignedWhatConvertsToItsPart) {
  auto parts = test::to_device<float>({5});
  complex<float> z(1, 2);
  z = parts[0];
  EXPECT_EQ(z, complex<float>(5, 0));
  z = {};
  EXPECT_EQ(z, complex<float>(0, 0));
}

}  // namespace complex_test
