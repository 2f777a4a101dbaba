// Saved state outlives the program that wrote it, so these texts must always be read.
#include <gtest/gtest.h>
#include <impel/random.h>

#include <sstream>
#include <string>

namespace text_test {

/// Reads all of `text`, and expects to write the same.
template <class T>
T load(const std::string& text) {
  T loaded;
  std::istringstream in(text);
  in >> loaded;
  EXPECT_TRUE(in.eof() && !in.fail()) << text;
  std::ostringstream out;
  out << loaded;
  EXPECT_EQ(out.str(), text);
  return loaded;
}

template <class Engine>
std::uint64_t hundredth_after(const std::string& text) {
  auto engine = load<Engine>(text);
  engine.discard(99);
  return engine();
}

TEST(SavedText, EnginesGoOnWhereTheyStopped) {
  EXPECT_EQ(hundredth_after<impel::minstd_rand>("1387779829"), 1871410966U);
  EXPECT_EQ(hundredth_after<impel::minstd_rand0>("667256133"), 1842231364U);
  EXPECT_EQ(hundredth_after<impel::taus88>("308326796 32896 0"), 2769423683U);
  EXPECT_EQ(hundredth_after<impel::ranlux24>(
                "1936948 14956286 9108468 4747308 8226657 10226888 14852233 5099078 4218411 "
                "6111022 13082920 15691146 10546250 14597111 10595277 3647352 13522782 3394269 "
                "10443723 14598756 1300536 4367565 9876964 8766609 0 7"),
            5367846U);
  EXPECT_EQ(hundredth_after<impel::ranlux48>(
                "93945045420884 62307294066140 154712056825007 41236900119247 126257190170906 "
                "101978649977089 149726384013245 240047557036741 6746934037829 208372246444063 "
                "220452787359926 154646910921276 1 8"),
            268388266187096U);
  EXPECT_EQ(load<impel::taus88>("3 3 3"), impel::taus88(3));
}

TEST(SavedText, DistributionsKeepTheirParameters) {
  using wide = impel::uniform_int_distribution<long long>;
  using narrow = impel::uniform_int_distribution<signed char>;
  using real = impel::uniform_real_distribution<float>;
  using normal = impel::normal_distribution<double>;
  EXPECT_EQ(load<wide>("-5 4611686018427387904"), wide(-5, 1LL << 62));
  EXPECT_EQ(load<narrow>("-7 32"), narrow(-7, 32));
  EXPECT_EQ(load<real>("-0.100000001490116119385 1.00000001504746621988e+30"), real(-0.1F, 1e30F));
  EXPECT_EQ(load<normal>("0.33333333333333331483 0.100000000000000005551"), normal(1.0 / 3, 0.1));
}

}  // namespace text_test
