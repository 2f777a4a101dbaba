// Assigning to a vector's live elements, from a range that may read them, and moving them within
// its storage.
#pragma once

#include "../../algorithm/copy.h"
#include "../../iterator/constant_iterator.h"
#include "../../iterator/reverse_iterator.h"
#include "../../memory/detail/lifetimes.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Iterator>
inline constexpr bool reads_no_memory =
    counts_by_one<Iterator> || libcudacxx::is<libcudacxx::constant, Iterator>;
template <class T, class... Rest>
inline constexpr bool reads_no_memory<counting_iterator<T, Rest...>> = std::is_arithmetic_v<T>;
template <class... Arguments>
inline constexpr bool reads_no_memory<constant_iterator<Arguments...>> = true;

template <class Iterator>
inline constexpr bool reads_only_base = false;
template <class Base>
inline constexpr bool reads_only_base<reverse_iterator<Base>> = true;
template <class Base>
inline constexpr bool reads_only_base<std::reverse_iterator<Base>> = true;
template <class Base>
inline constexpr bool reads_only_base<std::move_iterator<Base>> = true;

/// True unless the range at `first` is known to lie outside the `bytes` at `memory`. A functor, or
/// an iterator of the program's own, may read anything.
template <class Iterator>
bool may_read([[maybe_unused]] const Iterator& first, [[maybe_unused]] const void* memory,
              [[maybe_unused]] std::size_t bytes) {
  if constexpr (is_contiguous_iterator_v<Iterator>) {
    const auto offset = reinterpret_cast<std::uintptr_t>(detail::to_raw_pointer(first)) -
                        reinterpret_cast<std::uintptr_t>(memory);
    return offset < bytes;
  } else if constexpr (reads_only_base<Iterator>) {
    return detail::may_read(first.base(), memory, bytes + 1);  // The base may be an end.
  } else {
    return !reads_no_memory<Iterator>;
  }
}

/// The most scratch that a shift takes, so that erasing from a vector that fills the GPU works.
inline constexpr std::size_t shift_piece_bytes = std::size_t{64} << 20;

IMPEL_KERNELS_BEGIN

/// `value` may be one of the elements.
template <class Tag, class T>
void fill_live(T* to, index_t n, const T& value, [[maybe_unused]] const usable_tag_t<Tag>& where) {
  if constexpr (is_gpu<Tag>) {
    detail::copy_now<Tag>(repeated<T>{value}, n, to, where);
  } else {
    for (index_t i = 0; i < n; ++i) to[i] = value;
  }
}

/// `first` may belong to any system.
template <class Tag, class Iterator, class T>
void copy_live(Iterator first, index_t n, T* to, [[maybe_unused]] const usable_tag_t<Tag>& where) {
  if constexpr (has_own_stream<Tag>) {
    impel::copy_n(where, first, n, detail::located<Tag>(to));
  } else if constexpr (is_gpu<Tag> || is_gpu<iterator_system_t<Iterator>>) {
    impel::copy_n(first, n, detail::located<Tag>(to));
  } else {
    for (index_t i = 0; i < n; ++i, void(++first)) to[i] = *first;
  }
}

/// Move-assigns between ranges that do not overlap.
template <class Tag, class T>
void move_assign(T* from, index_t n, T* to, [[maybe_unused]] const usable_tag_t<Tag>& where) {
  if constexpr (is_plain_bytes<T>) {
    detail::copy_plain<Tag, T>(from, n, to, where);
  } else if constexpr (is_gpu<Tag>) {
    detail::copy_now<Tag>(moving<T*>{from}, n, to, where);
  } else {
    for (index_t i = 0; i < n; ++i) to[i] = static_cast<T&&>(from[i]);
  }
}

/// Moves `n` elements to `to` by way of scratch memory, and calls `meanwhile` while they are there.
template <class Tag, class T, class Function>
void move_through_scratch(T* from, index_t n, T* to, const usable_tag_t<Tag>& where,
                          Function meanwhile) {
  typename lifetimes<T, Tag>::stash held(n, where);
  held.fill([&](const auto& elements, T* place) { elements.move_construct(from, n, place); });
  meanwhile();
  detail::move_assign<Tag>(held.data(), n, to, where);
}

/// Move-assigns between ranges of live elements that may overlap.
template <class Tag, class T>
void shift_elements(T* from, index_t n, T* to, [[maybe_unused]] const usable_tag_t<Tag>& where) {
  const index_t gap = to < from ? from - to : to - from;
  if (n == 0 || gap == 0) return;
  if constexpr (is_gpu<Tag>) {
    // A piece no longer than the gap does not overlap its destination.
    const index_t piece =
        larger(gap, static_cast<index_t>(divide_up(shift_piece_bytes, sizeof(T))));
    for (index_t done = 0; done < n; done += piece) {
      const index_t count = lesser(piece, n - done);
      const index_t start = to < from ? done : n - done - count;
      if (count <= gap) {
        detail::move_assign<Tag>(from + start, count, to + start, where);
      } else {
        detail::move_through_scratch<Tag>(from + start, count, to + start, where, [] {});
      }
    }
  } else if constexpr (is_plain_bytes<T>) {
    std::memmove(static_cast<void*>(to), from, static_cast<std::size_t>(n) * sizeof(T));
  } else if (to < from) {
    detail::move_assign<Tag>(from, n, to, where);
  } else {
    for (index_t i = n; i-- > 0;) to[i] = static_cast<T&&>(from[i]);
  }
}

/// Brings the `n` elements that follow `first[0 .. passed)` to the front.
template <class Tag, class T>
void rotate_to_front(T* first, index_t passed, index_t n, const usable_tag_t<Tag>& where) {
  if (passed == 0 || n == 0) return;
  detail::move_through_scratch<Tag>(first + passed, n, first, where, [&] {
    detail::shift_elements<Tag>(first, passed, first + n, where);
  });
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
