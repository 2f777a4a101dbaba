// A pass of merge_sort that merges four runs, and so moves the range half as often.
#pragma once

#include "../../block/nested_cuts.h"
#include "../tile_cuts.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

using four_cut = run_cut<4>;

template <class Key, class Less>
struct four_cutter {
  Key* keys;
  length count;
  Less less;
  index_t run;
  int tile_items;
  int tiles_per_group;

  /// The four runs that a tile belongs to.
  struct group_span {
    index_t start;
    index_t end;
    /// The tile's first output, counted from the group's.
    index_t diagonal;
  };

  IMPEL_DEVICE IMPEL_INLINE group_span group_of(int tile) const {
    const index_t n = count.get();
    const int group = tile / tiles_per_group;
    const index_t start = lesser(n, group * 4 * run);
    const index_t end = lesser(n, start + 4 * run);
    const index_t diagonal = index_t{tile - group * tiles_per_group} * tile_items;
    return {start, end, lesser(diagonal, end - start)};
  }

  IMPEL_DEVICE IMPEL_INLINE index_t start_of(const group_span& group, int which) const {
    return detail::lesser(group.end, group.start + which * run);
  }

  /// Of the keys that end each run's next `step` items, the least has at most 4 * step - 4 before
  /// it. While more than that are wanted, its step belongs before the cut.
  template <bool ByWave>
  IMPEL_DEVICE IMPEL_INLINE four_cut cut(int tile) const {
    const group_span group = group_of(tile);
    four_cut found{};
    IMPEL_UNROLL
    for (int r = 0; r < 4; ++r) found.at[r] = start_of(group, r);
    index_t step = index_t{1} << (significant_bits(run) - 1);
    IMPEL_UNROLL_BY(1)
    for (index_t wanted = group.diagonal; wanted > 0; wanted -= step) {
      while (wanted <= 4 * step - 4) step /= 2;
      bare_optional<Key> ends[4];
      IMPEL_UNROLL
      for (int r = 0; r < 4; ++r)
        ends[r].set(keys[detail::lesser(group.end, found.at[r] + step) - 1]);
      int best = -1;
      bare_optional<Key> least = ends[0];
      IMPEL_UNROLL
      for (int r = 0; r < 4; ++r) {
        if (found.at[r] + step <= start_of(group, r + 1) &&
            (best < 0 || detail::holds(less, ends[r].value, least.value))) {
          best = r;
          least = ends[r];
        }
      }
      IMPEL_UNROLL
      for (int r = 0; r < 4; ++r) found.at[r] += r == best ? step : 0;
    }
    return found;
  }
};

template <class Key, class Less>
struct merge_four_kernel {
  static constexpr int max_threads = tuning::merge_four.threads;
  static constexpr int resident_blocks = tuning::merge_four.resident_blocks;
  static constexpr int item_bytes = 2 * bytes_of<Key>;
  using seams_t = seam_check<2>;
  using shared = no_shared;
  static_assert(tuning::merge_four.shared_kib / 2 < 64, "A seam has 16 bits.");

  Key* from;
  Key* to;
  four_cutter<Key, Less> cutter;
  const four_cut* cuts;
  int per_thread;

  IMPEL_DEVICE void operator()(shared& /*unused*/, tile_memory memory) const {
    const auto group = cutter.group_of(block_index());
    const index_t place = group.start + group.diagonal;
    const auto size =
        static_cast<int>(detail::lesser<index_t>(cutter.tile_items, group.end - place));
    if (size == 0) return;
    const four_cut start = cuts[block_index()];
    const four_cut end = cuts[block_index() + 1];
    const bool crosses = do_cuts_cross(group);
    // Clamped, so that even cuts that cross stay within the runs.
    int sizes[4];
    int left = size;
    IMPEL_UNROLL
    for (int r = 0; r < 4; ++r) {
      const index_t stop = place + size == group.end ? cutter.start_of(group, r + 1) : end.at[r];
      sizes[r] = static_cast<int>(lesser<index_t>(left, larger<index_t>(0, stop - start.at[r])));
      left -= sizes[r];
    }

    seams_t seams(memory);
    Key* halves = memory.take<Key>(size + 2);
    // The result takes the staged keys' room, aligned as its destination is.
    Key* merged =
        reinterpret_cast<Key*>(tile_memory(memory).take<char>(0) + gpu::misalignment(to + place));
    const merge_tile<Key> first(from, from, {start.at[0], start.at[1]}, {sizes[0], sizes[1]},
                                memory);
    const merge_tile<Key> second(from, from, {start.at[2], start.at[3]}, {sizes[2], sizes[3]},
                                 memory);
    const int first_size = sizes[0] + sizes[1];
    const staged_pair<Key> both{halves, first_size, halves + first_size + 1, size - first_size};
    if (thread_index() < 2) {
      detail::construct(halves + (thread_index() == 0 ? first_size : size + 1), from[place]);
    }
    prefetch_later_tile();
    if (__builtin_expect(is_staging_refused(crosses), false)) return write_unmerged();

    // A tile leaves one thread over, so that none works on both pairs.
    const int first_threads = divide_up(first_size, per_thread);
    const bool is_first = thread_index() < first_threads;
    const staged_pair<Key> pair{is_first ? first.a : second.a, is_first ? sizes[0] : sizes[2],
                                is_first ? first.b : second.b, is_first ? sizes[1] : sizes[3]};
    const int begin = (thread_index() - (is_first ? 0 : first_threads)) * per_thread;
    const int shift = is_first ? 0 : first_size + 1;
    seams.note(pair.merge(begin, detail::lesser(begin + per_thread, pair.a_size + pair.b_size),
                          cutter.less, [&](int k, Key* /*source*/, const Key& key) {
                            detail::construct(halves + shift + k, key);
                          }));
    sync_block();
    const auto mine = thread_span::of(size, per_thread);
    seams.note(both.merge(
        mine.begin, mine.end, cutter.less,
        [&](int k, Key* /*source*/, const Key& key) { detail::construct(merged + k, key); }));
    sync_block();
    if (__builtin_expect(seams.is_any_torn(), false)) return write_unmerged();

    gpu::write_bytes(merged, size, to + place);
  }

  /// Each thread looks at one run, at one level of the cuts above this tile.
  template <class Group>
  IMPEL_DEVICE IMPEL_INLINE bool do_cuts_cross(const Group& group) const {
    static_assert(max_threads >= 4 * cut_levels);
    const int rank = block_index() % cutter.tiles_per_group;
    const cut_node node = cut_node::above(rank, lesser(thread_index() / 4, cut_levels - 1));
    const auto exists = [&](unsigned tile) {
      return index_t{tile} * cutter.tile_items < group.end - group.start;
    };
    const auto at = [&](unsigned tile) {
      return (cuts + (block_index() - rank))[tile].at[thread_index() % 4];
    };
    // With no branch, these loads go out beside those of the tile's own cuts.
    const unsigned middle_tile = exists(node.middle) ? node.middle : node.low;
    const index_t low = at(node.low);
    const index_t middle = at(middle_tile);
    const index_t high = at(exists(node.high) ? node.high : middle_tile);
    return larger(low, middle) != lesser(middle, high);
  }

  IMPEL_DEVICE IMPEL_INLINE void write_unmerged() const {
    const auto group = cutter.group_of(block_index());
    const int rank = block_index() % cutter.tiles_per_group;
    const auto cut_at = [&](unsigned tile) {
      four_cut cut{};
      IMPEL_UNROLL
      for (int r = 0; r < 4; ++r) cut.at[r] = cutter.start_of(group, r + 1);
      if (index_t{tile} * cutter.tile_items < group.end - group.start)
        cut = (cuts + (block_index() - rank))[tile];
      return cut;
    };
    gpu::for_each_unmerged<4>(
        rank, cutter.tile_items, cut_at, [&](index_t k, int /*run*/, index_t position) {
          detail::construct(to + group.start + group.diagonal + k, from[position]);
        });
  }

  IMPEL_DEVICE IMPEL_INLINE void prefetch_later_tile() const {
    const int later = block_index() + tuning::merge_four_prefetch_tiles;
    if (tuning::merge_four_prefetch_tiles == 0 || later >= block_count()) return;
    const four_cut start = cuts[later];
    const four_cut end = cuts[later + 1];
    // The next cut may belong to the next group.
    if (end.at[0] >= start.at[3]) return;
    IMPEL_UNROLL
    for (int r = 0; r < 4; ++r) {
      const index_t size = detail::lesser<index_t>(end.at[r] - start.at[r], cutter.tile_items);
      gpu::prefetch_items(from, start.at[r], static_cast<int>(size));
    }
  }
};

/// The passes of one sort that merge four runs. Finding their cuts takes too long for a short
/// range.
template <class Key, class Less>
class passes_of_four {
  using kernel = merge_four_kernel<Key, Less>;

 public:
  passes_of_four(context& call, index_t items, index_t shortest_run)
      : shape_(shape_on(call, items)),
        // Each group may end in a short tile.
        cuts_(call, are_worthwhile() ? items / tile_items() + items / (4 * shortest_run) + 3 : 0) {}

  bool are_worthwhile() const { return shape_.threads > 0; }

  void merge(context& call, Key* from, Key* to, length items, const Less& less, index_t run) const {
    const index_t per_group = detail::divide_up(4 * run, tile_items());
    const index_t tiles = items.bound / (4 * run) * per_group +
                          detail::divide_up(items.bound % (4 * run), tile_items());
    const four_cutter<Key, Less> cutter{from, items,        less,
                                        run,  tile_items(), static_cast<int>(per_group)};
    gpu::list_cuts(call, cutter, tiles + 1, cuts_.data());
    gpu::launch(call, {tiles, shape_.threads, shape_.bytes},
                kernel{from, to, cutter, cuts_.data(), shape_.per_thread});
  }

 private:
  static tile_shape shape_on(context& call, index_t items) {
    if (items < tuning::long_merge_per_multiprocessor * call.multiprocessors()) return {};
    // The tile has seven arrays, where the usual overhead allows for four.
    return gpu::shape_tiles<kernel>(
        call, tuning::merge_four, items, kernel::item_bytes, 0,
        3 * tile_memory::slack_bytes + kernel::seams_t::bytes(kernel::max_threads));
  }

  int tile_items() const { return shape_.items() - shape_.per_thread; }

  tile_shape shape_;
  scratch<four_cut, context> cuts_;
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
