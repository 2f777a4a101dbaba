// Lists the primes below n. Each prime up to the root of n strikes out its multiples, and one call
// shares out all the strikes evenly, though 2 has far more of them than 997.
// Cost: O(n log log n) work in O(log log n) rounds, and as much memory.
#include <impel/device_vector.h>
#include <impel/group.h>
#include <impel/ranges.h>
#include <impel/segmented.h>

#include <cmath>
#include <cstdint>

#include "check.h"

struct multiples_from_square {
  int n;

  IMPEL_HOST_DEVICE int operator()(int prime) const { return (n - 1) / prime - prime + 1; }
};

struct multiple {
  const int* primes;
  int* struck;

  IMPEL_HOST_DEVICE void operator()(std::int64_t which, std::int64_t rank, std::int64_t at) const {
    struck[at] = primes[which] * static_cast<int>(primes[which] + rank);
  }
};

impel::device_vector<int> primes_below(int n) {
  const auto policy = impel::device;
  if (n <= 2) return {};
  const auto small = primes_below(static_cast<int>(std::sqrt(n - 1)) + 1);

  impel::device_vector<int> offsets(small.size() + 1);
  impel::counts_to_offsets(policy, small | impel::transform(multiples_from_square{n}), offsets);
  impel::device_vector<int> struck(static_cast<std::size_t>(offsets.back()));
  impel::for_each_segment_item(policy, offsets, multiple{small.data().get(), struck.data().get()});

  // A number may be struck several times, which a plain scatter does not allow.
  impel::device_vector<int> strikes(static_cast<std::size_t>(n));
  const impel::constant_iterator<int> one(1);
  impel::scatter_reduce(policy, one, one + offsets.back(), struck.begin(), strikes.begin());

  impel::device_vector<int> primes(strikes.size());
  const auto end = impel::copy_if(policy, impel::iota(2, n), strikes.begin() + 2, primes,
                                  impel::logical_not<int>());
  primes.erase(end, primes.end());
  return primes;
}

int main() {
  const auto primes = primes_below(100000);
  example::check(primes.size() == 9592, "there are 9,592 primes below 100,000");
  example::check(primes.front() == 2 && primes.back() == 99991, "they run from 2 to 99,991");
}
