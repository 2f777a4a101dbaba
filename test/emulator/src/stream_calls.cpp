#include "../include/emulator/stream_calls.h"

#include "../include/emulator/launch.h"

namespace {

/// The second forms take the legacy stream, under either of its handles, for the thread's own.
cudaStream_t per_thread(cudaStream_t stream) {
  return stream == nullptr || stream == cudaStreamLegacy ? cudaStreamPerThread : stream;
}

}  // namespace

cudaError_t hipStreamSynchronize(cudaStream_t stream) { return cudaStreamSynchronize(stream); }

cudaError_t hipStreamSynchronize_spt(cudaStream_t stream) {
  return cudaStreamSynchronize(per_thread(stream));
}

cudaError_t hipStreamQuery(cudaStream_t stream) { return cudaStreamQuery(stream); }

cudaError_t hipStreamQuery_spt(cudaStream_t stream) { return cudaStreamQuery(per_thread(stream)); }

cudaError_t hipStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return cudaStreamWaitEvent(stream, event, flags);
}

cudaError_t hipStreamWaitEvent_spt(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return cudaStreamWaitEvent(per_thread(stream), event, flags);
}

cudaError_t hipEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return cudaEventRecord(event, stream);
}

cudaError_t hipEventRecord_spt(cudaEvent_t event, cudaStream_t stream) {
  return cudaEventRecord(event, per_thread(stream));
}

cudaError_t hipMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                           cudaStream_t stream) {
  return cudaMemcpyAsync(to, from, bytes, kind, stream);
}

cudaError_t hipMemcpyAsync_spt(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                               cudaStream_t stream) {
  return cudaMemcpyAsync(to, from, bytes, kind, per_thread(stream));
}

cudaError_t hipMemsetAsync(void* to, int value, std::size_t bytes, cudaStream_t stream) {
  return cudaMemsetAsync(to, value, bytes, stream);
}

cudaError_t hipMemsetAsync_spt(void* to, int value, std::size_t bytes, cudaStream_t stream) {
  return cudaMemsetAsync(to, value, bytes, per_thread(stream));
}

cudaError_t hipLaunchKernel(const void* handle, dim3 grid, dim3 block, void** arguments,
                            std::size_t shared_bytes, cudaStream_t stream) {
  return emulator::detail::launch_by_handle({grid, block, shared_bytes, stream}, handle, arguments);
}

cudaError_t hipLaunchKernel_spt(const void* handle, dim3 grid, dim3 block, void** arguments,
                                std::size_t shared_bytes, cudaStream_t stream) {
  return hipLaunchKernel(handle, grid, block, arguments, shared_bytes, per_thread(stream));
}
