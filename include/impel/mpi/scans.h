// Scans across ranks: each rank scans on from the fold of the ranks before it.
#pragma once

#include "../algorithm/scan.h"
#include "worker.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::cluster {
IMPEL_KERNELS_BEGIN

/// Scans `n` items as if the values in `earlier` came before them.
template <class Worker, class T, class In, class Out, class Seed, class Operator>
void scan_after(Worker& self, std::vector<rank_value<T>> earlier, In items, index_t n, Out out,
                [[maybe_unused]] Seed seed, Operator op) {
  if (n <= 0) return;
  if constexpr (Seed::has_value) {
    earlier.insert(earlier.begin(), rank_value<T>::of(seed.value));
  } else if (earlier.empty()) {
    return run_scan(self.context, items, n, out, seed, op);
  }
  run_scan(self.context, items, n, out, seeded<T, Seed::exclusive>{self.join(earlier, op)}, op);
}

template <class Worker, class In, class Output, class Seed, class Operator>
Output scan_everywhere(Worker& self, In items, index_t n, Output result, Seed seed, Operator op) {
  using T = typename Seed::type;
  const std::size_t rank = self.ranks.rank();
  const bool is_needed = rank + 1 < self.ranks.size();
  const share<T> mine =
      self.template fold_in_order<T>(items, is_needed ? n : 0, self.template fold_operator<T>(op));
  const auto totals = self.ranks.gather(detail::address_of(mine));
  std::vector<rank_value<T>> earlier;
  for (std::size_t k = 0; k < rank; ++k) {
    if (totals[k].size > 0) earlier.push_back(totals[k].value);
  }
  cluster::scan_after(self, earlier, items, n, self.view(result), seed,
                      self.template fold_operator<T>(op));
  return result + n;
}

template <class Worker, class Input, class Output, class Operator = plus<value_t<Input>>>
Output inclusive_scan(Worker& self, Input first, Input last, Output result, Operator op = {}) {
  return cluster::scan_everywhere(self, self.view(first), last - first, result,
                                  unseeded<value_t<Input>>{}, op);
}

template <class Worker, class Input, class Output, class T, class Operator>
Output inclusive_scan(Worker& self, Input first, Input last, Output result, T init, Operator op) {
  detail::check_init<value_t<Input>, T, Operator>();
  return cluster::scan_everywhere(self, self.view(first), last - first, result,
                                  seeded<T, false>{init}, op);
}

template <class Worker, class Input, class Output, class T = value_t<Input>,
          class Operator = plus<T>>
Output exclusive_scan(Worker& self, Input first, Input last, Output result, T init = T(),
                      Operator op = {}) {
  detail::check_init<value_t<Input>, T, Operator>();
  return cluster::scan_everywhere(self, self.view(first), last - first, result,
                                  seeded<T, true>{init}, op);
}

template <class Worker, class Input, class Output, class Transform, class Operator>
Output transform_inclusive_scan(Worker& self, Input first, Input last, Output result,
                                Transform transform, Operator op) {
  auto items = detail::map_view(self.functor(transform), self.view(first));
  return cluster::scan_everywhere(self, items, last - first, result,
                                  unseeded<view_value_t<decltype(items)>>{}, op);
}

template <class Worker, class Input, class Output, class Transform, class T, class Operator>
Output transform_inclusive_scan(Worker& self, Input first, Input last, Output result,
                                Transform transform, T init, Operator op) {
  return cluster::scan_everywhere(self, detail::map_view(self.functor(transform), self.view(first)),
                                  last - first, result, seeded<T, false>{init}, op);
}

template <class Worker, class Input, class Output, class Transform, class T, class Operator>
Output transform_exclusive_scan(Worker& self, Input first, Input last, Output result,
                                Transform transform, T init, Operator op) {
  return cluster::scan_everywhere(self, detail::map_view(self.functor(transform), self.view(first)),
                                  last - first, result, seeded<T, true>{init}, op);
}

IMPEL_KERNELS_END
}  // namespace detail::cluster
IMPEL_NAMESPACE_END
