// build: sample
// Iterators whose elements and proxies refer into the iterator itself.
#include <impel/iterator/lasting.h>

#include <impel/algorithm.h>
#include <impel/iterator.h>

#include <iterator>
#include <list>
#include <memory>
#include <numeric>
#include <string>
#include <vector>

#include "support/support.h"

namespace lasting_test {

using ints = std::vector<int>;
constexpr int n = 3000;

ints from(int first, int step = 1) {
  ints numbers(n);
  for (int& number : numbers) number = std::exchange(first, first + step);
  return numbers;
}

/// An iterator over the positions `at`. It spoils itself as it ends, so that a late use shows.
template <class Derived, class Value, class Reference,
          class Traversal = impel::random_access_traversal_tag>
struct positioned
    : impel::iterator_facade<Derived, Value, impel::any_system_tag, Traversal, Reference> {
  int at = 0;
  int* memory = nullptr;

  positioned() = default;
  positioned(const positioned&) = default;
  positioned& operator=(const positioned&) = default;
  IMPEL_HOST_DEVICE ~positioned() { *static_cast<volatile int*>(&at) = 0; }

  IMPEL_HOST_DEVICE bool equal(const positioned& other) const { return at == other.at; }
  IMPEL_HOST_DEVICE void increment() { ++at; }
  IMPEL_HOST_DEVICE void decrement() { --at; }
  IMPEL_HOST_DEVICE void advance(std::ptrdiff_t steps) { at += static_cast<int>(steps); }
  IMPEL_HOST_DEVICE std::ptrdiff_t distance_to(const positioned& other) const {
    return other.at - at;
  }
};

struct numbers : positioned<numbers, int, const int&> {
  IMPEL_HOST_DEVICE const int& dereference() const { return at; }
};

struct cached : positioned<cached, int, int&> {
  mutable int cache = 0;

  IMPEL_HOST_DEVICE int& dereference() const { return cache = at; }
  IMPEL_HOST_DEVICE int operator[](std::ptrdiff_t i) const { return at + static_cast<int>(i); }
};

struct stored : positioned<stored, int, const int&> {
  IMPEL_HOST_DEVICE const int& dereference() const { return memory[at]; }
};

struct own_proxy : positioned<own_proxy, void, const own_proxy&> {
  IMPEL_HOST_DEVICE const own_proxy& dereference() const { return *this; }
  IMPEL_HOST_DEVICE void operator=(int value) const { memory[at] = value; }  // NOLINT(*-assign*)
};

struct back_pointer {
  const int* at;
  int* memory;

  IMPEL_HOST_DEVICE operator int() const { return memory[*at]; }  // NOLINT(google-explicit-*)
  IMPEL_HOST_DEVICE void operator=(int value) const { memory[*at] = value; }  // NOLINT(*-assign*)
};

struct pointed_at : positioned<pointed_at, int, back_pointer> {
  IMPEL_HOST_DEVICE back_pointer dereference() const { return {&at, memory}; }
};

template <class Iterator>
Iterator over(test::vector<int>& items) {
  Iterator first;
  first.memory = impel::raw_pointer_cast(items.data());
  return first;
}

struct same_element {
  IMPEL_HOST_DEVICE const int& operator()(const int& x) const { return x; }
};

struct add_members {
  template <class Row>
  IMPEL_HOST_DEVICE int operator()(const Row& row) const {
    return impel::get<0>(row) + impel::get<1>(row);
  }
};

template <class Iterator>
ints copied(Iterator first) {
  test::vector<int> out(n);
  impel::copy(test::policy(), first, first + n, out.begin());
  return test::to_host(out);
}

TEST(StashingInput, IsReadByAlgorithmsAndThroughAdaptors) {
  const numbers first;
  EXPECT_EQ(impel::reduce(test::policy(), first, first + n), n * (n - 1) / 2);
  EXPECT_EQ(impel::reduce(test::policy(), cached(), cached() + n), n * (n - 1) / 2);
  EXPECT_TRUE(test::same(copied(first), from(0)));
  EXPECT_TRUE(test::same(copied(impel::make_reverse_iterator(first + n)), from(n - 1, -1)));
  EXPECT_TRUE(test::same(copied(std::make_move_iterator(first)), from(0)));
  EXPECT_TRUE(test::same(copied(impel::make_permutation_iterator(first + 1, first)), from(1)));
  EXPECT_TRUE(test::same(copied(impel::make_transform_iterator(first, same_element{})), from(0)));
  const auto rows = impel::make_zip_iterator(first, first + 1);
  EXPECT_TRUE(test::same(copied(impel::make_transform_iterator(rows, add_members{})), from(1, 2)));
}

TEST(StashingInput, IsReadDirectlyThroughAdaptors) {
  const numbers first;
  EXPECT_EQ(first[5], 5);
  EXPECT_EQ(*impel::make_reverse_iterator(first + 5), 4);
  EXPECT_EQ(impel::make_reverse_iterator(first + 5)[1], 3);
  EXPECT_EQ(*impel::make_permutation_iterator(first + 2, first + 3), 5);
  EXPECT_EQ(*impel::offset_iterator(first, 7), 7);
  EXPECT_EQ(impel::make_strided_iterator(first, 3)[2], 6);
  EXPECT_EQ(impel::make_transform_iterator(first, same_element{})[4], 4);
  EXPECT_EQ(impel::get<1>(impel::make_zip_iterator(first, first + 1)[4]), 5);
  EXPECT_EQ(impel::get<0>(*impel::make_reverse_iterator(impel::make_zip_iterator(first + 4))), 3);
}

struct listed : positioned<listed, int, const int&, impel::forward_traversal_tag> {
  const int& dereference() const { return at; }
};

TEST(StashingInput, WithoutRandomAccessGivesTwoElementsAtOnce) {
  const listed first;
  const listed last = impel::next(impel::next(impel::next(first)));
  EXPECT_EQ(impel::unique_count(impel::seq, first, last), 3);
  EXPECT_FALSE(impel::is_sorted(impel::seq, first, last, impel::greater<>{}));
}

struct position_in {
  const int* memory;

  IMPEL_HOST_DEVICE int operator()(const int& x) const { return static_cast<int>(&x - memory); }
  IMPEL_HOST_DEVICE int operator()(const impel::tuple<const int&, const int&>& row) const {
    return (*this)(impel::get<1>(row));
  }
};

TEST(UsersIterator, ShowsFunctorsTheElementInMemory) {
  test::vector<int> items(n), out(n);
  const auto first = over<stored>(items);
  const position_in position{first.memory};
  impel::transform(test::policy(), first, first + n, out.begin(), position);
  EXPECT_TRUE(test::same(out, from(0)));
  const auto rows = impel::make_zip_iterator(numbers(), impel::make_reverse_iterator(first + n));
  impel::transform(test::policy(), rows, rows + n, out.begin(), position);
  EXPECT_TRUE(test::same(out, from(n - 1, -1)));
}

TEST(UsersIterator, OverAZipWritesToItsRanges) {
  using zip = impel::zip_iterator<impel::tuple<int*, const int*>>;
  struct adapted : impel::iterator_adaptor<adapted, zip> {
    explicit adapted(zip place) : iterator_adaptor_(place) {}
  };
  int sums[] = {0, 0};
  const int items[] = {4, 5};
  const adapted first(zip(&sums[0], &items[0]));
  impel::for_each(impel::seq, first, first + 2,
                  [](auto row) { impel::get<0>(row) += impel::get<1>(row); });
  EXPECT_EQ(sums[1], 5);
}

struct point {
  int x;
};

/// All that a hand-written output may have.
template <class T>
struct bare {
  T* at;

  T& operator*() const { return *at; }
  bare operator+(std::ptrdiff_t i) const { return {at + i}; }
  std::ptrdiff_t operator-(bare other) const { return at - other.at; }
};

TEST(UsersIterator, WithNoSubscriptIsChangedInPlace) {
  int items[] = {1, 2};
  impel::fill_n(impel::seq, bare<int>{items}, 2, 5);
  impel::for_each_n(impel::seq, bare<int>{items}, 2, [](int& x) { ++x; });
  EXPECT_EQ(items[1], 6);
  point points[] = {{1}, {2}};
  impel::for_each_n(impel::seq, bare<point>{points}, 2, [](point& p) { ++p.x; });
  EXPECT_EQ(points[1].x, 3);
}

struct record_position {
  position_in position;
  int* out;

  IMPEL_HOST_DEVICE void operator()(const int& x) const {
    if (0 <= position(x) && position(x) < n) out[position(x)] = position(x);
  }
};

TEST(UsersIterator, ShowsForEachTheElementInMemory) {
  test::vector<int> items(n), out(n);
  const auto first = over<stored>(items);
  impel::for_each(test::policy(), first, first + n,
                  record_position{{first.memory}, impel::raw_pointer_cast(out.data())});
  EXPECT_TRUE(test::same(out, from(0)));
}

TEST(UsersIterator, TooSmallToHoldItsElementIsReversedByReference) {
  const std::list<point> points{{1}, {2}};
  EXPECT_EQ(&impel::make_reverse_iterator(points.end())->x, &points.back().x);
}

TEST(UsersIterator, SortsMoveOnlyElements) {
  using owner = std::unique_ptr<int>;
  struct adapted : impel::iterator_adaptor<adapted, owner*> {
    explicit adapted(owner* place) : iterator_adaptor_(place) {}
  };
  owner items[] = {std::make_unique<int>(2), std::make_unique<int>(1)};
  impel::sort(impel::seq, adapted(items), adapted(items + 2),
              [](const owner& a, const owner& b) { return *a < *b; });
  EXPECT_EQ(*items[0], 1);
}

template <class Output>
void expect_takes_writes() {
  test::vector<int> items(n);
  const auto out = over<Output>(items);
  const impel::counting_iterator<int> first(1);
  impel::copy(test::policy(), first, first + n, out);
  EXPECT_TRUE(test::same(items, from(1)));
  impel::copy(test::policy(), first, first + n, impel::make_reverse_iterator(out + n));
  EXPECT_TRUE(test::same(items, from(n, -1)));
  impel::copy(test::policy(), first, first + n,
              impel::make_transform_output_iterator(out, impel::negate<int>{}));
  EXPECT_TRUE(test::same(items, from(-1, -1)));
}

TEST(StashingOutput, ThatIsItsOwnProxyTakesEveryWrite) { expect_takes_writes<own_proxy>(); }

TEST(StashingOutput, WhoseProxyPointsBackTakesEveryWrite) { expect_takes_writes<pointed_at>(); }

TEST(StashingOutput, IsSwappedAndSortedInAZip) {
  auto keys = test::to_device(from(0));
  auto values = keys;
  const auto first = over<pointed_at>(keys);
  impel::reverse(test::policy(), first, first + n);
  EXPECT_TRUE(test::same(keys, from(n - 1, -1)));
  const auto rows = impel::make_zip_iterator(first, values.begin());
  impel::sort(test::policy(), rows, rows + n);
  EXPECT_TRUE(test::same(keys, from(0)));
  EXPECT_TRUE(test::same(values, from(n - 1, -1)));
}

/// `Reference` refers into the functor, which counts its copies.
template <class Reference>
struct table {
  int* copies;
  mutable ints entries{10, 11, 12, 13};

  explicit table(int* count) : copies(count) {}
  table(const table& other) : copies(other.copies) { ++*copies; }
  table& operator=(const table&) = delete;
  ~table() { entries.assign(entries.size(), 0); }

  Reference operator()(int i) const { return entries[static_cast<std::size_t>(i % 4)]; }
  void operator()(std::ptrdiff_t /*position*/, int /*value*/) const {}
};

template <class Reference>
void expect_table_outlives_its_entries() {
  int copies = 0;
  int places[] = {1, 2, 3};
  const auto first = impel::make_transform_iterator(&places[0], table<Reference>(&copies));
  const auto backwards = impel::make_reverse_iterator(first + 3);
  const auto permuted = impel::make_permutation_iterator(first, &places[0]);
  const auto rows = impel::make_zip_iterator(first, first);
  const auto strided = impel::make_strided_iterator(first, 2);
  const impel::offset_iterator shifted(first, 1);
  copies = 0;
  const int& entry = first[1];
  EXPECT_EQ(entry, 12);
  EXPECT_EQ(*backwards + backwards[1], 13 + 12);
  EXPECT_EQ(*permuted + permuted[1], 12 + 13);
  EXPECT_EQ(impel::get<1>(rows[2]) + strided[1] + *shifted, 13 + 13 + 12);
  EXPECT_EQ(copies, 0);
}

TEST(FunctorWithATable, OutlivesTheEntriesThatItReturns) {
  expect_table_outlives_its_entries<const int&>();
  expect_table_outlives_its_entries<int&>();
  int copies = 0;
  int place = 2;
  const auto first = impel::make_transform_iterator(&place, table<const int&>(&copies));
  EXPECT_EQ(*std::make_reverse_iterator(first + 1), 12);
}

TEST(FunctorWithATable, IsNotCopiedForEachElement) {
  int copies = 0;
  const table<int> function(&copies);
  const ints in = from(0);
  const auto copies_for = [&](auto out) {
    copies = 0;
    impel::copy(impel::seq, in.begin(), in.end(), out);
    impel::transform(impel::seq, in.begin(), in.end(), out, impel::identity<int>{});
    return copies;
  };
  ints out(n);
  const auto transformed = impel::make_transform_output_iterator(out.begin(), function);
  EXPECT_LT(copies_for(transformed), n / 10);
  EXPECT_LT(copies_for(impel::make_transform_output_iterator(transformed, function)), n / 10);
  EXPECT_LT(copies_for(impel::make_tabulate_output_iterator(function)), n / 10);
  EXPECT_LT(
      copies_for(impel::make_transform_input_output_iterator(out.begin(), function, function)),
      n / 10);
  EXPECT_LT(copies_for(impel::make_transform_output_iterator(std::back_inserter(out), function)),
            n / 10);
}

}  // namespace lasting_test
