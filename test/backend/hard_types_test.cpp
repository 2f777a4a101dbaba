// build: costly
// Element types and functors at the edge of what works.
#include <impel/adjacent_difference.h>
#include <impel/for_each.h>
#include <impel/replace.h>
#include <impel/reverse.h>
#include <impel/segmented.h>
#include <impel/transform.h>

#include "primitive_checks.h"

#if defined(__NVCC__)
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#elif IMPEL_HAS_HIP
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>
#else
// The vendors' types by name alone. Their operators are not defined, so only a radix sort links.
struct __half {
  std::uint16_t bits;
  bool operator<(__half other) const;
};
struct __nv_bfloat16 {
  std::uint16_t bits;
  bool operator<(__nv_bfloat16 other) const;
};
#endif

namespace hard_types_test {

#if IMPEL_HAS_HIP
using bfloat16 = hip_bfloat16;
#else
using bfloat16 = __nv_bfloat16;
#endif

TEST(HardTypes, ElementsOf128BytesWorkInEveryPrimitive) {
  elements::check_every_primitive<elements::blob<128, 16>>({{1, 0, 9, 1}, {2305, 1, 256, 9}});
}

using huge = elements::blob<4096>;
using huge_range = elements::range<huge>;

TEST(HardTypes, ElementsOf4096BytesWorkInEveryPrimitive) {
  elements::check_every_primitive<huge>({{1, 0, 9, 1}, {2305, 1, 256, 9}});
}

TEST(HardTypes, ElementsOf4096BytesAreSwappedReplacedAndDifferenced) {
  auto items = elements::make<huge>(701, 256);
  huge_range in(items, 1);
  huge_range out(items, 0);
  impel::reverse(test::policy(), in.begin(), in.end());
  std::reverse(items.begin(), items.end());
  EXPECT_TRUE(in.holds(in.end(), items));

  const elements::key_below is_low{100};
  std::replace_if(items.begin(), items.end(), is_low, huge(3, 5));
  EXPECT_TRUE(out.holds(
      impel::replace_copy_if(test::policy(), in.begin(), in.end(), out.begin(), is_low, huge(3, 5)),
      items));

  std::adjacent_difference(items.begin(), items.end(), items.begin(), elements::compose{});
  EXPECT_TRUE(in.holds(impel::adjacent_difference(test::policy(), out.begin(), out.end(),
                                                  in.begin(), elements::compose{}),
                       items));
}

TEST(HardTypes, ElementsOf4096BytesFollowARadixSort) {
  const auto items = elements::make<huge>(2305, 256);
  huge_range values(items, 1);
  const std::vector<int> keys = test::random_values<int>(items.size());
  auto device_keys = test::to_device(keys);
  impel::stable_sort_by_key(test::policy(), device_keys.begin(), device_keys.end(), values.begin());
  EXPECT_TRUE(
      values.holds(values.end(), test::gathered(items, test::stable_order(keys, impel::less<>()))));
}

TEST(HardTypes, ElementsOf4096BytesWorkInSegments) {
  const elements::compose op;
  const std::vector<int> offsets{0, 1, 1, 20, 700};
  const auto items = elements::make<huge>(700, 256);
  auto scanned = items;
  std::vector<huge> totals;
  std::vector<int> order = test::positions(items.size());
  for (std::size_t i = 1; i < offsets.size(); ++i) {
    const int from = offsets[i - 1];
    const int to = offsets[i];
    totals.push_back(std::accumulate(items.begin() + from, items.begin() + to, huge(3, 5), op));
    std::partial_sum(items.begin() + from, items.begin() + to, scanned.begin() + from, op);
    test::sort_positions(order.data() + from, order.data() + to, items, elements::by_key{});
  }

  const auto at = test::to_device(offsets);
  huge_range in(items, 1);
  huge_range out(items, 0);
  EXPECT_TRUE(out.holds(impel::segmented_reduce(test::policy(), in.begin(), in.end(), at.begin(),
                                                at.end(), out.begin(), huge(3, 5), op),
                        totals));
  EXPECT_TRUE(out.holds(impel::segmented_scan(test::policy(), in.begin(), in.end(), at.begin(),
                                              at.end(), out.begin(), op),
                        scanned));
  impel::segmented_sort(test::policy(), in.begin(), in.end(), at.begin(), at.end(),
                        elements::by_key{});
  EXPECT_TRUE(in.holds(in.end(), test::gathered(items, order)));
}

/// Sorts keys that have these bits, both ways. `rank(bits)` is a number that orders as the key
/// does.
template <class Key, class Bits, class Rank>
void expect_sorted_by_radix(std::vector<Bits> items, Rank rank) {
  static_assert(impel::detail::is_radix_key<Key> && sizeof(Key) == sizeof(Bits));
  auto device = test::to_device(items);
  Key* keys = reinterpret_cast<Key*>(impel::raw_pointer_cast(device.data()));
  impel::stable_sort(test::policy(), keys, keys + items.size());
  std::stable_sort(items.begin(), items.end(), [&](Bits a, Bits b) { return rank(a) < rank(b); });
  EXPECT_TRUE(test::to_host(device) == items);
  impel::stable_sort(test::policy(), keys, keys + items.size(), impel::greater<>());
  std::stable_sort(items.begin(), items.end(), [&](Bits a, Bits b) { return rank(a) > rank(b); });
  EXPECT_TRUE(test::to_host(device) == items);
}

auto short_float_rank(int infinity) {
  return [=](std::uint16_t bits) {
    const int magnitude = bits & 0x7fff;
    return magnitude > infinity ? 0x8000 : bits == magnitude ? magnitude : -magnitude;
  };
}

enum class level : std::int16_t {};

TEST(HardTypes, ShortFloatsWideIntegersBoolsAndEnumsSortByRadix) {
  const auto itself = [](auto bits) { return bits; };
  for (const std::size_t n : {50U, 20000U}) {
    std::vector<std::uint16_t> halves = test::random_values<std::uint16_t>(n);
    halves.insert(halves.end(), {0, 0x8000, 0, 0x7c00, 0xfc00, 0x7f80, 0xff80});
    expect_sorted_by_radix<__half>(halves, short_float_rank(0x7c00));
    expect_sorted_by_radix<bfloat16>(halves, short_float_rank(0x7f80));
    expect_sorted_by_radix<level>(test::random_values<std::int16_t>(n), itself);
    expect_sorted_by_radix<bool>(test::random_values<std::uint8_t>(n, 0, 1), itself);

    using impel::detail::int128;
    std::vector<int128> wide = test::random_values<int128>(n);
    test::random_bits bits(n);
    for (int128& key : wide) key *= static_cast<int128>(bits() >> bits.below(64));
    expect_sorted_by_radix<int128>(wide, itself);
  }
}

struct index_from_address {
  const int* first;
  IMPEL_HOST_DEVICE int operator()(const int& item) const {
    return static_cast<int>(&item - first);
  }
};

struct note_own_index {
  index_from_address index;
  int* out;
  IMPEL_HOST_DEVICE void operator()(const int& item) const { out[index(item)] += index(item); }
};

TEST(HardTypes, AFunctorFindsItsIndexFromItsArgumentsAddress) {
  constexpr int n = 40001;
  const test::vector<int> in(n + 1);
  test::vector<int> out(n);
  const index_from_address index{impel::raw_pointer_cast(in.data()) + 1};
  impel::transform(test::policy(), in.begin() + 1, in.end(), out.begin(), index);
  impel::for_each(test::policy(), in.begin() + 1, in.end(),
                  note_own_index{index, impel::raw_pointer_cast(out.data())});
  std::vector<int> doubled(n);
  for (int i = 0; i < n; ++i) doubled[static_cast<std::size_t>(i)] = 2 * i;
  EXPECT_TRUE(test::same(out, doubled));
}

}  // namespace hard_types_test
