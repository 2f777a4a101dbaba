// A plain C++ program, whose calls `clang --hipstdpar` must turn into Impel's kernels.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <deque>
#include <execution>
#include <numeric>
#include <vector>

int main() {
  constexpr auto policy = std::execution::par_unseq;
  const double power = 3;
  std::vector<double> items(1000, 2.0);
  std::transform(policy, items.begin(), items.end(), items.begin(), [&](double x) {
    double whole = 0;
    int quotient = 0;
    return std::pow(x, power) + std::tan(x) + std::erf(x) + std::modf(x, &whole) +
           std::remquo(x, power, &quotient) + std::cbrt(static_cast<float>(x));
  });
  std::deque<int> queue(4);
  std::fill(policy, queue.begin(), queue.end(), 1);
  std::free(std::realloc(std::calloc(1, 1), 2));
  return std::reduce(policy, items.begin(), items.end()) > 0 ? 0 : 1;
}
