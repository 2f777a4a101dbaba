// Joins on several threads.
#pragma once

#include "../serial/join.h"
#include "crew.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class Rule, class Left, class Right>
using if_hashed = std::enable_if_t<serial::joins_by_hashing<Rule, Left, Right>>;

template <class Left, class Right, class Rule, class Job, class Sink>
void join_by_hashing(context& c, const Left& left, length n, const Right& right, length m,
                     const Rule& rule, const Job& job, Sink& sink) {
  const crew all(c, c.length_of(n) + c.length_of(m), tuning::worth_hashing);
  serial::join_by_hashing(c, all, left, c.length_of(n), right, c.length_of(m), rule, job, sink);
}

template <class Context, class Left, class Right, class Rule, class Sink,
          class = if_hashed<Rule, Left, Right>, if_derived<Context, context> = 0>
void run_join_count(Context& c, Left left, length n, Right right, length m, Rule rule, Sink sink) {
  threads::join_by_hashing(c, left, n, right, m, rule, serial::count_pairs{}, sink);
}

template <class Context, class Left, class Right, class Rule, class LeftOut, class RightOut,
          class Sink, class = if_hashed<Rule, Left, Right>, if_derived<Context, context> = 0>
void run_join(Context& c, Left left, length n, Right right, length m, Rule rule, LeftOut left_out,
              RightOut right_out, Sink sink) {
  threads::join_by_hashing(c, left, n, right, m, rule,
                           serial::write_pairs<LeftOut, RightOut>{left_out, right_out}, sink);
}

template <class Context, class Left, class Right, class Rule, class Out, class Sink,
          class = if_hashed<Rule, Left, Right>, if_derived<Context, context> = 0>
void run_semi_join(Context& c, Left left, length n, Right right, length m, Rule rule, bool matched,
                   Out out, Sink sink) {
  threads::join_by_hashing(c, left, n, right, m, rule, serial::select_matched<Out>{matched, out},
                           sink);
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
