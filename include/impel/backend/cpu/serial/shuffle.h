// The shuffles: by a bijection, a batch of positions at a time, and by Fisher and Yates's swaps.
#pragma once

#include "../../common/shuffle.h"
#include "../memory/context.h"
#include "../memory/elements.h"
#include "../memory/prefetch.h"
#include "../simd/dispatch.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

#if !IMPEL_DEVICE_PASS

/// Writes those images of [first, last) that are below `n`, and returns their number. Both ends are
/// multiples of a batch, or the bijection's own, and `kept` has room for whole batches.
inline index_t keep_images(const feistel_bijection& bijection, index_t first, index_t last,
                           index_t n, index_t* kept) {
  constexpr index_t batch = tuning::shuffle_batch;
  index_t count = 0;
  for (; first < last; first += batch) {
    index_t* const images = kept + count;
    simd::with_registers([&bijection, first, images](auto /*bytes*/) IMPEL_FLATTENED {
      bijection.images_from<batch>(static_cast<std::uint64_t>(first), images);
    });
    const index_t made = lesser(batch, last - first);
    if (static_cast<std::uint64_t>(n) == bijection.size()) {
      count += made;
      continue;
    }
    IMPEL_HOST_UNROLL
    for (index_t k = 0; k < made; ++k) {
      const index_t image = images[k];
      kept[count] = image;
      count += static_cast<index_t>(image < n);
    }
  }
  return count;
}

template <class View>
void fetch_item([[maybe_unused]] const View& view, [[maybe_unused]] index_t i) {
  if constexpr (std::is_pointer_v<View>) serial::fetch(view, i);
}

template <class Base>
void fetch_item(const moving<Base>& view, index_t i) {
  serial::fetch_item(view.base, i);
}

/// `out[k] = in[positions[k]]`.
template <class In, class Out>
void gather_at(const In& in, const index_t* positions, index_t count, const Out& out) {
  constexpr index_t ahead = tuning::scattered_lead;
  for (index_t k = 0; k < lesser(ahead, count); ++k) serial::fetch_item(in, positions[k]);
  for (index_t k = 0; k < count; ++k) {
    if (k + ahead < count) serial::fetch_item(in, positions[k + ahead]);
    detail::assign(out[k], in[positions[k]]);
  }
}

template <class Context, class In, class Out, if_derived<Context, context> = 0>
void run_shuffle_copy(Context& c, In in, index_t n, Out out, const feistel_bijection& bijection) {
  if (c.is_query()) return;
  constexpr index_t block = 4 * tuning::shuffle_batch;
  const auto size = static_cast<index_t>(bijection.size());
  index_t positions[block];
  for (index_t first = 0, done = 0; first < size; first += block) {
    const index_t count = keep_images(bijection, first, lesser(first + block, size), n, positions);
    serial::gather_at(in, positions, count, serial::borrow(out, done));
    done += count;
  }
}

/// Takes a number below `bound` from the top of `word`, and leaves the rest of its randomness.
IMPEL_INLINE index_t take_below(std::uint64_t& word, index_t bound) {
  // Unless it is hidden, g++ counts a loop's bounds down in 128 bits.
  const auto product = static_cast<__uint128_t>(word) * static_cast<std::uint64_t>(settled(bound));
  word = static_cast<std::uint64_t>(product);
  return static_cast<index_t>(product >> 64);
}

/// Swaps each item, from the last, with one at or before it.
template <class T>
void swap_at_random(T* items, index_t n, random_words random) {
  const auto swap = [&](index_t i, index_t j) {
    if (!std::is_trivially_copyable_v<T> && i == j) return;
    T held(std::move(items[i]));
    items[i] = std::move(items[j]);
    items[j] = std::move(held);
  };
  // Partners are drawn a batch early, and fetched meanwhile.
  constexpr index_t batch = tuning::scattered_lead;
  index_t partners[batch];
  const auto draw = [&](index_t k, index_t left) {
    std::uint64_t word = random();
    partners[k] = take_below(word, left);
    // A word serves twice only where that leaves each pair's odds right to one part in 2^20.
    if (left >> 22 != 0) word = random();
    partners[k + 1] = take_below(word, left - 1);
    serial::fetch(items, partners[k]);
    serial::fetch(items, partners[k + 1]);
  };
  if (n * index_t{sizeof(T)} > tuning::near_swap_bytes && n >= 2 * batch) {
    for (index_t k = 0; k < batch; k += 2) draw(k, n - k);
    for (; n >= 2 * batch && n * index_t{sizeof(T)} > tuning::near_swap_bytes; n -= batch) {
      for (index_t k = 0; k < batch; k += 2) {
        swap(n - 1 - k, partners[k]);
        swap(n - 2 - k, partners[k + 1]);
        draw(k, n - batch - k);
      }
    }
  }
  for (; n > 1; n -= 2) {
    std::uint64_t word = random();
    swap(n - 1, take_below(word, n));
    swap(n - 2, take_below(word, n - 1));
  }
}

template <class Context, class T, if_derived<Context, context> = 0>
void run_fast_shuffle(Context& c, T* items, index_t n, type_box<T> /*element*/,
                      std::uint64_t seed) {
  if (!c.is_query()) serial::swap_at_random(items, n, random_words(seed));
}

#endif

}  // namespace detail::serial
IMPEL_NAMESPACE_END
