// For the toolkit's CUB, whose agents get these headers by way of this one.
#pragma once

#include "load_iterator.h"

#if defined(__CUDACC__)
#include <cub/block/block_load.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/iterator/cache_modified_input_iterator.cuh>
#include <cub/util_device.cuh>
#if __has_include(<cub/util_temporary_storage.cuh>)
#include <cub/util_temporary_storage.cuh>
#endif
#endif
