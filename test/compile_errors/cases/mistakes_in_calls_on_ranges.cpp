// compiler: plain
// errors: one on each line that says so
#include <impel/async.h>
#include <impel/device_vector.h>

using namespace impel;

int mistakes(device_vector<int>& a, device_vector<int>& b, async::future<int> total) {
  const auto odd = [](int x) { return x % 2 != 0; };
  const constant_iterator totals(total);
  const auto rows = zip(a, b);
  const auto kept = a | filter(odd);
  const auto three = memberwise(plus<>{}, plus<>{}, plus<>{});
  for_each(device, rows, odd);                    // says: cannot take the range's elements
  sort(device, rows, odd);                        // says: cannot take two of the range's elements
  sort(device, kept);                             // says: cannot take a filter there
  sort(device, a | transform(odd));               // says: writes to a range that is constant
  copy(device, rows, a);                          // says: do not have the members of its input's
  reduce(device, rows, make_tuple(0, 0), three);  // says: one operator for each member
  group_reduce(device, a, b, a, b, odd);          // says: cannot join two of the values
  count_if(device, a);                            // says: no form of this algorithm
  fill(device, a, total);                         // says: a blocking call takes no future
  async::reduce(device, kept | take(1));          // says: after a filter needs a wait
  async::transform(device, a, totals, b, plus<>{});  // says: write impel::repeat(future)
  return reduce(device, rows, 0);                    // says: the initial value does not have
}
