// The one kernel entry, and its launch.
//
// A kernel is a struct with `max_threads`, a nested `shared` and `operator()(shared&,
// tile_memory)`.
#pragma once

#include "context.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Host code sizes per-wave arrays by this, since it cannot know an AMD device's wave.
inline constexpr int smallest_wave = 32;
inline constexpr int vector_bytes = 16;

IMPEL_DEVICE IMPEL_INLINE int thread_index() { return static_cast<int>(threadIdx.x); }
IMPEL_DEVICE IMPEL_INLINE int block_size() { return static_cast<int>(blockDim.x); }
IMPEL_DEVICE IMPEL_INLINE int block_index() { return static_cast<int>(blockIdx.x); }
IMPEL_DEVICE IMPEL_INLINE int block_count() { return static_cast<int>(gridDim.x); }
IMPEL_DEVICE IMPEL_INLINE int lane_index() { return static_cast<int>(threadIdx.x % wave_size); }
IMPEL_DEVICE IMPEL_INLINE int wave_index() { return static_cast<int>(threadIdx.x / wave_size); }
IMPEL_DEVICE IMPEL_INLINE void sync_block() { __syncthreads(); }
IMPEL_DEVICE IMPEL_INLINE bool sync_block_any(bool vote) { return __syncthreads_or(vote) != 0; }

/// bit_width on the device.
IMPEL_DEVICE IMPEL_INLINE int significant_bits(long long value) { return 64 - __clzll(value); }

IMPEL_DEVICE IMPEL_INLINE unsigned char* dynamic_shared_memory() {
#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)
  return static_cast<unsigned char*>(::emulator::dynamic_shared_memory());
#else
  extern __shared__ __attribute__((aligned(16))) unsigned char impel_shared_memory[];
  return impel_shared_memory;
#endif
}

/// The shared memory after a kernel's fixed part, from which it carves its tiles.
class tile_memory {
 public:
  IMPEL_DEVICE explicit tile_memory(unsigned char* start) : next_(start) {}

  /// Room beyond the items of an array: to match the source's alignment, and to read ahead.
  static constexpr int slack_bytes = 2 * vector_bytes;

  template <class T>
  IMPEL_DEVICE T* take(int count) {
    T* items = reinterpret_cast<T*>(next_);
    next_ +=
        ((static_cast<unsigned>(count) * static_cast<unsigned>(sizeof(T))) & ~15U) + slack_bytes;
    return items;
  }

 private:
  unsigned char* next_;
};

struct no_shared {};

template <class Kernel>
inline constexpr int fixed_shared_bytes =
    std::is_empty_v<typename Kernel::shared>
        ? 0
        : round_up(static_cast<int>(sizeof(typename Kernel::shared)), vector_bytes);

template <class Kernel, class = void>
inline constexpr int resident_blocks = 1;
template <class Kernel>
inline constexpr int resident_blocks<Kernel, std::void_t<decltype(Kernel::resident_blocks)>> =
    detail::lesser(int{Kernel::resident_blocks}, resident_threads / Kernel::max_threads);

template <class Kernel>
inline constexpr int least_occupancy = occupancy_bound(resident_blocks<Kernel>,
                                                       Kernel::max_threads);

template <class Kernel>
IMPEL_DEVICE IMPEL_INLINE const Kernel& kernel_at(const Kernel& kernel) {
  return kernel;
}
template <class Kernel>
IMPEL_DEVICE IMPEL_INLINE const Kernel& kernel_at(const Kernel* kernel) {
  return *kernel;
}

template <class Kernel, class Argument>
__global__ void __launch_bounds__(Kernel::max_threads, least_occupancy<Kernel>)
    entry(Argument kernel, deferred_clear to_clear) {
  await_previous_kernel();
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < to_clear.count;
       i += gridDim.x * blockDim.x) {
    to_clear.words[i] = 0;
  }
  unsigned char* shared = dynamic_shared_memory();
  gpu::kernel_at<Kernel>(kernel)(*reinterpret_cast<typename Kernel::shared*>(shared),
                                 tile_memory(shared + fixed_shared_bytes<Kernel>));
}

struct grid {
  index_t blocks;
  int threads;
  int tile_bytes = 0;
};

/// AMD counts a grid's threads in 32 bits.
inline index_t most_blocks(int threads) { return index_t{0x7fffffff} / threads; }

/// Writes its own argument to device memory.
template <int Capacity>
struct upload_kernel {
  static constexpr int max_threads = 128;
  using shared = no_shared;
  unsigned char* to;
  std::size_t size;
  unsigned char bytes[Capacity];

  IMPEL_DEVICE void operator()(shared& /*none*/, tile_memory /*none*/) const {
    for (std::size_t i = threadIdx.x; i < size; i += max_threads) to[i] = bytes[i];
  }
};

template <class Kernel>
void launch(context& call, grid shape, const Kernel& kernel);

/// A graph keeps its kernels' arguments, but only the address of what a copy reads. `Capacity` is a
/// parameter so that only programs which call this compile the kernel.
template <class T, int Capacity = 2048>
void upload_value(context& call, T* to, const T& value) {
  if (!call.is_capturing()) return call.transfer(to, detail::address_of(value), sizeof value);
  upload_kernel<Capacity> upload{};
  for (std::size_t done = 0; done < sizeof value; done += Capacity) {
    upload.to = reinterpret_cast<unsigned char*>(to) + done;
    upload.size = lesser<std::size_t>(Capacity, sizeof value - done);
    std::memcpy(upload.bytes,
                reinterpret_cast<const unsigned char*>(detail::address_of(value)) + done,
                upload.size);
    gpu::launch(call, {1, upload.max_threads}, upload);
  }
}

/// All of a launch that does not depend on the kernel's type.
IMPEL_PER_LIBRARY IMPEL_OUT_OF_LINE inline void start_kernel(context& call, grid shape,
                                                             int fixed_bytes, const void* entry,
                                                             const void* argument) {
  check(shape.blocks <= most_blocks(shape.threads) ? IMPEL_GPU(Success)
                                                   : IMPEL_GPU(ErrorInvalidConfiguration));
  if (call.is_dry_run()) return;
  deferred_clear to_clear = call.clear_for(shape.blocks * shape.threads);
  void* arguments[] = {const_cast<void*>(argument), &to_clear};
  const int bytes = fixed_bytes + shape.tile_bytes;
  const bool follows_kernel = call.ends_with_kernel();
  check(launch_entry(entry, static_cast<unsigned>(shape.blocks),
                     static_cast<unsigned>(shape.threads), static_cast<std::size_t>(bytes),
                     call.enqueue(), follows_kernel, arguments));
  call.note_launched(to_clear);
}

template <class Kernel>
void launch(context& call, grid shape, const Kernel& kernel) {
#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)
#define IMPEL_ENTRY_TAKING(Argument) ::emulator::handle_of<&entry<Kernel, Argument>>()
#else
#define IMPEL_ENTRY_TAKING(Argument) reinterpret_cast<const void*>(&entry<Kernel, Argument>)
#endif
  constexpr std::size_t argument_limit = 4000;
  if constexpr (sizeof(Kernel) <= argument_limit && alignof(Kernel) <= 64) {
    gpu::start_kernel(call, shape, fixed_shared_bytes<Kernel>, IMPEL_ENTRY_TAKING(Kernel),
                      __builtin_addressof(kernel));
  } else {
    const scratch<Kernel, context> copy(call, 1);
    gpu::upload_value(call, copy.data(), kernel);
    const Kernel* const address = copy.data();
    gpu::start_kernel(call, shape, fixed_shared_bytes<Kernel>, IMPEL_ENTRY_TAKING(const Kernel*),
                      static_cast<const void*>(&address));
  }
#undef IMPEL_ENTRY_TAKING
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
