// Where the elements of a copy's source or target lie, as far as the types can tell.
#pragma once

#include "../backend/common/primitives.h"
#include "../iterator/iterator_traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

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
        has_host_tag<T> && (is_contiguous_iterator_v<T> || is_valid<deque_node_member, T>);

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
