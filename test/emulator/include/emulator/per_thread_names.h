// What HIP's headers rename under HIP_API_PER_THREAD_DEFAULT_STREAM.
#pragma once

#include "stream_calls.h"

#define hipStreamSynchronize hipStreamSynchronize_spt
#define hipStreamQuery hipStreamQuery_spt
#define hipStreamWaitEvent hipStreamWaitEvent_spt
#define hipEventRecord hipEventRecord_spt
#define hipMemcpyAsync hipMemcpyAsync_spt
#define hipMemsetAsync hipMemsetAsync_spt
#define hipLaunchKernel hipLaunchKernel_spt
