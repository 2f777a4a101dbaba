// What Impel keeps on each device between calls: the scratch pool, workbenches and result slots.
//
// None of it is freed at exit, when the runtime may be gone already.
#pragma once

#if __has_include(<sched.h>)
#include <sched.h>
#endif

#include <atomic>

#include "check.h"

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
/// It has two halves that start as zeros. Primitives use them in turn, and each one's kernel wipes
/// what the last left in the other half.
struct workbench {
  static constexpr std::size_t half_bytes = std::size_t{1} << 20;
  static constexpr std::size_t plain_bytes = std::size_t{8} << 20;
  static constexpr std::size_t bytes = 2 * half_bytes + plain_bytes;

  workbench* next;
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
    const lock held(store.busy_);
    bool was_reset = false;
    check(store.resets_.check(was_reset));
    if (was_reset) store.forget_all(device);
    return store;
  }

  /// Runs `allocate`, and again after giving back idle scratch if memory was short.
  template <class Allocate>
  void allocate_with_room(std::size_t bytes, Allocate allocate) {
    status_t status = allocate();
    if (status == out_of_memory) {
      discard(status);
      free_idle_memory();
      status = allocate();
    }
    check_allocation(status, bytes);
  }

  /// Stream-ordered scratch, to be freed on the same stream.
  void* take_from_pool(std::size_t bytes, stream_t stream) {
    const auto from = pool();
    void* memory = nullptr;
    allocate_with_room(
        bytes, [&] { return IMPEL_GPU(MallocFromPoolAsync)(&memory, bytes, from, stream); });
    return memory;
  }

  /// Null when memory is short: a call can do without.
  workbench* take_workbench() {
    if (workbench* idle = pop(workbenches_)) return idle;
    void* memory = nullptr;
    const status_t status = IMPEL_GPU(Malloc)(&memory, workbench::bytes);
    if (status == out_of_memory) {
      discard(status);
      return nullptr;
    }
    check(status);
    return new workbench{
        nullptr, static_cast<char*>(memory), {workbench::half_bytes, workbench::half_bytes}, 0};
  }

  pinned_block* take_pinned(std::size_t bytes) {
    pinned_block* block = pop(pinned_);
    if (block && block->bytes >= bytes) return block;
    if (block) discard(pinned_free(block->data));
    delete block;
    bytes = round_up<std::size_t>(bytes, 4096);
    void* memory = nullptr;
    check_allocation(pinned_malloc(&memory, bytes), bytes);
    return new pinned_block{nullptr, memory, bytes};
  }

  /// The work that used it must have ended.
  void give_back(workbench* bench) { push(workbenches_, bench); }
  void give_back(pinned_block* block) { push(pinned_, block); }

 private:
  using pool_t = IMPEL_GPU(MemPool_t);
  static constexpr int max_devices = 64;
  /// The pool keeps at most this share of the device's memory while idle.
  static constexpr std::size_t idle_share = 16;

  // <mutex> is slow to compile. The holder may be waiting for the runtime, or for a core.
  class lock {
   public:
    explicit lock(std::atomic<bool>& busy) : busy_(busy) {
      while (busy_.exchange(true, std::memory_order_acquire)) {
#if __has_include(<sched.h>)
        sched_yield();
#endif
      }
    }
    lock(const lock&) = delete;
    lock& operator=(const lock&) = delete;
    ~lock() { busy_.store(false, std::memory_order_release); }

   private:
    std::atomic<bool>& busy_;
  };

  template <class Node>
  Node* pop(Node*& list) {
    const lock held(busy_);
    Node* node = list;
    if (node) list = node->next;
    return node;
  }

  template <class Node>
  void push(Node*& list, Node* node) {
    const lock held(busy_);
    node->next = list;
    list = node;
  }

  void free_idle_memory() {
    while (workbench* idle = pop(workbenches_)) {
      discard(IMPEL_GPU(Free)(idle->data));
      delete idle;
    }
    if (const pool_t pool = pool_.load()) {
      check(IMPEL_GPU(DeviceSynchronize)());
      check(IMPEL_GPU(MemPoolTrimTo)(pool, 0));
    }
  }

  void forget_all(int device) {
    device_ = device;
    pool_ = nullptr;
    while (workbenches_) delete std::exchange(workbenches_, workbenches_->next);
    while (pinned_) delete std::exchange(pinned_, pinned_->next);
  }

  pool_t pool() {
    if (const pool_t made = pool_.load()) return made;
    const lock held(busy_);
    if (const pool_t made = pool_.load()) return made;
    std::size_t free_bytes = 0;
    std::size_t total_bytes = 0;
    check(IMPEL_GPU(MemGetInfo)(&free_bytes, &total_bytes));
    IMPEL_GPU(MemPoolProps) properties{};
    properties.allocType = IMPEL_GPU(MemAllocationTypePinned);
    properties.location.type = IMPEL_GPU(MemLocationTypeDevice);
    properties.location.id = device_;
    pool_t made = nullptr;
    check(IMPEL_GPU(MemPoolCreate)(&made, &properties));
    pool_ = made;
    std::uint64_t kept_bytes = total_bytes / idle_share;
    check(
        IMPEL_GPU(MemPoolSetAttribute)(made, IMPEL_GPU(MemPoolAttrReleaseThreshold), &kept_bytes));
    return made;
  }

  std::atomic<bool> busy_{false};
  reset_detector resets_;
  int device_ = 0;
  std::atomic<pool_t> pool_{nullptr};
  workbench* workbenches_ = nullptr;
  pinned_block* pinned_ = nullptr;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
