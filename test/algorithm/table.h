// The harness of the overload tables.
//
// One row, EXPECT_FORM(algorithm, arguments...), makes its call three ways on the same data: by
// Impel with a policy, by Impel without one, and by the oracle. All the ranges lie in one buffer,
// so comparing buffers checks the outputs, and that nothing else was written.
#pragma once

#include <impel/impel.h>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <numeric>
#include <vector>

#include "oracle.h"
#include "support/support.h"

namespace table {

// Every table shares these few functors, and so shares kernels.

using test::is_odd;

struct is_below {
  int bound;
  IMPEL_HOST_DEVICE bool operator()(int x) const { return x < bound; }
};

struct triple {
  IMPEL_HOST_DEVICE int operator()(int x) const { return 3 * x + 1; }
};

struct twice_minus {
  IMPEL_HOST_DEVICE int operator()(int x, int y) const { return 2 * x - y; }
};

/// Associative and commutative.
struct flip_bits {
  IMPEL_HOST_DEVICE int operator()(int x, int y) const { return x ^ y; }
};

/// Associative, but not commutative.
struct last_odd {
  IMPEL_HOST_DEVICE int operator()(int x, int y) const { return y % 2 != 0 ? y : x; }
};

/// An equivalence under which equal items can be told apart.
struct same_half {
  IMPEL_HOST_DEVICE bool operator()(int x, int y) const { return x >> 1 == y >> 1; }
};

/// A descending order under which equal items can be told apart.
struct larger_half {
  IMPEL_HOST_DEVICE bool operator()(int x, int y) const { return x >> 1 > y >> 1; }
};

/// Where each range lies in the buffer. Those with no `_end` have `n` items.
template <class Iterator>
struct ranges {
  int n;
  Iterator a, a_end, b;         // From -50 to 50.
  Iterator almost_a;            // Equal to `a`, except for one item past the middle.
  Iterator keys, keys_end;      // Short runs, in which a key comes back later.
  Iterator stencil;             // From 0 to 3.
  Iterator map, map_end;        // A permutation of 0 ... n - 1.
  Iterator up, up_end;          // Rising, with repeats and gaps.
  Iterator up2, up2_end;        // The same, but shorter.
  Iterator down, down_end;      // Falling.
  Iterator down2, down2_end;    // The same, but shorter.
  Iterator out, out_end, out2;  // Each has room for 2 * n items.

  static constexpr int slots = 15;
  static int slot_size(int length) { return length + 3; }

  ranges(Iterator buffer, int length) : n(length) {
    Iterator* const starts[] = {&a,  &b,   &almost_a, &keys,  &stencil, &map,
                                &up, &up2, &down,     &down2, &out};
    for (Iterator* start : starts) {
      *start = buffer;
      buffer += slot_size(n);
    }
    out2 = buffer + slot_size(n);
    a_end = a + n, keys_end = keys + n, map_end = map + n, out_end = out + n;
    up_end = up + n, down_end = down + n;
    up2_end = up2 + n * 2 / 3, down2_end = down2 + n * 2 / 3;
  }
};

using device_iterator = test::vector<int>::iterator;
using device_ranges = ranges<device_iterator>;
using host_ranges = ranges<int*>;

inline std::vector<int> make_buffer(int n) {
  std::vector<int> buffer(static_cast<std::size_t>(host_ranges::slots * host_ranges::slot_size(n)),
                          777);
  const host_ranges r(buffer.data(), n);
  test::random_bits bits(static_cast<std::uint64_t>(n));
  const auto below = [&](int bound) {
    return static_cast<int>(bits.below(static_cast<std::size_t>(bound)));
  };
  for (int i = 0, key = 0; i < n; ++i) {
    r.a[i] = r.almost_a[i] = below(101) - 50;
    r.b[i] = below(101) - 50;
    r.keys[i] = key = below(3) == 0 ? below(6) : key;
    r.stencil[i] = below(4);
    r.map[i] = i;
    std::swap(r.map[i], r.map[below(i + 1)]);
    for (int* sorted : {r.up, r.up2, r.down, r.down2}) sorted[i] = below(n / 2 + 1);
  }
  if (n > 0) r.almost_a[n * 2 / 3] ^= 1;
  std::sort(r.up, r.up_end);
  std::sort(r.up2, r.up2_end);
  std::sort(r.down, r.down_end, std::greater<>());
  std::sort(r.down2, r.down2_end, std::greater<>());
  return buffer;
}

/// What a call returned, as numbers. An iterator counts as its place in the buffer.
class returned {
 public:
  explicit returned(const int* buffer) : buffer_(buffer) {}
  const std::vector<double>& numbers() const { return numbers_; }

  /// `(call, result)` records the call's value; for a void call it is the built-in comma.
  template <class T>
  friend void operator,(const T& value, returned& result) {
    result.add(value);
  }

 private:
  template <class T>
  using base_call = decltype(std::declval<T>().base());

  template <class T>
  void add(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
      numbers_.push_back(static_cast<double>(value));
    } else if constexpr (impel::is_contiguous_iterator_v<T>) {
      add(impel::unwrap_contiguous_iterator(value) - buffer_);
    } else if constexpr (impel::detail::is_valid<base_call, T>) {
      add(value.base());
    } else if constexpr (impel::detail::is_iterator<T>) {
      add(value.get_iterator_tuple());
    } else {
      add(impel::get<0>(value));
      add(impel::get<1>(value));
    }
  }

  const int* buffer_;
  std::vector<double> numbers_;
};

using device_call = void (*)(const device_ranges&, returned&);
using host_call = void (*)(const host_ranges&, returned&);

inline testing::AssertionResult agrees_on(const std::vector<int>& input, int n, device_call call,
                                          const std::vector<int>& expected,
                                          const returned& expected_result) {
  test::vector<int> buffer = test::to_device(input);
  returned result(impel::raw_pointer_cast(buffer.data()));
  call(device_ranges(buffer.begin(), n), result);
  if (auto same = test::same(result.numbers(), expected_result.numbers()); !same) {
    return same << ", in the returned value";
  }
  std::vector<int> actual = test::to_host(buffer);
  if (actual == expected) return testing::AssertionSuccess();
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (expected[i] == oracle::unspecified) actual[i] = oracle::unspecified;
  }
  return test::same(actual, expected) << ", in slots of " << host_ranges::slot_size(n);
}

inline void check(const char* file, int line, const char* row, device_call with_policy,
                  device_call without_policy, host_call oracle_call) {
  static constexpr int lengths[] = {0, 1, 2, 100, test::is_emulated ? 1500 : 40001};
  static std::vector<int> inputs[std::size(lengths)];
  for (std::size_t k = 0; k < std::size(lengths); ++k) {
    const int n = lengths[k];
    if (inputs[k].empty()) inputs[k] = make_buffer(n);
    std::vector<int> expected = inputs[k];
    returned expected_result(expected.data());
    oracle_call(host_ranges(expected.data(), n), expected_result);
    for (const device_call call : {with_policy, without_policy}) {
      const auto agrees = agrees_on(inputs[k], n, call, expected, expected_result);
      if (agrees) continue;
      ADD_FAILURE_AT(file, line) << row << (call == with_policy ? " with" : " without")
                                 << " a policy, n = " << n << ": " << agrees.message();
      return;
    }
  }
}

}  // namespace table

#define TABLE_CALL(side, ...) \
  [](const table::side##_ranges& r, table::returned& result) { (void)(__VA_ARGS__, result); }

/// The arguments name the ranges as `r.a`, `r.out` and so on.
#define EXPECT_FORM(algorithm, ...)                                               \
  table::check(__FILE__, __LINE__, #algorithm "(" #__VA_ARGS__ ")",               \
               TABLE_CALL(device, impel::algorithm(test::policy(), __VA_ARGS__)), \
               TABLE_CALL(device, impel::algorithm(__VA_ARGS__)),                 \
               TABLE_CALL(host, oracle::algorithm(__VA_ARGS__)))
