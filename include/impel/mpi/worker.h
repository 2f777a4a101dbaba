// One rank's side of a call. The user's functors and elements may be of use only on a GPU, so even
// the smallest step with them runs under the local policy.
#pragma once

#include <cstring>

#include "../algorithm/detail/calls.h"
#include "../iterator/discard_iterator.h"
#include "session.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::cluster {

/// The bytes of a T, or zeros from a rank that has none.
template <class T>
struct rank_value {
  static_assert(is_plain_bytes<T>,
                "impel: values travel between ranks as bytes, so their type must be trivial to "
                "copy and to destroy.");
  alignas(T) unsigned char bytes[sizeof(T)];

  IMPEL_HOST_DEVICE const T& get() const { return *reinterpret_cast<const T*>(bytes); }

  IMPEL_ANY_SIDE
  template <class Value>
  IMPEL_HOST_DEVICE static rank_value of(Value&& value) {
    rank_value made{};
    detail::construct(reinterpret_cast<T*>(made.bytes), static_cast<Value&&>(value));
    return made;
  }
};

/// What a rank tells the others: a length, and a value if that is not 0.
template <class T>
struct share {
  index_t size;
  rank_value<T> value;
};

template <class T, class View>
struct element_at {
  View view;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE rank_value<T> operator()() const {
    return rank_value<T>::of(static_cast<T>(view[0]));
  }
};

template <class T, class Operator>
struct fold_from_left {
  const rank_value<T>* terms;
  index_t count;
  Operator op;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE rank_value<T> operator()() const {
    rank_value<T> sum = terms[0];
    for (index_t i = 1; i < count; ++i) {
      T earlier = sum.get();
      T later = terms[i].get();
      sum = rank_value<T>::of(static_cast<T>(op(earlier, later)));
    }
    return sum;
  }
};

template <class T, class Operator>
constexpr bool is_known_to_commute() {
  using kind = operator_kind;
  constexpr kind op = operator_kind_of<Operator, T>;
  if (std::is_arithmetic_v<T> && (op == kind::plus || op == kind::multiplies)) return true;
  return std::is_integral_v<T> &&
         (op == kind::minimum || op == kind::maximum || op == kind::bit_and || op == kind::bit_or ||
          op == kind::bit_xor);
}

IMPEL_KERNELS_BEGIN

template <class Local>
class worker {
 public:
  using context_type = decltype(context_of(std::declval<Local&>()));

  /// Uninitialised memory where the local policy runs.
  template <class T>
  using array = scratch<T, context_type>;

  static constexpr bool on_gpu = is_gpu<Local>;

  explicit worker(Local& policy) : local(policy), context(context_of(policy)) {}

  template <class Iterator>
  auto view(Iterator iterator) const {
    detail::require_random_access<Iterator>();
    return detail::view_for(local, iterator);
  }

  template <class Function>
  auto functor(Function function) const {
    return detail::functor_for(local, function);
  }

  template <class T, class Operator>
  auto fold_operator(Operator op) const {
    return detail::fold_operator_for<T>(local, op);
  }

  /// Whatever the local policy says: MPI knows no streams, and a fault must reach the other ranks.
  void wait() {
    if constexpr (on_gpu) context.wait();
    context.finish();
  }

  /// Between any two of the host's memory and the local policy's.
  void move_bytes(void* to, const void* from, index_t count) {
    if (count <= 0) return;
    const auto bytes = static_cast<std::size_t>(count);
    if constexpr (on_gpu) {
      context.transfer(to, from, bytes);
      context.wait();
    } else {
      std::memcpy(to, from, bytes);
    }
  }

  template <class T>
  void upload(const std::vector<T>& items, const array<T>& place) {
    move_bytes(place.data(), items.data(), static_cast<index_t>(items.size() * sizeof(T)));
  }

  /// Calls `function` on each record, and brings the changes back.
  template <class Record, class Function>
  void update(std::vector<Record>& records, Function function) {
    const auto count = static_cast<index_t>(records.size());
    const array<Record> place(context, count);
    upload(records, place);
    run_bulk(context, place.data(), count, function);
    move_bytes(records.data(), place.data(), count * index_t{sizeof(Record)});
  }

  template <class T, class View>
  rank_value<T> first_of(View items) {
    return detail::compute<rank_value<T>>(local, element_at<T, View>{items});
  }

  /// The fold of `n` elements, with no initial value, since the operator may have no identity.
  template <class T, class View, class Operator>
  share<T> fold_any_order(View items, index_t n, Operator op) {
    if (n <= 0) return {};
    // Starting from the last element keeps the others aligned.
    const rank_value<T> last = first_of<T>(items + (n - 1));
    result_slot<T, context_type> slot(context);
    run_reduce(context, items, n - 1, last.get(), op, slot.sink());
    return {n, rank_value<T>::of(slot.take())};
  }

  /// The same for an operator that need not commute.
  template <class T, class View, class Operator>
  share<T> fold_in_order(View items, index_t n, Operator op) {
    if constexpr (cluster::is_known_to_commute<T, Operator>()) {
      return fold_any_order<T>(items, n, op);
    } else {
      if (n <= 0) return {};
      const array<T> sum(context, 1);
      result_slot<index_t, context_type> runs(context);
      run_reduce_by_key(context, detail::rows_of(repeated<char>{0}, items), n,
                        detail::rows_of(discarded{}, sum.data()), type_box<T>{},
                        functor(equal_to<char>{}), op, runs.sink());
      runs.take();
      return {n, first_of<T>(sum.data())};
    }
  }

  /// The fold from the left of one or more values that the host holds.
  template <class T, class Operator>
  T join(const std::vector<rank_value<T>>& terms, Operator op) {
    const auto count = static_cast<index_t>(terms.size());
    if (count == 1) return terms[0].get();
    const array<rank_value<T>> place(context, count);
    upload(terms, place);
    return detail::compute<rank_value<T>>(local,
                                          fold_from_left<T, Operator>{place.data(), count, op})
        .get();
  }

  session& ranks = session::current();
  Local& local;
  context_type context;
};

IMPEL_KERNELS_END
}  // namespace detail::cluster
IMPEL_NAMESPACE_END
