// Views and sinks as the iterators that rocPRIM takes.
#pragma once

#include <iterator>

#include "../common/elements.h"
#include "../common/primitives.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::amd {

/// An iterator whose element at position `i` is `access(i)`.
template <class T, class Reference, class Access>
struct cursor {
  using iterator_category = std::random_access_iterator_tag;
  using value_type = T;
  using reference = Reference;
  using pointer = void;
  using difference_type = index_t;

  Access access;
  index_t position = 0;

  IMPEL_HOST_DEVICE IMPEL_INLINE reference operator[](index_t i) const {
    return access(position + i);
  }
  IMPEL_HOST_DEVICE IMPEL_INLINE reference operator*() const { return access(position); }

  IMPEL_HOST_DEVICE cursor operator+(index_t i) const { return {access, position + i}; }
  IMPEL_HOST_DEVICE cursor operator-(index_t i) const { return {access, position - i}; }
  IMPEL_HOST_DEVICE index_t operator-(const cursor& from) const { return position - from.position; }

  IMPEL_HOST_DEVICE cursor& operator+=(index_t i) {
    position += i;
    return *this;
  }
  IMPEL_HOST_DEVICE cursor& operator++() { return *this += 1; }
};

/// An input whose elements `compute(i)` makes.
template <class T, class Compute>
cursor<T, T, Compute> computed(const Compute& compute) {
  return {compute};
}

template <class T, class View>
struct load_as {
  View view;

  IMPEL_HOST_DEVICE IMPEL_INLINE T operator()(index_t i) const { return static_cast<T>(view[i]); }
};

/// A pointer stays one, which lets rocPRIM load whole vectors.
template <class T, class View>
auto reader_as(const View& view) {
  if constexpr (points_to<View, T>) {
    return static_cast<const T*>(view);
  } else {
    return amd::computed<T>(load_as<T, View>{view});
  }
}

template <class View>
auto reader(const View& view) {
  return amd::reader_as<view_value_t<View>>(view);
}

/// Turns an assignment at position `i` into `store(i, value)`.
template <class T, class Store>
struct stored_by {
  struct slot {
    Store store;
    index_t position;

    IMPEL_HOST_DEVICE IMPEL_INLINE const slot& operator=(T value) const {
      store(position, value);
      return *this;
    }
  };

  Store store;

  IMPEL_HOST_DEVICE IMPEL_INLINE slot operator()(index_t i) const { return {store, i}; }
};

template <class T, class Store>
cursor<T, typename stored_by<T, Store>::slot, stored_by<T, Store>> output_to(const Store& store) {
  return {{store}};
}

template <class View>
struct assign_into {
  View view;

  template <class T>
  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()([[maybe_unused]] index_t i,
                                                 [[maybe_unused]] T& value) const {
    if constexpr (is_view<View>) detail::assign(view[i], value);
  }
};

/// An output that is given values of type T. For no_view it drops them.
template <class T, class View>
auto writer(const View& view) {
  if constexpr (std::is_same_v<View, T*>) {
    return view;
  } else {
    return amd::output_to<T>(assign_into<View>{view});
  }
}

template <class Sink>
struct first_into {
  Sink sink;

  template <class T>
  IMPEL_HOST_DEVICE void operator()(index_t i, T& value) const {
    if (i == 0) sink(value);
  }
};

/// An output whose first element goes to `sink`.
template <class T, class Sink>
auto result_writer(const Sink& sink) {
  return amd::output_to<T>(first_into<Sink>{sink});
}

}  // namespace detail::amd
IMPEL_NAMESPACE_END
