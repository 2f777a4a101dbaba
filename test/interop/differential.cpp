// Prints what a tour of Thrust's interface gives. Built against the drop-in folder and against the
// toolkit's Thrust, it must print the same text.
#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/complex.h>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/equal.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/functional.h>
#include <thrust/gather.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/logical.h>
#include <thrust/merge.h>
#include <thrust/mismatch.h>
#include <thrust/partition.h>
#include <thrust/random.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/replace.h>
#include <thrust/reverse.h>
#include <thrust/scan.h>
#include <thrust/scatter.h>
#include <thrust/sequence.h>
#include <thrust/set_operations.h>
#include <thrust/shuffle.h>
#include <thrust/sort.h>
#include <thrust/swap.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>
#include <thrust/transform_scan.h>
#include <thrust/unique.h>
#include <thrust/zip_function.h>

#include <cstdint>
#include <iomanip>
#include <iostream>

namespace {

using thrust::placeholders::_1;
using thrust::placeholders::_2;
using vector = thrust::device_vector<int>;

/// Prints the length, the first few items, and a hash of them all.
void show(const char* name, vector::const_iterator first, vector::const_iterator last) {
  const thrust::host_vector<int> items(first, last);
  std::uint64_t hash = 0;
  std::cout << name << " [" << items.size() << "]";
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i < 6) std::cout << ' ' << items[i];
    hash = hash * 1000003 + static_cast<std::uint64_t>(items[i]);
  }
  std::cout << " #" << hash << '\n';
}

void show(const char* name, const vector& items) { show(name, items.begin(), items.end()); }

template <class... Values>
void print(const char* name, const Values&... values) {
  std::cout << name;
  ((std::cout << ' ' << values), ...);
  std::cout << '\n';
}

vector random_items(std::size_t n, int greatest, unsigned seed) {
  thrust::default_random_engine engine(seed);
  thrust::uniform_int_distribution<int> draw(0, greatest);
  thrust::host_vector<int> items(n);
  for (int& item : items) item = draw(engine);
  return items;
}

void elementwise(const vector& a, const vector& b) {
  vector out(a.size());
  thrust::sequence(out.begin(), out.end(), 5, -3);
  show("sequence", out);
  thrust::transform_if(a.begin(), a.end(), b.begin(), out.begin(), -_1, _1 % 2 == 0);
  show("transform_if", out);
  thrust::replace_if(out.begin(), out.end(), _1 < -20, 7);
  show("replace_if", out);
  thrust::tabulate(out.begin(), out.end(), _1 % 7 * 3);
  show("tabulate", out);
  show("adjacent_difference", out.begin(),
       thrust::adjacent_difference(a.begin(), a.end(), out.begin()));
  const auto pairs = thrust::make_zip_iterator(a.begin(), b.rbegin());
  thrust::transform(pairs, pairs + (a.end() - a.begin()), out.begin(),
                    thrust::make_zip_function(_1 * 100 + _2));
  show("zip_function", out);
  thrust::reverse(out.begin(), out.end());
  show("reverse", out);
}

void permuting(const vector& a) {
  vector order(a.size());
  vector out(a.size());
  thrust::sequence(order.begin(), order.end());
  thrust::default_random_engine engine(3);
  thrust::shuffle(order.begin(), order.end(), engine);
  show("shuffle", order);
  thrust::gather(order.begin(), order.end(), a.begin(), out.begin());
  show("gather", out);
  thrust::scatter(a.begin(), a.end(), order.begin(), out.begin());
  show("scatter", out);
  thrust::swap_ranges(order.begin(), order.end(), out.rbegin());
  show("swap_ranges", order);
}

void reductions(const vector& a, const vector& b) {
  const auto first = a.begin();
  const auto last = a.end();
  print("reduce", thrust::reduce(first, last),
        thrust::reduce(first, last, -1, thrust::maximum<>()));
  print("transform_reduce", thrust::transform_reduce(first, last, _1 * _1, 0L, _1 + _2));
  print("inner_product", thrust::inner_product(first, last, b.begin(), 0L));
  print("count", thrust::count(first, last, 7), thrust::count_if(first, last, _1 > 7));
  const auto ends = thrust::minmax_element(first, last);
  print("minmax_element", ends.first - first, ends.second - first);
  print("find", thrust::find(first, last, 7) - first);
  print("mismatch", thrust::mismatch(first, last, b.begin(), _1 != _2).first - first);
  print("logical", thrust::all_of(first, last, _1 < 50), thrust::equal(first, last, b.begin()));
  print("is_sorted_until", thrust::is_sorted_until(first, last) - first);
}

void scans(const vector& a, const vector& keys) {
  vector out(a.size());
  vector heads(a.size());
  thrust::inclusive_scan(a.begin(), a.end(), out.begin());
  show("inclusive_scan", out);
  thrust::transform_exclusive_scan(a.begin(), a.end(), out.begin(), -_1, 9, _1 + _2);
  show("transform_exclusive_scan", out);
  thrust::exclusive_scan_by_key(keys.begin(), keys.end(), a.begin(), out.begin(), 2);
  show("exclusive_scan_by_key", out);
  const auto ends =
      thrust::reduce_by_key(keys.begin(), keys.end(), a.begin(), heads.begin(), out.begin());
  show("reduce_by_key keys", heads.begin(), ends.first);
  show("reduce_by_key values", out.begin(), ends.second);
}

void compaction(const vector& a, const vector& keys) {
  vector out(a.size());
  show("copy_if", out.begin(),
       thrust::copy_if(a.begin(), a.end(), keys.begin(), out.begin(), _1 == 1));
  out = a;
  show("remove", out.begin(), thrust::remove(out.begin(), out.end(), 7));
  out = a;
  print("stable_partition", thrust::stable_partition(out.begin(), out.end(), _1 < 9) - out.begin());
  show("stable_partition", out);
  show("unique_by_key_copy", out.begin(),
       thrust::unique_by_key_copy(keys.begin(), keys.end(), a.begin(),
                                  thrust::make_discard_iterator(), out.begin())
           .second);
  print("unique_count", thrust::unique_count(keys.begin(), keys.end()));
}

void ordering(vector a, vector b) {
  vector out(a.size() + b.size());
  thrust::stable_sort_by_key(a.begin(), a.end(), b.begin(), thrust::greater<int>());
  show("stable_sort_by_key", b);
  thrust::sort(thrust::make_zip_iterator(b.begin(), a.begin()),
               thrust::make_zip_iterator(b.end(), a.end()));
  show("sort of a zip", a);
  thrust::sort(a.begin(), a.end(), thrust::greater<int>());
  thrust::reverse(a.begin(), a.end());
  show("merge", out.begin(), thrust::merge(a.begin(), a.end(), b.begin(), b.end(), out.begin()));
  show("set_intersection", out.begin(),
       thrust::set_intersection(a.begin(), a.end(), b.begin(), b.end(), out.begin()));
  show("set_symmetric_difference", out.begin(),
       thrust::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), out.begin()));
  show("upper_bound", out.begin(),
       thrust::upper_bound(a.begin(), a.end(), b.begin(), b.end(), out.begin()));
  print("equal_range", thrust::equal_range(a.begin(), a.end(), 7).second - a.begin());
}

void fancy_iterators(const vector& a) {
  vector out(a.size());
  const auto halves = thrust::make_transform_iterator(thrust::make_counting_iterator(0), _1 / 2);
  const auto doubled = thrust::make_permutation_iterator(a.begin(), halves);
  thrust::transform(doubled, doubled + (a.end() - a.begin()), thrust::make_constant_iterator(4),
                    thrust::make_transform_output_iterator(out.begin(), -_1), _1 + _2);
  show("fancy iterators", out);
}

template <class Engine>
void draws(const char* name, unsigned least_seed = 0) {
  print(name, +Engine::min, +Engine::max, Engine()());
  for (const unsigned seed : {least_seed, least_seed + 1, 20240229U}) {
    Engine engine(seed);
    engine.discard(40000);
    for (int i = 0; i < 3; ++i) {
      const int whole = thrust::uniform_int_distribution<int>(50, 1000)(engine);
      const float real = thrust::uniform_real_distribution<float>(-1, 3)(engine);
      const double precise = thrust::uniform_real_distribution<double>()(engine);
      print(name, whole, real, precise, engine());
    }
    long long sum = 0;
    for (int i = 0; i < 10000; ++i) sum += thrust::uniform_int_distribution<int>(0, i)(engine);
    print(name, sum, engine);
  }
}

void numerics() {
  draws<thrust::minstd_rand0>("minstd_rand0");
  draws<thrust::default_random_engine>("minstd_rand");
  draws<thrust::ranlux24>("ranlux24");
  draws<thrust::ranlux48>("ranlux48");
  draws<thrust::taus88>("taus88", 2);  // Thrust's gives only zeros for 0 and 1.
  thrust::taus88 whole_words;
  for (int i = 0; i < 3; ++i) print("any int", thrust::uniform_int_distribution<>()(whole_words));

  std::cout << std::setprecision(9);
#ifdef __CUDACC__
  // Thrust has another algorithm for other compilers; Impel has this one for all.
  thrust::default_random_engine engine;
  thrust::normal_distribution<double> normal(1, 2);
  for (int i = 0; i < 20; ++i) print("normal", normal(engine));
#endif
  const thrust::complex<double> z(0.75, -1.5);
  print("complex", z * z / (z + 2), abs(z), sqrt(z), exp(z), log(z), pow(z, z), tan(z), asinh(z));
}

}  // namespace

int main() {
  for (const std::size_t n : {0UL, 1UL, 100UL, 70001UL}) {
    const vector a = random_items(n, 50, 11);
    const vector b = random_items(n, 60, 222222);
    const vector keys = random_items(n, 2, 3333333);
    elementwise(a, b);
    permuting(a);
    reductions(a, b);
    scans(a, keys);
    compaction(a, keys);
    ordering(a, b);
    fancy_iterators(a);
  }
  numerics();
}
