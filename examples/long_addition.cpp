// Adds two numbers of a million digits. A column makes a carry, stops one or passes one on, and a
// scan by an operator that does not commute tells each column which it receives.
// Cost: one scan and one transform, which is O(n) work, and a byte for each digit.
#include <impel/device_vector.h>
#include <impel/host_vector.h>
#include <impel/ranges.h>

#include "check.h"
#include "pipelines/scramble.h"

enum class carry : char { stops, makes, passes };

struct carry_of_column {
  IMPEL_HOST_DEVICE carry operator()(unsigned a, unsigned b) const {
    if (a + b == 9) return carry::passes;
    return a + b > 9 ? carry::makes : carry::stops;
  }
};

struct latest_decision {
  IMPEL_HOST_DEVICE carry operator()(carry lower, carry higher) const {
    return higher == carry::passes ? lower : higher;
  }
};

struct digit_of_column {
  IMPEL_HOST_DEVICE unsigned operator()(unsigned a, unsigned b, carry received) const {
    return (a + b + (received == carry::makes ? 1 : 0)) % 10;
  }
};

int main() {
  const auto policy = impel::device;
  constexpr int n = 1000000;  // The least digit comes first.
  const example::scrambled_below a{10, 1}, b{10, 2};
  const auto first = impel::iota(n) | impel::transform(a);
  const auto second = impel::iota(n) | impel::transform(b);

  impel::device_vector<carry> carries(n);
  impel::exclusive_scan(policy, impel::zip(first, second) | impel::transform(carry_of_column{}),
                        carries, carry::stops, latest_decision{});
  impel::device_vector<unsigned> sum(n);
  impel::transform(policy, impel::zip(first, second, carries), sum, digit_of_column{});

  impel::host_vector<unsigned> expected;
  for (unsigned i = 0, carried = 0; i < n; ++i) {
    expected.push_back((a(i) + b(i) + carried) % 10);
    carried = (a(i) + b(i) + carried) / 10;
  }
  example::check(sum == expected, "adding column by column gives the same digits");
}
