// The search of examples/nearest_neighbours.cpp, and the same job in Thrust with a caching
// allocator. A size is the number of distances: each query meets up to 2^17 points, and keeps 50.
#include "../../examples/pipelines/neighbours.h"

#include <impel/inner_product.h>

#include <algorithm>
#include <cstring>

#include "../harness/harness.h"

#ifdef BENCH_CACHING_ALLOCATOR
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/sort.h>

#include "../harness/library.h"
#endif

namespace bench {
namespace {

#ifdef BENCH_CACHING_ALLOCATOR

/// A distance is not negative, so its bits order as it does, and one radix sort orders every row.
struct make_key {
  example::squared_distance matrix;
  u64* keys;
  u32* columns;

  BENCH_HOST_DEVICE void operator()(u32 entry) const {
    const float distance = matrix(entry);
    u32 bits = 0;
    memcpy(&bits, &distance, sizeof bits);
    keys[entry] = u64{entry / matrix.columns} << 32U | bits;
    columns[entry] = entry % matrix.columns;
  }
};

struct copy_nearest {
  make_key sorted;
  u32 k;
  float* distances;
  u32* neighbours;

  BENCH_HOST_DEVICE void operator()(u32 place) const {
    const u32 entry = place / k * sorted.matrix.columns + place % k;
    const auto bits = static_cast<u32>(sorted.keys[entry]);
    memcpy(distances + place, &bits, sizeof bits);
    neighbours[place] = sorted.columns[entry];
  }
};

void measure_search(timer& clock, example::neighbour_search& search) {
  const std::size_t size = search.queries.size() * search.points.size();
  impel::device_vector<u64> keys(size);
  impel::device_vector<u32> columns(size);
  const make_key rows{search.matrix(), keys.data().get(), columns.data().get()};
  const copy_nearest copy{rows, search.k, search.distances.data().get(),
                          search.neighbours.data().get()};
  const thrust::counting_iterator<u32> from_zero(0);
  clock.measure([&] {
    thrust::for_each_n(policy(), from_zero, size, rows);
    thrust::stable_sort_by_key(policy(), rows.keys, rows.keys + size, rows.columns);
    thrust::for_each_n(policy(), from_zero, search.neighbours.size(), copy);
  });
}

#else

void measure_search(timer& clock, example::neighbour_search& search) {
  clock.measure([&] { search.run(); });
}

#endif

u64 nearest_neighbours(timer& clock, const workload& work) {
  const std::size_t points = std::min(work.n, std::size_t{1} << 17U);
  example::neighbour_search search(work.n / points, points,
                                   static_cast<u32>(std::min<std::size_t>(50, points)));
  measure_search(clock, search);
  const impel::counting_iterator<u64> weight(1);
  return impel::inner_product(search.neighbours.begin(), search.neighbours.end(), weight, u64{0});
}

const bool added = add_rows({{"nearest_neighbours", nearest_neighbours}});

}  // namespace
}  // namespace bench
