#include "plain.h"

#include <impel/copy.h>

namespace plain {

impel::device_vector<int> make_vector(std::size_t n) { return impel::device_vector<int>(n); }

void free_vector(impel::device_vector<int>& v) { impel::device_vector<int>().swap(v); }

void copy_backward_range(impel::device_vector<int>& v) {
  impel::copy(v.end(), v.begin(), v.begin());
}

}  // namespace plain
