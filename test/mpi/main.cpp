// Runs the tests on one rank, with a spy between Impel and MPI that can act as a GPU-aware MPI.
#include "support.h"

namespace {

/// MPI's view of a buffer, which is a copy on the host if the buffer is on the GPU.
class host_copy {
 public:
  host_copy(const void* buffer, int bytes) : buffer_(const_cast<void*>(buffer)) {
#if IMPEL_HAS_CUDA
    cudaPointerAttributes attributes{};
    if (bytes == 0 || cudaPointerGetAttributes(&attributes, buffer) != cudaSuccess ||
        attributes.type != cudaMemoryTypeDevice)
      return;
    ++test::spy.gpu_pointers;
    copy_.resize(static_cast<std::size_t>(bytes));
    cudaMemcpy(copy_.data(), buffer, copy_.size(), cudaMemcpyDeviceToHost);
#else
    static_cast<void>(bytes);
#endif
  }

  void* data() { return copy_.empty() ? buffer_ : copy_.data(); }

  void write_back() const {
#if IMPEL_HAS_CUDA
    if (copy_.empty()) return;
    cudaMemcpy(buffer_, copy_.data(), copy_.size(), cudaMemcpyHostToDevice);
    cudaDeviceSynchronize();
#endif
  }

 private:
  void* buffer_;
  std::vector<char> copy_;
};

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): each MPI has its own.
int MPI_Sendrecv(const void* out, int out_count, MPI_Datatype out_type, int to, int out_tag,
                 void* in, int in_count, MPI_Datatype in_type, int from, int in_tag,
                 MPI_Comm communicator, MPI_Status* status) {
  if (out_count > test::spy.longest_message) test::spy.longest_message = out_count;
  // An MPI that is not GPU-aware reads what it is given, which the emulator forbids.
  host_copy sent(out, test::spy.is_gpu_aware ? out_count : 0);
  host_copy received(in, test::spy.is_gpu_aware ? in_count : 0);
  const int result = PMPI_Sendrecv(sent.data(), out_count, out_type, to, out_tag, received.data(),
                                   in_count, in_type, from, in_tag, communicator, status);
  received.write_back();
  return result;
}

int MPI_Query_thread(int* provided) {
  const int result = PMPI_Query_thread(provided);
  if (test::spy.claims_one_thread) *provided = MPI_THREAD_SINGLE;
  return result;
}

#if defined(OMPI_HAVE_MPI_EXT_CUDA)
int MPIX_Query_cuda_support() { return test::spy.is_gpu_aware ? 1 : 0; }
#endif

int main(int argc, char** argv) {
  int granted = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &granted);
  testing::InitGoogleTest(&argc, argv);
  const int status = RUN_ALL_TESTS();
  MPI_Finalize();
  return status;
}
