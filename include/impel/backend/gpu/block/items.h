// Reading and moving items by the widest words that their size allows, whatever their alignment.
#pragma once

#include "stage.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class T>
inline constexpr int word_bytes = lesser(bytes_of<T> & -bytes_of<T>, int{vector_bytes});

template <class T>
IMPEL_DEVICE IMPEL_INLINE bool starts_a_word(const T* item) {
  return word_bytes<T> == alignof(T) || gpu::misalignment(item) % word_bytes<T> == 0;
}

/// An item that starts a word. Copy it before use, and the members that are used load together.
template <class T>
struct alignas(word_bytes<T>) aligned_item {
  bare_optional<T> item;
};

template <int Bytes>
struct word_of {
  using type = vector_word;
};
// clang-format off
template <> struct word_of<1> { using type = std::uint8_t; };
template <> struct word_of<2> { using type = std::uint16_t; };
template <> struct word_of<4> { using type = std::uint32_t; };
template <> struct word_of<8> { using type = std::uint64_t; };
// clang-format on

struct same_position {
  IMPEL_DEVICE IMPEL_INLINE int operator()(int k) const { return k; }
};

/// For the whole block: `to[place(k)] = from[source(k)]` for each k below `count`. Neighbouring
/// threads move neighbouring words.
template <class T, class Source, class Place>
IMPEL_DEVICE IMPEL_INLINE void move_items(int count, const T* from, Source source, T* to,
                                          Place place) {
  const auto move_words = [&](auto word) {
    using word_t = decltype(word);
    constexpr int words = bytes_of<T> / bytes_of<word_t>;
    IMPEL_UNROLL_BY(1)
    for (int i = thread_index(); i < count * words; i += block_size()) {
      const auto k = static_cast<int>(static_cast<unsigned>(i) / words);
      reinterpret_cast<word_t*>(to + place(k))[i - k * words] =
          reinterpret_cast<const word_t*>(from + source(k))[i - k * words];
    }
  };
  if (gpu::starts_a_word(from) && gpu::starts_a_word(to)) {
    move_words(typename word_of<word_bytes<T>>::type{});
  } else {
    move_words(typename word_of<alignof(T)>::type{});
  }
}

/// start_staging to a place that starts a word.
template <class T>
IMPEL_DEVICE IMPEL_INLINE T* start_aligned_staging(T* from, int count, T* room) {
  if (gpu::starts_a_word(from)) return gpu::start_staging(from, count, room);
  gpu::move_items(count, from, same_position{}, room, same_position{});
  return room;
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
