// Vectors, elements and keys as programs have them, for the suites `jobs` and `calls`.
#pragma once

#include <thrust/device_vector.h>
#include <thrust/iterator/zip_iterator.h>

#include "../harness/data.h"

namespace bench {

using thrust::device_vector;

inline thrust::counting_iterator<u32> from_zero() { return thrust::counting_iterator<u32>(0); }

template <class T>
const T* address(const device_vector<T>& items) {
  return thrust::raw_pointer_cast(items.data());
}

template <class T>
u64 checksum(const device_vector<T>& items) {
  return checksum(address(items), address(items) + items.size());
}

template <class... Vectors>
auto zipped(Vectors&... columns) {
  return thrust::make_zip_iterator(thrust::make_tuple(columns.begin()...));
}

/// Item i is `draw` of random bits, which `stream` tells from those of the row's other vectors.
template <class Draw>
struct from_random_bits {
  Draw draw;
  u64 stream;
  BENCH_HOST_DEVICE auto operator()(u64 i) const { return draw(scramble(i + (stream << 40))); }
};

template <class Draw>
auto random_vector(const workload& work, Draw draw, u64 stream = 1) {
  device_vector<decltype(draw(u64{}))> items(work.n);
  const thrust::counting_iterator<u64> index(work.first_draw);
  thrust::transform(index, index + work.n, items.begin(), from_random_bits<Draw>{draw, stream});
  return items;
}

struct uniform_below {
  u64 limit;
  BENCH_HOST_DEVICE u32 operator()(u64 bits) const { return static_cast<u32>(bits % limit); }
};

/// Each octave below 2^`octaves` is as likely as any other, as by Zipf's law.
struct zipf_below {
  unsigned octaves;
  BENCH_HOST_DEVICE u32 operator()(u64 bits) const {
    return static_cast<u32>(bits >> (63 - scramble(bits) % octaves));
  }
};

/// Nearly normal, and not negative: Thrust's CPU sorts misplace negative keys.
struct draw_score {
  BENCH_HOST_DEVICE float operator()(u64 bits) const {
    return fraction(bits) + fraction(bits << 20) + fraction(bits << 40);
  }
};

struct vertex {
  float x, y, z;

  BENCH_HOST_DEVICE bool operator==(const vertex& other) const {
    return x == other.x && y == other.y && z == other.z;
  }
  BENCH_HOST_DEVICE bool operator<(const vertex& other) const {
    if (x != other.x) return x < other.x;
    return y != other.y ? y < other.y : z < other.z;
  }
};

/// One of `distinct` points in the unit cube.
struct draw_vertex {
  u64 distinct;
  BENCH_HOST_DEVICE vertex operator()(u64 bits) const {
    const u64 place = scramble(bits % distinct + 1);
    return {fraction(place), fraction(place << 20), fraction(place << 40)};
  }
};

struct particle {
  vertex position;
  vertex velocity;
  float charge;
  u32 name;
};

struct draw_particle {
  BENCH_HOST_DEVICE particle operator()(u64 bits) const {
    return {draw_vertex{~u64{0}}(bits), {}, fraction(bits), static_cast<u32>(bits)};
  }
};

}  // namespace bench
