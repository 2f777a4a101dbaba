// One call's stream, scratch memory and waiting.
#pragma once

#include <cstring>

#include "../../../execution/arena.h"
#include "../../common/primitives.h"
#include "../memory/storage.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// Memory that the next kernel is to fill with zeros on its way.
struct deferred_clear {
  std::uint64_t* words = nullptr;
  unsigned count = 0;
};

/// The stream's device is current while a context lives.
///
/// Under a size query, and from the moment that a workspace runs out, the call is a dry run: it
/// goes on taking scratch, to learn how much it needs, and puts nothing on the stream.
class context : public storage {
 public:
  static constexpr bool shares_callers_memory = false;
  static constexpr bool one_thread_is_fast = false;
  static constexpr bool outlives_failure = false;
  static constexpr bool functors_throw = false;

  template <class T>
  class result_slot;
  class confinement;

  template <class Policy>
  IMPEL_OUT_OF_LINE explicit context(Policy& policy, stream_t usual_stream = default_stream())
      : settings_(detail::settings_of<gpu_settings<stream_t>>(policy)),
        source_(scratch_source_of(policy)),
        device_(settings_.stream),
        is_dry_run_(is_size_query()) {
    settings_.stream = resolve(settings_.stream, usual_stream);
  }

  context(const context&) = delete;
  context& operator=(const context&) = delete;

  IMPEL_OUT_OF_LINE ~context() {
    if (slab_) give_back_slab();
    if (store_ && has_waited_) store_->shed();
  }

  stream_t stream() const { return settings_.stream; }

  /// The stream, for work about to be put on it.
  stream_t enqueue() {
    if (is_dry_run_) refuse_dry_run();
    if (settings_.waits) will_wait();
    pending_ = true;
    ends_with_kernel_ = false;
    return settings_.stream;
  }

  /// Whether the last thing that this call put on the stream is a kernel of Impel's.
  bool ends_with_kernel() const { return ends_with_kernel_; }

  bool is_size_query() const { return source_.workspace && source_.workspace->is_query(); }
  bool is_dry_run() const { return is_dry_run_; }

  /// For a call that starts again with less scratch: whether it may take `bytes`. That ends the dry
  /// run of a workspace that has so many.
  bool resume_for(std::size_t bytes) {
    const arena* const space = source_.workspace;
    if (space && space->needed() + bytes <= space->size()) is_dry_run_ = false;
    return !is_dry_run_;
  }

  IMPEL_OUT_OF_LINE bool is_capturing() {
    if (capture_ == answer::unknown)
      capture_ = gpu::is_capturing(settings_.stream) ? answer::yes : answer::no;
    return capture_ == answer::yes;
  }

  /// Throws if the call could not wait, before its work becomes part of a graph.
  void will_wait() {
    if (is_capturing()) refuse_wait_in_capture();
  }

  IMPEL_OUT_OF_LINE void wait() {
    if (is_dry_run_) refuse_dry_run();
    will_wait();
    pending_ = false;
    has_waited_ = true;
    check(IMPEL_GPU(StreamSynchronize)(settings_.stream));
  }

  /// Every call must end here or in a slot's `take`, which report a workspace that ran out.
  IMPEL_OUT_OF_LINE void finish() {
    if (is_dry_run_ && !is_size_query()) refuse_dry_run();
    if (settings_.waits && pending_) wait();
  }

  bool waits() const { return settings_.waits; }

  /// Whether a call that needs no scratch may take some to save time. A workspace may have been
  /// sized for none, an allocator may be slow, and an allocation limits what a graph can do.
  bool has_spare_scratch() { return !source_ && !is_capturing(); }

  bool is_deterministic() const { return settings_.is_deterministic; }

  /// False for pageable host memory.
  bool reaches(const void* address) {
    address_facts facts;
    check(look_up_address(address, facts));
    return facts.is_known || (is_capturing() && is_allocated_in_capture(address, settings_.stream));
  }

  /// On AMD they are compute units.
  IMPEL_OUT_OF_LINE int multiprocessors() {
    if (multiprocessors_ == 0) check(count_multiprocessors(current_device(), multiprocessors_));
    return multiprocessors_;
  }

  /// The size of the L2 cache.
  int cache_bytes() { return attribute(cache_attribute, cache_bytes_); }

  index_t cheap_sort_length() { return tuning::cheap_sort_per_multiprocessor * multiprocessors(); }

  /// The most that one block may use for its tile.
  int shared_bytes() {
    return attribute(shared_memory_attribute, shared_bytes_) - reserved_shared_bytes;
  }

  IMPEL_OUT_OF_LINE scratch_block allocate(std::size_t bytes, std::size_t alignment) {
    scratch_block block{nullptr, nullptr, bytes, larger(alignment, runtime_alignment)};
    if (source_ && !source_.workspace) {
      block.data = source_.take_aligned(bytes, block.alignment, block.origin);
      if (!block.origin) throw bad_alloc(bytes, call_name::current());
      return block;
    }
    const std::size_t padded = padded_bytes(block);
    void* start = nullptr;
    if (source_.workspace) {
      start = block.origin = source_.workspace->take(padded);
      workspace_needed_ = larger(workspace_needed_, source_.workspace->needed());
      is_dry_run_ = is_dry_run_ || source_.workspace->overflows();
    } else if (padded <= scratch_slab::plain_bytes - slab_used_ && has_slab()) {
      start = slab_->plain() + slab_used_;
      slab_used_ += padded;
      ++slab_blocks_;
    } else {
      start = block.origin = store().take_scratch(padded, enqueue());
    }
    block.data = align_up(start, block.alignment);
    return block;
  }

  IMPEL_OUT_OF_LINE void deallocate(const scratch_block& block) noexcept {
    if (source_.workspace) {
      source_.workspace->give_back(block.origin, padded_bytes(block));
    } else if (source_) {
      // The allocator may hand the memory to another stream at once.
      if (settings_.waits) wait_without_throwing();
      source_.give_back_aligned(block.origin, block.bytes, block.alignment);
    } else if (block.origin) {
      store_->give_back_scratch(block.origin, padded_bytes(block), settings_.stream);
    } else if (--slab_blocks_ == 0) {
      slab_used_ = 0;
    }
  }

  /// Memory for a vector, which the stream's later work may use.
  void* allocate_in_order(std::size_t bytes) {
    return bytes == 0 ? nullptr : store().take_for_vector(bytes, settings_.stream);
  }

  /// Zeros from the slab for the next kernels, good until this is called again; or null.
  void* take_slab_zeros(std::size_t bytes) {
    if (bytes > scratch_slab::half_bytes || !has_slab()) return nullptr;
    const int turn = slab_->turn ^= 1;
    if (slab_->dirty_bytes[turn] != 0) clear(slab_->half(turn), slab_->dirty_bytes[turn]);
    slab_->dirty_bytes[turn] = round_up(bytes, sizeof(std::uint64_t));
    return slab_->half(turn);
  }

  /// What the slab's idle half needs, if a grid of `threads` can do it in a few stores each.
  deferred_clear clear_for(index_t threads) const {
    if (!slab_) return {};
    const int idle = slab_->turn ^ 1;
    const auto words = static_cast<unsigned>(slab_->dirty_bytes[idle] / sizeof(std::uint64_t));
    if (words > 64 * threads) return {};
    return {reinterpret_cast<std::uint64_t*>(slab_->half(idle)), words};
  }

  void note_launched(deferred_clear to_clear) {
    ends_with_kernel_ = true;
    if (to_clear.count != 0) slab_->dirty_bytes[slab_->turn ^ 1] = 0;
  }

  IMPEL_OUT_OF_LINE void clear(void* memory, std::size_t bytes, int byte = 0) {
    if (!is_dry_run_) check(IMPEL_GPU(MemsetAsync)(memory, byte, bytes, enqueue()));
  }

  /// Either end may be host memory.
  IMPEL_OUT_OF_LINE void transfer(void* to, const void* from, std::size_t bytes) {
    if (is_dry_run_) return;
    const stream_t queue = enqueue();
    // A graph would keep the address, which is often a temporary's.
    if (is_capturing() && !(reaches(to) && reaches(from))) {
      refuse_in_capture(
          "copies pageable host memory, which a graph cannot hold on to; use pinned memory, such "
          "as a universal_host_pinned_vector.");
    }
    if (bytes >= tuning::least_staged_bytes && !is_capturing() &&
        store().staging().try_copy(to, from, bytes, queue, settings_.waits)) {
      return;
    }
    check(IMPEL_GPU(MemcpyAsync)(to, from, bytes, IMPEL_GPU(MemcpyDefault), queue));
  }

  /// Reads into host memory, and waits. A few bytes come sooner by way of a result's pinned memory.
  void fetch(void* to, const void* from, std::size_t bytes);

  device_store& store() {
    if (!store_) store_ = &device_store::current();
    return *store_;
  }

 private:
  enum class answer : char { unknown, no, yes };

  static std::size_t padded_bytes(const scratch_block& block) {
    return round_up(block.bytes, runtime_alignment) + (block.alignment - runtime_alignment);
  }

  /// A dry run has come to a step that it cannot skip.
  [[noreturn]] IMPEL_COLD void refuse_dry_run() {
    const std::string name = call_name::current();
    if (is_size_query()) {
      throw std::logic_error(
          "impel: workspace_size cannot measure this " + name +
          ", which works on the host too; call it with a workspace and read peak().");
    }
    if (settings_.waits) settle();
    throw source_.workspace->too_small(name + " needs", workspace_needed_);
  }

  template <class Attribute>
  IMPEL_OUT_OF_LINE static int attribute(Attribute which, int& known) {
    if (known == 0) gpu::check(IMPEL_GPU(DeviceGetAttribute)(&known, which, current_device()));
    return known;
  }

  /// A graph can have none, since it may run at any time.
  IMPEL_OUT_OF_LINE bool has_slab() {
    if (slab_ || source_) return slab_ != nullptr;
    if (settings_.waits) will_wait();
    if (is_capturing()) return false;
    slab_ = store().take_slab(settings_.stream, settings_.waits);
    queues_slab_ = !settings_.waits;
    if (slab_ && slab_->use.queue) pending_ = true;
    return slab_ != nullptr;
  }

  /// Other calls that did not wait may have put work on the stream that uses this one's scratch.
  IMPEL_OUT_OF_LINE void give_back_slab() noexcept {
    if (!queues_slab_ || !slab_->use.leave_queued(settings_.stream)) {
      pending_ = pending_ || queues_slab_;
      settle();
      slab_->use.queue = nullptr;
    }
    store_->give_back(slab_);
  }

  /// A call with a result waits, whatever its policy says.
  IMPEL_OUT_OF_LINE pinned_block* take_result_block(std::size_t bytes) {
    will_wait();
    pinned_block* const block = store().take_pinned(bytes);
    if (is_dry_run_) std::memset(block->data, 0, block->bytes);
    settings_.waits = true;
    return block;
  }

  IMPEL_OUT_OF_LINE void give_back_result_block(pinned_block* block) noexcept {
    settle();
    store_->give_back(block);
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
  on_device_of device_;
  bool is_dry_run_;
  answer capture_ = answer::unknown;
  bool pending_ = false;
  bool has_waited_ = false;
  bool ends_with_kernel_ = false;
  int multiprocessors_ = 0;
  int shared_bytes_ = 0;
  int cache_bytes_ = 0;
  device_store* store_ = nullptr;
  scratch_slab* slab_ = nullptr;
  bool queues_slab_ = false;
  std::size_t slab_used_ = 0;
  int slab_blocks_ = 0;
  std::size_t workspace_needed_ = 0;
};

/// The kernel writes the result straight to pinned memory, so no copy follows it.
template <class T>
class context::result_slot {
 public:
  explicit result_slot(context& call)
      : call_(call), block_(call.take_result_block(sizeof(T) + alignof(T))) {}

  result_slot(const result_slot&) = delete;
  result_slot& operator=(const result_slot&) = delete;

  ~result_slot() { call_.give_back_result_block(block_); }

  construct_sink<T> sink() const { return {place()}; }

  /// What a size query takes for the result, if that is a count.
  void assume(const T& most) {
    if (call_.is_dry_run_) detail::construct(place(), most);
  }

  T take() {
    call_.finish();
    T value(std::move(*place()));
    detail::destroy(place());
    return value;
  }

  T* place() const { return static_cast<T*>(align_up(block_->data, alignof(T))); }

 private:
  context& call_;
  pinned_block* block_;
};

/// While it lives, the call takes its scratch from `room` alone, or if that is a query, measures.
class context::confinement {
 public:
  confinement(context& call, arena& room)
      : call_(call),
        source_(std::exchange(call.source_, {nullptr, nullptr, nullptr, &room})),
        slab_(std::exchange(call.slab_, nullptr)),
        needed_(std::exchange(call.workspace_needed_, 0)),
        was_dry_run_(std::exchange(call.is_dry_run_, room.is_query())) {}

  confinement(const confinement&) = delete;
  confinement& operator=(const confinement&) = delete;

  ~confinement() {
    call_.source_ = source_;
    call_.slab_ = slab_;
    call_.workspace_needed_ = needed_;
    call_.is_dry_run_ = was_dry_run_;
  }

 private:
  context& call_;
  scratch_source source_;
  scratch_slab* slab_;
  std::size_t needed_;
  bool was_dry_run_;
};

inline void context::fetch(void* to, const void* from, std::size_t bytes) {
  struct few_bytes {
    char bytes[128];
  };
  if (bytes > sizeof(few_bytes)) {
    transfer(to, from, bytes);
    return wait();
  }
  const result_slot<few_bytes> slot(*this);
  transfer(slot.place(), from, bytes);
  wait();
  std::memcpy(to, slot.place(), bytes);
}

/// Scratch that starts as zeros. A primitive holds one at a time.
class zeroed_scratch {
 public:
  IMPEL_OUT_OF_LINE zeroed_scratch(context& call, std::size_t bytes)
      : data_(bytes == 0 ? nullptr : call.take_slab_zeros(bytes)),
        fresh_(call, data_ ? 0 : static_cast<index_t>(bytes + margin(call, bytes))) {
    if (!fresh_.data()) return;
    data_ = fresh_.data();
    call.clear(data_, bytes);
  }

  template <class T>
  T* as() const {
    return static_cast<T*>(data_);
  }

 private:
  /// Tiles shrink in steps to spread a range over the device, so a shorter range may have a few
  /// more of them. The answer to a size query must cover that.
  static std::size_t margin(const context& call, std::size_t bytes) {
    return call.is_size_query() ? lesser(bytes, std::size_t{1} << 20) : 0;
  }

  void* data_;
  scratch<char, context> fresh_;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
