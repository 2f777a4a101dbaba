// group_reduce and distinct, for which Thrust's users sort, and scatter_reduce, for which they
// write atomic additions. The rows `_by_sorting` take the route through a sort under Impel.
#include <thrust/fill.h>
#include <thrust/for_each.h>
#include <thrust/sort.h>
#include <thrust/unique.h>

#include "realistic.h"

#ifdef IMPEL_VERSION_MAJOR
#include <impel/group.h>
#endif

namespace bench::grouping {

/// Keys stand for numbers below 2^`run_length`, or for one for each row if that is fewer.
struct draw_number {
  workload work;
  unsigned bits;

  explicit draw_number(const workload& given) : work(given), bits(1) {
    while (bits < work.run_length && u64{2} << bits <= work.n) ++bits;
  }

  BENCH_HOST_DEVICE u64 groups() const { return u64{1} << bits; }
  BENCH_HOST_DEVICE u32 shuffled(u64 i) const {
    return static_cast<u32>(i * 0x9e3779b1U % groups());
  }

  BENCH_HOST_DEVICE u32 operator()(u64 i) const {
    const u64 random = scramble(i + 1);
    switch (work.keys) {
      case distribution::sorted:
        return static_cast<u32>(i * groups() / work.n);
      case distribution::reversed:  // Each number comes once before any comes again.
        return shuffled(i);
      case distribution::equal:
        return 1;
      case distribution::few:  // Stretches of rare keys take turns with stretches of a common one.
        return i % 12288 < 7000 ? shuffled(random) : 1;
      case distribution::zipf:
        return shuffled(zipf_below{bits}(random));
      default:
        return shuffled(random);
    }
  }
};

/// `key_mask` is 0 where the keys are the numbers themselves.
template <class Key>
struct draw_group_key {
  draw_number number;

  BENCH_HOST_DEVICE Key operator()(u64 i) const {
    return static_cast<Key>(number.work.key_mask == 0 ? number(i) : scramble(number(i)));
  }
};

template <class Key, class T>
struct hash_group {
  const Key* keys;
  const T* values;

  BENCH_HOST_DEVICE u64 operator()(u32 i) const {
    return scramble(scramble(keys[i]) + (values ? to_bits(values[i]) : 0));
  }
};

/// The same for the groups in any order.
template <class Key, class T = u32>
u64 checksum_groups(const Key* first, const Key* last, const T* values = nullptr) {
  const auto n = static_cast<u32>(last - first);
  return thrust::transform_reduce(thrust::device, from_zero(), from_zero() + n,
                                  hash_group<Key, T>{first, values}, u64{n}, thrust::plus<u64>());
}

#ifdef IMPEL_VERSION_MAJOR
inline constexpr bool is_impel = true;
#else
inline constexpr bool is_impel = false;
#endif

/// A sort works in place, so the copy that it needs is made off the clock.
template <class Key, class T, bool Sorts = !is_impel>
u64 time_group_reduce(timer& clock, const workload& work) {
  const draw_group_key<Key> draw{draw_number(work)};
  array<Key> keys(work, draw);
  array<T> values(work, draw_term<T>{});
  array<Key> keys_out(work);
  array<T> values_out(work);
  Key* end = nullptr;
  if constexpr (Sorts) {
    const auto refill = [&] {
      keys.fill(draw);
      values.fill(draw_term<T>{});
    };
    clock.measure(refill, [&] {
      thrust::sort_by_key(policy(), keys.begin(), keys.end(), values.begin());
      end = thrust::reduce_by_key(policy(), keys.begin(), keys.end(), values.begin(),
                                  keys_out.begin(), values_out.begin())
                .first;
    });
  } else {
#ifdef IMPEL_VERSION_MAJOR
    clock.measure([&] {
      end = impel::group_reduce(policy(), keys.begin(), keys.end(), values.begin(),
                                keys_out.begin(), values_out.begin())
                .first;
    });
#endif
  }
  return checksum_groups(keys_out.begin(), end, values_out.begin());
}

template <class Key, bool Sorts = !is_impel>
u64 time_distinct(timer& clock, const workload& work) {
  const draw_group_key<Key> draw{draw_number(work)};
  array<Key> keys(work, draw);
  array<Key> out(work);
  Key* end = nullptr;
  if constexpr (Sorts) {
    clock.measure([&] { keys.fill(draw); },
                  [&] {
                    thrust::sort(policy(), keys.begin(), keys.end());
                    end = thrust::unique_copy(policy(), keys.begin(), keys.end(), out.begin());
                  });
  } else {
#ifdef IMPEL_VERSION_MAJOR
    clock.measure([&] { end = impel::distinct(policy(), keys.begin(), keys.end(), out.begin()); });
#endif
  }
  return checksum_groups(out.begin(), end);
}

template <class T>
struct add_atomically {
  const u32* map;
  const T* values;
  T* out;

  BENCH_HOST_DEVICE void operator()(u32 i) const {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
    atomicAdd(out + map[i], values[i]);
#else
#ifdef _OPENMP
#pragma omp atomic
#endif
    out[map[i]] += values[i];
#endif
  }
};

/// -1 or 1, so that sums are exact in any order.
template <class T>
struct draw_weight {
  BENCH_HOST_DEVICE T operator()(u64 i) const { return static_cast<T>(scramble(~i) % 2 * 2) - 1; }
};

template <class T>
u64 time_scatter_reduce(timer& clock, const workload& work) {
  const draw_number draw(work);
  array<u32> map(work, draw);
  array<T> values(work, draw_weight<T>{});
  array<T> out(workload{draw.groups()});
  clock.measure([&] { thrust::fill(thrust::device, out.begin(), out.end(), T{0}); },
                [&] {
                  if constexpr (!is_impel) {
                    thrust::for_each_n(policy(), from_zero(), work.n,
                                       add_atomically<T>{map.begin(), values.begin(), out.begin()});
                  } else {
#ifdef IMPEL_VERSION_MAJOR
                    impel::scatter_reduce(policy(), values.begin(), values.end(), map.begin(),
                                          out.begin());
#endif
                  }
                });
  return out.checksum();
}

workload keys_of(distribution keys, std::size_t bits, bool is_dense) {
  workload work;
  work.keys = keys;
  work.key_mask = is_dense ? 0 : ~u64{0};
  work.run_length = bits;
  return work;
}

void add_with_sorts(const std::string& name, const workload& work) {
  add_variant(name, work,
              {{"group_reduce", time_group_reduce<u32, u32>}, {"distinct", time_distinct<u32>}});
  if (!is_impel) return;
  add_variant(name, work,
              {{"group_by_sorting", time_group_reduce<u32, u32, true>},
               {"distinct_by_sorting", time_distinct<u32, true>}});
}

bool add_all() {
  for (const distribution keys : {distribution::uniform, distribution::zipf}) {
    for (std::size_t bits = 4; bits <= 24; bits += 4) {
      const std::string name =
          (keys == distribution::zipf ? "zipf_" : "uniform_") + std::to_string(bits);
      add_with_sorts("dense_" + name, keys_of(keys, bits, true));
      add_with_sorts("scrambled_" + name, keys_of(keys, bits, false));
      add_variant("scrambled_" + name, keys_of(keys, bits, false),
                  {{"group_reduce_u64_double", time_group_reduce<u64, double>}});
      add_variant(name, keys_of(keys, bits, true),
                  {{"scatter_reduce", time_scatter_reduce<float>}});
    }
  }
  add_with_sorts("one_key", keys_of(distribution::equal, 1, false));
  add_with_sorts("one_common_key", keys_of(distribution::few, 24, false));
  add_with_sorts("all_distinct", keys_of(distribution::reversed, 31, true));
  add_with_sorts("sorted_24", keys_of(distribution::sorted, 24, true));
  add_with_sorts("sorted_distinct", keys_of(distribution::sorted, 31, true));
  return true;
}

const bool added = add_all();

}  // namespace bench::grouping
