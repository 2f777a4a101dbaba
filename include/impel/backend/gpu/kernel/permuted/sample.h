// Judges from a sample whether the positions of a gather or a scatter would miss the L2 cache, and
// plans the regions to bin them by.
#pragma once

#include "../reduce.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Lies in device memory. Region `r` starts at position `base + (r << shift)`; the first and the
/// last also take whatever the sample did not see beyond them.
struct region_plan {
  /// The lengths that are left to the plain kernel and to the binning ones. One of them is zero.
  index_t plain_items;
  index_t binned_items;
  index_t base;
  index_t extent;
  int shift;
  int regions;
  /// Counts the turns that blocks have claimed, where they loop.
  unsigned tickets;
};

/// What a sample has shown.
struct map_facts {
  index_t lowest;
  index_t highest;
  /// The samples whose flag was set, and those of them that fell in a line which another had.
  int taken;
  int repeats;
};

/// The first blocks each sample a window of as many items as the cache has lines. If a window
/// reaches L lines evenly, one pair of samples in L shares a line. That counts every way in which a
/// map is kind to the cache: short strides, few streams, a small or a hot set of elements. A window
/// with a steady stride, as a transpose has, counts as kind too.
///
/// Meanwhile the next blocks make the `head` copies that come before the sampled range. The last
/// block makes the plan.
template <class Copy>
struct map_sample_kernel {
  static constexpr int max_threads = 512;
  static constexpr int windows = 8;
  static constexpr int per_thread = 8;
  static constexpr int per_window = max_threads * per_thread;
  static constexpr int table_bits = 13;
  static constexpr int line_bytes = 128;
  static constexpr int head_tile = 4 * max_threads;

  struct shared {
    block_scan<map_facts, max_threads> waves;
    unsigned lines[1 << table_bits];
    int repeats;
    int steady;
  };

  Copy copy;
  index_t head;
  length count;
  /// The most items that are binned at once.
  index_t batch;
  int cache_bytes;
  region_plan* plan;
  /// Where the host can read the number of regions, or null.
  int* regions_for_host;
  tile_states<map_facts> partials;

  IMPEL_DEVICE void operator()(shared& block, tile_memory /*unused*/) const {
    const index_t n = count.get();
    const index_t rest = larger<index_t>(0, n - head);
    bare_optional<map_facts> facts;
    if (block_index() < windows) {
      facts.set(sample_window(block, rest));
    } else {
      const index_t start = index_t{block_index() - windows} * head_tile;
      if (start < lesser(n, head))
        copy.template run<max_threads, head_tile / max_threads>(start, n);
    }
    const auto join = [](const map_facts& a, const map_facts& b) {
      return map_facts{lesser(a.lowest, b.lowest), larger(a.highest, b.highest), a.taken + b.taken,
                       a.repeats + b.repeats};
    };
    if (!gpu::fold_grid(facts, windows * max_threads, block.waves, partials, join)) return;
    *plan = plan_for(facts.value, rest);
    if (regions_for_host) *regions_for_host = plan->regions;
  }

  /// With fewer repeats than this among `taken` samples, the windows reach so many lines that
  /// binning pays. A miss costs a scatter more than a gather, and the table loses one repeat in
  /// six.
  IMPEL_DEVICE IMPEL_INLINE float most_repeats(int taken) const {
    constexpr float caches = Copy::gathers ? 1.15F : 0.8F;
    const auto each = static_cast<float>(taken) / windows;
    const float pairs = windows * each * each / 2 * (5.0F / 6);
    return pairs * (each / per_window) / (caches * static_cast<float>(cache_bytes) / line_bytes);
  }

  IMPEL_DEVICE IMPEL_INLINE map_facts sample_window(shared& block, index_t rest) const {
    constexpr index_t distant = index_t{1} << 62;
    map_facts facts{distant, -distant, 0, 0};
    const int bits = gpu::significant_bits(lesser<index_t>(rest, cache_bytes / line_bytes)) - 1;
    if (bits < table_bits) return facts;
    const index_t first = head + (rest - (index_t{1} << bits)) / (windows - 1) * block_index();
    index_t positions[per_thread];
    unsigned taken = 0;
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      const index_t i = first + scrambled(thread_index() * per_thread + k, bits);
      const bool is_set = copy.is_set(i);
      positions[k] = is_set ? copy.position(i) : 0;
      taken |= unsigned{is_set} << k;
    }
    const index_t probe = first + (scrambled(per_window + thread_index(), bits) & ~3U);
    const bool is_steady =
        copy.is_set(probe) && copy.is_set(probe + 1) && copy.is_set(probe + 2) &&
        copy.position(probe) + copy.position(probe + 2) == 2 * copy.position(probe + 1);
    for (int i = thread_index(); i < 1 << table_bits; i += max_threads) block.lines[i] = ~0U;
    if (thread_index() == 0) block.repeats = block.steady = 0;
    sync_block();
    int repeats = 0;
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      if ((taken >> k & 1) == 0) continue;
      facts = {lesser(facts.lowest, positions[k]), larger(facts.highest, positions[k]),
               facts.taken + 1, 0};
      const auto line = static_cast<unsigned>(positions[k] * Copy::element_bytes / line_bytes);
      repeats += atomicExch(block.lines + (line * 0x9e3779b1U >> (32 - table_bits)), line) == line;
    }
    if (repeats > 0) atomicAdd(&block.repeats, repeats);
    if (is_steady) atomicAdd(&block.steady, 1);
    sync_block();
    if (thread_index() == 0) {
      // One orderly window does not decide for the rest.
      const int most = static_cast<int>(most_repeats(windows * per_window)) / 2 + 1;
      facts.repeats = block.steady > max_threads / 8 ? most : lesser(block.repeats, most);
    }
    return facts;
  }

  /// A bijection on `bits` bits. Evenly spaced samples would never see two neighbours.
  IMPEL_DEVICE IMPEL_INLINE static unsigned scrambled(int which, int bits) {
    auto x = static_cast<unsigned>(which);
    IMPEL_UNROLL
    for (int round = 0; round < 3; ++round) {
      x = (x * 0x9e3779b1U + blockIdx.x) & ((1U << bits) - 1);
      x ^= x >> bits / 2;
    }
    return x;
  }

  IMPEL_DEVICE IMPEL_INLINE region_plan plan_for(const map_facts& facts, index_t rest) const {
    const region_plan plain{rest, 0, 0, 0, 0, 0, 0};
    constexpr int samples = windows * per_window;
    if (facts.taken < samples / 4 || static_cast<float>(facts.repeats) >= most_repeats(facts.taken))
      return plain;
    // Binning pays only if a line, once fetched, serves several items.
    const index_t extent = facts.highest - facts.lowest + 1;
    const index_t items = lesser(rest, batch) / samples * facts.taken;
    if (extent / line_bytes * Copy::element_bytes > items / tuning::least_items_per_line)
      return plain;
    const int held = cache_bytes / Copy::element_bytes;
    int shift = gpu::significant_bits(held / tuning::regions_in_cache) - 1;
    // Many regions have short pieces, which waste the ends of their lines.
    if (extent >> shift > tuning::most_regions / 2) ++shift;
    while (extent >> shift >= tuning::most_regions) ++shift;
    if (index_t{2} << shift > held) return plain;
    const int regions = static_cast<int>(extent >> shift) + 1;
    return {0, rest, facts.lowest, extent, shift, regions, 0};
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
