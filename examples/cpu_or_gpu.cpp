// One functor, and one function that uses it, serve both the CPU and the GPU.
// Cost: one pass for each call, and no memory but the vectors.
#include <impel/device_vector.h>
#include <impel/execution_policy.h>
#include <impel/for_each.h>
#include <impel/iterator/counting_iterator.h>

#include <vector>

#include "check.h"

// Either side can use a raw pointer, as long as it points into that side's memory.
struct add_interest {
  int* balances;
  IMPEL_HOST_DEVICE void operator()(int account) const {
    balances[account] += balances[account] / 10;
  }
};

// A functor for the device alone may hold a device_ptr, which records where the memory is.
struct charge_fee {
  impel::device_ptr<int> balances;
  IMPEL_DEVICE void operator()(int account) const { balances[account] = balances[account] - 5; }
};

template <class Policy, class Vector>
void pay_interest(const Policy& policy, Vector& balances) {
  impel::for_each_n(policy, impel::counting_iterator<int>(0), balances.size(),
                    add_interest{impel::raw_pointer_cast(balances.data())});
}

int main() {
  std::vector<int> on_host{100, 200, 300};
  impel::device_vector<int> on_device = on_host;

  pay_interest(impel::cpp::par, on_host);
  example::check(on_host[2] == 330, "cpp::par runs the functor on a std::vector");

  pay_interest(impel::device, on_device);
  example::check(on_device[2] == 330, "device runs it on a device_vector");

  impel::for_each_n(impel::device, impel::counting_iterator<int>(0), on_device.size(),
                    charge_fee{on_device.data()});
  example::check(on_device[2] == 325, "a device-only functor writes through a device_ptr");
}
