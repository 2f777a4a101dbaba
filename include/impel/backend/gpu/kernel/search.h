// search. Many queries go through an index: levels of ever sparser samples of the range, of which
// the top lies in shared memory, and each other is read one small node at a time. A wave
// whose answers rise or fall steadily searches only a window of the range for its next ones.
#pragma once

#include "../../../core/operator_kind.h"
#include "../../../iterator/counted.h"
#include "../../common/search_steps.h"
#include "elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Level k holds the last key of each full node of the level below; level 0 is the range itself.
template <class Key>
struct sample_index {
  static constexpr int bits_for(int bytes) {
    return bytes < 2 * bytes_of<Key> ? 0 : 1 + bits_for(bytes / 2);
  }
  static constexpr int node_bits = larger(2, bits_for(tuning::search_node_bytes));
  static constexpr int most_on_top = tuning::search_top_kib * 1024 / bytes_of<Key>;

  /// The levels from the top down, each padded to whole nodes.
  Key* samples = nullptr;
  int levels = 0;
  int leaf_bits = 0;
  index_t bound = 0;

  IMPEL_HOST_DEVICE int shift(int level) const { return leaf_bits + (level - 1) * node_bits; }

  IMPEL_HOST_DEVICE index_t room(int level) const {
    return detail::round_up((bound >> shift(level)) + 1, 1 << node_bits);
  }

  index_t size() const {
    index_t sum = 0;
    for (int level = 1; level <= levels; ++level) sum += room(level);
    return sum;
  }

  /// Leaves of a cache line, or larger ones where the index would outgrow the queries.
  static sample_index plan(index_t keys, index_t queries) {
    sample_index index{nullptr, 1, larger(int{node_bits}, bits_for(tuning::search_leaf_bytes)),
                       keys};
    while (keys >> index.leaf_bits > queries / 4) ++index.leaf_bits;
    while (keys >> index.shift(index.levels) > most_on_top) ++index.levels;
    return index;
  }
};

/// Run for each sample of level 1; it also writes the copies that higher levels have.
template <class Sorted, class Key>
struct take_sample {
  Sorted sorted;
  length count;
  sample_index<Key> index;

  IMPEL_DEVICE void operator()(index_t i) const {
    const index_t end = (i + 1) << index.leaf_bits;
    if (end > count.get()) return;
    const Key key = sorted[end - 1];
    Key* samples = index.samples;
    IMPEL_UNROLL_BY(1)
    for (int level = index.levels; level > 0; samples += index.room(level--)) {
      const index_t nodes = end >> index.shift(level);
      if (nodes << index.shift(level) == end) detail::construct(samples + nodes - 1, key);
    }
  }
};

/// The keys among which a wave expects its next answers, if those so far have moved steadily. The
/// guess compares only positions, since a comparator need not take two queries.
struct key_window {
  static constexpr int most_keys_per_row = tuning::search_window_keys_per_query * smallest_wave;

  index_t low = 0;
  int size = -1;

  IMPEL_DEVICE bool exists() const { return size >= 0; }

  /// For a whole wave. `ends` are each lane's answers in the first and the last row of a step, and
  /// the next step is `growth` times as long.
  IMPEL_DEVICE IMPEL_INLINE static key_window after(position_pair ends, int growth, index_t n) {
    if (n <= tuning::search_whole_window) return {0, static_cast<int>(n)};
    const index_t from = gpu::shuffle(ends.first, 0);
    const index_t to = gpu::shuffle(ends.second, wave_size - 1);
    const index_t least = lesser(from, to);
    const index_t distance = larger(from, to) - least;
    const int between =
        count_lanes(ballot(ends.second >= least && ends.second - least <= distance));
    if (4 * between < 3 * wave_size || distance * growth > most_keys_per_row * tuning::search_rows)
      return {};
    const int reach = static_cast<int>(distance) * growth;
    const int size = static_cast<int>(
        lesser<index_t>(n, (1 << gpu::significant_bits(reach + reach / 2 + 8)) - 1));
    const int margin = size / 8 + 1;
    const index_t low = to >= from ? to - margin : to + margin - size;
    return {larger<index_t>(0, lesser(low, n - size)), size};
  }
};

/// Whether queries are known to rise or fall, so that their searches share a path without an index.
template <class Queries, class Less>
inline constexpr bool are_monotone = false;
template <class T, class Stride, class Less>
inline constexpr bool are_monotone<counted<T, Stride>, Less> =
    detail::is_plain_order(operator_kind_of<Less, T>);

template <search_result Result, class Sorted, class Queries, class Out, class Less>
struct search_kernel {
  /// Heavy keys get no index; the stand-in keeps the types whole.
  static constexpr bool can_index = is_light<view_value_t<Sorted>> && !are_monotone<Queries, Less>;
  static constexpr int rows = tuning::search_rows;
  using key_t = std::conditional_t<can_index, view_value_t<Sorted>, char>;
  static constexpr int max_threads = tuning::search_threads;
  static constexpr int resident_blocks = sizeof(key_t) <= 16 ? 2 : 1;
  static constexpr bool is_upper = Result == search_result::upper_bound;
  using shared = no_shared;

  Sorted sorted;
  length count;
  Queries queries;
  length query_count;
  Out out;
  Less less;
  sample_index<key_t> index{};

  IMPEL_DEVICE void operator()(shared& /*unused*/, tile_memory memory) const {
    const index_t n = count.get();
    key_t* top = nullptr;
    if (index.levels > 0) {
      const auto size = static_cast<int>(n >> index.shift(index.levels));
      top = gpu::start_staging(index.samples, size, memory.take<key_t>(size));
      finish_staging();
    }
    const index_t m = query_count.get();
    const int waves = block_size() / wave_size;
    const index_t threads = index_t{block_count()} * block_size();
    const index_t share = (m <= threads ? 1 : divide_up(m, threads)) * wave_size;
    index_t i = (index_t{block_index()} * waves + wave_index()) * share;
    const index_t end = lesser(m, i + share);
    key_window window;
    IMPEL_UNROLL_BY(1)
    while (i < end) {
      // Each lane has a query in each row.
      const int size = static_cast<int>(lesser<index_t>(end - i, rows * wave_size));
      const bool is_windowed = window.exists() && size > wave_size;
      unsigned unanswered = lane_index() < size ? 1 : 0;
      position_pair ends{0, 0};
      if (is_windowed) unanswered = search_window(window, n, i, size, ends);
      IMPEL_UNROLL_BY(1)
      for (; unanswered != 0; unanswered &= unanswered - 1) {
        const int row = lowest_lane(unanswered);
        const index_t mine = i + row * wave_size + lane_index();
        using held_t = loaded_t<decltype(queries[i])>;
        std::conditional_t<is_light<held_t>, held_t, decltype(queries[i])> query = queries[mine];
        const index_t position = find(query, n, top);
        answer(mine, query, position, n);
        if (row == 0) ends.first = position;
        if (row == rows - 1 || !is_windowed) ends.second = position;
      }
      i += is_windowed ? size : wave_size;
      if (i < end) window = key_window::after(ends, is_windowed ? 1 : rows, n);
    }
  }

  template <class Query>
  IMPEL_DEVICE IMPEL_INLINE void answer(index_t i, [[maybe_unused]] Query& query, index_t position,
                                        [[maybe_unused]] index_t n) const {
    if constexpr (Result == search_result::contains) {
      detail::assign(out[i], position < n && !detail::holds(less, query, sorted[position]));
    } else {
      detail::assign(out[i], position);
    }
  }

  /// Searches for the `size` queries from `first` on, all in step. Returns a bit for each row in
  /// which this lane's answer may lie outside the window; `ends` gets those of the outer rows.
  IMPEL_DEVICE IMPEL_INLINE unsigned search_window([[maybe_unused]] key_window window,
                                                   [[maybe_unused]] index_t n,
                                                   [[maybe_unused]] index_t first, int size,
                                                   [[maybe_unused]] position_pair& ends) const {
    const int my_rows = divide_up(size - lane_index(), wave_size);
    unsigned unanswered = (1U << my_rows) - 1;
    using held_t = loaded_t<decltype(queries[first])>;
    if constexpr (is_light<held_t>) {
      const index_t mine = first + lane_index();
      bare_optional<held_t> held[rows];
      unsigned at[rows] = {};
      IMPEL_UNROLL
      for (int k = 0; k < rows; ++k) held[k].set(queries[mine + (k < my_rows ? k * wave_size : 0)]);
      const Sorted keys = sorted + window.low;
      auto places = static_cast<unsigned>(window.size + 1);
      if constexpr (is_light<view_value_t<Sorted>> && sizeof(view_value_t<Sorted>) <= 16) {
        // Each step would wait for lines of its own. So the lanes fetch the first steps' keys at
        // once.
        if (places >= 2 * wave_size && places % wave_size == 0) {
          places /= wave_size;
          view_value_t<Sorted> last =
              keys[lesser(window.size, (lane_index() + 1) * static_cast<int>(places)) - 1];
          IMPEL_UNROLL_BY(1)
          for (unsigned half = wave_size / 2; half > 0; half /= 2) {
            IMPEL_UNROLL
            for (int k = 0; k < rows; ++k) {
              auto key = gpu::shuffle(last, static_cast<int>(at[k] + half - 1));
              if (detail::precedes_bound<is_upper>(less, key, held[k].value)) at[k] += half;
            }
          }
          IMPEL_UNROLL
          for (unsigned& part : at) part *= places;
        }
      }
      IMPEL_UNROLL_BY(1)
      for (; places > 1; places -= places / 2) {
        const unsigned half = places / 2;
        const Sorted middle = keys + index_t{half - 1};
        IMPEL_UNROLL
        for (int k = 0; k < rows; ++k) {
          if (detail::precedes_bound<is_upper>(less, middle[at[k]], held[k].value)) at[k] += half;
        }
      }
      // An answer at an edge holds only if that is the range's edge too.
      const unsigned least = window.low > 0 ? 1 : 0;
      const unsigned sure =
          static_cast<unsigned>(window.size) - least + (window.low + window.size == n ? 1 : 0);
      IMPEL_UNROLL
      for (int k = 0; k < rows; ++k) {
        if (k >= my_rows || at[k] - least >= sure) continue;
        answer(mine + k * wave_size, held[k].value, window.low + at[k], n);
        unanswered ^= 1U << k;
      }
      ends = {window.low + at[0], window.low + at[rows - 1]};
    }
    return unanswered;
  }

  template <class View, class Index, class Query>
  IMPEL_DEVICE IMPEL_INLINE Index bound_in(const View& view, Index low, Index high,
                                           Query& query) const {
    using past = past_bound<is_upper, View, Query, Less>;
    return detail::first_where(low, high, past{view, query, less});
  }

  /// bound_in for a node of 2^bits keys, of which `size` are there. Neighbouring lanes read
  /// different cache lines, which leave the cache before a second read; so the last steps take
  /// their keys at once.
  template <class View, class Query>
  IMPEL_DEVICE IMPEL_INLINE index_t bound_in_node(const View& node, int bits, index_t size,
                                                  Query& query) const {
    index_t low = 0;
    if constexpr (points_to<View, key_t> && sizeof(key_t) % 4 == 0 && sizeof(key_t) <= 16) {
      constexpr int at_once = 1 << sample_index<key_t>::node_bits;
      if (size >> bits != 0 && gpu::misalignment(node) == 0) {
        IMPEL_UNROLL_BY(1)
        for (index_t half = index_t{1} << bits >> 1; half >= at_once; half /= 2) {
          if (detail::precedes_bound<is_upper>(less, node[low + half - 1], query)) low += half;
        }
        const auto* last = static_cast<const key_t*>(
            gpu::assume_aligned<vector_bytes>(const_cast<key_t*>(node + low)));
        vector_word words[sizeof(key_t) * at_once / vector_bytes];
        IMPEL_UNROLL
        for (int k = 0; k < bytes_of<key_t> * at_once / vector_bytes; ++k) {
          words[k] = reinterpret_cast<const vector_word*>(last)[k];
        }
        bare_optional<key_t> keys[at_once];
        detail::copy_bytes(keys, words);
        IMPEL_UNROLL
        for (int half = at_once / 2; half > 0; half /= 2) {
          const bool is_later = detail::precedes_bound<is_upper>(less, keys[half - 1].value, query);
          low += is_later ? half : 0;
          IMPEL_UNROLL
          for (int k = 0; k < at_once / 2 - 1; ++k) {
            if (k < half - 1 && is_later) keys[k] = keys[k + half];
          }
        }
        return low;
      }
    }
    return bound_in(node, low, lesser(size, (index_t{1} << bits) - 1), query);
  }

  /// The answer in one level names a node of the next, whose last key need not be read again.
  template <class Query>
  IMPEL_DEVICE IMPEL_INLINE index_t find(Query& query, index_t n, key_t* top) const {
    if constexpr (can_index) {
      if (index.levels > 0) {
        index_t node = bound_in(top, 0, static_cast<int>(n >> index.shift(index.levels)), query);
        key_t* samples = index.samples;
        IMPEL_UNROLL_BY(1)
        for (int level = index.levels - 1; level > 0; --level) {
          samples += index.room(level + 1);
          const index_t first = node << index.node_bits;
          node = first + bound_in_node(samples + first, index.node_bits,
                                       (n >> index.shift(level)) - first, query);
        }
        const index_t first = node << index.leaf_bits;
        return first + bound_in_node(sorted + first, index.leaf_bits, n - first, query);
      }
    }
    return bound_in(sorted, index_t{0}, n, query);
  }
};

inline bool are_many_queries(context& call, length count) {
  return count.bound >= tuning::many_queries_per_multiprocessor * call.multiprocessors();
}

template <search_result Result, class Sorted, class Queries, class Out, class Less>
void run_search(context& call, std::integral_constant<search_result, Result> /*which*/,
                Sorted sorted, length count, Queries queries, length query_count, Out out,
                Less less) {
  using kernel_t = search_kernel<Result, Sorted, Queries, Out, Less>;
  using key_t = typename kernel_t::key_t;
  if (query_count.bound == 0) return;
  kernel_t kernel{sorted, count, queries, query_count, out, less};
  if constexpr (kernel_t::can_index) {
    if (gpu::are_many_queries(call, query_count) &&
        count.bound > 4 * sample_index<key_t>::most_on_top) {
      try {
        kernel_t indexed = kernel;
        indexed.index = sample_index<key_t>::plan(count.bound, query_count.bound);
        const scratch<key_t, context> samples(call, indexed.index.size());
        indexed.index.samples = samples.data();
        run_bulk(call, indices{}, count.bound >> indexed.index.leaf_bits,
                 take_sample<Sorted, key_t>{sorted, count, indexed.index});
        const int top_bytes =
            static_cast<int>(indexed.index.room(indexed.index.levels)) * bytes_of<key_t>;
        return gpu::launch(
            call,
            {index_t{tuning::search_blocks_per_multiprocessor} * call.multiprocessors(),
             kernel_t::max_threads, top_bytes + tile_memory::slack_bytes},
            indexed);
      } catch (const std::bad_alloc&) {
        // The index only saves time.
      }
    }
  }
  constexpr int threads = tuning::element_threads;
  const index_t most =
      index_t{tuning::plain_search_blocks_per_multiprocessor} * call.multiprocessors();
  gpu::launch(call, {lesser(divide_up(query_count.bound, threads), most), threads}, kernel);
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
