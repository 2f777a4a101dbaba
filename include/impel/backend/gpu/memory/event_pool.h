// A stream-ordered pool made of plain allocations and events, for where the runtime's own are
// absent or unsound.
//
// A plain free waits for every stream, so only `shed` makes one in the usual course of things.
#pragma once

#include "queued_use.h"
#include "runtime_pool.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// The pool's device must be current in every call.
class event_pool {
 public:
  /// Memory for the work that is put on `stream` from now on.
  IMPEL_COLD status_t take(void*& memory, std::size_t bytes, stream_t stream) {
    const relaxed_capture allowed;
    block* taken = take_idle(bytes, &stream);
    if (!taken) {
      // Requests that keep growing would otherwise leave a block of each size behind.
      const int order = order_of(bytes);
      const bool rounds_up = has_idle(order) && most_kept_ == no_limit;
      if (!rounds_up || !is_answered(make(taken, std::size_t{1} << order))) {
        if (const status_t status = make(taken, bytes); !taken) return status;
      }
    }
    memory = taken->start;
    push(lent_list(memory), taken);
    return IMPEL_GPU(Success);
  }

  /// Memory that is idle again once the graph that `stream` is capturing is gone.
  IMPEL_COLD status_t take_for_graph(void*& memory, std::size_t bytes, stream_t stream) {
    const relaxed_capture allowed;
    block* taken = take_idle(bytes, nullptr);
    if (const status_t status = taken ? IMPEL_GPU(Success) : make(taken, bytes); !taken)
      return status;
    taken->use.queue = nullptr;
    memory = taken->start;
    if (!graphs_own_objects) return IMPEL_GPU(Success);
    return tie_to_graph(stream, taken, [](void* owned) {
      auto* const freed = static_cast<block*>(owned);
      freed->pool->keep(freed);
    });
  }

  /// `memory` may also be what another library's pool lent, which then takes a wait.
  IMPEL_COLD void give_back(void* memory, stream_t stream) noexcept {
    block* const lent = take_lent(memory);
    if (lent && lent->id != 0 && lent->use.leave_queued(stream)) return keep(lent);
    const relaxed_capture allowed;
    discard(IMPEL_GPU(Free)(memory));
    if (lent) drop(lent);
  }

  /// The bytes that it has from the runtime, in use or not.
  std::size_t held() const { return held_bytes_; }

  void keep_at_most(std::size_t bytes) { most_kept_ = bytes; }

  /// For callers that may wait: frees what is idle beyond the limit.
  void shed() noexcept {
    if (idle_bytes_ != 0) shed_to(lesser<std::size_t>(idle_limit_, most_kept_));
  }

  /// Gives back what is idle, which takes a wait for the whole device.
  IMPEL_COLD void trim() {
    if (held_bytes_ == 0) return;
    check(IMPEL_GPU(DeviceSynchronize)());
    shed_to(0);
  }

  /// After a device reset, which has taken the blocks and their events.
  IMPEL_COLD void forget() {
    const spin_lock held(busy_);
    for (block*& list : lists_) {
      while (list) delete std::exchange(list, list->next);
    }
    held_bytes_ = idle_bytes_ = 0;
    ++resets_;
  }

 private:
  static constexpr std::size_t no_limit = ~std::size_t{0};
  static constexpr int orders = 64;
  static constexpr std::size_t lent_lists = 509;
  /// A search looks at no more idle blocks than this, and asks the runtime about fewer.
  static constexpr int most_seen = 64;
  static constexpr int most_asked = 4;

  struct block {
    event_pool* pool;
    unsigned resets;
    void* start;
    std::size_t bytes;
    /// Zero if the runtime would not say, and then the block is never reused.
    std::uint64_t id;
    queued_use use = {};
    block* next = nullptr;
  };

  /// The logarithm of the least power of two that holds `bytes`.
  IMPEL_COLD static int order_of(std::size_t bytes) {
    int order = 0;
    while (order < orders - 2 && std::size_t{1} << order < bytes) ++order;
    return order;
  }

  block*& lent_list(const void* start) {
    return lists_[orders + reinterpret_cast<std::uintptr_t>(start) % lent_lists];
  }

  IMPEL_COLD void push(block*& list, block* first) {
    const spin_lock held(busy_);
    first->next = std::exchange(list, first);
  }

  IMPEL_COLD bool has_idle(int order) {
    const spin_lock held(busy_);
    return lists_[order] != nullptr;
  }

  /// Calls nothing of the runtime's, whose own thread calls this when a graph is destroyed.
  IMPEL_COLD void keep(block* idle) {
    const spin_lock held(busy_);
    if (idle->resets != resets_) return delete idle;
    idle->next = std::exchange(lists_[order_of(idle->bytes)], idle);
    idle_bytes_ += idle->bytes;
  }

  IMPEL_COLD block* take_lent(const void* start) {
    const spin_lock held(busy_);
    block** link = &lent_list(start);
    while (*link && (*link)->start != start) link = &(*link)->next;
    return *link ? std::exchange(*link, (*link)->next) : nullptr;
  }

  /// Needs the lock.
  block* unlink_idle(block** link) {
    if (!link) return nullptr;
    idle_bytes_ -= (*link)->bytes;
    return std::exchange(*link, (*link)->next);
  }

  /// Of the blocks with up to twice `bytes`, the smallest that is sure to be open to the stream
  /// named `queue`, or else the oldest, which is the likeliest to be.
  IMPEL_COLD block* pop_candidate(std::size_t bytes, const void* queue) {
    const spin_lock held(busy_);
    block** own = nullptr;
    block** oldest = nullptr;
    for (const int order : {order_of(bytes), order_of(bytes) + 1}) {
      block** link = &lists_[order];
      for (int seen = 0; *link && seen < most_seen; link = &(*link)->next, ++seen) {
        const block& each = **link;
        if (each.bytes < bytes || each.bytes / 2 > bytes) continue;
        if (each.use.queue && each.use.queue != queue) {
          oldest = link;
        } else if (!own || each.bytes < (*own)->bytes) {
          own = link;
        }
      }
    }
    return unlink_idle(own ? own : oldest);
  }

  /// With no `stream`, it takes only a block whose work is over.
  IMPEL_COLD block* take_idle(std::size_t bytes, const stream_t* stream) {
    for (int asked = 0; asked < most_asked; ++asked) {
      block* const found = pop_candidate(bytes, stream ? queued_use::name_of(*stream) : nullptr);
      if (!found) break;
      const allocation_facts facts = look_up_allocation(found->start);
      if (facts.id != found->id || !facts.is_current) {
        release(found);
        continue;
      }
      const status_t status = stream ? found->use.open_to(*stream) : found->use.query();
      if (status == IMPEL_GPU(Success)) return found;
      if (status != IMPEL_GPU(ErrorNotReady)) discard(status);
      keep(found);
    }
    return nullptr;
  }

  IMPEL_COLD status_t make(block*& made, std::size_t bytes) {
    status_t status = IMPEL_GPU(Success);
    if (std::size_t limit = 0; idle_limit_ == 0) {
      status = find_idle_limit(no_limit, limit);
      idle_limit_ = limit;
    }
    void* start = nullptr;
    if (status == IMPEL_GPU(Success)) status = IMPEL_GPU(Malloc)(&start, bytes);
    if (status != IMPEL_GPU(Success)) return status;
    made = new (std::nothrow) block{this, resets_, start, bytes, look_up_allocation(start).id};
    if (!made) {
      discard(IMPEL_GPU(Free)(start));
      return out_of_memory;
    }
    held_bytes_ += bytes;
    return status;
  }

  /// The largest go first, since each free takes a wait.
  IMPEL_COLD void shed_to(std::size_t bytes) noexcept {
    while (idle_bytes_ > bytes) {
      block* largest = nullptr;
      {
        const spin_lock held(busy_);
        for (int order = orders; !largest && order-- > 0;) {
          if (lists_[order]) largest = unlink_idle(&lists_[order]);
        }
      }
      if (largest) release(largest);
    }
  }

  /// The address may have gone to another allocation, if the block went with its context.
  IMPEL_COLD void release(block* idle) {
    const relaxed_capture allowed;
    if (look_up_allocation(idle->start).id == idle->id) discard(IMPEL_GPU(Free)(idle->start));
    drop(idle);
  }

  IMPEL_COLD void drop(block* gone) {
    gone->use.destroy_event();
    held_bytes_ -= gone->bytes;
    delete gone;
  }

  /// Never held over a call of the runtime.
  std::atomic<bool> busy_{false};
  std::atomic<unsigned> resets_{0};
  std::atomic<std::size_t> held_bytes_{0};
  std::atomic<std::size_t> idle_bytes_{0};
  std::atomic<std::size_t> idle_limit_{0};
  std::atomic<std::size_t> most_kept_{no_limit};
  /// The idle blocks by their order, and then the lent ones by their address. The newest is first.
  block* lists_[orders + lent_lists] = {};
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
