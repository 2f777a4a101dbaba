// Set operations in one pass: a block picks its rows, waits its turn, and copies them.
#pragma once

#include "../schedule/splits.h"
#include "../serial/set_operation.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <set_operation Operation, class A, class B, class Out, class Less, class Sink>
void run_set_operation(context& c, std::integral_constant<set_operation, Operation> /*which*/, A a,
                       length na, B b, length nb, Out out, Less less, Sink sink) {
  split<index_t> done{0, 0};
  index_t total = 0;
  const bool is_alone = threads::merges_alone<decltype(a.keys), decltype(b.keys), Less>(
      c, {c.length_of(na), c.length_of(nb)},
      [&] { serial::set_step<Operation>(a, done.a, b, done.b, out, total, less); });
  const split<index_t> end{c.length_of(na) - done.a, c.length_of(nb) - done.b};
  const per_thread<A> as(c, a);
  const per_thread<B> bs(c, b);
  const per_thread<Out> outs(c, out);
  const auto finish_alone = [&] {
    if (c.is_query()) return;
    sink(total + serial::combine_sets<Operation>(as + done.a, end.a, bs + done.b, end.b,
                                                 outs + total, less));
  };
  if (is_alone) return finish_alone();
  constexpr bool stages_keys = serial::combines_in_lanes<A, B, Out, Less>;
  using Staged = std::conditional_t<stages_keys, view_value_t<decltype(a.keys)>, index_t>;
  const blocks range = cut_for_cache(c, 0, end.a + end.b, sizeof(Staged));
  optional_storage<splits> memory;
  optional_storage<stages<Staged>> staged;
  const auto take = [&] {
    memory.set(c, range);
    // A balanced split may hold one item more than its block.
    staged.set(c, range.size + 1);
  };
  if (!threads::took_scratch(done.a + done.b, take)) return finish_alone();
  if (c.is_query()) return;
  splits& pieces = *memory;
  pieces.find_all(c, range, end, [&](index_t diagonal) {
    return detail::balanced_path((as + done.a).keys, end.a, (bs + done.b).keys, end.b, diagonal,
                                 serial::by_lvalue(less));
  });

  team crew(c);
  crew.run_in_order(range, [&](int worker, index_t block) {
    Staged* const stage = (*staged).of(worker);
    const split<index_t> start = pieces.start_of(block);
    index_t count = 0;
    if constexpr (stages_keys) {
      const split<index_t> size = pieces.size_of(block);
      count = serial::combine_sets<Operation>(
          as + (done.a + start.a), size.a, bs + (done.b + start.b), size.b, Out{stage, {}}, less);
    } else {
      count = serial::pick_rows<Operation>((as + done.a).keys, (bs + done.b).keys, start,
                                           pieces.start_of(block + 1), stage, less);
    }
    index_t place = 0;
    if (!crew.in_turn(block, [&] { place = std::exchange(total, total + count); })) return;
    if constexpr (stages_keys) {
      serial::move_out(stage, count, out.keys, place);
    } else {
      serial::copy_picks<Operation>(stage, count, as + done.a, bs + done.b, outs + 0, place);
    }
  });
  sink(total);
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
