// The work of one asynchronous call on a GPU: the event at its end, and the cells that it names.
#pragma once

#include <stdexcept>
#include <vector>

#include "../memory/result_store.h"
#include "context.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

class stream_work final : public work {
 public:
  explicit stream_work(bool waits_when_dropped) : waits_when_dropped_(waits_when_dropped) {}

  stream_work(const stream_work&) = delete;
  stream_work& operator=(const stream_work&) = delete;

  ~stream_work() override {
    if (!store_) return;
    if ((waits_when_dropped_ || !kept_.empty()) && !is_captured_) {
      try {
        stream_work::await();
      } catch (...) {
        fail();
      }
    }
    if (is_over_ || is_captured_) result_store::release(std::exchange(cells_, {}));
    if (!is_captured_ || graphs_own_objects) store_->retire(std::move(end_), std::move(cells_));
  }

  bool is_over() override {
    refuse_if_captured();
    if (is_over_) return true;
    const relaxed_capture may_ask;
    try {
      if (end_.ready()) is_over_ = true;
    } catch (const system_error&) {
      return true;  // Waiting reports the fault.
    }
    return is_over_;
  }

  void await() override {
    refuse_if_captured();
    if (is_over_) return;
    const relaxed_capture may_wait;
    end_.wait();
    is_over_ = true;
  }

  bool is_on_stream() const override { return true; }

  /// Null for a CPU's work.
  static stream_work* of(work& any) {
    return any.is_on_stream() ? static_cast<stream_work*>(&any) : nullptr;
  }

  bool is_captured() const { return is_captured_; }
  stream_t stream() const { return stream_; }

  /// Puts `call`'s stream behind this work. If that is in a graph, the stream joins its capture.
  void hold_back(context& call) {
    if (!is_over_ && !call.is_dry_run()) end_.hold_back(call.enqueue());
  }

  /// Keeps `object` until this work is over.
  void keep(std::shared_ptr<work> object) { kept_.push_back(std::move(object)); }

  void begin(context& call) {
    stream_ = call.stream();
    is_captured_ = call.is_capturing();
    store_ = &result_store::of(call.store());
    end_ = store_->take_event();
  }

  /// Orders this work after work that is in no graph.
  void follow(work& earlier, context& call) const {
    stream_work* other = of(earlier);
    if (other && !is_captured_) {
      other->refuse_if_captured();
      other->hold_back(call);
    } else if (!other || !other->is_captured_) {
      earlier.await();
    }
  }

  /// Whether this work's kernels are to read the cells of `earlier`, which it follows. If not, the
  /// host reads them.
  bool reads_cells_of(work& earlier) const {
    const stream_work* other = of(earlier);
    return other && other->store_ == store_ && !other->is_over_;
  }

  result_cell* new_cell(std::size_t bytes) {
    cells_.reserve(cells_.size() + 1);
    return cells_.emplace_back(store_->take_cell(bytes));
  }

  result_cell* share(result_cell* cell) {
    ++cells_.emplace_back(static_cast<result_store::pooled_cell*>(cell))->owners;
    return cell;
  }

  /// Marks the end of all that the call has put on its stream, even if it then failed.
  void end(context& call) {
    if (call.is_dry_run()) return;
    try {
      end_.record(call.enqueue());
      is_over_ = false;
    } catch (...) {
      if (!is_captured_) call.wait();
      throw;
    }
  }

  /// A graph runs after its futures are gone, so it owns their cells too. It also owns their
  /// events: the runtime crashes if another thread records or destroys one during the capture.
  static void give_to_graph(const std::shared_ptr<stream_work>& captured, context& call) {
    using owner = std::shared_ptr<stream_work>;
    if constexpr (graphs_own_objects) {
      check(tie_to_graph(call.stream(), new owner(captured),
                         [](void* held) { delete static_cast<owner*>(held); }));
    } else {
      for (auto* cell : captured->cells_) ++cell->owners;
    }
  }

 private:
  void refuse_if_captured() const {
    if (!is_captured_) return;
    throw std::logic_error(
        "impel: this future was made while its stream was captured, so only that graph's calls can "
        "use it; have the graph store the result with impel::async::fill_n.");
  }

  result_store* store_ = nullptr;
  result_store::cell_list cells_;
  std::vector<std::shared_ptr<work>> kept_;
  stream_t stream_ = nullptr;
  event end_;
  std::atomic<bool> is_over_{true};
  bool is_captured_ = false;
  bool waits_when_dropped_;
};

/// Tells code that cannot name this backend what work a context's calls leave behind.
type_box<stream_work> work_type_of(const context& call);

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
