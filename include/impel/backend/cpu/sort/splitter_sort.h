// Stable sort of numbers that outgrow a cache, or that threads share. It visits memory twice.
//
// Splitters from a sample part each chunk of the rows, in cache, into a piece for every bucket.
// Then each bucket gathers its pieces, in order, and is sorted in cache.
#pragma once

#include "../serial/lone_crew.h"
#include "number_splitters.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Rows that lie in chunks of one length, each in pieces by bucket.
template <class Rows>
struct pieces {
  Rows all;
  index_t chunk_rows;
  /// For each chunk, `stride` apart, where each of its pieces starts.
  std::uint32_t* offsets;
  index_t stride;

  /// Copies a bucket's pieces of the chunks [first, last) to their places after `to`.
  void gather(index_t bucket, index_t first, index_t last, Rows to) const {
    const auto start_in = [&](index_t chunk) { return offsets + chunk * stride + bucket; };
    const auto size_in = [&](index_t chunk) {
      return index_t{start_in(chunk)[1] - *start_in(chunk)};
    };
    const auto piece_in = [&](index_t chunk) {
      return all + (chunk * chunk_rows + *start_in(chunk));
    };
    for (index_t chunk = 0; chunk < first; ++chunk) to = to + size_in(chunk);
    for (index_t chunk = first; chunk < last; ++chunk) {
      if (const index_t ahead = chunk + 3; ahead < last) {
        serial::fetch(start_in(ahead), 4 * stride);
        serial::fetch_rows(piece_in(ahead), lesser(size_in(ahead), lead<typename Rows::key_type>),
                           0);
      }
      to.take_all(piece_in(chunk), size_in(chunk));
      to = to + size_in(chunk);
    }
  }
};

/// Says where the sorted rows go, once they have been split. Another such type may use the buckets
/// itself, by `sort_into(bucket, to, spare)`, and return no place. It takes its scratch in
/// `reserve` for a query.
struct sorted_in_place {
  static void reserve() {}

  template <class Rows, class SizeOf, class SortInto>
  static Rows place_for(Rows data, index_t /*buckets*/, SizeOf /*size_of*/,
                        SortInto /*sort_into*/) {
    return data;
  }
};

template <class Crew, class Rows, class Target = sorted_in_place>
void sort_by_splitters(cpu_context& c, const Crew& crew, Rows data, index_t n, bool descending,
                       Target&& target = {}) {
  // No size of scratch falls as `n` rises, so a workspace serves shorter ranges.
  const index_t width = crew.width;
  const index_t cached = tuning::bucket_bytes / Rows::row_bytes;
  // More buckets cost nothing where they are looked up, and leave fewer digits to sort by.
  const index_t fewest = larger<index_t>(4 * width, suits_quicksort<Rows> ? 0 : 256);
  const index_t shortest = suits_quicksort<Rows> ? longest_tagged_leaf : 1024;
  const index_t usual =
      larger(lesser(larger(n / fewest, shortest), cached), n / tuning::most_splitters);
  const index_t most_buckets =
      lesser(larger(n / cached, lesser(fewest, n / shortest + 1)), tuning::most_splitters);
  const index_t chunks = round_up(divide_up(n, cached), width);
  const index_t room =
      round_up(larger(2 * lesser(n / width + 1, cached), 3 * usual), 2 * tuning::line_bytes);
  const spare_rows<Rows, cpu_context> spare(c, larger(n, 2 * tuning::oversampling * most_buckets));
  const spare_rows<Rows, cpu_context> buffers(c, room * width);
  const scratch<std::uint32_t, cpu_context> offsets(c, chunks * (most_buckets + 1));
  const scratch<index_t, cpu_context> sums(c, 2 * (most_buckets + 1));
  number_splitters<Rows> splitters(c, most_buckets, room / 2 * width, descending);
  if (c.is_query()) return target.reserve();

  IMPEL_NOTE_PATH("splitters");
  const index_t buckets = splitters.choose(data, n, spare.get());
  const pieces<Rows> parted{spare.get(), round_up(divide_up(n, chunks), tuning::line_bytes),
                            offsets.data(), buckets + 1};
  const bool streams = serial::outgrow_caches<char>(n * Rows::row_bytes);
  crew.share(chunks, [&](int worker, index_t chunk) {
    const index_t start = lesser(chunk * parted.chunk_rows, n);
    const index_t size = lesser(parted.chunk_rows, n - start);
    const Rows buffer = buffers.get() + room * worker;
    const bool is_staged = streams || !number_splitters<Rows>::in_lanes;
    const Rows to = is_staged ? buffer + room / 2 : parted.all + start;
    splitters.split(data + start, size, to, buffer, room / 2 * worker,
                    parted.offsets + chunk * parted.stride);
    if (is_staged) serial::copy_rows(parted.all + start, to, size, streams);
  });

  // A bucket that outgrows a buffer is gathered by several tasks, and sorted later.
  index_t* const starts = sums.data();
  index_t* const tasks = starts + buckets + 1;
  for (index_t b = 0; b <= buckets; ++b) starts[b] = tasks[b] = 0;
  for (index_t chunk = 0; chunk < chunks; ++chunk) {
    for (index_t b = 0; b <= buckets; ++b) starts[b] += parted.offsets[chunk * (buckets + 1) + b];
  }
  const auto size_of = [=](index_t b) { return starts[b + 1] - starts[b]; };
  data = target.place_for(data, buckets, size_of, [&](index_t b, Rows to, Rows other) {
    parted.gather(b, 0, chunks, to);
    splitters.sort_bucket(b, to, other, size_of(b));
  });
  if (data.keys == nullptr) return;
  bool has_long = false;
  for (index_t b = 0; b < buckets; ++b) {
    tasks[b + 1] = tasks[b] + divide_up(size_of(b), size_of(b) > room ? room / 4 : room);
    has_long |= size_of(b) > room && !splitters.holds_one_rank(b);
  }
  crew.share(tasks[buckets], [&](int worker, index_t task) {
    const index_t b =
        detail::first_where(index_t{0}, buckets, [&](index_t k) { return tasks[k + 1] > task; });
    const index_t parts = tasks[b + 1] - tasks[b];
    const index_t part = task - tasks[b];
    // One that goes back to memory is sorted in the buffer, so that its place is never read.
    const Rows buffer = buffers.get() + room * worker;
    const index_t held = streams && size_of(b) <= room / 2 ? size_of(b) : 0;
    const Rows place = held > 0 ? buffer : data + starts[b];
    parted.gather(b, chunks * part / parts, chunks * (part + 1) / parts, place);
    if (parts == 1) splitters.sort_bucket(b, place, buffer + held, size_of(b));
    if (held > 0) serial::copy_rows(data + starts[b], buffer, held, true);
  });
  if (!has_long) return;
  IMPEL_NOTE_PATH("long bucket");
  crew.share(buckets, [&](int /*worker*/, index_t b) {
    if (size_of(b) > room)
      splitters.sort_bucket(b, data + starts[b], parted.all + starts[b], size_of(b));
  });
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
