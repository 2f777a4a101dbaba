// The long-lived memory of vectors and malloc. Freeing waits for every stream, as the runtime's
// own free does, and never throws, so a static vector can outlive the runtime.
#pragma once

#include "../../../core/vector_watch.h"
#include "../../../execution/systems.h"
#include "device_store.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// What the runtime's allocations are aligned to.
inline constexpr std::size_t runtime_alignment = 256;

struct storage {
  static int current_device() { return gpu::current_device(); }

  /// While the result lives, storage is allocated on the device of the policy's stream.
  template <class Policy>
  static on_device_of select_device(const Policy& policy) {
    return on_device_of(detail::settings_of<gpu_settings<stream_t>>(policy).stream);
  }

  IMPEL_OUT_OF_LINE static void* allocate_storage(std::size_t bytes, std::size_t alignment) {
    if (alignment <= runtime_alignment) return allocate_block(bytes);
    // The distance to the true start is kept just before the aligned one.
    char* start = static_cast<char*>(allocate_block(bytes + alignment));
    const std::size_t gap = alignment - reinterpret_cast<std::uintptr_t>(start) % alignment;
    const status_t status = IMPEL_GPU(Memcpy)(start + gap - sizeof gap, &gap, sizeof gap,
                                              IMPEL_GPU(MemcpyHostToDevice));
    if (status != IMPEL_GPU(Success)) discard(IMPEL_GPU(Free)(start));
    check(status);
    return start + gap;
  }

  /// `bytes` is 0 for what malloc gave, which goes straight back to the runtime.
  IMPEL_OUT_OF_LINE static void free_storage(void* memory, std::size_t bytes,
                                             std::size_t alignment) noexcept {
    if (!memory) return;
    std::size_t gap = 0;
    if (alignment > runtime_alignment) {
      discard(IMPEL_GPU(Memcpy)(&gap, static_cast<char*>(memory) - sizeof gap, sizeof gap,
                                IMPEL_GPU(MemcpyDeviceToHost)));
    }
    void* start = static_cast<char*>(memory) - gap;
    if (bytes == 0 || !keep_for_reuse(start)) discard(IMPEL_GPU(Free)(start));
  }

  static void free_in_order(void* memory, stream_t stream,
                            stream_t usual_stream = default_stream()) noexcept {
    if (memory) device_store::give_back_for_vector(memory, resolve(stream, usual_stream));
  }

  static void* allocate_managed(std::size_t bytes) {
    void* memory = nullptr;
    device_store::current().allocate_with_room(
        bytes, [&] { return IMPEL_GPU(MallocManaged)(&memory, bytes); });
    return memory;
  }

  static void free_managed(void* memory) noexcept { discard(IMPEL_GPU(Free)(memory)); }

  static void* allocate_pinned(std::size_t bytes) {
    void* memory = nullptr;
    check_allocation(pinned_malloc(&memory, bytes), bytes);
    return memory;
  }

  static void free_pinned(void* memory) noexcept { discard(pinned_free(memory)); }

 private:
  IMPEL_OUT_OF_LINE static void* allocate_block(std::size_t bytes) {
    device_store& store = device_store::current();
    void* memory = store.take_idle_block(bytes);
    if (!memory) store.allocate_with_room(bytes, [&] { return IMPEL_GPU(Malloc)(&memory, bytes); });
    return memory;
  }

  /// A program with checks keeps nothing, so that sanitizers see each block's life.
  static bool keep_for_reuse(void* start) noexcept {
    if (watcher_of_vectors) return false;
    const allocation_facts facts = look_up_allocation(start);
    try {
      return facts.is_current && device_store::current().keep_block(start, facts);
    } catch (...) {
      return false;
    }
  }
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
