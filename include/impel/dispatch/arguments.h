// What dispatch learns from a call's arguments, and how it passes them on.
#pragma once

#include "../backend/common/primitives.h"
#include "../execution/select_system.h"
#include "../iterator/iterator_traits.h"
#include "../iterator/to_view.h"
#include "roles.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Argument, bool IsRange>
struct argument_traits {
  using system = any_system_tag;
  static constexpr bool needs_one_thread = false;
};

template <class Iterator>
struct argument_traits<Iterator, true> {
  using system = iterator_system_t<Iterator>;
  static constexpr bool needs_one_thread = !allows_parallel_access<Iterator>;
};

template <std::size_t Ranges, class Positions, class... Args>
struct call_traits;

/// Arguments from position `Ranges` on are values, even if they are pointers or iterators.
template <std::size_t Ranges, std::size_t... Index, class... Args>
struct call_traits<Ranges, std::index_sequence<Index...>, Args...> {
  template <std::size_t Position, class Argument>
  static constexpr bool is_range = (Position < Ranges) && is_iterator<Argument>;
  template <std::size_t Position, class Argument>
  using traits = argument_traits<Argument, is_range<Position, Argument>>;

  template <template <class...> class Choose>
  using system = Choose<typename traits<Index, Args>::system...>;

  static constexpr bool needs_one_thread = (traits<Index, Args>::needs_one_thread || ...);
  static constexpr bool has_run_time_memory =
      (is_run_time_tag<typename traits<Index, Args>::system> || ...);

  /// The form of `Algorithm` that ends with the call's last iterator.
  template <class Algorithm>
  static constexpr form form_of() {
    std::size_t count = 0;
    ((count = is_range<Index, Args> ? Index + 1 : count), ...);
    return Algorithm::forms.within(count);
  }

  /// Calls `visit(choice<position>{}, argument)` for each iterator.
  template <class Visit>
  static void each_iterator(Visit visit, const Args&... args) {
    const auto one = [&](auto position, const auto& argument) {
      if constexpr (is_range<decltype(position)::value, plain_t<decltype(argument)>>)
        visit(position, argument);
    };
    (one(std::integral_constant<std::size_t, Index>{}, args), ...);
  }
};

template <class Algorithm, class... Args>
using call_traits_of =
    call_traits<roles_among<Algorithm, sizeof...(Args)>, std::index_sequence_for<Args...>, Args...>;

/// Whether a call starts with a range, as each form without a policy does. Lookup finds those forms
/// for any argument of Impel's, and they must leave other calls to a program's own `fill(vector)`.
template <class Algorithm, class First, class Second>
inline constexpr bool starts_with_range = is_iterator<First> && (std::is_same_v<First, Second> ||
                                                                 takes_length<Algorithm>);

template <class T, class... Args>
inline constexpr bool is_among = (std::is_same_v<T, Args> || ...);

/// Template arguments that a call spells out must only repeat the types of its arguments.
template <class Spelled, class... Args>
inline constexpr bool repeats_types = true;
template <class First, class... Rest, class... Args>
inline constexpr bool repeats_types<tuple<First, Rest...>, Args...> = is_among<First, Args...> &&
                                                                      (is_among<Rest, Args...> &&
                                                                       ...);

/// A proxy such as device_reference: its address is a pointer to its value, not to itself.
template <class T>
using proxy_value =
    std::enable_if_t<std::is_same_v<decltype(&std::declval<T&>()), typename T::pointer> &&
                         !std::is_pointer_v<typename T::pointer>,
                     std::remove_cv_t<typename T::value_type>>;

template <class T, class = void>
struct settled {
  using type = T;
};
template <class T>
struct settled<T, std::void_t<proxy_value<T>>> {
  using type = proxy_value<T>;
};
template <template <class...> class Tuple, class... Elements>
struct settled<Tuple<Elements...>, tuples::if_tuple<Tuple<Elements...>>> {
  using type = tuple<typename settled<plain_t<Elements>>::type...>;
};

/// How an argument reaches an algorithm: moved, or as the value that it refers to.
template <class T>
using passed_t = std::conditional_t<std::is_same_v<typename settled<T>::type, T>, T&&,
                                    typename settled<T>::type>;

/// A std::insert_iterator moves on as it is written to, which leaves its copies stale. So all the
/// copies that an algorithm makes lead to one, which the call returns.
template <class Inserter>
class shared_inserter {
 public:
  using iterator_category = std::output_iterator_tag;
  using value_type = void;
  using difference_type = std::ptrdiff_t;
  using pointer = void;
  using reference = void;

  explicit shared_inserter(Inserter& inserter) : inserter_(detail::address_of(inserter)) {}

  Inserter& operator*() const { return *inserter_; }
  shared_inserter& operator++() { return *this; }
  operator Inserter() const { return *inserter_; }

 private:
  Inserter* inserter_;
};

/// passed_t, for a call on the host.
template <class T>
struct sharing : type_box<passed_t<T>> {};
template <class Container>
struct sharing<std::insert_iterator<Container>>
    : type_box<shared_inserter<std::insert_iterator<Container>>> {};

/// The policy of a copy whose iterators' tags say which of them is on the host.
template <class GpuTag>
struct across_systems : GpuTag {
  using own_policy = across_systems;
};

template <class Iterator>
inline constexpr bool has_host_tag = !is_gpu<iterator_system_t<Iterator>> &&
                                     !std::is_same_v<iterator_system_t<Iterator>, any_system_tag>;

// libstdc++'s deque iterator, known by a member so that <deque> need not be included.
template <class Iterator>
using deque_node_member = decltype(Iterator::_M_node);

template <class T, class = void>
inline constexpr bool is_host_container_iterator = false;
template <class T>
inline constexpr bool
    is_host_container_iterator<T, std::enable_if_t<std::is_class_v<T> && is_iterator<T>>> =
        has_host_tag<T> &&
        (is_contiguous_iterator_v<T> || is_valid<deque_node_member, T> || may_point_to_view<T>);

/// Whether a type is, or is built from, the iterator of a host container.
template <class T>
inline constexpr bool rests_on_host = is_host_container_iterator<T>;
template <template <class...> class Adaptor, class... Parts>
inline constexpr bool rests_on_host<Adaptor<Parts...>> =
    is_host_container_iterator<Adaptor<Parts...>> || (rests_on_host<Parts> || ...);

template <class Policy>
inline constexpr bool trusts_tags = false;
template <class GpuTag>
inline constexpr bool trusts_tags<across_systems<GpuTag>> = true;

/// Where the elements of a copy's source or target lie, as far as the types can tell.
/// A raw pointer has the host's tag, yet under a GPU policy it is usually device memory, and so
/// is an iterator built on one.
template <class Policy, class Iterator>
IMPEL_HOST_DEVICE constexpr location locate() {
  if constexpr (!has_host_tag<Iterator>) {
    return location::device;
  } else if constexpr (trusts_tags<Policy> || !allows_parallel_access<Iterator>) {
    return location::host;
  } else if constexpr (is_contiguous_iterator_v<Iterator>) {
    return location::unknown;
  } else {
    return rests_on_host<Iterator> ? location::host : location::device;
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
