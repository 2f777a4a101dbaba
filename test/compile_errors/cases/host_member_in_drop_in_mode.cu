// compiler: nvcc_drop_in
// silent
#include <thrust/count.h>

long call(int* values, const std::string& text) {
  return thrust::count_if(values, values + 3, [text](int i) { return text[i] == 'a'; });
}
