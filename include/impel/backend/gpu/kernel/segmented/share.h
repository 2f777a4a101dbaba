// One block's share of the steps through a list of segments.
#pragma once

#include "../../../common/segments.h"
#include "../../block/merge.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Lies in shared memory. Only the device knows the number of steps.
struct segment_share {
  segment_cut ends[2];

  template <class Segments>
  IMPEL_DEVICE IMPEL_INLINE static index_t steps_each(const Segments& segments, index_t least = 1) {
    return detail::larger<index_t>(least, detail::divide_up(segments.steps(), block_count()));
  }

  /// For the whole block, which has at least two waves. Ends with a barrier.
  template <class Segments>
  IMPEL_DEVICE IMPEL_INLINE void find(const Segments& segments, int part, index_t least = 1) {
    if (wave_index() < 2) {
      const index_t step =
          detail::lesser(segments.steps(), (part + wave_index()) * steps_each(segments, least));
      const index_t sum = segments.start_of(0) + step;
      const index_t segment = gpu::first_where_by_wave(0, segments.count.get(),
                                                       typename Segments::is_open{segments, sum});
      if (lane_index() == 0) ends[wave_index()] = {segment, sum - segment};
    }
    sync_block();
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
