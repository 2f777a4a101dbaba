// Every rank sends a stretch of an array to every rank, in messages of bounded length.
#pragma once

#include "worker.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::cluster {

/// Where each rank's stretch starts in an array, and then where the last one ends.
using stretches = std::vector<index_t>;

inline std::vector<index_t> lengths_of(const stretches& starts) {
  std::vector<index_t> lengths(starts.size() - 1);
  for (std::size_t k = 0; k < lengths.size(); ++k) lengths[k] = starts[k + 1] - starts[k];
  return lengths;
}

inline stretches starts_of(const std::vector<index_t>& lengths) {
  stretches starts{0};
  for (const index_t length : lengths) starts.push_back(starts.back() + length);
  return starts;
}

/// What is left to send to one rank, or to receive from it.
struct stream_of_bytes {
  char* place;
  index_t left;
  int partner;

  stream_of_bytes(void* array, std::size_t item_bytes, const stretches& starts, std::size_t rank)
      : place(static_cast<char*>(array) + static_cast<std::size_t>(starts[rank]) * item_bytes),
        left((starts[rank + 1] - starts[rank]) * static_cast<index_t>(item_bytes)),
        partner(static_cast<int>(rank)) {}

  int next(int limit) const { return static_cast<int>(lesser<index_t>(left, limit)); }
  int peer() const { return left > 0 ? partner : MPI_PROC_NULL; }

  void pass(int bytes) {
    place += bytes;
    left -= bytes;
  }
};

IMPEL_KERNELS_BEGIN

/// An array that MPI reads or writes. A GPU-aware MPI maps its peers' memory, which needs a plain
/// allocation and not a piece of a pool.
template <class T, class Worker>
class shared_array {
  using storage = typename Worker::context_type;

 public:
  shared_array(Worker& self, index_t n)
      : bytes_(Worker::on_gpu && self.ranks.takes_gpu_memory()
                   ? static_cast<std::size_t>(n) * sizeof(rank_value<T>)
                   : 0),
        pooled_(self.context, bytes_ > 0 ? 0 : n),
        data_(bytes_ > 0 ? static_cast<T*>(storage::allocate_storage(bytes_, alignof(T)))
                         : pooled_.data()) {}

  shared_array(const shared_array&) = delete;
  shared_array& operator=(const shared_array&) = delete;

  ~shared_array() {
    if (bytes_ > 0) storage::free_storage(data_, bytes_, alignof(T));
  }

  T* data() const { return data_; }

 private:
  std::size_t bytes_;
  typename Worker::template array<T> pooled_;
  T* data_;
};

template <class Worker>
void exchange(Worker& self, std::size_t item_bytes, void* from, const stretches& sent, void* to,
              const stretches& received) {
  session& ranks = self.ranks;
  const std::size_t rank = ranks.rank();
  const stream_of_bytes own(from, item_bytes, sent, rank);
  self.move_bytes(stream_of_bytes(to, item_bytes, received, rank).place, own.place, own.left);
  self.wait();

  int limit = ranks.message_bytes();
  const bool is_staged = Worker::on_gpu && !ranks.takes_gpu_memory();
  const index_t others =
      larger(sent.back(), received.back()) * static_cast<index_t>(item_bytes) - own.left;
  const auto room = static_cast<std::size_t>(is_staged ? lesser<index_t>(others, limit) : 0);
  std::vector<char> outbox(room);
  std::vector<char> inbox(room);

  // The partners count on every message, so a failed copy is thrown only after the last.
  std::exception_ptr failure;
  const auto stage = [&](void* target, const void* source, int bytes) {
    try {
      if (is_staged && !failure) self.move_bytes(target, source, bytes);
    } catch (...) {
      failure = std::current_exception();
    }
  };

  ranks.call_roll();
  // On the user's communicator, a receive of the user's could take these messages.
  MPI_Comm wire = MPI_COMM_NULL;
  ranks.check(MPI_Comm_dup(ranks.communicator(), &wire));
  ranks.check(MPI_Allreduce(MPI_IN_PLACE, &limit, 1, MPI_INT, MPI_MIN, wire));
  for (std::size_t distance = 1; distance < ranks.size(); ++distance) {
    stream_of_bytes out(from, item_bytes, sent, (rank + distance) % ranks.size());
    stream_of_bytes in(to, item_bytes, received, (rank + ranks.size() - distance) % ranks.size());
    while (out.left > 0 || in.left > 0) {
      stage(outbox.data(), out.place, out.next(limit));
      ranks.check(MPI_Sendrecv(is_staged ? outbox.data() : out.place, out.next(limit), MPI_BYTE,
                               out.peer(), 0, is_staged ? inbox.data() : in.place, in.next(limit),
                               MPI_BYTE, in.peer(), 0, wire, MPI_STATUS_IGNORE));
      stage(in.place, inbox.data(), in.next(limit));
      out.pass(out.next(limit));
      in.pass(in.next(limit));
    }
  }
  ranks.check(MPI_Comm_free(&wire));
  if (failure) std::rethrow_exception(failure);
}

IMPEL_KERNELS_END
}  // namespace detail::cluster
IMPEL_NAMESPACE_END
