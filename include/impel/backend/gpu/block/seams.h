// Checks that the threads of a merge take every item once, which a comparator that is no strict
// weak order does not guarantee.
#pragma once

#include "../../../core/operator_kind.h"
#include "wave.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Whether merges by `Less` need no check.
template <class Key, class Less>
inline constexpr bool is_sure_order =
    std::is_integral_v<Key>&& is_plain_order(operator_kind_of<Less, Key>);

/// Where one thread's part of a merge starts and stops in the first of the two stretches.
struct merge_part {
  static constexpr int no_seam = -1;

  int start = 0;
  /// `no_seam` if the merge ends here, and the next thread does not go on with it.
  int stop = no_seam;
};

/// Each thread searches for its own start, so a merge is whole only if each stops where the next
/// started. With `Checks` false it does nothing.
template <bool Checks, int MaxThreads>
class seam_check {
 public:
  /// The starts of the waves, in two rows that merges use in turn.
  struct wave_starts {
    int at[2][MaxThreads / smallest_wave];
  };
  using shared = std::conditional_t<Checks, wave_starts, no_shared>;

  IMPEL_DEVICE explicit seam_check(shared& starts) : starts_(starts) {}

  /// For the whole block, with a barrier between one call and the next.
  IMPEL_DEVICE IMPEL_INLINE void note([[maybe_unused]] merge_part mine) {
    if constexpr (Checks) {
      is_torn_ = is_torn();
      row_ ^= 1;
      if (lane_index() == 0) starts_.at[row_][wave_index()] = mine.start;
      const int next = shuffle(mine.start, lane_index() + 1);
      const bool ends_wave = lane_index() == wave_size - 1;
      is_torn_ = is_torn_ || (!ends_wave && mine.stop != merge_part::no_seam && mine.stop != next);
      awaited_ = ends_wave ? mine.stop : merge_part::no_seam;
    }
  }

  /// After a barrier: whether this thread has ever stopped elsewhere than the next one started.
  IMPEL_DEVICE IMPEL_INLINE bool is_torn() const {
    if constexpr (Checks) {
      return is_torn_ ||
             (awaited_ != merge_part::no_seam && awaited_ != starts_.at[row_][wave_index() + 1]);
    } else {
      return false;
    }
  }

  /// The same of any thread, for the whole block.
  IMPEL_DEVICE IMPEL_INLINE bool is_any_torn() const { return Checks && sync_block_any(is_torn()); }

 private:
  shared& starts_;
  int row_ = 0;
  int awaited_ = merge_part::no_seam;
  bool is_torn_ = false;
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
