// The quicksort for rows that outgrow a cache, or that threads share. It visits memory twice.
//
// Splitters from a sample part each chunk of the rows, in cache, into a piece for every bucket.
// Then each bucket gathers its pieces, in order, and is sorted in cache.
#pragma once

#include "../../common/search_steps.h"
#include "quicksort.h"
#include "splitters.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <class Rows>
class splitter_sorter {
  using Key = typename Rows::key_type;
  using ranking = simd::ranking_for<Key>;
  using word = typename ranking::word;

 public:
  /// Takes all the scratch for `width` threads to sort `n` rows.
  splitter_sorter(cpu_context& c, index_t n, index_t width, ranking code)
      : code_(code),
        size_(n),
        buckets_(larger(lesser(n / cached_rows, tuning::most_splitters),
                        lesser(4 * width, n / longest_tagged_leaf + 1))),
        chunk_(round_up(lesser(divide_up(n, width), cached_rows), tuning::line_bytes)),
        chunks_(divide_up(n, chunk_)),
        room_(round_up(larger(chunk_, 3 * usual_bucket(n, width)), tuning::line_bytes)),
        spare_(c, larger(n, buckets_ * oversampling * 2)),
        buffers_(c, room_ * width),
        offsets_(c, larger(chunks_, width) * (buckets_ + 1)),
        bounds_(c, buckets_ + 1),
        starts_(c, (buckets_ + 1) * 2) {}

  /// `share(count, body)` calls `body(worker, i)` for each i below `count`.
  template <class Share>
  void sort(Rows data, const Share& share) const {
    IMPEL_NOTE_PATH("splitters");
    choose_splitters(data);
    share(chunks_, [&](int worker, index_t chunk) { split_chunk(data, chunk, buffer_of(worker)); });
    // A bucket that outgrows a buffer is gathered by several tasks.
    index_t* const starts = starts_.data();
    index_t* const tasks = starts + buckets_ + 1;
    for (index_t b = 0; b <= buckets_; ++b) starts[b] = tasks[b] = 0;
    for (index_t chunk = 0; chunk < chunks_; ++chunk) {
      const std::uint32_t* const offsets = offsets_of(chunk);
      for (index_t b = 0, end = buckets_; b <= end; ++b) starts[b] += offsets[b];
    }
    const auto size_of = [=](index_t b) { return starts[b + 1] - starts[b]; };
    bool has_long = false;
    for (index_t b = 0; b < buckets_; ++b) {
      tasks[b + 1] = tasks[b] + divide_up(size_of(b), size_of(b) > room_ ? room_ / 4 : room_);
      has_long |= size_of(b) > room_ && !code_.all_tie(range_of(b));
    }
    share(tasks[buckets_], [&](int worker, index_t task) {
      const index_t b =
          detail::first_where(index_t{0}, buckets_, [&](index_t k) { return tasks[k + 1] > task; });
      const index_t parts = tasks[b + 1] - tasks[b];
      const index_t part = task - tasks[b];
      gather(b, chunks_ * part / parts, chunks_ * (part + 1) / parts, data + starts[b]);
      if (size_of(b) <= room_)
        sorter(buffer_of(worker)).sort(data + starts[b], size_of(b), range_of(b));
    });
    if (!has_long) return;
    IMPEL_NOTE_PATH("long bucket");
    share(buckets_, [&](int /*worker*/, index_t b) {
      if (size_of(b) > room_)
        sorter(spare_.get() + starts[b]).sort(data + starts[b], size_of(b), range_of(b));
    });
  }

 private:
  static constexpr index_t cached_rows = tuning::bucket_bytes / Rows::row_bytes;
  static constexpr index_t oversampling = 16;

  /// About `n / buckets_`, but it never falls as `n` rises, so a workspace serves shorter ranges.
  static index_t usual_bucket(index_t n, index_t width) {
    const index_t shared = larger(n / (4 * width), longest_tagged_leaf);
    return larger(lesser(shared, cached_rows), n / tuning::most_splitters);
  }

  quicksorter<Rows> sorter(Rows spare) const { return {code_, spare}; }
  Rows buffer_of(int worker) const { return buffers_.get() + room_ * worker; }
  std::uint32_t* offsets_of(index_t chunk) const {
    return offsets_.data() + chunk * (buckets_ + 1);
  }

  typename ranking::range range_of(index_t b) const {
    const word* const bounds = bounds_.data();
    return {bounds[b],
            b + 1 < buckets_ ? simd::wrapping_sum(bounds[b + 1], word{-1}) : ranking::highest};
  }

  /// A key that is chosen twice gets a bucket to itself, which needs no sort.
  void choose_splitters(Rows data) const {
    const index_t count = buckets_ * oversampling;
    const Rows sample = spare_.get();
    for (index_t k = 0; k < count; ++k) sample.take(k, data, serial::sample_place(k, count, size_));
    sorter(sample + count).sort(sample, count);
    word* const bounds = bounds_.data();
    bounds[0] = ranking::everything.low;
    for (index_t b = 1; b < buckets_; ++b) {
      const auto ties = code_.ties_of(code_.rank_of(sample.keys[b * oversampling]));
      bounds[b] =
          ties.low <= bounds[b - 1] && ties.high != ranking::highest ? ties.high + 1 : ties.low;
    }
  }

  void split_chunk(Rows data, index_t chunk, Rows buffer) const {
    const index_t start = chunk * chunk_;
    const index_t n = lesser(chunk_, size_ - start);
    const Rows to = spare_.get() + start;
    const bool streams =
        room_ >= 2 * chunk_ && serial::outgrow_caches<char>(size_ * Rows::row_bytes);
    std::uint32_t* const offsets = offsets_of(chunk);
    offsets[0] = 0;
    offsets[buckets_] = static_cast<std::uint32_t>(n);
    split(data + start, streams ? buffer + chunk_ : to, buffer, offsets, 0, buckets_, false);
    if (streams) serial::copy_rows(to, buffer + chunk_, n, true);
  }

  /// Moves the rows of the buckets [first, last) from `from` to their pieces of `chunk`, and notes
  /// where those start.
  void split(Rows from, Rows chunk, Rows spare, std::uint32_t* offsets, index_t first, index_t last,
             bool is_sorted) const {
    const Rows home = chunk + offsets[first];
    const word* const bounds = bounds_.data();
    for (;; from = home) {
      const index_t n = offsets[last] - offsets[first];
      is_sorted = is_sorted || last - first == 1 || n < 2 || simd::ranks_rise(from.keys, n, code_);
      if (is_sorted && from.keys != home.keys) home.take_all(from, n);
      if (last - first == 1) return;
      const index_t middle = (first + last) / 2;
      const word bound = bounds[middle];
      index_t front = 0;
      Rows later = from;
      if (is_sorted) {
        front = detail::first_where(
            front, n, [&](index_t i) { return code_.rank_of(home.keys[i]) >= bound; });
        later = home + front;
      } else if (last < buckets_ && bound == bounds[last] && from.keys == home.keys) {
        front = n;
      } else if (bound != bounds[first]) {
        front = simd::partition(from, n, home, later = spare, code_, bound);
      }
      offsets[middle] = offsets[first] + static_cast<std::uint32_t>(front);
      split(later, chunk, spare, offsets, middle, last, is_sorted);
      last = middle;
    }
  }

  /// Copies a bucket's pieces of the chunks [first, last) to their places after `to`.
  void gather(index_t b, index_t first, index_t last, Rows to) const {
    const auto size_in = [&](index_t chunk) {
      return offsets_of(chunk)[b + 1] - offsets_of(chunk)[b];
    };
    const auto piece_in = [&](index_t chunk) {
      return spare_.get() + (chunk * chunk_ + offsets_of(chunk)[b]);
    };
    for (index_t chunk = 0; chunk < first; ++chunk) to = to + size_in(chunk);
    for (index_t chunk = first; chunk < last; ++chunk) {
      if (const index_t ahead = chunk + 3; ahead < last) {
        serial::fetch(offsets_of(ahead), 4 * (buckets_ + 1) + b);
        const index_t count = lesser<index_t>(size_in(ahead), lead<Key>);
        for (index_t i = 0; i < count; i += tuning::line_bytes / index_t{sizeof(Key)}) {
          serial::fetch(piece_in(ahead).keys, i);
          if constexpr (Rows::has_values) serial::fetch(piece_in(ahead).values, i);
        }
      }
      to.take_all(piece_in(chunk), size_in(chunk));
      to = to + size_in(chunk);
    }
  }

  ranking code_;
  index_t size_;
  index_t buckets_;
  index_t chunk_;
  index_t chunks_;
  /// The rows of each thread's buffer.
  index_t room_;
  spare_rows<Rows, cpu_context> spare_;
  spare_rows<Rows, cpu_context> buffers_;
  /// Where each bucket's piece starts within each chunk.
  scratch<std::uint32_t, cpu_context> offsets_;
  /// The least rank of each bucket.
  scratch<word, cpu_context> bounds_;
  scratch<index_t, cpu_context> starts_;
};

}  // namespace detail::serial
IMPEL_NAMESPACE_END
