// Finds the partner of each bracket. A scan gives their depths, and in a stable sort by depth
// partners are neighbours.
// Cost: a scan, a radix sort and a scatter, which is O(n) work, and five arrays of n integers.
#include <impel/device_vector.h>
#include <impel/host_vector.h>
#include <impel/ranges.h>
#include <impel/selection.h>

#include <vector>

#include "check.h"
#include "pipelines/scramble.h"

struct step_in_or_out {
  IMPEL_HOST_DEVICE int operator()(char bracket) const { return bracket == '(' ? 1 : -1; }
};

struct depth_inside {
  IMPEL_HOST_DEVICE int operator()(char bracket, int depth_after) const {
    return bracket == '(' ? depth_after : depth_after + 1;
  }
};

struct other_of_pair {
  IMPEL_HOST_DEVICE int operator()(int i) const { return i ^ 1; }
};

int main() {
  constexpr int n = 100000;
  impel::host_vector<char> written;
  impel::host_vector<int> expected(n);
  std::vector<int> open;
  for (int i = 0; i < n; ++i) {
    const bool must_close = static_cast<int>(open.size()) == n - i;
    if (open.empty() || (!must_close && example::scramble(i, 1) % 2 == 0)) {
      written.push_back('(');
      open.push_back(i);
    } else {
      written.push_back(')');
      expected[i] = open.back();
      expected[open.back()] = i;
      open.pop_back();
    }
  }

  const auto policy = impel::device;
  const impel::device_vector<char> text = written;
  impel::device_vector<int> depths(n), order(n), partners(n);
  impel::inclusive_scan(policy, text | impel::transform(step_in_or_out{}), depths);
  impel::argsort(policy, impel::zip(text, depths) | impel::transform(depth_inside{}), order);
  const auto neighbours = impel::permute(order, impel::iota(n) | impel::transform(other_of_pair{}));
  impel::scatter(policy, neighbours, order, partners);

  example::check(partners == expected, "a stack pairs the same brackets");
}
