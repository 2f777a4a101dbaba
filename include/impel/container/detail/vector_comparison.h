// Comparisons between vectors of any systems, and with std::vector.
#pragma once

#include <vector>

#include "../../algorithm/mismatch.h"
#include "../../memory/detail/stream_order.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T, class Allocator>
class vector_base;

template <class Vector>
using vector_system_t = iterator_system_t<typename Vector::const_iterator>;

IMPEL_KERNELS_BEGIN

/// The vector itself, or a copy on the host if it is on a GPU and `Other` is not.
template <class Other, class Vector>
decltype(auto) beside(const Vector& vector) {
  if constexpr (is_gpu<vector_system_t<Vector>> && !is_gpu<vector_system_t<Other>>) {
    using value = typename Vector::value_type;
    return vector_base<value, std::allocator<value>>(vector);
  } else {
    detail::await_vector(vector);
    return vector;
  }
}

template <class A, class B>
bool vectors_equal(const A& left, const B& right) {
  if (left.size() != right.size()) return false;
  const auto& a = detail::beside<B>(left);
  const auto& b = detail::beside<A>(right);
  return impel::equal(a.begin(), a.end(), b.begin());
}

template <class A, class B>
bool vector_less(const A& left, const B& right) {
  const auto& a = detail::beside<B>(left);
  const auto& b = detail::beside<A>(right);
  const call_name name("vector's comparison");
  common_system_t<vector_system_t<plain_t<decltype(a)>>, vector_system_t<plain_t<decltype(b)>>> tag;
  const std::size_t shared = detail::lesser(a.size(), b.size());
  const auto differs =
      detail::map_view(detail::functor_for(tag, not_equivalent<less<>>{}),
                       detail::view_for(tag, a.begin()), detail::view_for(tag, b.begin()));
  const auto i =
      static_cast<std::size_t>(detail::call_find(tag, differs, static_cast<index_t>(shared)));
  if (i == shared) return a.size() < b.size();
  return static_cast<bool>(static_cast<const typename A::value_type&>(a[i]) <
                           static_cast<const typename B::value_type&>(b[i]));
}

#define IMPEL_COMPARE_AS(Left, Right, op, result)               \
  template <class T, class A, class U, class B>                 \
  bool operator op(const Left<T, A>& a, const Right<U, B>& b) { \
    return result;                                              \
  }

#define IMPEL_COMPARE(op, result)                        \
  IMPEL_COMPARE_AS(vector_base, vector_base, op, result) \
  IMPEL_COMPARE_AS(vector_base, std::vector, op, result) \
  IMPEL_COMPARE_AS(std::vector, vector_base, op, result)

IMPEL_COMPARE(==, detail::vectors_equal(a, b))
IMPEL_COMPARE(!=, !detail::vectors_equal(a, b))
IMPEL_COMPARE(<, detail::vector_less(a, b))
IMPEL_COMPARE(>, detail::vector_less(b, a))
IMPEL_COMPARE(<=, !detail::vector_less(b, a))
IMPEL_COMPARE(>=, !detail::vector_less(a, b))

#undef IMPEL_COMPARE
#undef IMPEL_COMPARE_AS

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
