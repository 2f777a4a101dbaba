#include "report.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "../include/emulator.h"
#include "../include/emulator/device.h"
#include "address_space.h"

namespace emulator::detail {
namespace {

struct sigaction earlier_handler;

void print(const char* problem) {
  std::fprintf(stderr, "emulator: %s\n", problem);
  if (in_kernel()) {
    std::fprintf(stderr, "emulator: in thread %u of %u, block %u of %u\n", threadIdx.x, blockDim.x,
                 blockIdx.x, gridDim.x);
  }
}

// Returning repeats the access, which then reaches the earlier handler or ends the process.
void on_fault(int signal, siginfo_t* fault, void* /*context*/) {
  if (in_kernel()) {
    print(
        "a kernel touched memory outside any live allocation, its shared memory or its stack, or "
        "on another device");
  } else if (address_space::holds(fault->si_addr)) {
    print("host code touched device memory, or memory outside any live allocation");
  }
  sigaction(signal, &earlier_handler, nullptr);
}

bool install_handler() {
  struct sigaction handler {};
  handler.sa_sigaction = on_fault;
  handler.sa_flags = SA_SIGINFO | SA_ONSTACK;
  return sigaction(SIGSEGV, &handler, &earlier_handler) == 0;
}

// The handler cannot run on a fiber's stack that has just overflowed.
bool install_handler_stack() {
  static char memory[1 << 16];
  stack_t stack{};
  sigaltstack(nullptr, &stack);
  if ((stack.ss_flags & SS_DISABLE) == 0) {
    return true;
  }
  stack = {};
  stack.ss_sp = memory;
  stack.ss_size = sizeof(memory);
  return sigaltstack(&stack, nullptr) == 0;
}

}  // namespace

void fail(const char* problem) {
  print(problem);
  std::abort();
}

void explain_faults() {
  [[maybe_unused]] static const bool handler = install_handler();
  [[maybe_unused]] thread_local const bool stack = install_handler_stack();
}

}  // namespace emulator::detail
