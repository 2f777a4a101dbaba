// Ranges that end where a future says, and the views of them.
#pragma once

#include "../ranges/views.h"
#include "future.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// `last - first`, with no wait.
template <class Iterator, class Last>
bounded_count<async::future<index_t>> length_until(const Iterator& first,
                                                   const async::future<Last>& last) {
  const outcome<Last>& end = future_access::outcome_of(last);
  bounded_count<async::future<index_t>> n{{}, 0};
  future_access::add(n.source, last);
  outcome<index_t>& offset = future_access::outcome_of(n.source);
  const bool has_work = !future_access::parts_of(last).empty();
  if (has_work && !end.known && !end.cell) return n;  // It failed, as whatever takes it will.
  n.known = Iterator(has_work && end.known ? *end.known : last.get()) - first;
  if (end.offsets[0].cell) {
    offset.cell = end.offsets[0].cell;
    offset.bound = end.offsets[0].bound;
  } else {
    offset.known = 0;
  }
  n.most = larger<index_t>(n.known + offset.bound.value_or(0), 0);
  return n;
}

template <class Iterator, class Last>
using extent_until =
    std::conditional_t<is_iterator<Iterator> && std::is_convertible_v<Last, Iterator>,
                       bounded_count<async::future<index_t>>, ranges::mismatched>;

}  // namespace detail

/// A range whose length may lie in device memory. Asynchronous calls and views take it with no
/// wait. `end`, `size` and `empty` wait, and so does a blocking call.
template <class Iterator, class Source>
class subrange<Iterator, detail::bounded_count<Source>>
    : public detail::ranges::view_base<subrange<Iterator, detail::bounded_count<Source>>> {
 public:
  using iterator = Iterator;
  using value_type = detail::value_t<Iterator>;

  subrange(Iterator first, detail::bounded_count<Source> n) : first_(first), n_(std::move(n)) {}

  template <class Last>
  subrange(Iterator first, const async::future<Last>& last)
      : subrange(first, detail::length_until(first, last)) {}

  Iterator begin() const { return first_.held; }
  Iterator end() const { return detail::advanced(begin(), static_cast<detail::index_t>(size())); }
  bool empty() const { return size() == 0; }

  std::size_t size() const {
    static_assert(!std::is_pointer_v<Source> || !detail::is_gpu<device_system_tag>,
                  "impel: the host cannot read a length through a raw pointer; give at_most a "
                  "device_ptr, or give this range only to impel::async calls.");
    return static_cast<std::size_t>(n_.on_host());
  }

  const detail::bounded_count<Source>& extent() const { return n_; }

 private:
  detail::box<Iterator> first_;
  detail::bounded_count<Source> n_;
};

template <class Iterator, class Source>
subrange(Iterator, detail::bounded_count<Source>)
    -> subrange<Iterator, detail::bounded_count<Source>>;
template <class Iterator, class Last>
subrange(Iterator, async::future<Last>) -> subrange<Iterator, detail::extent_until<Iterator, Last>>;

/// `range | take(count)`, for a future of an integer.
template <class Integer>
struct detail::ranges::take_step<async::future<Integer>> : step<take_step<async::future<Integer>>> {
  async::future<Integer> count;

  explicit take_step(async::future<Integer> n) : count(std::move(n)) {}

  template <class Range>
  auto on([[maybe_unused]] Range& range) const {
    if constexpr (!std::is_integral_v<Integer>) {
      return ranges::refuse<mistake::no_count, Range>();
    } else if constexpr (!std::is_void_v<extent_of<Range>>) {
      return ranges::refuse<mistake::two_open_lengths, Range>();
    } else {
      return subrange(ranges::begin_of(range), async::at_most(count, ranges::size_of(range)));
    }
  }
};

IMPEL_NAMESPACE_END
