// The algorithms over runs of equal keys, where a run may span any number of ranks. What is left of
// a run stays on the rank where it starts.
#pragma once

#include "../algorithm/reduce.h"
#include "../algorithm/unique.h"
#include "scans.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::cluster {

template <class Key, class Keys, class Equal>
struct matches_first {
  rank_value<Key> previous;
  Keys keys;
  Equal same;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE bool operator()() const {
    Key earlier = previous.get();
    Key later = keys[0];
    return static_cast<bool>(same(earlier, later));
  }
};

/// The part of a run that lies at one end of a rank's range.
template <class T>
struct run_piece {
  share<T> fold;
  /// Whether the rank's first run started on an earlier rank.
  bool continues;
  bool has_one_run;
};

IMPEL_KERNELS_BEGIN

/// Whether this rank's first key belongs to an earlier rank's last run.
template <class Key, class Worker, class Keys, class Equal>
bool continues_run(Worker& self, Keys keys, index_t n, Equal same) {
  const share<Key> mine =
      n > 0 ? share<Key>{n, self.template first_of<Key>(keys + (n - 1))} : share<Key>{};
  const auto last_keys = self.ranks.gather(detail::address_of(mine));
  for (std::size_t k = self.ranks.rank(); n > 0 && k-- > 0;) {
    if (last_keys[k].size == 0) continue;
    return detail::compute<bool>(self.local,
                                 matches_first<Key, Keys, Equal>{last_keys[k].value, keys, same});
  }
  return false;
}

template <class Worker, class Iterator, class Equal = equal_for<Iterator>>
Iterator unique(Worker& self, Iterator first, Iterator last, Equal same = {}) {
  using Key = value_t<Iterator>;
  const auto keys = self.view(first);
  const index_t n = last - first;
  if (!cluster::continues_run<Key>(self, keys, n, self.functor(same)))
    return impel::unique(self.local, first, last, same);
  const typename Worker::template array<Key> heads(self.context, n);
  result_slot<index_t, typename Worker::context_type> runs(self.context);
  run_select(self.context, keys, n, detail::run_heads_by(self.local, same), heads.data(), no_view{},
             runs.sink());
  const index_t kept = runs.take() - 1;
  run_copy(self.context, heads.data() + 1, kept, keys);
  return first + kept;
}

template <class Worker, class Keys, class Values, class KeysOut, class ValuesOut,
          class Equal = equal_for<Keys>, class Operator = plus<value_t<Values>>>
pair<KeysOut, ValuesOut> reduce_by_key(Worker& self, Keys keys_first, Keys keys_last,
                                       Values values_first, KeysOut keys_result,
                                       ValuesOut values_result, Equal same = {}, Operator op = {}) {
  using Key = value_t<Keys>;
  using T = value_t<Values>;
  const index_t n = keys_last - keys_first;
  const bool continues =
      cluster::continues_run<Key>(self, self.view(keys_first), n, self.functor(same));

  // Outputs are written once, and the first run and the last are not yet final.
  const typename Worker::template array<Key> keys(self.context, n);
  const typename Worker::template array<T> sums(self.context, n);
  result_slot<index_t, typename Worker::context_type> slot(self.context);
  run_reduce_by_key(self.context, detail::rows_of(self.view(keys_first), self.view(values_first)),
                    n, detail::rows_of(keys.data(), sums.data()), type_box<T>{}, self.functor(same),
                    self.template fold_operator<T>(op), slot.sink());
  const index_t runs = slot.take();

  const run_piece<T> mine{{n, continues ? self.template first_of<T>(sums.data()) : rank_value<T>{}},
                          continues,
                          runs == 1};
  const auto leading = self.ranks.gather(detail::address_of(mine));
  const index_t skipped = continues ? 1 : 0;
  const index_t kept = runs - skipped;
  if (kept == 0) return {keys_result, values_result};

  T* const last_sum = sums.data() + (runs - 1);
  std::vector<rank_value<T>> terms{self.template first_of<T>(last_sum)};
  for (std::size_t k = self.ranks.rank() + 1; k < leading.size(); ++k) {
    if (leading[k].fold.size == 0) continue;
    if (leading[k].continues) terms.push_back(leading[k].fold.value);
    if (!leading[k].continues || !leading[k].has_one_run) break;
  }
  const auto whole = rank_value<T>::of(self.join(terms, self.template fold_operator<T>(op)));
  self.move_bytes(last_sum, whole.bytes, sizeof(T));
  run_copy(self.context, keys.data() + skipped, kept, self.view(keys_result));
  run_copy(self.context, sums.data() + skipped, kept, self.view(values_result));
  return {keys_result + kept, values_result + kept};
}

template <class Worker, class Keys, class Values, class Output, class Seed, class Equal,
          class Operator>
Output scan_runs_everywhere(Worker& self, Keys keys_first, Keys keys_last, Values values_first,
                            Output result, Seed seed, Equal same, Operator op) {
  using T = typename Seed::type;
  const auto keys = self.view(keys_first);
  const auto values = self.view(values_first);
  const index_t n = keys_last - keys_first;
  run_piece<T> mine{
      {}, cluster::continues_run<value_t<Keys>>(self, keys, n, self.functor(same)), false};
  index_t continued = 0;
  if (n > 0) {
    auto ends_run = detail::map_view(detail::answers_for<false>(self.local, same), keys, keys + 1);
    const index_t tail =
        1 + detail::call_find(self.local, reversed<decltype(ends_run)>{ends_run + (n - 1)}, n - 1);
    mine.fold = self.template fold_in_order<T>(values + (n - tail), tail,
                                               self.template fold_operator<T>(op));
    mine.has_one_run = tail == n;
    if (mine.continues)
      continued = mine.has_one_run ? n : 1 + detail::call_find(self.local, ends_run, n - 1);
  }

  const auto trailing = self.ranks.gather(detail::address_of(mine));
  std::vector<rank_value<T>> earlier;
  for (std::size_t k = 0; k < self.ranks.rank(); ++k) {
    if (trailing[k].fold.size == 0) continue;
    if (!trailing[k].continues || !trailing[k].has_one_run) earlier.clear();
    earlier.push_back(trailing[k].fold.value);
  }
  const auto out = self.view(result);
  run_scan_by_key(self.context, keys + continued, values + continued, n - continued,
                  out + continued, seed, self.functor(same), self.template fold_operator<T>(op));
  cluster::scan_after(self, earlier, values, continued, out, seed,
                      self.template fold_operator<T>(op));
  return result + n;
}

template <class Worker, class Keys, class Values, class Output, class Equal = equal_for<Keys>,
          class Operator = plus<value_t<Values>>>
Output inclusive_scan_by_key(Worker& self, Keys keys_first, Keys keys_last, Values values_first,
                             Output result, Equal same = {}, Operator op = {}) {
  return cluster::scan_runs_everywhere(self, keys_first, keys_last, values_first, result,
                                       unseeded<value_t<Values>>{}, same, op);
}

template <class Worker, class Keys, class Values, class Output, class T = value_t<Values>,
          class Equal = equal_for<Keys>, class Operator = plus<T>>
Output exclusive_scan_by_key(Worker& self, Keys keys_first, Keys keys_last, Values values_first,
                             Output result, T init = T(), Equal same = {}, Operator op = {}) {
  detail::check_init<value_t<Values>, T, Operator>();
  return cluster::scan_runs_everywhere(self, keys_first, keys_last, values_first, result,
                                       seeded<T, true>{init}, same, op);
}

IMPEL_KERNELS_END
}  // namespace detail::cluster
IMPEL_NAMESPACE_END
