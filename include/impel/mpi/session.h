// One call's communication, and how a failure on one rank reaches the others.
//
// Every collective starts with a roll call, and one more ends the call. A rank that throws between
// two of them answers the next with its failure, and then every rank throws.
#pragma once

#include <mpi.h>

#if defined(OPEN_MPI) && __has_include(<mpi-ext.h>)
#include <mpi-ext.h>
#endif

#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>
#include <vector>

#include "../backend/cpu/schedule/context.h"
#include "../core/misuse.h"
#include "../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace mpi {

/// What a call throws on the ranks where it did not itself fail.
class remote_error : public std::runtime_error {
 public:
  remote_error(int failed_rank, const std::string& message)
      : std::runtime_error(message), rank_(failed_rank) {}

  /// The lowest rank that failed.
  int rank() const noexcept { return rank_; }

 private:
  int rank_;
};

}  // namespace mpi

namespace detail::cluster {

/// Whether the MPI says that it takes pointers to the memory of this build's GPU.
inline bool reports_gpu_support() {
#if defined(OMPI_HAVE_MPI_EXT_CUDA)
  if (IMPEL_HAS_CUDA) return MPIX_Query_cuda_support() == 1;
#endif
#if defined(OMPI_HAVE_MPI_EXT_ROCM)
  if (IMPEL_HAS_HIP) return MPIX_Query_rocm_support() == 1;
#endif
  return false;
}

enum class gpu_memory { as_reported, staged, direct };

struct settings {
  MPI_Comm communicator;
  int message_bytes = 64 << 20;
  gpu_memory route = gpu_memory::as_reported;
};

class session {
 public:
  session(const settings& options, const char* call)
      : options_(usable(options, call)), call_(call), outer_(std::exchange(innermost(), this)) {
    check(MPI_Comm_rank(communicator(), &rank_));
    check(MPI_Comm_size(communicator(), &size_));
    // Below this level MPI allows a process one thread, so the call stays on it, as nested ones do.
    int level = MPI_THREAD_SINGLE;
    check(MPI_Query_thread(&level));
    if (level < MPI_THREAD_FUNNELED) threads::is_working() = true;
  }

  session(const session&) = delete;
  session& operator=(const session&) = delete;
  ~session() {
    innermost() = outer_;
    threads::is_working() = was_working_;
  }

  /// That of the call which this thread is in.
  static session& current() { return *innermost(); }

  MPI_Comm communicator() const { return options_.communicator; }
  const char* call() const { return call_; }
  std::size_t rank() const { return static_cast<std::size_t>(rank_); }
  std::size_t size() const { return static_cast<std::size_t>(size_); }
  int message_bytes() const { return options_.message_bytes; }

  bool takes_gpu_memory() const {
    if (options_.route == gpu_memory::as_reported) return reports_gpu_support();
    return options_.route == gpu_memory::direct;
  }

  /// Returns `body()` on every rank, or throws on every rank.
  template <class Body>
  auto together(const Body& body) {
    try {
      if constexpr (std::is_void_v<decltype(body())>) {
        body();
        call_roll();
      } else {
        auto result = body();
        call_roll();
        return result;
      }
    } catch (const std::exception& failure) {
      if (!all_know_) call_roll(failure.what());
      throw;
    } catch (...) {
      call_roll("an exception that is not a std::exception");
      throw;
    }
  }

  /// Throws remote_error if another rank has failed. Nothing that can throw may come between this
  /// and the communication that it guards.
  void call_roll(const char* own_failure = nullptr) {
    int failed = own_failure ? rank_ : size_;
    check(MPI_Allreduce(MPI_IN_PLACE, &failed, 1, MPI_INT, MPI_MIN, communicator()));
    if (failed == size_) return;
    all_know_ = true;
    char cause[512] = {};
    if (own_failure) std::snprintf(cause, sizeof cause, "%s", own_failure);
    check(MPI_Bcast(cause, int{sizeof cause}, MPI_CHAR, failed, communicator()));
    if (own_failure) return;
    throw mpi::remote_error(failed, std::string("impel::") + call_ + ": rank " +
                                        std::to_string(failed) + " failed: " + cause);
  }

  /// Every rank's `count` records, in the order of the ranks.
  template <class Record>
  std::vector<Record> gather(const Record* mine, std::size_t count = 1) {
    std::vector<Record> all(count * size());
    const auto bytes = static_cast<int>(count * sizeof(Record));
    call_roll();
    check(MPI_Allgather(mine, bytes, MPI_BYTE, all.data(), bytes, MPI_BYTE, communicator()));
    return all;
  }

  /// Replaces each number by its sum over the ranks.
  void add_up(std::int64_t* numbers, std::size_t count) {
    call_roll();
    check(MPI_Allreduce(MPI_IN_PLACE, numbers, static_cast<int>(count), MPI_INT64_T, MPI_SUM,
                        communicator()));
  }

  /// Gives each rank its number, and returns the one from each.
  std::vector<index_t> deal(const std::vector<index_t>& numbers) {
    std::vector<index_t> dealt(size());
    call_roll();
    check(
        MPI_Alltoall(numbers.data(), 1, MPI_INT64_T, dealt.data(), 1, MPI_INT64_T, communicator()));
    return dealt;
  }

  /// Once MPI itself has failed, no message can be trusted to tell the others, so the job ends.
  void check(int status) const {
    if (status == MPI_SUCCESS) return;
    char cause[MPI_MAX_ERROR_STRING] = {};
    int used = 0;
    MPI_Error_string(status, cause, &used);
    std::fprintf(stderr, "impel::%s: MPI failed on rank %d: %s\n", call_, rank_, cause);
    MPI_Abort(communicator(), 1);
  }

 private:
  static session*& innermost() {
    static thread_local session* active = nullptr;
    return active;
  }

  static const settings& usable(const settings& options, const char* call) {
    int has_started = 0;
    int has_ended = 0;
    MPI_Initialized(&has_started);
    MPI_Finalized(&has_ended);
    if (has_started == 0 || has_ended != 0)
      report_misuse(call, "MPI is not running; make the call between MPI_Init and MPI_Finalize.");
    if (options.communicator == MPI_COMM_NULL)
      report_misuse(call, "the communicator is MPI_COMM_NULL; only its members may make the call.");
    int joins_two_groups = 0;
    MPI_Comm_test_inter(options.communicator, &joins_two_groups);
    if (joins_two_groups != 0)
      report_misuse(call, "the communicator joins two groups; merge it with MPI_Intercomm_merge.");
    return options;
  }

  settings options_;
  const char* call_;
  session* outer_;
  int rank_ = 0;
  int size_ = 1;
  bool all_know_ = false;
  bool was_working_ = threads::is_working();
};

}  // namespace detail::cluster
IMPEL_NAMESPACE_END
