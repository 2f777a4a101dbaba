// Long copies between pageable host memory and a device, through a ring of pinned memory.
//
// The runtime stages such a copy too, but on one thread, which moves a fraction of what the bus
// can.
#pragma once

#include "../runtime/device.h"
#include "copy_team.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// Serves one copy at a time, on its own device. Pieces cross the bus on the caller's stream, while
/// the team fills or empties the places of others.
class staging_ring {
 public:
  /// Returns false, with nothing copied, where the runtime is to make the copy. It returns once the
  /// host's memory is done with. Unless it `may_wait`, an upload waits for no earlier work.
  IMPEL_OUT_OF_LINE bool try_copy(void* to, const void* from, std::size_t bytes, stream_t stream,
                                  bool may_wait) {
    address_facts target;
    address_facts source;
    check(look_up_address(to, target));
    check(look_up_address(from, source));
    const bool uploads = target.is_beyond_host && !source.is_known;
    if (!uploads && !(source.is_beyond_host && !target.is_known)) return false;
    const long now = copy_team::microseconds();
    const bool follows_another =
        now - last_copy_.exchange(now) < tuning::staging_linger_microseconds;
    if (bytes < tuning::least_waking_bytes && !follows_another) return false;

    const relaxed_capture allowed;
    // Earlier work may write what the team is to read.
    if (may_wait || !uploads) {
      check(IMPEL_GPU(StreamSynchronize)(stream));
    } else if (!soon(bytes, [&] { return IMPEL_GPU(StreamQuery)(stream); })) {
      return false;
    }
    if (is_taken_.exchange(true, std::memory_order_acquire)) return false;
    const plan copy(static_cast<char*>(to), static_cast<const char*>(from), bytes, stream);
    const bool is_usable =
        prepare(copy) && soon(bytes, [&] { return IMPEL_GPU(EventQuery)(end_); });
    status_t status = IMPEL_GPU(Success);
    if (is_usable) {
      status = uploads ? upload(copy) : download(copy);
      if (uploads || status != IMPEL_GPU(Success)) keep_first(status, mark(end_, stream));
      last_copy_ = copy_team::microseconds();
    }
    is_taken_.store(false, std::memory_order_release);
    check(status);
    return is_usable;
  }

  /// After a device reset.
  IMPEL_COLD void forget() {
    blocks_made_ = 0;
    end_ = nullptr;
    for (event_t& each : crossed_) each = nullptr;
  }

 private:
  using event_t = IMPEL_GPU(Event_t);
  static constexpr std::size_t places = tuning::staging_pieces;
  static constexpr std::size_t block_bytes = tuning::staging_piece_bytes;

  struct plan {
    char* to;
    const char* from;
    std::size_t bytes;
    stream_t stream;
    /// The bus idles for one piece's time, so a shorter copy has shorter pieces.
    std::size_t piece = tuning::staging_least_piece_bytes;

    plan(char* target, const char* source, std::size_t size, stream_t queue)
        : to(target), from(source), bytes(size), stream(queue) {
      while (piece < tuning::staging_piece_bytes && piece * places < bytes) piece *= 2;
    }

    bool is_uncached() const { return bytes >= tuning::least_uncached_bytes; }
    std::size_t pieces() const { return divide_up(bytes, piece); }
    std::size_t size_of(std::size_t i) const { return lesser(piece, bytes - i * piece); }
  };

  /// Whether `query` succeeds in a small part of the time that staging `bytes` would save.
  template <class Query>
  static bool soon(std::size_t bytes, Query query) {
    for (std::size_t tries = bytes / tuning::staging_bytes_per_query; tries > 0; --tries) {
      const status_t status = query();
      if (status != IMPEL_GPU(ErrorNotReady)) return is_answered(status);
    }
    return false;
  }

  static bool keep_first(status_t& first, status_t next) {
    if (first == IMPEL_GPU(Success)) first = next;
    return first == IMPEL_GPU(Success);
  }

  /// An event cannot mark a stream of another context, and a wait serves as well.
  static status_t mark(event_t event, stream_t stream) {
    return is_answered(IMPEL_GPU(EventRecord)(event, stream))
               ? IMPEL_GPU(Success)
               : IMPEL_GPU(StreamSynchronize)(stream);
  }

  static bool make(event_t& event) {
    return event ||
           is_answered(IMPEL_GPU(EventCreateWithFlags)(&event, IMPEL_GPU(EventDisableTiming)));
  }

  /// Returns whether it has all that the copy needs. With no helper, the runtime is the quicker.
  IMPEL_COLD bool prepare(const plan& copy) {
    if (!team_ && !shares_host_memory()) team_ = new (std::nothrow) copy_team;
    if (!team_ || !team_->start() || !make(end_)) return false;
    for (event_t& each : crossed_) {
      if (!make(each)) return false;
    }
    // Pinning takes several times as long as copying, so the ring grows only as copies need it.
    for (; blocks_made_ * block_bytes < lesser(copy.bytes, places * copy.piece); ++blocks_made_) {
      if (!is_answered(pinned_malloc(&blocks_[blocks_made_], block_bytes))) return false;
    }
    return true;
  }

  char* place(const plan& copy, std::size_t i) const {
    const std::size_t at = i % places * copy.piece;
    return static_cast<char*>(blocks_[at / block_bytes]) + at % block_bytes;
  }

  status_t upload(const plan& copy) {
    status_t status = IMPEL_GPU(Success);
    const auto fill = [&](std::size_t i) {
      return team_->post(place(copy, i), copy.from + i * copy.piece, copy.size_of(i),
                         copy.is_uncached());
    };
    copy_team::ticket posted = fill(0);
    for (std::size_t i = 0; i < copy.pieces() && status == IMPEL_GPU(Success); ++i) {
      const copy_team::ticket filled = posted;
      if (const std::size_t next = i + 1; next < copy.pieces()) {
        if (next >= places) status = IMPEL_GPU(EventSynchronize)(crossed_[next % places]);
        if (status != IMPEL_GPU(Success)) break;
        posted = fill(next);
      }
      team_->finish(filled);
      status = IMPEL_GPU(MemcpyAsync)(copy.to + i * copy.piece, place(copy, i), copy.size_of(i),
                                      IMPEL_GPU(MemcpyHostToDevice), copy.stream);
      if (i + places < copy.pieces()) keep_first(status, mark(crossed_[i % places], copy.stream));
    }
    team_->finish(posted);
    return status;
  }

  status_t download(const plan& copy) {
    status_t status = IMPEL_GPU(Success);
    const auto fetch = [&](std::size_t i) {
      if (i >= copy.pieces() || status != IMPEL_GPU(Success)) return;
      status = IMPEL_GPU(MemcpyAsync)(place(copy, i), copy.from + i * copy.piece, copy.size_of(i),
                                      IMPEL_GPU(MemcpyDeviceToHost), copy.stream);
      keep_first(status, mark(crossed_[i % places], copy.stream));
    };
    constexpr std::size_t ahead = places / 2;
    for (std::size_t i = 0; i < ahead; ++i) fetch(i);
    copy_team::ticket posted = 0;
    for (std::size_t i = 0; i < copy.pieces(); ++i) {
      if (!keep_first(status, IMPEL_GPU(EventSynchronize)(crossed_[i % places]))) break;
      const copy_team::ticket earlier = posted;
      posted = team_->post(copy.to + i * copy.piece, place(copy, i), copy.size_of(i),
                           copy.is_uncached());
      fetch(i + ahead);
      team_->finish(earlier);
    }
    team_->finish(posted);
    return status;
  }

  std::atomic<bool> is_taken_{false};
  copy_team* team_ = nullptr;
  std::atomic<long> last_copy_{0};
  void* blocks_[places] = {};
  std::size_t blocks_made_ = 0;
  /// Passes when the bus has done with a place's piece.
  event_t crossed_[places] = {};
  /// Passes when it has done with all of the last copy.
  event_t end_ = nullptr;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
