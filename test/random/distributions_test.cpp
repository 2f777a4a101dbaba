// build: sample
#include <impel/random.h>
#include <impel/tabulate.h>

#include <sstream>

#include "support/support.h"

namespace distributions_test {

/// An engine, in the standard's style, that always gives `output`.
struct stuck_engine {
  std::uint64_t output;

  static constexpr std::uint64_t min() { return 0; }
  static constexpr std::uint64_t max() { return ~std::uint64_t{0}; }
  std::uint64_t operator()() const { return output; }
};

TEST(Distributions, UniformIntGivesEachValueEquallyOften) {
  impel::default_random_engine engine;
  impel::uniform_int_distribution<int> die(1, 6);
  std::vector<int> counts(6);
  for (int i = 0; i < 60000; ++i) ++counts.at(static_cast<std::size_t>(die(engine) - 1));
  for (const int count : counts) EXPECT_NEAR(count, 10000, 400);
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

}  // namespace distributions_test
