// build: cpu
// The CPU's sorts and selections of numbers, in each size of register.
#include <impel/selection.h>

#include <cmath>

#include "cpu_arrays.h"

namespace cpu_arrays_test {

enum class spread {
  any_bits,
  few,
  nearly_sorted,
  every_magnitude,
  clusters,
  ties,
  periodic,
  narrow
};

constexpr spread spreads[] = {spread::any_bits,        spread::few,      spread::nearly_sorted,
                              spread::every_magnitude, spread::clusters, spread::ties,
                              spread::periodic,        spread::narrow};

template <class Key>
Key from_bits(std::uint64_t bits) {
  const auto own = static_cast<impel::detail::radix_bits_t<Key>>(bits);
  Key key;
  std::memcpy(&key, &own, sizeof(key));
  return key;
}

template <class Key>
Key key_of(spread kind, std::size_t i, test::random_bits& bits) {
  constexpr std::size_t width = 8 * sizeof(Key);
  constexpr std::uint64_t sign = std::uint64_t{1} << (width - 1);
  switch (kind) {
    case spread::any_bits:
      return from_bits<Key>(bits());
    case spread::few:
      return from_bits<Key>(test::random_bits(bits.below(200))());
    case spread::nearly_sorted:
      return static_cast<Key>(bits.below(200) == 0 ? bits.below(9999) : i);
    case spread::every_magnitude:
      return from_bits<Key>(bits() >> (63 - bits.below(width)));
    case spread::clusters:
      return from_bits<Key>(bits.below(64) << (width - 6) | bits.below(3) << 26U | bits.below(90));
    case spread::ties:
      // The ends of either kind of integer. As floats, both zeros, and NaNs of both signs.
      return from_bits<Key>(bits.below(2) * sign + bits.below(5) - 3);
    case spread::narrow:
      return from_bits<Key>(bits.below(1500) - 500);
    default:
      return static_cast<Key>(i % 64);
  }
}

/// The order of a sort: NaNs are equal, and the greatest.
template <class Key>
bool precedes(Key a, Key b, bool descending) {
  if (descending) std::swap(a, b);
  return a < b || (std::isnan(b) && !std::isnan(a));
}

/// Calls `check(keys, origins)`, where a stable sort puts `keys[origins[i]]` at `i`.
template <class Key, class Check>
void for_each_input(bool descending, Check check) {
  for (const spread kind : spreads) {
    for (std::size_t n = 1; n < 50000; n += n < 300 ? 1 + n / 6 : 3 * n) {
      SCOPED_TRACE(testing::Message() << n << " keys of spread " << static_cast<int>(kind));
      test::random_bits bits(n);
      std::vector<Key> keys(n);
      for (std::size_t i = 0; i < n; ++i) keys[i] = key_of<Key>(kind, i, bits);
      std::vector<std::size_t> origins(n);
      std::iota(origins.begin(), origins.end(), 0U);
      std::stable_sort(origins.begin(), origins.end(), [&](std::size_t a, std::size_t b) {
        return precedes(keys[a], keys[b], descending);
      });
      for_each_register_size([&] { check(keys, origins); });
    }
  }
}

template <class T>
std::vector<T> gathered(const std::vector<T>& items, const std::vector<std::size_t>& origins) {
  std::vector<T> result(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) result[i] = items[origins[i]];
  return result;
}

template <class Key, class Value, class Less>
void check_sorts(Less less) {
  for_each_input<Key>(less(1, 0), [&](const auto& original, const auto& origins) {
    for (const int threads : {1, 3}) {
      const auto policy = test::policy().with_threads(threads).with_grain(200);
      std::vector<Key> keys = original;
      impel::sort(policy, keys.begin(), keys.end(), less);
      EXPECT_TRUE(same_bytes(keys, gathered(original, origins)));
      keys = original;
      std::vector<Value> values(keys.size());
      std::iota(values.begin(), values.end(), Value{0});
      impel::sort_by_key(policy, keys.begin(), keys.end(), values.begin(), less);
      EXPECT_TRUE(same_bytes(keys, gathered(original, origins)));
      EXPECT_TRUE(std::equal(values.begin(), values.end(), origins.begin()));
    }
  });
}

TEST(CpuQuicksort, IntegersAreSortedStablyWithValuesOfEitherWidth) {
  check_sorts<std::uint32_t, std::uint32_t>(std::less<>());
  check_sorts<std::int64_t, std::uint64_t>(std::greater<>());
}

TEST(CpuQuicksort, ZerosAndNaNsKeepTheirOrder) {
  check_sorts<float, std::uint64_t>(std::greater<>());
  check_sorts<double, std::uint32_t>(std::less<>());
  check_sorts<double, std::uint64_t>(std::greater<>());
}

TEST(CpuQuicksort, RowsThatFitNoRegisterAreSortedByTheirDigits) {
  check_sorts<double, std::uint16_t>(std::greater<>());
  check_sorts<std::int16_t, std::uint32_t>(std::less<>());
  check_sorts<std::int8_t, std::uint16_t>(std::greater<>());
}

template <class Key>
auto sorted_bits(const std::vector<Key>& keys) {
  std::vector<impel::detail::radix_bits_t<Key>> bits(keys.size());
  std::memcpy(bits.data(), keys.data(), keys.size() * sizeof(Key));
  std::sort(bits.begin(), bits.end());
  return bits;
}

template <class Key, class Less>
void check_selections(Less less) {
  const auto before = [&](Key a, Key b) { return precedes(a, b, less(1, 0)); };
  const auto ties = [&](Key a, Key b) { return !before(a, b) && !before(b, a); };
  for_each_input<Key>(less(1, 0), [&](const auto& original, const auto& origins) {
    const std::vector<Key> sorted = gathered(original, origins);
    const auto n = static_cast<std::ptrdiff_t>(sorted.size());
    for (const std::ptrdiff_t place : {std::ptrdiff_t{0}, n / 2, n * 9 / 10, n - 1}) {
      std::vector<Key> keys = original;
      const auto nth = keys.begin() + place;
      impel::nth_element(impel::seq, keys.begin(), nth, keys.end(), less);
      EXPECT_TRUE(ties(*nth, sorted.begin()[place]));
      EXPECT_TRUE(std::none_of(keys.begin(), nth, [&](Key key) { return before(*nth, key); }));
      EXPECT_TRUE(std::none_of(nth, keys.end(), [&](Key key) { return before(key, *nth); }));
      impel::partial_sort(impel::seq, keys.begin(), keys.begin() + n / 3, keys.end(), less);
      EXPECT_TRUE(std::equal(keys.begin(), keys.begin() + n / 3, sorted.begin(), ties));
      if (place == n / 2) {
        EXPECT_TRUE(sorted_bits(keys) == sorted_bits(original));
      }
    }
  });
}

TEST(CpuQuicksort, SelectionsPartTheKeysAndLoseNone) {
  check_selections<float>(std::greater<>());
  check_selections<std::int64_t>(std::less<>());
}

}  // namespace cpu_arrays_test
