// What each argument of an asynchronous call becomes, on a CPU and on a GPU.
#pragma once

#include <tuple>

#include "deferring.h"
#include "future_iterator.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The position of the argument that starts the range whose end or middle is at `position`. For any
/// other argument it is `position`.
constexpr std::size_t range_start(form roles, std::size_t position) {
  while (roles[position] == role::end || roles[position] == role::middle) --position;
  return position;
}

template <class T>
inline constexpr bool is_late = is_future<T> || is_bounded_count<T>;

template <class T>
using engine_members = decltype(std::declval<T&>().discard(1), std::declval<T&>()());

/// Passes on the events that an argument stands for.
template <class Argument>
void add_events(async::event& events, const Argument& argument) {
  if constexpr (is_future<Argument>) {
    future_access::add(events, argument);
  } else if constexpr (is_bounded_count<Argument>) {
    detail::add_events(events, argument.source);
  } else {
    detail::each_future_iterator(
        argument, [&](const auto& values) { future_access::add(events, values.source()); });
  }
}

/// `Args` are references.
template <class Algorithm, class... Args>
class async_arguments {
  template <std::size_t Index>
  using given = std::tuple_element_t<lesser(Index, sizeof...(Args) - 1), std::tuple<Args...>>;
  template <std::size_t Index>
  using type = std::decay_t<given<Index>>;

  template <std::size_t Index>
  static constexpr bool is_length = Index == 1 && takes_length<Algorithm>;
  template <std::size_t Index>
  static constexpr std::size_t start_of = detail::range_start(Algorithm::forms.longest(), Index);

 public:
  static constexpr bool has_late = (is_late<std::decay_t<Args>> || ...);

  explicit async_arguments(Args... args) : args_(static_cast<Args>(args)...) {}

  /// The argument of the blocking call. This waits for a future.
  template <std::size_t Index>
  decltype(auto) plain() const {
    auto& argument = std::get<Index>(args_);
    if constexpr (is_future<type<Index>>) {
      static_assert(
          !is_length<Index>,
          "impel: a length that is a future needs a bound; pass async::at_most(count, most).");
      return argument.get();
    } else if constexpr (is_bounded_count<type<Index>>) {
      static_assert(is_length<Index> || start_of<Index> != Index,
                    "impel: at_most gives a length, so it stands only for a `last` or an `n`.");
      index_t n = argument.on_host();
      if constexpr (is_length<Index>) {
        return n;
      } else {
        return detail::advanced(plain<start_of<Index>>(), n);
      }
    } else if constexpr (std::is_same_v<given<Index>, type<Index>&> &&
                         is_valid<engine_members, type<Index>>) {
      return argument;  // A random engine must advance.
    } else if constexpr (is_iterator<type<Index>>) {
      return type<Index>(argument);
    } else {
      return type<Index>(static_cast<given<Index>>(argument));
    }
  }

  /// The argument under `call`, which leaves a future's result where it is. Iterators are opened
  /// if `Opens`.
  template <std::size_t Index, bool Opens, class Call>
  decltype(auto) deferred(Call& call) const {
    using blocking = plain_t<decltype(plain<Index>())>;
    if constexpr (Opens && is_range<Index, blocking>()) {
      return position<Index, open_iterator<blocking, Call, openness<start_of<Index>>>>(call);
    } else if constexpr (is_bounded_count<type<Index>> && is_length<Index>) {
      return count(call, std::get<Index>(args_));
    } else if constexpr (is_future<type<Index>> && !is_iterator<blocking> && fits_cell<blocking> &&
                         !Algorithm::takes_values_on_host) {
      return future_value<blocking>{
          detail::device_address<blocking>(cell_of(call, std::get<Index>(args_)))};
    } else if constexpr (holds_future<blocking>) {
      return fed(call, plain<Index>());
    } else {
      return plain<Index>();
    }
  }

 private:
  /// Tells each future_iterator in `iterator` where this call's kernels find its value.
  template <class Call, class Iterator>
  Iterator fed([[maybe_unused]] Call& call, Iterator iterator) const {
    detail::each_future_iterator(iterator, [&](const auto& values) {
      using value = value_t<plain_t<decltype(values)>>;
      if constexpr (fits_cell<value>) {
        if (!lifetime_) lifetime_ = std::make_shared<char>();
        values.read_from(
            {lifetime_, detail::device_address<value>(cell_of(call, values.source()))});
      }
    });
    return iterator;
  }

  template <std::size_t Index, class T>
  static constexpr bool is_range() {
    if constexpr (Index < roles_among<Algorithm, sizeof...(Args)> && is_iterator<T>) {
      return allows_parallel_access<T>;
    } else {
      return false;
    }
  }

  template <std::size_t Start, std::size_t Index>
  static constexpr bool is_late_end = is_late<type<Index>> &&
                                      (is_length<Index> ? Start == 0 : start_of<Index> == Start);

  template <std::size_t Start>
  using openness = std::conditional_t<
      is_future<type<Start>>, open_start,
      std::conditional_t<is_late_end<Start, Start + 1> || is_late_end<Start, Start + 2>, open_end,
                         closed_range>>;

  template <class Call, class T>
  static bool stays_on_device(Call& call, const async::future<T>& future) {
    const auto& parts = future_access::parts_of(future);
    return !parts.empty() && call.work.reads_cells_of(*parts.front());
  }

  template <class Call, class T>
  static result_cell* cell_of(Call& call, const async::future<T>& future) {
    result_cell* cell = future_access::outcome_of(future).cell;
    if (cell && stays_on_device(call, future)) return call.work.share(cell);
    return detail::compute<T>(call, constant_value<T>{value_of(future)}).result.cell;
  }

  /// Waits only if the host does not know the result.
  template <class T>
  static T value_of(const async::future<T>& future) {
    const outcome<T>& result = future_access::outcome_of(future);
    return result.cell || result.offsets[0].cell ? future.get() : result.read();
  }

  template <class Call, class Source>
  static pending_count<Call> count(Call& call, const bounded_count<Source>& n) {
    if constexpr (is_future<Source>) {
      const auto& result = future_access::outcome_of(n.source);
      if (!result.cell) return n.within_bounds(value_of(n.source));
      if (result.bound && *result.bound <= n.most && n.known == 0 &&
          stays_on_device(call, n.source)) {
        return {call, {call.work.share(result.cell), *result.bound}};
      }
      const auto* place =
          detail::device_address<typename Source::value_type>(cell_of(call, n.source));
      return pending_count<Call>::read_from(call, place, n.most, as_index{n.known});
    } else {
      return pending_count<Call>::read_from(call, detail::view_for(call, n.source), n.most,
                                            as_index{n.known});
    }
  }

  template <std::size_t Index, class Open, class Call>
  Open position(Call& call) const {
    auto& argument = std::get<Index>(args_);
    if constexpr (is_bounded_count<type<Index>>) {
      return position<start_of<Index>, Open>(call).moved_by(count(call, argument));
    } else if constexpr (is_future<type<Index>>) {
      const auto& result = future_access::outcome_of(argument);
      const cell_offset offset = result.offsets[0];
      if (!offset.cell || !stays_on_device(call, argument)) return Open(value_of(argument));
      return Open(*result.known, {call, {call.work.share(offset.cell), offset.bound}});
    } else {
      return Open(fed(call, type<Index>(argument)));
    }
  }

  std::tuple<Args...> args_;
  mutable std::shared_ptr<void> lifetime_;
};

}  // namespace detail
IMPEL_NAMESPACE_END
