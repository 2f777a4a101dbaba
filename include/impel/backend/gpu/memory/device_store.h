// What Impel keeps on each device between calls: the scratch pool, slabs and result slots.
//
// None of it is freed at exit, when the runtime may be gone already.
#pragma once

#include "../../common/scratch_meter.h"
#include "ordered_pool.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// Pinned host memory that a kernel writes a result to.
struct pinned_block {
  pinned_block* next;
  void* data;
  std::size_t bytes;
};

/// Device memory for one blocking call at a time, which spares it allocating and clearing.
///
/// It has two halves that start as zeros. Primitives use them in turn, and each one's kernel clears
/// what the last left in the other half.
struct scratch_slab {
  static constexpr std::size_t half_bytes = std::size_t{1} << 20;
  static constexpr std::size_t plain_bytes = std::size_t{8} << 20;
  static constexpr std::size_t bytes = 2 * half_bytes + plain_bytes;

  scratch_slab* next;
  char* data;
  std::size_t dirty_bytes[2];
  int turn;

  char* half(int which) const { return data + static_cast<std::size_t>(which) * half_bytes; }
  char* plain() const { return data + 2 * half_bytes; }
};

class device_store {
 public:
  /// The store of the current device, emptied if the device was reset.
  static device_store& current() {
    static device_store stores[max_devices];
    const int device = current_device();
    check(device < max_devices ? IMPEL_GPU(Success) : IMPEL_GPU(ErrorInvalidDevice));
    device_store& store = stores[device];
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
  void* take_scratch(std::size_t bytes, stream_t stream) {
    if (!meter_.try_take(bytes)) throw meter_.over_limit(bytes);
    try {
      void* memory = take_from(scratch_, bytes, stream);
      if (!has_outgrown_limit(stream)) return memory;
      discard(IMPEL_GPU(FreeAsync)(memory, stream));
      scratch_.trim();
      return take_from(scratch_, bytes, stream);
    } catch (...) {
      meter_.give_back(bytes);
      throw;
    }
  }

  void give_back_scratch(void* memory, std::size_t bytes, stream_t stream) noexcept {
    discard(IMPEL_GPU(FreeAsync)(memory, stream));
    meter_.give_back(bytes);
  }

  /// Stream-ordered memory that outlives calls, and so is no part of the scratch pool.
  void* take_for_vector(std::size_t bytes, stream_t stream) {
    return take_from(vectors_, bytes, stream);
  }

  /// Null when memory is short: a call can do without.
  scratch_slab* take_slab() {
    scratch_slab* slab = pop(slabs_, 0);
    if (!slab) slab = new_slab();
    if (!slab || meter_.try_take(scratch_slab::bytes)) return slab;
    push(slabs_, slab);
    return nullptr;
  }

  /// The runtime's allocation is slow, so one page makes many blocks.
  pinned_block* take_pinned(std::size_t bytes) {
    if (pinned_block* idle = pop(pinned_, bytes)) return idle;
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

  /// The work that used it must have ended.
  void give_back(scratch_slab* slab) {
    meter_.give_back(scratch_slab::bytes);
    push(slabs_, slab);
  }
  void give_back(pinned_block* block) { push(pinned_, block); }

  scratch_meter& meter() { return meter_; }

  std::size_t held() const { return scratch_.held() + slab_count_.load() * scratch_slab::bytes; }

  void set_limit(std::size_t bytes) {
    scratch_.keep_at_most(bytes - bytes / slab_share);
    meter_.set_limit(bytes);
    if (held() > bytes - bytes / slab_share || !has_room_for_slabs(slab_count_)) trim();
  }

  /// Gives back all idle device memory, which takes a wait for the whole device.
  void trim() {
    while (scratch_slab* idle = pop(slabs_, 0)) {
      discard(IMPEL_GPU(Free)(idle->data));
      delete idle;
      --slab_count_;
    }
    scratch_.trim();
    vectors_.trim();
  }

  /// The store of futures' cells: null until the first asynchronous call, and again after a reset.
  std::atomic<void*> results{nullptr};

 private:
  static constexpr int max_devices = 64;
  /// Slabs hold at most this share of the pool's limit.
  static constexpr std::size_t slab_share = 8;

  /// The first idle one of at least `bytes`, or null.
  template <class Node>
  Node* pop(Node*& list, std::size_t bytes) {
    const spin_lock held(busy_);
    Node** link = &list;
    while (*link && (*link)->bytes < bytes) link = &(*link)->next;
    return *link ? std::exchange(*link, (*link)->next) : nullptr;
  }

  template <class Node>
  void push(Node*& list, Node* node) {
    const spin_lock held(busy_);
    node->next = list;
    list = node;
  }

  void* take_from(ordered_pool& pool, std::size_t bytes, stream_t stream) {
    const auto from = pool.handle();
    void* memory = nullptr;
    allocate_with_room(
        bytes, [&] { return IMPEL_GPU(MallocFromPoolAsync)(&memory, bytes, from, stream); },
        stream);
    return memory;
  }

  /// Blocks that were given back on other streams are not free until those streams catch up, so the
  /// pool can grow past the bytes that are counted as in use.
  bool has_outgrown_limit(stream_t stream) const {
    if (meter_.limit() == scratch_meter::no_limit || is_capturing(stream)) return false;
    const std::size_t bytes = held();
    return bytes - lesser(bytes, meter_.limit()) > ordered_pool::step_bytes;
  }

  bool has_room_for_slabs(std::size_t count) const {
    return count * scratch_slab::bytes <= meter_.limit() / slab_share;
  }

  scratch_slab* new_slab() {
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
    return new scratch_slab{nullptr,
                            static_cast<char*>(memory),
                            {scratch_slab::half_bytes, scratch_slab::half_bytes},
                            0};
  }

  /// On first use, and after a device reset.
  void renew() {
    const spin_lock held(busy_);
    const relaxed_capture allowed;
    is_renewing_ = true;
    bool was_reset = false;
    check(resets_.check(was_reset));
    if (was_reset) {
      scratch_.forget();
      vectors_.forget();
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
  std::atomic<std::size_t> slab_count_{0};
  scratch_slab* slabs_ = nullptr;
  pinned_block* pinned_ = nullptr;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
