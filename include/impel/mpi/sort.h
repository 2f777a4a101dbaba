// A stable sort across ranks: sort each rank's rows, cut them exactly, exchange once, and merge.
#pragma once

#include "../algorithm/sort.h"
#include "../backend/common/float_order.h"
#include "cuts.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::cluster {

/// Where the stretches that the cuts send to this rank go, among its `n` rows.
inline stretches places_for(session& ranks, const stretches& cuts, index_t n) {
  stretches places = starts_of(ranks.deal(lengths_of(cuts)));
  if (places.back() != n) {
    report_misuse(ranks.call(),
                  "the ranks disagree on the order of the keys; give them all the same "
                  "comparator, and make it a strict weak order.");
  }
  return places;
}

IMPEL_KERNELS_BEGIN

/// Keys or values, which pass back and forth between two arrays. A contiguous range is one of them.
template <class Worker, class View>
class column {
  using T = view_value_t<View>;
  static constexpr bool is_array = std::is_pointer_v<View>;

 public:
  column(Worker& self, View view, index_t n)
      : self_(self), view_(view), size_(n), copy_(self, is_array ? 0 : n), spare_(self, n) {
    other = spare_.data();
    if constexpr (is_array) {
      current = view;
    } else {
      current = copy_.data();
      run_copy(self.context, view, n, current);
    }
  }

  void turn() { std::swap(current, other); }

  void send(const stretches& cuts, const stretches& places) {
    cluster::exchange(self_, sizeof(T), current, cuts, other, places);
    turn();
  }

  void put_back() {
    if (!is_array || current == spare_.data()) run_copy(self_.context, current, size_, view_);
  }

  T* current = nullptr;
  T* other = nullptr;

 private:
  Worker& self_;
  View view_;
  index_t size_;
  shared_array<T, Worker> copy_;
  shared_array<T, Worker> spare_;
};

template <class Worker>
class column<Worker, no_view> {
 public:
  column(Worker& /*self*/, no_view /*view*/, index_t /*n*/) {}
  void turn() {}
  void send(const stretches& /*cuts*/, const stretches& /*places*/) {}
  void put_back() {}

  no_view current;
  no_view other;
};

/// Merges neighbouring sorted stretches until one is left.
template <class Worker, class Keys, class Values, class Less>
void merge_stretches(Worker& self, Keys& keys, Values& values, const stretches& places, Less less) {
  stretches starts{0};
  for (const index_t end : places) {
    if (end > starts.back()) starts.push_back(end);
  }
  const std::size_t count = starts.size() - 1;
  for (std::size_t width = 1; width < count; width *= 2) {
    for (std::size_t k = 0; k < count; k += 2 * width) {
      const index_t start = starts[k];
      const index_t middle = starts[lesser(k + width, count)];
      const index_t end = starts[lesser(k + 2 * width, count)];
      run_merge(self.context, detail::rows_of(keys.current + start, values.current + start),
                middle - start, detail::rows_of(keys.current + middle, values.current + middle),
                end - middle, detail::rows_of(keys.other + start, values.other + start), less);
    }
    keys.turn();
    values.turn();
  }
}

/// Each rank's rows are sorted already.
template <class Worker, class Keys, class Values, class Less>
void merge_everywhere(Worker& self, Keys key_view, Values value_view, index_t n, Less comp) {
  using Key = view_value_t<Keys>;
  if (self.ranks.size() == 1) return;
  const auto less = self.functor(detail::with_nan_in_order<Key>(comp));
  column<Worker, Keys> keys(self, key_view, n);
  column<Worker, Values> values(self, value_view, n);
  const stretches cuts =
      cut_search<Worker, Key, plain_t<decltype(less)>>(self, keys.current, n, less).run();
  const stretches places = cluster::places_for(self.ranks, cuts, n);
  keys.send(cuts, places);
  values.send(cuts, places);
  // Other ranks have taken this one's old rows, so it keeps the new ones even if a merge throws.
  std::exception_ptr failure;
  try {
    cluster::merge_stretches(self, keys, values, places, less);
  } catch (...) {
    failure = std::current_exception();
  }
  keys.put_back();
  values.put_back();
  if (failure) std::rethrow_exception(failure);
  self.wait();
}

template <class Worker, class Iterator, class Less = less_for<Iterator>>
void stable_sort(Worker& self, Iterator first, Iterator last, Less comp = {}) {
  impel::stable_sort(self.local, first, last, comp);
  cluster::merge_everywhere(self, self.view(first), no_view{}, last - first, comp);
}

template <class Worker, class Keys, class Values, class Less = less_for<Keys>>
void stable_sort_by_key(Worker& self, Keys keys_first, Keys keys_last, Values values_first,
                        Less comp = {}) {
  impel::stable_sort_by_key(self.local, keys_first, keys_last, values_first, comp);
  cluster::merge_everywhere(self, self.view(keys_first), self.view(values_first),
                            keys_last - keys_first, comp);
}

IMPEL_KERNELS_END
}  // namespace detail::cluster
IMPEL_NAMESPACE_END
