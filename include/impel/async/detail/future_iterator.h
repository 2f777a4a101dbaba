// The iterator of `repeat(future)`: one value at every position, which a kernel may be yet to
// write.
#pragma once

#include "../../core/zip_function.h"
#include "../../ranges/views.h"
#include "../future.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The value at `place` or, if that is null, its own.
template <class T>
struct repeated_from {
  using value_type = T;
  using reference = T;
  const T* place = nullptr;
  bare_optional<T> known;

  IMPEL_HOST_DEVICE IMPEL_INLINE T operator[](index_t /*i*/) const {
    if (place) return *place;
    return known.value;
  }

  IMPEL_HOST_DEVICE repeated_from operator+(index_t /*i*/) const { return *this; }
};

/// Any use waits for the future, but that by an asynchronous call which has said where its kernels
/// find the value.
template <class T>
class future_iterator : public iterator_adaptor<future_iterator<T>, counting_iterator<index_t>, T,
                                                use_default, use_default, T> {
 public:
  future_iterator() = default;
  explicit future_iterator(const async::future<T>& value)
      : future_iterator::iterator_adaptor_(counting_iterator<index_t>(0)), state_(state(value)) {}

  const async::future<T>& source() const { return state_.held.source; }

  /// For as long as the call keeps `place` alive.
  void read_from(const std::shared_ptr<const T>& place) const { state_.held.place = place; }

  template <side Side>
  auto view() const {
    if constexpr (Side == side::device && is_plain_bytes<T>) {
      repeated_from<T> values{state_.held.place.lock().get(), {}};
      if (!values.place) detail::construct(__builtin_addressof(values.known.value), source().get());
      return values;
    } else {
      return repeated<T>{source().get()};
    }
  }

 private:
  T dereference() const { return source().get(); }

  // Its members are written out, or nvcc would compile them for kernels too.
  // NOLINTBEGIN(modernize-use-equals-default)
  struct state {
    async::future<T> source;
    std::weak_ptr<const T> place;

    state() {}
    explicit state(async::future<T> value) : source(std::move(value)) {}
    state(const state& other) : source(other.source), place(other.place) {}
    state& operator=(const state& other) = delete;  // A box then rebuilds it.
    ~state() {}
  };
  // NOLINTEND(modernize-use-equals-default)

  box<state> state_;

  friend class impel::iterator_core_access;
};

template <class T>
struct view_maker<future_iterator<T>> {
  template <side Side>
  static auto make(const future_iterator<T>& iterator) {
    return iterator.template view<Side>();
  }
};

template <class T>
struct ranges::repeater<async::future<T>> : type_box<future_iterator<T>> {};

template <class T>
inline constexpr bool is_future_iterator = false;
template <class T>
inline constexpr bool is_future_iterator<future_iterator<T>> = true;

/// Whether a type is, or is built from, a future_iterator.
template <class T>
inline constexpr bool holds_future = false;
template <template <class...> class Adaptor, class... Parts>
inline constexpr bool holds_future<Adaptor<Parts...>> = is_future_iterator<Adaptor<Parts...>> ||
                                                        (holds_future<Parts> || ...);

template <class Iterator>
using base_member = decltype(std::declval<const Iterator&>().base());

/// Calls `visit` with each future_iterator that can be reached through zips and adaptors.
template <class T, class Visit>
void each_future_iterator([[maybe_unused]] const T& whole, [[maybe_unused]] const Visit& visit) {
  if constexpr (!holds_future<T>) {
    return;
  } else if constexpr (is_future_iterator<T>) {
    visit(whole);
  } else if constexpr (is_valid<ranges::zipped_iterators, T>) {
    detail::spread([&](const auto&... each) { (detail::each_future_iterator(each, visit), ...); },
                   whole.get_iterator_tuple(), tuples::positions_of<typename T::iterator_tuple>{});
  } else if constexpr (is_valid<base_member, T>) {
    detail::each_future_iterator(whole.base(), visit);
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
