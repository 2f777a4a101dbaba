// How the emulator stops a program that has broken a rule of the GPU.
#pragma once

namespace emulator::detail {

/// Prints `problem`, with the block and thread if a kernel is running, and aborts.
[[noreturn]] void fail(const char* problem);

/// Makes a segmentation fault on the calling thread say which rule it broke.
void explain_faults();

}  // namespace emulator::detail
