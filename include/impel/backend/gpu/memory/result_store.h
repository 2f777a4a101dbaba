// The cells and events of futures on one device. They are reused once the work that names them is
// over, which is how a future is dropped without a wait.
//
// None of it is freed at exit, when the runtime may be gone already.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <vector>

#include "../../common/work.h"
#include "../runtime/check.h"
#include "storage.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// A point in a stream, which the host or another stream can wait for. It is empty, and so ready,
/// until it is first recorded. From then on it belongs to that device.
class event {
 public:
  event() = default;
  event(event&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}

  event& operator=(event other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }

  ~event() {
    if (handle_) discard(IMPEL_GPU(EventDestroy)(handle_));
  }

  /// Marks the end of what is now on `stream`.
  void record(stream_t stream) {
    if (!handle_) check(IMPEL_GPU(EventCreateWithFlags)(&handle_, IMPEL_GPU(EventDisableTiming)));
    check(IMPEL_GPU(EventRecord)(handle_, stream));
  }

  /// Makes `stream` wait for it.
  void hold_back(stream_t stream) const {
    if (handle_) check(IMPEL_GPU(StreamWaitEvent)(stream, handle_, 0));
  }

  bool ready() const {
    if (!handle_) return true;
    const status_t status = IMPEL_GPU(EventQuery)(handle_);
    if (status != IMPEL_GPU(ErrorNotReady)) check(status);
    return status == IMPEL_GPU(Success);
  }

  void wait() const {
    if (handle_) check(IMPEL_GPU(EventSynchronize)(handle_));
  }

 private:
  IMPEL_GPU(Event_t) handle_ = nullptr;
};

class result_store {
 public:
  struct pooled_cell : result_cell {
    result_store* store = nullptr;
    int size_class = 0;
    std::atomic<int> owners{0};
  };
  using cell_list = std::vector<pooled_cell*>;

  /// A reset starts another store, and old futures keep the last.
  static result_store& of(device_store& device) {
    if (void* known = device.results) return *static_cast<result_store*>(known);
    static auto& all = *new stores;
    const std::lock_guard<std::mutex> held(all.busy);
    if (!device.results) device.results = &all.made.emplace_back();
    return *static_cast<result_store*>(device.results.load());
  }

  /// A cell with one owner.
  pooled_cell* take_cell(std::size_t bytes) {
    int size_class = 0;
    while (smallest_cell << size_class < bytes) ++size_class;
    for (;; add_cells(size_class)) {
      const std::lock_guard<std::mutex> held(busy_);
      cell_list& idle = idle_cells_[size_class];
      if (idle.empty()) continue;
      pooled_cell* cell = idle.back();
      idle.pop_back();
      cell->owners = 1;
      return cell;
    }
  }

  /// Calls nothing of the runtime's.
  static void release(const cell_list& cells) {
    for (pooled_cell* cell : cells) {
      if (--cell->owners != 0) continue;
      const std::lock_guard<std::mutex> held(cell->store->busy_);
      cell->store->idle_cells_[cell->size_class].push_back(cell);
    }
  }

  event take_event() {
    reclaim();
    const std::lock_guard<std::mutex> held(busy_);
    if (idle_events_.empty()) return {};
    event idle = std::move(idle_events_.back());
    idle_events_.pop_back();
    return idle;
  }

  /// Releases `cells` once `end` has passed.
  void retire(event end, cell_list cells) {
    const std::lock_guard<std::mutex> held(busy_);
    if (cells.empty()) {
      idle_events_.push_back(std::move(end));
    } else {
      retired_.push_back({std::move(end), std::move(cells)});
    }
  }

 private:
  static constexpr std::size_t smallest_cell = 64;
  static constexpr std::size_t batch_bytes = std::size_t{16} << 10U;
  static constexpr std::size_t least_batch = 32;

  struct stores {
    std::mutex busy;
    std::deque<result_store> made;
  };

  struct retired_work {
    event end;
    cell_list cells;
  };

  void add_cells(int size_class) {
    const std::size_t cell_bytes = smallest_cell << size_class;
    const std::size_t bytes = larger(cell_bytes, batch_bytes);
    const relaxed_capture may_allocate;
    auto* on_host = static_cast<char*>(storage::allocate_pinned(bytes));
    char* on_device = nullptr;
    try {
      on_device = static_cast<char*>(storage::allocate_storage(bytes, runtime_alignment));
    } catch (...) {
      storage::free_pinned(on_host);
      throw;
    }
    const std::lock_guard<std::mutex> held(busy_);
    for (std::size_t at = 0; at < bytes; at += cell_bytes) {
      pooled_cell& cell = cells_.emplace_back();
      cell.on_device = on_device + at;
      cell.on_host = on_host + at;
      cell.store = this;
      cell.size_class = size_class;
      idle_cells_[size_class].push_back(&cell);
    }
  }

  /// Asks about retired work only when its number has doubled, so a slow stream costs little.
  void reclaim() {
    std::vector<retired_work> batch;
    {
      const std::lock_guard<std::mutex> held(busy_);
      if (retired_.size() < next_batch_) return;
      batch.swap(retired_);
    }
    std::size_t unfinished = 0;
    for (retired_work& each : batch) {
      if (has_passed(each.end)) {
        release(std::exchange(each.cells, {}));
      } else {
        ++unfinished;
      }
      retire(std::move(each.end), std::move(each.cells));
    }
    const std::lock_guard<std::mutex> held(busy_);
    next_batch_ = larger(least_batch, 2 * unfinished);
  }

  static bool has_passed(event& end) {
    const relaxed_capture may_ask;
    try {
      return end.ready();
    } catch (const system_error&) {
      return false;  // The call in progress meets a lasting fault by itself.
    }
  }

  /// Never held over a call of the runtime, whose own thread takes it when a graph is destroyed.
  std::mutex busy_;
  std::deque<pooled_cell> cells_;
  std::map<int, cell_list> idle_cells_;
  std::vector<event> idle_events_;
  std::vector<retired_work> retired_;
  std::size_t next_batch_ = least_batch;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
