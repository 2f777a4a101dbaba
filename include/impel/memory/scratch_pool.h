// Caps, inspects and trims the memory that calls take their scratch from.
#pragma once

#include "../backend/enabled.h"
#include "../core/call_name.h"
#include "detail/real_policy.h"

IMPEL_NAMESPACE_BEGIN

/// A handle on the pool behind a policy: one for each GPU, and one for all CPU systems. Sizes are
/// in bytes. Any thread may use it while others make calls.
template <class Policy>
class scratch_pool {
 public:
  static constexpr std::size_t no_limit = detail::scratch_meter::no_limit;

  explicit scratch_pool(const Policy& policy) : policy_(policy) {}

  /// What calls in progress have taken.
  std::size_t in_use() const {
    return with_store([](auto& store) { return store.meter().in_use(); });
  }

  /// What the pool has from the system, in use or idle.
  std::size_t held() const {
    return with_store([](auto& store) { return store.held(); });
  }

  /// The most that has been in use at once since `reset_peak`.
  std::size_t peak() const {
    return with_store([](auto& store) { return store.meter().peak(); });
  }

  void reset_peak() const {
    with_store([](auto& store) { store.meter().reset_peak(); });
  }

  std::size_t limit() const {
    return with_store([](auto& store) { return store.meter().limit(); });
  }

  /// Caps what is held. A call that would put more than `bytes` in use throws bad_alloc.
  void set_limit(std::size_t bytes) const {
    with_store([bytes](auto& store) { store.set_limit(bytes); });
  }

  /// Gives all that is idle back to the system. On a GPU it waits for every stream.
  void trim() const {
    with_store([](auto& store) { store.trim(); });
  }

 private:
  template <class Use>
  auto with_store(Use use) const {
    const detail::call_name name("scratch_pool");
    return detail::with_real_policy(policy_,
                                    [&](auto& real) { return use(context_of(real).store()); });
  }

  Policy policy_;
};

IMPEL_NAMESPACE_END
