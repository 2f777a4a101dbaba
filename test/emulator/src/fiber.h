// A stack, and the registers of the code that is suspended on it.
#pragma once

#if !defined(__x86_64__) || defined(IMPEL_EMULATOR_UCONTEXT)
#define EMULATOR_USES_UCONTEXT
#include <ucontext.h>
#endif

namespace emulator::detail {

class fiber {
 public:
  /// A fiber that will run `entry`, which must never return. Idle fibers are reused.
  static fiber* start(void (*entry)());

  /// Makes this fiber idle. It may go on running until its next switch.
  void retire();

  /// Makes idle a fiber that is suspended in the middle of a kernel.
  void abandon();

  /// Suspends the calling code in this fiber, and continues `next`.
  void switch_to(fiber& next);

 private:
  void prepare(void (*entry)());

#ifdef EMULATOR_USES_UCONTEXT
  ucontext_t registers_{};
#else
  void* registers_ = nullptr;
#endif
  char* stack_ = nullptr;
  char* stack_end_ = nullptr;
  fiber* next_idle_ = nullptr;
};

}  // namespace emulator::detail
