// sort_by with the keys and elements that only a CPU takes.
// build: cpu
#include <impel/iterator.h>
#include <impel/sort_by.h>
#include <impel/workspace.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <string>
#include <tuple>

#include "support/support.h"

namespace sort_by_strings_test {

struct person {
  std::string name;
  std::int64_t score;
  int id;

  const std::string& get_name() const { return name; }
  bool operator==(const person& other) const { return id == other.id && name == other.name; }
};

/// Names share prefixes of many lengths, repeat, and hold zeros and bytes above 127.
std::vector<person> random_people(std::size_t n, std::size_t longest_prefix) {
  test::random_bits bits(n);
  std::vector<person> people(n);
  int id = 0;
  for (person& each : people) {
    each.name.assign(bits.below(4) * longest_prefix / 3, 'a');
    for (std::size_t k = bits.below(11); k > 0; --k) each.name += "\0a\xf0"[bits.below(3)];
    each.score = (static_cast<std::int64_t>(bits.below(3)) - 1) * (std::int64_t{1} << 58) +
                 static_cast<std::int64_t>(bits.below(3));
    each.id = id++;
  }
  return people;
}

template <class Projection, class Less>
void expect_order(Projection projection, Less less) {
  const std::pair<std::size_t, std::size_t> shapes[] = {{2, 0}, {50, 3}, {20000, 30}, {300, 6141}};
  for (const auto& [n, longest_prefix] : shapes) {
    auto expected = random_people(n, longest_prefix);
    auto sorted = expected;
    std::stable_sort(expected.begin(), expected.end(), less);
    impel::sort_by(test::policy(), sorted.begin(), sorted.end(), projection);
    EXPECT_TRUE(sorted == expected) << n;
  }
}

bool by_name(const person& a, const person& b) { return a.name < b.name; }

TEST(SortByStrings, TakesPointersToMembersAndToMemberFunctions) {
  expect_order(&person::name, by_name);
  expect_order(&person::get_name, by_name);
}

TEST(SortByStrings, MixesStringsAndNumbersInEitherDirection) {
  expect_order([](const person& p) { return std::tie(p.name, p.score); },
               [](const person& a, const person& b) {
                 return std::tie(a.name, a.score) < std::tie(b.name, b.score);
               });
  expect_order(
      [](const person& p) {
        return impel::descending(std::make_pair(impel::descending(p.score), p.name));
      },
      [](const person& a, const person& b) {
        return std::tie(a.score, b.name) < std::tie(b.score, a.name);
      });
}

TEST(SortByStrings, FitsTheWorkspaceThatAQueryGives) {
  auto people = random_people(20000, 30);
  const auto job = [&](const auto& policy) {
    impel::sort_by(policy, people.begin(), people.end(), &person::name);
  };
  impel::workspace space(impel::device, impel::workspace_size(impel::device, job));
  job(impel::device(space));
  EXPECT_TRUE(std::is_sorted(people.begin(), people.end(), by_name));
}

TEST(SortByStrings, LeavesTheRangeAsItWasIfTheProjectionThrows) {
  const auto people = random_people(500, 30);
  auto sorted = people;
  const auto name_or_throw = [](const person& p) {
    if (p.id == 400) throw std::runtime_error("no name");
    return std::string_view(p.name);
  };
  EXPECT_THROW(impel::sort_by(test::policy(), sorted.begin(), sorted.end(), name_or_throw),
               std::runtime_error);
  EXPECT_TRUE(sorted == people);
}

TEST(SortByStrings, MovesElementsThatCannotBeCopiedAndComparesLongDoubles) {
  std::vector<std::unique_ptr<long double>> boxes;
  for (const long double x : {2.0L, std::nanl(""), 3.0L, -1.0L})
    boxes.push_back(std::make_unique<long double>(x));
  impel::sort_by(impel::seq, boxes.begin(), boxes.end(),
                 [](const auto& box) { return impel::descending(*box); });
  EXPECT_TRUE(std::isnan(*boxes[0]));
  EXPECT_EQ(std::tuple(*boxes[1], *boxes[2], *boxes[3]), std::tuple(3.0L, 2.0L, -1.0L));
}

}  // namespace sort_by_strings_test
