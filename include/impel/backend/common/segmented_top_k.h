// The k least ranks of each segment, in order. The earlier position comes first among equals.
//
// run_segmented_top_k(c, ranks, n, segments, k, less, deliver)
//   deliver(segment, i, position) for the ith least of each segment, for each i below k and the
//   segment's size. Ranks are light. Under any comparator a segment's positions are distinct.
//
// The generic form cuts a long segment into chunks. Only the k chunks whose least items are least
// can hold any of the answer, so one read leaves two short sorts, whatever the ranks are.
#pragma once

#include "../../core/optional_storage.h"
#include "segments.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

inline constexpr index_t most_inserted = 256;

/// One thread reads a whole segment, and keeps the best so far in order.
template <class Ranks, class Segments, class Less, class Deliver>
struct insert_least {
  Ranks ranks;
  Segments segments;
  index_t longest;
  index_t wanted;
  Less less;
  Deliver deliver;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(index_t segment, index_t rank,
                                                 index_t start) const {
    if (rank == 0 && segments.size_of(segment) <= longest) select(segment, start);
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void select(index_t segment, index_t start) const {
    using rank = view_value_t<Ranks>;
    index_t best[most_inserted];
    const permuted<const Ranks&, index_t*> kept{ranks, best};
    const index_t end = segments.end_of(segment);
    index_t count = 0;
    for (index_t i = start; i < end; ++i) {
      if (count == wanted) {
        rank worst = kept[count - 1];
        while (i < end && !detail::holds(less, ranks[i], worst)) ++i;
        if (i == end) break;
        --count;
      }
      const rank item = ranks[i];
      const index_t place = detail::first_where(
          index_t{0}, count, after<plain_t<decltype(kept)>, rank, Less>{kept, item, less});
      for (index_t j = count++; j > place; --j) best[j] = best[j - 1];
      best[place] = i;
    }
    for (index_t j = 0; j < count; ++j) deliver(segment, j, best[j]);
  }
};

template <class Rank>
struct ranked_item {
  Rank rank;
  index_t position;
};

template <class Less>
struct by_rank_and_position {
  Less less;

  IMPEL_ANY_SIDE
  template <class Rank>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(ranked_item<Rank> a, ranked_item<Rank> b) const {
    if (a.position < b.position) return !detail::holds(less, b.rank, a.rank);
    return detail::holds(less, a.rank, b.rank);
  }
};

/// How a long segment is cut. Chunks of about sqrt(size / k) make both sorts as long as each other.
struct segment_chunks {
  static constexpr int longest_log = 8;

  index_t start;
  index_t size;
  /// 0 if chunks do not pay. The first sort then has every item, and there is no second.
  int log = 0;

  IMPEL_HOST_DEVICE segment_chunks(index_t first, index_t items, index_t k)
      : start(first), size(items) {
    while (log < longest_log && size >> (2 * log + 2) >= k) ++log;
    if (log < 2) log = 0;
  }

  IMPEL_HOST_DEVICE index_t count() const { return size >> log; }

  /// The items of the chosen chunks, and those that are in no chunk.
  IMPEL_HOST_DEVICE index_t candidates(index_t k) const {
    return log > 0 ? (k << log) + size - (count() << log) : 0;
  }

  /// The most chunks that so many segments can have among `n` items. No more are candidates.
  IMPEL_HOST_DEVICE static index_t most_among(index_t segments, index_t n, index_t k) {
    // A segment has at most 4 sqrt(size k) chunks, unless they are of the longest.
    const index_t wanted = lesser(n, detail::capped_product(segments, k));
    return lesser(n, 4 * root_of(n) * root_of(wanted) + (n >> longest_log));
  }

 private:
  /// Rounded up.
  IMPEL_HOST_DEVICE static index_t root_of(index_t square) {
    index_t root = 0;
    for (index_t bit = index_t{1} << 30; bit > 0; bit /= 2) {
      if ((root + bit) * (root + bit) < square) root += bit;
    }
    return root + 1;
  }
};

template <class Segments>
struct is_long_segment {
  Segments segments;
  index_t longest_short;

  IMPEL_HOST_DEVICE bool operator()(index_t segment) const {
    return segments.size_of(segment) > longest_short;
  }
};

/// The long segments, with room for their chunks' least items and for their candidates. Each step
/// is a call for run_segmented_bulk. With `Interleaves`, neighbouring items are in neighbouring
/// chunks, so that neighbouring threads read them.
template <class Ranks, class Segments, class Less, bool Interleaves>
struct long_segment_list {
  using item = ranked_item<view_value_t<Ranks>>;

  Ranks ranks;
  Segments segments;
  index_t k;
  Less less;
  const index_t* numbers;
  /// Where each segment's chunks and its candidates end.
  const position_pair* ends;
  item* minima;
  item* candidates;

  IMPEL_HOST_DEVICE IMPEL_INLINE segment_chunks chunks_of(index_t listed) const {
    return {segments.start_of(numbers[listed]), segments.size_of(numbers[listed]), k};
  }

  IMPEL_HOST_DEVICE IMPEL_INLINE position_pair start_of(index_t listed) const {
    return listed > 0 ? ends[listed - 1] : position_pair{0, 0};
  }

  IMPEL_HOST_DEVICE IMPEL_INLINE position_pair room_for(index_t listed) const {
    const segment_chunks chunks = chunks_of(listed);
    return {chunks.count(), chunks.candidates(k)};
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE void find_minimum(index_t listed, index_t chunk,
                                                   index_t place) const {
    const segment_chunks chunks = chunks_of(listed);
    const index_t stride = Interleaves ? chunks.count() : 1;
    const index_t first = chunks.start + (Interleaves ? chunk : chunk << chunks.log);
    bare_optional<view_value_t<Ranks>> least;
    least.set(ranks[first]);
    int which = 0;
    // A group is read before any of it is compared, so that its reads are on their way together.
    constexpr int group = sizeof(least) <= 8 ? 4 : 1;
    for (int i = 0; i + group <= 1 << chunks.log; i += group) {
      bare_optional<view_value_t<Ranks>> read[group];
      for (int j = 0; j < group; ++j) read[j].set(ranks[first + (i + j) * stride]);
      for (int j = 0; j < group; ++j) {
        if (!detail::holds(less, read[j].value, least.value)) continue;
        least.set(read[j].value);
        which = i + j;
      }
    }
    detail::construct(minima + place, item{least.value, first + which * stride});
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE void fetch_candidate(index_t listed, index_t i,
                                                      index_t place) const {
    const segment_chunks chunks = chunks_of(listed);
    const index_t mask = (index_t{1} << chunks.log) - 1;
    index_t at = i + ((chunks.count() - k) << chunks.log);
    if (i >> chunks.log < k) {
      const index_t chosen =
          minima[start_of(listed).first + (i >> chunks.log)].position - chunks.start;
      at = Interleaves ? chosen % chunks.count() + (i & mask) * chunks.count()
                       : (chosen & ~mask) + (i & mask);
    }
    detail::construct(candidates + place, item{ranks[chunks.start + at], chunks.start + at});
  }
};

template <class List>
struct measure_long_segment {
  List list;

  IMPEL_HOST_DEVICE position_pair operator()(index_t listed) const { return list.room_for(listed); }
};

/// The offsets of the long segments' chunks, or of their candidates.
struct stage_offset {
  const position_pair* ends;
  bool of_candidates;

  IMPEL_HOST_DEVICE IMPEL_INLINE index_t operator()(index_t i) const {
    return i == 0 ? 0 : of_candidates ? ends[i - 1].second : ends[i - 1].first;
  }
};

template <class List>
struct fill_stage {
  List list;
  bool of_candidates;

  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(index_t listed, index_t i, index_t place) const {
    if (of_candidates) {
      list.fetch_candidate(listed, i, place);
    } else {
      list.find_minimum(listed, i, place);
    }
  }
};

template <class List, class Deliver>
struct deliver_long_segment {
  List list;
  Deliver deliver;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t listed, index_t i, index_t place) const {
    if (i >= list.k) return;
    const index_t second = list.start_of(listed).second;
    const bool has_candidates = list.ends[listed].second > second;
    deliver(list.numbers[listed], i,
            (has_candidates ? list.candidates[second + i] : list.minima[place]).position);
  }
};

IMPEL_KERNELS_BEGIN

/// run_segmented_top_k for just the segments of more than `longest` items.
IMPEL_ANY_SIDE
template <class Context, class Ranks, class Segments, class Less, class Deliver>
IMPEL_HOST_DEVICE void top_k_by_chunks(Context& c, Ranks ranks, length n, Segments segments,
                                       index_t longest, index_t k, Less less, Deliver deliver) {
  using list_t = long_segment_list<Ranks, Segments, Less, !Context::one_thread_is_fast>;
  using item = typename list_t::item;
  if (segments.longest_within(n.bound) <= longest) return;
  const index_t most = lesser(segments.count.bound, n.bound / (longest + 1));
  const index_t room = segment_chunks::most_among(most, n.bound, k);
  const scratch<index_t, Context> numbers(c, most + 1);
  const scratch<position_pair, Context> ends(c, most);
  const scratch<item, Context> items(c, 2 * room);
  const list_t list{ranks,        segments,           k, less, numbers.data() + 1, ends.data(),
                    items.data(), items.data() + room};
  const length listed(most, numbers.data());
  run_select(c, indices{}, segments.count, keep_if<is_long_segment<Segments>>{{segments, longest}},
             numbers.data() + 1, no_view{}, construct_sink<index_t>{numbers.data()});
  run_scan(c, detail::map_view(measure_long_segment<list_t>{list}, indices{}), listed, ends.data(),
           unseeded<position_pair>{}, add_position_pairs{});

  using stage = segment_list<mapped<stage_offset, indices>>;
  const stage stages[] = {{{{ends.data(), false}, {}}, listed},
                          {{{ends.data(), true}, {}}, listed}};
  for (int second = 0; second < 2; ++second) {
    run_segmented_bulk(c, stages[second], fill_stage<list_t>{list, second != 0});
    run_segmented_sort(c, keyed<item*>{items.data() + second * room}, room, stages[second],
                       by_rank_and_position<Less>{less});
  }
  run_segmented_bulk(c, stages[0], deliver_long_segment<list_t, Deliver>{list, deliver});
}

IMPEL_ANY_SIDE
template <class Context, class Ranks, class Segments, class Less, class Deliver, class... Generic>
IMPEL_HOST_DEVICE void run_segmented_top_k(Context& c, Ranks ranks, length n, Segments segments,
                                           index_t k, Less less, Deliver deliver,
                                           Generic... /*yields*/) {
  // A segment that is a large part of the work is shared among threads.
  const index_t longest =
      k <= most_inserted ? larger<index_t>(n.bound / 16, 4096) : index_t{most_inserted};
  detail::top_k_by_chunks(c, ranks, n, segments, longest, k, less, deliver);
  run_segmented_bulk(
      c, segments,
      insert_least<Ranks, Segments, Less, Deliver>{ranks, segments, longest, k, less, deliver});
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
