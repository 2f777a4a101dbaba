// Runs Impel's algorithms on a pool of std::threads. thread_pool_policy.h is the whole backend.
// Cost: a radix sort and three passes, which is O(n) work, and the sort's copy of the numbers.
#include <impel/copy.h>
#include <impel/reduce.h>
#include <impel/sort.h>
#include <impel/tabulate.h>

#include <cstdio>
#include <vector>

#include "thread_pool_policy.h"

int main() {
  example::thread_pool pool(4);
  const example::thread_pool_policy policy(pool);

  // 7919 is prime, so this is a shuffle of 0 ... n - 1.
  constexpr long n = 1000000;
  std::vector<long> numbers(n);
  impel::tabulate(policy, numbers.begin(), numbers.end(), [](long i) { return i * 7919 % n; });
  impel::sort(policy, numbers.begin(), numbers.end());

  // The options of the built-in CPU policies work here too.
  std::vector<long> odd(n / 2);
  impel::copy_if(policy.with_threads(2), numbers.begin(), numbers.end(), odd.begin(),
                 [](long x) { return x % 2 == 1; });
  const long sum = impel::reduce(policy, odd.begin(), odd.end());

  std::printf("The odd numbers from %ld to %ld add up to %ld.\n", odd.front(), odd.back(), sum);
  return odd.front() == 1 && odd.back() == n - 1 && sum == (n / 2) * (n / 2) ? 0 : 1;
}
