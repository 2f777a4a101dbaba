// The freed memory of vectors on one device, kept for the next vector of about the same size.
//
// Each block is a whole allocation of the runtime's, so it serves IPC and peers as a new one would.
#pragma once

#include "../runtime/device.h"
#include "spin_lock.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// Blocks are known by what the runtime says of them, and no list of those in use is kept. So one
/// library may free another's, and one that went with its context is never touched.
class block_cache {
 public:
  /// An idle block that suits `bytes`, or null.
  void* take(std::size_t bytes) {
    block best;
    {
      const spin_lock held(busy_);
      const std::size_t most = bytes + bytes / (8 * slack_step) * slack_step;
      int found = -1;
      for (int i = 0; i < count_; ++i) {
        const std::size_t size = idle_[i].bytes;
        if (size >= bytes && size <= most && (found < 0 || size <= idle_[found].bytes)) found = i;
      }
      if (found < 0) return nullptr;
      best = remove(found);
    }
    const allocation_facts facts = look_up_allocation(best.start);
    if (facts.id == best.id && facts.is_current) return best.start;
    release(best);
    return nullptr;
  }

  /// Waits for every stream, and then keeps the allocation at `start`, with at most `limit` bytes
  /// in all. Returns false if the caller is to free it after all.
  bool keep(void* start, const allocation_facts& facts, std::size_t limit) {
    const std::size_t room = lesser(limit, device_bytes() / idle_share);
    if (footprint(facts.bytes) > room || !wait_as_a_free_does()) return false;
    for (;;) {
      block oldest;
      {
        const spin_lock held(busy_);
        if (count_ < capacity && bytes_ + footprint(facts.bytes) <= room) {
          idle_[count_++] = {start, facts.bytes, facts.id};
          bytes_ += footprint(facts.bytes);
          return true;
        }
        oldest = remove(0);
      }
      release(oldest);
    }
  }

  std::size_t held() const { return bytes_; }

  IMPEL_COLD void trim() {
    for (bool is_last = false; !is_last;) {
      block next;
      {
        const spin_lock held(busy_);
        is_last = count_ == 0;
        next = is_last ? std::exchange(anchor_, {}) : remove(0);
      }
      release(next);
    }
  }

 private:
  static constexpr int capacity = 64;
  /// Idle blocks take at most this share of the device's memory.
  static constexpr std::size_t idle_share = 100;
  /// A block may be an eighth larger than its vector, in these steps.
  static constexpr std::size_t slack_step = std::size_t{8} << 10;
  /// The runtime maps memory in pages of this size, which only small allocations share.
  static constexpr std::size_t page_bytes = std::size_t{2} << 20;

  struct block {
    void* start = nullptr;
    std::size_t bytes = 0;
    std::uint64_t id = 0;
  };

  static std::size_t footprint(std::size_t bytes) {
    return bytes > page_bytes / 2 ? round_up(bytes, page_bytes) : bytes;
  }

  IMPEL_OUT_OF_LINE static void release(const block& idle) {
    if (idle.start && look_up_allocation(idle.start).id == idle.id)
      discard(IMPEL_GPU(Free)(idle.start));
  }

  IMPEL_OUT_OF_LINE block remove(int index) {
    const block removed = idle_[index];
    for (--count_; index < count_; ++index) idle_[index] = idle_[index + 1];
    bytes_ -= footprint(removed.bytes);
    return removed;
  }

  std::size_t device_bytes() {
    if (device_bytes_ == 0) {
      std::size_t free_bytes = 0;
      std::size_t total_bytes = 0;
      if (is_answered(IMPEL_GPU(MemGetInfo)(&free_bytes, &total_bytes)))
        device_bytes_ = total_bytes;
    }
    return device_bytes_;
  }

  /// Frees one byte. A plain wait for the device would invalidate every capture in progress, even
  /// those that allow a free.
  bool wait_as_a_free_does() {
    void* token = nullptr;
    return drop_anchor() && is_answered(IMPEL_GPU(Malloc)(&token, 1)) &&
           is_answered(IMPEL_GPU(Free)(token));
  }

  bool drop_anchor() {
    {
      const spin_lock held(busy_);
      if (anchor_.start) return true;
    }
    block fresh;
    if (!is_answered(IMPEL_GPU(Malloc)(&fresh.start, 1))) return false;
    fresh.id = look_up_allocation(fresh.start).id;
    if (fresh.id != 0) {
      const spin_lock held(busy_);
      if (!anchor_.start) std::swap(anchor_, fresh);
    }
    return !fresh.start || is_answered(IMPEL_GPU(Free)(fresh.start));
  }

  /// Never held over a call of the runtime.
  std::atomic<bool> busy_{false};
  std::atomic<std::size_t> bytes_{0};
  std::atomic<std::size_t> device_bytes_{0};
  /// One byte that keeps a page mapped, so that allocating and freeing another is quick.
  block anchor_;
  int count_ = 0;
  /// The oldest is first.
  block idle_[capacity];
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
