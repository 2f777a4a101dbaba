// HIP's calls that have a second form, for files whose default stream is the thread's own.
#pragma once

#include "runtime_api.h"

extern "C" {

cudaError_t hipStreamSynchronize(cudaStream_t stream);
cudaError_t hipStreamQuery(cudaStream_t stream);
cudaError_t hipStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags = 0);
cudaError_t hipEventRecord(cudaEvent_t event, cudaStream_t stream = nullptr);
cudaError_t hipMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                           cudaStream_t stream = nullptr);
cudaError_t hipMemsetAsync(void* to, int value, std::size_t bytes, cudaStream_t stream = nullptr);
cudaError_t hipLaunchKernel(const void* handle, dim3 grid, dim3 block, void** arguments,
                            std::size_t shared_bytes, cudaStream_t stream);

decltype(hipStreamSynchronize) hipStreamSynchronize_spt;
decltype(hipStreamQuery) hipStreamQuery_spt;
decltype(hipStreamWaitEvent) hipStreamWaitEvent_spt;
decltype(hipEventRecord) hipEventRecord_spt;
decltype(hipMemcpyAsync) hipMemcpyAsync_spt;
decltype(hipMemsetAsync) hipMemsetAsync_spt;
decltype(hipLaunchKernel) hipLaunchKernel_spt;

}  // extern "C"
