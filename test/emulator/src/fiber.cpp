#include "fiber.h"

#include <cstddef>
#include <new>

#include "pages.h"

// Null unless the program has AddressSanitizer.
extern "C" [[gnu::weak]] void __asan_unpoison_memory_region(const volatile void* first,
                                                            std::size_t bytes);

namespace emulator::detail {
namespace {

// Unoptimised kernels over elements of 4 KiB need this much. Untouched pages cost nothing.
constexpr std::size_t stack_bytes = std::size_t{1} << 20;

fiber* idle = nullptr;
std::size_t fibers_made = 0;

}  // namespace

fiber* fiber::start(void (*entry)()) {
  fiber* started = idle;
  if (started != nullptr) {
    idle = started->next_idle_;
  } else {
    // Stacks that all ended at one offset in a page would compete for a few cache sets.
    const std::size_t stagger = fibers_made++ % 61 * 64;
    char* stack = map_guarded_pages(stack_bytes);
    char* stack_end = stack + stack_bytes - stagger - round_up(sizeof(fiber), 64);
    started = new (stack_end) fiber;
    started->stack_ = stack;
    started->stack_end_ = stack_end;
  }
  started->prepare(entry);
  return started;
}

void fiber::retire() {
  next_idle_ = idle;
  idle = this;
}

// Frames that never return leave their red zones behind.
void fiber::abandon() {
  if (__asan_unpoison_memory_region != nullptr) {
    __asan_unpoison_memory_region(stack_, static_cast<std::size_t>(stack_end_ - stack_));
  }
  retire();
}

#ifdef EMULATOR_USES_UCONTEXT

void fiber::prepare(void (*entry)()) {
  getcontext(&registers_);
  registers_.uc_stack.ss_sp = stack_;
  registers_.uc_stack.ss_size = static_cast<std::size_t>(stack_end_ - stack_);
  makecontext(&registers_, entry, 0);
}

void fiber::switch_to(fiber& next) { swapcontext(&registers_, &next.registers_); }

#else

// swapcontext makes a system call for the signal mask, which would dominate the run time.
extern "C" void emulator_switch_stacks(void** suspended, void* resumed);
asm(R"(
  .pushsection .text
  .globl emulator_switch_stacks
  .hidden emulator_switch_stacks
  .type emulator_switch_stacks, @function
emulator_switch_stacks:
  .irp saved, rbp, rbx, r12, r13, r14, r15
  push %\saved
  .endr
  mov %rsp, (%rdi)
  mov %rsi, %rsp
  .irp saved, r15, r14, r13, r12, rbx, rbp
  pop %\saved
  .endr
  ret
  .size emulator_switch_stacks, . - emulator_switch_stacks
  .popsection
)");

// The frame that the switch pops: six registers, `entry`, and a null address to end backtraces.
void fiber::prepare(void (*entry)()) {
  struct first_frame {
    void* saved[6];
    void (*resume)();
    void* caller;
  };
  registers_ = new (stack_end_ - sizeof(first_frame)) first_frame{{}, entry, nullptr};
}

void fiber::switch_to(fiber& next) { emulator_switch_stacks(&registers_, next.registers_); }

#endif

}  // namespace emulator::detail
