// Whole jobs as Thrust programs write them: with no policy, and with their vectors, temporaries and
// copies on the clock.
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/extrema.h>
#include <thrust/gather.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/unique.h>

#include <vector>

#include "realistic.h"

namespace bench {

template <class T>
std::vector<T> on_host(const device_vector<T>& items) {
  std::vector<T> copy(items.size());
  thrust::copy(items.begin(), items.end(), copy.begin());
  return copy;
}

u64 sort_host_data(timer& clock, const workload& work) {
  const std::vector<u32> unsorted = on_host(random_vector(work, uniform_below{u64{1} << 32}));
  std::vector<u32> sorted(work.n);
  clock.measure([&] {
    device_vector<u32> keys(unsorted.begin(), unsorted.end());
    thrust::sort(keys.begin(), keys.end());
    thrust::copy(keys.begin(), keys.end(), sorted.begin());
  });
  return checksum(device_vector<u32>(sorted));
}

struct exceeds {
  float limit;
  BENCH_HOST_DEVICE bool operator()(float x) const { return x > limit; }
};

/// Uploads samples, and counts those in the upper half of their span.
u64 summarize_host_data(timer& clock, const workload& work) {
  const thrust::host_vector<float> measured = random_vector(work, draw_score{});
  u64 high = 0;
  clock.measure([&] {
    const device_vector<float> samples = measured;
    const auto ends = thrust::minmax_element(samples.begin(), samples.end());
    const float middle = (*ends.first + *ends.second) / 2;
    high = static_cast<u64>(thrust::count_if(samples.begin(), samples.end(), exceeds{middle}));
  });
  return high;
}

/// Downloads the sixth of the samples that pass a test, into a new vector.
u64 filter_to_host(timer& clock, const workload& work) {
  const device_vector<float> samples = random_vector(work, draw_score{});
  thrust::host_vector<float> found;
  clock.measure([&] {
    device_vector<float> kept(samples.size());
    kept.erase(thrust::copy_if(samples.begin(), samples.end(), kept.begin(), exceeds{2}),
               kept.end());
    found = thrust::host_vector<float>(kept);
  });
  return checksum(device_vector<float>(found));
}

u64 group_by(timer& clock, const workload& work) {
  const device_vector<u32> customer_column = random_vector(work, zipf_below{18});
  const device_vector<u32> price_column = random_vector(work, uniform_below{500}, 2);
  device_vector<u32> result;
  clock.measure([&] {
    device_vector<u32> customers = customer_column;
    device_vector<u32> prices = price_column;
    thrust::sort_by_key(customers.begin(), customers.end(), prices.begin());
    device_vector<u32> names(work.n);
    device_vector<u32> totals(work.n);
    const auto ends = thrust::reduce_by_key(customers.begin(), customers.end(), prices.begin(),
                                            names.begin(), totals.begin());
    result = device_vector<u32>(totals.begin(), ends.second);
  });
  return checksum(result);
}

/// Gives each of n rows the value of its key in a table of n / 16.
u64 join(timer& clock, const workload& work) {
  workload table = work;
  table.n /= 16;
  const device_vector<u32> key_column = random_vector(table, uniform_below{u64{1} << 32});
  const device_vector<u32> value_column = random_vector(table, uniform_below{1000}, 2);
  const device_vector<u32> picks = random_vector(work, uniform_below{table.n}, 3);
  device_vector<u32> wanted(work.n);
  thrust::gather(picks.begin(), picks.end(), key_column.begin(), wanted.begin());
  device_vector<u32> joined(work.n);
  clock.measure([&] {
    device_vector<u32> keys = key_column;
    device_vector<u32> values = value_column;
    thrust::stable_sort_by_key(keys.begin(), keys.end(), values.begin());
    device_vector<u32> places(work.n);
    thrust::lower_bound(keys.begin(), keys.end(), wanted.begin(), wanted.end(), places.begin());
    thrust::gather(places.begin(), places.end(), values.begin(), joined.begin());
  });
  return checksum(joined);
}

/// Repeats each of n / 16 values, 16 times on average.
u64 decode_runs(timer& clock, const workload& work) {
  workload runs = work;
  runs.n /= 16;
  const device_vector<u32> lengths = random_vector(runs, uniform_below{33});
  const device_vector<float> values = random_vector(runs, draw_score{}, 2);
  device_vector<float> result;
  clock.measure([&] {
    device_vector<u32> ends(runs.n);
    thrust::inclusive_scan(lengths.begin(), lengths.end(), ends.begin());
    const u32 total = ends.back();
    device_vector<u32> run_of(total);
    thrust::upper_bound(ends.begin(), ends.end(), from_zero(), from_zero() + total, run_of.begin());
    device_vector<float> decoded(total);
    thrust::gather(run_of.begin(), run_of.end(), values.begin(), decoded.begin());
    result.swap(decoded);
  });
  return checksum(result);
}

/// From unordered triplets with repeats to compressed sparse rows.
u64 assemble_matrix(timer& clock, const workload& work) {
  const std::size_t order = work.n / 8;
  const device_vector<u32> row_of = random_vector(work, uniform_below{order});
  const device_vector<u32> column_of = random_vector(work, zipf_below{10}, 2);
  const device_vector<u32> term_of = random_vector(work, uniform_below{100}, 3);
  device_vector<u32> offsets(order + 1);
  device_vector<u32> columns(work.n);
  device_vector<u32> entries(work.n);
  clock.measure([&] {
    device_vector<u32> i = row_of;
    device_vector<u32> j = column_of;
    device_vector<u32> terms = term_of;
    thrust::sort_by_key(zipped(i, j), zipped(i, j) + work.n, terms.begin());
    device_vector<u32> rows(work.n);
    const auto ends = thrust::reduce_by_key(zipped(i, j), zipped(i, j) + work.n, terms.begin(),
                                            zipped(rows, columns), entries.begin());
    thrust::lower_bound(rows.begin(), rows.begin() + (ends.second - entries.begin()), from_zero(),
                        from_zero() + offsets.size(), offsets.begin());
  });
  return checksum(offsets) + 3 * checksum(columns) + 5 * checksum(entries);
}

/// From a soup of triangles, whose corners each occur six times, to an indexed mesh.
u64 index_mesh(timer& clock, const workload& work) {
  const device_vector<vertex> soup = random_vector(work, draw_vertex{work.n / 6});
  device_vector<u32> indices(work.n);
  clock.measure([&] {
    device_vector<vertex> mesh = soup;
    thrust::sort(mesh.begin(), mesh.end());
    mesh.erase(thrust::unique(mesh.begin(), mesh.end()), mesh.end());
    thrust::lower_bound(mesh.begin(), mesh.end(), soup.begin(), soup.end(), indices.begin());
  });
  return checksum(indices);
}

struct grid_cell {
  u32 side;

  BENCH_HOST_DEVICE u32 along(float x) const {
    return static_cast<u32>(x * static_cast<float>(side));
  }
  BENCH_HOST_DEVICE u32 operator()(const particle& each) const {
    const vertex& at = each.position;
    return (along(at.x) * side + along(at.y)) * side + along(at.z);
  }
};

/// Orders particles by their cell of a grid, and finds where each cell starts.
u64 bin_particles(timer& clock, const workload& work) {
  u32 side = 1;
  while (u64{32} * side * side * side <= work.n) side *= 2;
  const device_vector<particle> unordered = random_vector(work, draw_particle{});
  device_vector<particle> particles;
  device_vector<u32> starts(side * side * side);
  clock.measure([&] { particles = unordered; },
                [&] {
                  device_vector<u32> cells(work.n);
                  thrust::transform(particles.begin(), particles.end(), cells.begin(),
                                    grid_cell{side});
                  thrust::stable_sort_by_key(cells.begin(), cells.end(), particles.begin());
                  thrust::lower_bound(cells.begin(), cells.end(), from_zero(),
                                      from_zero() + starts.size(), starts.begin());
                });
  return checksum(particles) + checksum(starts);
}

struct midpoint {
  BENCH_HOST_DEVICE float operator()(float a, float b) const { return (a + b) / 2; }
};

struct gap {
  BENCH_HOST_DEVICE float operator()(float a, float b) const { return a < b ? b - a : a - b; }
};

/// Ten steps of a solver, each with a new vector and a residual that the host reads.
u64 iterate(timer& clock, const workload& work) {
  const device_vector<float> start = random_vector(work, draw_score{});
  const device_vector<float> goal = random_vector(work, draw_score{}, 2);
  float residual = 0;
  clock.measure([&] {
    device_vector<float> x = start;
    for (int step = 0; step < 10; ++step) {
      device_vector<float> next(work.n);
      thrust::transform(x.begin(), x.end(), goal.begin(), next.begin(), midpoint{});
      residual = thrust::inner_product(x.begin(), x.end(), next.begin(), 0.0F,
                                       thrust::maximum<float>(), gap{});
      x.swap(next);
    }
  });
  return to_bits(residual * 1e12F);
}

const bool has_jobs = add_rows({
    {"sort_host_data", sort_host_data},
    {"summarize_host_data", summarize_host_data},
    {"filter_to_host", filter_to_host},
    {"group_by", group_by},
    {"join", join},
    {"decode_runs", decode_runs},
    {"assemble_matrix", assemble_matrix},
    {"index_mesh", index_mesh},
    {"bin_particles", bin_particles},
    {"iterate", iterate},
});

}  // namespace bench
