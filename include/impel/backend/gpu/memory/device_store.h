// What Impel keeps on each device between calls: the scratch pool, slabs, result slots, the idle
// blocks of vectors, and the ring for pageable copies.
//
// None of it is freed at exit, when the runtime may be gone already.
#pragma once

#include "../../common/scratch_meter.h"
#include "block_cache.h"
#include "ordered_pool.h"
#include "scratch_slab.h"
#include "staging.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// Pinned host memory that a kernel writes a result to.
struct pinned_block {
  pinned_block* next;
  void* data;
  std::size_t bytes;
};

class device_store {
 public:
  /// The store of the current device, emptied if the device was reset.
  IMPEL_OUT_OF_LINE static device_store& current() {
    static std::atomic<device_store*> stores[max_devices];
    const int device = current_device();
    check(device < max_devices ? IMPEL_GPU(Success) : IMPEL_GPU(ErrorInvalidDevice));
    if (!stores[device].load()) {
      auto* const fresh = new device_store;
      device_store* none = nullptr;
      if (!stores[device].compare_exchange_strong(none, fresh)) delete fresh;
    }
    device_store& store = *stores[device].load();
    if (!store.resets_.is_intact() || store.is_renewing_.load()) store.renew();
    return store;
  }

  /// Runs `allocate`, and again after giving back idle scratch if memory was short. That takes a
  /// wait, so it is not tried while `stream` is being captured.
  template <class Allocate>
  void allocate_with_room(std::size_t bytes, Allocate allocate, stream_t stream = legacy_stream()) {
    status_t status = allocate();
    if (status == out_of_memory && !is_capturing(stream)) {
      discard(status);
      trim();
      status = allocate();
    }
    check_allocation(status, bytes);
  }

  /// Stream-ordered scratch, to be given back on the same stream.
  IMPEL_OUT_OF_LINE void* take_scratch(std::size_t bytes, stream_t stream) {
    if (!meter_.try_reserve(bytes)) throw meter_.over_limit(bytes);
    try {
      void* memory = take_from(scratch_, bytes, stream);
      meter_.note_peak();
      if (!has_outgrown_limit(stream)) return memory;
      return_scratch(memory, stream);
      scratch_.trim();
      blocks_.trim();
      return take_from(scratch_, bytes, stream);
    } catch (...) {
      meter_.give_back(bytes);
      throw;
    }
  }

  void give_back_scratch(void* memory, std::size_t bytes, stream_t stream) noexcept {
    return_scratch(memory, stream);
    meter_.give_back(bytes);
  }

  /// Stream-ordered memory that outlives calls, and so is no part of the scratch pool.
  void* take_for_vector(std::size_t bytes, stream_t stream) {
    return take_from(vectors_, bytes, stream);
  }

  IMPEL_OUT_OF_LINE static void give_back_for_vector(void* memory, stream_t stream) noexcept {
    ordered_pool::give_back(memory, stream, []() -> ordered_pool& { return current().vectors_; });
  }

  /// For callers that may wait: frees what the pools keep beyond their limits.
  IMPEL_OUT_OF_LINE void shed() noexcept {
    scratch_.shed();
    vectors_.shed();
  }

  void* take_idle_block(std::size_t bytes) { return blocks_.take(bytes); }

  /// Returns false if the caller is to free it.
  bool keep_block(void* start, const allocation_facts& facts) {
    shed();
    if (meter_.limit() != scratch_meter::no_limit && held() + facts.bytes > meter_.limit())
      return false;
    return blocks_.keep(start, facts, meter_.limit() / minor_share);
  }

  staging_ring& staging() { return staging_; }

  /// One for work on `stream`. Null when memory is short: a call can do without.
  IMPEL_OUT_OF_LINE scratch_slab* take_slab(stream_t stream, bool waits) {
    const void* const name = queued_use::name_of(stream);
    scratch_slab* slab = pop(slabs_, [&](const auto& each) { return each.use.queue == name; });
    if (!slab) slab = pop(slabs_, [](const auto& each) { return !each.use.queue; });
    if (!slab) slab = pop_oldest_slab();
    if (const status_t status = slab ? slab->use.open_to(stream) : IMPEL_GPU(Success);
        status != IMPEL_GPU(Success)) {
      push(slabs_, std::exchange(slab, nullptr));
      if (status != IMPEL_GPU(ErrorNotReady)) check(status);
    }
    if (!slab && (waits || slab_count_ < most_queued_slabs)) slab = new_slab();
    if (!slab || meter_.try_take(scratch_slab::bytes)) return slab;
    push(slabs_, slab);
    return nullptr;
  }

  /// The runtime's allocation is slow, so one page makes many blocks.
  IMPEL_OUT_OF_LINE pinned_block* take_pinned(std::size_t bytes) {
    if (auto* idle = pop(pinned_, [&](const auto& each) { return each.bytes >= bytes; }))
      return idle;
    const std::size_t each = round_up<std::size_t>(larger<std::size_t>(bytes, 1), 256);
    const std::size_t total = round_up<std::size_t>(each, 4096);
    void* memory = nullptr;
    const relaxed_capture allowed;
    check_allocation(pinned_malloc(&memory, total), total);
    for (std::size_t offset = each; offset + each <= total; offset += each) {
      push(pinned_, new pinned_block{nullptr, static_cast<char*>(memory) + offset, each});
    }
    return new pinned_block{nullptr, memory, each};
  }

  /// The work that used it must have ended, unless it is a slab that was left queued.
  void give_back(scratch_slab* slab) {
    meter_.give_back(scratch_slab::bytes);
    push(slabs_, slab);
  }
  void give_back(pinned_block* block) { push(pinned_, block); }

  scratch_meter& meter() { return meter_; }

  std::size_t held() const {
    return scratch_.held() + slab_count_.load() * scratch_slab::bytes + blocks_.held();
  }

  void set_limit(std::size_t bytes) {
    const std::size_t pool_bytes = bytes - bytes / minor_share * 2;
    scratch_.keep_at_most(pool_bytes);
    meter_.set_limit(bytes);
    if (held() > pool_bytes || !has_room_for_slabs(slab_count_) ||
        blocks_.held() > bytes / minor_share)
      trim();
  }

  /// Gives back all idle device memory, which takes a wait for the whole device.
  IMPEL_COLD void trim() {
    while (scratch_slab* idle = pop_oldest_slab()) {
      discard(IMPEL_GPU(Free)(idle->data));
      idle->use.destroy_event();
      delete idle;
      --slab_count_;
    }
    blocks_.trim();
    scratch_.trim();
    vectors_.trim();
  }

  /// The store of futures' cells: null until the first asynchronous call, and again after a reset.
  std::atomic<void*> results{nullptr};

 private:
  static constexpr int max_devices = 64;
  /// Slabs hold at most this share of the pool's limit, and so do idle blocks.
  static constexpr std::size_t minor_share = 8;

  /// Calls that do not wait make no more than this many slabs, however many streams are busy.
  static constexpr std::size_t most_queued_slabs = 8;

  /// The newest idle one that suits, or null.
  template <class Node, class Suits>
  Node* pop(Node*& list, Suits suits) {
    const spin_lock held(busy_);
    Node** link = &list;
    while (*link && !suits(**link)) link = &(*link)->next;
    return *link ? std::exchange(*link, (*link)->next) : nullptr;
  }

  scratch_slab* pop_oldest_slab() {
    return pop(slabs_, [](const scratch_slab& each) { return !each.next; });
  }

  template <class Node>
  void push(Node*& list, Node* node) {
    const spin_lock held(busy_);
    node->next = list;
    list = node;
  }

  IMPEL_OUT_OF_LINE void* take_from(ordered_pool& pool, std::size_t bytes, stream_t stream) {
    void* memory = nullptr;
    allocate_with_room(
        bytes, [&] { return pool.take(memory, bytes, stream); }, stream);
    return memory;
  }

  IMPEL_OUT_OF_LINE void return_scratch(void* memory, stream_t stream) noexcept {
    ordered_pool::give_back(memory, stream, [&]() -> ordered_pool& { return scratch_; });
  }

  /// Blocks that were given back on other streams are not free until those streams catch up, so the
  /// pool can grow past the bytes that are counted as in use.
  bool has_outgrown_limit(stream_t stream) const {
    if (meter_.limit() == scratch_meter::no_limit || is_capturing(stream)) return false;
    const std::size_t bytes = held();
    return bytes - lesser(bytes, meter_.limit()) > runtime_pool::step_bytes;
  }

  bool has_room_for_slabs(std::size_t count) const {
    return count * scratch_slab::bytes <= meter_.limit() / minor_share;
  }

  IMPEL_COLD scratch_slab* new_slab() {
    if (!has_room_for_slabs(slab_count_ + 1)) return nullptr;
    void* memory = nullptr;
    const relaxed_capture allowed;
    const status_t status = IMPEL_GPU(Malloc)(&memory, scratch_slab::bytes);
    if (status == out_of_memory) {
      discard(status);
      return nullptr;
    }
    check(status);
    ++slab_count_;
    return new scratch_slab{static_cast<char*>(memory)};
  }

  /// On first use, and after a device reset.
  IMPEL_COLD void renew() {
    const spin_lock held(busy_);
    const relaxed_capture allowed;
    is_renewing_ = true;
    bool was_reset = false;
    check(resets_.check(was_reset));
    if (was_reset) {
      scratch_.forget();
      vectors_.forget();
      blocks_.trim();
      staging_.forget();
      slab_count_ = 0;
      results = nullptr;
      while (slabs_) delete std::exchange(slabs_, slabs_->next);
      while (pinned_) delete std::exchange(pinned_, pinned_->next);
    }
    is_renewing_ = false;
  }

  std::atomic<bool> busy_{false};
  std::atomic<bool> is_renewing_{false};
  reset_detector resets_;
  scratch_meter meter_;
  ordered_pool scratch_;
  ordered_pool vectors_;
  block_cache blocks_;
  staging_ring staging_;
  std::atomic<std::size_t> slab_count_{0};
  scratch_slab* slabs_ = nullptr;
  pinned_block* pinned_ = nullptr;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
