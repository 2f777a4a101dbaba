// The shuffles: blocks of a bijection take turns, or items are dealt into buckets that are then
// shuffled one by one.
#pragma once

#include "../schedule/buckets.h"
#include "../serial/shuffle.h"
#include "../sort/splitters.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

#if !IMPEL_DEVICE_PASS

template <class Context, class In, class Out, if_derived<Context, context> = 0>
void run_shuffle_copy(Context& c, In in, index_t n, Out out, const feistel_bijection& bijection) {
  if (c.stays_serial(n, tuning::worth_shuffle)) {
    serial::context alone = c.alone();
    return serial::run_shuffle_copy(alone, in, n, out, bijection);
  }
  const auto size = static_cast<index_t>(bijection.size());
  const index_t share =
      larger(c.grain(), lesser(size / (2 * c.width()) + 1, tuning::shuffle_block));
  const blocks range{0, size, round_up(lesser(share, size), tuning::shuffle_batch)};
  const stages<index_t> positions(c, range.size);
  if (c.is_query()) return;
  const per_thread<In> ins(c, in);
  const per_thread<Out> outs(c, out);
  index_t done = 0;
  team crew(c);
  crew.run_in_order(range, [&](int worker, index_t block) {
    const index_t first = range.start_of(block);
    const index_t count = serial::keep_images(bijection, first, first + range.size_of(block), n,
                                              positions.of(worker));
    index_t start = first;
    if (n < size && !crew.in_turn(block, [&] { start = std::exchange(done, done + count); }))
      return;
    serial::gather_at(ins + 0, positions.of(worker), count, outs + start);
  });
}

/// Calls `visit(done, count, buckets)` for batches of `n` random numbers below `bucket_count`,
/// which is a power of two.
inline void deal_buckets(random_words random, index_t n, index_t bucket_count,
                         callback<index_t, index_t, const serial::bucket_number*> visit) {
  constexpr index_t batch = 2048;
  const std::uint64_t masks = static_cast<std::uint64_t>(bucket_count - 1) * 0x0001000100010001U;
  serial::bucket_number buckets[batch];
  for (index_t done = 0; done < n; done += batch) {
    const index_t count = lesser(batch, n - done);
    for (index_t k = 0; k < count; k += 4) {
      const std::uint64_t four = random() & masks;
      __builtin_memcpy(buckets + k, &four, sizeof(four));
    }
    visit(done, count, buckets);
  }
}

template <class Context, class T, if_derived<Context, context> = 0,
          std::enable_if_t<is_plain_bytes<T>, int> = 0>
void run_fast_shuffle(Context& c, T* items, index_t n, type_box<T> /*element*/,
                      std::uint64_t seed) {
  if (c.folds_serially(n, tuning::worth_two_passes)) {
    if (!c.is_query()) serial::swap_at_random(items, n, random_words(seed));
    return;
  }
  const index_t wanted =
      larger(2 * index_t{c.planned_width()}, n * index_t{sizeof(T)} / tuning::shared_bucket_bytes);
  const index_t bucket_count = index_t{1}
                               << lesser(detail::bit_width(wanted - 1), tuning::most_shared_levels);
  const buffer<T> memory(c, n);
  const bucket_table table(c, n, bucket_count);
  if (c.is_query()) return;
  IMPEL_NOTE_PATH("dealt shuffle");
  const serial::rows<T, no_view> data{items, {}};
  const serial::rows<T, no_view> dealt{memory.data(), {}};
  // Each chunk draws its buckets twice, which is quicker than to keep them.
  table.for_each_chunk([&](index_t chunk, index_t /*first*/, index_t size) {
    index_t* const counts = table.cleared_row_of(chunk);
    deal_buckets(random_words(seed, ~chunk), size, bucket_count,
                 [&](index_t /*done*/, index_t count, const serial::bucket_number* buckets) {
                   for (index_t k = 0; k < count; ++k) ++counts[buckets[k]];
                 });
  });
  table.place(bucket_count);
  table.for_each_chunk([&](index_t chunk, index_t first, index_t size) {
    deal_buckets(random_words(seed, ~chunk), size, bucket_count,
                 [&](index_t done, index_t count, const serial::bucket_number* buckets) {
                   serial::distribute(data + (first + done), count, buckets, dealt,
                                      table.row_of(chunk));
                 });
  });
  team(c).run_any_order(bucket_count, [&](int /*worker*/, index_t bucket) {
    const index_t start = table.start_of(bucket);
    const index_t size = table.start_of(bucket + 1) - start;
    (data + start).take_all(dealt + start, size);
    serial::swap_at_random(items + start, size, random_words(seed, bucket));
  });
}

#endif

}  // namespace detail::threads
IMPEL_NAMESPACE_END
