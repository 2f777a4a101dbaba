// What the same bits cost on the device system: par_det beside par, and sum beside reduce.
// Usage: reproducible LOG2_LENGTH...
#include <impel/device_vector.h>
#include <impel/execution_policy.h>
#include <impel/ranges.h>

#include <cstdio>
#include <cstdlib>

#include "stopwatch.h"

namespace {

template <class T>
struct draw_term {
  IMPEL_HOST_DEVICE T operator()(std::int64_t i) const {
    return static_cast<T>(bench::draw(i) >> 11U) * static_cast<T>(0x1p-53) - static_cast<T>(0.4);
  }
};

struct draw_key {
  std::int64_t run_length;

  IMPEL_HOST_DEVICE int operator()(std::int64_t i) const {
    return static_cast<int>(i / run_length);
  }
};

template <class Plain, class Reproducible>
void compare(const char* name, std::size_t n, Plain plain, Reproducible reproducible) {
  const int calls = n > std::size_t{1} << 22U ? 5 : 31;
  const double usual = bench::least_seconds(
                           calls, [] {}, plain) *
                       1e6;
  const double fixed = bench::least_seconds(
                           calls, [] {}, reproducible) *
                       1e6;
  std::printf("%-28s %10zu %10.1f %10.1f %6.2fx\n", name, n, usual, fixed, fixed / usual);
}

template <class T>
void measure(std::size_t n) {
  const auto par = impel::device;
  impel::device_vector<T> terms(n), sums(n);
  impel::device_vector<int> keys(n), heads(n);
  impel::tabulate(par, terms, draw_term<T>{});
  const auto under_both = [&](const char* name, auto call) {
    const auto par_det = impel::system::IMPEL_DEVICE_NAMESPACE::par_det;
    compare(
        name, n, [&] { call(par); }, [&] { call(par_det); });
  };
  compare(
      "reduce, then sum", n, [&] { bench::kept = impel::reduce(par, terms); },
      [&] { bench::kept = impel::sum(par, terms); });
  under_both("reduce", [&](auto policy) { impel::reduce_into(policy, terms, sums); });
  under_both("inclusive_scan", [&](auto policy) { impel::inclusive_scan(policy, terms, sums); });
  for (const bool is_long : {false, true}) {
    impel::tabulate(par, keys, draw_key{is_long ? static_cast<std::int64_t>(n / 3 + 1) : 11});
    under_both(is_long ? "scan_by_key, 3 runs" : "scan_by_key, runs of 11",
               [&](auto policy) { impel::inclusive_scan_by_key(policy, keys, terms, sums); });
    under_both(is_long ? "reduce_by_key, 3 runs" : "reduce_by_key, runs of 11",
               [&](auto policy) { impel::reduce_by_key(policy, keys, terms, heads, sums); });
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) bench::length_from("");
  for (int k = 1; k < argc; ++k) {
    const std::size_t n = bench::length_from(argv[k]);
    std::puts("float                            length   plain us   fixed us");
    measure<float>(n);
    std::puts("double");
    measure<double>(n);
  }
}
