// The k least of a range of unsigned ranks, in order: a sample sort of just its first buckets.
//
// A rank and its position make one entry, so no two are equal, and a random sample splits any keys
// evenly. The splitters are the least entries of that sample, and are found in the same way.
#pragma once

#include "../../common/radix_key.h"
#include "../block/aligned_view.h"
#include "../block/least_entries.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// One step of the recursion: the `wanted` least entries among one item of every 2^`stride_bits`.
struct level_shape {
  int stride_bits;
  index_t size;
  index_t wanted;
  /// None if the items fit a tile.
  int buckets = 0;
  /// One fewer than the buckets if the sample is too short to close the last.
  int splitter_count = 0;
};

template <class Ranks>
struct selection_level : level_shape {
  using entry = std::conditional_t<sizeof(view_value_t<Ranks>) <= 4, std::uint64_t, uint128>;
  static constexpr int position_bits = 4 * bytes_of<entry>;
  static constexpr int tile = least_entries<entry>::capacity;
  static constexpr int rate_bits = sizeof(entry) == 8 ? 8 : 7;
  /// A bucket has room for 36 mean gaps between samples, and spans a few. One in 10^10 overflows.
  static constexpr int slot_count = 36 << rate_bits;
  static constexpr int samples_per_bucket = sizeof(entry) == 8 ? 5 : 4;
  /// Counters in one cache line would take their turns.
  static constexpr int counter_stride = 32;

  Ranks ranks;
  /// Each bucket's greatest entry.
  const entry* splitters;
  unsigned* counters;
  entry* stored;

  IMPEL_HOST_DEVICE static index_t position_of(index_t item, int stride_log) {
    auto bits = static_cast<std::uint64_t>(item + stride_log) * 0xd6e8feb86659fd93U;
    bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93U;
    return item << stride_log | static_cast<index_t>(bits >> 1 >> (63 - stride_log));
  }

  IMPEL_DEVICE IMPEL_INLINE static entry entry_of(entry rank, index_t position) {
    return rank << position_bits | static_cast<unsigned_of_size<position_bits / 8>>(position);
  }

  IMPEL_DEVICE IMPEL_INLINE entry operator[](index_t item) const {
    const index_t position = position_of(item, stride_bits);
    return entry_of(ranks[position], position);
  }
};

/// Puts each entry that is not beyond the last bucket in its own, in any order.
template <class Ranks>
struct fill_buckets_kernel {
  using level_t = selection_level<Ranks>;
  using entry = typename level_t::entry;
  static constexpr int max_threads = tuning::element_threads;
  static constexpr int width = group_width<Ranks>;
  static constexpr int most_per_thread = detail::larger(8, width);
  using shared = no_shared;

  level_t level;
  /// 1 for a sample and for a short range.
  int per_thread;

  IMPEL_DEVICE void operator()(shared& /*unused*/, tile_memory /*unused*/) const {
    const entry limit =
        level.splitter_count < level.buckets ? ~entry{0} : level.splitters[level.buckets - 1];
    const index_t start = index_t{block_index()} * max_threads * per_thread;
    const index_t mine = start + thread_index() * lesser(int{width}, per_thread);
    unsigned suspects = per_thread > 1 ? ~0U >> (32 - most_per_thread) : 1;
    if (per_thread > 1 && start + max_threads * per_thread <= level.size &&
        alignment<width>::holds(level.ranks)) {
      const Ranks aligned = alignment<width>::assume(level.ranks + mine);
      suspects = 0;
      IMPEL_UNROLL
      for (int k = 0; k < most_per_thread; ++k)
        suspects |= unsigned{level.entry_of(aligned[offset(k)], mine + offset(k)) <= limit} << k;
    }
    IMPEL_UNROLL_BY(1)
    for (; suspects != 0; suspects &= suspects - 1) {
      const index_t item = mine + offset(lowest_lane(suspects));
      if (item >= level.size) return;
      const entry found = level[item];
      if (found > limit) continue;
      const index_t bucket = detail::first_where(
          0, level.buckets - 1, [&](int b) { return found <= level.splitters[b]; });
      const unsigned slot = atomicAdd(level.counters + bucket * level.counter_stride, 1U);
      if (slot < level.slot_count) level.stored[bucket * level.slot_count + slot] = found;
    }
  }

  IMPEL_DEVICE static int offset(int k) { return gpu::group_offset<width, max_threads>(k); }
};

/// A block sorts one bucket, and delivers those of its entries that are wanted.
template <class Ranks, class Deliver>
struct sort_buckets_kernel {
  using level_t = selection_level<Ranks>;
  using entry = typename level_t::entry;
  static constexpr int max_threads = least_entries<entry>::threads;
  static constexpr int resident_blocks = 2;
  static constexpr int tile = level_t::tile;
  static constexpr int batch = 4;

  struct shared {
    least_entries<entry> least;
    int count;
    unsigned long long before;
  };

  level_t level;
  /// Takes a sample's results, which are the splitters of the level before.
  entry* splitters;
  Deliver deliver;

  IMPEL_DEVICE void operator()(shared& block, tile_memory /*unused*/) const {
    const int bucket = block_index();
    index_t done = 0;
    index_t end = level.wanted;
    index_t size = level.size;
    const entry* stored = nullptr;
    entry least = 0;
    if (thread_index() == 0) block.before = 0;
    if (thread_index() == 0) block.count = 0;
    sync_block();
    if (level.buckets > 0) {
      const index_t count = level.counters[bucket * level.counter_stride];
      done = count_before(block, bucket);
      if (bucket + 1 < level.buckets) end = lesser(end, done + count);
      // Else the sample has misled, and this block goes through the whole range by itself.
      if (count <= level.slot_count && done + count >= end) {
        stored = level.stored + index_t{bucket} * level.slot_count;
        size = count;
      } else if (bucket > 0) {
        least = level.splitters[bucket - 1] + 1;
      }
    }
    // Of more entries than a tile holds, each round finds the next half tile.
    IMPEL_UNROLL_BY(1)
    while (done < end) {
      const auto wanted =
          static_cast<int>(lesser<index_t>(size > tile ? tile / 2 : tile, end - done));
      entry most = ~entry{0};
      int kept = 0;
      IMPEL_UNROLL_BY(1)
      for (index_t next = 0; next < size;) {
        const auto added = static_cast<int>(lesser<index_t>(tile - kept, size - next));
        const auto take = [&](int i, entry found) {
          if (size <= tile) {
            block.least.entries[i] = found;
          } else if (found >= least && found <= most) {
            block.least.entries[atomicAdd(&block.count, 1)] = found;
          }
        };
        if (stored) {
          gpu::across_block<batch>(
              added, [&](int i) { return stored[next + i]; }, take);
        } else {
          // Spare lanes read the last item: a branch around each load would keep them apart.
          IMPEL_UNROLL_BY(1)
          for (int first = thread_index(); first < added; first += batch * max_threads) {
            entry found[batch];
            IMPEL_UNROLL
            for (int k = 0; k < batch; ++k)
              found[k] = level[next + lesser(added - 1, first + k * max_threads)];
            IMPEL_UNROLL
            for (int k = 0; k < batch; ++k) {
              if (first + k * max_threads < added) take(first + k * max_threads, found[k]);
            }
          }
        }
        next += added;
        sync_block();
        kept = size <= tile ? added : block.count;
        sync_block();
        if (next < size && kept < tile - tile / 4) continue;
        block.least.sort(kept, wanted);
        kept = lesser(kept, wanted);
        most = block.least.entries[kept - 1];
        if (thread_index() == 0) block.count = next < size ? kept : 0;
        sync_block();
      }
      write(block.least.entries, kept, done);
      done += kept;
      least = most + 1;
      sync_block();
    }
  }

  IMPEL_DEVICE IMPEL_INLINE index_t count_before(shared& block, int bucket) const {
    unsigned long long sum = 0;
    for (int b = thread_index(); b < bucket; b += max_threads)
      sum += level.counters[b * level.counter_stride];
    if (wave_index() * wave_size < bucket) {
      sum = gpu::sum_up_to_lane(sum);
      if (lane_index() == wave_size - 1) atomicAdd(&block.before, sum);
    }
    sync_block();
    return static_cast<index_t>(block.before);
  }

  IMPEL_DEVICE IMPEL_INLINE void write(const entry* sorted, int count, index_t first) const {
    if (splitters) {
      constexpr int step = level_t::samples_per_bucket;
      for (int i = thread_index(); i < count; i += max_threads) {
        const auto place = static_cast<int>(first + i);
        if (place % step == step - 1) splitters[place / step] = sorted[i];
      }
      return;
    }
    IMPEL_UNROLL_BY(1)
    for (int i = thread_index(); i < count; i += max_threads) {
      using half = unsigned_of_size<level_t::position_bits / 8>;
      deliver(first + i, static_cast<index_t>(static_cast<half>(sorted[i])),
              static_cast<view_value_t<Ranks>>(sorted[i] >> level_t::position_bits));
    }
  }
};

/// So many samples that the last is all but sure to lie beyond the items that `mean` of them
/// stand for: seven standard deviations more, and ten for a small mean.
inline index_t with_margin(index_t mean) {
  index_t root = 0;
  while (root * root <= mean) ++root;
  return mean + 7 * root + 10;
}

template <class Context, class Ranks, class Deliver, if_derived<Context, context> = 0>
bool run_least_ranks(Context& call, Ranks ranks, index_t n, index_t k, Deliver deliver) {
  using level_t = selection_level<Ranks>;
  using entry = typename level_t::entry;
  using filling = fill_buckets_kernel<Ranks>;
  using sorting = sort_buckets_kernel<Ranks, Deliver>;
  if (n >= index_t{1} << (sizeof(entry) == 8 ? 32 : 33) ||
      k > tuning::most_selected_per_multiprocessor * call.multiprocessors()) {
    return false;
  }

  // The levels are planned from the whole range down to a tile, and run the other way.
  constexpr int step = level_t::samples_per_bucket;
  level_shape levels[6] = {{0, n, k}};
  int last = 0;
  index_t all_buckets = 0;
  for (; levels[last].size > level_t::tile; ++last) {
    level_shape& level = levels[last];
    const index_t samples = level.size >> level_t::rate_bits;
    const index_t enough = divide_up(gpu::with_margin(level.wanted >> level_t::rate_bits), step);
    level.buckets = static_cast<int>(lesser(enough, samples / step + 1));
    level.splitter_count = static_cast<int>(lesser(enough, samples / step));
    levels[last + 1] = {level.stride_bits + level_t::rate_bits, samples,
                        index_t{level.splitter_count} * step};
    all_buckets += level.buckets;
  }
  // No level has more buckets than the first, and all use the same room in turn.
  const index_t most_buckets = levels[0].buckets;
  const scratch<entry, context> room(call, most_buckets * level_t::slot_count + all_buckets);
  const zeroed_scratch zeros(
      call, static_cast<std::size_t>(all_buckets) * level_t::counter_stride * sizeof(unsigned));

  entry* splitters = room.data() + most_buckets * level_t::slot_count;
  unsigned* counters = zeros.as<unsigned>();
  for (int i = last; i >= 0; --i) {
    const level_t level{levels[i], ranks, splitters, counters, room.data()};
    if (level.buckets > 0) {
      splitters += level.buckets;
      counters += level.buckets * level.counter_stride;
      const bool is_long =
          i == 0 && n >= 4 * tuning::element_threads_per_multiprocessor * call.multiprocessors();
      const int per_thread = is_long ? filling::most_per_thread : 1;
      gpu::launch(call,
                  {divide_up(level.size, filling::max_threads * per_thread), filling::max_threads},
                  filling{level, per_thread});
    }
    gpu::launch(call, {larger(1, level.buckets), sorting::max_threads},
                sorting{level, i > 0 ? splitters : nullptr, deliver});
  }
  return true;
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
