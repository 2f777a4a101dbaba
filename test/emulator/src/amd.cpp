// What the HIP front cannot get by renaming CUDA.
#include "../include/emulator/amd_builtins.h"
#include "report.h"
#include "runtime.h"
#include "wave.h"

namespace emulator::detail {
namespace {

constexpr int row = 16;
constexpr int no_lane = -1;

/// The lane that a data-parallel move with this control field reads.
int dpp_source(int control) {
  const int self = lane();
  const int distance = control % row;
  if (control <= 0xFF) {  // quad_perm
    return (self & ~3) + (control >> (self % 4 * 2) & 3);
  }
  if (control - distance == 0x100) {  // row_shl
    return self % row + distance < row ? self + distance : no_lane;
  }
  if (control - distance == 0x110) {  // row_shr
    return self % row >= distance ? self - distance : no_lane;
  }
  if (control - distance == 0x120) {  // row_ror
    return self / row * row + (self + row - distance) % row;
  }
  if (control == 0x134) {  // wave_rol:1
    return (self + 1) % emulated.wave_size;
  }
  if (control == 0x142) {  // row_bcast:15
    return self / row * row - 1;
  }
  if (control == 0x143) {  // row_bcast:31
    return self >= 2 * row ? 2 * row - 1 : no_lane;
  }
  fail("this DPP control is not emulated");
}

unsigned count_below(lane_mask bits) {
  return static_cast<unsigned>(__popcll(bits & low_bits(lane())));
}

}  // namespace

cudaError_t get_buffer_id(std::uint32_t* id, const void* pointer) {
  return runtime_call([&](runtime& gpu) {
    const allocation* memory = gpu.memory.find(pointer);
    return memory != nullptr ? give(id, memory->id) : cudaErrorInvalidValue;
  });
}

cudaError_t get_address_range(void** first, std::size_t* bytes, const void* pointer) {
  return runtime_call([&](runtime& gpu) {
    const allocation* memory = gpu.memory.find(pointer);
    if (memory == nullptr) {
      return cudaErrorInvalidValue;
    }
    give(first, memory->first);
    return give(bytes, memory->bytes);
  });
}

lane_mask segment(int width) {
  return width == emulated.wave_size ? whole_wave : low_bits(width) << lane_at(0, width);
}

}  // namespace emulator::detail

using namespace emulator::detail;

int __builtin_amdgcn_mov_dpp(int value, int control, int row_mask, int bank_mask, bool zero_fill) {
  if (row_mask != 0xF || bank_mask != 0xF || zero_fill) {
    fail("DPP masks and zero fill are not emulated");
  }
  return shuffle(whole_wave, value, dpp_source(control));
}

int __builtin_amdgcn_update_dpp(int old, int value, int control, int row_mask, int bank_mask,
                                bool zero_fill) {
  const int moved = __builtin_amdgcn_mov_dpp(value, control, row_mask, bank_mask, zero_fill);
  return dpp_source(control) < 0 ? old : moved;
}

int __builtin_amdgcn_ds_swizzle(int value, int pattern) {
  if (pattern >= 0x8000) {
    fail("only the bit-mask form of ds_swizzle is emulated");
  }
  const int source = (((lane() & pattern) | pattern >> 5) ^ pattern >> 10) & 31;
  return shuffle(whole_wave, value, (lane() & 32) + source);
}

unsigned __mbcnt_lo(unsigned bits, unsigned base) { return base + count_below(bits); }

unsigned __mbcnt_hi(unsigned bits, unsigned base) {
  return base + count_below(lane_mask{bits} << 32);
}
