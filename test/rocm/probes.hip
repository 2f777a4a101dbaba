// Kernels whose code .ci/check_rocm.py reads, for what no emulator can show.
#include <impel/backend/gpu/block/look_back.h>

namespace probes {

namespace gpu = impel::detail::gpu;

static_assert(!IMPEL_DEVICE_PASS || gpu::wave_size == EXPECTED_WAVE_SIZE);

/// Two blocks of it are to share a compute unit.
struct look_back {
  static constexpr int max_threads = 256;
  static constexpr int resident_blocks = 2;
  using shared = gpu::no_shared;
  gpu::tile_states<double> states;

  __device__ void operator()(shared& /*none*/, gpu::tile_memory /*none*/) const {
    impel::detail::bare_optional<double> earlier;
    if (gpu::ballot(states.read(gpu::thread_index(), earlier) == states.unknown) == 0)
      states.publish(gpu::block_index(), states.with_earlier, earlier.value);
  }
};

void launch(gpu::context& call) { gpu::launch(call, {1, look_back::max_threads}, look_back{}); }

}  // namespace probes
