// Gathers and scatters whose positions are spread over more than the L2 cache holds.
//
// Each tile orders its positions by region. The tiles' pieces of one region are then served
// together, while the cache holds it. A scatter's values travel with their positions, and a
// gather's go back to their tiles and into their first order.
#pragma once

#include "sample.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// One batch of items in scratch memory, each tile in the order of its regions.
template <class T>
struct binned_tiles {
  static constexpr int threads = tuning::region_threads;
  static constexpr int slot_bytes = detail::larger(4, bytes_of<T>);
  static constexpr int per_thread =
      lesser(16, tuning::region_tile_kib * 1024 / threads / slot_bytes);
  static constexpr int capacity = threads * per_thread;
  static constexpr std::uint16_t nowhere = 0xffff;

  region_plan* plan;
  /// Where the batch starts among the plan's items, and the most that it has.
  index_t first;
  index_t most;
  /// Positions, from the plan's base.
  int* offsets;
  T* values;
  /// Where each of a gather's items lies in its tile.
  std::uint16_t* places;
  /// For each region and then for each tile, where its piece starts.
  std::uint16_t* starts;

  IMPEL_DEVICE index_t size() const {
    return larger<index_t>(0, lesser(most, plan->binned_items - first));
  }
  IMPEL_DEVICE int tiles() const { return static_cast<int>(divide_up(size(), capacity)); }
};

template <class Copy>
struct bin_by_region_kernel {
  using value = typename Copy::value;
  using tiles_t = binned_tiles<value>;
  static constexpr int max_threads = tiles_t::threads;
  static constexpr int resident_blocks = 2;
  static constexpr int per_thread = tiles_t::per_thread;
  static_assert(tuning::most_regions < max_threads);

  struct shared {
    block_scan<int, max_threads> waves;
    int starts[max_threads];
  };

  Copy copy;
  tiles_t binned;

  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    const region_plan plan = *binned.plan;
    const index_t n = binned.size();
    const int tiles = binned.tiles();
    if (block_index() == 0 && thread_index() == 0) binned.plan->tickets = 0;
    void* room = memory.take<char>(tiles_t::capacity * tiles_t::slot_bytes);
    IMPEL_UNROLL_BY(1)
    for (int tile = block_index(); tile < tiles; tile += block_count()) {
      const auto span = tile_span::of(tile, tiles_t::capacity, n);
      int offsets[per_thread];
      const unsigned taken = load_offsets(plan, span, offsets);
      const auto region_of = [&](int offset) {
        return lesser(plan.regions - 1, larger(0, offset >> plan.shift));
      };

      block.starts[thread_index()] = 0;
      sync_block();
      int places[per_thread];
      IMPEL_UNROLL
      for (int k = 0; k < per_thread; ++k) {
        places[k] = tiles_t::nowhere;
        if ((taken >> k & 1) != 0) places[k] = atomicAdd(block.starts + region_of(offsets[k]), 1);
      }
      sync_block();
      const int start = block.waves.sum_before(block.starts[thread_index()]);
      block.starts[thread_index()] = start;
      if (thread_index() <= plan.regions)
        binned.starts[index_t{thread_index()} * tiles + tile] = static_cast<std::uint16_t>(start);
      sync_block();

      const int size = block.starts[plan.regions];
      IMPEL_UNROLL
      for (int k = 0; k < per_thread; ++k) {
        if ((taken >> k & 1) == 0) continue;
        places[k] += block.starts[region_of(offsets[k])];
        static_cast<int*>(room)[places[k]] = offsets[k];
      }
      sync_block();
      gpu::write_bytes(static_cast<int*>(room), size, binned.offsets + span.start);
      if constexpr (Copy::gathers) {
        IMPEL_UNROLL
        for (int k = 0; k < per_thread; ++k)
          binned.places[span.start + item(k)] = static_cast<std::uint16_t>(places[k]);
      } else {
        bin_values(span, places, static_cast<value*>(room), size);
      }
    }
  }

  IMPEL_DEVICE static int item(int k) { return thread_index() + k * max_threads; }

  /// Returns a bit for each item that is to be binned. One whose offset needs more than 32 bits is
  /// copied here.
  IMPEL_DEVICE IMPEL_INLINE unsigned load_offsets(const region_plan& plan, tile_span span,
                                                  int (&offsets)[per_thread]) const {
    index_t positions[per_thread];
    unsigned taken = 0;
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      const bool is_set = item(k) < span.size && copy.is_set(span.start + item(k));
      positions[k] = is_set ? copy.position(span.start + item(k)) : plan.base;
      taken |= unsigned{is_set} << k;
    }
    if constexpr (Copy::gathers) {
      gpu::prefetch_ahead<tuning::prefetch_kib>(copy.in.positions, span);
    } else {
      gpu::prefetch_items(copy.in, span.start, span.size);
      gpu::prefetch_ahead<tuning::prefetch_kib / 2>(copy.out.positions, span);
    }
    unsigned distant = 0;
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      offsets[k] = static_cast<int>(positions[k] - plan.base);
      distant |= unsigned{offsets[k] != positions[k] - plan.base} << k;
    }
    IMPEL_UNROLL_BY(1)
    for (unsigned left = distant; left != 0; left &= left - 1) {
      const index_t i = span.start + item(lowest_lane(left));
      detail::assign(copy.out[i], copy.in[i]);
    }
    return taken & ~distant;
  }

  IMPEL_DEVICE IMPEL_INLINE void bin_values(tile_span span, const int (&places)[per_thread],
                                            value* room, int size) const {
    bare_optional<value> values[per_thread];
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      if (places[k] != tiles_t::nowhere) values[k].set(copy.value_of(span.start + item(k), 0));
    }
    sync_block();
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      if (places[k] != tiles_t::nowhere) detail::construct(room + places[k], values[k].value);
    }
    sync_block();
    gpu::write_bytes(room, size, binned.values + span.start);
  }
};

/// A group of threads takes one tile's piece of one region, and the regions follow each other.
template <bool Gathers, class Elements>
struct serve_regions_kernel {
  using value = view_value_t<Elements>;
  using tiles_t = binned_tiles<value>;
  static constexpr int max_threads = tuning::element_threads;
  static constexpr int resident_blocks = sizeof(value) <= 8 ? 6 : 4;
  static constexpr int batch = 4;
  struct shared {
    int turn;
  };

  Elements elements;
  tiles_t binned;

  /// Enough threads to take nearly any piece of a random map in one batch.
  IMPEL_HOST_DEVICE static int group_bits(int regions) {
    int bits = 3;
    while (2 << bits <= max_threads && (batch << bits) * regions * 4 < tiles_t::capacity * 5)
      ++bits;
    return bits;
  }

  IMPEL_DEVICE void operator()(shared& block, tile_memory /*unused*/) const {
    const region_plan plan = *binned.plan;
    const int tiles = binned.tiles();
    const int bits = group_bits(plan.regions);
    const int groups = max_threads >> bits;
    const int pieces = tiles * plan.regions;
    // Blocks that looped by a stride would drift apart, into many regions.
    IMPEL_UNROLL_BY(1)
    for (int turn = block_index(); turn * groups < pieces; turn = block.turn) {
      const bool loops = block_count() * groups < pieces;
      unsigned ticket = 0;
      if (loops && thread_index() == 0) ticket = atomicAdd(&binned.plan->tickets, 1U);
      const int piece = turn * groups + (thread_index() >> bits);
      if (piece < pieces) serve(plan, piece, tiles, 1 << bits);
      if (!loops) return;
      sync_block();
      if (thread_index() == 0) block.turn = block_count() + static_cast<int>(ticket);
      sync_block();
    }
  }

  IMPEL_DEVICE IMPEL_INLINE void serve(const region_plan& plan, int piece, int tiles,
                                       int lanes) const {
    const int lane = thread_index() & (lanes - 1);
    const int region = piece / tiles;
    const int tile = piece - region * tiles;
    const int* offsets = binned.offsets + index_t{tile} * tiles_t::capacity;
    value* values = binned.values + index_t{tile} * tiles_t::capacity;
    const int begin = binned.starts[piece];
    const int end = binned.starts[piece + tiles];
    const Elements from_base = elements + plan.base;
    // A partial write to a line that the cache lacks is slow, so each piece asks for its share of
    // the next region.
    if constexpr (!Gathers) {
      const int share = ((1 << plan.shift) - 1) / tiles + 1;
      const index_t from = (index_t{region + 1} << plan.shift) + index_t{tile} * share;
      if (from < plan.extent) {
        prefetch_elements(from_base + from, lane, lanes,
                          static_cast<int>(lesser<index_t>(share, plan.extent - from)));
      }
    }
    IMPEL_UNROLL_BY(1)
    for (int first = begin + lane; first < end; first += batch * lanes) {
      int at[batch] = {};
      bare_optional<value> held[batch];
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        if (first + k * lanes < end) at[k] = offsets[first + k * lanes];
      }
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        if (first + k * lanes >= end) continue;
        if constexpr (Gathers) {
          held[k].set(from_base[at[k]]);
        } else {
          held[k].set(values[first + k * lanes]);
        }
      }
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        if (first + k * lanes >= end) continue;
        if constexpr (Gathers) {
          detail::construct(values + first + k * lanes, held[k].value);
        } else {
          detail::assign(from_base[at[k]], held[k].value);
        }
      }
    }
  }

  template <class T>
  IMPEL_DEVICE IMPEL_INLINE static void prefetch_elements(T* items, int lane, int lanes,
                                                          int count) {
    constexpr int per_fetch = 64 / bytes_of<T>;
    IMPEL_UNROLL_BY(1)
    for (int i = lane * per_fetch; i < count; i += lanes * per_fetch) prefetch(items + i);
  }

  template <class... Bases>
  IMPEL_DEVICE IMPEL_INLINE static void prefetch_elements(const zipped<Bases...>& items, int lane,
                                                          int lanes, int count) {
    prefetch_each(items, lane, lanes, count, std::index_sequence_for<Bases...>{});
  }

  template <class Zipped, std::size_t... Index>
  IMPEL_DEVICE IMPEL_INLINE static void prefetch_each(const Zipped& items, int lane, int lanes,
                                                      int count,
                                                      std::index_sequence<Index...> /*all*/) {
    (prefetch_elements(impel::get<Index>(items.bases), lane, lanes, count), ...);
  }
};

/// Writes a gather's values in the order of its map.
template <class T, class Out>
struct unbin_kernel {
  using tiles_t = binned_tiles<T>;
  static constexpr int max_threads = tiles_t::threads;
  using shared = no_shared;

  tiles_t binned;
  Out out;

  IMPEL_DEVICE void operator()(shared& /*unused*/, tile_memory memory) const {
    const int tiles = binned.tiles();
    T* room = memory.take<T>(tiles_t::capacity);
    IMPEL_UNROLL_BY(1)
    for (int tile = block_index(); tile < tiles; tile += block_count()) {
      const index_t start = index_t{tile} * tiles_t::capacity;
      T* values = gpu::start_staging(binned.values + start, tiles_t::capacity, room);
      const index_t mine = start + thread_index();
      std::uint16_t places[tiles_t::per_thread];
      IMPEL_UNROLL
      for (int k = 0; k < tiles_t::per_thread; ++k)
        places[k] = binned.places[mine + k * max_threads];
      finish_staging();
      IMPEL_UNROLL
      for (int k = 0; k < tiles_t::per_thread; ++k) {
        if (places[k] != tiles_t::nowhere)
          detail::assign(out[mine + k * max_threads], values[places[k]]);
      }
      sync_block();
    }
  }
};

/// The scratch for batches of `most` items, and the launches that use it.
template <class Copy>
class region_binner {
  using value = typename Copy::value;
  using tiles_t = binned_tiles<value>;
  /// A gathered value of an offset's size takes its place.
  static constexpr bool shares_slots = Copy::gathers && sizeof(value) == sizeof(int);

 public:
  region_binner(context& call, index_t most)
      : call_(call),
        tiles_(detail::divide_up(most, tiles_t::capacity)),
        offsets_(call, slot_count()),
        values_(call, shares_slots ? 0 : slot_count()),
        shorts_(call, (Copy::gathers ? slot_count() : 0) + tiles_ * (tuning::most_regions + 1)) {}

  /// `regions` is 0 if only the device knows the plan. Few blocks start then, and loop.
  void run(const Copy& all, index_t count, region_plan* plan, int regions) {
    const index_t resident = index_t{8} * call_.multiprocessors();
    const grid by_tile{regions > 0 ? tiles_ : lesser(tiles_, resident), tiles_t::threads,
                       tiles_t::capacity * tiles_t::slot_bytes + tile_memory::slack_bytes};
    for (index_t first = 0; first < count; first += slot_count()) {
      const Copy copy = all + first;
      const tiles_t binned{
          plan,
          first,
          slot_count(),
          offsets_.data(),
          shares_slots ? reinterpret_cast<value*>(offsets_.data()) : values_.data(),
          shorts_.data(),
          shorts_.data() + (Copy::gathers ? slot_count() : 0)};
      gpu::launch(call_, by_tile, bin_by_region_kernel<Copy>{copy, binned});
      if constexpr (Copy::gathers) {
        serve(copy.in.elements, binned, regions);
        gpu::launch(call_, by_tile, unbin_kernel<value, decltype(copy.out)>{binned, copy.out});
      } else {
        serve(copy.out.elements, binned, regions);
      }
    }
  }

 private:
  index_t slot_count() const { return tiles_ * tiles_t::capacity; }

  template <class Elements>
  void serve(const Elements& elements, const tiles_t& binned, int regions) {
    using kernel = serve_regions_kernel<Copy::gathers, Elements>;
    const index_t blocks = regions > 0
                               ? detail::divide_up(tiles_ * regions << kernel::group_bits(regions),
                                                   kernel::max_threads)
                               : index_t{kernel::resident_blocks} * call_.multiprocessors();
    gpu::launch(call_, {blocks, kernel::max_threads}, kernel{elements, binned});
  }

  context& call_;
  index_t tiles_;
  scratch<int, context> offsets_;
  scratch<value, context> values_;
  scratch<std::uint16_t, context> shorts_;
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
