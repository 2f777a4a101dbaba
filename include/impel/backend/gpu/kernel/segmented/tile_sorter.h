// Sorting the segments of one tile side by side, with each thread's keys in its registers.
#pragma once

#include "../../../../core/operator_kind.h"
#include "../../../common/radix_key.h"
#include "../../block/merge.h"
#include "../sort/buffers.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// A thread's part in sorting one segment. Each thread but the segment's last has a full run.
struct sort_seat {
  /// Where the segment starts in the tile. Its size is 0 for a thread with no work.
  int start;
  int size;
  /// How many earlier threads work on the same segment.
  int rank;
};

/// `Tuned` is a row of the tuning table.
template <class Key, class Values, class Less, const tuning::tile_limits& Tuned>
class tile_sorter {
  using value_t = view_value_t<Values>;
  static constexpr int widest = detail::larger(bytes_of<Key>, carried_bytes<Values>);

 public:
  using range = keyed<Key*, Values>;
  static constexpr bool has_values = is_view<Values>;
  static constexpr int threads = Tuned.threads / (widest > 32 ? 2 : 1);
  static constexpr int resident_blocks =
      Tuned.resident_blocks * (has_values || widest > 4 ? 2 : 3) / 3;
  static constexpr int run = tuning::block_sort_items(widest);
  static constexpr int capacity = threads * run;
  /// With the gaps, and room for a thread to read a whole run past the end.
  static constexpr int room_items = capacity + capacity / 32 + run + 1;
  /// Plain orders of numbers are total, NaNs included, and a sort merges only what it has sorted.
  static constexpr bool checks =
      !(is_radix_key<Key> && detail::is_plain_order(operator_kind_of<Less, Key>));
  using seams_t = seam_check<checks ? 1 : 0>;
  static constexpr int tile_bytes = room_items * (widest + (has_values ? bytes_of<origin_t> : 0)) +
                                    seams_t::bytes(threads) + 2 * tile_memory::slack_bytes;
  static_assert(tile_bytes <= Tuned.shared_kib * 1024);

  IMPEL_DEVICE IMPEL_INLINE tile_sorter(tile_memory memory, const Less& less)
      : room_(memory.take<char>(room_items * widest)),
        seams_(memory),
        staged_origins_(memory.take<origin_t>(room_items)),
        less_(less) {}

  /// Sorts the segments among `count` items, from `from` at `start` to the same place in `to`.
  IMPEL_DEVICE IMPEL_INLINE void sort(const range& from, const range& to, index_t start, int count,
                                      sort_seat seat) {
    sort_keys(from.keys + start, count, seat);
    write(from, to, start, count, seat.start + seat.rank * run, own_items(seat),
          [&](const auto* all, int i) { return all + start + i; });
  }

  /// Sorts a copy of the segments among `keys[0..count)`, and calls `visit(label, place, origin)`
  /// for the first `wanted` of each: its segment's label, where it would go, and where it lies.
  /// Neighbouring threads get neighbouring places. Ends with a barrier.
  template <class Keys, class Visit>
  IMPEL_DEVICE IMPEL_INLINE void visit_least(const Keys& keys, int count, sort_seat seat, int label,
                                             int wanted, Visit visit) {
    static_assert(has_values && widest >= bytes_of<int>);
    sort_keys(keys, count, seat);
    if (const int own = own_items(seat); own > 0) {
      const spaced_run<int> mine(room_, seat.start + seat.rank * run);
      along_run(own, [&](int k) {
        if (k < own) mine[k].set(seat.rank * run + k < wanted ? label << 16 | origins_[k] : -1);
      });
    }
    sync_block();
    IMPEL_UNROLL_BY(4)
    for (int place = thread_index(); place < count; place += threads) {
      const int both = spaced<int>(room_, place)->value;
      if (both >= 0) visit(both >> 16, place, both & 0xffff);
    }
    sync_block();
  }

  /// Merges `from_a` items at `source.a` with the rest of `count` at `source.b`.
  IMPEL_DEVICE IMPEL_INLINE void merge(const range& from, split<index_t> source, int from_a,
                                       const range& to, index_t start, int count) {
    const auto source_of = [&](const auto* all, int i) {
      return (i < from_a ? all + source.a : all + (source.b - from_a)) + i;
    };
    gpu::prefetch_items(from.values, source.a, from_a);
    gpu::prefetch_items(from.values, source.b, count - from_a);
    read<false>(from.keys, source_of, count);
    const auto mine = thread_span::of(count, run);
    seams_.note(mine.has_items() ? take_merged(0, from_a, count, mine.begin) : merge_part{});
    sync_block();
    if (seams_.is_any_torn()) {
      IMPEL_UNROLL
      for (int k = 0; k < run; ++k) {
        keys_[k] = staged()[mine.begin + k];
        origins_[k] = mine.begin + k;
      }
      sync_block();
    }
    write(from, to, start, count, mine.begin, mine.end - mine.begin, source_of);
  }

 private:
  static constexpr int spaced_row = threads + threads / 32;
  static constexpr operator_kind kind = operator_kind_of<Less, Key>;
  /// Whether equal keys cannot be told apart, and one that is before no other is known.
  static constexpr bool may_be_unstable =
      !has_values && is_plain_order(kind) && std::is_integral_v<Key> && !std::is_same_v<Key, bool>;

  /// Calls `step(k)` for each `k` of a run, or only of its first half if that covers `needed`. Tiny
  /// segments would otherwise spend most of their time on steps that do nothing.
  template <class Step>
  IMPEL_DEVICE IMPEL_INLINE static void along_run(int needed, Step step) {
    IMPEL_UNROLL
    for (int k = 0; k < run / 2; ++k) step(k);
    if (needed <= run / 2) return;
    IMPEL_UNROLL
    for (int k = run / 2; k < run; ++k) step(k);
  }

  IMPEL_DEVICE IMPEL_INLINE static int own_items(sort_seat seat) {
    return larger(0, lesser(int{run}, seat.size - seat.rank * run));
  }

  /// Leaves each thread's keys and their origins in its registers.
  template <class Keys>
  IMPEL_DEVICE IMPEL_INLINE void sort_keys(const Keys& keys, int count, sort_seat seat) {
    const int first = seat.start + seat.rank * run;
    const int own = own_items(seat);
    read<true>(
        keys, [](const Keys& all, int i) { return detail::place_in(all, i); }, count);
    if (own > 0) {
      const spaced_run<Key> mine(room_, first);
      along_run(own, [&](int k) { keys_[k] = mine[k]; });
    }
    IMPEL_UNROLL
    for (int k = 0; k < run; ++k) origins_[k] = first + k;
    const bool has_long_runs = ballot(own > run / 2) != 0;
    if (own > 1 && has_long_runs) sort_run<run>(own);
    if (own > 1 && !has_long_runs) sort_run<run / 2>(own);
    int width = 1;
    IMPEL_UNROLL_BY(1)
    for (; sync_block_any(width * run < seat.size); width *= 2) {
      seams_.look();
      seams_.note(merge_runs(seat, width));
    }
    if (width > 1 && seams_.is_any_torn()) {
      if (is_segment_torn(seat)) take_back(keys, first, own);
      sync_block();
    }
  }

  /// Runs lie here side by side while they are merged.
  IMPEL_DEVICE IMPEL_INLINE bare_optional<Key>* staged() const {
    return reinterpret_cast<bare_optional<Key>*>(room_);
  }

  /// The tile as it lies in global memory, with gaps that spread equal segments over the banks.
  template <class T>
  IMPEL_DEVICE IMPEL_INLINE static bare_optional<T>* spaced(char* room, int i) {
    return reinterpret_cast<bare_optional<T>*>(room) + (i + (i >> 5));
  }

  /// One thread's items in that layout. They span at most one gap.
  template <class T>
  struct spaced_run {
    bare_optional<T>* first;
    int before_gap;

    IMPEL_DEVICE spaced_run(char* room, int i)
        : first(spaced<T>(room, i)), before_gap(32 - (i & 31)) {}
    IMPEL_DEVICE IMPEL_INLINE bare_optional<T>& operator[](int k) const {
      return (k < before_gap ? first : first + 1)[k];
    }
  };

  /// Copies `*source_of(all, i)` to place `i` of the tile, for `count` items. Ends with a barrier.
  template <bool Spaced, class View, class SourceOf>
  IMPEL_DEVICE IMPEL_INLINE void read(const View& all, SourceOf source_of, int count) const {
    using T = view_value_t<View>;
    const int left = count - thread_index();
    bare_optional<T> items[run];
    along_run(divide_up(count, threads), [&](int k) {
      if (k * threads < left) items[k].set(*source_of(all, thread_index() + k * threads));
    });
    bare_optional<T>* mine =
        Spaced ? spaced<T>(room_, thread_index()) : spaced<T>(room_, 0) + thread_index();
    along_run(divide_up(count, threads),
              [&](int k) { mine[k * (Spaced ? spaced_row : threads)] = items[k]; });
    sync_block();
  }

  IMPEL_DEVICE IMPEL_INLINE void exchange_if(bool swaps, int i, int j) {
    const bare_optional<Key> key = keys_[i];
    keys_[i] = swaps ? keys_[j] : key;
    keys_[j] = swaps ? key : keys_[j];
    const int origin = origins_[i];
    origins_[i] = swaps ? origins_[j] : origin;
    origins_[j] = swaps ? origin : origins_[j];
  }

  /// Sorts the first `own` keys, of which there are at most `Most`.
  template <int Most>
  IMPEL_DEVICE IMPEL_INLINE void sort_run(int own) {
    if constexpr (may_be_unstable) {
      sort_run_by_network<Most>(own);
    } else {
      // Only neighbours change places, which keeps equal keys in order.
      IMPEL_UNROLL_BY(1)
      for (int rounds = own; rounds > 0; rounds -= 2) {
        IMPEL_UNROLL
        for (int parity = 0; parity < 2; ++parity) {
          IMPEL_UNROLL
          for (int k = parity; k + 1 < Most; k += 2) {
            exchange_if(k + 1 < own && detail::holds(less_, keys_[k + 1].value, keys_[k].value), k,
                        k + 1);
          }
        }
      }
    }
  }

  /// Batcher's odd-even merges, on a run that is filled up with the last key of the order.
  template <int Most>
  IMPEL_DEVICE IMPEL_INLINE void sort_run_by_network(int own) {
    using bits_t = radix_bits_t<Key>;
    constexpr auto greatest = static_cast<Key>(static_cast<bits_t>(-1) >> std::is_signed_v<Key>);
    IMPEL_UNROLL
    for (int k = 0; k < Most; ++k) {
      if (k >= own)
        keys_[k].set(static_cast<Key>(kind == operator_kind::less ? greatest : ~greatest));
    }
    constexpr int levels = 5;
    static_assert(Most <= 1 << levels);
    IMPEL_UNROLL
    for (int step = 0; step < levels * levels; ++step) {
      const int half = 1 << (step / levels);
      const int gap = half >> (step % levels);
      IMPEL_UNROLL
      for (int k = 0; k < Most; ++k) {
        const bool is_pair = gap > 0 && half < Most && k + gap < Most &&
                             (k ^ (k + gap)) < 2 * half && ((k & gap) == 0) == (gap == half);
        if (is_pair) order_pair(keys_[k].value, keys_[(k + gap) % Most].value);
      }
    }
  }

  IMPEL_DEVICE IMPEL_INLINE static void order_pair(Key& first, Key& second) {
    const Key low = detail::lesser(first, second);
    const Key high = detail::larger(first, second);
    first = kind == operator_kind::less ? low : high;
    second = kind == operator_kind::less ? high : low;
  }

  /// Merges neighbouring stretches of `width` threads' runs, within each segment.
  IMPEL_DEVICE IMPEL_INLINE merge_part merge_runs(sort_seat seat, int width) {
    const int within = seat.rank & (2 * width - 1);
    const int pair_size = lesser(2 * width * run, seat.size - (seat.rank - within) * run);
    const bool takes_part = pair_size > width * run && seat.rank * run < seat.size;
    if (takes_part) {
      IMPEL_UNROLL
      for (int k = 0; k < run; ++k) {
        staged()[thread_index() * run + k] = keys_[k];
        if constexpr (has_values) {
          staged_origins_[thread_index() * run + k] = static_cast<origin_t>(origins_[k]);
        }
      }
    }
    sync_block();
    if (!takes_part) return {};
    const int begin = (thread_index() - within) * run;
    const merge_part part =
        take_merged(begin, begin + width * run, begin + pair_size, within * run);
    if constexpr (has_values) {
      IMPEL_UNROLL
      for (int k = 0; k < run; ++k) origins_[k] = staged_origins_[origins_[k]];
    }
    return part;
  }

  /// Whether any thread of this one's segment has lost items. Ends with a barrier.
  IMPEL_DEVICE IMPEL_INLINE bool is_segment_torn(sort_seat seat) const {
    int* const flags = reinterpret_cast<int*>(room_);
    const int leader = thread_index() - seat.rank;
    flags[thread_index()] = 0;
    sync_block();
    if (seams_.is_torn()) atomicOr(flags + leader, 1);
    sync_block();
    const bool is_torn = flags[leader] != 0;
    sync_block();
    return is_torn;
  }

  /// Gives this thread the keys that it had at first. They pass through shared memory, since an
  /// unrolled read would cost the usual path registers.
  template <class Keys>
  IMPEL_DEVICE IMPEL_INLINE void take_back(const Keys& unsorted, int first, int own) {
    const int mine = thread_index() * run;
    IMPEL_UNROLL_BY(1)
    for (int k = 0; k < own; ++k) {
      staged()[mine + k].set(unsorted[first + k]);
      if constexpr (has_values) staged_origins_[mine + k] = static_cast<origin_t>(first + k);
    }
    IMPEL_UNROLL
    for (int k = 0; k < run; ++k) {
      keys_[k] = staged()[mine + k];
      if constexpr (has_values) origins_[k] = staged_origins_[mine + k];
    }
  }

  /// Takes a run from `diagonal` on, of the merge of [begin, middle) and [middle, end). Whatever it
  /// reads past the merge's end is never compared or written.
  IMPEL_DEVICE IMPEL_INLINE merge_part take_merged(int begin, int middle, int end, int diagonal) {
    Key* const keys = reinterpret_cast<Key*>(room_);
    int a = begin + detail::merge_path(keys + begin, middle - begin, keys + middle, end - middle,
                                       diagonal, less_);
    int b = begin + middle + diagonal - a;
    const int start = a;
    bare_optional<Key> head_a = staged()[a];
    bare_optional<Key> head_b = staged()[b];
    IMPEL_UNROLL
    for (int k = 0; k < run; ++k) {
      const bool takes_b =
          b < end && (a >= middle || detail::holds(less_, head_b.value, head_a.value));
      const int taken = takes_b ? b : a;
      keys_[k] = takes_b ? head_b : head_a;
      origins_[k] = taken;
      const bare_optional<Key> following = staged()[taken + 1];
      head_a = takes_b ? head_a : following;
      head_b = takes_b ? following : head_b;
      a += takes_b ? 0 : 1;
      b += takes_b ? 1 : 0;
    }
    return {start, begin + diagonal + run < end ? a : merge_part::no_seam};
  }

  /// Writes each thread's `own` keys from `first` on, and then the values that their origins name.
  template <class SourceOf>
  IMPEL_DEVICE IMPEL_INLINE void write([[maybe_unused]] const range& from, const range& to,
                                       index_t start, int count, int first, int own,
                                       [[maybe_unused]] SourceOf source_of) const {
    write_runs(keys_, first, own, to.keys + start, count);
    if constexpr (has_values) {
      read<true>(from.values, source_of, count);
      bare_optional<value_t> values[run];
      if (own > 0) {
        along_run(own, [&](int k) {
          if (k < own) values[k] = *spaced<value_t>(room_, origins_[k]);
        });
      }
      sync_block();
      write_runs(values, first, own, to.values + start, count);
    }
  }

  template <class T>
  IMPEL_DEVICE IMPEL_INLINE void write_runs(const bare_optional<T> (&items)[run], int first,
                                            int own, T* to, int count) const {
    if (own > 0) {
      const spaced_run<T> mine(room_, first);
      along_run(own, [&](int k) {
        if (k < own) mine[k] = items[k];
      });
    }
    sync_block();
    const int left = count - thread_index();
    const bare_optional<T>* column = spaced<T>(room_, thread_index());
    to += thread_index();
    along_run(divide_up(count, threads), [&](int k) {
      if (k * threads < left) detail::construct(to + k * threads, column[k * spaced_row].value);
    });
    sync_block();
  }

  char* room_;
  seams_t seams_;
  origin_t* staged_origins_;
  const Less& less_;
  bare_optional<Key> keys_[run];
  /// Where each key lay in the tile when it was read.
  int origins_[run];
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
