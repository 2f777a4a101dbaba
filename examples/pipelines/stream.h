// A stream and a graph of the device system. On a CPU each call runs as it is made.
#pragma once

#include <impel/algorithm.h>

#include <functional>
#include <stdexcept>

#if IMPEL_DEVICE_SYSTEM == IMPEL_DEVICE_SYSTEM_CUDA
#define EXAMPLE_GPU(name) cuda##name
#define EXAMPLE_NOSYNC impel::cuda::par_nosync
#elif IMPEL_DEVICE_SYSTEM == IMPEL_DEVICE_SYSTEM_HIP
#define EXAMPLE_GPU(name) hip##name
#define EXAMPLE_NOSYNC impel::hip::par_nosync
#endif

namespace example {

#ifdef EXAMPLE_GPU

inline void require(EXAMPLE_GPU(Error_t) status) {
  if (status != EXAMPLE_GPU(Success)) throw std::runtime_error(EXAMPLE_GPU(GetErrorString)(status));
}

class stream {
 public:
  stream() {
    require(EXAMPLE_GPU(StreamCreateWithFlags)(&handle_, EXAMPLE_GPU(StreamNonBlocking)));
  }
  stream(const stream&) = delete;
  stream& operator=(const stream&) = delete;
  ~stream() { (void)EXAMPLE_GPU(StreamDestroy)(handle_); }

  auto handle() const { return handle_; }
  auto policy() const { return EXAMPLE_NOSYNC.on(handle_); }
  void wait() const { require(EXAMPLE_GPU(StreamSynchronize)(handle_)); }

 private:
  EXAMPLE_GPU(Stream_t) handle_ = nullptr;
};

class graph {
 public:
  /// Records what `calls` puts on the stream, and runs none of it.
  graph(const stream& on, const std::function<void()>& calls) : stream_(on) {
    EXAMPLE_GPU(Graph_t) recorded = nullptr;
    require(EXAMPLE_GPU(StreamBeginCapture)(on.handle(), EXAMPLE_GPU(StreamCaptureModeGlobal)));
    try {
      calls();
    } catch (...) {
      if (EXAMPLE_GPU(StreamEndCapture)(on.handle(), &recorded) == EXAMPLE_GPU(Success))
        (void)EXAMPLE_GPU(GraphDestroy)(recorded);
      throw;
    }
    require(EXAMPLE_GPU(StreamEndCapture)(on.handle(), &recorded));
    const auto status = EXAMPLE_GPU(GraphInstantiateWithFlags)(&program_, recorded, 0);
    (void)EXAMPLE_GPU(GraphDestroy)(recorded);
    require(status);
  }

  graph(const graph&) = delete;
  graph& operator=(const graph&) = delete;
  ~graph() { (void)EXAMPLE_GPU(GraphExecDestroy)(program_); }

  void launch() const { require(EXAMPLE_GPU(GraphLaunch)(program_, stream_.handle())); }

 private:
  const stream& stream_;
  EXAMPLE_GPU(GraphExec_t) program_ = nullptr;
};

#else

struct stream {
  static auto policy() { return impel::device; }
  void wait() const {}
};

struct graph {
  graph(const stream& /*on*/, std::function<void()> calls) : launch(std::move(calls)) {}

  std::function<void()> launch;
};

#endif

}  // namespace example
