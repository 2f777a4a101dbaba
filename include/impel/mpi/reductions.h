// Reductions and extrema across ranks.
#pragma once

#include "../algorithm/count.h"
#include "../algorithm/extrema.h"
#include "../algorithm/sum.h"
#include "../ranges/kept.h"
#include "worker.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::cluster {

/// The first rank with the least, or the greatest, of the ranks' values.
template <bool Greatest, class T, class Less>
struct winning_rank {
  const share<T>* entries;
  index_t count;
  Less less;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE index_t operator()() const {
    index_t best = -1;
    for (index_t k = 0; k < count; ++k) {
      if (entries[k].size == 0) continue;
      if (best < 0 || detail::holds(less, entries[Greatest ? best : k].value.get(),
                                    entries[Greatest ? k : best].value.get()))
        best = k;
    }
    return best;
  }
};

template <class T, class Less>
struct is_ordered_with {
  rank_value<T> other;
  Less less;

  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE bool operator()(Element& element) const {
    T value = other.get();
    return detail::holds(less, element, value) || detail::holds(less, value, element);
  }
};

IMPEL_KERNELS_BEGIN

/// Every rank joins the same values in the same order, and so gets the same bits.
template <class Worker, class View, class T, class Operator>
T fold_everywhere(Worker& self, View items, index_t n, T init, Operator op) {
  const share<T> mine = self.template fold_any_order<T>(items, n, op);
  std::vector<rank_value<T>> terms{rank_value<T>::of(init)};
  for (const share<T>& part : self.ranks.gather(detail::address_of(mine))) {
    if (part.size > 0) terms.push_back(part.value);
  }
  return self.join(terms, op);
}

template <class Worker, class Input, class T = value_t<Input>, class Operator = plus<T>>
T reduce(Worker& self, Input first, Input last, T init = T(), Operator op = {}) {
  detail::check_init<value_t<Input>, T, Operator>();
  return cluster::fold_everywhere(self, self.view(first), last - first, init,
                                  self.template fold_operator<T>(op));
}

template <class Worker, class Input, class Transform, class T, class Operator>
T transform_reduce(Worker& self, Input first, Input last, Transform transform, T init,
                   Operator op) {
  return cluster::fold_everywhere(self, detail::map_view(self.functor(transform), self.view(first)),
                                  last - first, init, self.template fold_operator<T>(op));
}

template <class Worker, class Input, class Keep, class Project, class T, class Operator>
T reduce_kept(Worker& self, Input first, Input last, Keep keep, Project project, T init,
              Operator op) {
  return *cluster::fold_everywhere(
      self, ranges::present_if_kept<T>(self.local, self.view(first), keep, project), last - first,
      optional<T>(init), ranges::joining_present<T>(self.local, op));
}

/// The count has 64 bits, since one rank's difference type may be too narrow for all of them.
template <class Worker, class Input, class Predicate>
std::int64_t count_if(Worker& self, Input first, Input last, Predicate pred) {
  std::int64_t count = impel::count_if(self.local, first, last, pred);
  self.ranks.add_up(&count, 1);
  return count;
}

template <class Worker, class Input, class T>
std::int64_t count(Worker& self, Input first, Input last, T value) {
  return cluster::count_if(self, first, last, equals<value_t<Input>, T>{value});
}

template <class Worker, class Input, class T = value_t<Input>>
T sum(Worker& self, Input first, Input last) {
  detail::require_summable<T>();
  result_slot<exact_total<T>, typename Worker::context_type> slot(self.context);
  run_exact_sum(self.context, self.view(first), last - first, type_box<T>{}, slot.sink());
  exact_total<T> total = slot.take();
  total.carry();
  self.ranks.add_up(total.rows, exact_term<T>::row_count);
  return total.rounded();
}

/// Where this rank's search for an extreme starts. Only what is above or below the first element of
/// all can replace it, so a NaN that merely starts a rank's range hides nothing.
template <class Worker, class Iterator, class Less>
Iterator first_candidate(Worker& self, Iterator first, Iterator last, Less comp) {
  using T = value_t<Iterator>;
  const index_t n = last - first;
  const share<T> mine =
      n > 0 ? share<T>{n, self.template first_of<T>(self.view(first))} : share<T>{};
  const auto firsts = self.ranks.gather(detail::address_of(mine));
  for (std::size_t k = 0; n > 0 && k < self.ranks.rank(); ++k) {
    if (firsts[k].size == 0) continue;
    const is_ordered_with<T, decltype(self.functor(comp))> test{firsts[k].value,
                                                                self.functor(comp)};
    return detail::advanced(
        first, detail::call_find(self.local, detail::map_view(test, self.view(first)), n));
  }
  return first;
}

/// `best` if it beats the other ranks' candidates, else `last`.
template <bool Greatest, class Worker, class Iterator, class Less>
Iterator keep_if_best(Worker& self, Iterator best, Iterator last, Less comp) {
  using T = value_t<Iterator>;
  const share<T> mine =
      best == last ? share<T>{} : share<T>{1, self.template first_of<T>(self.view(best))};
  const auto count = static_cast<index_t>(self.ranks.size());
  const typename Worker::template array<share<T>> entries(self.context, count);
  self.upload(self.ranks.gather(detail::address_of(mine)), entries);
  const auto winner =
      detail::compute<index_t>(self.local, winning_rank<Greatest, T, decltype(self.functor(comp))>{
                                               entries.data(), count, self.functor(comp)});
  return winner == static_cast<index_t>(self.ranks.rank()) ? best : last;
}

template <class Worker, class Iterator, class Less = less_for<Iterator>>
Iterator min_element(Worker& self, Iterator first, Iterator last, Less comp = {}) {
  first = cluster::first_candidate(self, first, last, comp);
  return cluster::keep_if_best<false>(self, impel::min_element(self.local, first, last, comp), last,
                                      comp);
}

template <class Worker, class Iterator, class Less = less_for<Iterator>>
Iterator max_element(Worker& self, Iterator first, Iterator last, Less comp = {}) {
  first = cluster::first_candidate(self, first, last, comp);
  return cluster::keep_if_best<true>(self, impel::max_element(self.local, first, last, comp), last,
                                     comp);
}

template <class Worker, class Iterator, class Less = less_for<Iterator>>
pair<Iterator, Iterator> minmax_element(Worker& self, Iterator first, Iterator last,
                                        Less comp = {}) {
  first = cluster::first_candidate(self, first, last, comp);
  const auto own = impel::minmax_element(self.local, first, last, comp);
  const Iterator least = cluster::keep_if_best<false>(self, own.first, last, comp);
  return {least, cluster::keep_if_best<true>(self, own.second, last, comp)};
}

IMPEL_KERNELS_END
}  // namespace detail::cluster
IMPEL_NAMESPACE_END
