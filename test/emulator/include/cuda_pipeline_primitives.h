// Stands in for the CUDA toolkit's header of this name.
#pragma once

#include <cstddef>

/// Poisons the destination now, and copies when the calling thread waits for the batch.
/// The last `zero_fill` of the `bytes` are zeros and are not read.
void __pipeline_memcpy_async(void* to_shared, const void* from_global, std::size_t bytes,
                             std::size_t zero_fill = 0);
void __pipeline_commit();
void __pipeline_wait_prior(std::size_t batches_left);
