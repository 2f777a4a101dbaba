// The CPU backends' thresholds, blocks and cache sizes. Lengths count items unless they say bytes.
#pragma once

#include "../../core/traits.h"

/// The most bytes of idle scratch that the CPU backends keep. 0 keeps none.
#ifndef IMPEL_CPU_SCRATCH_LIMIT
#define IMPEL_CPU_SCRATCH_LIMIT (std::size_t{1} << 30)
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::tuning {

// Caches and memory.

inline constexpr index_t line_bytes = 64;
/// Two threads' scratch lies this far apart, since cores fetch lines in pairs.
inline constexpr std::size_t apart_bytes = 128;
inline constexpr index_t prefetch_bytes = 2048;
/// Items at scattered places are fetched so many ahead.
inline constexpr index_t scattered_lead = 32;
/// What stays in a core's cache between two passes over a block, and through a radix sort's.
inline constexpr std::size_t block_bytes = std::size_t{256} << 10;
inline constexpr index_t bucket_bytes = index_t{384} << 10;
/// No cache keeps this much from one pass to the next, so it is written past them, in pieces that
/// are worth a fence.
inline constexpr index_t uncached_bytes = index_t{64} << 20;
inline constexpr index_t least_streamed_bytes = 4096;
inline constexpr std::size_t large_page_bytes = std::size_t{2} << 20;
/// In large pages, arrays that lie a power of two apart stall each other's loads and stores.
inline constexpr std::size_t stagger_bytes = std::size_t{277} * 64;
/// malloc reuses smaller blocks of scratch by itself.
inline constexpr std::size_t least_kept_bytes = std::size_t{64} << 10;
inline constexpr int most_kept_blocks = 16;
/// A spare copy of an element up to this size costs less than a mispredicted branch.
inline constexpr std::size_t small_element_bytes = 32;
/// A larger view or functor is lent rather than copied.
inline constexpr std::size_t copied_view_bytes = 128;

// The lengths from which a call wakes other threads.

/// Even cheap work pays here. Timing would mislead: the first items may be in this core's cache,
/// and the rest in those of the others.
inline constexpr index_t always_worthwhile = 65536;
/// Work that cannot be timed.
inline constexpr index_t worth_two_passes = 32768;
inline constexpr index_t worth_histogram = 32768;
inline constexpr index_t worth_merging = 8192;
inline constexpr index_t worth_shuffle = 4096;
inline constexpr index_t worth_merge_sort = 2048;
inline constexpr index_t worth_radix_sort = 16384;
/// Threads select in more passes than one thread's quickselect, so it takes several to gain.
inline constexpr index_t worth_shared_selection = index_t{1} << 19;
inline constexpr int threads_to_outrun_quickselect = 6;
/// These two count items and segments together. A fold wakes the threads twice.
inline constexpr index_t worth_segmented_fold = 65536;
inline constexpr index_t worth_segmented_sort = 4096;
/// All threads sort a longer segment together, if it is also a large share of the whole.
inline constexpr index_t long_segment = 16384;

// The clock, which decides for shorter ranges.

/// About what it costs to wake other threads and wait for them.
inline constexpr index_t fork_ticks = 24000;
/// Shorter times than these, of a block and of a few comparisons, are mostly noise.
inline constexpr index_t reliable_ticks = 2000;
inline constexpr index_t comparison_noise_ticks = 300;
/// One part in so many is timed, or a few steps of a merge.
inline constexpr index_t timed_part = 64;
inline constexpr index_t most_timed_steps = 16;
/// Fewer items average out less, and are cut into twice as many blocks.
inline constexpr index_t few_timed_items = 1024;
/// A fork has stalled if it took this much longer than its work: about half a millisecond. More
/// than the second figure is a stop of the whole program.
inline constexpr index_t least_stall_ticks = 1500000;
inline constexpr index_t most_stall_ticks = 60000000;
/// A stall within so many times its length of the last keeps short calls off the threads, for so
/// many times its length.
inline constexpr index_t stall_gap = 4;
inline constexpr index_t stall_pause = 16;

// Blocks. These decide how floating-point sums are grouped.

/// The number of threads that par_det cuts a range for.
inline constexpr int deterministic_width = 16;
inline constexpr index_t longest_block = 65536;
/// A shorter range is shared only if its items are costly, so any block is worth handing out.
inline constexpr index_t least_cheap_range = 8192;
/// Handing out blocks could take as long as a thread's work on so many cheap items.
inline constexpr index_t quick_share = 16384;
/// A fold has the first number of blocks until they reach the length, and then the second.
inline constexpr index_t few_fold_blocks = 64;
inline constexpr index_t short_fold_block = 1024;
inline constexpr index_t many_fold_blocks = 256;
/// From these lengths, a block is folded in lanes, or its quarters side by side.
inline constexpr index_t fold_in_lanes_from = 64;
inline constexpr index_t fold_in_quarters_from = 16384;
/// The calling thread searches the front of any range alone.
inline constexpr index_t find_front = 4096;
inline constexpr index_t find_block = 16384;
/// A block of an exact sum costs as much to start and to join as some hundreds of terms to add.
inline constexpr index_t exact_sum_block = 4096;
/// A block of a shuffle keeps so many positions while it waits its turn.
inline constexpr index_t shuffle_block = 16384;
/// How often a thread looks for its turn before it yields its core.
inline constexpr int spins_before_yield = 1024;

// One thread's loops.

/// How many items are worked on at a time, through buffers on the stack or in step.
inline constexpr index_t mark_batch = 256;
inline constexpr index_t sift_batch_bytes = 2048;
inline constexpr index_t set_batch = 1024;
inline constexpr index_t find_batch = 128;
inline constexpr index_t search_batch = 32;
/// Searches start near the last answer while answers lie within one part in so many of the range.
inline constexpr index_t near_search_part = 256;
inline constexpr index_t shuffle_batch = 256;
/// Swaps within so many bytes need no fetching ahead.
inline constexpr index_t near_swap_bytes = index_t{256} << 10;
/// arg min folds the results of stretches: of numbers in their plain order, and of anything else.
inline constexpr index_t extreme_stretch = 1024;
inline constexpr index_t compared_stretch = 1024;
/// The steps that a branch-free merge or set operation takes between looks at its bounds.
inline constexpr index_t merge_stride = 32;
/// Beside an input so many times shorter, a merge's branches are predicted well.
inline constexpr index_t lopsided_merge = 16;
/// With more bins, one row of counters is kinder to the cache than several.
inline constexpr unsigned few_bins = 1024;

// Hash tables.

/// From this many rows, threads share a grouping or a join.
inline constexpr index_t worth_hashing = 16384;
inline constexpr index_t worth_shared_scatter = 65536;
/// Rows enter a table so many at a time.
inline constexpr index_t table_batch = 256;
/// A table starts with up to so many slots. It has eight for each key, and four once it has grown.
inline constexpr index_t first_slots = 16384;
/// The rows and slots of a table that stays in a core's cache.
inline constexpr index_t table_bytes = index_t{1536} << 10;
/// A thread's cache of frequent numbers, and the fewest rows that are worth one.
inline constexpr index_t key_cache_bytes = index_t{1} << 20;
inline constexpr index_t least_cached_stripe = 4096;
/// Rows are split by their hashes into partitions of about this size, if there need not be more
/// than so many.
inline constexpr index_t partition_bytes = index_t{64} << 10;
inline constexpr index_t most_partitions = 512;
/// Neighbouring partitions are finished together until they have so many rows.
inline constexpr index_t least_task_rows = 1024;
/// A task looks up at most so many keys, and shares out its pairs if each key has more than so
/// many.
inline constexpr index_t longest_probe_task = 32768;
inline constexpr index_t many_matches = 16;
/// From so many rows for each thread, each takes several stretches of them, to balance the work.
inline constexpr index_t long_stripe = index_t{1} << 20;

// Sorts.

inline constexpr index_t longest_insertion = 16;
/// Comparing every pair of more rows would be slow under a costly comparator.
inline constexpr index_t longest_ranked = 8;
/// A sample sort merges buckets of up to so many rows, and aims for the last figure. Heavy rows
/// cost more to move in each pass, and it aims for half of that.
inline constexpr index_t longest_merged = 1024;
inline constexpr index_t longest_heavy_merged = 256;
inline constexpr index_t usual_merged = 32;
/// The depth of a tree of splitters, for one thread and for all.
inline constexpr int most_split_levels = 8;
inline constexpr int most_shared_levels = 10;
inline constexpr int most_nested_splits = 6;
/// Each thread has room for so many keys, to sort a sample of up to half as many.
inline constexpr index_t most_samples = 4096;
/// So much is classified, and then copied from the nearest cache.
inline constexpr index_t classified_bytes = 32768;
/// One thread too copies plain rows away and splits them on their way back, if no cache holds them
/// or, from this size, if many tie.
inline constexpr index_t split_back_bytes = index_t{2} << 20;
/// Threads split a range into buckets of about this size, to sort or to shuffle.
inline constexpr index_t shared_bucket_bytes = index_t{256} << 10;
/// Past this size, one thread's quicksort of numbers starts with a split by many splitters.
inline constexpr index_t longest_quicksort_bytes = index_t{16} << 20;
inline constexpr index_t most_splitters = 512;
/// Even the widest rows that fit registers are parted into so few buckets by pivots.
inline constexpr index_t few_buckets = 48;
/// So many keys are sampled for each splitter.
inline constexpr index_t oversampling = 16;
inline constexpr index_t partition_lead_bytes = 3072;
/// From this length, bare keys are parted in place if that cannot be seen.
inline constexpr index_t partition_in_place_from = 2048;
/// From this length, one thread counts keys that take few values: between these two numbers.
inline constexpr index_t worth_counting = 16384;
inline constexpr index_t fewest_counted_keys = 5;
inline constexpr index_t most_counted_keys = 256;
/// So few kinds fill their lines quickly, and ask for them this far ahead.
inline constexpr index_t count_lead_bytes = 192;
/// Fewer rows sort faster by merging, and heavier ones cost more to move in each pass than to
/// compare.
inline constexpr index_t fewest_radix_rows = 64;
inline constexpr index_t heaviest_radix_row_bytes = 32;
/// The bits of a digit among several, and of one that is all that a bucket needs.
inline constexpr int widest_digit = 11;
inline constexpr int widest_lone_digit = 12;
/// Up to this length, sorting a whole range is quicker than narrowing it down first.
inline constexpr index_t cheap_sort = 1024;

}  // namespace detail::tuning
IMPEL_NAMESPACE_END
