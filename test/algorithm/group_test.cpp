// build: sample
// group_reduce, distinct and scatter_reduce, on every backend.
#include "group_checks.h"

namespace group_test {

using namespace group_checks;

TEST(Group, GivesOneRowForEachKey) {
  for (const std::size_t n : {0U, 1U, 33U, 4097U}) {
    SCOPED_TRACE(n);
    const auto keys = skewed_keys(n, 12);
    check_groups(test::policy(), keys, test::random_values<int>(n, -9, 9));
    check_distinct(test::policy(), keys);
  }
}

TEST(Group, NoKeyIsReserved) {
  const std::vector<int> keys{0, -1, INT32_MAX, INT32_MIN, 1, -1, 0, INT32_MIN, INT32_MAX};
  check_groups(test::policy(), keys, test::random_values<int>(keys.size(), -9, 9));
}

TEST(Group, AScatterAddsToWhatTheOutputHolds) {
  for (const std::size_t n : {0U, 1U, 4097U}) {
    check_scatter(test::policy(), test::random_values<int>(n, -9, 9), skewed_keys(n, 10),
                  test::random_values<float>(1024, 0, 5));
  }
}

}  // namespace group_test
