// sample_sort: splits by sampled splitters until the buckets fit a tile, then sorts those.
#pragma once

#include "bucket_sort.h"
#include "short_sample.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// The splits of one sort. They follow from the length's bound alone, so the host never waits.
struct split_plan {
  /// The rows that a block sorts at once.
  int tile_items = 0;
  int levels = 0;
  int ways = 1;
  /// The keys that a segment's splitters are chosen from.
  int samples = 0;
  /// Levels with no more segments than this use short_sample_kernel.
  index_t few_segments = 0;
  /// Bounds on a level's ways and buckets. They only grow with the length, as scratch must.
  int most_ways = 0;
  index_t most_buckets = 0;

  /// No tile can hold more than `capacity` rows.
  static split_plan of(index_t count, int capacity, index_t multiprocessors) {
    if (count <= lesser(capacity, tuning::lone_bucket_items)) return {static_cast<int>(count)};
    const int widest = lesser(int{bucket_values}, capacity / tuning::samples_per_bucket);
    const index_t wanted = larger(divide_up(count, lesser(tuning::bucket_items, capacity / 3)),
                                  lesser(multiprocessors, count / tuning::least_bucket_items));
    split_plan plan{capacity, 1};
    plan.most_ways = static_cast<int>(lesser<index_t>(wanted, widest));
    plan.most_buckets = 3 * wanted;
    // Buckets may be half a tile long before a further level costs less than those that overflow.
    for (index_t reach = widest; reach * (capacity / 2) < count; reach *= widest) ++plan.levels;
    while (plan.buckets() < wanted && plan.ways < widest) ++plan.ways;
    // Each level's unevenness adds to the others'.
    plan.samples = lesser(capacity, plan.ways * (plan.levels > 1 ? tuning::most_samples_per_bucket
                                                                 : tuning::samples_per_bucket));
    plan.few_segments = tuning::short_sample_pairs_per_multiprocessor * multiprocessors /
                        (index_t{plan.samples} * plan.samples);
    // Shorter tiles let more blocks share a multiprocessor.
    if (plan.buckets() > 2 * multiprocessors) {
      plan.tile_items = static_cast<int>(
          lesser<index_t>(capacity, count / plan.buckets() * tuning::bucket_room_percent / 100));
    }
    return plan;
  }

  index_t buckets() const {
    index_t all = 1;
    for (int level = 0; level < levels; ++level) all *= ways;
    return all;
  }
};

template <class Key, class Values, class Less>
class sample_sort {
  using range = keyed<Key*, Values>;
  using sort_buckets = bucket_sort_kernel<Key, Values, Less>;
  using rank_sample = short_sample_kernel<Key, Less>;
  using classify = classify_kernel<Key, Less>;
  using distribute = distribute_kernel<Key, Values>;

 public:
  static void run(context& call, range rows, length count, const Less& less) {
    int capacity = tuning::bucket_sort_items;
    while (sort_buckets::bytes(capacity, buckets_in(capacity)) > room(call, tuning::bucket_sort))
      capacity /= 2;
    run(call, rows, count, less, split_plan::of(count.bound, capacity, call.multiprocessors()));
  }

  static void run(context& call, range rows, length count, const Less& less, split_plan plan) {
    const index_t split_rows = plan.levels > 0 ? count.bound : 0;
    const index_t most_chunks = chunks_in(call, split_rows);
    const index_t listed = plan.levels > 0 ? plan.most_buckets + 1 : 0;
    const index_t counts =
        (most_chunks + most_chunks / split_level::group_chunks) * plan.most_ways + 2 * listed;
    const spare_rows<range, context> spare(call, split_rows);
    // The splitters, two levels' starts, the counts and each row's bucket.
    const scratch<index_t, context> tables(
        call, 3 * listed + counts + divide_up(split_rows, bytes_of<index_t>));
    index_t* const starts = tables.data() + listed;
    split_level level{count,
                      nullptr,
                      plan.ways,
                      0,
                      reinterpret_cast<unsigned long long*>(starts + 2 * listed),
                      tables.data(),
                      reinterpret_cast<bucket_t*>(starts + 2 * listed + counts)};

    const range buffers[2] = {rows, spare.get()};
    index_t segments = 1;
    for (int made = 0; made < plan.levels; ++made, segments *= plan.ways) {
      const range from = buffers[made % 2];
      level.chunks = static_cast<int>(
          larger<index_t>(1, lesser(tuning::chunks_per_multiprocessor * call.multiprocessors(),
                                    most_chunks / segments)));
      if (segments <= plan.few_segments) {
        const auto each = static_cast<int>(larger<index_t>(1, call.multiprocessors() / segments));
        gpu::launch(call, {segments * each, rank_sample::max_threads, plan.samples * bytes_of<Key>},
                    rank_sample{level, from.keys, plan.samples, each, less});
      } else {
        sort_tiles(call, level, segments, buffers, made, plan.samples, less);
      }
      index_t* const next_starts = starts + made % 2 * listed;
      split(call, level, segments * level.chunks, from, buffers[1 - made % 2], next_starts, less);
      level.starts = next_starts;
    }
    level.ways = 0;
    sort_tiles(call, level, segments, buffers, plan.levels, plan.tile_items, less);
  }

 private:
  static void sort_tiles(context& call, const split_level& level, index_t segments,
                         const range (&buffers)[2], int splits, int items, const Less& less) {
    // Blocks that are few take more threads, and whole waves of any size.
    const auto sharing = divide_up(segments, call.multiprocessors());
    const int wanted = sharing > 2 ? divide_up(items, tuning::bucket_sort_items_per_thread)
                                   : lesser(larger(items, 256),
                                            sort_buckets::max_threads / static_cast<int>(sharing));
    const int threads = lesser(int{sort_buckets::max_threads}, round_up(wanted, 64));
    const int buckets = buckets_in(items);
    const int bytes = larger(threads * bytes_of<index_t>, sort_buckets::bytes(items, buckets));
    for (index_t first = 0; first < segments; first += most_blocks(threads)) {
      gpu::launch(call, {lesser(segments - first, most_blocks(threads)), threads, bytes},
                  sort_buckets{level, buffers[0], buffers[1], static_cast<int>(first), splits,
                               items, buckets, less});
    }
  }

  static void split(context& call, const split_level& level, index_t blocks, range from, range to,
                    index_t* starts, const Less& less) {
    gpu::launch(call, {blocks, classify::max_threads, classify::tree_t::bytes(bucket_values)},
                classify{level, from.keys, less});
    const int overhead = tile_overhead(distribute::item_bytes);
    const int items = (room(call, tuning::distribute) - fixed_shared_bytes<distribute> - overhead) /
                      distribute::item_bytes;
    gpu::launch(call, {blocks, distribute::max_threads, items * distribute::item_bytes + overhead},
                distribute{level, from, to, starts, items});
  }

  /// Enough to fill the device once; or more often, which evens out the segments, if they are long.
  static index_t chunks_in(context& call, index_t rows) {
    const index_t resident = index_t{distribute::resident_blocks} * call.multiprocessors();
    const index_t rounds =
        lesser<index_t>(tuning::most_chunk_rounds, rows / (resident * tuning::long_chunk_items));
    return lesser(divide_up(rows, tuning::least_chunk_items),
                  larger<index_t>(1, rounds) * resident);
  }

  /// The buckets that a tile may have.
  static int buckets_in(int items) {
    return 1 << larger(6, bit_width(items + items / 2) - tuning::tile_bucket_shift);
  }

  static int room(context& call, tuning::tile_limits limits) {
    return lesser(limits.shared_kib * 1024, call.shared_bytes());
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
