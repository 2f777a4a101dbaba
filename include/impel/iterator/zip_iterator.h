// Several ranges walked as one range of tuples.
#pragma once

#include "iterator_adaptor.h"
#include "to_view.h"

IMPEL_NAMESPACE_BEGIN

/// Moves several iterators together.
template <class IteratorTuple>
class zip_iterator;

namespace detail {

template <class Traversal, class... Iterators>
inline constexpr bool all_have = (has_traversal<Iterators, Traversal> && ...);

template <class... Iterators>
using weakest_traversal_t = std::conditional_t<
    all_have<random_access_traversal_tag, Iterators...>, random_access_traversal_tag,
    std::conditional_t<all_have<bidirectional_traversal_tag, Iterators...>,
                       bidirectional_traversal_tag,
                       std::conditional_t<all_have<forward_traversal_tag, Iterators...>,
                                          forward_traversal_tag, single_pass_traversal_tag>>>;

template <class First, class... Rest>
struct first_difference : base_difference<First> {};

/// An output iterator may name no reference or value. Its proxy then stands for both.
template <class Iterator>
using zipped_reference_t =
    std::conditional_t<std::is_void_v<reference_t<Iterator>>, decltype(*std::declval<Iterator&>()),
                       reference_t<Iterator>>;
template <class Iterator>
using zipped_value_t = std::conditional_t<std::is_void_v<value_t<Iterator>> ||
                                              libcudacxx::is<libcudacxx::discard, Iterator>,
                                          plain_t<zipped_reference_t<Iterator>>, value_t<Iterator>>;

template <class Derived, class... Iterators>
struct zip_facade {
  using type = iterator_facade<Derived, tuple<zipped_value_t<Iterators>...>,
                               common_system_t<iterator_system_t<Iterators>...>,
                               weakest_traversal_t<Iterators...>,
                               tuple_of_iterator_references<zipped_reference_t<Iterators>...>,
                               typename first_difference<Iterators...>::type>;
};

template <template <class...> class Tuple, class... Iterators>
inline constexpr bool packs_bits<zip_iterator<Tuple<Iterators...>>> = (packs_bits<Iterators> ||
                                                                       ...);

}  // namespace detail

/// Yields a tuple of the iterators' references, so writing to it writes to each range. Positions
/// are compared by the first iterator alone. `Tuple` may be any library's.
template <template <class...> class Tuple, class... Iterators>
class zip_iterator<Tuple<Iterators...>>
    : public detail::zip_facade<zip_iterator<Tuple<Iterators...>>, Iterators...>::type {
  using facade = typename zip_iterator::iterator_facade_;
  using positions = std::index_sequence_for<Iterators...>;

 public:
  using iterator_tuple = Tuple<Iterators...>;
  using reference = typename facade::reference;
  using difference_type = typename facade::difference_type;

  zip_iterator() = default;

  // NOLINTBEGIN(google-explicit-constructor): these convert in Thrust.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE zip_iterator(iterator_tuple iterators) : iterators_(iterators) {}

  IMPEL_ANY_SIDE
  template <class Other, detail::if_converts<Other, iterator_tuple> = 0>
  IMPEL_HOST_DEVICE zip_iterator(const zip_iterator<Other>& other)
      : iterators_(iterator_tuple(other.get_iterator_tuple())) {}
  // NOLINTEND(google-explicit-constructor)

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE explicit zip_iterator(Iterators... iterators)
      : iterators_(iterator_tuple(iterators...)) {}

  IMPEL_HOST_DEVICE const iterator_tuple& get_iterator_tuple() const { return iterators_.held; }

 private:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE reference dereference() const { return dereference(positions{}); }
  IMPEL_HOST_DEVICE void advance(difference_type n) { advance(n, positions{}); }
  IMPEL_HOST_DEVICE void increment() { increment(positions{}); }
  IMPEL_HOST_DEVICE void decrement() { decrement(positions{}); }

  IMPEL_ANY_SIDE
  template <std::size_t... Index>
  IMPEL_HOST_DEVICE reference dereference(std::index_sequence<Index...> /*all*/) const {
    return reference(*impel::get<Index>(iterators_.held)...);
  }

  using lasting_row = detail::tuple_of_iterator_references<detail::element_at_t<Iterators>...>;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE lasting_row element_after(detail::index_t n) const {
    return element_after(n, positions{});
  }

  IMPEL_ANY_SIDE
  template <std::size_t... Index>
  IMPEL_HOST_DEVICE lasting_row element_after(detail::index_t n,
                                              std::index_sequence<Index...> /*all*/) const {
    return lasting_row(detail::element_at(impel::get<Index>(iterators_.held), n)...);
  }

  template <std::size_t... Index>
  IMPEL_HOST_DEVICE void advance(difference_type n, std::index_sequence<Index...> /*all*/) {
    (impel::advance(impel::get<Index>(iterators_.held), n), ...);
  }

  IMPEL_ANY_SIDE
  template <std::size_t... Index>
  IMPEL_HOST_DEVICE void increment(std::index_sequence<Index...> /*all*/) {
    (void(++impel::get<Index>(iterators_.held)), ...);
  }

  IMPEL_ANY_SIDE
  template <std::size_t... Index>
  IMPEL_HOST_DEVICE void decrement(std::index_sequence<Index...> /*all*/) {
    (void(--impel::get<Index>(iterators_.held)), ...);
  }

  IMPEL_ANY_SIDE
  template <class Other>
  IMPEL_HOST_DEVICE bool equal(const Other& other) const {
    return impel::get<0>(iterators_.held) == impel::get<0>(other.get_iterator_tuple());
  }

  IMPEL_ANY_SIDE
  template <class Other>
  IMPEL_HOST_DEVICE difference_type distance_to(const Other& other) const {
    return impel::get<0>(other.get_iterator_tuple()) - impel::get<0>(iterators_.held);
  }

  detail::box<iterator_tuple, true> iterators_;

  friend class iterator_core_access;
};

template <class... Iterators>
zip_iterator(Iterators...) -> zip_iterator<tuple<Iterators...>>;
template <class... Iterators>
zip_iterator(tuple<Iterators...>) -> zip_iterator<tuple<Iterators...>>;
template <class IteratorTuple>
zip_iterator(zip_iterator<IteratorTuple>) -> zip_iterator<IteratorTuple>;

IMPEL_ANY_SIDE
template <class... Iterators>
IMPEL_HOST_DEVICE zip_iterator<tuple<Iterators...>> make_zip_iterator(Iterators... iterators) {
  return zip_iterator<tuple<Iterators...>>(tuple<Iterators...>(iterators...));
}

/// The same from a tuple of iterators, which may be any library's.
IMPEL_ANY_SIDE
template <template <class...> class Tuple, class... Iterators,
          std::enable_if_t<(detail::tuples::arity<Tuple<Iterators...>> > 0), int> = 0>
IMPEL_HOST_DEVICE zip_iterator<tuple<Iterators...>> make_zip_iterator(
    Tuple<Iterators...> iterators) {
  return zip_iterator<tuple<Iterators...>>(detail::tuples::rebuild<tuple<Iterators...>>(
      iterators, std::index_sequence_for<Iterators...>{}));
}

template <class IteratorTuple>
struct detail::view_maker<zip_iterator<IteratorTuple>> {
  IMPEL_ANY_SIDE
  template <side Side>
  static IMPEL_HOST_DEVICE auto make(const zip_iterator<IteratorTuple>& iterator) {
    return detail::zip_view_of<Side>(iterator.get_iterator_tuple(),
                                     tuples::positions_of<IteratorTuple>{});
  }
};

IMPEL_NAMESPACE_END
