// Prints the threads of the blocks that a selection runs in, on the emulated GPU.
#include <impel/copy.h>
#include <impel/universal_vector.h>

#include <cstdio>

struct notes_block_size {
  int* threads;

  bool operator()(int /*item*/) const {
#if IMPEL_GPU_KERNELS
    *threads = static_cast<int>(blockDim.x);
#endif
    return false;
  }
};

int main() try {
  impel::universal_vector<int> items(10);
  int* const first = items.data().get();
  impel::copy_if(impel::device, first + 2, first + 10, first + 1, notes_block_size{first});
  std::printf("%d\n", *first);
} catch (...) {
  return 1;
}
