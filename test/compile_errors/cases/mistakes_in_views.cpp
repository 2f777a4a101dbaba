// compiler: plain
// errors: one on each line that says so
#include <impel/async.h>
#include <impel/device_vector.h>

using namespace impel;

void mistakes(device_vector<int>& a, device_vector<int>& b) {
  const auto odd = [](int x) { return x % 2 != 0; };
  zip(a, b) | filter(odd) | elements<0>;  // says: cannot take the range's elements
  a | transform([](int) {});              // says: returns nothing
  zip(a | filter(odd), b);                // says: a zip cannot hold a filter
  a.begin() | take(1);                    // says: a view is made from ranges
  a | take(a.end());                      // says: take needs the number of elements
  zip(a, b) | elements<2>;                // says: no member of that number
  repeat(1) | filter(odd);                // says: has no end
  permute(a, zip(a, b));                  // says: positions must be integers
  sort(device, subrange(a.begin(), 3));   // says: subrange takes two iterators of one type
  a = zip(a, b);                          // says: do not have the members of the vector's
}
