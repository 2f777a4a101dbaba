// Stable sort by the bits of the keys: all threads split by a top digit, then each takes buckets.
#pragma once

#include "../sort/radix_sort.h"
#include "sample_sort.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class Rows>
class radix_sorter {
  using sorter = serial::radix_sorter<Rows>;
  using order = serial::sort_bits<typename Rows::key_type>;
  using bits_t = typename order::type;

 public:
  radix_sorter(context& c, index_t n, order bits)
      : context_(c),
        bits_(bits),
        long_bucket_(larger(n / (2 * index_t{c.width()}),
                            c.grain() > 0 ? c.grain() : tuning::worth_radix_sort)),
        buffer_rows_(sorter::buffer_rows(n)),
        cache_buffers_(c, buffer_rows_ * c.width()),
        places_(c, (most_chunks() + 1) * serial::most_buckets + 1),
        varying_(c, most_chunks()),
        waiting_(c, most_chunks()) {}

  /// Sorts `data`. Long buckets wait in a list for their own splits, which spares the stack.
  void sort(Rows data, Rows spare, index_t n) {
    if (context_.is_query()) return;
    split_and_sort({data, spare, n, false}, true);
    while (waiting_count_ > 0) split_and_sort(waiting_.data()[--waiting_count_], false);
  }

 private:
  /// Rows to sort in `from`, with the result there or, if `to_other`, in `other`.
  struct part {
    Rows from;
    Rows other;
    index_t size;
    bool to_other;
  };

  void split_and_sort(part rows, bool is_first) {
    IMPEL_NOTE_PATH("shared radix split");
    const Rows from = rows.from;
    const Rows other = rows.other;
    const index_t n = rows.size;
    const bool to_other = rows.to_other;
    const blocks chunks{0, n,
                        detail::larger(context_.grain(), detail::divide_up(n, most_chunks()))};
    const bits_t varying = varying_bits(from, chunks);
    if (varying == 0) {
      if (to_other) move_all(other, from, n);
      return;
    }
    index_t* const starts = places_of(most_chunks());
    index_t buckets = 0;
    sorter::choose_digit(from.keys, n, bits_, varying, is_first, [&](auto top) {
      split_rows(from, other, chunks, top, starts);
      buckets = top.buckets();
    });
    // With a bucket for each value of the bits that vary, the split has sorted the rows.
    if (detail::bit_width(varying) < detail::bit_width(buckets)) {
      if (!to_other) move_all(from, other, n);
      return;
    }
    team(context_).run_any_order(buckets, [&](int worker, index_t bucket) {
      const index_t start = starts[bucket];
      const index_t size = starts[bucket + 1] - start;
      if (size <= long_bucket_)
        sorter_of(worker).sort(other + start, from + start, size, !to_other);
    });
    for (index_t bucket = 0; bucket < buckets; ++bucket) {
      const index_t start = starts[bucket];
      const index_t size = starts[bucket + 1] - start;
      if (size > long_bucket_) {
        waiting_.data()[waiting_count_++] = {other + start, from + start, size, !to_other};
      }
    }
  }
  index_t most_chunks() const { return 2 * index_t{context_.width()}; }
  index_t* places_of(index_t chunk) const { return places_.data() + chunk * serial::most_buckets; }

  sorter sorter_of(int worker) const {
    return {bits_, cache_buffers_.get() + buffer_rows_ * worker, buffer_rows_};
  }

  void move_all(Rows to, Rows from, index_t n) {
    threads::spread(context_, n, [&](index_t first, index_t count) {
      (to + first).take_all(from + first, count);
    });
  }

  /// Bits that differ between keys, among them the highest such bit.
  bits_t varying_bits(Rows data, const blocks& chunks) {
    bits_t all = bits_.varying_at_a_glance(data.keys, chunks.last);
    if (all != 0) return all;
    team(context_).run_any_order(chunks.count(), [&](int /*worker*/, index_t chunk) {
      varying_.data()[chunk] =
          bits_.varying(data.keys + chunks.start_of(chunk), chunks.size_of(chunk), data.keys[0]);
    });
    for (index_t chunk = 0; chunk < chunks.count(); ++chunk) all |= varying_.data()[chunk];
    return all;
  }

  template <class Digit>
  void split_rows(Rows from, Rows to, const blocks& chunks, Digit top, index_t* starts) {
    team(context_).run_any_order(chunks.count(), [&](int /*worker*/, index_t chunk) {
      serial::count_digits(from.keys + chunks.start_of(chunk), chunks.size_of(chunk), bits_, top,
                           places_of(chunk));
    });
    serial::counts_to_places(places_.data(), chunks.count(), top.buckets(), starts);
    team(context_).run_any_order(chunks.count(), [&](int worker, index_t chunk) {
      sorter_of(worker).scatter(from + chunks.start_of(chunk), chunks.size_of(chunk), to,
                                chunks.last, top, places_of(chunk));
    });
  }

  context& context_;
  order bits_;
  index_t long_bucket_;
  index_t buffer_rows_;
  spare_rows<Rows, serial::cpu_context> cache_buffers_;
  buffer<index_t> places_;
  buffer<bits_t> varying_;
  // Long buckets do not overlap, so there are fewer of them than chunks.
  buffer<part> waiting_;
  index_t waiting_count_ = 0;
};

template <class Key, class Values>
void run_radix_sort(context& c, Key* keys, Values values, length n, bool descending) {
  using Rows = serial::rows<Key, Values>;
  const serial::sort_bits<Key> bits(descending);
  if constexpr (serial::suits_radix_sort<Rows>) {
    const index_t count = c.length_of(n);
    if (c.stays_serial(count, tuning::worth_radix_sort)) {
      serial::context alone = c.alone();
      return serial::run_radix_sort(alone, keys, values, n, descending);
    }
    if (serial::finish_presorted(c, Rows{keys, values}, count, bits)) return;
    const spare_rows<Rows, serial::cpu_context> spare(c, count);
    radix_sorter<Rows>(c, count, bits).sort({keys, values}, spare.get(), count);
  } else if constexpr (serial::sorts_by_position<Rows>) {
    serial::radix_sort_by_position(c, keys, values, c.length_of(n), descending);
  } else {
    threads::run_merge_sort(c, keys, values, n, bits);
  }
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
