// The device as a whole: its properties, waiting for it, and its reset.
#include <climits>
#include <cstdio>

#include "architecture.h"
#include "runtime.h"

namespace emulator::detail {
namespace {

cudaDeviceProp describe_device() {
  cudaDeviceProp device{};
  std::snprintf(device.name, sizeof(device.name), "Emulated GPU");
  device.totalGlobalMem = settings().memory_limit;
  device.sharedMemPerBlock = shared_bytes_without_opt_in();
  device.sharedMemPerBlockOptin = settings().shared_memory_per_block;
  device.sharedMemPerMultiprocessor = settings().shared_memory_per_block;
  device.warpSize = emulated.wave_size;
  device.maxThreadsPerBlock = max_threads_per_block;
  device.maxThreadsPerMultiProcessor = max_threads_per_multiprocessor;
  device.maxGridSize[0] = INT_MAX;
  device.maxGridSize[1] = device.maxGridSize[2] = max_grid_height;
  device.multiProcessorCount = settings().multiprocessors;
  device.l2CacheSize = 1 << 20;
  device.major = 9;
  device.managedMemory = 1;
  if (emulated.maker == vendor::amd) {
    const bool wide = emulated.wave_size == 64;
    device.gcnArch = wide ? 910 : 1030;
    const char* const target = wide ? "gfx90a" : "gfx1030";
    std::snprintf(device.gcnArchName, sizeof(device.gcnArchName), "%s",
                  settings().amd_architecture != nullptr ? settings().amd_architecture : target);
    // With narrow waves, HIP counts each pair of compute units as one multiprocessor.
    if (!wide && device.multiProcessorCount % 2 == 0) {
      device.multiProcessorCount /= 2;
    } else if (!wide) {
      device.maxThreadsPerMultiProcessor /= 2;
    }
  }
  return device;
}

int value_of(cudaDeviceAttr attribute, const cudaDeviceProp& device) {
  switch (attribute) {
    case cudaDevAttrMaxThreadsPerBlock:
      return device.maxThreadsPerBlock;
    case cudaDevAttrMaxGridDimX:
      return device.maxGridSize[0];
    case cudaDevAttrMaxSharedMemoryPerBlock:
      return static_cast<int>(device.sharedMemPerBlock);
    case cudaDevAttrMaxSharedMemoryPerBlockOptin:
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor:
      return static_cast<int>(device.sharedMemPerBlockOptin);
    case cudaDevAttrMaxThreadsPerMultiProcessor:
      return device.maxThreadsPerMultiProcessor;
    case cudaDevAttrWarpSize:
      return device.warpSize;
    case cudaDevAttrMultiProcessorCount:
      return device.multiProcessorCount;
    case cudaDevAttrL2CacheSize:
      return device.l2CacheSize;
    case cudaDevAttrComputeCapabilityMajor:
      return device.major;
    case cudaDevAttrComputeCapabilityMinor:
      return device.minor;
    case cudaDevAttrManagedMemory:
      return 1;
    case cudaDevAttrMemoryPoolsSupported:
      return static_cast<int>(settings().pools != pool_state::absent);
    case cudaDevAttrPageableMemoryAccess:
      return static_cast<int>(settings().reaches_pageable_memory);
    case cudaDevAttrIntegrated:
    case cudaDevAttrPageableMemoryAccessUsesHostPageTables:
      return 0;
  }
  return 0;
}

}  // namespace

thread_local int current_device = 0;

}  // namespace emulator::detail

using namespace emulator::detail;

cudaError_t cudaGetDeviceCount(int* count) {
  return runtime_call([&](runtime& /*gpu*/) { return give(count, emulator::settings().devices); });
}

cudaError_t cudaGetDevice(int* device) {
  return runtime_call([&](runtime& /*gpu*/) { return give(device, current_device); });
}

cudaError_t cudaSetDevice(int device) {
  return device_call(device, [&](runtime& /*gpu*/) { return give(&current_device, device); });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return device_call(device, [&](runtime& /*gpu*/) { return give(properties, describe_device()); });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return device_call(device, [&](runtime& /*gpu*/) {
    return give(value, value_of(attribute, describe_device()));
  });
}

cudaError_t cudaDeviceSynchronize() {
  return runtime_call([](runtime& gpu) {
    const cudaError_t refusal = gpu.admit_device_wait();
    return refusal != cudaSuccess ? refusal : gpu.wait_for_device();
  });
}

cudaError_t cudaDeviceReset() {
  const locked_runtime gpu;
  gpu->wait_for_device();
  static_cast<context&>(*gpu) = {};
  gpu->memory.release_all();
  cudaGetLastError();
  return cudaSuccess;
}
