// The context of calls that run on several CPU threads.
#pragma once

#include <stdexcept>

#include "../memory/context.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// A reference to a function object, which keeps the scheduling code free of templates. It must not
/// outlive that object.
template <class... Args>
class callback {
 public:
  template <class Function>
  callback(const Function& function)  // NOLINT(google-explicit-constructor): stands for a lambda.
      : function_(&function), call_([](const void* target, Args... args) {
          (*static_cast<const Function*>(target))(args...);
        }) {}

  /// Every call runs the same instructions: copies inlined in two places could round differently.
  void operator()(Args... args) const {
    auto call = call_;
#if !IMPEL_DEVICE_PASS
    __asm__("" : "+r"(call));
#endif
    call(function_, args...);
  }

 private:
  const void* function_;
  void (*call_)(const void*, Args...);
};

class stalls;

/// All that OpenMP, TBB or a user's pool supplies. threads_execution_policy states the contract.
struct scheduler {
  void* owner;
  int (*thread_count)(void* owner);
  void (*fork_join)(void* owner, int count, callback<int> task);
  /// Null if every call is to ask for threads, however late they have been.
  stalls* history = nullptr;
};

/// Whether this thread is running part of a call. Calls that it makes meanwhile stay on it.
inline bool& is_working() {
  static thread_local bool working = false;
  return working;
}

/// Its number among the threads of that call.
inline int& this_worker() {
  static thread_local int worker = 0;
  return worker;
}

class working_as {
 public:
  explicit working_as(int worker)
      : was_working_(std::exchange(is_working(), true)),
        worker_before_(std::exchange(this_worker(), worker)) {}
  working_as(const working_as&) = delete;
  working_as& operator=(const working_as&) = delete;
  ~working_as() {
    is_working() = was_working_;
    this_worker() = worker_before_;
  }

 private:
  bool was_working_;
  int worker_before_;
};

[[noreturn]] inline void refuse_settings() {
#if defined(__cpp_exceptions)
  throw std::invalid_argument(
      "impel: with_threads or with_grain was given a negative number; pass a positive one, or 0 "
      "for the default.");
#else
  std::abort();
#endif
}

class context : public serial::cpu_context {
 public:
  template <class Policy>
  context(Policy& policy, const scheduler& threads)
      : cpu_context(detail::scratch_source_of(policy)), scheduler_(threads) {
    const auto settings = detail::settings_of<cpu_settings>(policy);
    if (settings.threads < 0 || settings.grain < 0) refuse_settings();
    grain_ = settings.grain;
    is_deterministic_ = settings.is_deterministic;
    if (is_working()) return;
    const int asked = settings.threads > 0 ? settings.threads : threads.thread_count(threads.owner);
    width_ = larger(1, lesser(asked, int{widest}));
  }

  /// The most threads that work on a call at once.
  int width() const { return width_; }

  /// The user's least number of items for a thread to take, or 0.
  index_t grain() const { return grain_; }

  bool is_deterministic() const { return is_deterministic_; }

  /// Whether `n` items stay on the calling thread, when `worthwhile` is the least number that
  /// would pay for waking others.
  bool stays_serial(index_t n, index_t worthwhile) const {
    return width_ == 1 || is_short(n, worthwhile);
  }

  /// The same for a fold, whose rounding depends on the answer. Under par_det, the width has no
  /// say.
  bool folds_serially(index_t n, index_t worthwhile) const {
    return is_deterministic_ ? is_short(n, worthwhile) : stays_serial(n, worthwhile);
  }

  /// The number of threads that a range is cut for. Under par_det it is a constant.
  int planned_width() const { return is_deterministic_ ? tuning::deterministic_width : width_; }

  /// `segments.steps()`, over `n` items. A query cannot read the offsets.
  template <class Segments>
  index_t steps_of(length n, const Segments& segments) const {
    return is_query() ? n.bound + segments.count.bound : segments.steps();
  }

  void fork_join(callback<int> task) const {
    if (width_ == 1) return task(0);
    scheduler_.fork_join(scheduler_.owner, width_, task);
  }

  /// Null if the call asks for threads whatever came of that before, as it does with a grain.
  stalls* history() const { return width_ > 1 && grain_ == 0 ? scheduler_.history : nullptr; }

  /// The same threads, with scratch from `source`.
  context taking_from(const scratch_source& source) const {
    context other = *this;
    static_cast<cpu_context&>(other) = cpu_context(source);
    return other;
  }

  /// A serial context that takes its scratch from the same place.
  serial::context alone() const { return serial::context(*this); }

 private:
  static constexpr int widest = 1024;

  bool is_short(index_t n, index_t worthwhile) const {
    return grain_ > 0 ? n <= grain_ : n < worthwhile;
  }

  scheduler scheduler_;
  int width_ = 1;
  index_t grain_ = 0;
  bool is_deterministic_ = false;
};

}  // namespace detail::threads
IMPEL_NAMESPACE_END
