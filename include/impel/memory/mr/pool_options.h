// The settings of a pool resource.
#pragma once

#include "memory_resource.h"

IMPEL_NAMESPACE_BEGIN
namespace mr {

/// A pool cuts chunks from upstream into blocks whose sizes are powers of two. A request that is
/// larger or more aligned than any block is "oversized", and gets an upstream allocation of its
/// own. Start from a pool's `get_default_options()`.
struct pool_options {
  std::size_t min_blocks_per_chunk;
  std::size_t min_bytes_per_chunk;
  std::size_t max_blocks_per_chunk;
  std::size_t max_bytes_per_chunk;
  std::size_t smallest_block_size;
  std::size_t largest_block_size;
  std::size_t alignment;  ///< Of every block; 0 leaves it to the pool.
  bool cache_oversized;   ///< Whether freed oversized allocations are kept for reuse.
  /// A kept allocation does not serve a request this many times smaller,
  std::size_t cached_size_cutoff_factor;
  /// nor one this many times less aligned.
  std::size_t cached_alignment_cutoff_factor;

  /// Whether every block size has a chunk size that meets all the limits.
  bool validate() const {
    const auto is_power_of_two = [](std::size_t n) { return n != 0 && (n & (n - 1)) == 0; };
    if ((alignment != 0 && !is_power_of_two(alignment)) || !is_power_of_two(smallest_block_size) ||
        !is_power_of_two(largest_block_size))
      return false;
    return alignment <= smallest_block_size && smallest_block_size <= largest_block_size &&
           max_blocks_per_chunk > 0 && min_blocks_per_chunk <= max_blocks_per_chunk &&
           max_bytes_per_chunk > 0 && min_bytes_per_chunk <= max_bytes_per_chunk &&
           min_blocks_per_chunk <= max_bytes_per_chunk / largest_block_size &&
           detail::divide_up(min_bytes_per_chunk, smallest_block_size) <= max_blocks_per_chunk;
  }
};

}  // namespace mr
IMPEL_NAMESPACE_END
