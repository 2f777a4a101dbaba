// build: sample
#include <impel/random.h>
#include <impel/tabulate.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <climits>
#include <cmath>
#include <sstream>
#include <utility>

#include "support/support.h"

namespace distributions_test {

/// An engine, in the standard's style, that always gives `output` and counts its calls.
template <std::uint64_t Least, std::uint64_t Greatest>
struct stuck {
  std::uint64_t output;
  int calls = 0;

  static constexpr std::uint64_t min() { return Least; }
  static constexpr std::uint64_t max() { return Greatest; }
  std::uint64_t operator()() {
    ++calls;
    return output;
  }
};

using stuck_engine = stuck<0, UINT64_MAX>;

template <class Engine>
using stuck_like = stuck<Engine::min, Engine::max>;

/// Gives the decimal digits of `number`, the last first.
struct decimal_engine {
  int number;

  static constexpr unsigned min() { return 0; }
  static constexpr unsigned max() { return 9; }
  unsigned operator()() { return static_cast<unsigned>(std::exchange(number, number / 10) % 10); }
};

template <class Check>
void for_each_engine(Check check) {
  check(impel::minstd_rand0());
  check(impel::minstd_rand());
  check(impel::taus88());
  check(impel::ranlux24());
  check(impel::ranlux48());
}

/// Sorts draws into thirds of the range, by their remainders of 3, and by their lowest bits.
template <class Engine, class Int>
void expect_even(Engine engine, Int a, Int b) {
  constexpr int draws = 6000;
  const std::uint64_t third = (static_cast<std::uint64_t>(b) - static_cast<std::uint64_t>(a)) / 3;
  std::array<int, 3> parts{};
  std::array<int, 3> remainders{};
  int odd = 0;
  for (int i = 0; i < draws; ++i) {
    const Int value = impel::uniform_int_distribution<Int>(a, b)(engine);
    ASSERT_TRUE(a <= value && value <= b) << value;
    const std::uint64_t rank = static_cast<std::uint64_t>(value) - static_cast<std::uint64_t>(a);
    ++parts.at(rank / (third + 1));
    ++remainders.at(rank % 3);
    odd += static_cast<int>(rank % 2);
  }
  SCOPED_TRACE(testing::Message() << a << " to " << b << " from outputs up to " << +Engine::max);
  for (const int count : parts) EXPECT_NEAR(count, draws / 3.0, 170);
  for (const int count : remainders) EXPECT_NEAR(count, draws / 3.0, 170);
  EXPECT_NEAR(odd, third == 0 ? draws / 3.0 : draws / 2.0, 180);
}

TEST(Distributions, UniformIntGivesEachValueEquallyOften) {
  for_each_engine([](auto engine) {
    expect_even(engine, 1, 6);
    expect_even(engine, -1, 1);
    expect_even(engine, -9, -4);
    expect_even(engine, INT_MIN, INT_MAX);
    expect_even(engine, LLONG_MIN, LLONG_MAX);
    expect_even(engine, 0ULL, ULLONG_MAX);
    expect_even(engine, LLONG_MAX - 5, LLONG_MAX);
    const unsigned long long outputs = engine.max - engine.min + 1ULL;
    for (const auto values : {outputs / 3 * 2, outputs / 4 * 3, outputs * 2, outputs * 3})
      expect_even(engine, 0ULL, values - 1);
  });
}

TEST(Distributions, UniformIntSharesOutAllOutcomesEvenly) {
  for (const int values : {1, 2, 3, 7, 9, 10, 11, 97}) {
    std::vector<int> counts(static_cast<std::size_t>(values));
    for (int number = 0; number < 100'000; ++number) {
      decimal_engine engine{number};
      const int value = impel::uniform_int_distribution<int>(-3, values - 4)(engine);
      ++counts.at(static_cast<std::size_t>(value + 3));
    }
    const auto [least, most] = std::minmax_element(counts.begin(), counts.end());
    EXPECT_LE((*most - *least) * 1024, *least) << values;
  }
}

template <class Engine>
int outputs_taken(std::uint64_t b) {
  stuck_like<Engine> engine{Engine::max};
  EXPECT_EQ(impel::uniform_int_distribution<std::uint64_t>(0, b)(engine), b);
  return engine.calls;
}

TEST(Distributions, UniformIntTakesTheOutputsThatTheManualLists) {
  EXPECT_EQ(outputs_taken<impel::minstd_rand>((1U << 21U) - 2), 1);
  EXPECT_EQ(outputs_taken<impel::minstd_rand>((1U << 21U) - 1), 2);
  EXPECT_EQ(outputs_taken<impel::minstd_rand>(UINT32_MAX), 2);
  EXPECT_EQ(outputs_taken<impel::minstd_rand>(UINT64_MAX), 3);
  EXPECT_EQ(outputs_taken<impel::taus88>((1U << 22U) - 2), 1);
  EXPECT_EQ(outputs_taken<impel::taus88>(1U << 22U), 2);
  EXPECT_EQ(outputs_taken<impel::taus88>(INT32_MAX), 1);
  EXPECT_EQ(outputs_taken<impel::taus88>(UINT32_MAX), 1);
  EXPECT_EQ(outputs_taken<impel::ranlux24>(1U << 14U), 2);
  EXPECT_EQ(outputs_taken<impel::ranlux24>(UINT64_MAX), 4);
  EXPECT_EQ(outputs_taken<impel::ranlux48>(UINT32_MAX - 1), 1);
  EXPECT_EQ(outputs_taken<impel::ranlux48>(UINT64_MAX), 2);
}

TEST(Distributions, UniformIntStaysInRangeAtTheEnginesExtremes) {
  stuck_engine least{stuck_engine::min()};
  stuck_engine greatest{stuck_engine::max()};
  const impel::uniform_int_distribution<std::int64_t> whole(INT64_MIN, INT64_MAX);
  EXPECT_EQ(whole(least), INT64_MIN);
  EXPECT_EQ(whole(greatest), INT64_MAX);
  EXPECT_EQ(whole(greatest, {-5, -1}), -1);
}

TEST(Distributions, UniformRealScalesTheEnginesOutput) {
  stuck_engine quarter{std::uint64_t{1} << 62U};
  EXPECT_EQ(impel::uniform_real_distribution<float>(-4, 4)(quarter), -2);
}

template <class Real, class Engine>
void expect_within_ends(Real a, Real b) {
  const impel::uniform_real_distribution<Real> uniform(a, b);
  Engine least{Engine::min()};
  Engine greatest{Engine::max()};
  EXPECT_EQ(uniform(least), a);
  EXPECT_LT(uniform(greatest), b);
  EXPECT_GT(uniform(greatest), b - (b / 1000 - a / 1000));
}

TEST(Distributions, UniformRealNeverGivesItsUpperEnd) {
  for_each_engine([](auto engine) {
    using like = stuck_like<decltype(engine)>;
    expect_within_ends<float, like>(0, 1);
    expect_within_ends<float, like>(-1, 0);
    expect_within_ends<float, like>(100, 101);
    expect_within_ends<float, like>(-FLT_MAX, FLT_MAX);
    expect_within_ends<double, like>(1e10, 1e10 + 1);
    expect_within_ends<double, like>(-DBL_MAX, DBL_MAX);
  });
  expect_within_ends<double, stuck_engine>(0, 1);
  stuck_engine greatest{UINT64_MAX};
  EXPECT_EQ(impel::uniform_real_distribution<float>(2, 2)(greatest), 2);
}

TEST(Distributions, UniformRealIsEvenOverAnIntervalOfFewNumbers) {
  constexpr float a = 1 << 23;
  impel::default_random_engine engine;
  std::array<int, 4> counts{};
  for (int i = 0; i < 8000; ++i) {
    const float value = impel::uniform_real_distribution<float>(a, a + 4)(engine);
    ++counts.at(static_cast<std::size_t>(value - a));
  }
  for (const int count : counts) EXPECT_NEAR(count, 2000, 160);
}

TEST(Distributions, NormalIsFiniteAndSymmetricAtTheEnginesExtremes) {
  for_each_engine([](auto engine) {
    stuck_like<decltype(engine)> least{engine.min};
    stuck_like<decltype(engine)> greatest{engine.max};
    const float farthest = impel::normal_distribution<float>()(greatest);
    EXPECT_TRUE(farthest > 5.4F && farthest < 8) << farthest;
    EXPECT_EQ(impel::normal_distribution<float>()(least), -farthest);
    EXPECT_NEAR(impel::normal_distribution<double>()(least), -farthest, 1e-5);
  });
}

TEST(Distributions, NormalGivesEachOutputOfANarrowEngineAnEqualShare) {
  for (int digit = 0; digit < 10; ++digit) {
    decimal_engine engine{digit};
    const double deviate = impel::normal_distribution<double>()(engine);
    EXPECT_NEAR(std::erfc(-deviate / std::sqrt(2.0)) / 2, (digit + 0.5) / 10, 1e-9);
  }
}

TEST(Distributions, NormalInvertsTheDistributionFunction) {
  const impel::normal_distribution<double> normal(10, 2);
  for (unsigned bit = 0; bit < 64; ++bit) {
    stuck_engine low{std::uint64_t{1} << bit};
    stuck_engine high{~low.output};
    const double expected = std::ldexp(static_cast<double>(low.output) + 0.5, -64);
    const double deviate = (normal(low) - 10) / 2;
    EXPECT_NEAR(std::erfc(-deviate / std::sqrt(2.0)) / 2 / expected, 1, 1e-9) << bit;
    EXPECT_NEAR(normal(high) + normal(low), 20, 1e-12);
  }
}

TEST(Distributions, ReadWhatTheyWrite) {
  const impel::normal_distribution<double> written(1.0 / 3, 0.1);
  impel::normal_distribution<double> read;
  EXPECT_NE(read, written);
  std::stringstream text;
  text << written;
  text >> read;
  EXPECT_EQ(read, written);
}

struct draw_at {
  IMPEL_HOST_DEVICE double operator()(std::ptrdiff_t index) const {
    impel::default_random_engine small;
    impel::ranlux24 lagged;
    impel::taus88 shifting;
    const auto skip = static_cast<unsigned long long>(index) * 3000;
    small.discard(skip);
    lagged.discard(skip);
    shifting.discard(skip);
    return impel::normal_distribution<double>()(small) +
           impel::uniform_real_distribution<double>()(lagged) +
           impel::uniform_int_distribution<int>(0, 99)(shifting);
  }
};

TEST(Distributions, GiveTheSameDrawsOnTheDevice) {
  test::vector<double> draws(5);
  impel::tabulate(test::policy(), draws.begin(), draws.end(), draw_at{});
  std::ptrdiff_t index = 0;
  for (const double draw : test::to_host(draws)) EXPECT_NEAR(draw, draw_at{}(index++), 1e-12);
}

struct wide_draw_at {
  IMPEL_HOST_DEVICE std::int64_t operator()(std::ptrdiff_t index) const {
    impel::default_random_engine small;
    small.discard(3 * static_cast<unsigned long long>(index));
    impel::taus88 shifting(static_cast<std::uint32_t>(index));
    impel::ranlux48 lagged(static_cast<std::uint64_t>(index));
    const impel::uniform_int_distribution<std::int64_t> whole(INT64_MIN + 1, INT64_MAX);
    // The first outputs of `lagged` lie near its ends, where a float rounds up.
    const bool reaches_end = impel::uniform_real_distribution<float>()(lagged) >= 1;
    return reaches_end ? 0 : whole(small) ^ whole(shifting) ^ whole(lagged);
  }
};

TEST(Distributions, WideDrawsOnTheDeviceFollowOneSequence) {
  test::vector<std::int64_t> draws(20);
  impel::tabulate(test::policy(), draws.begin(), draws.end(), wide_draw_at{});
  const impel::uniform_int_distribution<std::int64_t> whole(INT64_MIN + 1, INT64_MAX);
  impel::default_random_engine small;
  std::uint32_t seed = 0;
  for (const std::int64_t draw : test::to_host(draws)) {
    impel::taus88 shifting(seed);
    impel::ranlux48 lagged(seed++);
    lagged.discard(1);
    EXPECT_EQ(draw, whole(small) ^ whole(shifting) ^ whole(lagged));
  }
}

}  // namespace distributions_test
