// Thrust's algorithms, with Thrust's argument orders, as standard algorithms and plain loops.
#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

namespace oracle {

/// Marks an element that an algorithm may leave with any value.
inline constexpr int unspecified = -987654321;

template <class I>
using value_t = typename std::iterator_traits<I>::value_type;

struct is_set {
  bool operator()(int x) const { return x != 0; }
};

// Marks the tail that an in-place algorithm leaves behind. Each fancy iterator is taken apart.
inline void forget(int* first, int* last) { std::fill(first, last, unspecified); }

template <class I>
auto forget(I first, I last) -> decltype(void(first.get_iterator_tuple())) {
  for (; first != last; ++first) *first = value_t<I>(unspecified, unspecified);
}

// Element-wise and copying.

using std::adjacent_difference, std::uninitialized_fill, std::uninitialized_fill_n;
using std::copy, std::copy_n, std::fill, std::fill_n, std::generate, std::generate_n;
using std::for_each_n, std::replace, std::replace_copy, std::replace_copy_if, std::replace_if;
using std::reverse, std::reverse_copy, std::swap_ranges, std::transform;
using std::uninitialized_copy, std::uninitialized_copy_n;

template <class I, class F>
I for_each(I first, I last, F f) {
  std::for_each(first, last, f);
  return last;
}

template <class I, class... Rest>
auto transform_n(I first, int n, Rest... rest) {
  return std::transform(first, first + n, rest...);
}

template <class I, class J, class S, class O, class F, class P>
O transform_if(I first, I last, J second, S stencil, O out, F f, P keep) {
  for (; first != last; ++first, ++second, ++stencil, ++out) {
    if (keep(*stencil)) *out = f(*first, *second);
  }
  return out;
}

template <class I, class S, class O, class F, class P>
O transform_if(I first, I last, S stencil, O out, F f, P keep) {
  const auto of_first = [&](value_t<I> x, value_t<I> /*same*/) { return f(x); };
  return oracle::transform_if(first, last, first, stencil, out, of_first, keep);
}

template <class I, class O, class F, class P>
O transform_if(I first, I last, O out, F f, P keep) {
  return oracle::transform_if(first, last, first, out, f, keep);
}

template <class I, class... Rest>
auto transform_if_n(I first, int n, Rest... rest) {
  return oracle::transform_if(first, first + n, rest...);
}

template <class I, class F>
void tabulate(I first, I last, F f) {
  for (int i = 0; first != last; ++first, ++i) *first = f(i);
}

template <class I>
void sequence(I first, I last, int start = 0, int step = 1) {
  oracle::tabulate(first, last, [=](int i) { return start + i * step; });
}

template <class I, class S, class O, class P, class T>
O replace_copy_if(I first, I last, S stencil, O out, P replaced, T value) {
  return std::transform(first, last, stencil, out,
                        [&](T x, int s) { return replaced(s) ? value : x; });
}

template <class I, class S, class P, class T>
void replace_if(I first, I last, S stencil, P replaced, T value) {
  oracle::replace_copy_if(first, last, stencil, first, replaced, value);
}

template <class M, class S, class I, class O, class P = is_set>
O gather_if(M map, M map_end, S stencil, I in, O out, P keep = {}) {
  return oracle::transform_if(
      map, map_end, stencil, out, [&](int i) { return in[i]; }, keep);
}

template <class M, class I, class O>
O gather(M map, M map_end, I in, O out) {
  return std::transform(map, map_end, out, [&](int i) { return in[i]; });
}

template <class I, class M, class S, class O, class P = is_set>
void scatter_if(I first, I last, M map, S stencil, O out, P keep = {}) {
  for (; first != last; ++first, ++map, ++stencil) {
    if (keep(*stencil)) out[*map] = *first;
  }
}

template <class I, class M, class O>
void scatter(I first, I last, M map, O out) {
  for (; first != last; ++first, ++map) out[*map] = *first;
}

// Reductions and searches.

using std::all_of, std::any_of, std::count, std::count_if, std::equal, std::equal_range;
using std::binary_search, std::lower_bound, std::upper_bound;
using std::find, std::find_if, std::find_if_not, std::inner_product, std::is_partitioned;
using std::is_sorted, std::is_sorted_until, std::max_element, std::min_element, std::mismatch;
using std::none_of, std::partition_point;

template <class I, class T = value_t<I>, class Op = std::plus<>>
T reduce(I first, I last, T init = {}, Op op = {}) {
  return std::accumulate(first, last, init, op);
}

template <class I, class O, class... Rest>
void reduce_into(I first, I last, O out, Rest... rest) {
  *out = oracle::reduce(first, last, rest...);
}

template <class I, class F, class T, class Op>
T transform_reduce(I first, I last, F f, T init, Op op) {
  return std::transform_reduce(first, last, init, op, f);
}

/// Unlike the standard's, it gives the first of the largest.
template <class I, class... Less>
std::pair<I, I> minmax_element(I first, I last, Less... less) {
  return {std::min_element(first, last, less...), std::max_element(first, last, less...)};
}

template <class K, class V, class KO, class VO, class Equal = std::equal_to<>,
          class Op = std::plus<>>
std::pair<KO, VO> reduce_by_key(K key, K keys_end, V value, KO keys_out, VO out, Equal equal = {},
                                Op op = {}) {
  while (key != keys_end) {
    *keys_out++ = *key;
    value_t<V> sum = *value++;
    for (++key; key != keys_end && equal(key[-1], *key); ++key) sum = op(sum, *value++);
    *out++ = sum;
  }
  return {keys_out, out};
}

template <class I, class Q, class O, class... Less>
O lower_bound(I first, I last, Q query, Q queries_end, O out, Less... less) {
  return std::transform(query, queries_end, out, [&](value_t<Q> x) {
    return static_cast<int>(std::lower_bound(first, last, x, less...) - first);
  });
}

template <class I, class Q, class O, class... Less>
O upper_bound(I first, I last, Q query, Q queries_end, O out, Less... less) {
  return std::transform(query, queries_end, out, [&](value_t<Q> x) {
    return static_cast<int>(std::upper_bound(first, last, x, less...) - first);
  });
}

template <class I, class Q, class O, class... Less>
O binary_search(I first, I last, Q query, Q queries_end, O out, Less... less) {
  return std::transform(query, queries_end, out,
                        [&](value_t<Q> x) { return std::binary_search(first, last, x, less...); });
}

// Scans.

template <class I, class O, class Op = std::plus<>>
O inclusive_scan(I first, I last, O out, Op op = {}) {
  return std::partial_sum(first, last, out, op);
}

template <class I, class O, class T, class Op>
O inclusive_scan(I first, I last, O out, T init, Op op) {
  return std::inclusive_scan(first, last, out, op, init);
}

template <class I, class O, class T = value_t<I>, class Op = std::plus<>>
O exclusive_scan(I first, I last, O out, T sum = {}, Op op = {}) {
  for (; first != last; ++first, ++out) *out = std::exchange(sum, op(sum, *first));
  return out;
}

template <class I, class O, class F, class... Rest>
O transform_inclusive_scan(I first, I last, O out, F f, Rest... rest) {
  return oracle::inclusive_scan(out, std::transform(first, last, out, f), out, rest...);
}

template <class I, class O, class F, class T, class Op>
O transform_exclusive_scan(I first, I last, O out, F f, T init, Op op) {
  return oracle::exclusive_scan(out, std::transform(first, last, out, f), out, init, op);
}

template <class K, class V, class O, class Equal, class Scan>
O scan_each_run(K key, K keys_end, V value, O out, Equal equal, Scan scan) {
  while (key != keys_end) {
    int n = 1;
    while (key + n != keys_end && equal(key[n - 1], key[n])) ++n;
    out = scan(value, value + n, out);
    key += n;
    value += n;
  }
  return out;
}

template <class K, class V, class O, class Equal = std::equal_to<>, class Op = std::plus<>>
O inclusive_scan_by_key(K key, K keys_end, V value, O out, Equal equal = {}, Op op = {}) {
  return scan_each_run(key, keys_end, value, out, equal, [&](V first, V last, O to) {
    return oracle::inclusive_scan(first, last, to, op);
  });
}

template <class K, class V, class O, class T = value_t<V>, class Equal = std::equal_to<>,
          class Op = std::plus<>>
O exclusive_scan_by_key(K key, K keys_end, V value, O out, T init = {}, Equal equal = {},
                        Op op = {}) {
  return scan_each_run(key, keys_end, value, out, equal, [&](V first, V last, O to) {
    return oracle::exclusive_scan(first, last, to, init, op);
  });
}

// Compaction. Impel's unstable algorithms are stable too, so one oracle serves both.

using std::copy_if, std::partition_copy, std::remove_copy, std::remove_copy_if;
using std::stable_partition, std::unique_copy;

template <class I, class S, class O, class P>
O copy_if(I first, I last, S stencil, O out, P keep) {
  for (; first != last; ++first, ++stencil) {
    if (keep(*stencil)) *out++ = *first;
  }
  return out;
}

template <class I, class S, class O, class P>
O remove_copy_if(I first, I last, S stencil, O out, P drop) {
  return oracle::copy_if(first, last, stencil, out, std::not_fn(drop));
}

template <class I, class S, class P>
I remove_if(I first, I last, S stencil, P drop) {
  const I end = oracle::remove_copy_if(first, last, stencil, first, drop);
  forget(end, last);
  return end;
}

template <class I, class P>
I remove_if(I first, I last, P drop) {
  return oracle::remove_if(first, last, first, drop);
}

template <class I>
I remove(I first, I last, int value) {
  return oracle::remove_if(first, last, [=](int x) { return x == value; });
}

template <class I, class S, class O, class R, class P>
std::pair<O, R> partition_copy(I first, I last, S stencil, O kept, R rejected, P keep) {
  return {oracle::copy_if(first, last, stencil, kept, keep),
          oracle::remove_copy_if(first, last, stencil, rejected, keep)};
}

template <class... Args>
auto stable_partition_copy(Args... args) {
  return oracle::partition_copy(args...);
}

template <class I, class S, class P>
I stable_partition(I first, I last, S stencil, P keep) {
  const std::vector<value_t<I>> items(first, last);
  const I middle = oracle::copy_if(items.begin(), items.end(), stencil, first, keep);
  oracle::remove_copy_if(items.begin(), items.end(), stencil, middle, keep);
  return middle;
}

template <class... Args>
auto partition(Args... args) {
  return oracle::stable_partition(args...);
}

template <class I, class... Equal>
I unique(I first, I last, Equal... equal) {
  const I end = std::unique(first, last, equal...);
  forget(end, last);
  return end;
}

template <class I, class... Equal>
auto unique_count(I first, I last, Equal... equal) {
  std::vector<value_t<I>> items(first, last);
  return std::unique(items.begin(), items.end(), equal...) - items.begin();
}

// The keyed algorithms are the standard's, over pairs that compare by key.

template <class K, class V>
auto rows_of(K key, K keys_end, V value) {
  std::vector<std::pair<value_t<K>, value_t<V>>> rows;
  for (; key != keys_end; ++key, ++value) rows.emplace_back(*key, *value);
  return rows;
}

template <class Rows, class K, class V>
std::pair<K, V> write_rows(const Rows& rows, K key, V value) {
  for (const auto& row : rows) {
    *key++ = row.first;
    *value++ = row.second;
  }
  return {key, value};
}

template <class Compare>
auto by_key(Compare compare) {
  return [=](const auto& x, const auto& y) { return compare(x.first, y.first); };
}

template <class K, class V, class KO, class VO, class Equal = std::equal_to<>>
std::pair<KO, VO> unique_by_key_copy(K key, K keys_end, V value, KO keys_out, VO out,
                                     Equal equal = {}) {
  auto rows = rows_of(key, keys_end, value);
  rows.erase(std::unique(rows.begin(), rows.end(), by_key(equal)), rows.end());
  return write_rows(rows, keys_out, out);
}

template <class K, class V, class... Equal>
std::pair<K, V> unique_by_key(K key, K keys_end, V value, Equal... equal) {
  const auto ends = oracle::unique_by_key_copy(key, keys_end, value, key, value, equal...);
  forget(ends.first, keys_end);
  forget(ends.second, value + (keys_end - key));
  return ends;
}

// Ordering.

using std::merge, std::set_difference, std::set_intersection, std::set_symmetric_difference;
using std::set_union, std::stable_sort;

template <class... Args>
void sort(Args... args) {
  std::stable_sort(args...);
}

template <class K, class V, class Less = std::less<>>
void stable_sort_by_key(K key, K keys_end, V value, Less less = {}) {
  auto rows = rows_of(key, keys_end, value);
  std::stable_sort(rows.begin(), rows.end(), by_key(less));
  write_rows(rows, key, value);
}

template <class... Args>
void sort_by_key(Args... args) {
  oracle::stable_sort_by_key(args...);
}

template <class Combine, class K, class L, class V, class W, class KO, class VO,
          class Less = std::less<>>
std::pair<KO, VO> combine_by_key(Combine combine, K a, K a_end, L b, L b_end, V a_values,
                                 W b_values, KO keys_out, VO out, Less less = {}) {
  const auto left = rows_of(a, a_end, a_values);
  const auto right = rows_of(b, b_end, b_values);
  std::remove_const_t<decltype(left)> rows;
  combine(left.begin(), left.end(), right.begin(), right.end(), std::back_inserter(rows),
          by_key(less));
  return write_rows(rows, keys_out, out);
}

template <class... Args>
auto merge_by_key(Args... args) {
  return combine_by_key([](auto... all) { std::merge(all...); }, args...);
}

template <class... Args>
auto set_union_by_key(Args... args) {
  return combine_by_key([](auto... all) { std::set_union(all...); }, args...);
}

template <class... Args>
auto set_difference_by_key(Args... args) {
  return combine_by_key([](auto... all) { std::set_difference(all...); }, args...);
}

template <class... Args>
auto set_symmetric_difference_by_key(Args... args) {
  return combine_by_key([](auto... all) { std::set_symmetric_difference(all...); }, args...);
}

/// The second range has no values, so its keys stand in for them.
template <class K, class L, class V, class... Rest>
auto set_intersection_by_key(K a, K a_end, L b, L b_end, V a_values, Rest... rest) {
  return combine_by_key([](auto... all) { std::set_intersection(all...); }, a, a_end, b, b_end,
                        a_values, b, rest...);
}

}  // namespace oracle
