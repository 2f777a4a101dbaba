// Single calls on the types and keys that programs have, with no policy.
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/extrema.h>
#include <thrust/gather.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/random.h>
#include <thrust/remove.h>
#include <thrust/scatter.h>
#include <thrust/sequence.h>
#include <thrust/set_operations.h>
#include <thrust/shuffle.h>
#include <thrust/sort.h>

#include <vector>

#include "realistic.h"

namespace bench {

/// Both ends of an edge, in a graph where a few vertices have most of the edges.
struct draw_edge {
  BENCH_HOST_DEVICE u64 operator()(u64 bits) const {
    return bits & scramble(bits) & 0x00ffffff00ffffffU;
  }
};

/// The interleaved bits of a point on a saddle.
struct draw_morton_code {
  BENCH_HOST_DEVICE u64 operator()(u64 bits) const {
    constexpr u64 most = (1U << 21) - 1;
    const u64 x = bits & most;
    const u64 y = bits >> 21 & most;
    const u64 z = (x * x + most * most - y * y) >> 22;
    u64 code = 0;
    for (int bit = 20; bit >= 0; --bit) {
      code = code << 3 | (z >> bit & 1) << 2 | (y >> bit & 1) << 1 | (x >> bit & 1);
    }
    return code;
  }
};

/// Whole cents, of which the low ones repeat most.
struct draw_price {
  BENCH_HOST_DEVICE double operator()(u64 bits) const { return zipf_below{17}(bits) / 100.0; }
};

/// A pixel's fragments are wanted from front to back.
struct fragment {
  u32 pixel;
  float depth;
  u64 colour;

  BENCH_HOST_DEVICE bool operator<(const fragment& other) const {
    return pixel != other.pixel ? pixel < other.pixel : depth < other.depth;
  }
};

struct draw_fragment {
  BENCH_HOST_DEVICE fragment operator()(u64 bits) const {
    return {static_cast<u32>(bits % (1920 * 1080)), fraction(bits), bits};
  }
};

template <class T>
u64 time_sort_of(timer& clock, const device_vector<T>& unsorted) {
  device_vector<T> keys;
  clock.measure([&] { keys = unsorted; }, [&] { thrust::stable_sort(keys.begin(), keys.end()); });
  return checksum(keys);
}

template <class Draw>
u64 sort_keys(timer& clock, const workload& work) {
  return time_sort_of(clock, random_vector(work, Draw{}));
}

struct arrival_time {
  BENCH_HOST_DEVICE u64 operator()(u32 i, u32 delay) const {
    return 1'800'000'000'000'000'000U + u64{i} * 500 + delay;
  }
};

/// Nanoseconds, each out of order by a few hundred places.
u64 sort_timestamps(timer& clock, const workload& work) {
  const device_vector<u32> delays = random_vector(work, uniform_below{250'000});
  device_vector<u64> times(work.n);
  thrust::transform(from_zero(), from_zero() + work.n, delays.begin(), times.begin(),
                    arrival_time{});
  return time_sort_of(clock, times);
}

template <class Draw, template <class> class Order>
u64 sort_with_positions(timer& clock, const workload& work) {
  const auto unsorted = random_vector(work, Draw{});
  auto keys = unsorted;
  device_vector<u32> positions(work.n);
  const auto prepare = [&] {
    keys = unsorted;
    thrust::sequence(positions.begin(), positions.end());
  };
  clock.measure(prepare, [&] {
    thrust::stable_sort_by_key(keys.begin(), keys.end(), positions.begin(),
                               Order<typename decltype(keys)::value_type>());
  });
  return checksum(keys) + 3 * checksum(positions);
}

struct by_lookup {
  const float* table;
  BENCH_HOST_DEVICE bool operator()(u32 a, u32 b) const { return table[a] < table[b]; }
};

u64 sort_indices(timer& clock, const workload& work) {
  const device_vector<float> scores = random_vector(work, draw_score{});
  device_vector<u32> order(work.n);
  clock.measure(
      [&] { thrust::sequence(order.begin(), order.end()); },
      [&] { thrust::stable_sort(order.begin(), order.end(), by_lookup{address(scores)}); });
  return checksum(order);
}

u64 sort_columns(timer& clock, const workload& work) {
  const device_vector<u32> unsorted = random_vector(work, zipf_below{22});
  const device_vector<float> scores = random_vector(work, draw_score{}, 2);
  device_vector<u32> keys;
  device_vector<u32> a;
  device_vector<float> b;
  device_vector<float> c;
  const auto prepare = [&] {
    keys = a = unsorted;
    b = c = scores;
  };
  clock.measure(prepare,
                [&] { thrust::stable_sort_by_key(keys.begin(), keys.end(), zipped(a, b, c)); });
  return checksum(keys) + 3 * checksum(a) + 5 * checksum(b) + 7 * checksum(c);
}

u64 gather_at_random(timer& clock, const workload& work) {
  const device_vector<u32> map = random_vector(work, uniform_below{work.n});
  const device_vector<float> in = random_vector(work, draw_score{}, 2);
  device_vector<float> out(work.n);
  clock.measure([&] { thrust::gather(map.begin(), map.end(), in.begin(), out.begin()); });
  return checksum(out);
}

u64 scatter_at_random(timer& clock, const workload& work) {
  device_vector<u32> ranks = random_vector(work, uniform_below{u64{1} << 32});
  device_vector<u32> map(from_zero(), from_zero() + work.n);
  thrust::stable_sort_by_key(ranks.begin(), ranks.end(), map.begin());
  const device_vector<float> in = random_vector(work, draw_score{}, 2);
  device_vector<float> out(work.n);
  clock.measure([&] { thrust::scatter(in.begin(), in.end(), map.begin(), out.begin()); });
  return checksum(out);
}

/// Thrust promises no permutation across its releases, so only the items are checked.
u64 shuffle_items(timer& clock, const workload& work) {
  device_vector<u32> items(from_zero(), from_zero() + work.n);
  thrust::default_random_engine engine(1);
  clock.measure([&] { thrust::shuffle(items.begin(), items.end(), engine); });
  thrust::sort(items.begin(), items.end());
  return checksum(items);
}

u64 search_in_order(timer& clock, const workload& work) {
  device_vector<u32> keys = random_vector(work, uniform_below{u64{1} << 32});
  device_vector<u32> queries = random_vector(work, uniform_below{u64{1} << 32}, 2);
  thrust::sort(keys.begin(), keys.end());
  thrust::sort(queries.begin(), queries.end());
  device_vector<u32> places(work.n);
  clock.measure([&] {
    thrust::lower_bound(keys.begin(), keys.end(), queries.begin(), queries.end(), places.begin());
  });
  return checksum(places);
}

u64 unite_sets(timer& clock, const workload& work) {
  device_vector<u32> in = random_vector(work, uniform_below{work.n});
  const auto middle = in.begin() + work.n / 2;
  thrust::sort(in.begin(), middle);
  thrust::sort(middle, in.end());
  device_vector<u32> out(work.n);
  clock.measure([&] { thrust::set_union(in.begin(), middle, middle, in.end(), out.begin()); });
  return checksum(out);
}

u64 find_extremes(timer& clock, const workload& work) {
  const device_vector<float> scores = random_vector(work, draw_score{});
  auto found = thrust::make_pair(scores.begin(), scores.begin());
  clock.measure([&] { found = thrust::minmax_element(scores.begin(), scores.end()); });
  // Of several greatest, Thrust's systems do not agree on one.
  return to_bits(found.first - scores.begin()) + to_bits(*found.second * 1e12F);
}

struct matrix_row {
  BENCH_HOST_DEVICE u32 operator()(u32 entry) const { return entry / 80; }
};

u64 sum_rows(timer& clock, const workload& work) {
  const device_vector<u32> entries = random_vector(work, uniform_below{1000});
  device_vector<u32> sums(work.n / 80 + 1);
  const auto rows = thrust::make_transform_iterator(from_zero(), matrix_row{});
  clock.measure([&] {
    thrust::reduce_by_key(rows, rows + work.n, entries.begin(), thrust::make_discard_iterator(),
                          sums.begin());
  });
  return checksum(sums);
}

struct bounds {
  vertex low, high;
};

struct bounds_of {
  BENCH_HOST_DEVICE bounds operator()(const vertex& at) const { return {at, at}; }
};

struct enclose {
  template <class Pick>
  BENCH_HOST_DEVICE static vertex corner(const vertex& a, const vertex& b, Pick pick) {
    return {pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z)};
  }
  BENCH_HOST_DEVICE bounds operator()(const bounds& a, const bounds& b) const {
    return {corner(a.low, b.low, thrust::minimum<float>()),
            corner(a.high, b.high, thrust::maximum<float>())};
  }
};

u64 bound_points(timer& clock, const workload& work) {
  const device_vector<vertex> points = random_vector(work, draw_vertex{work.n});
  const bounds first = bounds_of{}(points[0]);
  bounds all{};
  clock.measure([&] {
    all = thrust::transform_reduce(points.begin(), points.end(), bounds_of{}, first, enclose{});
  });
  return hash_item<bounds>{&all}(0);
}

struct has_left {
  BENCH_HOST_DEVICE bool operator()(const particle& each) const { return each.position.x > 0.9F; }
};

u64 remove_particles(timer& clock, const workload& work) {
  const device_vector<particle> all = random_vector(work, draw_particle{});
  device_vector<particle> kept;
  auto end = kept.end();
  clock.measure([&] { kept = all; },
                [&] { end = thrust::remove_if(kept.begin(), kept.end(), has_left{}); });
  kept.erase(end, kept.end());
  return checksum(kept);
}

/// Between the device and pageable memory that the program has already touched.
template <bool IsUpload>
u64 copy_across(timer& clock, const workload& work) {
  device_vector<u32> items = random_vector(work, uniform_below{u64{1} << 32});
  std::vector<u32> pageable(work.n);
  const auto download = [&] { thrust::copy(items.begin(), items.end(), pageable.begin()); };
  const auto upload = [&] { thrust::copy(pageable.begin(), pageable.end(), items.begin()); };
  const auto overwrite = [&] { thrust::sequence(items.begin(), items.end()); };
  if (IsUpload) {
    download();
    overwrite();
    clock.measure(upload);
  } else {
    clock.measure(download);
    overwrite();
    upload();
  }
  return checksum(items);
}

const bool has_calls = add_rows({
    {"sort_edges", sort_keys<draw_edge>},
    {"sort_timestamps", sort_timestamps},
    {"sort_prices", sort_keys<draw_price>},
    {"sort_morton_codes", sort_with_positions<draw_morton_code, thrust::less>},
    {"sort_scores", sort_with_positions<draw_score, thrust::greater>},
    {"sort_columns", sort_columns},
    {"sort_records", sort_keys<draw_fragment>},
    {"sort_indices", sort_indices},
    {"gather", gather_at_random},
    {"scatter", scatter_at_random},
    {"shuffle", shuffle_items},
    {"sorted_queries", search_in_order},
    {"set_union", unite_sets},
    {"minmax_element", find_extremes},
    {"row_sums", sum_rows},
    {"bounding_box", bound_points},
    {"remove_records", remove_particles},
    {"upload", copy_across<true>},
    {"download", copy_across<false>},
});

}  // namespace bench
