// build: sample
#include <impel/container/host_vector.h>
#include <impel/container/system_vectors.h>
#include <impel/iterator/counting_iterator.h>
#include <impel/memory/device_malloc.h>

#include <cmath>
#include <cstdint>
#include <iterator>
#include <list>
#include <sstream>

#include "random_edits.h"

namespace device_vector_test {

using ints = impel::device_vector<int>;

IMPEL_HOST_DEVICE inline void add_atomically(int* total, int amount) {
#if IMPEL_DEVICE_PASS
  atomicAdd(total, amount);
#else
  __atomic_fetch_add(total, amount, __ATOMIC_RELAXED);
#endif
}

struct census {
  int alive;
  int misuses;
};

/// Has no default constructor, and reports each use outside its lifetime.
class citizen {
 public:
  IMPEL_HOST_DEVICE citizen(census* count, int number) : count_(count), number_(number) {
    add_atomically(&count_->alive, 1);
  }

  IMPEL_HOST_DEVICE citizen(const citizen& other) : citizen(other.count_, other.number()) {}

  IMPEL_HOST_DEVICE citizen& operator=(const citizen& other) {
    if (mark_ != living) add_atomically(&other.count_->misuses, 1);
    number_ = other.number();
    return *this;
  }

  IMPEL_HOST_DEVICE ~citizen() {
    add_atomically(mark_ == living ? &count_->alive : &count_->misuses, -1);
    *static_cast<volatile int*>(&mark_) = 0;
  }

  IMPEL_HOST_DEVICE int number() const { return mark_ == living ? number_ : -1; }
  bool operator==(const citizen& other) const { return number() == other.number(); }

 private:
  static constexpr int living = 0x600d;
  census* count_;
  int number_;
  int mark_ = living;
};

TEST(DeviceVector, EditsAsAStdVectorDoes) {
  random_edits::expect_same_as_std_vector<ints>(400, [](int number) { return number; });
}

TEST(DeviceVector, ConstructsBeforeItAssignsAndDestroysAllItConstructs) {
  impel::universal_vector<census> count(1);
  random_edits::expect_same_as_std_vector<impel::device_vector<citizen>>(
      150, [&](int number) { return citizen(&count[0], number); });
  EXPECT_EQ(count[0].alive, 0);
  EXPECT_EQ(count[0].misuses, 0);
}

TEST(DeviceVector, ValueInitialisesNewElements) {
  for (const std::size_t n : test::lengths) {
    ints items(n, 7);
    EXPECT_TRUE(test::same(items, std::vector<int>(n, 7)));
    items.clear();
    items.resize(n);
    EXPECT_TRUE(test::same(items, std::vector<int>(n)));
    EXPECT_TRUE(test::same(ints(n), std::vector<int>(n)));
  }
}

struct has_default {
  int number = 5;
};

struct computes_default {
  IMPEL_HOST_DEVICE computes_default() : number(6) {}
  int number;
};

/// A constant to g++, and not to nvcc's front end.
struct folded_default {
  float number = sqrtf(49.0F);
};

TEST(DeviceVector, RunsDefaultConstructors) {
  const impel::device_vector<has_default> constant(100, impel::default_init);
  const impel::device_vector<computes_default> computed(100);
  EXPECT_EQ(has_default(constant[99]).number, 5);
  EXPECT_EQ(computes_default(computed[99]).number, 6);
  EXPECT_EQ(folded_default(impel::device_vector<folded_default>(100)[99]).number, 7.0F);
}

TEST(DeviceVector, LeavesElementsUnsetOnRequest) {
  ints items(3, 7);
  items.clear();
  items.resize(2, impel::no_init);
  items.resize(3, impel::default_init);
  EXPECT_TRUE(test::same(items, {7, 7, 7}));
  EXPECT_EQ(ints(4, impel::no_init).size(), 4U);
}

struct alignas(1024) wide {
  int number;
};

template <class Vector>
void expect_aligned_storage() {
  Vector items(1, wide{1});
  for (int number = 2; number < 10; ++number) {
    items.push_back(wide{number});
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(impel::raw_pointer_cast(items.data())) % 1024, 0U);
  }
  EXPECT_EQ(wide(items[4]).number, 5);
}

TEST(DeviceVector, AlignsOverAlignedElements) {
  expect_aligned_storage<impel::device_vector<wide>>();
  expect_aligned_storage<impel::universal_host_pinned_vector<wide>>();
}

TEST(DeviceVector, ConvertsAcrossSystemsAndElementTypes) {
  const ints from_std = std::vector<int>{1, 2, 3};
  const impel::host_vector<double> widened = from_std;
  ints narrowed = {9};
  narrowed = impel::host_vector<short>{4, 5};
  EXPECT_TRUE(test::same(widened, {1.0, 2.0, 3.0}));
  EXPECT_TRUE(test::same(narrowed, {4, 5}));
}

TEST(DeviceVector, TakesEveryKindOfInputIterator) {
  const std::list<int> listed{1, 2};
  std::istringstream text("3 4 5");
  const impel::counting_iterator<int> six(6);
  ints items(listed.begin(), listed.end());
  items.insert(items.begin() + 1, std::istream_iterator<int>(text), std::istream_iterator<int>());
  items.insert(items.end(), six, six + 2);
  EXPECT_TRUE(test::same(items, {1, 3, 4, 5, 2, 6, 7}));
  EXPECT_TRUE(test::same(ints(items.crbegin(), items.crbegin() + 3), {7, 6, 2}));
}

TEST(DeviceVector, AssignsFromAPartOfItself) {
  const std::vector<int> values = test::random_values<int>(40001);
  ints items = values;
  items.assign(items.begin() + 1, items.end());
  EXPECT_TRUE(test::same(items, {values.begin() + 1, values.end()}));
}

TEST(DeviceVector, CopiesAreIndependentAndMovesKeepTheMemory) {
  ints first{1, 2, 3};
  ints copy = first;
  copy[0] = 9;
  const auto memory = first.data();
  ints moved = std::move(first);
  EXPECT_EQ(moved.data(), memory);
  first = std::move(moved);
  swap(first, copy);
  EXPECT_EQ(copy.data(), memory);
  EXPECT_TRUE(test::same(copy, {1, 2, 3}));
  EXPECT_TRUE(test::same(first, {9, 2, 3}));
}

TEST(DeviceVector, ComparesWithVectorsOfAnySystem) {
  const ints items{1, 2, 3};
  EXPECT_TRUE(items == ints({1, 2, 3}));
  EXPECT_TRUE(items != ints({1, 2, 4}));
  EXPECT_TRUE(items != ints({1, 2}));
  EXPECT_TRUE(items == std::vector<int>({1, 2, 3}));
  EXPECT_TRUE(impel::host_vector<int>({1, 2, 0}) != items);
  EXPECT_TRUE(items < ints({1, 3}));
  EXPECT_TRUE(items > ints({1, 2}));
  EXPECT_FALSE(items < items);
}

TEST(DeviceVector, GrowsGeometrically) {
  ints items;
  int moves = 0;
  for (int i = 0; i < 1000; ++i) {
    const std::size_t before = items.capacity();
    items.push_back(i);
    moves += items.capacity() != before;
  }
  EXPECT_LE(moves, 11);
  EXPECT_EQ(items.front(), 0);
  EXPECT_EQ(items.back(), 999);
}

TEST(DeviceVector, RefusesImpossibleLengthsAndPositions) {
  ints items{1, 2};
  EXPECT_THROW(items.resize(SIZE_MAX), std::length_error);
  EXPECT_THROW(items.reserve(items.max_size() + 1), std::length_error);
  EXPECT_THROW(items.insert(items.begin(), items.max_size() - 1, 0), std::length_error);
  EXPECT_THROW(items.at(2), std::out_of_range);
  EXPECT_TRUE(test::same(items, {1, 2}));
}

/// Marks the elements that it makes, so that a test sees which of its members ran.
template <class T>
struct marking_allocator : impel::device_malloc_allocator<T> {
  int mark = 0;

  IMPEL_HOST_DEVICE void construct(T* place) { *place = mark; }
  IMPEL_HOST_DEVICE void construct(T* place, const T& value) { *place = value + mark; }
};

TEST(DeviceVector, ConstructsThroughItsAllocator) {
  marking_allocator<int> allocator;
  allocator.mark = 10;
  using marked = impel::device_vector<int, marking_allocator<int>>;
  EXPECT_TRUE(test::same(marked(2, allocator), {10, 10}));
  EXPECT_TRUE(test::same(marked(2, 1, allocator), {11, 11}));
  EXPECT_TRUE(test::same(marked({1, 2}, allocator), {11, 12}));
}

template <class T>
struct unsetting_allocator : impel::device_allocator<T> {
  IMPEL_HOST_DEVICE void construct(T* /*place*/) {}
};

TEST(DeviceVector, SkipsInitialisationWhenItsAllocatorDoes) {
  impel::device_vector<int, unsetting_allocator<int>> items(3, 7);
  items.clear();
  items.resize(3);
  EXPECT_TRUE(test::same(items, {7, 7, 7}));
}

TEST(UniversalVector, GivesTheHostTrueReferences) {
  impel::universal_vector<int> items = ints{1, 2};
  int& last = items.back();
  last = 5;
  items.insert(items.begin(), 2, last);
  EXPECT_TRUE(test::same(ints(items), {5, 5, 1, 5}));
  static_assert(
      std::is_same_v<impel::iterator_system_t<decltype(items.begin())>, impel::device_system_tag>);
}

TEST(DeviceVector, ReadsAFancyRangeOverItselfBeforeWriting) {
  random_edits::expect_reads_itself_before_writing(ints());
}

}  // namespace device_vector_test
