// A block's hash table of groups, in shared memory.
//
// Entries are numbered as they come, and an index of slots leads to them, so no key is reserved.
// The first entries are the likeliest to be common, and have a cell for each lane.
#pragma once

#include "../../block/fold_cells.h"
#include "rows.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

struct table_shape {
  int index_bits;
  int entries;
  /// Room for this many entries' further cells.
  int hot_entries;
  int bytes;
};

/// What becomes of a row whose key is not in one of its first two slots.
enum class admission {
  closed,  ///< It is refused.
  open,    ///< It is found or added. As the table fills, some rows of a key that it has may be
           ///< refused.
  exact,   ///< The same, but all the rows of a key are taken, or none.
};

template <class Format>
class group_table {
  using row = typename Format::row;
  using stored_key = typename Format::stored_key;
  using value_t = typename Format::value_t;
  using cell = fold_cell<value_t, typename Format::op_t>;

 public:
  static constexpr int copies = cell_copies;
  static constexpr int cell_bytes = Format::has_values ? bytes_of<cell> : 0;
  static constexpr int missing = -1;
  /// Whether a common key must have a cell for each lane.
  static constexpr bool fears_contention = Format::has_values && !cell::is_cheap;

  IMPEL_HOST_DEVICE static constexpr int hot_entries_in(int bytes) {
    return Format::has_values ? bytes / (copies * bytes_of<cell>) : 0;
  }

  /// The most entries, up to `wanted`, that fit `room` bytes with the index at most half full.
  static table_shape shape_for(int room, index_t wanted, int hot_entries) {
    const int fixed =
        3 * tile_memory::slack_bytes + (hot_entries * (copies - 1) + copies) * cell_bytes;
    const int entry_bytes = bytes_of<stored_key> + cell_bytes;
    table_shape best{};
    for (int bits = 4; bits <= 16; ++bits) {
      const int fitting = lesser((room - fixed - (4 << bits)) / entry_bytes, 1 << (bits - 1));
      const auto entries = static_cast<int>(lesser<index_t>(fitting, wanted));
      if (entries > best.entries || (entries == best.entries && 4 * entries >= 1 << bits))
        best = {bits, entries, hot_entries, fixed + (4 << bits) + entries * entry_bytes};
    }
    return best;
  }

  /// `count` is in shared memory too.
  IMPEL_DEVICE IMPEL_INLINE group_table(const Format& format, const table_shape& shape,
                                        tile_memory& memory, int* count)
      : format_(format),
        index_bits_(shape.index_bits),
        index_(memory.take<unsigned>(1 << shape.index_bits)),
        keys_(memory.take<stored_key>(shape.entries)),
        cells_(memory.take<cell>(Format::has_values
                                     ? copies + shape.entries + shape.hot_entries * (copies - 1)
                                     : 0) +
               (Format::has_values ? copies : 0)),
        count_(count),
        limit_(shape.entries),
        hot_(shape.hot_entries) {}

  /// Before `clear`: gives the cells of later entries to the first `entries`.
  IMPEL_DEVICE IMPEL_INLINE void heat(int entries) {
    limit_ -= (entries - hot_) * (copies - 1);
    hot_ = entries;
  }

  /// For the whole block, between barriers: from now on it takes up to `entries`.
  IMPEL_DEVICE IMPEL_INLINE void set_limit(int entries) {
    if (thread_index() == 0) *count_ = size();
    limit_ = entries;
  }

  /// For the whole block, between barriers.
  IMPEL_DEVICE IMPEL_INLINE void clear() {
    clear_index();
    clear_entries();
  }

  /// The groups can still be read.
  IMPEL_DEVICE IMPEL_INLINE void clear_index() {
    auto* const words = reinterpret_cast<vector_word*>(index_);
    IMPEL_UNROLL_BY(1)
    for (int i = thread_index(); i < 1 << (index_bits_ - 2); i += tuning::group_threads)
      words[i] = {};
  }

  IMPEL_DEVICE IMPEL_INLINE void clear_entries() {
    if constexpr (Format::has_values) {
      IMPEL_UNROLL_BY(1)
      for (int i = thread_index(); i < limit_ + hot_ * (copies - 1); i += tuning::group_threads)
        cells_[i].clear();
    }
    if (thread_index() == 0) *count_ = 0;
  }

  IMPEL_DEVICE IMPEL_INLINE int size() const { return lesser(*count_, limit_); }

  /// For the whole block, on an empty table: enters the keys that are common among one row of each
  /// thread, the commonest first. The index counts them meanwhile.
  template <int Rows>
  IMPEL_DEVICE IMPEL_INLINE void warm_up([[maybe_unused]] const row* rows,
                                         [[maybe_unused]] unsigned present) {
    if constexpr (fears_contention) {
      const unsigned later = present >> thread_index() % Rows << thread_index() % Rows;
      const row mine = first_of<Rows>(rows, later != 0 ? later : present);
      const bool has_row = present != 0;
      unsigned* const counter = index_ + first_slot(format_.hash(mine));
      if (has_row) atomicAdd(counter, 1U);
      sync_block();
      const unsigned count = has_row ? *counter : 0;
      sync_block();
      if (has_row) *counter = vacant;
      IMPEL_UNROLL_BY(1)
      for (unsigned least = 27; least > 1; least /= 3) {
        sync_block();
        find_or_add(mine, count >= least && format_.has_key(mine, Format::stored_key_in(mine)),
                    true);
      }
      sync_block();
    }
  }

  /// For a whole wave: folds in those of a lane's rows that have a bit in `wanted`, and returns the
  /// bits of those that found no entry. `ExpectsNewKeys` is quicker where many keys are new, and is
  /// only for the mode `open`.
  template <int Rows, bool ExpectsNewKeys = false>
  IMPEL_DEVICE IMPEL_INLINE unsigned absorb(const row* rows, unsigned wanted, admission mode) {
    constexpr int at_once = Rows % 4 == 0 ? 4 : Rows % 3 == 0 ? 3 : Rows % 2 == 0 ? 2 : 1;
    is_contended_ = false;
    IMPEL_UNROLL
    for (int first = 0; first < Rows; first += at_once) {
      int entries[at_once];
      IMPEL_UNROLL
      for (int k = 0; k < at_once; ++k)
        entries[k] = glance(rows[first + k], (wanted >> (first + k) & 1U) != 0);
      if constexpr (ExpectsNewKeys) add_together<at_once>(rows + first, wanted >> first, entries);
      IMPEL_UNROLL
      for (int k = 0; k < at_once; ++k) {
        if (entries[k] != missing) wanted &= ~(1U << (first + k));
        if (k % 2 == 1 && entries[k] >= hot_ && entries[k] == entries[k - 1]) is_contended_ = true;
        fold(entries[k], rows[first + k]);
      }
    }
    if (mode == admission::closed) return wanted;
    // The few rows that need more are taken together, whichever of its rows each is to its lane.
    IMPEL_UNROLL_BY(1)
    for (unsigned rest = wanted; ballot(rest != 0) != 0; rest &= rest - 1) {
      const row mine = first_of<Rows>(rows, rest);
      const int entry = find_or_add(mine, rest != 0, mode == admission::exact);
      fold(entry, mine);
      if (entry != missing) wanted &= ~(rest & (0 - rest));
    }
    return wanted;
  }

  /// For a whole wave: whether its last rows had a very common key that has only one cell.
  IMPEL_DEVICE IMPEL_INLINE bool is_contended() const {
    return fears_contention && count_lanes(ballot(is_contended_)) > wave_size / 4;
  }

  /// An entry's key and the fold of its values, after a barrier.
  IMPEL_DEVICE IMPEL_INLINE row group(int entry) const {
    if constexpr (Format::has_values) {
      if (entry < hot_)
        return Format::row_of(
            keys_[entry], gpu::fold_of_cells<value_t>(cells_ + entry * copies, entry, format_.op));
    }
    return plain_group(entry);
  }

  /// The same for an entry that has one cell.
  IMPEL_DEVICE IMPEL_INLINE row plain_group(int entry) const {
    bare_optional<value_t> total;
    if constexpr (Format::has_values) cells_[entry + hot_ * (copies - 1)].read(total);
    return Format::row_of(keys_[entry], total);
  }

 private:
  // A slot in use has its top bit set, 15 bits of the hash, and the entry's number. While it is
  // claimed it has no number yet, and if it is barred no tag either, so that no search passes it.
  enum : unsigned { vacant = 0, barred = 1, no_entry = 0xffff, in_use = 1U << 31 };

  IMPEL_DEVICE IMPEL_INLINE static unsigned tag_of(unsigned hash) { return hash << 16 | in_use; }

  /// It is even. The keys of a table may agree in their hashes' leading bits.
  IMPEL_DEVICE IMPEL_INLINE unsigned first_slot(unsigned hash) const {
    return (hash * 0xc2b2ae35U >> (33 - index_bits_)) * 2;
  }

  /// A lone lane of each wave does not meet those of the others.
  IMPEL_DEVICE IMPEL_INLINE static int my_copy() { return thread_index() + wave_index(); }

  /// A missing entry has cells too, before the first.
  IMPEL_DEVICE IMPEL_INLINE int cell_of(int entry, int copy) const {
    return lesser(entry * copies + (copy & (copies - 1)), entry + hot_ * (copies - 1));
  }

  /// For a whole wave.
  IMPEL_DEVICE IMPEL_INLINE void fold([[maybe_unused]] int entry,
                                      [[maybe_unused]] const row& mine) {
    if constexpr (cell::is_cheap) {
      // An atomic operation on a cell that is never read costs less than a branch.
      cells_[cell_of(entry, my_copy())].try_to_fold(Format::value_in(mine), format_.op);
    } else if constexpr (Format::has_values) {
      gpu::fold_into_cell(cells_, cell_of(entry, my_copy()), Format::value_in(mine), format_.op);
    }
  }

  /// The row with the lowest of the bits. Registers cannot be indexed.
  template <int Rows>
  IMPEL_DEVICE IMPEL_INLINE static row first_of(const row* rows, unsigned bits) {
    row chosen = rows[Rows - 1];
    IMPEL_UNROLL
    for (int k = Rows - 2; k >= 0; --k) chosen.replace_if((bits >> k & 1U) != 0, rows[k]);
    return chosen;
  }

  IMPEL_DEVICE IMPEL_INLINE unsigned last_slot() const { return (1U << index_bits_) - 1; }

  IMPEL_DEVICE IMPEL_INLINE static bool is_anothers(unsigned slot, unsigned tag) {
    return slot >= in_use && (slot ^ tag) > no_entry;
  }

  /// The entry of a key that lies in one of its first two slots.
  IMPEL_DEVICE IMPEL_INLINE int glance(const row& mine, bool is_wanted) const {
    const unsigned hash = format_.hash(mine);
    const std::uint64_t both =
        gpu::load_relaxed(reinterpret_cast<const std::uint64_t*>(index_ + first_slot(hash)));
    const unsigned entry = lesser(static_cast<unsigned>(both) ^ tag_of(hash),
                                  static_cast<unsigned>(both >> 32) ^ tag_of(hash));
    const bool is_likely = is_wanted && entry < no_entry;
    const stored_key key = keys_[is_likely ? entry : 0];
    return is_likely && format_.has_key(mine, key) ? static_cast<int>(entry) : missing;
  }

  /// For a whole wave: gives entries to the `wanted` rows that have none, and can claim one of
  /// their first two slots. One addition and one fence serve them all.
  template <int Rows>
  IMPEL_DEVICE IMPEL_INLINE void add_together(const row* rows, unsigned wanted, int* entries) {
    unsigned places[Rows];
    unsigned tags[Rows];
    unsigned claimed = 0;
    IMPEL_UNROLL
    for (int k = 0; k < Rows; ++k) {
      const unsigned hash = format_.hash(rows[k]);
      tags[k] = tag_of(hash);
      places[k] = first_slot(hash);
      if (is_anothers(gpu::load_relaxed(index_ + places[k]), tags[k])) ++places[k];
    }
    IMPEL_UNROLL
    for (int k = 0; k < Rows; ++k) {
      if ((wanted >> k & 1U) != 0 && entries[k] == missing &&
          atomicCAS(index_ + places[k], unsigned{vacant}, tags[k] | no_entry) == vacant)
        claimed |= 1U << k;
    }
    const int up_to_mine = gpu::sum_up_to_lane(count_lanes(claimed));
    const int start = lane_index() == wave_size - 1 ? take_entries(up_to_mine) : 0;
    int next = gpu::shuffle(start, wave_size - 1) + up_to_mine;
    IMPEL_UNROLL
    for (int k = 0; k < Rows; ++k) {
      if ((claimed >> k & 1U) == 0 || --next >= limit_) continue;
      entries[k] = next;
      keys_[next] = Format::stored_key_in(rows[k]);
    }
    __threadfence_block();
    IMPEL_UNROLL
    for (int k = 0; k < Rows; ++k) {
      if ((claimed >> k & 1U) != 0) release(index_ + places[k], tags[k], entries[k]);
    }
  }

  /// The wave goes round together, so a lane never waits for one that cannot run.
  IMPEL_DEVICE IMPEL_INLINE int find_or_add(const row& mine, bool is_searching, bool is_exact) {
    const unsigned hash = format_.hash(mine);
    const unsigned tag = tag_of(hash);
    const unsigned mark = is_exact ? unsigned{barred} : tag | no_entry;
    unsigned slot = first_slot(hash);
    unsigned step = 0;
    int entry = missing;
    IMPEL_UNROLL_BY(1)
    do {
      unsigned seen = is_searching ? gpu::load_relaxed(index_ + slot) : unsigned{barred};
      IMPEL_UNROLL_BY(1)
      while (is_anothers(seen, tag)) {
        slot = (slot + ++step) & last_slot();
        seen = gpu::load_relaxed(index_ + slot);
      }
      sync_wave();
      if (is_searching && (seen ^ tag) >= no_entry)
        seen = atomicCAS(index_ + slot, unsigned{vacant}, mark);
      if (seen == vacant) {
        entry = add(mine, slot, tag);
        is_searching = false;
      } else if ((seen ^ tag) < no_entry) {
        is_searching = !format_.has_key(mine, keys_[seen ^ tag]);
        if (!is_searching) entry = static_cast<int>(seen ^ tag);
        slot = (slot + ++step) & last_slot();
      }
    } while (ballot(is_searching) != 0);
    return entry;
  }

  /// Only the holder of the slot learns that the table is full.
  IMPEL_DEVICE IMPEL_INLINE int add(const row& mine, unsigned slot, unsigned tag) {
    int entry = take_entries(1);
    if (entry < limit_) {
      keys_[entry] = Format::stored_key_in(mine);
      __threadfence_block();
    } else {
      entry = missing;
    }
    release(index_ + slot, tag, entry);
    return entry;
  }

  /// The first of their numbers. The count is kept from growing without end.
  IMPEL_DEVICE IMPEL_INLINE int take_entries(int count) {
    const int first = atomicAdd(count_, count);
    if (first >= limit_) gpu::store_relaxed(count_, limit_);
    return first;
  }

  IMPEL_DEVICE IMPEL_INLINE static void release(unsigned* slot, unsigned tag, int entry) {
    gpu::store_relaxed(slot,
                       entry == missing ? unsigned{vacant} : tag | static_cast<unsigned>(entry));
  }

  const Format& format_;
  int index_bits_;
  unsigned* index_;
  stored_key* keys_;
  cell* cells_;
  int* count_;
  int limit_;
  int hot_;
  bool is_contended_ = false;
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
