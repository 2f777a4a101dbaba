// One call's stream, scratch memory and waiting.
#pragma once

#include "../primitives.h"
#include "storage.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// Memory that the next kernel is to fill with zeros on its way.
struct wipe_order {
  std::uint64_t* words = nullptr;
  unsigned count = 0;
};

class context : public storage {
 public:
  template <class T>
  class result_slot;

  template <class Policy>
  explicit context(Policy& policy)
      : settings_(settings_of<gpu_settings<stream_t>>(policy)),
        source_(scratch_source_of(policy)) {}

  context(const context&) = delete;
  context& operator=(const context&) = delete;

  ~context() {
    if (!bench_) return;
    settle();
    store_->give_back(bench_);
  }

  /// The stream, for work about to be put on it.
  stream_t enqueue() {
    pending_ = true;
    ends_with_kernel_ = false;
    return settings_.stream;
  }

  /// Whether the last thing that this call put on the stream is a kernel of Impel's.
  bool ends_with_kernel() const { return ends_with_kernel_; }

  void wait() {
    pending_ = false;
    check(IMPEL_GPU(StreamSynchronize)(settings_.stream));
  }

  void finish() {
    if (settings_.waits && pending_) wait();
  }

  bool is_deterministic() const { return settings_.is_deterministic; }

  static bool can_reach(const void* address) { return is_known_to_runtime(address); }

  int multiprocessors() { return attribute(multiprocessors_attribute, multiprocessors_); }

  /// The most that one block may use for its tile.
  int shared_bytes() {
    return attribute(shared_memory_attribute, shared_bytes_) - reserved_shared_bytes;
  }

  scratch_block allocate(std::size_t bytes, std::size_t alignment) {
    scratch_block block{nullptr, nullptr, bytes, larger(alignment, runtime_alignment)};
    if (source_) {
      block.data = source_.take_aligned(bytes, block.alignment, block.origin);
      if (!block.origin) throw bad_alloc(bytes, call_name::current());
      return block;
    }
    const std::size_t padded =
        round_up(bytes, runtime_alignment) + (block.alignment - runtime_alignment);
    void* start = nullptr;
    if (padded <= workbench::plain_bytes - bench_used_ && has_bench()) {
      start = bench_->plain() + bench_used_;
      bench_used_ += padded;
      ++bench_blocks_;
    } else {
      start = block.origin = store().take_from_pool(padded, enqueue());
    }
    block.data = align_up(start, block.alignment);
    return block;
  }

  void deallocate(const scratch_block& block) noexcept {
    if (source_) {
      // The allocator may hand the memory to another stream at once.
      if (settings_.waits) wait_without_throwing();
      source_.give_back_aligned(block.origin, block.bytes, block.alignment);
    } else if (block.origin) {
      discard(IMPEL_GPU(FreeAsync)(block.origin, settings_.stream));
    } else if (--bench_blocks_ == 0) {
      bench_used_ = 0;
    }
  }

  /// Zeros from the workbench for the next kernels, good until this is called again; or null.
  void* take_bench_zeros(std::size_t bytes) {
    if (bytes > workbench::half_bytes || !has_bench()) return nullptr;
    const int turn = bench_->turn ^= 1;
    if (bench_->dirty_bytes[turn] != 0) clear(bench_->half(turn), bench_->dirty_bytes[turn]);
    bench_->dirty_bytes[turn] = round_up(bytes, sizeof(std::uint64_t));
    return bench_->half(turn);
  }

  /// What the workbench's idle half needs, if a grid of `threads` can do it in a few stores each.
  wipe_order wipe_for(index_t threads) const {
    if (!bench_) return {};
    const int idle = bench_->turn ^ 1;
    const auto words = static_cast<unsigned>(bench_->dirty_bytes[idle] / sizeof(std::uint64_t));
    if (words > 64 * threads) return {};
    return {reinterpret_cast<std::uint64_t*>(bench_->half(idle)), words};
  }

  void note_launched(wipe_order wipe) {
    ends_with_kernel_ = true;
    if (wipe.count != 0) bench_->dirty_bytes[bench_->turn ^ 1] = 0;
  }

  void clear(void* memory, std::size_t bytes) {
    check(IMPEL_GPU(MemsetAsync)(memory, 0, bytes, enqueue()));
  }

  /// Either side may be host memory.
  void transfer(void* to, const void* from, std::size_t bytes) {
    check(IMPEL_GPU(MemcpyAsync)(to, from, bytes, IMPEL_GPU(MemcpyDefault), enqueue()));
  }

 private:
  template <class Attribute>
  static int attribute(Attribute which, int& known) {
    if (known == 0) check(IMPEL_GPU(DeviceGetAttribute)(&known, which, current_device()));
    return known;
  }

  device_store& store() {
    if (!store_) store_ = &device_store::current();
    return *store_;
  }

  /// Only a call that waits knows when its workbench is free again.
  bool has_bench() {
    if (!bench_ && settings_.waits && !source_) bench_ = store().take_workbench();
    return bench_ != nullptr;
  }

  /// A failure stays pending, for the wait that ends the call to report.
  void wait_without_throwing() noexcept {
    if (pending_) pending_ = IMPEL_GPU(StreamSynchronize)(settings_.stream) != IMPEL_GPU(Success);
  }

  /// Ends the work of a call that an exception cut short, before its memory is reused.
  void settle() noexcept {
    if (pending_) discard(IMPEL_GPU(StreamSynchronize)(settings_.stream));
    pending_ = false;
  }

  gpu_settings<stream_t> settings_;
  scratch_source source_;
  bool pending_ = false;
  bool ends_with_kernel_ = false;
  int multiprocessors_ = 0;
  int shared_bytes_ = 0;
  device_store* store_ = nullptr;
  workbench* bench_ = nullptr;
  std::size_t bench_used_ = 0;
  int bench_blocks_ = 0;
};

/// The kernel writes the result straight to pinned memory, so no copy follows it.
template <class T>
class context::result_slot {
 public:
  explicit result_slot(context& call)
      : call_(call), block_(call.store().take_pinned(sizeof(T) + alignof(T))) {
    call.settings_.waits = true;
  }

  result_slot(const result_slot&) = delete;
  result_slot& operator=(const result_slot&) = delete;

  ~result_slot() {
    call_.settle();
    call_.store_->give_back(block_);
  }

  construct_sink<T> sink() const { return {place()}; }

  T take() {
    if (call_.pending_) call_.wait();
    T value(std::move(*place()));
    detail::destroy(place());
    return value;
  }

 private:
  T* place() const { return static_cast<T*>(align_up(block_->data, alignof(T))); }

  context& call_;
  pinned_block* block_;
};

/// Scratch that starts as zeros. A primitive holds one at a time.
class zeroed_scratch {
 public:
  zeroed_scratch(context& call, std::size_t bytes)
      : data_(bytes == 0 ? nullptr : call.take_bench_zeros(bytes)),
        fresh_(call, data_ ? 0 : static_cast<index_t>(bytes)) {
    if (!fresh_.data()) return;
    data_ = fresh_.data();
    call.clear(data_, bytes);
  }

  template <class T>
  T* as() const {
    return static_cast<T*>(data_);
  }

 private:
  void* data_;
  scratch<char, context> fresh_;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
