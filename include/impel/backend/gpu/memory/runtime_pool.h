// One of the runtime's stream-ordered pools, made when it is first needed.
#pragma once

#include "../runtime/device.h"
#include "spin_lock.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// The most that a pool on the current device keeps while idle: a share of the device's memory.
inline status_t find_idle_limit(std::size_t most_kept, std::size_t& bytes) {
  constexpr std::size_t idle_share = 16;
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  const status_t status = IMPEL_GPU(MemGetInfo)(&free_bytes, &total_bytes);
  bytes = lesser(total_bytes / idle_share, most_kept);
  return status;
}

/// The pool's device must be current in every call.
class runtime_pool {
 public:
  using handle_t = IMPEL_GPU(MemPool_t);

  /// CUDA's pools grow by multiples of this.
  static constexpr std::size_t step_bytes = std::size_t{32} << 20;

  handle_t handle() {
    if (const handle_t made = handle_.load()) return made;
    const spin_lock held(busy_);
    if (const handle_t made = handle_.load()) return made;
    const relaxed_capture allowed;
    IMPEL_GPU(MemPoolProps) properties{};
    properties.allocType = IMPEL_GPU(MemAllocationTypePinned);
    properties.location.type = IMPEL_GPU(MemLocationTypeDevice);
    properties.location.id = current_device();
    handle_t made = nullptr;
    check(IMPEL_GPU(MemPoolCreate)(&made, &properties));
    if (const status_t status = set_threshold(made, most_kept_); status != IMPEL_GPU(Success)) {
      discard(IMPEL_GPU(MemPoolDestroy)(made));
      check(status);
    }
    return handle_ = made;
  }

  /// The bytes that it has from the runtime, in use or not.
  std::size_t held() const {
    std::uint64_t bytes = 0;
    if (const handle_t made = handle_.load()) {
      check(IMPEL_GPU(MemPoolGetAttribute)(made, IMPEL_GPU(MemPoolAttrReservedMemCurrent), &bytes));
    }
    return bytes;
  }

  void keep_at_most(std::size_t bytes) {
    const spin_lock held(busy_);
    if (const handle_t made = handle_.load()) check(set_threshold(made, bytes));
    most_kept_ = bytes;
  }

  /// Gives back what is idle, which takes a wait for the whole device. What a capture took from the
  /// pool lies with the device's graph memory.
  IMPEL_COLD void trim() {
    const handle_t made = handle_.load();
    if (!made) return;
    check(IMPEL_GPU(DeviceSynchronize)());
    check(IMPEL_GPU(MemPoolTrimTo)(made, 0));
    check(trim_graph_memory(current_device()));
  }

  /// After a device reset.
  void forget() { handle_ = nullptr; }

 private:
  static status_t set_threshold(handle_t pool, std::size_t most_kept) {
    std::size_t bytes = 0;
    const status_t status = find_idle_limit(most_kept, bytes);
    if (status != IMPEL_GPU(Success)) return status;
    std::uint64_t kept = bytes;
    return IMPEL_GPU(MemPoolSetAttribute)(pool, IMPEL_GPU(MemPoolAttrReleaseThreshold), &kept);
  }

  std::atomic<bool> busy_{false};
  std::atomic<handle_t> handle_{nullptr};
  std::size_t most_kept_ = ~std::size_t{0};
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
