// What a GPU's sorts cost with a sixteenth of their usual scratch, and a sort that fills the card.
// Usage: little_memory GIGABYTES
// It sorts so many gigabytes of keys with no workspace. Then it sorts a quarter and a 32nd as many
// bytes of each kind of row, with all their scratch and with a sixteenth. Every result is checked.
#include <impel/device_vector.h>
#include <impel/execution_policy.h>
#include <impel/iterator.h>
#include <impel/reduce.h>
#include <impel/scratch_pool.h>
#include <impel/sort.h>
#include <impel/tabulate.h>
#include <impel/transform_reduce.h>
#include <impel/workspace.h>

#include <cstdio>
#include <cstdlib>

#include "stopwatch.h"

namespace {

struct record {
  std::uint64_t key;
  std::uint64_t place;

  /// By both members, which is the order that a stable sort by `key` gives.
  IMPEL_HOST_DEVICE bool operator<(const record& other) const {
    return key != other.key ? key < other.key : place < other.place;
  }
};

struct by_key {
  IMPEL_HOST_DEVICE bool operator()(const record& a, const record& b) const {
    return a.key < b.key;
  }
};

template <class T>
struct draw_row {
  std::uint64_t mask;

  IMPEL_HOST_DEVICE T operator()(std::int64_t i) const {
    if constexpr (std::is_same_v<T, record>) {
      return {bench::draw(i) & mask, static_cast<std::uint64_t>(i)};
    } else {
      return static_cast<T>(bench::draw(i) & mask);
    }
  }
};

/// The sum of these does not depend on the rows' order.
struct hash_row {
  IMPEL_HOST_DEVICE std::uint64_t operator()(std::uint64_t key) const {
    return bench::draw(static_cast<std::int64_t>(key >> 1U)) * (2 + (key & 1U));
  }
  IMPEL_HOST_DEVICE std::uint64_t operator()(const record& row) const {
    return (*this)((*this)(row.key) + row.place);
  }
};

/// Ends the program if the rows come out unsorted, or are not those that went in.
template <class T, class Sort>
double checked_seconds(impel::device_vector<T>& rows, std::uint64_t mask, int calls, Sort sort) {
  const auto hash = [&] {
    return impel::transform_reduce(rows.begin(), rows.end(), hash_row{}, std::uint64_t{0},
                                   impel::plus<>());
  };
  std::uint64_t before = 0;
  const auto prepare = [&] {
    impel::tabulate(rows.begin(), rows.end(), draw_row<T>{mask});
    before = hash();
  };
  const double seconds = bench::least_seconds(calls, prepare, sort);
  if (impel::is_sorted(rows.begin(), rows.end()) && hash() == before) return seconds;
  std::fputs("The sort gave a wrong answer.\n", stderr);
  std::exit(1);
}

template <class T, class Less = impel::less<T>>
void compare(const char* name, std::size_t bytes, std::uint64_t mask, Less less = {}) {
  impel::device_vector<T> rows(bytes / sizeof(T));
  const auto sort = [&](auto policy) { impel::sort(policy, rows.begin(), rows.end(), less); };
  const auto seconds_with = [&](std::size_t room) {
    impel::workspace space(impel::device, room);
    return checked_seconds(rows, mask, 2, [&] { sort(impel::device(space)); });
  };
  const double whole = seconds_with(impel::workspace_size(impel::device, sort));
  const double pieces = seconds_with(bytes / 16);
  std::printf("%-14s %5.1f GB %9.2f ms, and with a sixteenth %9.2f ms: %.2f times\n", name,
              static_cast<double>(bytes) / 1e9, whole * 1e3, pieces * 1e3, pieces / whole);
}

template <class T>
void fill_the_card(const char* name, std::size_t bytes) {
  impel::device_vector<T> keys(bytes / sizeof(T));
  const impel::scratch_pool pool(impel::device);
  pool.reset_peak();
  const double seconds =
      checked_seconds(keys, ~std::uint64_t{0}, 2, [&] { impel::sort(keys.begin(), keys.end()); });
  pool.trim();
  impel::workspace space(impel::device, bytes / 16);
  const double prepared = checked_seconds(keys, ~std::uint64_t{0}, 1, [&] {
    impel::sort(impel::device(space), keys.begin(), keys.end());
  });
  std::printf("%-14s %5.1f GB %9.2f ms with %.2f GB of scratch, and %.2f ms in a workspace\n", name,
              static_cast<double>(bytes) / 1e9, seconds * 1e3,
              static_cast<double>(pool.peak()) / 1e9, prepared * 1e3);
}

}  // namespace

int main(int argc, char** argv) try {
  const double gigabytes = argc == 2 ? std::strtod(argv[1], nullptr) : 0;
  if (!(gigabytes >= 0.1 && gigabytes <= 1e4)) {
    std::fputs("Give the size of the keys in gigabytes, such as 60.\n", stderr);
    return 2;
  }
  const auto bytes = static_cast<std::size_t>(gigabytes * 1e9);
  constexpr std::uint64_t all = ~std::uint64_t{0};
  fill_the_card<std::uint32_t>("u32", bytes);
  fill_the_card<std::uint64_t>("u64", bytes);
  for (const std::size_t part : {bytes / 4, bytes / 32}) {
    compare<std::uint32_t>("u32", part, all);
    compare<std::uint64_t>("u64", part, all);
    compare<std::uint64_t>("u64_20bit", part, (1U << 20U) - 1);
    compare<record>("records", part, (1U << 24U) - 1, by_key{});
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
