// radix_sort through rocPRIM. Its merge sort is not used: that goes out of bounds under a
// comparator that is no strict weak order.
#pragma once

#include "../common/radix_key.h"
#include "call.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::amd {
IMPEL_KERNELS_BEGIN

template <class Word, std::size_t Count>
struct words {
  Word word[Count];
};

/// A sort only moves its values, so one instantiation serves all types of a size and alignment.
template <class T, class Word = unsigned_of_size<alignof(T)>>
using as_words_t =
    std::conditional_t<sizeof(T) == sizeof(Word), Word, words<Word, sizeof(T) / sizeof(Word)>>;

template <class Values>
inline constexpr bool moves_as_words = !is_view<Values>;
template <class T>
inline constexpr bool moves_as_words<T*> = fits_tiles<T>;

inline no_view as_words(no_view none) { return none; }

template <class T>
as_words_t<T>* as_words(T* values) {
  return reinterpret_cast<as_words_t<T>*>(values);
}

/// A range and its spare, between which the passes of a radix sort alternate.
template <class T>
class alternating {
 public:
  alternating(context& call, T* data, length count)
      : spare_(call, count.bound), buffers_(data, spare_.data()), home_(data) {}

  ::rocprim::double_buffer<T>& buffers() { return buffers_; }

  void bring_home(context& call, length count) {
    if (buffers_.current() == home_) return;
    call.transfer(home_, buffers_.current(), size_of(count) * sizeof(T));
  }

 private:
  scratch<T, context> spare_;
  ::rocprim::double_buffer<T> buffers_;
  T* home_;
};

template <class Key, class Values>
void sort_integers(context& call, Key* key_data, [[maybe_unused]] Values value_data, length count,
                   bool descending) {
  alternating<Key> keys(call, key_data, count);
  const auto size = static_cast<unsigned>(count.bound);
  constexpr unsigned bits = 8 * sizeof(Key);
  if constexpr (is_view<Values>) {
    alternating<view_value_t<Values>> values(call, value_data, count);
    amd::call_rocprim(call, [&](void* room, std::size_t& bytes, hipStream_t stream) {
      return descending ? ::rocprim::radix_sort_pairs_desc(room, bytes, keys.buffers(),
                                                           values.buffers(), size, 0, bits, stream)
                        : ::rocprim::radix_sort_pairs(room, bytes, keys.buffers(), values.buffers(),
                                                      size, 0, bits, stream);
    });
    values.bring_home(call, count);
  } else {
    amd::call_rocprim(call, [&](void* room, std::size_t& bytes, hipStream_t stream) {
      return descending
                 ? ::rocprim::radix_sort_keys_desc(room, bytes, keys.buffers(), size, 0, bits,
                                                   stream)
                 : ::rocprim::radix_sort_keys(room, bytes, keys.buffers(), size, 0, bits, stream);
    });
  }
  keys.bring_home(call, count);
}

// rocPRIM orders NaNs by their bits, with the negative ones first, so it gets no floating-point
// keys.
template <class Key, class Values>
void run_radix_sort(context& call, Key* keys, Values values, length count, bool descending) {
  if constexpr (radix_bits_are_key<Key> && sizeof(Key) <= 8 && moves_as_words<Values>) {
    using bits = radix_bits_t<Key>;
    using integer =
        std::conditional_t<detail::is_signed_key<Key>(), std::make_signed_t<bits>, bits>;
    if (can_serve(count)) {
      return amd::sort_integers(call, reinterpret_cast<integer*>(keys), amd::as_words(values),
                                count, descending);
    }
  }
  gpu::run_radix_sort(call, keys, values, count, descending);
}

IMPEL_KERNELS_END
}  // namespace detail::amd
IMPEL_NAMESPACE_END
