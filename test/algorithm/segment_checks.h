// Lists of segments in many shapes, and each segmented algorithm against a plain loop.
#pragma once

#include <impel/segmented.h>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include "support/order.h"
#include "support/support.h"

namespace segment_checks {

using test::gathered;

struct shape {
  std::string name;
  std::vector<int> offsets;
  std::size_t items;

  std::size_t segments() const { return offsets.empty() ? 0 : offsets.size() - 1; }
  std::size_t start(std::size_t segment) const {
    return static_cast<std::size_t>(offsets[segment]);
  }
};

/// `margin` items lie before the segments, and as many after them.
inline shape of_sizes(const std::string& name, const std::vector<int>& sizes, int margin = 0) {
  std::vector<int> offsets{margin};
  for (const int size : sizes) offsets.push_back(offsets.back() + size);
  return {name, offsets, static_cast<std::size_t>(offsets.back() + margin)};
}

/// Each doubling of a segment's size makes it half as likely.
inline std::vector<int> power_law(std::size_t count, int longest) {
  test::random_bits bits(count);
  std::vector<int> sizes(count);
  for (int& size : sizes)
    size = std::min(longest, static_cast<int>(65536 / (1 + bits.below(65536))));
  return sizes;
}

/// A few short ones, for types that are slow to check.
inline std::vector<shape> few_shapes() {
  return {of_sizes("only empty", {0, 0, 0}),
          of_sizes("mixed", {3, 0, 1, 2, 40, 0, 0, 5001, 17, 300, 0}, 5)};
}

inline std::vector<shape> all_shapes() {
  // Real processors need more to fill them than the emulated device does.
  constexpr int scale = test::is_emulated ? 1 : test::is_gpu ? 40 : 4;
  std::vector<int> sparse(std::size_t{20000} * scale);
  sparse[0] = sparse[7001] = 5;
  sparse[7000] = 9000;
  std::vector<int> around_tiles;
  for (const int size : {17, 34, 544, 4352, 7936, 8704}) {
    around_tiles.insert(around_tiles.end(), {size - 1, size, size + 1});
  }
  std::vector<shape> shapes = {
      {"no offsets", {}, 4},
      {"one offset", {2}, 4},
      of_sizes("one item", {1}),
      of_sizes("tiny", test::random_values<int>(3000 * scale, 0, 6), 3),
      of_sizes("equal", std::vector<int>(std::size_t{300} * scale, 32)),
      of_sizes("medium", test::random_values<int>(30 * scale, 0, 900)),
      of_sizes("one huge", {45001 * scale}, 1),
      of_sizes("long and ragged", {0, 30011, 2, 9000, 40000, 0, 700, 8193}, 3),
      of_sizes("mostly empty", sparse),
      of_sizes("around tiles", around_tiles),
      of_sizes("power law", power_law(2000 * scale, 20000), 70)};
  for (const shape& each : few_shapes()) shapes.push_back(each);
  return shapes;
}

/// x -> scale * x + shift. Composing them is associative, and does not commute.
struct affine {
  unsigned scale;
  unsigned shift;

  bool operator==(const affine& other) const {
    return scale == other.scale && shift == other.shift;
  }
};

struct compose {
  IMPEL_HOST_DEVICE affine operator()(const affine& a, const affine& b) const {
    return {a.scale * b.scale, a.shift * b.scale + b.shift};
  }
};

inline affine affine_from(unsigned bits) { return {bits | 1U, bits >> 3}; }

template <class Make>
auto draw(std::size_t n, Make make) {
  std::vector<decltype(make(0U))> items;
  for (const unsigned bits : test::random_values<unsigned>(n, n)) items.push_back(make(bits));
  return items;
}

template <class Policy, class Make, class Op>
void check_reduce(const Policy& policy, const shape& list, Make make, Op op) {
  SCOPED_TRACE(list.name);
  const auto items = draw(list.items, make);
  auto expected = draw(list.segments() + 1, make);
  auto out = test::to_device(expected);
  for (std::size_t s = 0; s < list.segments(); ++s) {
    expected[s] = std::accumulate(items.data() + list.start(s), items.data() + list.start(s + 1),
                                  make(77U), op);
  }
  const auto in = test::to_device(items);
  const auto offsets = test::to_device(list.offsets);
  const auto end = impel::segmented_reduce(policy, in.begin(), in.end(), offsets.begin(),
                                           offsets.end(), out.begin(), make(77U), op);
  EXPECT_TRUE(end + 1 == out.end());
  EXPECT_TRUE(test::same(out, expected));
}

/// Scans in place.
template <bool Exclusive, class Policy, class Make, class Op>
void check_scan(const Policy& policy, const shape& list, Make make, Op op) {
  SCOPED_TRACE(list.name);
  auto expected = draw(list.items, make);
  auto items = test::to_device(expected);
  for (std::size_t s = 0; s < list.segments(); ++s) {
    auto sum = make(77U);
    for (std::size_t i = list.start(s); i < list.start(s + 1); ++i) {
      const auto next = Exclusive || i > list.start(s) ? op(sum, expected[i]) : expected[i];
      expected[i] = Exclusive ? sum : next;
      sum = next;
    }
  }
  const auto offsets = test::to_device(list.offsets);
  auto end = items.begin();
  if constexpr (Exclusive) {
    end = impel::segmented_exclusive_scan(policy, items.begin(), items.end(), offsets.begin(),
                                          offsets.end(), items.begin(), make(77U), op);
  } else {
    end = impel::segmented_scan(policy, items.begin(), items.end(), offsets.begin(), offsets.end(),
                                items.begin(), op);
  }
  EXPECT_TRUE(end == items.end());
  EXPECT_TRUE(test::same(items, expected));
}

/// Where each key of the sorted segments came from.
template <class Key, class Less>
std::vector<int> stable_order(const shape& list, const std::vector<Key>& keys, Less less) {
  std::vector<int> order = test::positions(keys.size());
  for (std::size_t s = 0; s < list.segments(); ++s) {
    test::sort_positions(order.data() + list.start(s), order.data() + list.start(s + 1), keys,
                         less);
  }
  return order;
}

template <class Policy, class Make, class Less>
void check_sort(const Policy& policy, const shape& list, Make make, Less less) {
  SCOPED_TRACE(list.name);
  const auto unsorted = draw(list.items, make);
  auto keys = test::to_device(unsorted);
  const auto offsets = test::to_device(list.offsets);
  impel::segmented_sort(policy, keys.begin(), keys.end(), offsets.begin(), offsets.end(), less);
  EXPECT_TRUE(test::same(keys, gathered(unsorted, stable_order(list, unsorted, less))));
}

template <class Policy, class MakeKey, class MakeValue, class Less>
void check_sort_by_key(const Policy& policy, const shape& list, MakeKey make_key,
                       MakeValue make_value, Less less) {
  SCOPED_TRACE(list.name);
  const auto old_keys = draw(list.items, make_key);
  const auto old_values = draw(list.items, make_value);
  auto keys = test::to_device(old_keys);
  auto values = test::to_device(old_values);
  const auto offsets = test::to_device(list.offsets);
  impel::segmented_sort_by_key(policy, keys.begin(), keys.end(), values.begin(), offsets.begin(),
                               offsets.end(), less);
  const auto order = stable_order(list, old_keys, less);
  EXPECT_TRUE(test::same(keys, gathered(old_keys, order)));
  EXPECT_TRUE(test::same(values, gathered(old_values, order)));
}

/// Adds, so that a second visit would show.
struct note_visit {
  std::int64_t* notes;

  IMPEL_HOST_DEVICE void operator()(std::int64_t segment, std::int64_t rank,
                                    std::int64_t position) const {
    notes[position] += (segment << 32) + rank + 1;
  }
};

template <class Policy>
void check_visits(const Policy& policy, const shape& list) {
  SCOPED_TRACE(list.name);
  std::vector<std::int64_t> expected(list.items);
  auto notes = test::to_device(expected);
  for (std::size_t s = 0; s < list.segments(); ++s) {
    for (int i = list.offsets[s]; i < list.offsets[s + 1]; ++i) {
      note_visit{expected.data()}(static_cast<std::int64_t>(s), i - list.offsets[s], i);
    }
  }
  const auto offsets = test::to_device(list.offsets);
  impel::for_each_segment_item(policy, offsets.begin(), offsets.end(),
                               note_visit{impel::raw_pointer_cast(notes.data())});
  EXPECT_TRUE(test::same(notes, expected));
}

inline unsigned same_bits(unsigned bits) { return bits; }

/// Few keys, so that an unstable sort would show.
inline int tied_key(unsigned bits) { return static_cast<int>(bits % 201) - 100; }

}  // namespace segment_checks
