#include <impel/functional.h>
#include <impel/iterator/zip_iterator.h>
#include <impel/sort.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <limits>

#include "elements.h"
#include "support/order.h"

namespace radix_sort_test {

template <class Key>
void check_keys(std::vector<Key> keys) {
  auto device = test::to_device(keys);
  impel::sort(test::policy(), device.begin(), device.end(), impel::greater<Key>{});
  std::sort(keys.begin(), keys.end());
  EXPECT_TRUE(test::same(device, std::vector<Key>(keys.rbegin(), keys.rend())));
  impel::sort(test::policy(), device.begin(), device.end());
  EXPECT_TRUE(test::same(device, keys));
}

/// The values are the keys' positions, so they show whether equal keys kept their order.
template <class Key, class Order, class Oracle>
void check_pairs(const std::vector<Key>& keys, Order order, Oracle before) {
  auto device_keys = test::to_device(keys);
  auto values = test::to_device(test::positions(keys.size()));
  impel::stable_sort_by_key(test::policy(), device_keys.begin(), device_keys.end(), values.begin(),
                            order);
  const std::vector<int> expected = test::stable_order(keys, before);
  EXPECT_TRUE(test::same(values, expected));
  const std::vector<Key> sorted = test::to_host(device_keys);
  const std::vector<Key> moved = test::gathered(keys, expected);
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a zero's sign and a NaN's must stay.
  const int difference = std::memcmp(sorted.data(), moved.data(), keys.size() * sizeof(Key));
  EXPECT_EQ(difference, 0);
}

TEST(RadixSort, SortsSignedKeysOfEveryLength) {
  for (const std::size_t n : test::lengths) check_keys(test::random_values<int>(n));
  for (const std::size_t n : {4608U, 4609U}) check_keys(test::random_values<int>(n));
  check_keys(test::random_values<int>(elements::longest_sort));
}

TEST(RadixSort, SortsWhicheverDigitsVary) {
  for (const unsigned mask : {0U, 0xffU, 0xff00U, 0x1010100U, 0xff0000ffU, 0x80000000U, 0xfffffU}) {
    SCOPED_TRACE(mask);
    auto keys = test::random_values<int>(20001);
    for (int& key : keys) key = static_cast<int>((static_cast<unsigned>(key) & mask) | 0x200000U);
    check_keys(keys);
    check_pairs(keys, impel::less<int>{}, std::less<>{});
  }
}

TEST(RadixSort, SortsKeysOfOneAndOfEightBytes) {
  check_keys(test::random_values<signed char>(30001));
  check_keys(test::random_values<std::int64_t>(30001));
  check_keys(test::random_values<std::int64_t>(30001, 0, 1 << 20));
}

TEST(RadixSort, SortsWideKeysWhoseUpperHalvesAgree) {
  for (const std::int64_t span : {1 << 7, 1 << 15, 1 << 23, 1 << 30}) {
    const std::int64_t base = -(std::int64_t{5} << 32);
    check_keys(test::random_values<std::int64_t>(20001, base, base + span));
  }
}

/// Random keys, each changed by `shape(bits, index)`, both alone and with values.
template <class Key, class Shape>
void check_shaped(std::size_t n, Shape shape) {
  [[maybe_unused]] const elements::card_of_several_dies card{};
  auto keys = test::random_values<Key>(n);
  for (std::size_t i = 0; i < n; ++i) {
    keys[i] = static_cast<Key>(shape(static_cast<std::uint64_t>(keys[i]), i));
  }
  check_pairs(keys, impel::less<Key>{}, std::less<>{});
  check_keys(keys);
}

TEST(RadixSort, SortsGroupsWhoseKeysCrowdTogether) {
  for (const std::size_t n : {4000U, 30001U}) {
    check_shaped<std::int64_t>(n,
                               [](std::uint64_t bits, auto) { return bits & 0x33f000000ff00ffU; });
  }
}

TEST(RadixSort, SortsKeysWhoseLeadingDigitsDependOnEachOther) {
  // Each of two digits seems to split the keys eight ways, so groups turn out longer than planned.
  check_shaped<int>(150001, [](std::uint64_t bits, auto) {
    return (bits >> 16 & 7) * 0x1010000U + (bits & 0xffffU);
  });
}

TEST(RadixSort, SortsKeysAmongWhichOneIsCommon) {
  // Its copies are too many for a tile. The second time, a nearly equal key lies among them.
  for (const std::size_t odd_one : {1U, 30000U}) {
    check_shaped<std::int64_t>(50001, [=](std::uint64_t bits, std::size_t i) {
      return i % 10 != 0 ? bits : i == odd_one ? 76 : 77;
    });
  }
}

TEST(RadixSort, SortsOneTileOfKeysOfEveryMagnitude) {
  check_shaped<std::int64_t>(4000,
                             [](std::uint64_t bits, std::size_t i) { return bits >> i % 64; });
  // The bins are not so full as to suggest that the lowest bits decide.
  check_shaped<std::int64_t>(4000, [](std::uint64_t bits, std::size_t i) {
    return i % 41 * 0x101010101000000U + bits % 999;
  });
}

TEST(RadixSort, SplitsGroupsTooLongForATile) {
  // Half of each cluster shares another digit, so that part is split again.
  check_shaped<std::int64_t>(150001, [](std::uint64_t bits, std::size_t i) {
    const std::uint64_t cluster = (i % 2 + 1) * 0x4142430000000000U;
    return i % 150 >= 18 ? bits : cluster + (bits >> (i % 150 < 6 ? 32 : 48));
  });
}

TEST(RadixSort, SortsAFewCommonKeysWithStraysAmongThem) {
  // A sample misses the strays, and no one block has the whole of their groups.
  for (const std::uint64_t common :
       {std::uint64_t{0x1122334455667788}, std::uint64_t{0x11223344}}) {
    check_shaped<std::int64_t>(150001, [=](std::uint64_t bits, std::size_t i) {
      const std::uint64_t key = i == 70000 || i == 140000 ? i / 70000 : (bits >> 8) % 3;
      return (key + 1) * common - (i == 70000 ? 1 : i == 140000 ? 0x10100 : 0);
    });
  }
}

TEST(RadixSort, SortsIntegersFromANarrowRangeAndAFewBeyondIt) {
  check_shaped<std::int64_t>(30001, [](std::uint64_t bits, std::size_t i) {
    return i % 5000 == 1 ? bits : (bits >> 27) - (std::uint64_t{1} << 35);
  });
  check_shaped<int>(30001, [](std::uint64_t bits, std::size_t i) {
    return i % 5000 == 1 ? bits : (bits & 0x1ffffff) >> i % 12;
  });
}

/// Both directions, with a few keys of every special kind among those of `shape(x)` for x in (0,
/// 1).
template <class Real, class Shape>
void check_reals(std::size_t n, Shape shape) {
  [[maybe_unused]] const elements::card_of_several_dies card{};
  using limits = std::numeric_limits<Real>;
  const Real special[] = {0, limits::quiet_NaN(), limits::infinity(), limits::max(),
                          limits::denorm_min()};
  const auto draws = test::random_values<int>(n, 1, 999999);
  std::vector<Real> keys(n);
  for (std::size_t i = 0; i < n; ++i) keys[i] = static_cast<Real>(shape(draws[i] / 1e6));
  for (std::size_t i = 0; i < 20; ++i)
    keys[i * 997] = i % 2 != 0 ? -special[i % 5] : special[i % 5];
  const auto before = [](Real a, Real b) { return !std::isnan(a) && (std::isnan(b) || a < b); };
  check_pairs(keys, impel::less<Real>{}, before);
  check_pairs(keys, impel::greater<Real>{}, [&](Real a, Real b) { return before(b, a); });
}

TEST(RadixSort, SortsRealsOfSmoothAndOfSteepDensity) {
  check_reals<float>(30001, [](double x) { return std::asin(2 * x - 1); });
  check_reals<float>(30001, [](double x) { return 1000 + 1 / x; });
  check_reals<double>(30001, [](double x) { return 1.7e9 + x; });
  check_reals<double>(30001, [](double x) { return x * 1e-300; });
}

TEST(RadixSort, SortsRealsOfFewSignificantDigits) {
  for (const double values : {30.0, 3000.0})
    check_reals<double>(40001, [=](double x) { return std::floor(x * values) / 100; });
}

TEST(RadixSort, KeepsEqualKeysInOrderInBothDirections) {
  for (const std::size_t n : {std::size_t{100}, std::size_t{5000}, elements::longest_sort}) {
    check_pairs(test::random_values<int>(n, -40000, 40000), impel::less<int>{}, std::less<>{});
  }
  check_pairs(test::random_values<int>(50001, -300, 300), impel::greater<int>{}, std::greater<>{});
}

TEST(RadixSort, TreatsBothZerosAsEqualAndPutsNansLast) {
  using limits = std::numeric_limits<float>;
  const float special[] = {0.0F,
                           -0.0F,
                           limits::quiet_NaN(),
                           -limits::quiet_NaN(),
                           limits::infinity(),
                           -limits::infinity(),
                           limits::denorm_min(),
                           -limits::denorm_min()};
  const auto before = [](float a, float b) { return !std::isnan(a) && (std::isnan(b) || a < b); };
  for (const std::size_t n : {24U, 30001U}) {
    auto keys = test::random_values<float>(n);
    for (std::size_t i = 0; i < n; i += 3) keys[i] = special[i % 8];
    check_pairs(keys, impel::less<float>{}, before);
    check_pairs(keys, impel::greater<float>{}, [&](float a, float b) { return before(b, a); });
  }
}

TEST(RadixSort, CarriesValuesTooWideToMoveInEveryPass) {
  const auto items = elements::make<elements::tracked>(20001, 50000);
  std::vector<int> keys;
  keys.reserve(items.size());
  for (const auto& item : items) keys.push_back(static_cast<int>(item.key()));
  auto device_keys = test::to_device(keys);
  elements::range<elements::tracked> values(items, 0);
  impel::stable_sort_by_key(test::policy(), device_keys.begin(), device_keys.end(), values.begin());
  const std::vector<int> order = test::stable_order(keys, std::less<>{});
  EXPECT_TRUE(values.holds(values.end(), test::gathered(items, order)));
}

TEST(RadixSort, SortsCrowdedDigitsAndUnalignedPairs) {
  for (const std::size_t offset : {0U, 1U, 3U}) {
    auto keys = test::random_values<int>(30001);
    const auto thinner = test::random_values<int>(keys.size(), 2 + offset);
    for (std::size_t i = 0; i < keys.size(); ++i) keys[i] &= thinner[i] & thinner[i / 2];
    auto expected = keys;
    std::sort(expected.begin() + static_cast<std::ptrdiff_t>(offset), expected.end());
    auto device_keys = test::to_device(keys);
    auto values = device_keys;
    const auto skip = static_cast<std::ptrdiff_t>(offset);
    impel::sort_by_key(test::policy(), device_keys.begin() + skip, device_keys.end(),
                       values.begin() + skip);
    EXPECT_TRUE(test::same(device_keys, expected));
    EXPECT_TRUE(test::same(values, expected));
  }
}

TEST(RadixSort, SortsZippedIntegersAsTheirTuplesCompare) {
  const auto highs = test::random_values<short>(20001, -9, 9);
  const auto lows = test::random_values<int>(highs.size());
  std::vector<std::pair<short, int>> rows;
  rows.reserve(highs.size());
  for (std::size_t i = 0; i < highs.size(); ++i) rows.emplace_back(highs[i], lows[i]);
  std::sort(rows.begin(), rows.end());
  auto device_highs = test::to_device(highs);
  auto device_lows = test::to_device(lows);
  const auto first = impel::make_zip_iterator(device_highs.begin(), device_lows.begin());
  impel::sort(test::policy(), first, first + static_cast<std::ptrdiff_t>(rows.size()));
  const auto sorted_highs = test::to_host(device_highs);
  const auto sorted_lows = test::to_host(device_lows);
  std::vector<std::pair<short, int>> sorted;
  sorted.reserve(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i)
    sorted.emplace_back(sorted_highs[i], sorted_lows[i]);
  EXPECT_TRUE(test::same(sorted, rows));
}

enum class backwards : int { high, low };

IMPEL_HOST_DEVICE inline bool operator<(backwards a, backwards b) {
  return static_cast<int>(a) > static_cast<int>(b);
}

TEST(RadixSort, LeavesAnEnumWithItsOwnOrderToThatOrder) {
  auto keys = test::to_device({backwards::high, backwards::low, backwards::high});
  impel::sort(test::policy(), keys.begin(), keys.end());
  EXPECT_TRUE(test::same(keys, {backwards::low, backwards::high, backwards::high}));
}

}  // namespace radix_sort_test
