// Finds an account's lowest balance on an AMD GPU twice: with `par`, which returns when each call
// is done, and with `par_nosync` on a stream, which leaves the host free to work meanwhile.
// Cost: a scan and a reduction each time, which is O(n) work, and an array of balances.
// build: hip
#include <hip/hip_runtime_api.h>
#include <impel/device_vector.h>
#include <impel/execution_policy.h>
#include <impel/reduce.h>
#include <impel/scan.h>

#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
  std::vector<long> payments(20000);
  long day = 0;
  for (long& payment : payments) payment = ++day % 30 == 0 ? 2900 : -(day * 7919 % 201);

  const impel::device_vector<long> on_device = payments;
  impel::device_vector<long> balances(payments.size());
  const auto add_up = [&](auto policy) {
    impel::inclusive_scan(policy, on_device.begin(), on_device.end(), balances.begin());
  };
  const auto lowest = [&](auto policy) {
    return impel::reduce(policy, balances.begin(), balances.end(), 0L, impel::minimum<long>{});
  };

  add_up(impel::hip::par);
  const long with_par = lowest(impel::hip::par);

  hipStream_t stream = nullptr;
  if (hipStreamCreate(&stream) != hipSuccess) return 1;
  const auto queued = impel::hip::par_nosync.on(stream);
  add_up(queued);
  // The scan has no value to return, so it is only queued, and this loop overlaps it.
  long balance = 0;
  long on_host = 0;
  for (const long payment : payments) on_host = std::min(on_host, balance += payment);
  // A value is ready when its call returns, under any policy.
  const long with_par_nosync = lowest(queued);
  if (hipStreamDestroy(stream) != hipSuccess) return 1;

  std::printf("lowest balance: %ld with par, %ld with par_nosync, %ld on the host\n", with_par,
              with_par_nosync, on_host);
  return with_par == on_host && with_par_nosync == on_host ? 0 : 1;
}
