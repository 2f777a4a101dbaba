// A reference to a function object, which keeps the scheduling code free of templates.
#pragma once

#include "../../../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// Must not outlive the function object.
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

}  // namespace detail::threads
IMPEL_NAMESPACE_END
