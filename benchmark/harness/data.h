// Inputs that are the same under every library, made where the library runs, and checksums.
#pragma once

#include <thrust/device_vector.h>
#include <thrust/functional.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/pair.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>
#include <thrust/tuple.h>

#include <algorithm>
#include <cstring>
#include <tuple>
#include <type_traits>
#include <vector>

#include "harness.h"
#include "library.h"

namespace bench {

/// MurmurHash3's finaliser.
BENCH_HOST_DEVICE inline u64 scramble(u64 bits) {
  bits = (bits ^ (bits >> 33)) * 0xff51afd7ed558ccdU;
  bits = (bits ^ (bits >> 33)) * 0xc4ceb9fe1a85ec53U;
  return bits ^ (bits >> 33);
}

/// A 16-byte element with no fast path of its own.
struct record {
  u64 key;
  u64 payload;

  BENCH_HOST_DEVICE bool operator<(const record& other) const { return key < other.key; }
  BENCH_HOST_DEVICE record operator+(const record& other) const {
    return {key + other.key, payload + other.payload};
  }
};

/// Floating-point items are whole and not negative: Thrust's CPU sorts misplace negative keys.
template <class T>
BENCH_HOST_DEVICE T from_bits(u64 bits) {
  if constexpr (std::is_same_v<T, record>) {
    return {bits, scramble(bits)};
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(bits & (sizeof(T) == 4 ? 0xffffffU : 0x1fffffffffffffU));
  } else {
    return static_cast<T>(bits);
  }
}

template <class T>
BENCH_HOST_DEVICE u64 to_bits(const T& item) {
  if constexpr (std::is_same_v<T, record>) {
    return item.key ^ item.payload;
  } else {
    return static_cast<u64>(static_cast<std::int64_t>(item));
  }
}

/// In [0, 1).
BENCH_HOST_DEVICE inline float fraction(u64 bits) {
  return static_cast<float>(bits >> 40) / (1 << 24);
}

template <class T>
struct draw_key {
  workload work;
  u64 seed = 1;

  BENCH_HOST_DEVICE T operator()(u64 i) const { return from_bits<T>(bits(i) & work.key_mask); }

  BENCH_HOST_DEVICE u64 bits(u64 i) const {
    const u64 a = scramble(i + (seed << 40));
    const u64 b = scramble(a);
    switch (work.keys) {
      case distribution::sorted:
        return i;
      case distribution::reversed:
        return work.first_draw + work.n - i;
      case distribution::almost_sorted:  // One key in a hundred is anywhere.
        return b % 100 == 0 ? work.first_draw + a % work.n : i;
      case distribution::equal:
        return scramble(seed);
      case distribution::few:
        return scramble(a % 16);
      case distribution::zipf:  // Each octave of ranks is as likely as any other.
        return scramble(((a >> 40) | (1U << 23)) >> (b % 24));
      case distribution::normal:  // Nearly: the sum of four uniform numbers.
        return (a >> 34) + (b >> 34) + (a & 0x3fffffffU) + (b & 0x3fffffffU);
      case distribution::low_entropy:
        return a & b & scramble(b) & scramble(~b);
      default:
        return a;
    }
  }
};

/// Floating-point terms are -1, 0 or 1, so that their sums are exact in any order.
template <class T>
struct draw_term {
  BENCH_HOST_DEVICE T operator()(u64 i) const {
    if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(scramble(i) % 3) - 1;
    } else {
      return from_bits<T>(scramble(i));
    }
  }
};

/// Rising keys in runs of uneven length, `length` on average.
struct draw_run {
  u64 length;
  BENCH_HOST_DEVICE u32 operator()(u64 i) const {
    return static_cast<u32>((i + scramble(i / length) % (length / 2 + 1)) / length);
  }
};

/// Reads every byte, so items must have no padding.
template <class T>
struct hash_item {
  const T* items;
  BENCH_HOST_DEVICE u64 operator()(u64 i) const {
    using word = std::conditional_t<sizeof(T) % sizeof(u32) == 0, u32, unsigned char>;
    word words[sizeof(T) / sizeof(word)];
    memcpy(words, items + i, sizeof(T));
    u64 hash = scramble(i);
    for (const word each : words) hash = scramble(hash + each);
    return hash;
  }
};

/// Depends on every item and on its place.
template <class T>
u64 checksum(const T* first, const T* last) {
  const auto n = static_cast<u64>(last - first);
  return thrust::transform_reduce(thrust::device, thrust::counting_iterator<u64>(0),
                                  thrust::counting_iterator<u64>(n), hash_item<T>{first}, n,
                                  thrust::plus<u64>());
}

/// A workload's worth of items in the device system's memory.
template <class T>
class array {
 public:
  explicit array(const workload& work)
      : items_(work.offset + work.n), offset_(work.offset), first_draw_(work.first_draw) {}

  template <class Draw>
  array(const workload& work, Draw draw) : array(work) {
    fill(draw);
  }

  template <class Draw>
  void fill(Draw draw) {
    const thrust::counting_iterator<u64> index(first_draw_);
    thrust::transform(thrust::device, index, index + (end() - begin()), begin(), draw);
  }

  T operator[](std::size_t i) const { return items_[offset_ + i]; }
  T* begin() { return thrust::raw_pointer_cast(items_.data()) + offset_; }
  T* end() { return thrust::raw_pointer_cast(items_.data()) + items_.size(); }
  u64 checksum() { return bench::checksum(begin(), end()); }

  std::size_t bytes() const { return items_.size() * sizeof(T); }

  /// Makes `count` copies in all, which then take turns to be the array.
  void multiply(std::size_t count) { waiting_.assign(count - 1, items_); }

  void rotate() {
    if (!waiting_.empty()) items_.swap(waiting_[turns_++ % waiting_.size()]);
  }

 private:
  thrust::device_vector<T> items_;
  std::vector<thrust::device_vector<T>> waiting_;
  std::size_t turns_ = 0;
  std::size_t offset_;
  u64 first_draw_;
};

/// Reads twice what the caches hold, which leaves nothing else in them.
inline void sweep_caches(std::size_t cache_bytes) {
  static const thrust::device_vector<u64> ballast(2 * cache_bytes / sizeof(u64), 1);
  [[maybe_unused]] const volatile u64 sum = thrust::reduce(ballast.begin(), ballast.end());
}

/// Times a pass over `arrays` that finds none of them in a CPU's caches: calls rotate through
/// copies that together are four times the caches' size, or have one each. `restore` mends what a
/// call has overwritten.
template <class... Items>
void measure_in_place(timer& clock, const workload& work, std::tuple<array<Items>&...> arrays,
                      const std::function<void()>& restore, const std::function<void()>& call) {
  const auto for_each_array = [&](auto visit) {
    std::apply([&](auto&... each) { (visit(each), ...); }, arrays);
  };
  if (is_cpu && work.cache_bytes > 0) {
    std::size_t bytes = 0;
    for_each_array([&](auto& each) { bytes += each.bytes(); });
    const std::size_t copies = std::min(4 * work.cache_bytes / bytes + 1, work.calls);
    for_each_array([&](auto& each) { each.multiply(copies); });
    sweep_caches(work.cache_bytes);
  }
  const auto prepare = [&] {
    restore();
    for_each_array([](auto& each) { each.rotate(); });
  };
  clock.measure(prepare, call);
}

/// The same for a call that leaves its input.
template <class... Items>
void measure_pass(timer& clock, const workload& work, std::tuple<array<Items>&...> arrays,
                  const std::function<void()>& call) {
  measure_in_place(
      clock, work, arrays, [] {}, call);
}

}  // namespace bench
