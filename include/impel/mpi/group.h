// Groups rows across ranks. Each rank groups its own, and sends each group to a rank that its hash
// chooses. That rank folds the groups of a key, and returns the result to the first that sent one,
// whose outputs are sure to have room for it.
#pragma once

#include "../algorithm/group.h"
#include "../backend/common/memberwise.h"
#include "exchange.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::cluster {

template <class Rule>
struct rank_by_hash {
  Rule rule;
  std::uint32_t ranks;

  /// It mixes the hash again, or each rank's table would get only a part of all hashes.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE std::uint32_t operator()(const typename Rule::key& key) const {
    return static_cast<std::uint32_t>((detail::combine_hashes(rule.hash(key), 0) >> 32) * ranks >>
                                      32);
  }
};

IMPEL_KERNELS_BEGIN

/// Sorts the positions of `keys` into `order` by the ranks that they go to, and says where each
/// rank's start.
template <class Worker, class Key, class Rule>
stretches sort_by_rank(Worker& self, Key* keys, index_t n, Rule rule, index_t* order) {
  const auto ranks = static_cast<std::uint32_t>(self.ranks.size());
  const typename Worker::template array<std::uint32_t> targets(self.context, n);
  const typename Worker::template array<index_t> places(self.context, ranks + 1);
  run_copy(self.context, detail::map_view(rank_by_hash<Rule>{rule, ranks}, keys), n,
           targets.data());
  run_copy(self.context, indices{}, n, order);
  run_radix_sort(self.context, targets.data(), order, n, false);
  run_search(self.context, choice<search_result::lower_bound>{}, targets.data(), n, indices{},
             ranks + 1, places.data(), self.functor(less<index_t>{}));
  stretches starts(ranks + 1);
  self.move_bytes(starts.data(), places.data(), (ranks + 1) * index_t{sizeof(index_t)});
  return starts;
}

/// Returns the number of this rank's groups. Without values, `T` and `op` are no_view, and so is
/// `keep` without a filter.
template <class T, class Worker, class In, class Keep, class Out, class Rule, class Operator>
index_t group_everywhere(Worker& self, In in, Keep keep, index_t n, Out out, Rule rule,
                         Operator op) {
  using Key = typename Rule::key;
  constexpr bool has_values = is_view<T>;
  const auto group = [&](auto from, auto flags, index_t size, auto to, auto fold_type, auto fold) {
    if (size <= 0) return index_t{0};
    result_slot<index_t, typename Worker::context_type> groups(self.context);
    run_group_reduce(self.context, from, flags, size, to, fold_type, rule, fold, groups.sink());
    return groups.take();
  };
  const auto own_op = [&] {
    if constexpr (has_values) {
      return self.template fold_operator<T>(op);
    } else {
      return op;
    }
  }();
  if (self.ranks.size() == 1) return group(in, keep, n, out, type_box<T>{}, own_op);

  const auto values_in = [](const auto& array) {
    if constexpr (has_values) {
      return array.data();
    } else {
      return no_view{};
    }
  };
  const typename Worker::template array<Key> keys(self.context, n);
  const typename Worker::template array<T> folds(self.context, has_values ? n : 0);
  const index_t own =
      group(in, keep, n, detail::rows_of(keys.data(), values_in(folds)), type_box<T>{}, own_op);
  const typename Worker::template array<index_t> order(self.context, own);
  const stretches sent = cluster::sort_by_rank(self, keys.data(), own, rule, order.data());
  const stretches received = cluster::starts_of(self.ranks.deal(lengths_of(sent)));
  const index_t met = received.back();

  const shared_array<Key, Worker> own_keys(self, own);
  const shared_array<Key, Worker> met_keys(self, met);
  const shared_array<T, Worker> own_folds(self, has_values ? own : 0);
  const shared_array<T, Worker> met_folds(self, has_values ? met : 0);
  const shared_array<bool, Worker> stays(self, own);
  const shared_array<bool, Worker> is_first(self, met);
  const typename Worker::template array<index_t> firsts(self.context, met);
  run_copy(self.context, detail::permute_view(keys.data(), order.data()), own, own_keys.data());
  cluster::exchange(self, sizeof(Key), own_keys.data(), sent, met_keys.data(), received);

  // The senders lie in the order of the ranks, so a key's least position is its first rank's.
  index_t groups = 0;
  if constexpr (has_values) {
    run_copy(self.context, detail::permute_view(folds.data(), order.data()), own, own_folds.data());
    cluster::exchange(self, sizeof(T), own_folds.data(), sent, met_folds.data(), received);
    using both = tuple<T, index_t>;
    const typename Worker::template array<T> totals(self.context, met);
    groups = group(detail::rows_of(met_keys.data(), detail::zip_views(met_folds.data(), indices{})),
                   no_view{}, met,
                   detail::rows_of(discarded{}, detail::zip_views(totals.data(), firsts.data())),
                   type_box<both>{},
                   self.template fold_operator<both>(impel::memberwise(op, minimum<index_t>{})));
    run_copy(self.context, totals.data(), groups,
             detail::permute_view(met_folds.data(), firsts.data()));
    cluster::exchange(self, sizeof(T), met_folds.data(), received, own_folds.data(), sent);
  } else {
    groups = group(detail::rows_of(met_keys.data(), indices{}), no_view{}, met,
                   detail::rows_of(discarded{}, firsts.data()), type_box<index_t>{},
                   self.template fold_operator<index_t>(minimum<index_t>{}));
  }
  run_copy(self.context, repeated<bool>{false}, met, is_first.data());
  run_copy(self.context, repeated<bool>{true}, groups,
           detail::permute_view(is_first.data(), firsts.data()));
  cluster::exchange(self, sizeof(bool), is_first.data(), received, stays.data(), sent);

  result_slot<index_t, typename Worker::context_type> slot(self.context);
  run_select(self.context, indices{}, own, keep_if<convert_to<bool>, bool*>{{}, stays.data()},
             order.data(), no_view{}, slot.sink());
  const index_t kept = slot.take();
  run_copy(self.context, detail::permute_view(own_keys.data(), order.data()), kept, out.keys);
  if constexpr (has_values)
    run_copy(self.context, detail::permute_view(own_folds.data(), order.data()), kept, out.values);
  return kept;
}

template <class Worker, class Flags>
auto keep_view([[maybe_unused]] Worker& self, Flags flags) {
  if constexpr (is_view<Flags>) {
    return self.view(flags);
  } else {
    return flags;
  }
}

template <class Worker, class Keys, class Values, class KeysOut, class ValuesOut, class Flags,
          class Operator = plus<value_t<Values>>, class Hash = hash<value_t<Keys>>,
          class Equal = key_equal<value_t<Keys>>>
pair<KeysOut, ValuesOut> group_kept(Worker& self, Keys keys_first, Keys keys_last,
                                    Values values_first, KeysOut keys_result,
                                    ValuesOut values_result, Flags flags, Operator op = {},
                                    Hash hasher = {}, Equal same = {}) {
  const index_t groups = cluster::group_everywhere<value_t<Values>>(
      self, detail::rows_of(self.view(keys_first), self.view(values_first)),
      cluster::keep_view(self, flags), keys_last - keys_first,
      detail::rows_of(self.view(keys_result), self.view(values_result)),
      detail::key_rule_for<value_t<Keys>>(self.local, hasher, same), op);
  return {keys_result + groups, values_result + groups};
}

template <class Worker, class Keys, class Values, class KeysOut, class ValuesOut, class... Rest>
auto group_reduce(Worker& self, Keys first, Keys last, Values values, KeysOut keys_result,
                  ValuesOut values_result, Rest... rest)
    -> decltype(cluster::group_kept(self, first, last, values, keys_result, values_result,
                                    no_view{}, rest...)) {
  return cluster::group_kept(self, first, last, values, keys_result, values_result, no_view{},
                             rest...);
}

template <class Worker, class Input, class Output, class Flags, class Hash = hash<value_t<Input>>,
          class Equal = key_equal<value_t<Input>>>
Output distinct_kept(Worker& self, Input first, Input last, Output result, Flags flags,
                     Hash hasher = {}, Equal same = {}) {
  return result + cluster::group_everywhere<no_view>(
                      self, detail::rows_of(self.view(first), no_view{}),
                      cluster::keep_view(self, flags), last - first,
                      detail::rows_of(self.view(result), no_view{}),
                      detail::key_rule_for<value_t<Input>>(self.local, hasher, same), no_view{});
}

template <class Worker, class Input, class Output, class... Rest>
auto distinct(Worker& self, Input first, Input last, Output result, Rest... rest)
    -> decltype(cluster::distinct_kept(self, first, last, result, no_view{}, rest...)) {
  return cluster::distinct_kept(self, first, last, result, no_view{}, rest...);
}

IMPEL_KERNELS_END
}  // namespace detail::cluster
IMPEL_NAMESPACE_END
