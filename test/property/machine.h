// How the harness observes the backend, and makes it fail.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace property::machine {

enum class fault {
  allocator,     ///< The policy's allocator refuses, from its nth request on.
  allocation,    ///< The system's memory runs out, from the nth allocation on.
  runtime_call,  ///< The nth call of the GPU runtime fails.
  functor        ///< Users' functors throw on a CPU, and trap in a kernel, from their nth call on.
};

/// What such a functor throws.
struct functor_failure {};

/// Counts events, and says from the nth on that they fail.
class fuse {
 public:
  void light(std::size_t nth) { left_ = nth; }
  /// Returns whether an event has failed.
  bool put_out() { return left_.exchange(0) == blown; }
  bool burn();
  std::size_t left() const { return left_; }

 private:
  static constexpr std::size_t blown = ~std::size_t{0};
  std::atomic<std::size_t> left_{0};
};

extern fuse allocator_fuse;
/// Elements that were constructed and not destroyed, where host code does both.
extern std::atomic<std::ptrdiff_t> live_objects;
/// Copies of the functors that count theirs.
extern std::atomic<std::size_t> functor_copies;
/// Answers that comparators have drawn at random in this case.
extern std::atomic<std::uint64_t> whims;

void plan(fault which, std::size_t nth);
/// Calls the fault off, and returns whether it struck.
bool call_off(fault which);

void note_functor_call();
std::size_t functor_calls_of(const std::function<void()>& action);
[[noreturn]] void report_misuse(const char* problem);

// The rest is defined once for each kind of backend.

enum class kind { cpu, emulated_cuda, emulated_hip, card };
kind under_test();

inline bool is_cpu() { return under_test() == kind::cpu; }
inline bool is_card() { return under_test() == kind::card; }
inline bool is_emulated() { return !is_cpu() && !is_card(); }

/// What lengths are divided by, where code runs far slower than usual.
std::size_t slowness();

/// Gives an emulated device another shape, and another order of threads.
void vary(std::uint64_t seed, int most_multiprocessors);

void plan_in_system(fault which, std::size_t nth);
bool call_off_in_system();
[[noreturn]] void fail_functor();

/// Makes the next call a program's first, for which Impel has kept no memory. No vector may exist.
void restart();

/// Blocks of memory in use, not counting those that a CPU keeps idle. Zero on a card.
std::size_t live_blocks();

/// Kernels launched so far. Zero except in the emulator.
std::size_t launches();

/// Whether an error is left for the program's next check of the runtime.
bool has_pending_error();

}  // namespace property::machine
