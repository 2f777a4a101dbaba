#include <gtest/gtest.h>
#include <impel/random.h>

#include <algorithm>
#include <iomanip>
#include <random>
#include <set>
#include <sstream>

namespace engines_test {

using wide_engine =
    impel::linear_congruential_engine<std::uint64_t, 2806196910506780709U, 1, (1ULL << 63U) - 25>;
using wrapping_engine = impel::linear_congruential_engine<std::uint32_t, 1664525, 1013904223, 0>;

template <class Engine>
std::uint64_t ten_thousandth() {
  Engine engine;
  for (int i = 1; i < 10000; ++i) engine();
  return engine();
}

// The standard gives these, but for the 48-bit engines, which Thrust seeds in its own way.
TEST(Engines, GiveThePublishedTenThousandthValue) {
  EXPECT_EQ(ten_thousandth<impel::minstd_rand0>(), 1043618065U);
  EXPECT_EQ(ten_thousandth<impel::minstd_rand>(), 399268537U);
  EXPECT_EQ(ten_thousandth<impel::ranlux24_base>(), 7937952U);
  EXPECT_EQ(ten_thousandth<impel::ranlux24>(), 9901578U);
  EXPECT_EQ(ten_thousandth<impel::ranlux48_base>(), 192113843633948U);
  EXPECT_EQ(ten_thousandth<impel::ranlux48>(), 88229545517833U);
  EXPECT_EQ(ten_thousandth<impel::taus88>(), 3535848941U);
}

TEST(Engines, SeedAsTheStandardOnesDo) {
  for (const std::uint32_t seed : {0U, 1U, 77U, 2147483647U, 4294967295U}) {
    EXPECT_EQ(impel::minstd_rand(seed)(), std::minstd_rand(seed)());
    EXPECT_EQ(impel::ranlux24(seed)(), std::ranlux24(seed)());
  }
}

template <class Engine>
void check_discard() {
  Engine stepped(12345);
  Engine jumped = stepped;
  for (const unsigned count : {0U, 1U, 10U, 12U, 23U, 230U, 5000U, 8193U, 18433U, 33333U}) {
    for (unsigned i = 0; i < count; ++i) stepped();
    jumped.discard(count);
    ASSERT_EQ(jumped, stepped) << "after " << count;
  }
  // No loop could check these, or finish.
  stepped.discard(~0ULL);
  jumped.discard(1ULL << 63U);
  ASSERT_NE(jumped, stepped);
  jumped.discard((1ULL << 63U) - 1);
  ASSERT_EQ(jumped, stepped);
}

TEST(Engines, DiscardEqualsThatManyCalls) {
  check_discard<impel::minstd_rand>();
  check_discard<wide_engine>();
  check_discard<wrapping_engine>();
  check_discard<impel::ranlux24_base>();
  check_discard<impel::ranlux48_base>();
  check_discard<impel::ranlux24>();
  check_discard<impel::taus88>();
}

template <class Engine>
void check_text_form() {
  Engine written(9);
  written.discard(30);
  std::stringstream text;
  text << std::hex << std::setfill('0') << std::setw(30) << written;
  Engine read;
  text >> read;
  EXPECT_EQ(read, written);
  EXPECT_TRUE((text.flags() & std::ios::hex) != 0 && text.fill() == '0');

  std::stringstream("no number") >> read;
  EXPECT_EQ(read(), written());
  read.seed();
  EXPECT_EQ(read, Engine());
}

TEST(Engines, ReadWhatTheyWriteAndIgnoreMalformedText) {
  check_text_form<impel::minstd_rand>();
  check_text_form<impel::ranlux24>();
  check_text_form<impel::taus88>();
}

TEST(Engines, AShiftRegisterKeepsToItsWordInAWiderType) {
  impel::linear_feedback_shift_engine<std::uint32_t, 32, 31, 13, 12> narrow;
  impel::linear_feedback_shift_engine<std::uint64_t, 32, 31, 13, 12> wide;
  for (int i = 0; i < 20; ++i) ASSERT_EQ(wide(), narrow());
}

TEST(Engines, NoSeedLeavesAShiftRegisterAtZero) {
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    impel::taus88 combined(seed);
    impel::linear_feedback_shift_engine<std::uint32_t, 32, 28, 3, 17> alone(seed);
    std::set<std::uint32_t> outputs[2];
    for (int i = 0; i < 100; ++i) {
      outputs[0].insert(combined());
      outputs[1].insert(alone());
    }
    EXPECT_GT(outputs[0].size(), 90U) << seed;
    EXPECT_GT(outputs[1].size(), 90U) << seed;
  }
  EXPECT_NE(impel::taus88(0)(), impel::taus88(1)());
}

TEST(Engines, XorCombineKnowsItsGreatestOutput) {
  static_assert(impel::taus88::max == 0xffffffffU);
  for (unsigned choice = 0; choice < 12 * 12 * 3 * 3; ++choice) {
    const unsigned span_a = choice % 12;
    const unsigned span_b = choice / 12 % 12;
    const unsigned shift_a = choice / 144 % 3;
    const unsigned shift_b = choice / 432;
    unsigned greatest = 0;
    for (unsigned a = 0; a <= span_a; ++a) {
      for (unsigned b = 0; b <= span_b; ++b) {
        greatest = std::max(greatest, (a << shift_a) ^ (b << shift_b));
      }
    }
    ASSERT_EQ(
        impel::detail::randomness::greatest_xor<unsigned>({span_a, shift_a}, {span_b, shift_b}),
        greatest);
  }
}

}  // namespace engines_test
