// A scan of just over one tile, with a static vector that outlives main.
#include <impel/device_vector.h>
#include <impel/scan.h>

#include <vector>

namespace {
impel::device_vector<int> items;
}

int main() {
  constexpr int n = 1537;
  items.assign(n, 1);
  impel::inclusive_scan(items.begin(), items.end(), items.begin());
  std::vector<int> sums(n);
  impel::copy(items.begin(), items.end(), sums.begin());
  int expected = 0;
  for (const int sum : sums) {
    if (sum != ++expected) return 1;
  }
  return 0;
}
