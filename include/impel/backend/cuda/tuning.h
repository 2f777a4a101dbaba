// Kernel shapes for NVIDIA, measured on an H100. Tiles shrink to fit smaller shared memories.
#pragma once

#include "../../core/traits.h"

#ifndef T_SCAN_THREADS
#define T_SCAN_THREADS 256
#endif
#ifndef T_SCAN_KB
#define T_SCAN_KB 44
#endif
#ifndef T_MERGE_THREADS
#define T_MERGE_THREADS 256
#endif
#ifndef T_MERGE_KB
#define T_MERGE_KB 44
#endif
#ifndef T_RADIX_THREADS
#define T_RADIX_THREADS 256
#endif
#ifndef T_RADIX_KB
#define T_RADIX_KB 113
#endif
#ifndef T_RADIX_BLOCKS
#define T_RADIX_BLOCKS 2
#endif
#ifndef T_RBLOCKS
#define T_RBLOCKS 2
#endif
#ifndef T_MBLOCKS
#define T_MBLOCKS 3
#endif
#ifndef T_CROWD
#define T_CROWD 10
#endif
#ifndef T_SLEEP
#define T_SLEEP 20
#endif
#ifndef T_PDL
#define T_PDL 2
#endif
#ifndef T_AHEAD
#define T_AHEAD 0
#endif
#ifndef T_LEAF
#define T_LEAF 128
#endif
#ifndef T_NODE
#define T_NODE 32
#endif
#ifndef T_SBLOCKS
#define T_SBLOCKS 3
#endif
#ifndef T_LOOK
#define T_LOOK 8
#endif
#ifndef T_GROUPS
#define T_GROUPS 1
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::tuning {

struct tile_limits {
  int threads;
  int shared_kib;
  /// Items a thread come in multiples of this; 1 makes them odd, which avoids bank conflicts.
  int batch = 1;
};

inline constexpr int element_threads = 256;
/// 16-byte accesses that a thread of an element-wise kernel has in flight, per range.
inline constexpr int element_groups = T_GROUPS;

inline constexpr int reduce_threads = 512;
inline constexpr int reduce_groups = 4;
inline constexpr int reduce_blocks_per_multiprocessor = T_RBLOCKS;

inline constexpr tile_limits chained{T_SCAN_THREADS, T_SCAN_KB};
inline constexpr tile_limits merge{T_MERGE_THREADS, T_MERGE_KB};
inline constexpr int merge_blocks_per_multiprocessor = T_MBLOCKS;
inline constexpr tile_limits block_sort{512, 74};
inline constexpr tile_limits radix{T_RADIX_THREADS, T_RADIX_KB, 4};
inline constexpr int radix_blocks_per_multiprocessor = T_RADIX_BLOCKS;
/// Lanes on one digit beyond which a radix pass ranks by votes instead of atomics.
inline constexpr int radix_crowd = T_CROWD;
/// Earlier tiles that a radix pass reads at once when it looks back.
inline constexpr int radix_look_back = T_LOOK;

/// How far ahead of its tile a block asks for input to be brought into the cache.
inline constexpr int prefetch_kib = T_AHEAD;

/// From this length on, wide keys are first sorted by their leading digits alone.
inline constexpr index_t long_sort_per_multiprocessor = 24 * 1024;
/// From this many queries on, a search builds an index.
inline constexpr index_t many_queries_per_multiprocessor = 4096;

inline constexpr int search_node_bytes = T_NODE;
inline constexpr int search_leaf_bytes = T_LEAF;
inline constexpr int search_blocks_per_multiprocessor = T_SBLOCKS;

/// Keys that a thread sorts in registers, by the key's size. Odd, to avoid bank conflicts.
constexpr int block_sort_items(std::size_t key_bytes) {
  return key_bytes <= 4 ? 17 : key_bytes <= 8 ? 9 : key_bytes <= 16 ? 5 : 3;
}

}  // namespace detail::gpu::tuning
IMPEL_NAMESPACE_END
