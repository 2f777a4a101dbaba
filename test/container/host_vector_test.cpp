#include <impel/container/host_vector.h>
#include <impel/iterator/transform_iterator.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>

#include "random_edits.h"

namespace host_vector_test {

TEST(HostVector, EditsStringsAsAStdVectorDoes) {
  random_edits::expect_same_as_std_vector<impel::host_vector<std::string>>(
      1000, [](int number) { return std::to_string(number) + " is too long to be held in place"; });
}

TEST(HostVector, HoldsMoveOnlyElements) {
  impel::host_vector<std::unique_ptr<int>> items(1);
  for (int i = 1; i < 5; ++i) items.push_back(std::make_unique<int>(i));
  items.emplace(items.begin() + 1, new int(9));
  items.erase(items.begin());
  ASSERT_EQ(items.size(), 5U);
  EXPECT_EQ(*items.front(), 9);
  EXPECT_EQ(*items.back(), 4);
}

struct node {
  int number;
  impel::host_vector<node> children;
};

TEST(HostVector, IsMovedIntoFromItselfOrFromOneOfItsElements) {
  impel::host_vector<node> roots{{1, {{2, {}}, {3, {}}}}};
  roots = std::move(roots[0].children);
  auto& same = roots;
  roots = std::move(same);
  ASSERT_EQ(roots.size(), 2U);
  EXPECT_EQ(roots[1].number, 3);
}

TEST(HostVector, WorksWithStandardAlgorithmsAndDeduction) {
  impel::host_vector items{3, 1, 2};
  std::sort(items.begin(), items.end());
  EXPECT_TRUE(test::same(items, {1, 2, 3}));
  EXPECT_TRUE(test::same(impel::host_vector(items.rbegin(), items.rend()), {3, 2, 1}));
  EXPECT_TRUE(test::same(impel::host_vector(2, 'a'), {'a', 'a'}));
}

/// Copying throws once the budget is spent.
struct fragile {
  static inline int alive = 0;
  static inline int budget = 0;
  int number;

  explicit fragile(int value) : number(value) { ++alive; }
  fragile(const fragile& other) : number(other.number) {
    if (budget-- == 0) throw std::runtime_error("no more copies");
    ++alive;
  }
  fragile& operator=(const fragile&) = default;
  ~fragile() { --alive; }
};

TEST(HostVector, IsUnchangedWhenACopyThrows) {
  for (const std::size_t capacity : {4U, 20U}) {
    bool threw = true;
    for (int budget = 0; threw; ++budget) {
      fragile::budget = -1;
      impel::host_vector<fragile> items;
      items.reserve(capacity);
      for (int i = 0; i < 4; ++i) items.emplace_back(i);
      fragile::budget = budget;
      try {
        items.insert(items.begin() + 2, 3, fragile(9));
        threw = false;
        EXPECT_GE(budget, 3);
      } catch (const std::runtime_error&) {
        ASSERT_EQ(items.size(), 4U);
        EXPECT_EQ(items[2].number, 2);
      }
      EXPECT_EQ(static_cast<std::size_t>(fragile::alive), items.size());
    }
  }
}

struct arena {
  std::size_t held = 0;
  std::size_t limit = SIZE_MAX;
  int destroyed = 0;
};

template <bool Propagates>
struct arena_allocator {
  using value_type = int;
  using propagate_on_container_copy_assignment = std::bool_constant<Propagates>;
  using propagate_on_container_move_assignment = std::bool_constant<Propagates>;
  using propagate_on_container_swap = std::bool_constant<Propagates>;
  arena* source;

  int* allocate(std::size_t n) {
    if (source->held + n > source->limit) throw std::bad_alloc();
    source->held += n;
    return new int[n];
  }

  void deallocate(int* memory, std::size_t n) {
    source->held -= n;
    delete[] memory;
  }

  void destroy(int* /*place*/) { ++source->destroyed; }
  bool operator==(const arena_allocator& other) const { return source == other.source; }
};

template <bool Propagates>
using arena_vector = impel::host_vector<int, arena_allocator<Propagates>>;

TEST(HostVector, TakesAPropagatingAllocatorAlong) {
  arena first;
  arena second;
  arena_vector<true> a({1, 2, 3}, {&first});
  arena_vector<true> b({4}, {&second});
  swap(a, b);
  EXPECT_EQ(a.get_allocator().source, &second);
  a = b;
  EXPECT_EQ(first.held, 6U);
  EXPECT_EQ(second.held, 0U);
  a = arena_vector<true>({5, 6}, {&second});
  EXPECT_EQ(first.held, 3U);
  EXPECT_EQ(a.get_allocator().source, &second);
  EXPECT_TRUE(test::same(a, {5, 6}));
}

TEST(HostVector, KeepsAnAllocatorThatDoesNotPropagate) {
  arena first;
  arena second;
  arena_vector<false> a({1, 2, 3}, {&first});
  arena_vector<false> b({4}, {&second});
  EXPECT_THROW(swap(a, b), impel::detail::allocator_mismatch_on_swap);
  b = a;
  EXPECT_EQ(second.held, 3U);
  b.push_back(4);
  a = std::move(b);
  EXPECT_EQ(a.get_allocator().source, &first);
  EXPECT_EQ(first.held, 4U);
  EXPECT_TRUE(test::same(a, {1, 2, 3, 4}));
}

TEST(HostVector, DestroysThroughItsAllocator) {
  arena memory;
  arena_vector<false>({1, 2, 3}, {&memory}).pop_back();
  EXPECT_EQ(memory.destroyed, 3);
  EXPECT_EQ(memory.held, 0U);
}

TEST(HostVector, IsUnchangedWhenMemoryRunsOut) {
  arena memory;
  memory.limit = 4;
  arena_vector<false> items({1, 2, 3}, {&memory});
  EXPECT_THROW(items.push_back(4), std::bad_alloc);
  EXPECT_THROW(items.assign(5, 0), std::bad_alloc);
  EXPECT_THROW(items.insert(items.begin(), 0), std::bad_alloc);
  EXPECT_TRUE(test::same(items, {1, 2, 3}));
}

TEST(HostVector, ReadsAFancyRangeOverItselfBeforeWriting) {
  random_edits::expect_reads_itself_before_writing(impel::host_vector<int>());
  impel::host_vector<std::string> words{"a", "b", "c"};
  const auto mirrored = impel::make_transform_iterator(impel::counting_iterator<std::size_t>(0),
                                                       [&](std::size_t i) { return words[2 - i]; });
  words.assign(mirrored, mirrored + 3);
  EXPECT_EQ(words, (std::vector<std::string>{"c", "b", "a"}));
}

}  // namespace host_vector_test
