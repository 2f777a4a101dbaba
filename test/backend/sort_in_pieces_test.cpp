// A GPU's sorts go on when a second copy of their rows does not fit.
// build: gpu
#include <impel/async.h>
#include <impel/iterator.h>
#include <impel/scratch_pool.h>
#include <impel/sort.h>
#include <impel/sort_by.h>
#include <impel/workspace.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "support/order.h"
#include "support/stream.h"
#include "support/support.h"
#include "support/thrown.h"

#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)
#include <emulator.h>
#endif

namespace sort_in_pieces_test {

constexpr std::size_t length = test::is_card ? 4000037 : 30011;

/// Runs `job` in a workspace that holds `1 / share` of `n` rows.
template <class Job>
void within(std::size_t n, std::size_t row_bytes, std::size_t share, Job job) {
  impel::workspace space(impel::device, n * row_bytes / share);
  job(impel::device(space));
  EXPECT_GT(space.peak(), space.size()) << "the whole sort had room";
}

struct by_tens {
  IMPEL_HOST_DEVICE bool operator()(int a, int b) const { return a / 10 < b / 10; }
};

TEST(SortInPieces, SortsKeysInAnyOrderWithLittleRoom) {
  const auto random = test::random_values<int>(length, 0, 999);
  const auto sorted = test::gathered(random, test::stable_order(random, by_tens{}));
  auto rotated = sorted;
  std::rotate(rotated.begin(), rotated.begin() + length / 3, rotated.end());
  for (const auto& input : {random, sorted, rotated, {sorted.rbegin(), sorted.rend()}}) {
    auto keys = test::to_device(input);
    within(length, sizeof(int), test::is_card ? 16 : 4,
           [&](const auto& policy) { impel::sort(policy, keys.begin(), keys.end(), by_tens{}); });
    EXPECT_TRUE(test::same(keys, test::gathered(input, test::stable_order(input, by_tens{}))));
  }
}

TEST(SortInPieces, KeepsZippedAndReversedValuesWithTheirKeysAndNansFirstWhenFalling) {
  auto input = test::random_values<float>(length, -50, 50);
  for (std::size_t i = 0; i < length; i += 97) input[i] = NAN;
  const auto places = test::positions(length);
  const auto letters = test::random_values<char>(length);
  const auto order = test::stable_order(
      input, [](float a, float b) { return !std::isnan(b) && (std::isnan(a) || a > b); });
  auto keys = test::to_device(input);
  auto first = test::to_device(letters);
  auto second = test::to_device(std::vector<int>(places.rbegin(), places.rend()));
  within(length, 12, test::is_card ? 16 : 3, [&](const auto& policy) {
    impel::sort_by_key(policy, keys.begin(), keys.end(),
                       impel::make_zip_iterator(first.begin(), second.rbegin()),
                       impel::greater<float>());
  });
  EXPECT_TRUE(test::same(first, test::gathered(letters, order)));
  EXPECT_TRUE(test::same(second, {order.rbegin(), order.rend()}));
}

TEST(SortInPieces, SortsPackedTuplesUnderAFunctorOfTheHosts) {
  const auto input = test::random_values<short>(length, -9, 9);
  const auto places = test::positions(length);
  auto high = test::to_device(input);
  auto low = test::to_device(places);
  const auto first = impel::make_zip_iterator(high.begin(), low.begin());
  within(length, 8, 2, [&](const auto& policy) {
    impel::sort(policy, first, first + length, std::greater<impel::tuple<short, int>>());
  });
  const auto order = test::stable_order(input, std::less<>());
  EXPECT_TRUE(test::same(low, {order.rbegin(), order.rend()}));
}

struct record {
  int key;
  int place;

  bool operator==(const record& other) const { return key == other.key && place == other.place; }
};

struct by_key {
  IMPEL_HOST_DEVICE bool operator()(const record& a, const record& b) const {
    return a.key < b.key;
  }
};

std::vector<record> random_records() {
  test::random_bits bits(3);
  std::vector<record> records(length);
  for (std::size_t i = 0; i < length; ++i) {
    records[i] = {static_cast<int>(bits.below(1U << bits.below(12))), static_cast<int>(i)};
  }
  return records;
}

TEST(SortInPieces, ServesASampleSortThatHasRoomForTheRowsButNotForItsTables) {
  const auto input = random_records();
  auto records = test::to_device(input);
  impel::workspace space(impel::device, length * sizeof(record) + 1024);
  impel::sort(impel::device(space), records.begin(), records.end(), by_key{});
  EXPECT_GT(space.peak(), space.size());
  EXPECT_TRUE(test::same(records, test::gathered(input, test::stable_order(input, by_key{}))));
}

TEST(SortInPieces, ServesSortByInAGraph) {
  const auto input = random_records();
  const auto expected = test::gathered(input, test::stable_order(input, by_key{}));
  test::vector<record> records(length);
  const test::stream queue;
  impel::workspace space(impel::device, length * sizeof(record) / 2);
  queue.replay(
      2,
      [&] { impel::sort_by(queue.nosync()(space), records.begin(), records.end(), &record::key); },
      [&] { impel::copy(input.begin(), input.end(), records.begin()); },
      [&] { EXPECT_TRUE(test::same(records, expected)); });
}

TEST(SortInPieces, LeavesWhatLiesPastALengthInDeviceMemory) {
  for (const std::size_t kept : {std::size_t{0}, std::size_t{5}, length / 2 + 1}) {
    auto expected = test::random_values<int>(length, 0, 999);
    expected[kept] = -1;
    auto keys = test::to_device(expected);
    impel::workspace space(impel::device, length * sizeof(int) / 3);
    const auto end = impel::async::find(impel::device, keys.begin(), keys.end(), -1);
    impel::async::sort(impel::device(space), keys.begin(), end, by_tens{}).wait();
    std::stable_sort(expected.data(), expected.data() + kept, by_tens{});
    EXPECT_TRUE(test::same(keys, expected));
  }
}

struct no_order {
  IMPEL_HOST_DEVICE bool operator()(int a, int b) const { return (a * 3 + b) % 7 < 3; }
};

TEST(SortInPieces, KeepsEveryKeyUnderAComparatorThatIsNoOrder) {
  auto keys = test::to_device(test::positions(length));
  within(length, sizeof(int), 4,
         [&](const auto& policy) { impel::sort(policy, keys.begin(), keys.end(), no_order{}); });
  auto found = test::to_host(keys);
  std::sort(found.begin(), found.end());
  EXPECT_TRUE(test::same(found, test::positions(length)));
}

/// Lends one block at a time, of at most `most` bytes.
struct scant_allocator {
  using value_type = char;
  test::vector<char> memory;
  bool is_lent = false;

  char* allocate(std::size_t bytes) {
    if (is_lent || bytes > memory.size()) throw std::bad_alloc();
    is_lent = true;
    return memory.data().get();
  }
  void deallocate(char* /*block*/, std::size_t /*bytes*/) { is_lent = false; }
};

TEST(SortInPieces, TakesAnAllocatorsMemoryOrLeavesTheInputIfThatIsTooLittle) {
  const auto input = test::random_values<int>(length, 0, 999);
  auto keys = test::to_device(input);
  const auto sort_with = [&](std::size_t bytes) {
    scant_allocator scant{test::vector<char>(bytes)};
    impel::sort(impel::device(scant), keys.begin(), keys.end(), by_tens{});
    EXPECT_FALSE(scant.is_lent);
  };
  EXPECT_THROW(sort_with(length / 100), std::bad_alloc);
  impel::workspace space(impel::device, length / 100);
  EXPECT_TRUE(test::throws_saying<std::bad_alloc>("bytes of workspace", [&] {
    impel::sort(impel::device(space), keys.begin(), keys.end(), by_tens{});
  }));
  EXPECT_TRUE(test::same(keys, input));
  sort_with(length);
  EXPECT_TRUE(test::same(keys, test::gathered(input, test::stable_order(input, by_tens{}))));
}

#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)

TEST(SortInPieces, SortsMoreThanHalfOfASmallDevice) {
  auto expected = test::random_values<std::int64_t>(length, -9, 200);
  auto keys = test::to_device(expected);
  impel::scratch_pool(impel::device).trim();
  const emulator::saved_settings usual;
  emulator::settings().memory_limit = emulator::memory_in_use() + length * sizeof(std::int64_t) / 2;
  impel::sort(keys.begin(), keys.end());
  std::sort(expected.begin(), expected.end());
  EXPECT_TRUE(test::same(keys, expected));
}

#endif

}  // namespace sort_in_pieces_test
