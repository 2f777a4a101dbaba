// Each iterator is read directly, through its view, and by the standard's algorithms.
#include <gtest/gtest.h>
#include <impel/iterator/constant_iterator.h>
#include <impel/iterator/counting_iterator.h>
#include <impel/iterator/discard_iterator.h>
#include <impel/iterator/offset_iterator.h>
#include <impel/iterator/permutation_iterator.h>
#include <impel/iterator/retag.h>
#include <impel/iterator/reverse_iterator.h>
#include <impel/iterator/shuffle_iterator.h>
#include <impel/iterator/strided_iterator.h>
#include <impel/iterator/tabulate_output_iterator.h>
#include <impel/iterator/transform_input_output_iterator.h>
#include <impel/iterator/transform_iterator.h>
#include <impel/iterator/transform_output_iterator.h>
#include <impel/iterator/zip_iterator.h>

#include <algorithm>
#include <list>
#include <memory>
#include <numeric>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "support/data.h"

namespace fancy_iterators_test {

using ints = std::vector<int>;

template <class Iterator>
auto view_of(Iterator iterator) {
  return impel::detail::to_view<impel::detail::side::host>(iterator);
}

/// Checks every random-access operation, and the view, against the elements expected.
template <class Iterator>
void expect_yields(Iterator first, const ints& expected) {
  const auto n = static_cast<int>(expected.size());
  const Iterator last = first + n;
  EXPECT_TRUE(last - first == n && first - last == -n && n + first == last && last - n == first);
  EXPECT_TRUE(first < last && last > first && first <= first && last >= first && first != last);

  ints forwards, backwards, indexed, viewed, shifted;
  Iterator position = last;
  for (position = first; position != last;) forwards.push_back(static_cast<int>(*position++));
  while (position != first) backwards.insert(backwards.begin(), static_cast<int>(*--position));
  for (int i = 0; i < n; ++i) {
    indexed.push_back(static_cast<int>(first[i]));
    viewed.push_back(static_cast<int>(view_of(first)[i]));
    shifted.push_back(static_cast<int>((view_of(last) + -1)[i + 1 - n]));
  }
  for (const ints& seen : {forwards, backwards, indexed, viewed, shifted})
    EXPECT_EQ(seen, expected);
}

TEST(CountingIterator, CountsByOneOrByAStride) {
  expect_yields(impel::make_counting_iterator(-1), {-1, 0, 1});
  expect_yields(impel::make_counting_iterator(10, -3), {10, 7, 4});
  expect_yields(impel::make_counting_iterator<4>(1), {1, 5, 9});
  expect_yields(impel::make_counting_iterator(2.0F), {2, 3, 4});
  expect_yields(impel::counting_iterator<unsigned char>(250), {250, 251, 252});
  const impel::counting_iterator<int, impel::host_system_tag> on_host =
      impel::make_counting_iterator(3);
  EXPECT_EQ(*on_host, 3);
}

TEST(CountingIterator, DistancesDoNotOverflowTheCountedType) {
  EXPECT_EQ(
      impel::make_counting_iterator(2'000'000'000) - impel::make_counting_iterator(-2'000'000'000),
      4'000'000'000);
  EXPECT_EQ(impel::make_counting_iterator(1U) - impel::make_counting_iterator(3U), -2);
}

TEST(CountingIterator, AFloatDependsOnlyOnItsPosition) {
  const auto first = impel::make_counting_iterator(-7.3F, 0.1F);
  const auto view = view_of(first);
  auto walked = first;
  for (int i = 0; i < 200; ++i, ++walked) {
    ASSERT_EQ((first + 200) - walked, 200 - i);
    ASSERT_EQ(*walked, first[i]);
    ASSERT_EQ((view + i)[200 - i], view[200]);
    ASSERT_EQ(view_of(walked)[200 - i], view[200]);
  }
  const std::ptrdiff_t far = (std::ptrdiff_t{1} << 32) + 1;
  EXPECT_EQ((first + far) - first, far);
}

TEST(CountingIterator, TheDistanceToAnotherFloatIsInWholeSteps) {
  const auto first = impel::make_counting_iterator(0.1F);
  for (int n = 0; n < 1000; ++n) ASSERT_EQ(impel::make_counting_iterator(first[n]) - first, n);
  EXPECT_EQ(impel::make_counting_iterator(3.0F) - first, 2);
}

TEST(ConstantIterator, RepeatsItsValue) {
  expect_yields(impel::make_constant_iterator(7), {7, 7, 7});
  EXPECT_EQ(impel::make_constant_iterator(7, 5) - impel::make_constant_iterator(7, 2), 3);
}

TEST(DiscardIterator, CountsWhatItDrops) {
  const ints items{1, 2, 3};
  EXPECT_EQ(std::copy(items.begin(), items.end(), impel::make_discard_iterator()),
            impel::make_discard_iterator(3));
}

TEST(TransformIterator, AppliesItsFunctionAndStaysAssignableWithALambda) {
  ints items{1, 2, 3};
  int factor = 10;
  expect_yields(impel::make_transform_iterator(items.begin(), [=](int x) { return factor * x; }),
                {10, 20, 30});
}

TEST(TransformIterator, ConvertsToAnExplicitReference) {
  const auto halve = [](int x) { return x / 2.0; };
  using counter = impel::counting_iterator<int>;
  const impel::transform_iterator<std::decay_t<decltype(halve)>, counter, int> halves(counter(3),
                                                                                      halve);
  static_assert(std::is_same_v<decltype(view_of(halves)[0]), int>);
  expect_yields(halves, {1, 2, 2});
}

TEST(TransformIterator, IsWritableWhenItsFunctionReturnsAReference) {
  ints items(4);
  const auto evens = impel::make_transform_iterator(
      impel::make_counting_iterator(0), [p = items.data()](int i) -> int& { return p[i + i]; });
  evens[0] = 5;
  view_of(evens)[1] = 6;
  EXPECT_EQ(items, (ints{5, 0, 6, 0}));
}

TEST(TransformIterator, NeverReturnsAReferenceIntoATemporary) {
  const auto same = [](const long& x) -> const long& { return x; };
  ints items{4, 5};
  const auto converted = impel::make_transform_iterator(items.data(), same);
  static_assert(std::is_same_v<decltype(*converted), long>);
  expect_yields(converted, {4, 5});
  expect_yields(impel::make_transform_iterator(impel::make_counting_iterator(4L), same), {4, 5});

  // The destructor makes a late read show in a build without optimisation too.
  struct wiped {
    wiped(int x) : value(x) {}  // NOLINT(google-explicit-constructor)
    wiped(const wiped&) = default;
    ~wiped() { value = -1; }
    volatile int value;
  };
  const auto only = [](const wiped& x) -> const wiped& { return x; };
  const auto second = [](int, const wiped& x) -> const wiped& { return x; };
  const auto pairs = impel::make_zip_iterator(items.data(), items.data());
  EXPECT_EQ(int{(*impel::make_transform_iterator(items.data(), only)).value}, 4);
  EXPECT_EQ(int{(*impel::make_transform_iterator(pairs, second)).value}, 4);
}

TEST(TransformIterator, GivesAViewOfTheElementAndNotOfACopy) {
  using entry = std::pair<int, std::string>;
  auto name_of = [](const entry& x) -> const std::string& { return x.second; };
  std::vector<entry> entries{{1, "a name that is too long to be held in place"}};
  const impel::transform_iterator<decltype(name_of), entry*, std::string_view> names(entries.data(),
                                                                                     name_of);
  EXPECT_TRUE((*names).data() == entries[0].second.data());
  EXPECT_TRUE(view_of(names)[0].data() == entries[0].second.data());
}

TEST(TransformIterator, GivesAGenericFunctionTheValuesOfAZip) {
  ints items{1, 2};
  const auto bump = [](auto copy) { return ++impel::get<0>(copy); };
  expect_yields(impel::make_transform_iterator(impel::make_zip_iterator(items.data()), bump),
                {2, 3});
  EXPECT_EQ(items, (ints{1, 2}));
}

TEST(ReverseIterator, WalksBackwards) {
  ints items{1, 2, 3};
  expect_yields(impel::make_reverse_iterator(items.end()), {3, 2, 1});
  expect_yields(items.rbegin(), {3, 2, 1});
  std::list<int> linked{1, 2};
  EXPECT_EQ(*++impel::make_reverse_iterator(linked.end()), 1);
}

TEST(PermutationIterator, GathersAndScatters) {
  ints items{10, 11, 12, 13};
  const std::size_t order[] = {3, 0, 2};
  const auto permuted = impel::make_permutation_iterator(items.begin(), &order[0]);
  expect_yields(permuted, {13, 10, 12});
  std::sort(permuted, permuted + 3);
  EXPECT_EQ(items, (ints{12, 11, 13, 10}));
}

TEST(StridedIterator, SkipsElements) {
  ints items{0, 1, 2, 3, 4, 5};
  expect_yields(impel::make_strided_iterator(items.begin(), 2), {0, 2, 4});
  expect_yields(impel::make_strided_iterator<3>(items.begin()), {0, 3});
}

TEST(OffsetIterator, ReadsAnIndirectOffsetAtEachAccess) {
  ints items{0, 1, 2, 3, 4, 5};
  expect_yields(impel::offset_iterator(items.begin(), 2), {2, 3, 4});
  int offset = 1;
  const impel::offset_iterator indirect(items.begin(), &offset);
  const auto view = view_of(indirect);
  offset = 3;
  EXPECT_EQ(view[1], 4);
  expect_yields(indirect, {3, 4});
}

TEST(OffsetIterator, MovesFurtherThanItsOffsetsTypeHolds) {
  const impel::offset_iterator first(impel::counting_iterator<std::int64_t>(10), 2U);
  for (const std::int64_t n : {std::int64_t{-5}, std::int64_t{1} << 32}) {
    EXPECT_EQ(first[n], 12 + n);
    EXPECT_EQ(view_of(first + n)[0], 12 + n);
    EXPECT_EQ((first + n) - first, n);
  }
}

TEST(Retag, KeepsTheElements) {
  expect_yields(impel::retag<impel::host_system_tag>(impel::make_counting_iterator(10)), {10, 11});
}

TEST(ShuffleIterator, YieldsEachIndexOnceInAnOrderThatFollowsTheSeed) {
  for (const int n : {1, 2, 16, 17, 100, 1000}) {
    const auto first = impel::make_shuffle_iterator(n, test::random_bits(1));
    ints order(first, first + n);
    ints rising(order.size());
    std::iota(rising.begin(), rising.end(), 0);
    EXPECT_TRUE(std::is_permutation(order.begin(), order.end(), rising.begin())) << n;
    if (n < 100) continue;
    expect_yields(first, order);
    const auto other = impel::make_shuffle_iterator(n, test::random_bits(2));
    EXPECT_NE(order, ints(other, other + n));
  }
}

TEST(ZipIterator, TheStandardSortMovesWholeRows) {
  ints keys{3, 1, 2};
  std::vector<char> values{'c', 'a', 'b'};
  const auto rows = impel::make_zip_iterator(impel::make_tuple(keys.begin(), values.begin()));
  std::sort(rows, rows + 3);
  std::reverse(rows, rows + 2);
  EXPECT_EQ(keys, (ints{2, 1, 3}));
  EXPECT_EQ(values, (std::vector<char>{'b', 'a', 'c'}));
}

TEST(ZipIterator, IsMadeFromIteratorsOrFromAnyTuple) {
  int a[] = {1, 2};
  using zip = impel::zip_iterator<impel::tuple<int*, int*>>;
  const zip made[] = {impel::make_zip_iterator(a, a + 1), impel::zip_iterator(&a[0], a + 1),
                      impel::make_zip_iterator(std::make_tuple(&a[0], a + 1))};
  for (const zip& each : made) EXPECT_TRUE(*each == impel::make_tuple(1, 2));
  const impel::zip_iterator<impel::tuple<const int*, const int*>> constant = made[0];
  EXPECT_TRUE(constant == made[0] && made[0] + 1 > constant);
}

TEST(TransformOutputIterator, TransformsWhatIsWritten) {
  const auto negate = [](int x) { return -x; };
  ints out(2);
  const auto negated = impel::make_transform_output_iterator(out.begin(), negate);
  *negated = 1;
  view_of(negated)[1] = 2;
  view_of(impel::make_transform_output_iterator(std::back_inserter(out), negate))[0] = 3;
  EXPECT_EQ(out, (ints{-1, -2, -3}));
}

TEST(TabulateOutputIterator, PassesThePositionAlong) {
  ints out(3);
  const auto sink = impel::make_tabulate_output_iterator(
      [p = out.data()](std::ptrdiff_t i, int x) { p[2 - i] = x; });
  *sink = 5;
  view_of(sink + 1)[1] = 7;
  EXPECT_EQ(out, (ints{7, 0, 5}));
}

TEST(OutputIterators, HandOnWhatCanOnlyMove) {
  ints out(2);
  *impel::make_transform_output_iterator(out.begin(), [](auto held) { return *held; }) =
      std::make_unique<int>(4);
  impel::make_tabulate_output_iterator([&](std::ptrdiff_t i, auto held) { out[i] = *held; })[1] =
      std::make_unique<int>(5);
  EXPECT_EQ(out, (ints{4, 5}));
}

static_assert(sizeof(impel::counting_iterator<int>) == sizeof(int));
static_assert(sizeof(impel::make_counting_iterator(0, 2)) == 2 * sizeof(int));

TEST(TransformInputOutputIterator, ReadsAndWritesThroughItsTwoFunctions) {
  ints stored{30, 10, 20};
  const auto tens = impel::make_transform_input_output_iterator(
      stored.begin(), [](int x) { return x / 10; }, [](int x) { return x * 10; });
  expect_yields(tens, {3, 1, 2});
  std::sort(tens, tens + 3);
  view_of(tens)[0] = view_of(tens)[2];
  EXPECT_EQ(stored, (ints{30, 20, 30}));
}

/// Repeats each element of its base.
template <class Base>
class stutter : public impel::iterator_adaptor<stutter<Base>, Base> {
 public:
  using super_t = impel::iterator_adaptor<stutter<Base>, Base>;
  stutter(Base first, int times) : super_t(first), first_(first), times_(times) {}

 private:
  friend class impel::iterator_core_access;
  typename super_t::reference dereference() const {
    return first_[(this->base() - first_) / times_];
  }

  Base first_;
  int times_;
};

class squares : public impel::iterator_facade<squares, int, impel::any_system_tag,
                                              impel::random_access_traversal_tag, int, int> {
  friend class impel::iterator_core_access;
  int dereference() const { return root_ * root_; }
  bool equal(const squares& other) const { return root_ == other.root_; }
  void increment() { ++root_; }
  void decrement() { --root_; }
  void advance(int n) { root_ += n; }
  int distance_to(const squares& other) const { return other.root_ - root_; }

  int root_ = 0;
};

TEST(UsersIterators, NeedOnlyTheirPrivateCoreOperations) {
  ints items{1, 2, 0, 0};
  expect_yields(stutter<int*>(items.data(), 2), {1, 1, 2, 2});
  expect_yields(squares(), {0, 1, 4, 9});
}

}  // namespace fancy_iterators_test
