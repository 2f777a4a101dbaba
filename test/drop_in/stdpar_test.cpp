// Every form of the standard's algorithms under par_unseq, beside the same call with no policy.
// build: drop_in gpu costly
#include <gtest/gtest.h>

#include <thrust/system/hip/hipstdpar/hipstdpar_lib.hpp>

#include "support/data.h"
#include "support/functors.h"
#include "support/misuse.h"

namespace stdpar_test {

/// Stands for a host's heap that the GPU reaches.
template <class T>
struct shared_allocator {
  using value_type = T;

  T* allocate(std::size_t n) { return impel::universal_allocator<T>().allocate(n).get(); }
  void deallocate(T* memory, std::size_t n) {
    impel::universal_allocator<T>().deallocate(impel::universal_ptr<T>(memory), n);
  }
  bool operator==(const shared_allocator& /*other*/) const { return true; }
  bool operator!=(const shared_allocator& /*other*/) const { return false; }
};

using array = std::vector<int, shared_allocator<int>>;
using iterator = array::iterator;

constexpr int n = 300;

/// One array holds them all: random items, then two sorted ranges, then room for outputs.
struct ranges {
  ranges() {
    const auto items = test::random_values<int>(3 * n, 0, 9);
    std::copy(items.begin(), items.end(), a);
    std::sort(b, c);
    std::sort(c, out);
  }

  std::vector<std::ptrdiff_t> plain(iterator position) const { return {position - a}; }
  std::vector<std::ptrdiff_t> plain(std::ptrdiff_t value) const { return {value}; }
  std::vector<std::ptrdiff_t> plain(std::pair<iterator, iterator> both) const {
    return {both.first - a, both.second - a};
  }

  array all = array(5 * n, -1);
  iterator a = all.begin(), b = a + n, c = b + n, out = c + n;
};

template <class Call, class... Policy>
auto outcome_of(Call call, Policy... policy) {
  const ranges r;
  std::vector<std::ptrdiff_t> outcome;
  if constexpr (std::is_void_v<decltype(call(r.a, r.b, r.c, r.out, std::execution::seq))>) {
    call(r.a, r.b, r.c, r.out, policy...);
  } else {
    outcome = r.plain(call(r.a, r.b, r.c, r.out, policy...));
  }
  outcome.insert(outcome.end(), r.all.begin(), r.all.end());
  return outcome;
}

template <class Call>
void expect_the_same(const char* text, Call call) {
  const auto expected = outcome_of(call);
#if IMPEL_EMULATED
  emulator::reset_counts();
#endif
  EXPECT_EQ(outcome_of(call, std::execution::par_unseq), expected) << text;
#if IMPEL_EMULATED
  EXPECT_GT(emulator::counts().launches + emulator::counts().memsets, 0U) << text;
#endif
}

// In the expression, `p...` is the policy or nothing.
#define EXPECT_SAME(...)                                                                       \
  expect_the_same(#__VA_ARGS__, []([[maybe_unused]] iterator a, [[maybe_unused]] iterator b,   \
                                   [[maybe_unused]] iterator c, [[maybe_unused]] iterator out, \
                                   auto... p) { return __VA_ARGS__; })

using odd = test::is_odd;
using equal = impel::equal_to<int>;
using greater = impel::greater<int>;
using less = impel::less<int>;
using most = impel::maximum<int>;
using negate = impel::negate<int>;
using plus = impel::plus<int>;

struct doubler {
  IMPEL_HOST_DEVICE void operator()(int& x) const { x *= 2; }
};

struct seven {
  IMPEL_HOST_DEVICE int operator()() const { return 7; }
};

TEST(Stdpar, Searches) {
  EXPECT_SAME(std::adjacent_find(p..., a, b));
  EXPECT_SAME(std::adjacent_find(p..., a, b, greater()));
  EXPECT_SAME(std::all_of(p..., a, b, odd()) + 2 * std::any_of(p..., a, b, odd()));
  EXPECT_SAME(std::none_of(p..., a, b, odd()));
  EXPECT_SAME(std::count(p..., a, b, 3) + n * std::count_if(p..., a, b, odd()));
  EXPECT_SAME(std::find(p..., a, b, 3));
  EXPECT_SAME(std::find_if(p..., b, c, odd()));
  EXPECT_SAME(std::find_if_not(p..., a, b, odd()));
  EXPECT_SAME(std::find_end(p..., a, b, a + 5, a + 7));
  EXPECT_SAME(std::find_end(p..., a, b, out, out + 2, equal()));
  EXPECT_SAME(std::find_first_of(p..., b, c, c + n / 2, out));
  EXPECT_SAME(std::find_first_of(p..., b, c, c + n / 2, out, greater()));
  EXPECT_SAME(std::search(p..., a, b, a + 200, a + 203));
  EXPECT_SAME(std::search(p..., a, b, a + 200, a + 203, less()));
  EXPECT_SAME(std::search_n(p..., a, c, 4, 6));
  EXPECT_SAME(std::search_n(p..., a, b, 3, 6, greater()));
  EXPECT_SAME(std::min_element(p..., a, b));
  EXPECT_SAME(std::min_element(p..., a, b, greater()));
  EXPECT_SAME(std::max_element(p..., a, b));
  EXPECT_SAME(std::max_element(p..., a, b, greater()));
  EXPECT_SAME(std::minmax_element(p..., a, b));
  EXPECT_SAME(std::minmax_element(p..., a, b, greater()));
}

TEST(Stdpar, Comparisons) {
  EXPECT_SAME(std::equal(p..., b, b + 9, c) + 2 * std::equal(p..., b, c, c, equal()));
  EXPECT_SAME(std::equal(p..., b, b + 9, c, c + 9) +
              2 * std::equal(p..., b, b + 8, c, c + 9, equal()));
  EXPECT_SAME(std::mismatch(p..., b, c, c));
  EXPECT_SAME(std::mismatch(p..., b, c, c, equal()));
  EXPECT_SAME(std::mismatch(p..., b, c, c, c + 3));
  EXPECT_SAME(std::mismatch(p..., b, c, c, out, equal()));
  EXPECT_SAME(std::includes(p..., b, c, c, c + 9) + 2 * std::includes(p..., b, c, c, out, less()));
  EXPECT_SAME(std::lexicographical_compare(p..., b, c, c, out));
  EXPECT_SAME(std::lexicographical_compare(p..., b, c, c, out, greater()));
  EXPECT_SAME(std::is_heap(p..., b, c) + 2 * std::is_heap(p..., b, c, greater()));
  EXPECT_SAME(std::is_heap_until(p..., b, c));
  EXPECT_SAME(std::is_heap_until(p..., b, out, greater()));
  EXPECT_SAME(std::is_sorted(p..., b, c) + 2 * std::is_sorted(p..., b, c, greater()));
  EXPECT_SAME(std::is_sorted_until(p..., b, out));
  EXPECT_SAME(std::is_sorted_until(p..., b, out, greater()));
  EXPECT_SAME(std::is_partitioned(p..., a, b, odd()));
}

TEST(Stdpar, ElementwiseCalls) {
  EXPECT_SAME(std::copy(p..., a, b, out));
  EXPECT_SAME(std::copy_n(p..., a, n, out));
  EXPECT_SAME(std::move(p..., a, b, out));
  EXPECT_SAME(std::fill(p..., a, b, 3));
  EXPECT_SAME(std::fill_n(p..., a, 9, 3));
  EXPECT_SAME(std::for_each(p..., a, b, doubler()));
  EXPECT_SAME(std::for_each_n(p..., a, 9, doubler()));
  EXPECT_SAME(std::generate(p..., a, b, seven()));
  EXPECT_SAME(std::generate_n(p..., a, 9, seven()));
  EXPECT_SAME(std::replace(p..., a, b, 3, 33));
  EXPECT_SAME(std::replace_if(p..., a, b, odd(), 33));
  EXPECT_SAME(std::replace_copy(p..., a, b, out, 3, 33));
  EXPECT_SAME(std::replace_copy_if(p..., a, b, out, odd(), 33));
  EXPECT_SAME(std::reverse(p..., a, b));
  EXPECT_SAME(std::reverse_copy(p..., a, b, out));
  EXPECT_SAME(std::rotate(p..., a, a + 9, b));
  EXPECT_SAME(std::rotate_copy(p..., a, a + 9, b, out));
  EXPECT_SAME(std::swap_ranges(p..., a, b, c));
  EXPECT_SAME(std::transform(p..., a, b, out, negate()));
  EXPECT_SAME(std::transform(p..., a, b, c, out, plus()));
}

TEST(Stdpar, Lives) {
  EXPECT_SAME(std::uninitialized_copy(p..., a, b, out));
  EXPECT_SAME(std::uninitialized_copy_n(p..., a, 9, out));
  EXPECT_SAME(std::uninitialized_move(p..., a, b, out));
  EXPECT_SAME(void(std::uninitialized_move_n(p..., a, 9, out)));
  EXPECT_SAME(std::uninitialized_fill(p..., a, b, 3));
  EXPECT_SAME(std::uninitialized_fill_n(p..., a, 9, 3));
  EXPECT_SAME(std::uninitialized_value_construct(p..., a, b));
  EXPECT_SAME(std::uninitialized_value_construct_n(p..., a, 9));
}

TEST(Stdpar, CopiesComputedElements) {
  array out(3);
  const impel::counting_iterator<int> five(5);
  std::copy(std::execution::par_unseq, five, five + 2, out.begin());
  std::move(std::execution::par_unseq, five, five + 1, out.begin() + 2);
  EXPECT_EQ(out, (array{5, 6, 5}));
}

/// Notes its making and its end in the number before it.
struct marker {
  IMPEL_HOST_DEVICE marker() { ++reinterpret_cast<int*>(this)[-1]; }
  IMPEL_HOST_DEVICE ~marker() { reinterpret_cast<int*>(this)[-1] *= 10; }
};

TEST(Stdpar, RunsConstructorsAndDestructors) {
  array memory(2);
  auto* const object = reinterpret_cast<marker*>(&memory[1]);
  std::uninitialized_default_construct(std::execution::par_unseq, object, object + 1);
  std::destroy(std::execution::par_unseq, object, object + 1);
  EXPECT_EQ(std::uninitialized_default_construct_n(std::execution::par_unseq, object, 1),
            object + 1);
  EXPECT_EQ(std::destroy_n(std::execution::par_unseq, object, 1), object + 1);
  EXPECT_EQ(memory[0], 110);
}

TEST(Stdpar, FoldsAndScans) {
  EXPECT_SAME(std::reduce(p..., a, b) + std::reduce(p..., a, b, 5));
  EXPECT_SAME(std::reduce(p..., a, b, 5, most()));
  EXPECT_SAME(std::transform_reduce(p..., a, b, c, 5));
  EXPECT_SAME(std::transform_reduce(p..., a, b, -50, most(), negate()));
  EXPECT_SAME(std::transform_reduce(p..., a, b, c, 5, most(), plus()));
  EXPECT_SAME(std::adjacent_difference(p..., a, b, out));
  EXPECT_SAME(std::adjacent_difference(p..., a, b, out, greater()));
  EXPECT_SAME(std::inclusive_scan(p..., a, b, out));
  EXPECT_SAME(std::inclusive_scan(p..., b, c, out, most()));
  EXPECT_SAME(std::inclusive_scan(p..., b, c, out, most(), 5));
  EXPECT_SAME(std::exclusive_scan(p..., a, b, out, 5));
  EXPECT_SAME(std::exclusive_scan(p..., b, c, out, 5, most()));
  EXPECT_SAME(std::transform_inclusive_scan(p..., a, b, out, plus(), negate()));
  EXPECT_SAME(std::transform_inclusive_scan(p..., a, b, out, plus(), negate(), 5));
  EXPECT_SAME(std::transform_exclusive_scan(p..., a, b, out, 5, plus(), negate()));
}

// The standard leaves the order, or what lies past the new end, open in some of these.
TEST(Stdpar, Compactions) {
  EXPECT_SAME(std::copy_if(p..., a, b, out, odd()));
  EXPECT_SAME(std::remove_copy(p..., a, b, out, 3));
  EXPECT_SAME(std::remove_copy_if(p..., a, b, out, odd()));
  EXPECT_SAME(std::fill(std::remove(p..., a, b, 3), b, 0));
  EXPECT_SAME(std::fill(std::remove_if(p..., a, b, odd()), b, 0));
  EXPECT_SAME(std::fill(std::unique(p..., a, b), b, 0));
  EXPECT_SAME(std::fill(std::unique(p..., a, b, equal()), b, 0));
  EXPECT_SAME(std::unique_copy(p..., a, b, out));
  EXPECT_SAME(std::unique_copy(p..., a, b, out, equal()));
  EXPECT_SAME(std::sort(std::partition(p..., a, b, odd()), b),
              std::sort(a, std::partition_point(a, b, odd())));
  EXPECT_SAME(std::stable_partition(p..., a, b, odd()));
  EXPECT_SAME(std::partition_copy(p..., a, b, out, out + n, odd()));
}

TEST(Stdpar, SortsAndMerges) {
  EXPECT_SAME(std::sort(p..., a, b));
  EXPECT_SAME(std::sort(p..., a, b, std::greater<>()));
  EXPECT_SAME(std::stable_sort(p..., a, b));
  EXPECT_SAME(std::stable_sort(p..., a, b, greater()));
  EXPECT_SAME(std::partial_sort(p..., a, a + 50, b), std::sort(a + 50, b));
  EXPECT_SAME(std::partial_sort(p..., a, a + 50, b, greater()), std::sort(a + 50, b));
  EXPECT_SAME(std::nth_element(p..., a, a + 50, b), std::sort(a, a + 50), std::sort(a + 51, b));
  EXPECT_SAME(std::nth_element(p..., a, a + 50, b, greater()), std::sort(a, a + 50),
              std::sort(a + 51, b));
  EXPECT_SAME(std::partial_sort_copy(p..., a, b, out, out + 50));
  EXPECT_SAME(std::partial_sort_copy(p..., a, b, out, out + 2 * n, greater()));
  EXPECT_SAME(std::merge(p..., b, c, c, out, out));
  EXPECT_SAME(std::merge(p..., b, c, c, out, out, less()));
  EXPECT_SAME(std::inplace_merge(p..., b, c, out));
  EXPECT_SAME(std::inplace_merge(p..., b, c, out, less()));
  EXPECT_SAME(std::set_difference(p..., b, c, c, out, out));
  EXPECT_SAME(std::set_difference(p..., b, c, c, out, out, less()));
  EXPECT_SAME(std::set_intersection(p..., b, c, c, out, out));
  EXPECT_SAME(std::set_intersection(p..., b, c, c, out, out, less()));
  EXPECT_SAME(std::set_symmetric_difference(p..., b, c, c, out, out));
  EXPECT_SAME(std::set_symmetric_difference(p..., b, c, c, out, out, less()));
  EXPECT_SAME(std::set_union(p..., b, c, c, out, out));
  EXPECT_SAME(std::set_union(p..., b, c, c, out, out, less()));
}

#if IMPEL_EMULATED
TEST(Stdpar, NamesTheCureForMemoryThatTheGpuCannotReach) {
  std::vector<int> items{2, 1};
  EXPECT_TRUE(test::refuses(
      [&] { std::sort(std::execution::par_unseq, items.begin(), items.end()); }, {"HSA_XNACK=1"}));
  EXPECT_EQ(items, (std::vector<int>{2, 1}));
}
#endif

}  // namespace stdpar_test
