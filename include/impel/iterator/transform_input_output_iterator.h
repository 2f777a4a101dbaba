// A range that is read through one function and written through another.
#pragma once

#include "iterator_adaptor.h"
#include "proxy_view.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// `Input` turns a `Stored` into a `Value`, and `Output` turns a value into what is stored.
template <class Value, class Stored, class Input, class Output>
struct two_way_functions {
  using value = Value;
  using stored = Stored;
  Input input;
  Output output;
};

template <class Input, class Iterator>
using read_value_t = plain_t<result_t<Input, const value_t<Iterator>&>>;

/// `Functions` is a box of two_way_functions, or a reference to one.
template <class Functions, class Place>
class transform_input_output_proxy {
  using functions = decltype(plain_t<Functions>::held);

 public:
  using value_type = typename functions::value;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE transform_input_output_proxy(const Functions& both, const Place& place)
      : functions_(both), place_(place) {}

  transform_input_output_proxy(const transform_input_output_proxy&) = default;
  ~transform_input_output_proxy() = default;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE operator value_type() const {  // NOLINT(google-explicit-constructor)
    const typename functions::stored& stored = *place_;
    return functions_.held.input(stored);
  }

  // NOLINTBEGIN(*-assign*,cert-oop54-cpp): assigning to a proxy writes to its element.
  IMPEL_ANY_SIDE
  template <class T>
  IMPEL_HOST_DEVICE const transform_input_output_proxy& operator=(const T& value) const {
    *place_ = functions_.held.output(value);
    return *this;
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE const transform_input_output_proxy& operator=(
      const transform_input_output_proxy& other) const {
    return *this = static_cast<value_type>(other);
  }
  // NOLINTEND(*-assign*,cert-oop54-cpp)

 private:
  Functions functions_;
  mutable Place place_;
};

template <class Functions, class Place>
inline constexpr bool stands_alone<transform_input_output_proxy<Functions, Place>> = true;

namespace reference_swaps {

IMPEL_ANY_SIDE
template <class Functions, class Place>
IMPEL_HOST_DEVICE void swap(transform_input_output_proxy<Functions, Place> a,
                            transform_input_output_proxy<Functions, Place> b) {
  const typename decltype(a)::value_type held = a;
  a = b;
  b = held;
}

}  // namespace reference_swaps

using reference_swaps::swap;

template <class Input, class Output, class Iterator>
using two_way_for =
    two_way_functions<read_value_t<Input, Iterator>, value_t<Iterator>, Input, Output>;

template <class Input, class Output, class Iterator>
using two_way_reference =
    transform_input_output_proxy<box<two_way_for<Input, Output, Iterator>, true>, Iterator>;

}  // namespace detail

/// Reading gives `input(*base)`, and writing `value` does `*base = output(value)`.
template <class Input, class Output, class Iterator>
class transform_input_output_iterator
    : public iterator_adaptor<transform_input_output_iterator<Input, Output, Iterator>, Iterator,
                              detail::read_value_t<Input, Iterator>, use_default, use_default,
                              detail::two_way_reference<Input, Output, Iterator>> {
  using adaptor = typename transform_input_output_iterator::iterator_adaptor_;

 public:
  transform_input_output_iterator() = default;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE transform_input_output_iterator(const Iterator& base, Input input,
                                                    Output output)
      : adaptor(base), input_(input), output_(output) {}

 private:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE typename adaptor::reference dereference() const {
    return {detail::two_way_for<Input, Output, Iterator>{input_.held, output_.held}, this->base()};
  }

  detail::box<Input> input_;
  detail::box<Output> output_;

  friend class iterator_core_access;
  friend struct detail::view_maker<transform_input_output_iterator>;
};

IMPEL_ANY_SIDE
template <class Input, class Output, class Iterator>
IMPEL_HOST_DEVICE transform_input_output_iterator<Input, Output, Iterator>
make_transform_input_output_iterator(Iterator base, Input input, Output output) {
  return transform_input_output_iterator<Input, Output, Iterator>(base, input, output);
}

template <class Input, class Output, class Base>
struct detail::view_maker<transform_input_output_iterator<Input, Output, Base>> {
  IMPEL_ANY_SIDE
  template <side Side, class Iterator>
  static IMPEL_HOST_DEVICE auto make(const Iterator& iterator) {
    auto input = detail::on_side<Side>(iterator.input_.held);
    auto output = detail::on_side<Side>(iterator.output_.held);
    using functions =
        two_way_functions<value_t<Iterator>, value_t<Base>, decltype(input), decltype(output)>;
    return detail::proxy_view<transform_input_output_proxy, Side>(iterator,
                                                                  functions{input, output});
  }
};

namespace detail {
template <class Input, class Output, class Base>
inline constexpr bool packs_bits<transform_input_output_iterator<Input, Output, Base>> =
    packs_bits<Base>;
template <class Input, class Output, class Base>
inline constexpr bool steps_by_base<transform_input_output_iterator<Input, Output, Base>> = true;
}  // namespace detail

IMPEL_NAMESPACE_END

IMPEL_EXPORT_SWAP()
