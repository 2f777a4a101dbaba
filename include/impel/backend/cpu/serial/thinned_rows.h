// Copies rows that fit vector registers for a sort. Each stripe of them is thinned out by a
// key_cache for as long as that pays.
#pragma once

#include "../../common/radix_key.h"
#include "../memory/rows.h"
#include "../memory/streaming.h"
#include "key_cache.h"
#include "lone_crew.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <class Rule, class T, class Key = typename Rule::key>
inline constexpr bool groups_as_numbers =
    Rule::by_word&& is_radix_key<Key>&& simd::fits_lane<Key> && (!is_view<T> || simd::fits_lane<T>);

/// Calls `use(count, position)`, where `position(k)` is that of the kth kept row among up to
/// tuning::table_batch from `first`.
template <class Keep, class Use>
IMPEL_INLINE void with_kept_rows([[maybe_unused]] const Keep& keep, index_t first, index_t count,
                                 const Use& use) {
  if constexpr (is_view<Keep>) {
    std::uint32_t kept[tuning::table_batch];
    index_t size = 0;
    for (index_t k = 0; k < count; ++k) {
      kept[size] = static_cast<std::uint32_t>(k);
      size += static_cast<bool>(keep[first + k]) ? 1 : 0;
    }
    use(size, [&](index_t k) { return first + kept[k]; });
  } else {
    use(count, [=](index_t k) { return first + k; });
  }
}

/// The scratch in which the rows that are left wait for their sort.
template <class Key, class T>
class thinned_rows {
  using word = std::conditional_t<sizeof(Key) == 4, std::uint32_t, std::uint64_t>;
  using batch = row_batch<word, T>;
  using slot = table_row<word, T>;

 public:
  using array = rows<Key, std::conditional_t<is_view<T>, T*, no_view>>;

  thinned_rows(cpu_context& c, index_t n) : context_(c), size_(n), memory_(c, n) {}

  array get() const { return memory_.get(); }

  template <class In, class Keep>
  static constexpr bool is_plain_array = !is_view<Keep> && points_to<decltype(In::keys), Key> &&
                                         (!is_view<T> || points_to<decltype(In::values), T>);

  /// Whether the first stripe would get a cache.
  template <class In, class Keep>
  static bool would_thin(const crew_size& crew, const In& in, const Keep& keep, index_t n) {
    const index_t stripe = stripe_for(crew, n);
    batch some;
    return cache_bits_for(in, keep, 0, stripe, index_t{1} << most_bits_for(stripe), some) > 0;
  }

  /// Returns how many rows are left, at the front. One stripe keeps each key's rows in order if it
  /// `folds_from_left`.
  template <class Crew, class In, class Keep, class Operator>
  index_t fill(const Crew& crew, const In& in, const Keep& keep, Operator& op,
               bool folds_from_left) const {
    const index_t stripe = stripe_for(crew, size_);
    const index_t stripes = divide_up(size_, stripe);
    const int bits = most_bits_for(stripe);
    const scratch<slot, cpu_context> cached(context_, index_t{crew.width} << bits);
    const scratch<std::uint32_t, cpu_context> order(context_, index_t{crew.width} << bits);
    const scratch<index_t, cpu_context> ends(context_, crew.planned);
    const scratch<move, cpu_context> moves(context_, 2 * crew.planned);
    if (context_.is_query()) return size_;

    IMPEL_NOTE_PATH("key cache");
    const auto ins = crew.copies_of(in);
    const auto flags = crew.copies_of(keep);
    crew.share(stripes, [&](int worker, index_t s) {
      const index_t own = index_t{worker} << bits;
      const auto new_cache = [&](int used_bits) {
        return key_cache<word, T, Operator>(cached.data() + own, order.data() + own, used_bits, op,
                                            folds_from_left);
      };
      ends.data()[s] = thin_out(ins + 0, flags + 0, s * stripe, lesser((s + 1) * stripe, size_),
                                index_t{1} << bits, new_cache, folds_from_left);
    });
    return close_gaps(crew, stripe, stripes, ends.data(), moves.data());
  }

 private:
  struct move {
    index_t to;
    index_t from;
    index_t size;
  };

  static index_t stripe_for(const crew_size& crew, index_t n) {
    const index_t least = crew.grain > 0 ? crew.grain : tuning::least_cached_stripe;
    return larger(lesser(least, n), divide_up(n, index_t{crew.planned}));
  }

  static int most_bits_for(index_t stripe) {
    const index_t most = tuning::key_cache_bytes / index_t{sizeof(slot)};
    return detail::bit_width(lesser(most, larger<index_t>(stripe / 8, 2))) - 1;
  }

  /// Reads the first batch of [first, last), and returns where that ends.
  template <class In, class Keep>
  static index_t read(const In& in, const Keep& keep, index_t first, index_t last, batch& to) {
    const index_t count = lesser(tuning::table_batch, last - first);
    serial::fetch_batch_after(in.keys, first);
    serial::fetch_batch_after(in.values, first);
    serial::with_kept_rows(keep, first, count, [&](index_t size, const auto& position) {
      for (index_t k = 0; k < size; ++k) {
        const Key key = serial::copy_as<Key>(in.keys[position(k)]);
        detail::copy_bytes(to.keys[k], key);
        if constexpr (is_view<T>)
          detail::construct(to.values() + k, serial::copy_as<T>(in.values[position(k)]));
      }
      to.size = size;
    });
    return first + count;
  }

  /// Counts repeats among the first rows of [first, last), to tell how many keys they are drawn
  /// from. Returns the size of a cache for those, as a power of two, or 0 if none would pay.
  template <class In, class Keep>
  static int cache_bits_for(const In& in, const Keep& keep, index_t first, index_t last,
                            index_t capacity, batch& some) {
    if (last - first < tuning::least_cached_stripe / 2) return 0;
    constexpr int most_bits = 12;
    const index_t worth = lesser(2 * capacity, (last - first) / 4);
    const int bits = lesser(3 + detail::bit_width(worth) / 2, most_bits);
    std::uint32_t prints[1 << most_bits];
    __builtin_memset(prints, 0, sizeof(std::uint32_t) << bits);
    index_t seen = 0;
    index_t repeats = 0;
    for (index_t i = first; i < lesser(first + (index_t{1} << bits), last); seen += some.size) {
      i = read(in, keep, i, last, some);
      for (index_t k = 0; k < some.size; ++k) {
        const std::uint64_t mixed = serial::folded_product(some.keys[k], 0xd6e8feb86659fd93);
        const auto print = static_cast<std::uint32_t>(mixed);
        repeats += std::exchange(prints[mixed >> (64 - bits)], print) == print ? 1 : 0;
      }
    }
    const index_t keys = seen * seen / (2 * repeats + 1);
    if (keys > worth) return 0;
    // Any more slots would only spread the keys over more pages.
    return detail::bit_width(lesser(6 * larger(keys, index_t{1} << bits >> 1), capacity)) - 1;
  }

  /// Whether `hits` are as many as among rows that are drawn from `keys`, and in the end the
  /// quarter that saves more than the cache costs.
  static bool pays(index_t seen, index_t hits, index_t keys) {
    const int128 square = int128{seen} * seen;
    return square < 64 * keys || int128{hits} * (2 * keys + 4 * seen) >= square;
  }

  /// Gives the cache the first batch of [first, last).
  template <class In, class Keep, class Cache>
  static void offer(const In& in, const Keep& keep, index_t first, index_t last, Cache& cache,
                    batch& left) {
    if constexpr (is_plain_array<In, Keep>) {
      serial::fetch_batch_after(in.keys, first);
      serial::fetch_batch_after(in.values, first);
      cache.take(in.keys + first, values_at(in, first), lesser(tuning::table_batch, last - first),
                 left);
    } else {
      read(in, keep, first, last, left);
      if (left.size > 0) cache.take(left.keys, left.values(), left.size, left);
    }
  }

  template <class In>
  static const T* values_at([[maybe_unused]] const In& in, [[maybe_unused]] index_t i) {
    if constexpr (is_view<T>) {
      return in.values + i;
    } else {
      return nullptr;
    }
  }

  /// Returns where the rows that are left of [first, last) end. They start at `first`.
  template <class In, class Keep, class NewCache>
  index_t thin_out(const In& in, const Keep& keep, index_t first, index_t last, index_t capacity,
                   const NewCache& new_cache, bool tries_once) const {
    const array out = get();
    const bool streams = serial::outgrow_caches<Key>(size_);
    index_t end = first;
    const auto write = [&](const void* keys, [[maybe_unused]] const void* values, index_t n) {
      const auto copy = [&](auto* to, const void* from) {
        const index_t bytes = n * index_t{sizeof(*to)};
        if (streams && bytes >= tuning::least_streamed_bytes)
          return serial::stream_copy(to + end, from, bytes);
        __builtin_memcpy(static_cast<void*>(to + end), from, static_cast<std::size_t>(bytes));
      };
      if (n == 0) return;
      copy(out.keys, keys);
      if constexpr (is_view<T>) copy(out.values, values);
      end += n;
    };
    const auto pass_on = [&](batch& some) { write(some.keys, some.value_bytes, some.size); };
    batch some;
    for (index_t i = first; i < last;) {
      if (const int bits = cache_bits_for(in, keep, i, last, capacity, some)) {
        auto cache = new_cache(bits);
        while (i < last && pays(cache.seen(), cache.hits(), index_t{2} << bits)) {
          offer(in, keep, i, last, cache, some);
          i = lesser(i + tuning::table_batch, last);
          pass_on(some);
        }
        cache.drain(some, pass_on);
      }
      const index_t stop =
          tries_once ? last : lesser(i + 8 * capacity + tuning::least_cached_stripe, last);
      if (i == stop) break;
      IMPEL_NOTE_PATH("uncached rows");
      if constexpr (is_plain_array<In, Keep>) {
        write(in.keys + i, values_at(in, i), stop - i);
        i = stop;
      } else {
        for (; i < stop; pass_on(some)) i = read(in, keep, i, stop, some);
      }
    }
    return end;
  }

  /// Moves the last rows into the gaps after the first stripes, and returns the number of all.
  template <class Crew>
  index_t close_gaps(const Crew& crew, index_t stripe, index_t stripes, index_t* ends,
                     move* moves) const {
    index_t count = 0;
    index_t moved = 0;
    index_t front = 0;
    for (index_t back = stripes - 1; front < back;) {
      const index_t gap = (front + 1) * stripe - ends[front];
      const index_t size = lesser(gap, ends[back] - back * stripe);
      if (size == 0) {
        gap == 0 ? ++front : --back;
        continue;
      }
      ends[back] -= size;
      moves[count++] = {ends[front], ends[back], size};
      ends[front] += size;
      moved += size;
    }
    const array all = get();
    crew.for_work(moved).share(count, [&](int /*worker*/, index_t k) {
      (all + moves[k].to).take_all(all + moves[k].from, moves[k].size);
    });
    return ends[front];
  }

  cpu_context& context_;
  index_t size_;
  spare_rows<array, cpu_context> memory_;
};

}  // namespace detail::serial
IMPEL_NAMESPACE_END
