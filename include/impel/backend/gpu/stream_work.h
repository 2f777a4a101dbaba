// The work of one asynchronous call on a GPU: the event at its end, and the cells that it names.
#pragma once

#include <stdexcept>

#include "result_store.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

class stream_work final : public work {
 public:
  explicit stream_work(bool waits_when_dropped) : waits_when_dropped_(waits_when_dropped) {}

  stream_work(const stream_work&) = delete;
  stream_work& operator=(const stream_work&) = delete;

  ~stream_work() override {
    if (!store_) return;
    if (waits_when_dropped_ && !is_captured_) {
      try {
        stream_work::await();
      } catch (...) {
        fail();
      }
    }
    if (is_over_ || is_captured_) result_store::release(std::exchange(cells_, {}));
    store_->retire(std::move(end_), std::move(cells_));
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

  stream_work* on_stream() override { return this; }

  bool is_captured() const { return is_captured_; }

  /// Puts `call`'s stream behind this work. If that is in a graph, the stream joins its capture.
  void hold_back(context& call) {
    if (!is_over_) end_.hold_back(call);
  }

  void begin(context& call) {
    is_captured_ = call.is_capturing();
    store_ = &result_store::of(call.store());
    end_ = store_->take_event();
  }

  /// Orders this work after work that is in no graph.
  void follow(work& earlier, context& call) const {
    stream_work* other = earlier.on_stream();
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
    const stream_work* other = earlier.on_stream();
    return other && other->store_ == store_ && !other->is_over_;
  }

  result_cell* new_cell(std::size_t bytes) {
    cells_.reserve(cells_.size() + 1);
    return cells_.emplace_back(store_->take_cell(bytes));
  }

  result_cell* share(result_cell* cell) {
    cells_.push_back(cell);
    ++cell->owners;
    return cell;
  }

  /// Marks the end of all that the call has put on its stream, even if it then failed.
  void end(context& call) {
    try {
      end_.record(call);
      is_over_ = false;
    } catch (...) {
      if (!is_captured_) call.wait();
      throw;
    }
  }

  /// One more owner for each cell, which `release` takes away.
  result_store::cell_list share_cells() const {
    result_store::cell_list shared = cells_;
    for (result_cell* cell : shared) ++cell->owners;
    return shared;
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
  event end_;
  std::atomic<bool> is_over_{true};
  bool is_captured_ = false;
  bool waits_when_dropped_;
};

IMPEL_KERNELS_BEGIN

/// A graph runs after its futures are gone, so it owns their cells too. Where the runtime cannot
/// say when a graph is destroyed, they are kept for good.
inline void give_cells_to_graph(const stream_work& captured, [[maybe_unused]] context& call) {
  [[maybe_unused]] auto cells = captured.share_cells();
#if defined(__CUDACC__) && IMPEL_CUDA_KERNELS
  if (cells.empty()) return;
  cudaStreamCaptureStatus status{};
  cudaGraph_t graph = nullptr;
  check(cudaStreamGetCaptureInfo(call.stream(), &status, nullptr, &graph));
  const auto release = [](void* list) {
    result_store::release(*static_cast<result_store::cell_list*>(list));
    delete static_cast<result_store::cell_list*>(list);
  };
  cudaUserObject_t owner = nullptr;
  check(cudaUserObjectCreate(&owner, new result_store::cell_list(std::move(cells)), release, 1,
                             cudaUserObjectNoDestructorSync));
  check(cudaGraphRetainUserObject(graph, owner, 1, cudaGraphUserObjectMove));
#endif
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
