// build: emulated hip
// Which of rocPRIM's algorithms takes each common call and each step of a typical job, by the
// headers that its kernels are launched from.
#include <impel/binary_search.h>
#include <impel/copy.h>
#include <impel/count.h>
#include <impel/extrema.h>
#include <impel/find.h>
#include <impel/for_each.h>
#include <impel/gather.h>
#include <impel/iterator/counting_iterator.h>
#include <impel/iterator/discard_iterator.h>
#include <impel/iterator/transform_iterator.h>
#include <impel/iterator/zip_iterator.h>
#include <impel/merge.h>
#include <impel/partition.h>
#include <impel/random.h>
#include <impel/reduce.h>
#include <impel/remove.h>
#include <impel/scan.h>
#include <impel/scatter.h>
#include <impel/set_operations.h>
#include <impel/shuffle.h>
#include <impel/sort.h>
#include <impel/transform.h>
#include <impel/transform_reduce.h>
#include <impel/unique.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <string>
#include <vector>

#include "elements.h"

namespace hip_routes_test {

using u32 = std::uint32_t;
using u64 = std::uint64_t;

/// An algorithm of rocPRIM's, by a part of its header's name, and the first version to be used.
struct route {
  const char* header;
  int since = 0;
};

constexpr route radix_sort{"radix"};
constexpr route merge{"device_merge.hpp"};
constexpr route reduce{"device_reduce.hpp"};
constexpr route scan{"device_scan.hpp"};
constexpr route scan_by_key{"device_scan_by_key.hpp"};
constexpr route reduce_by_key{"device_reduce_by_key.hpp"};
constexpr route reduce_views_by_key{"device_reduce_by_key.hpp", 300100};
constexpr route partition{"device_partition.hpp"};  // It also selects.
constexpr route search{"device_transform.hpp"};
constexpr route find{"device_find_first_of.hpp", 300400};
constexpr route own_kernels{nullptr};

std::string launched_from;

template <class Call>
void expect_route(const std::string& name, route expected, Call call) {
  launched_from.clear();
  emulator::reset_counts();
  emulator::on_macro_launch = [](const char* file) { launched_from.append(file).append("\n"); };
  call();
  emulator::on_macro_launch = nullptr;
  EXPECT_GT(emulator::counts().launches, 0U) << name;
  if (expected.header != nullptr && (ROCPRIM_VERSION) >= expected.since) {
    EXPECT_NE(launched_from.find(expected.header), std::string::npos) << name << "\n"
                                                                      << launched_from;
  } else {
    EXPECT_EQ(launched_from, "") << name;
  }
}

struct vertex {
  float x, y, z;
};
struct extent {
  vertex low, high;
};
struct fragment {
  u32 cell;
  float depth;
  u32 rest[2];
};
struct particle {
  vertex place, speed;
  float mass;
  u32 id;
};

constexpr std::ptrdiff_t n = 600;

/// Arrays of `n` numbers, which rise in short runs.
template <class T>
test::vector<T> rising() {
  std::vector<T> items;
  for (std::ptrdiff_t i = 0; i < n; ++i) items.push_back(static_cast<T>(i - i % 3));
  return test::to_device(items);
}

class RocprimRoutes : public testing::Test {
 protected:
  /// One call of a row. A row goes through rocPRIM if all of its calls do.
  template <class Call>
  void row(const std::string& name, route expected, Call call) {
    expect_route(name, expected, call);
    is_rocprims.try_emplace(name, true).first->second &= expected.header != nullptr;
  }

  void single_calls();
  void realistic_calls();
  void jobs();

  std::map<std::string, bool> is_rocprims;
  test::vector<u32> arrays[4] = {rising<u32>(), rising<u32>(), rising<u32>(), rising<u32>()};
  test::vector<float> float_arrays[2] = {rising<float>(), rising<float>()};
  test::vector<u64> wide_array = rising<u64>();
  test::vector<vertex> vertex_array{n};
  test::vector<particle> particle_array{n};

  /// `sorted` is never written.
  const test::vector<u32>::iterator sorted = arrays[0].begin(), a = arrays[1].begin(),
                                    b = arrays[2].begin(), c = arrays[3].begin();
  const test::vector<float>::iterator x = float_arrays[0].begin(), y = float_arrays[1].begin();
  const test::vector<u64>::iterator wide = wide_array.begin();
  const test::vector<vertex>::iterator vertices = vertex_array.begin();
  const test::vector<particle>::iterator particles = particle_array.begin();
  const impel::counting_iterator<u32> index{0};
};

constexpr auto is_odd = [](u32 key) { return key % 2 == 1; };

void RocprimRoutes::single_calls() {
  const auto middle = sorted + n / 2;
  const auto end = sorted + n;
  row("reduce", reduce, [&] { (void)impel::reduce(a, a + n); });
  row("count", reduce, [&] { (void)impel::count(a, a + n, 3U); });
  row("transform_reduce", reduce, [&] {
    const auto squared = [](u32 item) { return u64{item} * item; };
    (void)impel::transform_reduce(a, a + n, squared, u64{0}, [](u64 p, u64 q) { return p + q; });
  });
  row("max_element", reduce, [&] { (void)impel::max_element(a, a + n); });
  row("find_early", find, [&] { (void)impel::find(a, a + n, 6U); });
  row("inclusive_scan", scan, [&] { impel::inclusive_scan(a, a + n, b); });
  row("scan_by_key", scan_by_key, [&] { impel::inclusive_scan_by_key(sorted, end, a, b); });
  row("copy_if", partition, [&] { impel::copy_if(a, a + n, b, is_odd); });
  row("stable_partition", partition, [&] { impel::stable_partition(a, a + n, is_odd); });
  row("unique", partition, [&] { (void)impel::unique(a, a + n); });
  row("reduce_by_key", reduce_by_key, [&] { impel::reduce_by_key(sorted, end, a, b, c); });
  row("sort", radix_sort, [&] { impel::sort(a, a + n); });
  row("sort_by_key", radix_sort, [&] { impel::stable_sort_by_key(a, a + n, b); });
  row("sort_u64_20bit", radix_sort, [&] { impel::sort(wide, wide + n); });
  row("sort_comparator", own_kernels,
      [&] { impel::stable_sort(a, a + n, [](u32 p, u32 q) { return p / 16 < q / 16; }); });
  row("merge", merge, [&] { impel::merge(sorted, middle, middle, end, b); });
  row("set_intersection", own_kernels,
      [&] { impel::set_intersection(sorted, middle, middle, end, b); });
  row("lower_bound", search, [&] { impel::lower_bound(sorted, end, a, a + n, b); });
}

void RocprimRoutes::realistic_calls() {
  for (const char* name : {"sort_edges", "sort_timestamps"})
    row(name, radix_sort, [&] { impel::sort(wide, wide + n); });
  row("sort_morton", radix_sort, [&] { impel::stable_sort_by_key(wide, wide + n, a); });
  row("sort_scores", radix_sort,
      [&] { impel::stable_sort_by_key(x, x + n, a, impel::greater<float>{}); });
  row("sort_indirect", own_kernels, [&] {
    impel::copy(sorted, sorted + n, a);
    impel::stable_sort(a, a + n,
                       [scores = x.base().get()](u32 p, u32 q) { return scores[q] < scores[p]; });
  });
  row("sort_zipped_values", radix_sort,
      [&] { impel::stable_sort_by_key(a, a + n, impel::make_zip_iterator(b, x, y)); });
  row("sort_records", own_kernels, [&] {
    test::vector<fragment> fragments(n);
    impel::sort(fragments.begin(), fragments.end(), [](const fragment& p, const fragment& q) {
      return p.cell == q.cell ? p.depth < q.depth : p.cell < q.cell;
    });
  });
  row("shuffle", partition, [&] { impel::shuffle(a, a + n, impel::default_random_engine(1)); });
  row("minmax_element", reduce, [&] { (void)impel::minmax_element(x, x + n); });
  row("row_sums", reduce_views_by_key, [&] {
    const auto rows =
        impel::make_transform_iterator(index, [width = 7U](u32 i) { return i / width; });
    impel::reduce_by_key(rows, rows + n, a, impel::make_discard_iterator(), b);
  });
  row("remove_if_zip", partition, [&] {
    const auto rows = impel::make_zip_iterator(a, b, x);
    (void)impel::remove_if(rows, rows + n,
                           [](const auto& item) { return is_odd(impel::get<0>(item)); });
  });
  row("sorted_queries", search, [&] {
    // Enough queries for Impel's own search to have built an index.
    test::vector<u32> bounds(20000);
    impel::upper_bound(sorted, sorted + n, index, index + 20000, bounds.begin());
  });
  row("set_union", own_kernels,
      [&] { impel::set_union(sorted, sorted + n / 2, index, index + n / 2, b); });
  row("bounding_box", reduce, [&] {
    const auto around = [](const vertex& p) { return extent{p, p}; };
    const auto widened = [](const extent& p, const extent& q) {
      return extent{p.low.x < q.low.x ? p.low : q.low, p.high.x < q.high.x ? q.high : p.high};
    };
    (void)impel::transform_reduce(vertices, vertices + n, around, extent{}, widened);
  });
  row("remove_if_records", partition, [&] {
    (void)impel::remove_if(particles, particles + n, [](const particle& p) { return p.mass > 1; });
  });
}

void RocprimRoutes::jobs() {
  row("job_sort_host_data", radix_sort, [&] { impel::sort(a, a + n); });
  row("job_sum_host_data", reduce, [&] { (void)impel::reduce(a, a + n); });

  row("job_group_by", radix_sort, [&] { impel::sort_by_key(a, a + n, b); });
  row("job_group_by", reduce_by_key, [&] { impel::reduce_by_key(sorted, sorted + n, a, b, c); });
  row("job_group_by", reduce, [&] { (void)impel::max_element(c, c + n); });

  row("job_expand", scan, [&] { impel::exclusive_scan(a, a + n, b); });
  row("job_expand", search, [&] { impel::upper_bound(sorted, sorted + n, index, index + n, b); });

  const auto cells = impel::make_zip_iterator(a, b);
  test::vector<u32> spare(3 * n);
  const auto distinct_cells = impel::make_zip_iterator(spare.begin(), spare.begin() + n);
  row("job_sparse_assembly", radix_sort, [&] { impel::sort_by_key(cells, cells + n, c); });
  row("job_sparse_assembly", reduce_views_by_key,
      [&] { impel::reduce_by_key(cells, cells + n, c, distinct_cells, spare.begin() + 2 * n); });
  row("job_sparse_assembly", search, [&] { impel::lower_bound(a, a + n, index, index + n, c); });

  const auto is_before = [](const vertex& p, const vertex& q) { return p.x < q.x; };
  const auto coincide = [](const vertex& p, const vertex& q) { return p.x == q.x; };
  row("job_weld_vertices", own_kernels, [&] { impel::sort(vertices, vertices + n, is_before); });
  row("job_weld_vertices", partition,
      [&] { (void)impel::unique(vertices, vertices + n, coincide); });
  row("job_weld_vertices", search,
      [&] { impel::lower_bound(vertices, vertices + n, vertices, vertices + n, c, is_before); });

  row("job_cell_list", radix_sort, [&] { impel::stable_sort_by_key(a, a + n, particles); });
  row("job_cell_list", search, [&] { impel::lower_bound(a, a + n, index, index + n, c); });

  row("job_ten_iterations", reduce, [&] { (void)impel::count(x, x + n, 0.0F); });
}

TEST_F(RocprimRoutes, TheNewestVersionTakesThreeRowsInFour) {
  single_calls();
  realistic_calls();
  jobs();
  const auto taken = std::count_if(is_rocprims.begin(), is_rocprims.end(),
                                   [](const auto& entry) { return entry.second; });
  EXPECT_GE(4 * static_cast<std::size_t>(taken), 3 * is_rocprims.size());
}

TEST_F(RocprimRoutes, ElementWiseRowsKeepImpelsKernels) {
  expect_route("for_each", own_kernels,
               [&] { impel::for_each(a, a + n, [](u32& item) { ++item; }); });
  expect_route("transform", own_kernels,
               [&] { impel::transform(a, a + n, b, c, impel::plus<u32>{}); });
  expect_route("vector_lifetime", own_kernels, [] { const test::vector<u32> ones(n, 1); });
  expect_route("gather_random", own_kernels, [&] { impel::gather(sorted, sorted + n, x, y); });
  expect_route("scatter_permutation", own_kernels, [&] { impel::scatter(a, a + n, index, b); });
}

TEST_F(RocprimRoutes, NoTileWaitsByItsBlocksIndexOnACardOfSeveralDies) {
  constexpr std::ptrdiff_t many = 60000;
  std::vector<u32> counted(many);
  std::iota(counted.begin(), counted.end(), 1U);
  // rocPRIM asks for a device's name only once, and must have the target's.
  (void)impel::reduce(a, a + n);
  const auto with_tickets = [](route usual) { return route{usual.header, 400200}; };
  for (const char* card : {"gfx942:sramecc+:xnack-", "gfx950"}) {
    const elements::card_of_several_dies emulated(card);
    emulator::settings().spin_seconds = 2;
    test::vector<u32> one_array(many, 1), sum_array(many), odd_array(many);
    const auto ones = one_array.begin(), sums = sum_array.begin(), odd = odd_array.begin();
    expect_route(card, with_tickets(scan), [&] { impel::inclusive_scan(ones, ones + many, sums); });
    EXPECT_TRUE(test::same(sum_array, counted));
    expect_route(card, with_tickets(scan_by_key),
                 [&] { impel::inclusive_scan_by_key(ones, ones + many, ones, odd); });
    EXPECT_TRUE(test::same(odd_array, counted));
    expect_route(card, with_tickets(partition), [&] {
      EXPECT_EQ(impel::copy_if(sums, sums + many, odd, is_odd) - odd, many / 2);
    });
    expect_route(card, with_tickets(partition), [&] {
      EXPECT_EQ(impel::stable_partition(sums, sums + many, is_odd) - sums, many / 2);
    });
    expect_route(card, with_tickets(radix_sort), [&] { impel::sort(sums, sums + many); });
    EXPECT_TRUE(test::same(sum_array, counted));
    expect_route(card, with_tickets(reduce_by_key),
                 [&] { impel::reduce_by_key(ones, ones + many, ones, odd, sums); });
    EXPECT_EQ(sums[0], u32{many});
    expect_route(card, reduce, [&] { EXPECT_EQ(impel::reduce(ones, ones + many), u32{many}); });
  }
}

}  // namespace hip_routes_test
