// One policy type whose every option is chosen at run time, so that each call is compiled once.
#pragma once

#include <impel/workspace.h>

#include "subject.h"
#include "support/policy.h"
#include "support/vector.h"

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

#if IMPEL_HAS_CUDA || IMPEL_HAS_HIP
using query_policy = policy;
#else
/// A CPU's query takes another context, which the policy's type chooses.
struct query_policy : impel::execution_policy<query_policy> {
  query_policy(const policy& measured) : real(measured) {}

  friend auto context_of(query_policy& self) {
    policy plain = self.real;
    plain.allocator = {};
    return impel::detail::query_context(context_of(plain), *self.real.allocator.workspace);
  }

  policy real;
};
#endif

/// What workspace_size does, for `policy`.
class size_query {
 public:
  explicit size_query(const policy& measured);
  size_query(const size_query&) = delete;
  size_query& operator=(const size_query&) = delete;

  query_policy get() const { return policy_; }
  std::size_t answer() const;

 private:
  impel::detail::size_query arena_;
  policy policy_;
};

/// A policy, and its stream and workspace if it has them.
class live_policy {
 public:
  explicit live_policy(const policy_options& options);
  live_policy(const live_policy&) = delete;
  live_policy& operator=(const live_policy&) = delete;
  ~live_policy();

  const policy& get() const { return policy_; }
  /// Waits, unless a call that ended well has had to do so itself.
  void wait(bool after_failure) const;

  void use_workspace(std::size_t bytes);
  std::size_t workspace_peak() const { return workspace_.peak(); }

 private:
  policy policy_;
  test::vector<char> memory_;
  impel::workspace workspace_{nullptr, 0};
};

}  // namespace property

/// Whether a policy has an allocator is otherwise part of its type.
template <>
IMPEL_HOST_DEVICE inline impel::detail::scratch_source impel::detail::scratch_source_of(
    property::policy& policy) {
  return policy.allocator;
}
