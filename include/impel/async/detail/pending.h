// Values and counts that a kernel of the call in progress is yet to write.
//
// Arithmetic on them runs in one thread of the GPU. Each converts to its plain type by waiting, so
// an algorithm that needs the number on the host is still right.
#pragma once

#include "../../algorithm/detail/calls.h"
#include "../../dispatch/ranges.h"
#include "outcome.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T>
const T* device_address(const result_cell* cell) {
  return static_cast<const T*>(cell->on_device);
}

template <class T>
struct constant_value {
  T value;

  IMPEL_HOST_DEVICE T operator()() const { return value; }
};

struct opposite_value {
  const bool* value;

  IMPEL_HOST_DEVICE bool operator()() const { return !*value; }
};

struct one_of_pair {
  int which;

  IMPEL_HOST_DEVICE index_t operator()(position_pair both) const {
    return which == 0 ? both.first : both.second;
  }
};

template <class Policy>
class pending_count;

template <class T, class Policy>
class pending {
 public:
  using count = pending_count<Policy>;

  // NOLINTNEXTLINE(google-explicit-constructor): algorithms return what they know as it is.
  pending(T value) { result.known.emplace(std::move(value)); }
  pending(Policy& owner, result_cell* cell) : call(&owner) { result.cell = cell; }

  operator T() const {  // NOLINT(google-explicit-constructor)
    if (result.cell) call->wait();
    return result.read();
  }

  pending operator!() const {
    if (!result.cell) return !*result.known;
    return detail::compute<bool>(*call, opposite_value{detail::device_address<bool>(result.cell)});
  }

  count position(int which, length n) const {
    return count::picked_from(*this, n, one_of_pair{which});
  }

  Policy* call = nullptr;
  outcome<T> result;
};

template <class T, class Policy>
inline constexpr bool is_pending<pending<T, Policy>> = true;
template <class Policy>
inline constexpr bool is_pending<pending_count<Policy>> = true;

enum class count_operation { add, subtract, multiply, divide, least, equal, differ };

/// One kernel serves every operation. No count is negative.
template <class T>
struct combined_counts {
  count_operation operation;
  length a;
  length b;

  IMPEL_HOST_DEVICE T operator()() const { return static_cast<T>(apply(a.get(), b.get())); }

  IMPEL_HOST_DEVICE index_t apply(index_t x, index_t y) const {
    if (operation == count_operation::add) return larger<index_t>(x + y, 0);
    if (operation == count_operation::subtract) return larger<index_t>(x - y, 0);
    if (operation == count_operation::multiply) return x * y;
    if (operation == count_operation::divide) return x / y;
    if (operation == count_operation::least) return lesser(x, y);
    return (x == y) == (operation == count_operation::equal) ? 1 : 0;
  }
};

/// `pick(source[0])`, brought within [0, n].
template <class Source, class Pick>
struct clamped_count {
  Source source;
  length n;
  Pick pick;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE index_t operator()() const {
    return detail::larger<index_t>(0, detail::lesser(n.get(), pick(source[0])));
  }
};

struct as_index {
  index_t added = 0;

  template <class Integer>
  IMPEL_HOST_DEVICE index_t operator()(Integer count) const {
    return detail::as_many_as(count) + added;
  }
};

template <class Policy>
class pending_count : public length {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): algorithms return what they know as it is.
  pending_count(index_t known = 0) : length(known) {}

  pending_count(Policy& owner, cell_offset offset)
      : length(offset.bound, device_address<index_t>(offset.cell)),
        call_(&owner),
        cell_(offset.cell) {}

  pending_count(const pending<index_t, Policy>& value, index_t most)
      : pending_count(value.result.cell ? pending_count(*value.call, {value.result.cell, most})
                                        : pending_count(*value.result.known)) {}

  /// `pick(source[0])`, for a view of device memory.
  template <class Source, class Pick>
  static pending_count read_from(Policy& owner, Source source, length n, Pick pick) {
    return {detail::compute<index_t>(owner, clamped_count<Source, Pick>{source, n, pick}), n.bound};
  }

  template <class T, class Pick>
  static pending_count picked_from(const pending<T, Policy>& value, length n, Pick pick) {
    if (!value.result.cell)
      return detail::larger<index_t>(0, detail::lesser(n.bound, pick(*value.result.known)));
    return read_from(*value.call, detail::device_address<T>(value.result.cell), n, pick);
  }

  operator index_t() const {  // NOLINT(google-explicit-constructor)
    if (!cell_) return bound;
    call_->wait();
    return read_cell<index_t>(cell_);
  }

  bool is_known() const { return !cell_; }
  cell_offset offset() const { return {cell_, bound}; }

  pending_count plus(const pending_count& other) const {
    if (is_known() && other.is_known()) return bound + other.bound;
    if (is_zero() || other.is_zero()) return is_zero() ? other : *this;
    return combine(count_operation::add, other, bound + other.bound);
  }

  pending_count minus(const pending_count& other) const {
    if (other.is_known()) return plus(-other.bound);
    return combine(count_operation::subtract, other, bound);
  }

  pending_count times(index_t factor) const {
    if (is_known()) return bound * factor;
    return combine(count_operation::multiply, factor, bound * factor);
  }

  pending_count over(index_t divisor) const {
    if (is_known()) return bound / divisor;
    return combine(count_operation::divide, divisor, bound / divisor);
  }

  pending_count or_less(const pending_count& other) const {
    if (other.is_known() && bound <= other.bound) return *this;
    if (is_known() && other.is_known()) return other;
    return combine(count_operation::least, other, detail::lesser(bound, other.bound));
  }

  /// The lesser of this and a count of another type.
  template <class T>
  pending<T, Policy> limit(const pending<T, Policy>& count) const {
    if (is_known()) return count;
    const pending_count limited =
        count.result.cell ? picked_from(count, *this, as_index{}) : or_less(*count.result.known);
    return limited.as_value<T>();
  }

  template <class T>
  pending<T, Policy> as_value() const {
    if (is_known()) return static_cast<T>(bound);
    if constexpr (std::is_same_v<T, index_t>) {
      pending<T, Policy> value(*call_, cell_);
      value.result.bound = bound;
      return value;
    } else {
      return evaluate<T>(count_operation::add, 0);
    }
  }

  pending<bool, Policy> matches(const pending_count& other, bool wanted) const {
    if (is_known() && other.is_known()) return (bound == other.bound) == wanted;
    return evaluate<bool>(wanted ? count_operation::equal : count_operation::differ, other);
  }

 private:
  bool is_zero() const { return is_known() && bound == 0; }

  template <class T>
  pending<T, Policy> evaluate(count_operation operation, const pending_count& other) const {
    return detail::compute<T>(call_ ? *call_ : *other.call_,
                              combined_counts<T>{operation, *this, other});
  }

  pending_count combine(count_operation operation, const pending_count& other, index_t most) const {
    return {evaluate<index_t>(operation, other), larger<index_t>(most, 0)};
  }

  Policy* call_ = nullptr;
  result_cell* cell_ = nullptr;
};

/// The type in which two operands meet, if one is a pending count and the other a count of any
/// kind.
template <class A, class B, class = void>
struct common_count {};
template <class Policy>
struct common_count<pending_count<Policy>, pending_count<Policy>>
    : type_box<pending_count<Policy>> {};
template <class Policy, class B>
struct common_count<pending_count<Policy>, B, std::enable_if_t<std::is_integral_v<B>>>
    : type_box<pending_count<Policy>> {};
template <class A, class Policy>
struct common_count<A, pending_count<Policy>, std::enable_if_t<std::is_integral_v<A>>>
    : type_box<pending_count<Policy>> {};

template <class A, class B, class Count = typename common_count<A, B>::type>
Count operator+(const A& a, const B& b) {
  return Count(a).plus(b);
}

template <class A, class B, class Count = typename common_count<A, B>::type>
Count operator-(const A& a, const B& b) {
  return Count(a).minus(b);
}

template <class Policy, class B,
          class Count = typename common_count<B, pending_count<Policy>>::type>
Count operator*(const pending_count<Policy>& a, B factor) {
  return a.times(factor);
}

template <class Policy, class B,
          class Count = typename common_count<B, pending_count<Policy>>::type>
Count operator/(const pending_count<Policy>& a, B divisor) {
  return a.over(divisor);
}

template <class A, class B, class Count = typename common_count<A, B>::type>
auto operator==(const A& a, const B& b) {
  return Count(a).matches(b, true);
}

template <class A, class B, class Count = typename common_count<A, B>::type>
auto operator!=(const A& a, const B& b) {
  return Count(a).matches(b, false);
}

}  // namespace detail
IMPEL_NAMESPACE_END
