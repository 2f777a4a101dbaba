// The sorts through rocPRIM.
#pragma once

#include "call.h"
#include "float_ranks.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::amd {
IMPEL_KERNELS_BEGIN

/// A sort only moves its values, so they go as words.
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
    call.transfer(home_, buffers_.current(), static_cast<std::size_t>(count.bound) * sizeof(T));
  }

 private:
  scratch<T, context> spare_;
  ::rocprim::double_buffer<T> buffers_;
  T* home_;
};

/// Leaves the keys in either buffer.
template <class Key, class Values>
void sort_integers(context& call, ::rocprim::double_buffer<Key>& keys,
                   [[maybe_unused]] Values value_data, length count, bool descending) {
  const wide_size size = size_of(count);
  constexpr unsigned bits = 8 * sizeof(Key);
  if constexpr (is_view<Values>) {
    alternating<view_value_t<Values>> values(call, value_data, count);
    amd::call_rocprim(call, [&](void* room, std::size_t& bytes, hipStream_t stream) {
      return descending ? ::rocprim::radix_sort_pairs_desc(room, bytes, keys, values.buffers(),
                                                           size, 0, bits, stream)
                        : ::rocprim::radix_sort_pairs(room, bytes, keys, values.buffers(), size, 0,
                                                      bits, stream);
    });
    values.bring_home(call, count);
  } else {
    amd::call_rocprim(call, [&](void* room, std::size_t& bytes, hipStream_t stream) {
      return descending ? ::rocprim::radix_sort_keys_desc(room, bytes, keys, size, 0, bits, stream)
                        : ::rocprim::radix_sort_keys(room, bytes, keys, size, 0, bits, stream);
    });
  }
}

template <class Key, class Values>
void sort_by_radix(context& call, Key* key_data, Values values, length count, bool descending) {
  using bits = radix_bits_t<Key>;
  if constexpr (radix_bits_are_key<Key>) {
    using signed_bits =
        std::conditional_t<(sizeof(Key) > 8), type_box<int128>, std::make_signed<bits>>;
    using integer =
        std::conditional_t<detail::is_signed_key<Key>(), typename signed_bits::type, bits>;
    alternating<integer> keys(call, reinterpret_cast<integer*>(key_data), count);
    amd::sort_integers(call, keys.buffers(), values, count, descending);
    keys.bring_home(call, count);
  } else {
    alternating<bits> keys(call, reinterpret_cast<bits*>(key_data), count);
    const float_ranks<Key> ranks(call, keys.buffers().current(), count);
    keys.buffers().swap();
    ranks.write_to(keys.buffers().current());
    amd::sort_integers(call, keys.buffers(), values, count, descending);
    ranks.restore_from(keys.buffers().current(), descending);
  }
}

template <class Key, class Values>
void run_radix_sort(context& call, Key* keys, Values values, length count, bool descending) {
  if constexpr (sizeof(Key) <= 8 || is_at_least(3, 4)) {
    if constexpr (moves_as_words<Values>) {
      if (can_look_back(call, count)) {
        amd::sort_by_radix(call, keys, amd::as_words(values), count, descending);
        if (!call.is_size_query()) return;
      }
    } else if (can_look_back(call, count, longest_narrow)) {
      gpu::sort_through_indices<unsigned>(call, keys, values, count, descending,
                                          [&](Key* sorted, unsigned* order, bool falls) {
                                            amd::sort_by_radix(call, sorted, order, count, falls);
                                          });
      if (!call.is_size_query()) return;
    }
  }
  gpu::run_radix_sort(call, keys, values, count, descending);
}

template <class Key, class Values, class Less>
void run_merge_sort(context& call, Key* keys, Values values, length count, Less less) {
  if constexpr (can_merge_by<Key, Less> && moves_as_words<Values>) {
    if (can_serve(call, count, longest_narrow)) {
      const auto sort = [&](void* room, std::size_t& bytes, hipStream_t stream) {
        const wide_size size = size_of(count, longest_narrow);
        const auto order = amd::as_returning<bool>(less);
        if constexpr (is_view<Values>) {
          return ::rocprim::merge_sort(room, bytes, keys, keys, amd::as_words(values),
                                       amd::as_words(values), size, order, stream);
        } else {
          return ::rocprim::merge_sort(room, bytes, keys, keys, size, order, stream);
        }
      };
      if (amd::call_rocprim(call, sort)) return;
    }
  }
  gpu::run_merge_sort(call, keys, values, count, less);
}

IMPEL_KERNELS_END
}  // namespace detail::amd
IMPEL_NAMESPACE_END
