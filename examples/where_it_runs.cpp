// A counting_iterator holds no memory, so nothing ties it to a side. Calls on it run on the device
// unless a policy or the iterator's tag says otherwise.
// Cost: two reductions for each case, and no arrays.
#include <impel/count.h>
#include <impel/execution_policy.h>
#include <impel/iterator/counting_iterator.h>
#include <impel/iterator/retag.h>
#include <impel/reduce.h>

#include "check.h"

struct is_on_gpu {
  IMPEL_HOST_DEVICE bool operator()(int /*item*/) const { return IMPEL_DEVICE_PASS != 0; }
};

// The arguments are two iterators, with or without a policy before them.
template <class... Arguments>
void show(const char* fact, bool expect_gpu, Arguments... arguments) {
  const bool on_gpu = impel::count_if(arguments..., is_on_gpu{}) > 0;
  example::check(impel::reduce(arguments...) == 33 && on_gpu == expect_gpu, fact);
}

int main() {
#if defined(__CUDACC__) || defined(__HIP__)
  const bool device_is_gpu = true;
#else
  const bool device_is_gpu = false;
#endif
  const impel::counting_iterator<int> first(10);
  const impel::counting_iterator<int> last(13);
  using host_counter = impel::counting_iterator<int, impel::host_space_tag>;

  show("10 + 11 + 12 is 33, on the device by default", device_is_gpu, first, last);
  show("on the host with the host policy", false, impel::host, first, last);
  show("on the host with retag", false, impel::retag<impel::host_system_tag>(first),
       impel::retag<impel::host_system_tag>(last));
  show("on the host with a tag in the iterator's type", false, host_counter(10), host_counter(13));
}
