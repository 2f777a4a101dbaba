// The addresses that the runtime hands out, and who may touch them.
#pragma once

#include <cstddef>
#include <map>

#include "../include/emulator.h"

namespace emulator::detail {

struct allocation {
  char* first;
  std::size_t bytes;
  cudaMemoryType type;
  cudaMemPool_t pool;  ///< Null unless the allocation is stream-ordered.
  bool free_queued;
  std::uint32_t id;
  int device;
  bool in_graph = false;  ///< A graph owns the address, and allocates it anew at each launch.
  bool in_capture = false;
};

/// Every allocation has pages of its own, and ends as near to a faulting page as its alignment
/// allows. Addresses are not reused for a long time, so a use after free faults too.
class address_space {
 public:
  address_space();

  static bool holds(const void* address);

  char* allocate(std::size_t bytes, cudaMemoryType type, cudaMemPool_t pool, int device);
  void release(const void* first);
  void release_all();

  /// The allocation that `address` points into, or null.
  allocation* find(const void* address);
  std::size_t count() const { return live_.size(); }

  /// Device memory faults except between these two calls. Closing checks for stray writes.
  void open_device_memory();
  void close_device_memory();
  /// Closes the memory of every device but this one, as a kernel with no peer access finds it.
  void close_other_devices(int device);

  /// Zeroes what pools have lent outside graphs. Device memory must be open.
  void wipe_pooled_memory();

 private:
  char* find_room(std::size_t bytes);
  void set_access(int device, bool allowed);
  bool has_keys() const { return protection_keys_[most_devices - 1] >= 0; }

  std::map<const void*, allocation> live_;
  char* next_;
  std::uint32_t last_id_ = 0;
  int protection_keys_[most_devices];  // Negative where the processor has none.
};

}  // namespace emulator::detail
