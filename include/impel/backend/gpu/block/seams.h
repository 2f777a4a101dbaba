// Checks that the threads of a merge take every item once, which a comparator that is no strict
// weak order does not guarantee.
#pragma once

#include "../../../core/operator_kind.h"
#include "wave.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// A position in a tile.
using origin_t = std::uint16_t;

/// Where one thread's part of a merge starts and stops in the first of the two stretches.
struct merge_part {
  static constexpr int no_seam = -1;

  int start = 0;
  /// `no_seam` if the merge ends here, and the next thread does not go on with it.
  int stop = no_seam;
};

/// Each thread searches for its own start, so a merge is whole only if each stops where the next
/// started. Two `Rows` of starts serve merges with only one barrier between them; with none, it
/// checks nothing.
template <int Rows>
class seam_check {
 public:
  static constexpr int bytes(int threads) {
    return Rows == 0 ? 0 : Rows * (threads + 1) * bytes_of<origin_t> + tile_memory::slack_bytes;
  }

  IMPEL_DEVICE explicit seam_check([[maybe_unused]] tile_memory& memory) {
    if constexpr (Rows > 0) starts_ = memory.take<origin_t>(Rows * (block_size() + 1));
  }

  /// For the whole block, after a barrier, and if there is one row, after `look` and another.
  IMPEL_DEVICE IMPEL_INLINE void note([[maybe_unused]] merge_part mine) {
    if constexpr (Rows == 2) {
      look();
      row_ = block_size() + 1 - row_;
    }
    if constexpr (Rows > 0) {
      starts_[row_ + thread_index()] = static_cast<origin_t>(mine.start);
      awaited_ = larger(awaited_, mine.stop);
    }
  }

  /// After a barrier: whether this thread has ever stopped elsewhere than the next one started.
  IMPEL_DEVICE IMPEL_INLINE bool look() {
    if constexpr (Rows > 0) {
      const int next = starts_[row_ + thread_index() + 1];
      awaited_ = awaited_ == merge_part::no_seam || awaited_ == next ? merge_part::no_seam : torn;
    }
    return is_torn();
  }

  /// What the last `look` found.
  IMPEL_DEVICE IMPEL_INLINE bool is_torn() const { return awaited_ == torn; }

  /// The same of any thread, for the whole block.
  IMPEL_DEVICE IMPEL_INLINE bool is_any_torn() { return Rows > 0 && gpu::sync_block_any(look()); }

 private:
  static constexpr int torn = 1 << 16;

  origin_t* starts_ = nullptr;
  int row_ = 0;
  int awaited_ = merge_part::no_seam;
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
