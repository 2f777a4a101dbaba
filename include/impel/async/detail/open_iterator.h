// The iterators that an algorithm gets in an asynchronous call: positions that a kernel may be yet
// to settle.
#pragma once

#include "../../iterator/iterator_facade.h"
#include "../../iterator/reverse_iterator.h"
#include "pending.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The host knows where the range starts and ends, though not where a result in it lies.
struct closed_range {};

/// Its end may be in device memory.
struct open_end {};

/// So may its start, which costs each access a read.
struct open_start {};

template <class Base>
struct shifted {
  Base base;
  length offset;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) operator[](index_t i) const {
    return base[offset.get() + i];
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE shifted operator+(index_t i) const { return {base + i, offset}; }
};

template <class Base>
struct view_traits<shifted<Base>> : view_traits<Base> {};

/// `base + offset`. Any use that needs the position on the host waits for it.
template <class Iterator, class Policy, class Openness>
class open_iterator
    : public iterator_facade<open_iterator<Iterator, Policy, Openness>, value_t<Iterator>,
                             iterator_system_t<Iterator>, random_access_traversal_tag,
                             reference_t<Iterator>, difference_t<Iterator>> {
  using count = pending_count<Policy>;

 public:
  explicit open_iterator(const Iterator& from, const count& offset = {})
      : base_{from}, offset_(offset) {}

  const Iterator& base() const { return base_.held; }
  const count& offset() const { return offset_; }

  Iterator settled() const { return detail::advanced(base(), static_cast<index_t>(offset_)); }

  open_iterator moved_by(const count& n) const {
    if (n.is_known()) return open_iterator(detail::advanced(base(), n.bound), offset_);
    return open_iterator(base(), offset_ + n);
  }

  count length_until(const open_iterator& last) const {
    return last.offset_ + gap_until(last) - offset_;
  }

  /// The elements before this position, last first.
  auto backwards() const {
    if constexpr (std::is_same_v<Openness, closed_range>) {
      return reverse_iterator<Iterator>(settled());
    } else {
      using anchor = open_iterator<Iterator, Policy, open_start>;
      return open_iterator<reverse_iterator<anchor>, Policy, closed_range>(
          reverse_iterator<anchor>(anchor(base(), offset_)));
    }
  }

  pending<bool, Policy> operator==(const open_iterator& other) const { return meets(other, true); }
  pending<bool, Policy> operator!=(const open_iterator& other) const { return meets(other, false); }

 private:
  index_t gap_until(const open_iterator& other) const { return other.base() - base(); }

  pending<bool, Policy> meets(const open_iterator& other, bool wanted) const {
    const index_t gap = gap_until(other);
    return gap < 0 ? (offset_ - gap).matches(other.offset_, wanted)
                   : (other.offset_ + gap).matches(offset_, wanted);
  }

  reference_t<Iterator> dereference() const { return *settled(); }
  void advance(difference_t<Iterator> n) { impel::advance(base_.held, n); }
  void increment() { advance(1); }
  void decrement() { advance(-1); }
  bool equal(const open_iterator& other) const { return distance_to(other) == 0; }
  difference_t<Iterator> distance_to(const open_iterator& other) const {
    return static_cast<difference_t<Iterator>>(other.settled() - settled());
  }

  box<Iterator, true> base_;
  count offset_;

  friend class impel::iterator_core_access;
};

template <class Iterator, class Policy, class Openness>
inline constexpr bool is_open<open_iterator<Iterator, Policy, Openness>> = true;
template <class Iterator, class Policy, class Openness>
inline constexpr bool has_open_length<open_iterator<Iterator, Policy, Openness>> =
    !std::is_same_v<Openness, closed_range>;

template <class Iterator, class Policy, class Openness>
struct view_maker<open_iterator<Iterator, Policy, Openness>> {
  template <side Side>
  static auto make(const open_iterator<Iterator, Policy, Openness>& iterator) {
    if constexpr (std::is_same_v<Openness, open_start> && Side != side::host) {
      return shifted<view_t<Side, Iterator>>{detail::to_view<Side>(iterator.base()),
                                             iterator.offset()};
    } else {
      return detail::to_view<Side>(iterator.settled());
    }
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
