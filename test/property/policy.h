// One policy type whose every option is chosen at run time, so that each call is compiled once.
#pragma once

#include "subject.h"
#include "support/policy.h"

namespace property {

#ifdef IMPEL_TEST_THREAD_POOL
struct policy : impel::threads_execution_policy<policy> {
  static int thread_count() { return 4; }
  void fork_join(int count, impel::thread_task task) const;

  policy_options::schedule tasks{};
  impel::detail::scratch_source allocator;
};
#else
struct policy : impel::system::IMPEL_DEVICE_NAMESPACE::options<policy> {
  impel::detail::scratch_source allocator;
};
#endif

/// A policy, and its stream if it has one.
class live_policy {
 public:
  explicit live_policy(const policy_options& options);
  live_policy(const live_policy&) = delete;
  live_policy& operator=(const live_policy&) = delete;
  ~live_policy();

  const policy& get() const { return policy_; }
  /// Waits, unless a call that ended well has had to do so itself.
  void wait(bool after_failure) const;

 private:
  policy policy_;
};

}  // namespace property

/// Whether a policy has an allocator is otherwise part of its type.
template <>
IMPEL_HOST_DEVICE inline impel::detail::scratch_source impel::detail::scratch_source_of(
    property::policy& policy) {
  return policy.allocator;
}
