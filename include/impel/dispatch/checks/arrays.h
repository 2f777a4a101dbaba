// Finds the memory behind an iterator, and the length that a call on whole ranges knows it to have.
#pragma once

#include "../../iterator/to_view.h"

IMPEL_NAMESPACE_BEGIN

template <class Iterator>
class reverse_iterator;

namespace detail::checks {

/// Contiguous elements that an iterator reaches.
struct array {
  std::uintptr_t start;
  /// The bytes from one position to the next: negative backwards, and 0 if they are unknown.
  index_t step;
  bool is_backwards;
  bool has_gpu_tag;
  bool has_run_time_tag;

  /// A byte of the first element. Going backwards, `start` is that element's end.
  std::uintptr_t first_byte() const { return is_backwards ? start - 1 : start; }
};

/// How the adaptors above an iterator move through it.
struct walk {
  bool is_backwards = false;
  bool is_one_by_one = true;
};

template <class Iterator>
inline constexpr bool goes_backwards = false;
template <class Base>
inline constexpr bool goes_backwards<reverse_iterator<Base>> = true;
template <class Base>
inline constexpr bool goes_backwards<std::reverse_iterator<Base>> = true;

template <class Iterator>
using zipped_iterators = plain_t<decltype(std::declval<const Iterator&>().get_iterator_tuple())>;
template <class Iterator>
using base_call = decltype(std::declval<const Iterator&>().base());
template <class Iterator>
using permuted_elements = decltype(view_maker<Iterator>::elements_of(std::declval<Iterator&>()));

template <class Iterator, class Visit>
void each_array(const Iterator& iterator, const Visit& visit, walk how = {});

template <class Tuple, class Visit, std::size_t... Index>
void each_zipped_array(const Tuple& iterators, const Visit& visit, walk how,
                       std::index_sequence<Index...> /*all*/) {
  using any_tuple::get;
  (checks::each_array(get<Index>(iterators), visit, how), ...);
}

/// Calls `visit(array)` for each array that the iterator is known to rest on.
template <class Iterator, class Visit>
void each_array([[maybe_unused]] const Iterator& iterator, [[maybe_unused]] const Visit& visit,
                [[maybe_unused]] walk how) {
  if constexpr (is_iterator<Iterator>) {
    using system_tag = iterator_system_t<Iterator>;
    if constexpr (is_contiguous_iterator_v<Iterator>) {
      const auto start = detail::to_raw_pointer(iterator);
      const index_t size = how.is_one_by_one ? index_t{sizeof *start} : 0;
      visit(array{reinterpret_cast<std::uintptr_t>(start), how.is_backwards ? -size : size,
                  how.is_backwards, is_gpu<system_tag>, is_run_time_tag<system_tag>});
    } else if constexpr (is_valid<zipped_iterators, Iterator>) {
      constexpr std::size_t count = std::tuple_size<zipped_iterators<Iterator>>::value;
      checks::each_zipped_array(iterator.get_iterator_tuple(), visit, how,
                                std::make_index_sequence<count>{});
    } else if constexpr (is_valid<base_call, Iterator> &&
                         !std::is_same_v<system_tag, any_system_tag>) {
      constexpr bool turns = goes_backwards<Iterator>;
      checks::each_array(iterator.base(), visit,
                         {how.is_backwards != turns, how.is_one_by_one && turns});
      if constexpr (is_valid<permuted_elements, Iterator>)
        checks::each_array(view_maker<Iterator>::elements_of(iterator), visit, {false, false});
    }
  }
}

/// While it lives, this thread's checks know that a range of `size` elements starts at `first`.
class given_range {
 public:
  /// For an argument that is no range.
  given_range() { innermost() = this; }

  template <class Iterator>
  given_range(const Iterator& first, index_t size) : given_range() {
    size_ = size;
    checks::each_array(first, [&](const array& memory) {
      if (memory_.step == 0) memory_ = memory;
    });
  }

  given_range(const given_range&) = delete;
  given_range& operator=(const given_range&) = delete;
  ~given_range() { innermost() = outer_; }

  /// The length of the longest range that starts where `memory` does, or -1 if none does.
  static index_t size_from(const array& memory) {
    index_t size = -1;
    for (const given_range* range = innermost(); range; range = range->outer_) {
      if (range->memory_.start == memory.start && range->memory_.step == memory.step)
        size = larger(size, range->size_);
    }
    return size;
  }

 private:
  static const given_range*& innermost() {
    static thread_local const given_range* range = nullptr;
    return range;
  }

  const given_range* outer_ = innermost();
  array memory_{};
  index_t size_ = -1;
};

}  // namespace detail::checks
IMPEL_NAMESPACE_END
