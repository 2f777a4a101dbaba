// The policy that spreads a call over the ranks of a communicator.
#pragma once

#include <climits>

#include "group.h"
#include "reductions.h"
#include "runs.h"
#include "sort.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::cluster {
IMPEL_KERNELS_BEGIN

template <class Algorithm>
struct forms_of {};

#define IMPEL_ACROSS_RANKS(algorithm, function)                              \
  template <>                                                                \
  struct forms_of<algorithm##_algorithm> {                                   \
    template <class... Args>                                                 \
    static auto run(Args&... args) -> decltype(cluster::function(args...)) { \
      return cluster::function(args...);                                     \
    }                                                                        \
  };
IMPEL_ACROSS_RANKS(reduce, reduce)
IMPEL_ACROSS_RANKS(transform_reduce, transform_reduce)
IMPEL_ACROSS_RANKS(count, count)
IMPEL_ACROSS_RANKS(count_if, count_if)
IMPEL_ACROSS_RANKS(sum, sum)
IMPEL_ACROSS_RANKS(min_element, min_element)
IMPEL_ACROSS_RANKS(max_element, max_element)
IMPEL_ACROSS_RANKS(minmax_element, minmax_element)
IMPEL_ACROSS_RANKS(inclusive_scan, inclusive_scan)
IMPEL_ACROSS_RANKS(exclusive_scan, exclusive_scan)
IMPEL_ACROSS_RANKS(transform_inclusive_scan, transform_inclusive_scan)
IMPEL_ACROSS_RANKS(transform_exclusive_scan, transform_exclusive_scan)
IMPEL_ACROSS_RANKS(inclusive_scan_by_key, inclusive_scan_by_key)
IMPEL_ACROSS_RANKS(exclusive_scan_by_key, exclusive_scan_by_key)
IMPEL_ACROSS_RANKS(reduce_by_key, reduce_by_key)
IMPEL_ACROSS_RANKS(unique, unique)
IMPEL_ACROSS_RANKS(group_reduce, group_reduce)
IMPEL_ACROSS_RANKS(distinct, distinct)
IMPEL_ACROSS_RANKS(reduce_kept, reduce_kept)
IMPEL_ACROSS_RANKS(group_kept, group_kept)
IMPEL_ACROSS_RANKS(distinct_kept, distinct_kept)
IMPEL_ACROSS_RANKS(stable_sort, stable_sort)
IMPEL_ACROSS_RANKS(stable_sort_by_key, stable_sort_by_key)
IMPEL_ACROSS_RANKS(sort, stable_sort)
IMPEL_ACROSS_RANKS(sort_by_key, stable_sort_by_key)
#undef IMPEL_ACROSS_RANKS

template <class Algorithm, class... Args>
using cluster_call = decltype(forms_of<Algorithm>::run(std::declval<Args&>()...));

/// Stands for `Algorithm` under the local policy, so that dispatch treats this rank's arguments as
/// it does any call's.
template <class Algorithm>
struct across_ranks : Algorithm {
  /// An overload for the local policy knows nothing of the other ranks.
  template <class...>
  using users_call = not_customised;

  template <class Local, class... Args>
  static auto run(Local& local, Args&&... args) {
    constexpr bool exists = is_valid<cluster_call, Algorithm, worker<Local>, Args...>;
    static_assert(exists,
                  "impel: this call has no form across ranks; check its arguments, or pass "
                  "policy.local() to run it on this rank's data alone.");
    if constexpr (exists) {
      worker<Local> self(local);
      if constexpr (std::is_void_v<cluster_call<Algorithm, worker<Local>, Args...>>) {
        forms_of<Algorithm>::run(self, args...);
        self.wait();
      } else {
        auto result = forms_of<Algorithm>::run(self, args...);
        self.wait();
        return result;
      }
    }
  }
};

IMPEL_KERNELS_END
}  // namespace detail::cluster

namespace mpi {

/// Runs an algorithm over the ranges of all the ranks of a communicator, taken in the order of the
/// ranks. Every rank makes the same call, and works under `Local`. A call returns on all of them,
/// with its work done, or throws on all of them.
template <class Local>
class policy : public execution_policy<policy<Local>> {
  static_assert(
      detail::is_policy<Local>,
      "impel: mpi::policy takes a communicator and then a policy, such as impel::device.");

 public:
  using own_policy = policy;
  using dispatches = void;

  /// Communicates nothing. The communicator stays the caller's, and must outlive the calls.
  policy(MPI_Comm communicator, Local local) : settings_{communicator}, local_(std::move(local)) {}

  MPI_Comm communicator() const { return settings_.communicator; }
  const Local& local() const { return local_; }

  /// The same policy, cutting the messages that carry rows to at most `bytes`.
  [[nodiscard]] policy with_message_limit(std::size_t bytes) const {
    if (bytes == 0)
      detail::report_misuse("mpi::policy", "the message limit is 0; allow at least one byte.");
    policy changed = *this;
    changed.settings_.message_bytes = static_cast<int>(detail::lesser<std::size_t>(bytes, INT_MAX));
    return changed;
  }

  /// The same policy, giving MPI pointers to GPU memory or not, whatever MPI says of itself.
  [[nodiscard]] policy with_gpu_aware_mpi(bool is_aware) const {
    using detail::cluster::gpu_memory;
    policy changed = *this;
    changed.settings_.route = is_aware ? gpu_memory::direct : gpu_memory::staged;
    return changed;
  }

  template <class Algorithm, class... Args>
  auto dispatch(Args&... args) {
    return detail::cluster::session(settings_, Algorithm::name).together([&] {
      return detail::on_host::dispatch<detail::cluster::across_ranks<Algorithm>>(local_, args...);
    });
  }

  /// A range that is too short on one rank must stop them all.
  template <class Check>
  friend void check_before_call(const policy& self, const char* call, const Check& check) {
    detail::cluster::session(self.settings_, call).together([&] { check(self.local_); });
  }

 private:
  detail::cluster::settings settings_;
  Local local_;
};

}  // namespace mpi
IMPEL_NAMESPACE_END
