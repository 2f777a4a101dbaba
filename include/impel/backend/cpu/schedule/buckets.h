// Where each thread's part of each bucket goes, when threads split a range together.
#pragma once

#include "blocks.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// Cuts a range into chunks, each with a row of counts: how many of its items each bucket takes.
class bucket_table {
 public:
  /// `step(chunk, first, count)`.
  using chunk_step = callback<index_t, index_t, index_t>;

  bucket_table(context& c, index_t n, index_t most_buckets)
      : context_(c),
        chunks_{0, n, larger(c.grain(), divide_up(n, most_chunks(c)))},
        stride_(most_buckets),
        table_(c, most_chunks(c) * stride_) {}

  static index_t most_chunks(const context& c) { return 2 * index_t{c.planned_width()}; }

  void for_each_chunk(chunk_step step) const {
    team(context_).run_any_order(chunks_.count(), [&](int /*worker*/, index_t chunk) {
      step(chunk, chunks_.start_of(chunk), chunks_.size_of(chunk));
    });
  }

  index_t* cleared_row_of(index_t chunk) const {
    __builtin_memset(row_of(chunk), 0, static_cast<std::size_t>(stride_) * sizeof(index_t));
    return row_of(chunk);
  }

  index_t* row_of(index_t chunk) const { return table_.data() + chunk * stride_; }

  /// Turns the counts into the places where those items start.
  void place(index_t buckets) const {
    const index_t chunks = chunks_.count();
    for (index_t bucket = 0, start = 0; bucket < buckets; ++bucket) {
      for (index_t chunk = 0; chunk < chunks; ++chunk) {
        start += std::exchange(row_of(chunk)[bucket], start);
      }
    }
  }

  /// Where a bucket starts, once each place has been advanced past its items.
  index_t start_of(index_t bucket) const {
    return bucket > 0 ? row_of(chunks_.count() - 1)[bucket - 1] : 0;
  }

 private:
  const context& context_;
  blocks chunks_;
  index_t stride_;
  buffer<index_t> table_;
};

}  // namespace detail::threads
IMPEL_NAMESPACE_END
